"""Similarity measures, between matching rows or between one row and many."""

import numpy as np
from scipy.sparse import csr_array, issparse

from denota.checks import check_choice
from denota.errors import DenotaError
from denota.space.matrices import (
    Floats,
    Matrix,
    dense,
    ratio,
    row_sums,
    squared_lengths,
    with_values,
)
from denota.space.settings import MEASURES

_DECIMALS = 12  # pairs that tie in arithmetic must tie in a ranking, whatever the order of a sum


def compare(left: Matrix, right: Matrix, measure: str) -> Floats:
    """One value for each row of `right`. `left` has as many rows, or one."""
    measure = check_choice("measure", measure, MEASURES)
    if measure in ("cosine", "euclidean", "dot"):
        values = _geometric(left, right, measure)
    else:
        values = _overlap(csr_array(left), csr_array(right), measure)
    return np.round(values, _DECIMALS) + 0.0


def as_closeness(values: Floats, measure: str) -> Floats:
    """The values, turned round if need be so that higher is closer."""
    return -values if check_choice("measure", measure, MEASURES) == "euclidean" else values


def _geometric(left: Matrix, right: Matrix, measure: str) -> Floats:
    dots: Floats
    if not issparse(right):
        dots = np.einsum("ij,ij->i", *np.broadcast_arrays(left, right), dtype=np.float64)
    elif left.shape[0] == 1:
        dots = right @ dense(left)[0]
    else:
        dots = row_sums(left.multiply(right))
    if measure == "dot":
        return dots
    lefts, rights = squared_lengths(left), squared_lengths(right)
    if measure == "cosine":
        return np.clip(ratio(dots, np.sqrt(lefts * rights)), -1, 1)
    squares = lefts + rights - 2 * dots
    return np.sqrt(np.where(squares > 1e-14 * (lefts + rights), squares, 0))


def _overlap(left: csr_array, right: csr_array, measure: str) -> Floats:
    if (left.data < 0).any() or (right.data < 0).any():
        raise DenotaError(
            f"{measure} needs vectors with no negative value, and these have some. "
            "Use cosine, or a space of counts or PPMI without SVD"
        )
    lefts, rights = row_sums(left), row_sums(right)
    if left.shape[0] != right.shape[0]:  # only the cells that a row shares with `left` matter
        left = with_values(right, dense(left)[0][right.indices])
    if measure == "jaccard":
        least = row_sums(left.minimum(right))
        return ratio(least, lefts + rights - least)
    included = row_sums(left.multiply(right > 0))
    if measure == "inclusion":
        return ratio(included, lefts)
    return ratio(included + row_sums(right.multiply(left > 0)), lefts + rights)
