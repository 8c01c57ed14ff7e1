"""Scoring spaces against human judgments."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np

from denota.api.spaces import load_space
from denota.errors import DenotaError
from denota.evaluation.comparison import Comparison, comparison
from denota.evaluation.datasets import Dataset, Judgments, read_dataset
from denota.evaluation.lookup import Lookup
from denota.evaluation.pairs import other_pos_notes
from denota.evaluation.score import Score
from denota.evaluation.statistics import Floats
from denota.files.archive import is_archive
from denota.files.disk import PathName
from denota.files.downloads import is_downloaded
from denota.space.measures import Measure
from denota.space.space import Space

SpaceSource: TypeAlias = Space | PathName
Datasets: TypeAlias = Judgments | Sequence[Judgments] | Mapping[str, Judgments] | None
"""Sets of word pairs: in a list, by name, or with commas between. None: MEN and SimLex-999."""


def evaluate(
    space: SpaceSource,
    dataset: Judgments,
    *,
    task: str | None = None,
    column: str | int | None = None,
    measure: Measure = "cosine",
    wordnet: bool = False,
    strict_pos: bool = False,
    fillers: SpaceSource | None = None,
) -> Score:
    """Score a space on a data set: a name (`men`, `simlex`, ...), a file or a data frame.

    Args:
        task: by default the one that the columns stand for.
        column: the heading or number of the human scores, where several columns could be.
        measure: a name, or a function of two vectors that is higher where they are closer.
        wordnet: a word that has no row falls back on its first sense.
        strict_pos: a tagged word such as `bear-v` is not scored with the row of a noun.
        fillers: for selectional preference, a space whose counts say what fills a verb's roles.

    >>> space = denota.load_world("example").space("rel", weight="ppmi")
    >>> score = denota.evaluate(space, "example")
    >>> round(score.spearman, 2), score.covered, score.total
    (0.65, 56, 56)
    """
    judgments = read_dataset(dataset, task, column)
    if fillers is not None and judgments.task != "preferences":
        raise DenotaError(f"fillers go with preferences, but the task is {judgments.task}")
    slots = None if fillers is None else named_space(fillers)[1]
    loaded = named_space(space)[1]
    score = judgments.score(Lookup(loaded, measure, wordnet, slots, strict_pos))
    return replace(score, notes=[*_reading_notes(loaded), *score.notes])


def compare(
    spaces: Mapping[str, SpaceSource] | Sequence[SpaceSource],
    dataset: Datasets,
    *,
    column: str | int | None = None,
    measure: Measure = "cosine",
    wordnet: bool = False,
    strict_pos: bool = False,
    limit: int | None = None,
) -> Comparison:
    """Score spaces on the word pairs that all of them cover, and test each against the first.

    `dataset` may be several. Holm's correction then counts every test, on all of them. Of a file of
    vectors, only `limit` rows are read. The other arguments are those of `evaluate`.

    >>> world = denota.load_world("example")
    >>> spaces = {rules: world.space(rules, weight="ppmi") for rules in ("att", "rel")}
    >>> denota.compare(spaces, "example").spaces[1].difference > 0
    True
    """
    if isinstance(spaces, str | Space) or len(spaces) < 2:
        raise DenotaError("a comparison needs two spaces or more")
    chosen, notes = pair_sets(dataset, column)
    if isinstance(spaces, Mapping):
        names, sources = list(spaces), list(spaces.values())
    else:
        sources = list(spaces)
        names = distinct(["space" if isinstance(s, Space) else str(s) for s in sources])
    measured = PairMeasurer(chosen, measure, wordnet, strict_pos)
    values = [measured(named_space(source, limit)[1]) for source in sources]
    return comparison(dict(zip(names, values, strict=True)), chosen, notes + measured.notes)


def named_space(source: SpaceSource, limit: int | None = None) -> tuple[str, Space]:
    if isinstance(source, Space):
        return "space", source
    if not isinstance(source, str | os.PathLike):
        raise DenotaError(f"expected a space, as world.space(...) gives, not {source!r:.60}")
    return Path(source).name, load_space(
        source, limit=limit if limit and not is_archive(source) else None
    )


def _reading_notes(space: Space) -> list[str]:
    """What was left out of a file of vectors. A counted space's notes came when it was made."""
    source = space.about.get("imported_from")
    return [f"{Path(source).name}: {note}" for note in space.notes] if source else []


def distinct(names: list[str]) -> list[str]:
    """Number the names that repeat."""
    return [f"{name} {at}" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


def pair_sets(
    datasets: Datasets, column: str | int | None = None
) -> tuple[list[Dataset], list[str]]:
    """The data sets for a table, and notes on them."""
    notes = []
    if datasets is None:
        absent = [name for name in ("men", "simlex") if not is_downloaded(name)]
        datasets = [name for name in ("men", "simlex") if name not in absent] or ["example"]
        if len(absent) == 2:
            notes.append("scored on Denota's model-labelled example pairs, which prove nothing")
        if absent:
            notes.append(f"for human judgments, run: denota download {' '.join(absent)}")
    if isinstance(datasets, Mapping):
        names, sources = list(datasets), list(datasets.values())
    else:
        names, sources = [], []
        for source in datasets if isinstance(datasets, list | tuple) else [datasets]:
            is_list = isinstance(source, str) and not os.path.exists(source)
            sources += map(str.strip, str(source).split(",")) if is_list else [source]
    if not sources:
        raise DenotaError("name one data set or more")
    read = [read_dataset(source, column=column) for source in sources]
    names = names or distinct([dataset.name for dataset in read])
    named = [replace(dataset, name=name) for dataset, name in zip(read, names, strict=True)]
    return named, [note for dataset in read for note in dataset.notes] + notes


class PairMeasurer:
    """Measures some data sets' pairs in one space after another."""

    def __init__(
        self,
        datasets: list[Dataset],
        measure: Measure = "cosine",
        wordnet: bool = False,
        strict_pos: bool = False,
    ) -> None:
        self._pairs = {dataset.name: dataset.pairs.pairs for dataset in datasets}
        self._measure, self._wordnet, self._strict_pos = measure, wordnet, strict_pos
        self._notes: list[str] = []
        # Finding the words costs more than the cosines, and an ablation's spaces share their rows.
        self._found: dict[tuple[str, ...], dict[str, int | None]] = {}
        self._other_pos: dict[str, tuple[list[str], int]] = {name: ([], 0) for name in self._pairs}

    def __call__(self, space: Space) -> list[Floats]:
        lookup = Lookup(space, self._measure, self._wordnet, strict_pos=self._strict_pos)
        lookup.found = self._found.setdefault(tuple(space.rows), {})
        self._notes += _reading_notes(space)
        measured = []
        for name, pairs in self._pairs.items():
            measured.append(values := lookup.closeness(pairs))
            if len(words := lookup.with_other_pos(pairs)) > len(self._other_pos[name][0]):
                self._other_pos[name] = words, int(np.sum(~np.isnan(values)))
        return measured

    @property
    def notes(self) -> list[str]:
        """Pairs scored with another part of speech are counted in the space that had most."""
        found = self._other_pos.items()
        notes = [f"{name}: {note}" for name, most in found for note in other_pos_notes(*most)]
        return self._notes + notes
