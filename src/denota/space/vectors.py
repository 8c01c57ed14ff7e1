"""One vector in a space: a word's, a formula's, an entity's, or one made of others."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from denota.errors import DenotaError
from denota.space.matrices import Floats, Indices, Matrix, Sparse, dense, is_sparse, sparse


class BlockRow(NamedTuple):
    """A vector within one block, before any reduction."""

    weighted: Sparse
    counts: Sparse | None = None
    entities: Indices | None = None
    """The codes of the entities that were summed, if it is a formula's."""


class Term(NamedTuple):
    """A multiple of a word's or a formula's vector."""

    factor: float
    block_rows: Callable[[], list[BlockRow]]
    """One for each block. It is a function, so that counts are read only for an explanation."""


class Neighbour(NamedTuple):
    """A row's word, and the measure's value for it."""

    word: str
    similarity: float


@dataclass(frozen=True, eq=False)
class Vector:
    """A point in a space. It adds, subtracts and multiplies as a NumPy array does.

    >>> space = denota.load_world("example").space("att,rel", weight="ppmi")
    >>> pets = (space.vector("dog") + space.vector("cat")) / 2
    >>> pets.label, pets.to_array().shape
    ('(dog + cat) / 2', (588,))
    >>> sorted(word for word, _ in space.neighbours(pets, 2))
    ['cat', 'dog']
    """

    label: str
    values: Matrix = field(repr=False)
    """1 × the space's dimensions."""
    terms: Sequence[Term] = field(default=(), repr=False)
    """What it is the sum of. An array has none, nor has a product of vectors."""
    notes: Sequence[str] = ()
    row: int | None = field(default=None, repr=False)
    size: int | None = field(default=None, repr=False)
    """How many entities were summed, if this is the vector of a formula."""
    home: bytes = field(default=b"", repr=False)
    """Tells which space `terms` and `row` speak of. To any other, the vector is an array."""

    __array_priority__ = 1  # so that `array + vector` is a vector too

    def to_array(self) -> Floats:
        """A value for each of the space's `dimensions`."""
        return dense(self.values).flatten()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.asarray(self.to_array(), dtype)

    def __add__(self, other: Vector | ArrayLike) -> Vector:
        other = self._alike(other)
        return _sum(f"{self.label} + {other.label}", (1, self), (1, other))

    def __radd__(self, other: ArrayLike) -> Vector:
        starts_a_sum = isinstance(other, int) and other == 0
        return self if starts_a_sum else self._alike(other) + self

    def __sub__(self, other: Vector | ArrayLike) -> Vector:
        other = self._alike(other)
        return _sum(f"{self.label} - {other._operand}", (1, self), (-1, other))

    def __rsub__(self, other: ArrayLike) -> Vector:
        return self._alike(other) - self

    def __neg__(self) -> Vector:
        return _sum(f"-{self._operand}", (-1, self))

    def __mul__(self, other: float | Vector | ArrayLike) -> Vector:
        if isinstance(other, Real):
            return _sum(f"{float(other):g} * {self._operand}", (float(other), self))
        other = self._alike(other)
        label, notes = f"{self._operand} * {other._operand}", [*self.notes, *other.notes]
        return Vector(label, self.values * other.values, notes=notes)

    __rmul__ = __mul__

    def __truediv__(self, number: float) -> Vector:
        if not isinstance(number, Real):
            return NotImplemented
        return _sum(f"{self._operand} / {float(number):g}", (1 / float(number), self))

    def __matmul__(self, other: Vector | ArrayLike) -> float:
        return float(self.to_array() @ self._alike(other).to_array())

    def __rmatmul__(self, other: Matrix) -> Any:
        return other @ self.to_array()

    def __reduce__(self) -> tuple[Any, ...]:
        # A term's function would take the whole space along, so call it now.
        terms = [Term(factor, block_rows().copy) for factor, block_rows in self.terms]
        return Vector, (self.label, self.values, terms, self.notes, self.row, self.size, self.home)

    @property
    def _operand(self) -> str:
        return f"({self.label})" if " " in self.label else self.label

    def _alike(self, other: Vector | ArrayLike) -> Vector:
        return as_vector(other, self.values.shape[1], is_sparse(self.values), self.home)


def as_vector(given: Vector | ArrayLike, width: int, as_sparse: bool, home: bytes) -> Vector:
    """A vector or an array, checked against the shape of a space's rows."""
    if isinstance(given, Vector):
        if given.values.shape[1] != width or is_sparse(given.values) != as_sparse:
            raise DenotaError(f"the vector of {given.label} belongs to another space")
        return given if given.home == home else Vector(given.label, given.values, notes=given.notes)
    values = np.asarray(dense(given) if hasattr(given, "toarray") else given)
    if values.dtype.kind not in "biuf" or values.shape not in ((width,), (1, width)):
        found = f"an array of shape {values.shape}" if values.ndim else repr(given)
        raise DenotaError(f"a vector of this space is {width:,} numbers, not {found}")
    if not np.isfinite(values).all():
        raise DenotaError("the array holds a value that is infinite or not a number")
    values = values.reshape(1, width).astype(np.float64)
    return Vector("array", sparse(values) if as_sparse else values)


def is_labelled(given: Any) -> bool:
    """Whether it is a dictionary or a pandas series, with text for its keys."""
    return hasattr(given, "keys") and any(isinstance(key, str) for key in given.keys())  # noqa: SIM118


def in_order(labelled: Any, dimensions: list[str]) -> list[Any]:
    """A value for each of the dimensions, with 0 for those that are not named."""
    values = dict.fromkeys(dimensions, 0) | dict(labelled.items())
    if len(values) > len(dimensions):
        raise DenotaError(f"the space has no dimension {list(values)[len(dimensions)]!r}")
    return list(values.values())


def _sum(label: str, *multiples: tuple[float, Vector]) -> Vector:
    values = sum(factor * vector.values for factor, vector in multiples)
    notes = [note for _, vector in multiples for note in vector.notes]
    terms = []
    if all(vector.terms for _, vector in multiples):
        terms = [Term(by * own, rows) for by, vector in multiples for own, rows in vector.terms]
    return Vector(label, values, terms, list(dict.fromkeys(notes)), home=multiples[0][1].home)
