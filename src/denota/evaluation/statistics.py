"""Rank correlation and bootstrap intervals. The same data gives the same interval, in any order."""

from collections.abc import Iterator, Sequence
from math import ceil, erfc, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

RESAMPLES = 1000
_FEWEST_TO_RESAMPLE = 8
_NOISE = 1e-9
_CELLS_AT_ONCE = 1 << 16


class Estimate(NamedTuple):
    """A statistic and its 95% interval. Each is None where it is undefined."""

    value: float | None
    interval: tuple[float, float] | None = None

    def cells(self) -> tuple[float | None, float | None, float | None]:
        """The value and both ends of the interval, for a row of a table."""
        low, high = self.interval or (None, None)
        return self.value, low, high


def levels(values: ArrayLike) -> Indices:
    """Number the distinct values from 0 up. Values that differ only by rounding error are one.

    Equal cosines seldom come out as equal floats, and ranking the error would change a score from
    one machine to the next.
    """
    numbers = np.asarray(values, np.float64)
    order = np.argsort(numbers)
    ordered = numbers[order]
    least = 1e-3 * min(1.0, np.abs(ordered).max(initial=0))  # near 0, error is not relative
    steps = np.diff(ordered) > _NOISE * np.maximum(np.abs(ordered[1:]), least)
    numbered = np.zeros(len(numbers), np.intp)
    numbered[order[1:]] = np.cumsum(steps)
    return numbered


def settled(values: Floats, precision: float) -> Floats:
    """Make equal the values that lie closer than the `precision` of the vectors behind them.

    Stored in single precision, orthogonal vectors have cosines anywhere within about 1e-7 of 0.
    """
    order = np.argsort(values)
    ordered = values[order]
    starts = np.diff(ordered, prepend=-np.inf) > precision * np.abs(ordered).max()
    evened = np.empty_like(values)
    evened[order] = ordered[starts][np.cumsum(starts) - 1]
    return evened


def spearman(human: ArrayLike, model: ArrayLike) -> Estimate:
    """Spearman's ρ, with ties sharing their mean rank."""
    whole, resampled = _correlations(human, [model])
    return _estimate(whole[0], resampled[0])


def spearman_difference(
    human: ArrayLike, first: ArrayLike, second: ArrayLike
) -> tuple[Estimate, float | None]:
    """ρ of `second` less ρ of `first`, and its two-sided p, from resampling both alike."""
    whole, resampled = _correlations(human, [first, second])
    differences = resampled[1] - resampled[0]
    estimate = _estimate(whole[1] - whole[0], differences)
    return estimate, _two_sided(differences) if estimate.interval else None


def mean(values: ArrayLike, groups: Indices | None = None) -> Estimate:
    """Values that are not independent share a group, and are resampled together."""
    numbers = np.asarray(values, np.float64)
    if groups is None:
        numbers, groups = np.sort(numbers), np.arange(len(numbers))
    sums, sizes = np.array([np.bincount(groups, numbers), np.bincount(groups)], np.float64)
    if len(sums) < _FEWEST_TO_RESAMPLE:
        return Estimate(float(numbers.mean()) if len(sums) else None)
    from scipy.stats import bootstrap

    def pooled(sums: Floats, sizes: Floats, axis: int = 0) -> Floats:
        return np.asarray(sums.sum(axis) / sizes.sum(axis))

    options = {"paired": True, "method": "percentile", "n_resamples": RESAMPLES, "batch": 100}
    means = bootstrap((sums, sizes), pooled, random_state=0, **options).bootstrap_distribution
    return _estimate(float(pooled(sums, sizes)), means)


def proportion(hits: float, trials: int) -> Estimate:
    """A share with Wilson's interval, which unlike a bootstrap's has width at 0 and at 1."""
    if not trials:
        return Estimate(None)
    from scipy.stats import binomtest

    # A tie earns part of a hit, so the interval reaches from the whole number below to that above.
    low = binomtest(floor(hits), trials).proportion_ci(method="wilson").low
    high = binomtest(ceil(hits), trials).proportion_ci(method="wilson").high
    return Estimate(hits / trials, (float(low), float(high)))


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Holm's correction of p-values for the number of tests. None is no test."""
    tests = sorted((p, at) for at, p in enumerate(ps) if p is not None)
    corrected, highest = list(ps), 0.0
    for rank, (p, at) in enumerate(tests):
        corrected[at] = highest = max(highest, min(1.0, p * (len(tests) - rank)))
    return corrected


def _draws(size: int) -> Iterator[Floats]:
    """Batches of resamples, each a row that says how often it drew each item."""
    random = np.random.default_rng(0)
    batch = max(1, _CELLS_AT_ONCE // size)
    for done in range(0, RESAMPLES, batch):
        count = min(batch, RESAMPLES - done)
        drawn = random.integers(size, size=(count, size)) + size * np.arange(count)[:, None]
        times = np.bincount(drawn.ravel(), minlength=count * size)
        yield times.reshape(count, size).astype(np.float64)


def _correlations(human: ArrayLike, models: list[ArrayLike]) -> tuple[Floats, Floats]:
    """Each model's ρ on the data, and on each resample. NaN marks an undefined one."""
    # SciPy's bootstrap over its ranks takes five times as long (0.8 s for 3,000 pairs), and 0.6 s
    # to import. An ablation needs thirty of these. The tests hold this one to SciPy's.
    columns = np.array([levels(values) for values in (human, *models)])
    size = columns.shape[1]
    if size < 3:
        return np.full(len(models), np.nan), np.empty((len(models), 0))
    columns = columns[:, np.lexsort(columns[::-1])]

    def correlate(draws: Floats) -> Floats:
        judged, *predicted = (_centred_ranks(column, draws) for column in columns)
        weighted = draws * judged
        spread = np.vecdot(weighted, judged)
        with np.errstate(invalid="ignore"):
            return np.array(
                [
                    np.vecdot(weighted, ranks) / np.sqrt(spread * np.vecdot(draws * ranks, ranks))
                    for ranks in predicted
                ]
            )

    whole = correlate(np.ones((1, size)))[:, 0]
    if size < _FEWEST_TO_RESAMPLE:
        return whole, np.empty((len(models), 0))
    return whole, np.hstack([correlate(draws) for draws in _draws(size)])


def _centred_ranks(level: Indices, draws: Floats) -> Floats:
    """Each item's rank in each resample, found by counting: sorting each would be far slower."""
    count, size = draws.shape
    slots = level + size * np.arange(count)[:, None]
    tied = np.bincount(slots.ravel(), draws.ravel(), count * size).reshape(count, size)
    ranks: Floats = (np.cumsum(tied, axis=1) - (tied + size) / 2).take(slots)
    return ranks


def _estimate(value: float, resampled: Floats) -> Estimate:
    if np.isnan(value):
        return Estimate(None)
    defined = resampled[~np.isnan(resampled)]
    if len(defined) < 0.95 * RESAMPLES:  # too few items, or nearly all of them tied
        return Estimate(float(value))
    low, high = np.percentile(defined, [2.5, 97.5])
    return Estimate(float(value), (float(low), float(high)))


def _two_sided(differences: Floats) -> float:
    differences = differences[~np.isnan(differences)]
    against = int(min(np.sum(differences <= 0), np.sum(differences >= 0)))
    counted = min(1.0, 2 * (against + 1) / (len(differences) + 1))
    if against or not differences.std():
        return counted
    # Counting stops at 0.002, and then none of 25 tests could pass Holm's correction.
    return min(counted, erfc(abs(differences.mean()) / differences.std() / 2**0.5))
