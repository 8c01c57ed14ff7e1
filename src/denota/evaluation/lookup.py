"""How a task sees a space: which of its words have rows, and how close two words are."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from denota.checks import check_choice
from denota.evaluation.statistics import Floats, Indices, settled
from denota.space.blocks import CountedBlock
from denota.space.matrices import Matrix, normalise
from denota.space.settings import MEASURES
from denota.space.space import Space
from denota.world.labels import tidy


class Lookup:
    """Words match by name alone, unless `wordnet` lets one fall back on its first sense."""

    def __init__(
        self,
        space: Space,
        measure: str = "cosine",
        wordnet: bool = False,
        fillers: Space | None = None,
    ) -> None:
        self.space, self.wordnet = space, wordnet
        self.counted = _counted(space)
        self.slots = self.counted if fillers is None else _counted(fillers)
        """The counts that say what usually fills a verb's roles."""
        self.measure = check_choice("measure", measure, MEASURES)
        self.found: dict[str, int | None] = {}
        """Each word asked for so far, and its row."""

    @property
    def missing(self) -> list[str]:
        """The words asked for so far that have no row."""
        return sorted(word for word, row in self.found.items() if row is None)

    def row(self, word: str) -> int | None:
        if word not in self.found:
            self.found[word] = self.space.find(word, self.wordnet)
        return self.found[word]

    def rows(self, words: Iterable[str]) -> Indices:
        """Row numbers, with -1 for a missing word."""
        return np.array([-1 if row is None else row for row in map(self.row, words)], np.intp)

    def closeness(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """Higher is closer. A pair with a missing word gets NaN."""
        lefts, rights = (self.rows(pair[side] for pair in pairs) for side in (0, 1))
        known = (lefts >= 0) & (rights >= 0)
        values = np.full(len(pairs), np.nan)
        if known.any():
            values[known] = self.space.closeness(lefts[known], rights[known], self.measure)
            if self.space.take([0]).dtype == np.float32:
                values[known] = settled(values[known], float(np.finfo(np.float32).eps))
        return values


def coordinates(vectors: Matrix, axes: int = 1000) -> Floats:
    """The vectors at unit length, along their principal axes: dense, however wide the space."""
    from denota.space.svd import decompose

    unit = normalise(csr_array(vectors, dtype=np.float64))
    found = decompose(unit, min(axes, *unit.shape), centre=False, seed=0)
    points = found.coordinates.astype(np.float64)
    return points if points.size else np.zeros((len(points), 1))


def untagged(word: str) -> str:
    return tidy(word[:-2] if word[-2:-1] == "-" else word)


def _counted(space: Space) -> list[CountedBlock]:
    return [block for block in space.blocks if isinstance(block, CountedBlock)]
