"""Numbering, sorting and matching rows of integer columns.

Codes are dense, so a table indexed by the code does what a database would do with a hash table.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.world.columns import Column, distinct, expanded

Mask = NDArray[np.bool_]

_KEYS = 2**62
_MIXER = 0x5851F42D4C957F2D
_SPARSEST = 16  # a table beats a sort, until it is this many times longer than the keys in it


class TooManyRows(Exception):
    def __init__(self, count: int) -> None:
        self.count = count


def counting(count: int) -> Column:
    return np.arange(count, dtype=np.int32)


def starts_of_runs(ordered: Column) -> Mask:
    starts = np.ones(len(ordered), np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def packed(columns: Sequence[Column]) -> tuple[Column, int]:
    """One key that sorts as the rows do, and a number above every key."""
    key: Any = None
    size, room = 1, _KEYS >> len(columns[0]).bit_length()
    for column in columns:
        low = int(column.min()) if len(column) else 0
        span = int(column.max(initial=low)) - low + 1
        if size * span > room and span <= _SPARSEST * len(column):
            (column, span), low = _ranks(column - low, span), 0
        if size * span > _KEYS:
            key, size = _ranks(key, size)
        if key is None:
            key = column - low
        elif span > 1:
            key = key.astype(np.int64, copy=False)
            key *= span
            key += column
            key -= low
        size *= span
    return key, size


def sorting(columns: Sequence[Column]) -> Column:
    """The order that sorts some rows."""
    return _sorted(*packed(columns))[0]


def numbered(columns: Sequence[Column]) -> tuple[Column, int]:
    """Each row's rank among the distinct rows, and how many those are."""
    return _ranks(*packed(columns))


def ranked(column: Column) -> tuple[Column, Column]:
    """Each row's rank among the distinct codes, and those codes."""
    ranks, size = numbered([column])
    codes = np.empty(size, np.int32)
    codes[ranks] = column
    return ranks, codes


def values_in(column: Column) -> Column:
    """Sorted, and each once."""
    key, size = packed([column])
    if size > _SPARSEST * len(column):
        return distinct(column)
    seen = np.zeros(size, np.bool_)
    seen[key] = True
    return np.flatnonzero(seen).astype(np.int32) + int(column.min())


def one_of_each(ranks: Column, count: int) -> Column:
    """For each rank, the first row that has it."""
    rows = np.empty(count, np.int32)
    rows[ranks[::-1]] = counting(len(ranks))[::-1]
    return rows


def surely_distinct(columns: Sequence[Column]) -> bool:
    """Rows whose hashes differ do too. For wide rows, this is far quicker than sorting them."""
    hashes = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        hashes *= _MIXER
        hashes += column
    hashes.sort()
    return not (hashes[1:] == hashes[:-1]).any()


def summed(columns: Sequence[Column], values: NDArray[np.float64]) -> NDArray[np.float64]:
    """The sum of the values of each distinct row, in the rows' order."""
    order, ordered = _sorted(*packed(columns))
    return np.add.reduceat(values.take(order), np.flatnonzero(starts_of_runs(ordered)))


def present(left: Sequence[Column], right: Sequence[Column]) -> Mask:
    """Which rows on the left are among those on the right."""
    if not (len(left[0]) and len(right[0])):
        return np.zeros(len(left[0]), np.bool_)
    if len(left) > 1:
        return _paired(left, right)
    probe, keys, span = _dense(left[0], right[0])
    seen = np.zeros(span, np.bool_)
    seen[keys] = True
    return seen.take(probe, mode="clip")


