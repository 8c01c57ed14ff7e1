"""Row arithmetic that is the same for sparse and dense matrices."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse, vstack

from denota.files.resources import cores

Matrix: TypeAlias = Any
"""A two-dimensional NumPy array or a SciPy `csr_array`."""
Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]

_THREADS = min(cores(), 8)
_WORTH_THREADS = 200_000


def in_threads(work: Callable[[Any], Matrix], pieces: Iterable[Any]) -> list[Matrix]:
    """SciPy's sparse products use one core, but let other threads run."""
    with ThreadPoolExecutor(_THREADS) as threads:
        return list(threads.map(work, pieces))


def product(left: csr_array, right: csr_array) -> csr_array:
    """`left @ right` on every core."""
    if left.nnz < _WORTH_THREADS:
        return left @ right
    cuts = np.searchsorted(left.indptr, np.linspace(0, left.nnz, 2 * _THREADS + 1)[1:-1])
    bands = pairwise([0, *cuts, left.shape[0]])
    return vstack(in_threads(lambda band: left[slice(*band)] @ right, bands), format="csr")


def dense(matrix: Matrix) -> Floats:
    array: Floats = matrix.toarray() if issparse(matrix) else matrix
    return array


def with_values(pattern: csr_array, values: NDArray[Any]) -> csr_array:
    """Other values in the same cells. The result shares its indices with `pattern`."""
    return csr_array((values, pattern.indices, pattern.indptr), pattern.shape)


def per_cell(matrix: csr_array, of_rows: NDArray[Any]) -> NDArray[Any]:
    """A value for each row, repeated for each of the row's stored cells."""
    return np.repeat(of_rows, np.diff(matrix.indptr))


def row_sums(matrix: Matrix) -> Floats:
    return np.asarray(matrix.sum(axis=1, dtype=np.float64))


def squared_lengths(matrix: Matrix) -> Floats:
    if issparse(matrix):
        return row_sums(with_values(matrix, np.square(matrix.data, dtype=np.float64)))
    return np.asarray(np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64))


def ratio(above: Any, below: Any) -> Floats:
    """Division in which anything over 0 is 0, so that an empty row gives no NaN."""
    above, below = np.broadcast_arrays(above, below)
    return np.asarray(np.divide(above, below, out=np.zeros(above.shape), where=below != 0))


def scale_rows(matrix: Matrix, factors: Floats) -> Matrix:
    if issparse(matrix):
        return with_values(matrix, matrix.data * per_cell(matrix, factors))
    return matrix * factors[:, None]


def normalise(matrix: Matrix, norm: str = "l2") -> Matrix:
    if norm == "none":
        return matrix
    sizes = row_sums(abs(matrix)) if norm == "l1" else np.sqrt(squared_lengths(matrix))
    return scale_rows(matrix, ratio(1.0, sizes))
