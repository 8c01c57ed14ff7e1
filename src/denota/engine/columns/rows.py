"""Assignments of codes to variables, held as a column for each variable."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

import numpy as np

from denota.engine.columns import keys
from denota.engine.columns.keys import Mask, TooManyRows
from denota.engine.terms import Var
from denota.world.columns import Column, distinct_rows


@dataclass(frozen=True, eq=False)
class Rows:
    columns: Mapping[Var, Column]
    count: int
    is_set: bool = True
    """No row is repeated. Repeats are removed only where they would do harm."""

    def __getitem__(self, variable: Var) -> Column:
        return self.columns[variable]

    def of(self, variables: Iterable[Var]) -> list[Column]:
        return [self.columns[variable] for variable in variables]

    def only(self, variables: Set[Var]) -> Rows:
        kept = {variable: c for variable, c in self.columns.items() if variable in variables}
        return Rows(kept, self.count, self.is_set and len(kept) == len(self.columns))

    def plus(self, variable: Var, column: Column) -> Rows:
        return Rows({**self.columns, variable: column}, self.count, self.is_set)

    def named(self, names: Mapping[Var, Var]) -> Rows:
        return Rows({names.get(v, v): c for v, c in self.columns.items()}, self.count, self.is_set)

    def take(self, places: Column) -> Rows:
        return Rows({v: c.take(places) for v, c in self.columns.items()}, len(places), self.is_set)

    def where(self, mask: Mask) -> Rows:
        return self if mask.all() else self.take(np.flatnonzero(mask))

    def distinct(self) -> Rows:
        if self.is_set or not self.columns:
            return self if self.is_set else Rows({}, min(self.count, 1))
        if len(self.columns) > 2 and keys.surely_distinct(list(self.columns.values())):
            return Rows(self.columns, self.count)
        if len(self.columns) == 1:
            ((variable, column),) = self.columns.items()
            values = keys.values_in(column)
            return Rows({variable: values}, len(values))
        table = distinct_rows(list(self.columns.values()))
        return Rows(dict(zip(self.columns, table, strict=True)), table.shape[1])

    def pieces(self, count: int) -> Iterator[Rows]:
        size = -(-self.count // count) or 1
        for start in range(0, self.count, size):
            columns = {v: column[start : start + size] for v, column in self.columns.items()}
            yield Rows(columns, min(size, self.count - start), self.is_set)

    def among(self, other: Rows) -> Mask:
        """Which rows agree with some row of the other, on the variables that both have."""
        if not (shared := [variable for variable in self.columns if variable in other.columns]):
            return np.full(self.count, other.count > 0)
        return keys.present(self.of(shared), other.of(shared))

    def join(self, other: Rows, kept: Set[Var], most: float) -> Rows:
        """Each pair of rows that agree, with only some variables. See `keys.matches` for `most`."""
        shared = [variable for variable in self.columns if variable in other.columns]
        left, right = self.only({*kept, *shared}), other.only({*kept, *shared})
        if len(right.columns) == len(shared):
            return left.only(kept).where(left.among(right))
        if len(left.columns) == len(shared):
            return right.only(kept).where(right.among(left))
        try:  # repeats would multiply, but removing them is a sort that most joins can spare
            modest = (
                most if left.is_set and right.is_set else min(most, 2 * (left.count + right.count))
            )
            mine, theirs = _pairs(left, right, shared, modest)
        except TooManyRows:
            if left.is_set and right.is_set:
                raise
            return left.distinct().join(right.distinct(), kept, most)
        columns = left.only(kept).take(mine).columns
        more = right.only(kept - columns.keys()).take(theirs).columns
        return Rows(
            {**columns, **more}, len(mine), left.is_set and right.is_set and kept >= set(shared)
        )


ONE = Rows({}, 1)
"""The assignment to no variables, from which every query starts."""


def empty(variables: Iterable[Var]) -> Rows:
    return Rows(dict.fromkeys(variables, keys.counting(0)), 0)


def union(parts: Sequence[Rows], variables: Set[Var]) -> Rows:
    filled = [part.only(variables) for part in parts if part.count]
    if len(filled) < 2:
        return filled[0] if filled else empty(variables)
    columns = {v: np.concatenate([part[v] for part in filled]) for v in filled[0].columns}
    return Rows(columns, sum(part.count for part in filled), is_set=False)


def _pairs(left: Rows, right: Rows, shared: list[Var], most: float) -> tuple[Column, Column]:
    if shared:
        return keys.matches(left.of(shared), right.of(shared), most)
    if left.count * right.count > max(most, right.count):
        raise TooManyRows(left.count * right.count)
    return keys.counting(left.count).repeat(right.count), np.tile(
        keys.counting(right.count), left.count
    )
