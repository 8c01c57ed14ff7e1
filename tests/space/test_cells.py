"""Sparse cells in NumPy, against dense arrays."""

import numpy as np
import pytest

from denota.space.cells import Cells


@pytest.mark.parametrize("pairs", [0, 5, 400])
def test_pairs_are_counted_and_selected(pairs):
    random = np.random.default_rng(pairs)
    rows, columns = random.integers(6, size=pairs), random.integers(40, size=pairs)
    expected = np.zeros((6, 40), int)
    np.add.at(expected, (rows, columns), 1)
    assert np.array_equal(
        Cells.of_pairs(rows, columns, (6, 40)).to_sparse().toarray(), expected > 0
    )
    kept_rows, kept_columns = random.random(6) < 0.7, random.random(40) < 0.5
    for cells in (
        Cells.counting(rows, columns, (6, 40)).only_rows(kept_rows).only_columns(kept_columns),
        Cells.counting_among(rows, columns, kept_rows, kept_columns),
    ):
        assert np.array_equal(cells.to_sparse().toarray(), expected[kept_rows][:, kept_columns])


@pytest.mark.parametrize("side", [65_535, 65_536, 100_000])
def test_the_last_cell_of_a_large_matrix_does_not_overflow(side):
    corner = np.array([side - 1, 0, side - 1], np.int32)
    cells = Cells.counting(corner, corner, (side, side))
    assert (cells.columns.tolist(), cells.values.tolist()) == ([0, side - 1], [1, 2])
    assert cells.rows_having(side - 1).tolist() == [side - 1]