def matches(left: Sequence[Column], right: Sequence[Column], most: float) -> tuple[Column, Column]:
    """The positions of each pair of equal rows. More than `most` pairs raise `TooManyRows`."""
    if not (len(left[0]) and len(right[0])):
        return counting(0), counting(0)
    if len(left) == 1:
        return _matches(left[0], right[0], most)
    # One column, such as an entity's, mostly decides; then the others need only be compared.
    widest = max(
        range(len(left)), key=lambda n: len(np.unique(left[n][:: 1 + len(left[n]) // 500]))
    )
    try:
        mine, theirs = _matches(
            left[widest], right[widest], min(most, 3 * (len(left[0]) + len(right[0])))
        )
    except TooManyRows:
        ranks, _ = numbered([np.concatenate(pair) for pair in zip(left, right, strict=True)])
        return _matches(ranks[: len(left[0])], ranks[len(left[0]) :], most)
    for place in set(range(len(left))) - {widest}:
        same = left[place].take(mine) == right[place].take(theirs)
        mine, theirs = mine[same], theirs[same]
    return mine, theirs


def _paired(left: Sequence[Column], right: Sequence[Column]) -> Mask:
    found = np.zeros(len(left[0]), np.bool_)
    try:
        found[matches(left, right, 3 * (len(left[0]) + len(right[0])))[0]] = True
    except TooManyRows:  # both sides have many repeats
        ranks, _ = numbered([np.concatenate(pair) for pair in zip(left, right, strict=True)])
        return present([ranks[: len(found)]], [ranks[len(found) :]])
    return found


def _matches(left: Column, right: Column, most: float) -> tuple[Column, Column]:
    if len(right) > 4 * len(left):
        return _matches(right, left, most)[::-1]
    probe, keys, span = _dense(left, right)
    slots, rows = np.full(span, -1, np.int32), counting(len(right))
    slots[keys] = rows
    lost = np.flatnonzero(slots.take(keys) != rows)  # a slot holds one row of those with its key
    if len(lost) <= len(right) // 4:
        found = slots.take(probe, mode="clip")
        mine = np.flatnonzero(found >= 0)
        theirs = found if len(mine) == len(found) else found.take(mine)
        if not len(lost):
            return mine, theirs
        more, others = _matches(left, right.take(lost), most)
        return np.concatenate([mine, more]), np.concatenate([theirs, lost.take(others)])
    order, ordered = _sorted(keys, span)
    starts = np.flatnonzero(starts_of_runs(ordered))
    slots[ordered.take(starts)] = counting(len(starts))
    found = slots.take(probe, mode="clip")
    mine, starts = np.flatnonzero(found >= 0), np.append(starts, len(right))
    runs = found.take(mine)
    if (count := int(np.diff(starts).take(runs).sum())) > max(most, len(right)):
        raise TooManyRows(count)
    places, owners = expanded(starts, runs)
    return mine.take(owners), order.take(places)


def _dense(probe: Column, keys: Column) -> tuple[Column, Column, int]:
    """Both as places in a table of the size given, whose first and last places no key has."""
    low, high = int(keys.min()), int(keys.max())
    if high - low > _SPARSEST * (len(probe) + len(keys)) + 1000:
        ranks, count = numbered([np.concatenate([probe, keys])])
        probe, keys, low, high = ranks[: len(probe)], ranks[len(probe) :], 0, count
    shift = np.intp(low - 1)
    return probe - shift, keys - shift, high - low + 3


def _sorted(key: Column, size: int) -> tuple[Column, Column]:
    """The order that sorts a key, and the key in that order."""
    bits = len(key).bit_length()
    if (key[1:] >= key[:-1]).all():
        return counting(len(key)), key
    if size > _KEYS >> bits:
        order = np.argsort(key)
        return order, key.take(order)
    both = key.astype(np.int64)  # a plain sort is several times as fast as `argsort`
    both <<= bits
    both |= counting(len(key))
    both.sort()
    order = both & ((1 << bits) - 1)
    both >>= bits
    return order, both


def _ranks(key: Column, size: int) -> tuple[Column, int]:
    if size <= _SPARSEST * len(key) // 4:
        seen = np.zeros(size, np.bool_)
        seen[key] = True
        below = np.cumsum(seen, dtype=np.int32)
        below -= 1
        return below.take(key), int(below[-1]) + 1
    order, ordered = _sorted(key, size)
    ranks, starts = np.empty(len(key), np.int32), starts_of_runs(ordered)
    ranks[order] = np.cumsum(starts, dtype=np.int32) - 1
    return ranks, int(starts.sum())
