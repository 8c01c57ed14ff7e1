"""A sparse matrix in NumPy alone, with the few operations that counting needs.

Importing SciPy's sparse matrices takes 0.17 s, which is as long as counting a large world does.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.space.matrices import Indices, Sparse, sparse

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Cells:
    """Compressed rows, under SciPy's names: row r has the columns `indices[indptr[r]:indptr[r+1]]`.

    No cell is listed twice. Without `data`, every listed cell is 1.
    """

    indptr: Indices
    indices: Indices
    shape: tuple[int, int]
    data: NDArray[Any] | None = None

    @classmethod
    def of(cls, matrix: "Cells | Sparse") -> "Cells":
        if isinstance(matrix, Cells):
            return matrix
        matrix.sum_duplicates()
        data = None if matrix.dtype == bool else matrix.data
        return cls(matrix.indptr, matrix.indices, matrix.shape, data)

    @classmethod
    def of_pairs(cls, rows: Indices, columns: Indices, shape: tuple[int, int]) -> "Cells":
        """The cells that some (row, column) pair names."""
        keys = _sorted_keys(rows, columns, shape)
        return _from_keys(keys[_differs_from_last(keys)], shape, None)

    @classmethod
    def counting(cls, rows: Indices, columns: Indices, shape: tuple[int, int]) -> "Cells":
        """How many (row, column) pairs name each cell."""
        keys = _sorted_keys(rows, columns, shape)
        starts = np.flatnonzero(_differs_from_last(keys))
        counts = np.empty(len(starts), np.int32)
        np.subtract(starts[1:], starts[:-1], out=counts[:-1], casting="unsafe")
        counts[-1:] = len(keys) - starts[-1:]
        return _from_keys(keys[starts], shape, counts)

    @classmethod
    def counting_among(
        cls, rows: Indices, columns: Indices, kept_rows: Mask, kept_columns: Mask
    ) -> "Cells":
        """`counting`, with only some of the rows and columns, which are numbered afresh."""
        if kept_rows.all() and kept_columns.all():
            return cls.counting(rows, columns, (len(kept_rows), len(kept_columns)))
        # All others are counted into one more row and column: that is quicker than picking pairs.
        height, width = int(kept_rows.sum()), int(kept_columns.sum())
        rows = np.where(kept_rows, _starts(kept_rows)[:-1], height).take(rows)
        columns = np.where(kept_columns, _starts(kept_columns)[:-1], width).take(columns)
        cells = cls.counting(rows, columns, (height + 1, width + 1))
        cells = cells.only_cells(cells.indices < width)
        end = cells.indptr[height]
        return cls(cells.indptr[:-1], cells.indices[:end], (height, width), cells.values[:end])

    @property
    def nnz(self) -> int:
        return len(self.indices)

    @property
    def values(self) -> NDArray[Any]:
        return np.ones(self.nnz, np.int32) if self.data is None else self.data

    @property
    def row_sizes(self) -> Indices:
        """How many cells each row has."""
        return np.diff(self.indptr)

    @property
    def column_sizes(self) -> Indices:
        return np.bincount(self.indices, minlength=self.shape[1])

    def rows_having(self, column: int) -> Indices:
        return np.searchsorted(self.indptr, np.flatnonzero(self.indices == column), "right") - 1

    def only_rows(self, kept: Mask) -> "Cells":
        if kept.all():
            return self
        sizes = self.row_sizes
        cells = np.repeat(kept, sizes)
        shape = int(kept.sum()), self.shape[1]
        data = None if self.data is None else self.data[cells]
        return Cells(_starts(sizes[kept]), self.indices[cells], shape, data)

    def only_columns(self, kept: Mask) -> "Cells":
        if kept.all():
            return self
        rest = self.only_cells(kept.take(self.indices))
        shape = self.shape[0], int(kept.sum())
        return Cells(rest.indptr, _starts(kept).take(rest.indices), shape, rest.data)

    def only_cells(self, kept: Mask) -> "Cells":
        if kept.all():
            return self
        places = np.flatnonzero(kept)
        data = None if self.data is None else self.data.take(places)
        starts = np.searchsorted(places, self.indptr).astype(np.int32)
        return Cells(starts, self.indices.take(places), self.shape, data)

    def to_sparse(self) -> Sparse:
        return sparse((self.values, self.indices, self.indptr), self.shape)


def _sorted_keys(rows: Indices, columns: Indices, shape: tuple[int, int]) -> Indices:
    """Each pair as one number. Those of 32 bits sort twice as fast."""
    keys: Any = rows.astype(np.uint32 if shape[0] * shape[1] < 2**32 else np.int64)
    keys *= shape[1]
    np.add(keys, columns, out=keys, dtype=keys.dtype, casting="unsafe")
    keys.sort()
    return np.asarray(keys)


def _differs_from_last(keys: Indices) -> Mask:
    differs = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=differs[1:])
    return differs


def _from_keys(keys: Indices, shape: tuple[int, int], data: Indices | None) -> Cells:
    """This overwrites `keys`: at these sizes, fresh memory costs as much as the arithmetic."""
    height, width = shape
    rows = keys // max(width, 1)
    starts: Indices
    if height < len(keys) // 16:
        starts = np.searchsorted(rows, np.arange(height + 1, dtype=rows.dtype)).astype(np.int32)
    else:
        starts = _starts(np.bincount(rows, minlength=height))
    rows *= width
    keys -= rows
    columns = keys.view(np.int32) if keys.itemsize == 4 else keys.astype(np.int32)
    return Cells(starts, columns, shape, data)


def _starts(sizes: NDArray[Any]) -> Indices:
    """0, and then the running total."""
    starts = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=starts[1:])
    return starts
