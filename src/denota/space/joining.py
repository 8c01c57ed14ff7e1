"""Several blocks as one matrix, whose cosine is the blocks' cosines averaged by their shares."""

import os
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np

from denota.errors import DenotaError
from denota.space.blocks import Block, CountedBlock
from denota.space.matrices import (
    Floats,
    Indices,
    Matrix,
    dense,
    ratio,
    scale_rows,
    sparse,
    squared_lengths,
    stack,
)
from denota.space.measures import dots
from denota.space.rows import RowIndex
from denota.space.vectors import BlockRow, Term, Vector


class Join:
    """The rows are those of any block. A block that lacks a row gives it zeros."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = list(blocks)
        labels = [block.rows for block in blocks]
        self.rows = labels[0] if len(blocks) == 1 else sorted(dict.fromkeys(chain(*labels)))
        self.index = RowIndex(self.rows)
        self.home = os.urandom(8)
        """The mark that its vectors carry."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Join, (self.blocks,), {"home": self.home}  # without what it has cached

    @property
    def is_sparse(self) -> bool:
        return any(block.is_sparse for block in self.blocks)

    def take(self, rows: Indices) -> Matrix:
        if len(self.blocks) == 1:
            return self.blocks[0].vectors(rows)
        pieces = []
        for block, places in zip(self.blocks, self._places, strict=True):
            present = np.flatnonzero(places[rows] >= 0)
            spread = sparse(
                (np.ones(len(present)), (present, np.arange(len(present)))),
                (len(rows), len(present)),
            )
            pieces.append(spread @ block.vectors(places[rows][present]))
        return self._side_by_side(pieces)

    def blocks_with(self, row: int) -> list[Block]:
        return [b for b, places in zip(self.blocks, self._places, strict=True) if places[row] >= 0]

    def row_vector(self, row: int, notes: Sequence[str]) -> Vector:
        terms = [Term(1, partial(self._rows_of, row))]
        return Vector(self.rows[row], self.take(np.array([row])), terms, notes, row, home=self.home)

    def new_vector(
        self, label: str, rows: list[BlockRow], notes: Sequence[str] = (), size: int | None = None
    ) -> Vector:
        """The vector of something that is no row, given its weighted row in each block."""
        pieces = [b.project(row.weighted) for b, row in zip(self.blocks, rows, strict=True)]
        values = pieces[0] if len(pieces) == 1 else self._side_by_side(pieces)
        return Vector(label, values, [Term(1, rows.copy)], notes, size=size, home=self.home)

    def terms(self, vector: Vector) -> list[tuple[float, list[BlockRow]]]:
        """A vector as a sum of multiples of rows of the blocks."""
        if vector.terms:
            return [(factor, block_rows()) for factor, block_rows in vector.terms]
        if len(self.blocks) > 1 or self.blocks[0].is_reduced:
            raise DenotaError(
                f"{vector.label} cannot be traced back to the counts of a reduced or joined space. "
                "Words and formulas can, and so can their sums and multiples"
            )
        return [(1, [BlockRow(sparse(vector.values))])]

    def block_rows(self, vector: Vector) -> list[BlockRow]:
        """A vector in each block, before any reduction. A sum has no counts."""
        terms = self.terms(vector)
        if len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        return [
            BlockRow(sum(factor * rows[at].weighted for factor, rows in terms))
            for at in range(len(self.blocks))
        ]

    def split(self, values: Matrix) -> list[Floats]:
        """One vector's values in each block."""
        row, ends = dense(values)[0], accumulate((block.width for block in self.blocks), initial=0)
        return [row[start:end] for start, end in pairwise(ends)]

    def products(self, values: Matrix) -> tuple[Floats, Floats]:
        """Every row's dot product with one vector, and every row's squared length.

        Going block by block spares putting large dense blocks into one sparse matrix.
        """
        products, squares = np.zeros((2, len(self.rows)))
        blocks = zip(self._whole_blocks, self._places, self.split(values), strict=True)
        for (vectors, scale, own_squares), places, piece in blocks:
            present = places >= 0
            products[present] += (dots(piece[None], vectors) * scale)[places[present]]
            squares[present] += own_squares[places[present]]
        return products, squares

    def scale(self, block: Block, squares: Floats) -> Floats:
        """What joining multiplies a block's vectors by, given their squared lengths."""
        if len(self.blocks) == 1:
            return np.ones(len(squares))
        share = block.share / sum(other.share for other in self.blocks)
        return np.sqrt(ratio(share, squares))

    def _side_by_side(self, pieces: Sequence[Matrix]) -> Matrix:
        pairs = zip(self.blocks, pieces, strict=True)
        scaled = [scale_rows(own, self.scale(block, squared_lengths(own))) for block, own in pairs]
        return stack(scaled, axis=1)

    def _rows_of(self, row: int) -> list[BlockRow]:
        rows = []
        for block, places in zip(self.blocks, self._places, strict=True):
            if places[row] < 0:
                rows.append(empty_row(block))
            else:
                own = places[row : row + 1]
                counts = block.counts[own] if isinstance(block, CountedBlock) else None
                rows.append(BlockRow(block.weighted(own), counts))
        return rows

    @cached_property
    def _whole_blocks(self) -> list[tuple[Matrix, Floats, Floats]]:
        """Each block's vectors, their scale, and their squared lengths at that scale."""
        whole: list[tuple[Matrix, Floats, Floats]] = []
        for block in self.blocks:
            vectors = block.vectors(slice(None))
            squares = squared_lengths(vectors)
            scale = self.scale(block, squares)
            whole.append((vectors, scale, squares * scale**2))
        return whole

    @cached_property
    def _places(self) -> list[Indices]:
        """For each block, where it keeps each of the rows, or -1."""
        if len(self.blocks) == 1:
            return [np.arange(len(self.rows))]
        places = np.full((len(self.blocks), len(self.rows)), -1)
        for own, block in zip(places, self.blocks, strict=True):
            numbers = np.fromiter(map(self.index.numbers.__getitem__, block.rows), np.intp)
            own[numbers] = np.arange(len(numbers))
        return list(places)


def empty_row(block: Block) -> BlockRow:
    nothing = sparse((1, block.header.get("raw_dimensions", block.width)))
    return BlockRow(nothing, nothing)
