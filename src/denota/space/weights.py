"""Association measures. A cell that was never seen stays 0 under all of them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from denota.space.matrices import Floats, Indices, Sparse, per_cell, ratio, row_sums, with_values
from denota.space.settings import Settings


@dataclass(frozen=True, eq=False)
class Margins:
    """All that a weighting learns from a matrix. With them it can weight a new row."""

    sums: Floats
    """Of each dimension."""
    spread: Floats
    """The share of the rows in which each dimension occurs."""

    @classmethod
    def of(cls, counts: Sparse) -> "Margins":
        rows, width = counts.shape
        sums = np.bincount(counts.indices, counts.data, width).astype(np.float64)
        return cls(sums, np.bincount(counts.indices, minlength=width) / rows)


def weigh(
    counts: Sparse, sizes: Indices | None, margins: Callable[[], Margins], settings: Settings
) -> Sparse:
    """The weights of some rows, which have `sizes` entities or witnesses each.

    `margins` is called only by the weightings that need them.
    """
    seen = counts.data.astype(np.float64)
    match settings.weight:
        case "binary":
            values = np.ones_like(seen)
        case "share":
            assert sizes is not None
            values = seen / per_cell(counts, sizes)
        case "probability":
            values = seen / per_cell(counts, row_sums(counts))
        case "log":
            values = np.log1p(seen)
        case "tfidf":
            values = seen * -_log(margins().spread)[counts.indices]
        case "pmi":
            values = _mutual_information(counts, margins(), settings)
        case "ppmi":
            values = np.maximum(_mutual_information(counts, margins(), settings), 0)
        case "npmi":
            values = _normalised_mutual_information(counts, margins(), settings)
        case "lmi":
            values = seen * _mutual_information(counts, margins(), settings)
        case "loglikelihood":
            values = _log_likelihood(counts, margins())
        case _:
            values = seen
    weighted = with_values(counts, values)
    if not values.all():
        weighted = weighted.copy()
        weighted.eliminate_zeros()
    return weighted


def _mutual_information(counts: Sparse, margins: Margins, settings: Settings) -> Floats:
    """log₂ of P(dimension | row) over P(dimension), the latter smoothed and shifted."""
    smoothed = np.where(margins.sums > 0, margins.sums**settings.smoothing, 0)
    odds = counts.data * ratio(smoothed.sum() / settings.shift, smoothed)[counts.indices]
    odds /= per_cell(counts, row_sums(counts))
    odds[abs(odds - 1) < 1e-12] = 1  # rounding must not make independence an association
    return np.asarray(_log(odds) / np.log(2))


def _normalised_mutual_information(counts: Sparse, margins: Margins, settings: Settings) -> Floats:
    """PMI over the most that it could be for a cell of this count (Bouma 2009)."""
    most = np.log2(np.maximum(margins.sums.sum() / counts.data, 1))
    # A formula's row was no part of the fitted matrix, and may pass the limit.
    return np.clip(ratio(_mutual_information(counts, margins, settings), most), -1, 1)


def _log_likelihood(counts: Sparse, margins: Margins) -> Floats:
    """Dunning's G² of each cell's 2 × 2 table, negative where a cell is rarer than expected."""
    seen = counts.data.astype(np.float64)
    row, column = per_cell(counts, row_sums(counts)), margins.sums[counts.indices]
    known = column > 0
    # A formula's row was no part of the fitted matrix, and may be larger than its margins.
    column = np.maximum(column, seen)
    total = np.maximum(margins.sums.sum(), row + column - seen)
    table = (
        (seen, row * column),
        (row - seen, row * (total - column)),
        (column - seen, (total - row) * column),
        (total - row - column + seen, (total - row) * (total - column)),
    )
    g2 = 2 * sum(cell * _log(ratio(cell * total, product)) for cell, product in table)
    return np.asarray(np.sign(seen * total - row * column) * np.maximum(g2, 0) * known)


def _log(values: Floats) -> Floats:
    """The natural logarithm, but 0 for 0."""
    return np.asarray(np.log(values, out=np.zeros(len(values)), where=values > 0))
