"""What a space needs of the world that it was counted from."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from denota.files.disk import PathName
from denota.space.features import Features
from denota.space.matrices import Indices

Rules = Sequence[Mapping[str, str]]
"""Rule files as a space keeps them: each has a `name` and a `text`."""


class Proof(Protocol):
    def to_json(self) -> Any: ...


class Origin(Protocol):
    def record(self, beside: PathName | None = None) -> dict[str, Any]:
        """The world's hash and the way to it, from a space that is saved at `beside`."""

    def denotation(self, formula: str) -> tuple[Indices, list[str]]:
        """The entities that a formula denotes, and notes on how its words were read."""

    def is_attribute(self, word: str) -> bool: ...

    def code(self, entity: str) -> int: ...

    def ids(self, codes: Indices) -> list[str]: ...

    def features(self, rules: Rules) -> Features: ...

    def why(self, rules: Rules, entity: str, dimension: str) -> Proof: ...
