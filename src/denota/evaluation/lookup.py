"""How a task sees a space: which of its words have rows, and how close two words are."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from denota.evaluation.statistics import Floats, Indices, settled
from denota.space.blocks import CountedBlock
from denota.space.matrices import Matrix, normalise
from denota.space.measures import Measure, check_measure
from denota.space.space import Space
from denota.world.labels import tidy

_TAGS = {"-n": "n", "-v": "v", "-a": "a", "-j": "a", "-r": "r"}


class Lookup:
    """Words match by name alone, unless `wordnet` lets one fall back on its first sense.

    So `bear-v` finds the row of the noun, unless `strict_pos` holds a word to its part of speech.
    """

    def __init__(
        self,
        space: Space,
        measure: Measure = "cosine",
        wordnet: bool = False,
        fillers: Space | None = None,
        strict_pos: bool = False,
    ) -> None:
        self.space, self.wordnet, self.strict_pos = space, wordnet, strict_pos
        self.counted = _counted(space)
        self.slots = self.counted if fillers is None else _counted(fillers)
        """The counts that say what usually fills a verb's roles."""
        self.measure = check_measure(measure)
        self.found: dict[str, int | None] = {}
        """Each word asked for so far, and its row."""

    @property
    def missing(self) -> list[str]:
        """The words asked for so far that have no row."""
        return sorted(word for word in self.found if self.row(word) is None)

    def row(self, word: str) -> int | None:
        if word not in self.found:
            self.found[word] = self.space.find(word, self.wordnet)
        return None if self.strict_pos and self._has_other_pos(word) else self.found[word]

    def with_other_pos(self, pairs: Iterable[tuple[str, str]]) -> list[str]:
        """A word from each covered pair in which one has the row of another part of speech."""
        covered = (pair for pair in pairs if None not in map(self.row, pair))
        return [words[0] for pair in covered if (words := list(filter(self._has_other_pos, pair)))]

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

    def _has_other_pos(self, word: str) -> bool:
        row, tag = self.found[word], _TAGS.get(word[-2:].lower())
        if row is None or tag is None or tidy(self.space.rows[row]) == tidy(word):
            return False
        return self.space.part_of_speech(row) not in (None, tag)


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
