"""Sorting and renumbering columns of integers."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.world.facts import Table
from denota.world.names import Codes

Column = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

_KEY_BITS = 63
_INT32 = np.iinfo(np.int32)
# A look-up table beats a search, until it is this many times longer than the keys that fill it.
_SPARSEST = 4


class GrowingTable:
    """Columns that grow in place, with 32 bits a value for as long as that is enough."""

    def __init__(self, width: int) -> None:
        self._columns = [array("i") for _ in range(width)]

    def append(self, *columns: Column) -> None:
        for place, (held, more) in enumerate(zip(self._columns, columns, strict=True)):
            if held.typecode == "i" and not fits_32_bits(more):
                held = self._columns[place] = array("q", held)
            held.frombytes(np.ascontiguousarray(more, held.typecode).view(np.uint8).data)

    def take(self) -> list[Column]:
        """Hand the columns over, leaving none."""
        columns, self._columns = self._columns, []
        return [np.frombuffer(column, column.typecode) for column in columns]


def fits_32_bits(column: Column) -> bool:
    if column.itemsize <= _INT32.dtype.itemsize:
        return True
    return bool(_INT32.min <= column.min(initial=0) and column.max(initial=0) <= _INT32.max)


def joined(chunks: Iterable[Sequence[Column]]) -> list[Column]:
    """The columns of several tables, end to end."""
    return [np.concatenate(parts) for parts in zip(*chunks, strict=True)]


def selected(columns: Sequence[Column], mask: Mask) -> list[Column]:
    """Some rows of a table. With a mixed mask, this is thrice as quick as `column[mask]`."""
    if mask.all():
        return list(columns)
    rows = np.flatnonzero(mask)
    return [column.take(rows) for column in columns]


def expanded(starts: Column, lists: Column) -> tuple[Column, Column]:
    """The positions of all items of some lists, each with the position in `lists` that it is for.

    List N has the items from `starts[N]` up to `starts[N + 1]`.
    """
    counts = np.diff(starts).take(lists)
    if counts.max(initial=0) <= 1:
        owner = np.flatnonzero(counts)
        return starts.take(lists.take(owner)), owner
    owner = np.repeat(np.arange(len(lists)), counts)
    skew = starts[lists] - (np.cumsum(counts) - counts)
    return skew[owner] + np.arange(len(owner)), owner


def distinct(column: Column) -> Column:
    """Sorted values. On millions of integers, `np.unique` is many times slower than a sort."""
    ordered = np.sort(column)
    return ordered[_differs_from_last(ordered)]


def _differs_from_last(ordered: Column) -> Mask:
    differs = np.ones(len(ordered), np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=differs[1:])
    return differs


def among(values: Column, ordered: Column) -> Mask:
    """Which values are in a sorted column."""
    return np.searchsorted(ordered, values, "right") > np.searchsorted(ordered, values)


def pairs(first: Column, second: Column) -> Column:
    """Two columns of codes as one, which sorts as the pairs would."""
    return first.astype(np.int64) << 32 | second


def distinct_rows(columns: Sequence[Column]) -> Table:
    """The table of these columns, sorted and without repeats.

    Each row is packed into one integer, so that a plain sort serves. When the integer is full, it
    is replaced by its rank.
    """
    if not len(columns[0]):
        return np.empty((len(columns), 0), np.int32)
    key, used = np.zeros(len(columns[0]), np.int64), 0
    packing: list[tuple[int, int, Column | None]] = []
    for column in columns:
        least = int(column.min())
        bits, ranked = (int(column.max()) - least).bit_length(), None
        if used + bits > _KEY_BITS:
            order = np.argsort(key)
            ordered = key[order]
            is_new = _differs_from_last(ordered)
            if is_new.all():  # the later columns cannot change this order
                del key, ordered
                return np.stack([each[order] for each in columns], dtype=np.int32)
            ranked, key[order] = ordered[is_new], np.cumsum(is_new, dtype=np.int32) - 1
            del order, ordered
            used = len(ranked).bit_length()
        key <<= bits
        key += column
        key -= least
        used += bits
        packing.append((least, bits, ranked))
    key.sort()
    (rows,) = selected([key], _differs_from_last(key))
    del key
    table = np.empty((len(columns), len(rows)), np.int32)
    for place, (least, bits, ranked) in reversed(list(enumerate(packing))):
        np.bitwise_and(rows, (1 << bits) - 1, out=table[place], casting="unsafe")
        table[place] += least
        rows >>= bits
        if ranked is not None:
            rows = ranked[rows]
    return table


def ranking(columns: Sequence[Column]) -> tuple[Column, Callable[[Column], Codes]]:
    """The sorted distinct values of some columns, and a function from values to their ranks."""
    filled = [column for column in columns if len(column)]
    least = min((int(column.min()) for column in filled), default=0)
    span = max((int(column.max()) for column in filled), default=0) - least + 1
    if span > _SPARSEST * sum(map(len, filled)):
        values = distinct(np.concatenate([np.empty(0, np.int64), *map(distinct, filled)]))
        return values, lambda column: np.searchsorted(values, column).astype(np.int32)
    seen = np.zeros(span, np.bool_)
    for column in filled:
        seen[column - np.int64(least)] = True
    ranks = np.cumsum(seen, dtype=np.int32) - 1
    return np.flatnonzero(seen) + least, lambda column: ranks.take(column - np.int64(least))
