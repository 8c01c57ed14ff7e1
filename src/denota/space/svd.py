"""Truncated SVD of a wide sparse matrix M, from the eigenvectors of M·Mᵀ.

The right singular vectors, with a value for each of perhaps a million dimensions, are never
formed. They are Mᵀ·basis, and `basis` is only as large as the reduced vectors themselves.

scikit-learn's `randomized_svd` forms them, and cannot centre a sparse matrix. For 300 components
of a 4,036 × 104,933 matrix in single precision it takes 5.5 s and 380 MB, where this takes 0.5 s
and 42 MB, and gives the last singular value 1.5% lower.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh, lu
from scipy.sparse import csr_array

from denota.files.progress import progress
from denota.space.matrices import Floats, dense, in_threads, squared_lengths, with_values

_EXACT_ROWS = 2000
_PRECISE_ROWS = 500
_ITERATIONS = 4
_PANEL = 32  # columns multiplied at once, so that the intermediate product stays in the cache
_DENSE_COLUMNS = 2000


class Decomposition(NamedTuple):
    coordinates: Floats
    """U·Σ"""
    basis: Floats
    """U·Σ⁻¹"""
    singular_values: Floats


def decompose(matrix: csr_array, dim: int, centre: bool, seed: int) -> Decomposition:
    """At most `dim` components, the largest first: exact for few rows, otherwise iterated."""
    rows = matrix.shape[0]
    # Single precision is twice as quick, but would lose short rows beside very long ones.
    squares = squared_lengths(matrix)
    precise = rows <= _PRECISE_ROWS or squares.max() > 100 * np.median(squares)
    matrix = with_values(matrix, matrix.data.astype(np.float64 if precise else np.float32))
    noise = 20 * np.finfo(matrix.dtype).eps * squares.sum()
    if rows <= max(_EXACT_ROWS, 2 * dim):
        gram = _gram(matrix)
        gram = _centred(_centred(gram).T) if centre else gram
        values, left = _leading(gram, dim, noise)
        image: Floats = left * values
    else:
        values, left, image = _iterate(matrix, dim, centre, seed, noise)
    singular = np.sqrt(values)
    # An eigenvector's sign is the library's whim, so make its largest entry positive.
    signs = np.sign(left[abs(left).argmax(axis=0), np.arange(len(values))])
    return Decomposition(image * (signs / singular), left * (signs / singular), singular)


def _iterate(
    matrix: csr_array, dim: int, centre: bool, seed: int, noise: float
) -> tuple[Floats, Floats, Floats]:
    """Randomised subspace iteration: eigenvalues, eigenvectors, and M·Mᵀ times the latter."""
    times_gram = _gram_product(matrix)

    def step(columns: Floats) -> Floats:
        return _centred(times_gram(_centred(columns))) if centre else times_gram(columns)

    shape = matrix.shape[0], dim + 2 * _PANEL - dim % -_PANEL
    columns: Floats = np.random.default_rng(seed).standard_normal(shape, matrix.dtype)
    for _ in progress(range(_ITERATIONS), "reducing"):
        columns = lu(step(columns), permute_l=True, check_finite=False)[0]
    wide = columns.astype(np.float64)
    frame = (wide @ np.linalg.inv(np.linalg.cholesky(wide.T @ wide)).T).astype(matrix.dtype)
    image = step(frame)
    values, turn = _leading(frame.T @ image, dim, noise)
    return values, frame @ turn, image @ turn


def _leading(symmetric: Floats, count: int, noise: float) -> tuple[Floats, Floats]:
    """The largest eigenvalues that are more than rounding error, and their eigenvectors."""
    size = len(symmetric)
    if size > 3 * count:
        values, vectors = eigh(symmetric, subset_by_index=(size - count, size - 1))
    if size <= 3 * count or len(values) < count:  # LAPACK can miss some of many equal values
        values, vectors = eigh(symmetric, driver="evd")
    floor = max(noise, 10 * np.finfo(values.dtype).eps * values[-1])
    kept = np.flatnonzero(values > floor)[::-1][:count]
    return values[kept], vectors[:, kept]


def _gram(matrix: csr_array) -> Floats:
    """M·Mᵀ, with the well-filled columns multiplied as dense panels, which is far quicker."""
    light, heavy = _split(matrix, matrix.shape[0] // 40)
    gram = dense(light.T @ light)
    for start in range(0, heavy.shape[0], _DENSE_COLUMNS):
        panel = dense(heavy[start : start + _DENSE_COLUMNS])
        gram += panel.T @ panel
    return gram


def _gram_product(matrix: csr_array) -> Callable[[Floats], Floats]:
    """Multiplication by M·Mᵀ. Most dimensions occur in a row or two, and are multiplied out."""
    light, heavy = _split(matrix, 2)
    near = csr_array(light.T @ light)

    def times_panel(panel: Floats) -> Floats:
        panel = np.ascontiguousarray(panel)
        return np.asarray(heavy.T @ (heavy @ panel) + near @ panel)

    def times(columns: Floats) -> Floats:
        panels = [columns[:, at : at + _PANEL] for at in range(0, columns.shape[1], _PANEL)]
        return np.hstack(in_threads(times_panel, panels))

    return times


def _split(matrix: csr_array, most: int) -> tuple[csr_array, csr_array]:
    """The rows of Mᵀ that have at most `most` cells, and the others."""
    transposed = csr_array(matrix.T)
    is_light = np.diff(transposed.indptr) <= most
    return transposed[np.flatnonzero(is_light)], transposed[np.flatnonzero(~is_light)]


def _centred(columns: Floats) -> Floats:
    return np.asarray(columns - columns.mean(axis=0, dtype=np.float64).astype(columns.dtype))
