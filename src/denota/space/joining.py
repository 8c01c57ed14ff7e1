"""Several blocks as one matrix, whose cosine is the blocks' cosines averaged by their shares."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack, issparse

from denota.space.blocks import Block, CountedBlock
from denota.space.matrices import Floats, Indices, Matrix, ratio, scale_rows, squared_lengths
from denota.space.vectors import Part


class Join:
    """The rows are those of any block. A block that lacks a row gives it zeros."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = list(blocks)
        labels = [block.rows for block in blocks]
        self.rows = labels[0] if len(blocks) == 1 else sorted(set().union(*labels))

    def take(self, rows: Indices) -> Matrix:
        if len(self.blocks) == 1:
            return self.blocks[0].vectors(rows)
        pieces = []
        for block, places in zip(self.blocks, self._places, strict=True):
            present = np.flatnonzero(places[rows] >= 0)
            spread = csr_array(
                (np.ones(len(present)), (present, np.arange(len(present)))),
                (len(rows), len(present)),
            )
            pieces.append(spread @ block.vectors(places[rows][present]))
        return self._side_by_side(pieces)

    def parts(self, row: int) -> list[Part]:
        parts = []
        for block, places in zip(self.blocks, self._places, strict=True):
            if places[row] < 0:
                nothing = csr_array((1, len(block.dimensions)))
                parts.append(Part(nothing, nothing))
            else:
                own = places[row : row + 1]
                counts = block.counts[own] if isinstance(block, CountedBlock) else None
                parts.append(Part(block.weighted(own), counts))
        return parts

    def place(self, parts: Sequence[Part]) -> Matrix:
        """The final vector of a new row."""
        pairs = zip(self.blocks, parts, strict=True)
        pieces = [block.project(part.weighted) for block, part in pairs]
        return pieces[0] if len(pieces) == 1 else self._side_by_side(pieces)

    def scale(self, block: Block, piece: Matrix) -> Floats:
        """What joining multiplies each row of a block's vectors by."""
        if len(self.blocks) == 1:
            return np.ones(piece.shape[0])
        share = block.share / sum(other.share for other in self.blocks)
        return np.sqrt(ratio(share, squared_lengths(piece)))

    def _side_by_side(self, pieces: Sequence[Matrix]) -> Matrix:
        pairs = zip(self.blocks, pieces, strict=True)
        scaled = [scale_rows(piece, self.scale(block, piece)) for block, piece in pairs]
        if not any(map(issparse, scaled)):
            return np.hstack(scaled)
        return hstack([csr_array(piece) for piece in scaled], format="csr")

    @cached_property
    def _places(self) -> list[Indices]:
        """For each block, where it keeps each of the rows, or -1."""
        if len(self.blocks) == 1:
            return [np.arange(len(self.rows))]
        numbers = ({row: at for at, row in enumerate(block.rows)} for block in self.blocks)
        return [np.array([own.get(row, -1) for row in self.rows]) for own in numbers]
