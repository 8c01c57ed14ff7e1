"""The fast path for large files: with their numeric ids masked, few lines are distinct."""

import os
from typing import NamedTuple

import numpy as np

from denota.world.columns import Column, ranking
from denota.world.names import NUMERAL

HOLES = tuple(f"hole{os.urandom(8).hex()}" for _ in range(2))
"""The ids that stand in a masked line for its last one or two."""

_MASKABLE = rf"(?:\((?:{NUMERAL})(?:, ?(?:{NUMERAL}))?\)|id=(?:{NUMERAL})>)$"
_MAY_HIDE_A_BREAK = r"""['"‘“#%]|//"""
_BREAK = "), "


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


def masked_lines(block: str) -> Pieces:
    import polars as pl

    text = pl.col("text")
    lines = pl.Series("text", [block]).str.split("\n").explode().to_frame()
    frame = lines.with_row_index("line").lazy()
    if _BREAK in block:
        broken = text.str.replace_all(_BREAK, ")\n", literal=True)
        pieces = pl.when(text.str.contains(_MAY_HIDE_A_BREAK)).then(text).otherwise(broken)
        frame = frame.with_columns(pieces.str.split("\n")).explode("text")
    maskable, head = pl.col("maskable"), pl.col("head")
    ids = text.str.strip_prefix(head).str.head(-1).str.splitn(",", 2)
    table = (
        frame.with_columns(maskable=text.str.contains(_MASKABLE))
        .with_columns(
            head=pl.when(maskable).then(text.str.strip_chars_end("0123456789, )>")).otherwise(text)
        )
        .with_columns(ids=ids)
        .select(
            "line",
            "head",
            first=pl.col("ids").struct[0].cast(pl.Int64, strict=False),
            second=pl.col("ids").struct[1].str.strip_prefix(" ").cast(pl.Int64, strict=False),
        )
        .collect()
    )
    heads = table["head"].unique()
    filling = tuple(table[name].fill_null(-1).to_numpy() for name in ("first", "second"))
    shape = table["head"].cast(pl.Enum(heads)).to_physical().to_numpy().astype(np.int32) * 3
    for column in filling:
        shape += column >= 0
    shapes, rank = ranking([shape])
    words = heads.to_list()
    texts = [_with_holes(words[code // 3], code % 3) for code in shapes.tolist()]
    return Pieces(texts, rank(shape), table["line"].to_numpy().astype(np.int32), filling)


def _with_holes(head: str, holes: int) -> str:
    if not holes:
        return head
    return head + ",".join(HOLES[:holes]) + (")" if head.endswith("(") else ">")
