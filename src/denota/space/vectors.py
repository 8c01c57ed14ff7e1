"""One vector in a space: a word's, a formula's, an entity's or a composed one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from scipy.sparse import csr_array

from denota.space.matrices import Floats, Indices, Matrix, dense


class Part(NamedTuple):
    """A vector within one block, before any reduction."""

    weighted: csr_array
    counts: csr_array | None


class Neighbour(NamedTuple):
    word: str
    similarity: float


@dataclass(frozen=True, eq=False)
class Vector:
    label: str
    values: Matrix = field(repr=False)
    """1 × the space's dimensions."""
    get_parts: Callable[[], list[Part]] = field(repr=False)
    notes: Sequence[str] = ()
    row: int | None = field(default=None, repr=False)
    entities: Indices | None = field(default=None, repr=False)
    """The codes of the entities that were summed, unless this is a row or was composed."""

    @cached_property
    def parts(self) -> list[Part]:
        """One for each block. A reduced space reads its counts only if these are asked for."""
        return self.get_parts()

    @property
    def size(self) -> int | None:
        return None if self.entities is None else len(self.entities)

    def to_array(self) -> Floats:
        return dense(self.values).flatten()
