"""What a space needs of a world that it was counted from."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from denota.files.disk import PathName
from denota.space.features import Features
from denota.space.matrices import Indices

Rules = Sequence[Mapping[str, Any]]
"""Rule files as a space keeps them: each has a `name` and a `text`, and an old one a `format`."""


class Proof(Protocol):
    def to_json(self) -> Any: ...


class Origin(Protocol):
    def record(self, beside: PathName | None = None) -> dict[str, Any]:
        """The world's hash and the way to it, from a space that is saved at `beside`."""

    def denotation(self, formula: str) -> tuple[Indices, list[str]]:
        """The entities that a formula denotes, and notes on how its words were read."""

    def knows(self, word: str, tag: str | None = None) -> bool:
        """Whether the world has a one-place predicate of this name."""

    def code(self, entity: str) -> int: ...

    def ids(self, codes: Indices) -> list[str]: ...

    def features(self, rules: Rules) -> Features: ...

    def why(self, rules: Rules, entity: str, dimension: str) -> Proof: ...

    def witnesses(self, rules: Rules, row: str, dimension: str) -> Mapping[str, float]:
        """What a cell counts, each with the amount that it adds."""

    def why_occurrence(self, rules: Rules, witness: str, row: str, dimension: str) -> Proof: ...
