"""The fast path for large files: with their numeric ids masked, few lines are distinct."""

import os
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.world.columns import Column

HOLES = tuple(f"hole{os.urandom(8).hex()}" for _ in range(2))
"""The ids that stand in a masked line for its last, and for the one before."""

_ENDINGS = ("", f"{HOLES[0]}>", f"{HOLES[0]})", f"{HOLES[1]},{HOLES[0]})")
_MOST_DIGITS, _DIGITS_IN_32_BITS = 18, 9
# Room to read backwards from the first line, whose start Polars could also take for compression.
_MARGIN = "\n" * 32
_BREAK = "), "
_MAY_HIDE_A_BREAK = r"""['"‘“#%]|//"""

_Bytes = NDArray[np.uint8]


class Pieces(NamedTuple):
    """Lines, or parts of lines, each as a shape and the ids that fill its holes."""

    shapes: Column
    """Pieces that read the same but for their holes have the same number."""
    numbering: object
    """Shapes of different blocks can be compared if this is the same."""
    texts: Callable[[Column], list[str]]
    """The masked text of the pieces at some positions."""
    line: Column
    ids: tuple[Column, ...]


def whole_lines(block: str) -> Pieces:
    lines = block.split("\n")
    order = np.arange(len(lines))
    return Pieces(order, object(), lambda some: [lines[at] for at in some.tolist()], order, ())


class Masker:
    """Numbers the shapes of lines, alike in every block. Several threads may use it at once."""

    def __init__(self, several_a_line: bool) -> None:
        import polars as pl

        self._several_a_line = several_a_line
        # Polars keeps the numbering for as long as some series has it.
        self._known = pl.Series([""], dtype=pl.Categorical(pl.Categories.random()))

    def mask(self, block: str) -> Pieces:
        import polars as pl

        data = f"{_MARGIN}{block}\n".encode()
        pieces = pl.read_lines(data).to_series()[len(_MARGIN) :]
        line = np.arange(len(pieces))
        if self._several_a_line:
            broken = pieces.str.replace_all(_BREAK, ")\n", literal=True)
            parts = pieces.zip_with(pieces.str.contains(_MAY_HIDE_A_BREAK), broken).str.split("\n")
            pieces, line = parts.explode(), np.repeat(line, parts.list.len().to_numpy())
            data = _MARGIN.encode() + (pieces + "\n").str.join("").cast(pl.Binary).item()
        ends = np.cumsum(pieces.str.len_bytes().to_numpy() + 1, dtype=np.intp)
        ends += len(_MARGIN) - 1
        ending, cut, ids = _endings(np.frombuffer(data, np.uint8), ends)
        # A negative length counts from the end, and none is longer than the data.
        heads = pieces.str.head(pl.Series(np.where(cut, -cut, len(data))))
        shapes = heads.cast(self._known.dtype).to_physical().to_numpy() * np.intp(len(_ENDINGS))
        shapes += ending

        def texts(some: Column) -> list[str]:
            return (heads.gather(some) + pl.Series(_ENDINGS).gather(ending[some])).to_list()

        return Pieces(shapes, self, texts, line, ids)


def _endings(data: _Bytes, ends: Column) -> tuple[Column, Column, tuple[Column, Column]]:
    """Read each line from its end: which of `_ENDINGS` it has, how long that is, and its ids."""
    closing = data.take(ends - 1)
    last, mark_at = _numerals(data, ends - 2)
    mark = data.take(mark_at)
    in_brackets = (last >= 0) & (closing == ord(")"))
    ending = ((last >= 0) & (closing == ord(">")) & (mark == ord("="))).astype(np.int8)
    ending += np.int8(2) * (in_brackets & (mark == ord("(")))

    rows = np.flatnonzero(in_brackets & (mark != ord("(")))
    comma_at = mark_at[rows] - (mark[rows] == ord(" "))
    found, bracket_at = _numerals(data, comma_at - 1)
    is_pair = (found >= 0) & (data[comma_at] == ord(",")) & (data[bracket_at] == ord("("))
    rows, before = rows[is_pair], np.zeros(len(last), found.dtype)
    ending[rows], mark_at[rows], before[rows] = 3, bracket_at[is_pair], found[is_pair]
    return ending, (ends - 1 - mark_at) * (ending > 0), (last, before)


def _numerals(data: _Bytes, last_at: Column) -> tuple[Column, Column]:
    """The plain numerals that end at some places, or -1; and the place before each."""
    values: Column = np.zeros(len(last_at), np.int32)
    length, going = np.zeros(len(last_at), np.uint8), np.ones(len(last_at), np.bool_)
    first_at = last_at - _MOST_DIGITS
    for place in range(_MOST_DIGITS):
        digits = data[_MOST_DIGITS - place :].take(first_at) - np.uint8(ord("0"))
        going &= digits < 10
        if not going.any():
            break
        if place == _DIGITS_IN_32_BITS:
            values = values.astype(np.int64)
        digits *= going.view(np.uint8)
        values += digits * values.dtype.type(10**place)
        length += going.view(np.uint8)
    before = last_at - length
    is_padded = (length > 1) & (data[1:].take(before) == ord("0"))
    return np.where(is_padded | (length == 0), -1, values), before
