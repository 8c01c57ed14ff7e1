"""Similarity measures, between matching rows or between one row and many."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from denota.checks import check_choice
from denota.errors import DenotaError
from denota.space.matrices import (
    Floats,
    Matrix,
    Sparse,
    dense,
    is_sparse,
    ratio,
    row_sums,
    sparse,
    squared_lengths,
    with_values,
)
from denota.space.settings import MEASURES

Measure: TypeAlias = str | Callable[[Floats, Floats], float]
"""One of `MEASURES`, or a function of two arrays whose value is higher for closer ones."""

GEOMETRIC = ("cosine", "euclidean", "dot")

_DECIMALS = 12  # pairs that tie in arithmetic must tie in a ranking, whatever the order of a sum


def check_measure(measure: Measure) -> Measure:
    return measure if callable(measure) else check_choice("measure", measure, MEASURES)


def measure_name(measure: Measure) -> str:
    return measure if isinstance(measure, str) else getattr(measure, "__name__", "measure")


def compare(left: Matrix, right: Matrix, measure: Measure) -> Floats:
    """One value for each row of `right`. `left` has as many rows, or one."""
    measure = check_measure(measure)
    if callable(measure):
        return _rounded(_pair_by_pair(left, right, measure))
    if measure in GEOMETRIC:
        return geometric(dots(left, right), squared_lengths(left), squared_lengths(right), measure)
    return _rounded(_overlap(sparse(left), sparse(right), measure))


def as_closeness(values: Floats, measure: Measure) -> Floats:
    """The values, turned round if need be so that higher is closer."""
    return -values if check_measure(measure) == "euclidean" else values


def dots(left: Matrix, right: Matrix) -> Floats:
    """The dot product with each row of `right`. `left` has as many rows, or one."""
    if not is_sparse(right):
        pairs = np.broadcast_arrays(dense(left), right)
        return np.asarray(np.einsum("ij,ij->i", *pairs, dtype=np.float64))
    if left.shape[0] == 1:
        return np.asarray(right @ dense(left)[0])
    return row_sums(right.multiply(left))


def geometric(products: Floats, lefts: Floats, rights: Floats, measure: Measure) -> Floats:
    """One of the `GEOMETRIC` measures, from dot products and both sides' squared lengths."""
    if measure == "dot":
        return _rounded(products)
    if measure == "cosine":
        return _rounded(np.clip(ratio(products, np.sqrt(lefts * rights)), -1, 1))
    squares = lefts + rights - 2 * products
    return _rounded(np.sqrt(np.where(squares > 1e-14 * (lefts + rights), squares, 0)))


def _rounded(values: Floats) -> Floats:
    return np.round(values, _DECIMALS) + 0.0


def _pair_by_pair(
    left: Matrix, right: Matrix, measure: Callable[[Floats, Floats], float]
) -> Floats:
    def row(matrix: Matrix, at: int) -> Floats:
        """A copy, which the function is free to change."""
        return np.array(dense(matrix[at : at + 1])[0], np.float64)

    values = np.empty(right.shape[0])
    for at in range(len(values)):
        value = np.asarray(measure(row(left, at % left.shape[0]), row(right, at)))
        if value.size != 1 or value.dtype.kind not in "biuf":
            raise DenotaError(f"a measure must give one number; {measure_name(measure)} does not")
        values[at] = value.item()
    return values


def _overlap(left: Sparse, right: Sparse, measure: str) -> Floats:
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
