"""A matrix with its labels, and the data frames that it makes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from denota.errors import LimitError
from denota.files.resources import import_extra
from denota.space.matrices import Matrix, dense, is_sparse, sparse
from denota.wording import counted

if TYPE_CHECKING:
    import polars

_MOST_BYTES = 2**31


@dataclass(frozen=True, eq=False, repr=False)
class LabelledMatrix:
    """A NumPy or SciPy `matrix`, with the labels of its `rows` and `dimensions`.

    >>> said = denota.load_world("example").entity_matrix("att")
    >>> said.to_frame(long=True).columns
    ['entity', 'dimension', 'value']
    >>> bool(said.to_pandas().loc["john", "att(tall)"])
    True
    """

    matrix: Matrix
    rows: list[str]
    dimensions: list[str]
    heading: str
    """What a row is: `word` or `entity`."""

    def to_frame(self, long: bool = False) -> polars.DataFrame:
        """A Polars frame: the rows' labels, and then a column for each dimension.

        With `long`, it has a line for each cell that is not 0: its row, dimension and value.
        """
        import polars

        if long:
            rows, columns, values = self._cells()
            labels = {
                self.heading: polars.Series(self.rows, dtype=polars.String).gather(rows),
                "dimension": polars.Series(self.dimensions, dtype=polars.String).gather(columns),
            }
            return polars.DataFrame({**labels, "value": values})
        heading = self.heading
        while heading in self.dimensions:
            heading += "_"
        by_dimension = dict(zip(self.dimensions, self._every_cell().T, strict=True))
        return polars.DataFrame({heading: self.rows, **by_dimension})

    def to_pandas(self, long: bool = False) -> Any:
        """As `to_frame`, but the rows' labels are the index unless the frame is `long`."""
        pandas = import_extra("pandas")
        index, columns = pandas.Index(self.rows, name=self.heading), pandas.Index(self.dimensions)
        if not long:
            return pandas.DataFrame(self._every_cell(), index, columns)
        row, column, values = self._cells()
        labels = {self.heading: index[row], "dimension": columns[column]}
        return pandas.DataFrame({**labels, "value": values})

    def __repr__(self) -> str:
        height, width = self.matrix.shape
        return f"<Matrix of {counted(height, 'row')} × {counted(width, 'dimension')}>"

    def _cells(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        cells = sparse(self.matrix).tocoo()
        return cells.row, cells.col, cells.data

    def _every_cell(self) -> NDArray[Any]:
        height, width = self.matrix.shape
        if is_sparse(self.matrix) and height * width * self.matrix.dtype.itemsize > _MOST_BYTES:
            raise LimitError(
                f"a frame of {height:,} × {width:,} cells would take over 2 GB, nearly all for "
                "zeros. Ask for long=True, which has a line for each cell that is not 0"
            )
        return np.asarray(dense(self.matrix))
