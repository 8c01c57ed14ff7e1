"""The fast path for large files: with their numeric ids masked, few lines are distinct."""

import os
from typing import NamedTuple

import numpy as np

from denota.world.columns import Column, ranking
from denota.world.names import NUMERAL

HOLES = tuple(f"hole{os.urandom(8).hex()}" for _ in range(2))
"""The ids that stand in a masked line for its last one or two."""

_ENDINGS = ("", f"={HOLES[0]}>", f"({HOLES[0]})", f"({HOLES[0]},{HOLES[1]})")
# With these marks as commas, such a line is a row of CSV: its head, and then its ids.
_MASKABLE = rf"^[^(),=>]+(?:\((?:{NUMERAL})(?:, ?(?:{NUMERAL}))?\)|=(?:{NUMERAL})>)$"
_AS_COMMAS = bytes.maketrans(b"()=>", b",,,,")
_BREAK = "), "
_MAY_HIDE_A_BREAK = r"""['"‘“#%]|//"""


class Pieces(NamedTuple):
    """Lines, or parts of lines, each as one of a few texts and the ids that fill its holes."""

    texts: list[str]
    which: Column
    line: Column
    ids: tuple[Column, ...]


def whole_lines(block: str) -> Pieces:
    lines = block.split("\n")
    order = np.arange(len(lines))
    return Pieces(lines, order, order, ())


def masked_lines(block: str, several_a_line: bool) -> Pieces:
    import polars as pl

    data = f"{block}\n".encode()
    pieces = pl.read_lines(data).to_series()
    line = np.arange(len(pieces), dtype=np.int32)
    if several_a_line:
        broken = pieces.str.replace_all(_BREAK, ")\n", literal=True)
        parts = pieces.zip_with(pieces.str.contains(_MAY_HIDE_A_BREAK), broken).str.split("\n")
        pieces, line = parts.explode(), np.repeat(line, parts.list.len().to_numpy())
        data = (pieces + "\n").str.join("").cast(pl.Binary).item()
    rows = pl.read_csv(
        b"head,first,second\n" + data.translate(_AS_COMMAS),
        schema={"head": pl.String, "first": pl.Int64, "second": pl.Int64},
        quote_char=None,
        ignore_errors=True,
        truncate_ragged_lines=True,
    )
    maskable = pieces.str.contains(_MASKABLE)
    heads = rows["head"].zip_with(maskable, pieces)
    ending = 1 + pieces.str.ends_with(")").to_numpy().astype(np.int8)
    ending += rows["second"].is_not_null().to_numpy()
    ending *= maskable.to_numpy()

    shape = heads.cast(pl.Categorical).to_physical().to_numpy().view(np.int32) * len(_ENDINGS)
    shape += ending
    shapes, rank = ranking([shape])
    which, example = rank(shape), np.empty(len(shapes), np.int32)
    example[which] = np.arange(len(which), dtype=np.int32)
    texts = heads.gather(example) + pl.Series(_ENDINGS).gather(ending[example])
    ids = tuple(rows[name].fill_null(0).to_numpy() for name in ("first", "second"))
    return Pieces(texts.to_list(), which, line, ids)
