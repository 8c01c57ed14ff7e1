"""Truncated SVD of a wide sparse matrix M, from the eigenvectors of M·Mᵀ.

The right singular vectors, a column for each of perhaps a million dimensions, are never formed.
They are Mᵀ·basis, and `basis` is only as large as the reduced vectors themselves.
"""

import numpy as np
from scipy.sparse import csr_array

from denota.space.matrices import Floats, dense

_EXACT_ROWS = 2000
_ITERATIONS = 4
_NOISE = 1e-6  # an eigenvalue below this share of the matrix's largest is rounding error


def decompose(
    matrix: csr_array, dim: int, centre: bool, seed: int
) -> tuple[Floats, Floats, Floats]:
    """The rows' coordinates (U·Σ), the basis (U·Σ⁻¹) and the singular values, largest first."""
    gram = dense(matrix @ matrix.T)
    if centre:
        gram -= gram.mean(0)
        gram -= gram.mean(1)[:, None]
    values, vectors = np.linalg.eigh(gram)
    kept = np.flatnonzero(values > _NOISE * values[-1])[::-1][:dim]
    singular = np.sqrt(values[kept])
    return vectors[:, kept] * singular, vectors[:, kept] / singular, singular
