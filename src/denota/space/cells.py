"""A sparse matrix in NumPy alone, with the few operations that counting needs.

Importing SciPy's sparse matrices takes 0.17 s, which is as long as counting a large world does.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.space.matrices import Indices, Sparse, sparse

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Cells:
    """Each cell's row and column, in order and with no repeats. Without `data`, each holds 1."""

    rows: Indices
    columns: Indices
    shape: tuple[int, int]
    data: NDArray[Any] | None = None

    @classmethod
    def of(cls, matrix: "Cells | Sparse") -> "Cells":
        if isinstance(matrix, Cells):
            return matrix
        matrix.sum_duplicates()
        rows = np.arange(matrix.shape[0], dtype=np.int32).repeat(np.diff(matrix.indptr))
        return cls(
            rows, matrix.indices, matrix.shape, None if matrix.dtype == bool else matrix.data
        )

    @classmethod
    def of_pairs(cls, rows: Indices, columns: Indices, shape: tuple[int, int]) -> "Cells":
        """The cells that some (row, column) pair names."""
        if len(rows) == shape[0]:  # if each entity has one type, there is nothing to sort
            only = np.full(shape[0], -1, np.int32)
            only[rows] = columns
            if only.min(initial=0) == 0:
                return cls(np.arange(shape[0], dtype=np.int32), only, shape)
        keys = _sorted_keys(rows, columns, shape)
        is_new = _differs_from_last(keys)
        return _from_keys(keys if is_new.all() else keys[is_new], shape, None)

    @classmethod
    def counting(cls, rows: Indices, columns: Indices, shape: tuple[int, int]) -> "Cells":
        """How many (row, column) pairs name each cell."""
        keys = _sorted_keys(rows, columns, shape)
        starts = np.flatnonzero(_differs_from_last(keys))
        counts = np.empty(len(starts), np.int32)
        np.subtract(starts[1:], starts[:-1], out=counts[:-1], casting="unsafe")
        counts[-1:] = len(keys) - starts[-1:]
        return _from_keys(keys.take(starts), shape, counts)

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
        cells = cells.only_cells((cells.rows < height) & (cells.columns < width))
        return cls(cells.rows, cells.columns, (height, width), cells.data)

    @property
    def nnz(self) -> int:
        return len(self.columns)

    @property
    def values(self) -> NDArray[Any]:
        return np.ones(self.nnz, np.int32) if self.data is None else self.data

    @cached_property
    def starts(self) -> Indices:
        """Where each row's cells start, and where the last one's end."""
        height = self.shape[0]
        if height > self.nnz // 16:
            return _starts(np.bincount(self.rows, minlength=height))
        return np.searchsorted(self.rows, np.arange(height + 1, dtype=np.int32)).astype(np.int32)

    @property
    def row_sizes(self) -> Indices:
        """How many cells each row has."""
        return np.diff(self.starts)

    @property
    def column_sizes(self) -> Indices:
        return np.bincount(self.columns, minlength=self.shape[1])

    @property
    def has_one_in_each_row(self) -> bool:
        return self.nnz == self.shape[0] and bool(_differs_from_last(self.rows).all())

    def rows_having(self, column: int) -> Indices:
        return self.rows.compress(self.columns == column)

    def only_rows(self, kept: Mask) -> "Cells":
        if kept.all():
            return self
        rest, shape = self.only_cells(kept.take(self.rows)), (int(kept.sum()), self.shape[1])
        return Cells(_starts(kept).take(rest.rows), rest.columns, shape, rest.data)

    def only_columns(self, kept: Mask) -> "Cells":
        if kept.all():
            return self
        rest, shape = self.only_cells(kept.take(self.columns)), (self.shape[0], int(kept.sum()))
        return Cells(rest.rows, _starts(kept).take(rest.columns), shape, rest.data)

    def only_cells(self, kept: Mask) -> "Cells":
        if kept.all():
            return self
        places = np.flatnonzero(kept)
        data = None if self.data is None else self.data.take(places)
        return Cells(self.rows.take(places), self.columns.take(places), self.shape, data)

    def to_sparse(self) -> Sparse:
        return sparse((self.values, self.columns, self.starts), self.shape)


def _sorted_keys(rows: Indices, columns: Indices, shape: tuple[int, int]) -> Indices:
    """Each pair as one number. Those of 32 bits sort twice as fast."""
    keys: Any = rows.astype(np.uint32 if shape[0] * shape[1] < 2**32 else np.int64)
    keys *= shape[1] if keys.itemsize == 4 else 2**32
    np.add(keys, columns, out=keys, dtype=keys.dtype, casting="unsafe")
    keys.sort()
    return np.asarray(keys)


def _differs_from_last(keys: Indices) -> Mask:
    differs = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=differs[1:])
    return differs


def _from_keys(keys: Indices, shape: tuple[int, int], data: Indices | None) -> Cells:
    """This overwrites `keys`: at these sizes, fresh memory costs as much as the arithmetic."""
    if keys.itemsize == 8:
        columns = keys.astype(np.int32)
        keys >>= 32
        return Cells(keys.astype(np.int32), columns, shape, data)
    rows = keys // max(shape[1], 1)
    keys -= rows * shape[1]
    return Cells(rows.view(np.int32), keys.view(np.int32), shape, data)


def _starts(sizes: NDArray[Any]) -> Indices:
    """0, and then the running total."""
    starts = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=starts[1:])
    return starts
