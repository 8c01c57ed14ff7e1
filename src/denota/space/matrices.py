"""Row arithmetic that is the same for sparse and dense matrices.

SciPy is imported on first use, since counting a world and saving the counts need none of it.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from denota.files.resources import cores

Sparse: TypeAlias = Any
"""A SciPy `csr_array`."""
Matrix: TypeAlias = Any
"""A two-dimensional NumPy array, or a `Sparse` one."""
Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]

_THREADS = min(cores(), 8)
_WORTH_THREADS = 200_000


def sparse(source: Any, shape: tuple[int, int] | None = None, dtype: Any = None) -> Sparse:
    from scipy.sparse import csr_array

    return csr_array(source, shape, dtype)


def is_sparse(matrix: Matrix) -> bool:
    return not isinstance(matrix, np.ndarray)


def stack(matrices: Sequence[Matrix], axis: int) -> Matrix:
    """One below another (axis 0) or side by side (axis 1), and sparse if any of them is."""
    if not any(map(is_sparse, matrices)):
        return np.concatenate(matrices, axis)
    from scipy.sparse import hstack, vstack

    return (hstack if axis else vstack)(list(map(sparse, matrices)), format="csr")


def in_threads(work: Callable[[Any], Matrix], pieces: Iterable[Any]) -> list[Matrix]:
    """SciPy's sparse products use one core, but let other threads run."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as threads:
        return list(threads.map(work, pieces))


def product(left: Sparse, right: Matrix) -> Matrix:
    """`left @ right` on every core."""
    if left.nnz < _WORTH_THREADS:
        return left @ right
    cuts = np.searchsorted(left.indptr, np.linspace(0, left.nnz, 2 * _THREADS + 1)[1:-1])
    bands = pairwise([0, *cuts, left.shape[0]])
    return stack(in_threads(lambda band: left[slice(*band)] @ right, bands), axis=0)


def dense(matrix: Matrix) -> Floats:
    array: Floats = matrix.toarray() if is_sparse(matrix) else matrix
    return array


def with_values(pattern: Sparse, values: NDArray[Any]) -> Sparse:
    """Other values in the same cells. The result shares its indices with `pattern`."""
    return sparse((values, pattern.indices, pattern.indptr), pattern.shape)


def per_cell(matrix: Sparse, of_rows: NDArray[Any]) -> NDArray[Any]:
    """A value for each row, repeated for each of the row's stored cells."""
    return np.repeat(of_rows, np.diff(matrix.indptr))


def row_sums(matrix: Matrix) -> Floats:
    return np.asarray(matrix.sum(axis=1, dtype=np.float64))


def squared_lengths(matrix: Matrix) -> Floats:
    if is_sparse(matrix):
        return row_sums(with_values(matrix, np.square(matrix.data, dtype=np.float64)))
    return np.asarray(np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64))


def ratio(above: Any, below: Any) -> Floats:
    """Division in which anything over 0 is 0, so that an empty row gives no NaN."""
    above, below = np.broadcast_arrays(above, below)
    return np.asarray(np.divide(above, below, out=np.zeros(above.shape), where=below != 0))


def scale_rows(matrix: Matrix, factors: Floats) -> Matrix:
    if is_sparse(matrix):
        return with_values(matrix, matrix.data * per_cell(matrix, factors))
    return matrix * factors[:, None]


def normalise(matrix: Matrix, norm: str = "l2") -> Matrix:
    if norm == "none":
        return matrix
    sizes = row_sums(abs(matrix)) if norm == "l1" else np.sqrt(squared_lengths(matrix))
    return scale_rows(matrix, ratio(1.0, sizes))
