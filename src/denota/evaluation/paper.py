"""Tables 1 and 2 of Kuzmenko & Herbelot (2019), "Distributional semantics in the real world"."""

from collections.abc import Iterable
from typing import NamedTuple

NOTE = "the paper's counts are raw, and are of all of Visual Genome or of its Wikipedia splits"


class Published(NamedTuple):
    men: float
    simlex: float
    total: int

    def on(self, dataset: str, pairs: int) -> float | None:
        """The figure for a data set, if its name and size show it to be one of the paper's."""
        for name, size, value in (("men", 3000, self.men), ("simlex", 999, self.simlex)):
            if name in dataset.lower() and pairs == size:
                return value
        return None


_TABLE_1 = {
    "att": Published(0.1801, 0.1119, 1_854_033),
    "rel": Published(0.5499, 0.2861, 6_481_872),
    "sit": Published(0.5294, 0.2480, 22_894_730),
    "hyp": Published(0.3399, 0.2128, 1_989_576),
    "att rel": Published(0.346, 0.1840, 10_720_260),
    "att sit": Published(0.4492, 0.2042, 25_988_265),
    "rel sit": Published(0.5326, 0.2463, 32_170_563),
    "att hyp": Published(0.2385, 0.2055, 5_114_997),
    "hyp rel": Published(0.5193, 0.2979, 10_878_274),
    "hyp sit": Published(0.3860, 0.1731, 26_882_218),
    "att hyp rel": Published(0.3430, 0.2367, 16_391_743),
    "att rel sit": Published(0.4503, 0.2018, 37_652_176),
    "att hyp sit": Published(0.3260, 0.1319, 31_252_206),
    "hyp rel sit": Published(0.3900, 0.1760, 38_571_325),
    "att hyp rel sit": Published(0.3283, 0.1337, 45_329_361),
}
_TABLE_2 = {
    2_000_000: {"counts": (0.081, 0.050), "word2vec": (0.024, 0.003)},
    5_000_000: {"counts": (0.158, 0.010), "word2vec": (0.043, 0.019)},
    15_000_000: {"counts": (0.225, 0.038), "word2vec": (0.049, 0.020)},
    30_000_000: {"counts": (0.226, 0.037), "word2vec": (0.031, 0.046)},
    40_000_000: {"counts": (0.253, 0.056), "word2vec": (0.031, 0.044)},
}


def table_1(features: Iterable[str]) -> Published | None:
    return _TABLE_1.get(" ".join(sorted(features)))


def table_2(model: str, total: int) -> Published | None:
    """The row of about this size. The paper takes four co-occurrences for each word, where
    stopping at the ends of sentences gives a little fewer."""
    for size, models in _TABLE_2.items():
        if abs(total - size) <= size / 8:
            return Published(*models[model], size)
    return None
