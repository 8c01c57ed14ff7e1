"""Choosing the blocks' variants and shares that rank word pairs most as people do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.evaluation.lookup import untagged
from denota.evaluation.statistics import Floats, Indices

Mask = NDArray[np.bool_]

_STEPS = (4, 2, 2**0.5, 2**0.25)
_LEAST_GAIN = 1e-4  # in Fisher's z; anything less is noise
_ENTRY_SHARES = (0.01, 0.04, 0.16)
_FULL_SAY = 500  # a data set of fewer pairs counts in proportion, or its noise would be fitted


class Choice(NamedTuple):
    """For each block, the number of its variant, and its share. The shares sum to 1."""

    variants: tuple[int, ...]
    shares: tuple[float, ...]

    def with_variant(self, block: int, variant: int) -> "Choice":
        return self._replace(
            variants=(*self.variants[:block], variant, *self.variants[block + 1 :])
        )

    def with_share(self, block: int, share: float) -> "Choice":
        shares = (*self.shares[:block], share, *self.shares[block + 1 :])
        total = sum(shares) or 1
        return self._replace(shares=tuple(each / total for each in shares))


@dataclass(frozen=True, eq=False)
class Evidence:
    """What people and blocks make of the pairs of several data sets, laid end to end."""

    human: Floats
    dataset: Indices
    """The number of each pair's data set."""
    blocks: Sequence[Floats]
    """Each is variants × 3 × pairs: the cosine, and whether it has the first and second word."""
    weights: Sequence[float]
    """How much each data set counts."""

    def only(self, pairs: Mask) -> "Evidence":
        blocks = [np.ascontiguousarray(block[..., pairs]) for block in self.blocks]
        return Evidence(self.human[pairs], self.dataset[pairs], blocks, self.weights)

    def cosines(self, choice: Choice) -> Floats:
        """Those that the joined space would give, without making it."""
        totals = np.zeros((3, len(self.human)))
        for block, variant, share in zip(self.blocks, *choice, strict=True):
            if share:
                totals += share * block[variant]
        products, first, second = totals
        lengths = np.sqrt(first * second)
        return np.divide(products, lengths, out=np.zeros_like(products), where=lengths > 0)


class Fitter:
    """Climbs, one block at a time, the data sets' mean ρ. Means are taken in Fisher's z."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        numbers, sizes = np.unique(evidence.dataset, return_counts=True)
        members = (np.flatnonzero(evidence.dataset == number) for number in numbers)
        self._judged = [(pairs, _unit_ranks(evidence.human[pairs])) for pairs in members]
        say = np.minimum(sizes, _FULL_SAY) * np.array(evidence.weights)[numbers]
        self._weights = say / (say.sum() or 1)

    def best(self) -> Choice:
        """The search starts from equal shares, so an earlier tuning has no say in it."""
        count = len(self._evidence.blocks)
        return self._climb(Choice((0,) * count, (1 / count,) * count), list(range(count)))

    def best_without(self, block: int, best: Choice) -> Choice:
        """The others' shares are fitted again, so that they may make up for the loss."""
        if not best.shares[block]:
            return best
        others = [other for other in range(len(best.shares)) if other != block]
        return self._climb(best.with_share(block, 0), others)

    def _climb(self, choice: Choice, free: list[int]) -> Choice:
        height = self._height(choice)
        for step in _STEPS:
            start = None
            while start != choice:
                start = choice
                for block in free:
                    for moved, least_gain in self._moves(choice, block, step):
                        if (new := self._height(moved)) > height + least_gain:
                            choice, height = moved, new
        return choice

    def _moves(self, choice: Choice, block: int, step: float) -> Iterator[tuple[Choice, float]]:
        """Changes to one block, each with the gain that would justify it."""
        share = choice.shares[block]
        if not share:
            yield from ((choice.with_share(block, new), _LEAST_GAIN) for new in _ENTRY_SHARES)
            return
        for variant in range(len(self._evidence.blocks[block])):
            if variant != choice.variants[block]:
                yield choice.with_variant(block, variant), _LEAST_GAIN
        if share < 1:
            yield choice.with_share(block, share * step), _LEAST_GAIN
            yield choice.with_share(block, share / step), _LEAST_GAIN
            yield choice.with_share(block, 0), -_LEAST_GAIN / 2  # a block must earn its place

    def _height(self, choice: Choice) -> float:
        cosines = self._evidence.cosines(choice)
        rhos = [_unit_ranks(cosines[pairs]) @ human for pairs, human in self._judged]
        return float(np.arctanh(np.clip(rhos, -0.999, 0.999)) @ self._weights)


def word_folds(pairs: Sequence[tuple[str, str]], folds: int, seed: int) -> list[tuple[Mask, Mask]]:
    """The pairs to fit on and to test on, which have no word in common. Each is tested once.

    Words are dealt into `folds` groups, and every two groups are held out in turn.
    """
    words, places = np.unique([list(map(untagged, pair)) for pair in pairs], return_inverse=True)
    groups = (np.random.default_rng(seed).permutation(len(words)) % folds)[places.reshape(-1, 2)]
    untested: Mask = np.ones(len(pairs), np.bool_)
    splits: list[tuple[Mask, Mask]] = []
    for two in combinations(range(folds), 2):
        is_held = np.isin(groups, two)
        splits.append((~is_held[:, 0] & ~is_held[:, 1], untested & is_held.all(axis=1)))
        untested &= ~is_held.all(axis=1)
    return [(fitted, tested) for fitted, tested in splits if tested.any()]


def held_out(evidence: Evidence, splits: Iterable[tuple[Mask, Mask]]) -> Floats:
    """Predictions for pairs whose words the fit never saw: by all blocks, then without each.

    Cosines under different shares are on different scales. So a prediction is the pair's rank
    among those of its data set, which needs none of their human scores.
    """
    predictions = np.zeros((1 + len(evidence.blocks), len(evidence.human)))
    for fitted, tested in splits:
        fitter = Fitter(evidence.only(fitted))
        best = fitter.best()
        lesser = [fitter.best_without(block, best) for block in range(len(evidence.blocks))]
        for row, choice in zip(predictions, [best, *lesser], strict=True):
            ranks = evidence.cosines(choice)
            for number in np.unique(evidence.dataset):
                members = evidence.dataset == number
                ranks[members] = _ranks(ranks[members])
            row[tested] = ranks[tested]
    return predictions


def _ranks(values: Floats) -> Floats:
    _, level, tied = np.unique(values.round(9), return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(tied) - (tied + len(values)) / 2)[level]
    return ranks


def _unit_ranks(values: Floats) -> Floats:
    """Centred and of length 1, so that a dot product of two is Spearman's ρ."""
    ranks = _ranks(values)
    return ranks / (float(np.linalg.norm(ranks)) or 1)
