"""What teaching needs of a world. The public `World` provides it, and is built on top of this."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Protocol

from denota.logic.formula import Expression
from denota.world.facts import Facts


class Members(Protocol):
    """A denotation: a set of ids, or of tuples of them."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...
    def rows(self, start: int, stop: int) -> list[tuple[Any, ...]]: ...


class Model(Protocol):
    @property
    def facts(self) -> Facts: ...
    def knows(self, word: str, places: int = 1, tag: Any = None) -> bool: ...
    def query(self, formula: str | Expression, situation: str | None = None) -> Any: ...
    def proposition(self, sentence: str | Expression) -> Members: ...
    def define(self, clauses: str) -> "Model": ...
    def close(self) -> None: ...


MakeWorld = Callable[[Facts, list[str | Path]], Model]
"""From facts and rule files."""
