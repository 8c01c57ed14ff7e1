"""Scoring spaces against human judgments."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from denota.api.spaces import load_space
from denota.errors import DenotaError
from denota.evaluation.datasets import Dataset, read_dataset
from denota.evaluation.lookup import Lookup
from denota.evaluation.score import Score
from denota.evaluation.scoreboard import Comparison
from denota.evaluation.statistics import Floats
from denota.files.disk import PathName
from denota.files.downloads import is_downloaded
from denota.space.space import Space

SpaceSource: TypeAlias = Space | PathName
Datasets: TypeAlias = PathName | Sequence[PathName] | None
"""Names or files of word pairs, in a list or with commas between. None: MEN and SimLex-999."""


def evaluate(
    space: SpaceSource,
    dataset: PathName,
    *,
    task: str | None = None,
    column: str | int | None = None,
    measure: str = "cosine",
    wordnet: bool = False,
    fillers: SpaceSource | None = None,
) -> Score:
    """Score a space on a data set, given by name (`men`, `simlex`, ...) or as a file.

    The file's layout decides the task, unless `task` does. `column` chooses among several columns
    of human scores. With `wordnet`, a word that has no row falls back on its first sense.
    `fillers` is a space whose counts say what fills a verb's roles, for selectional preference.
    """
    judgments = read_dataset(dataset, task, column)
    if fillers is not None and judgments.task != "preferences":
        raise DenotaError(f"fillers go with preferences, but the task is {judgments.task}")
    slots = None if fillers is None else named_space(fillers)[1]
    return judgments.score(Lookup(named_space(space)[1], measure, wordnet, slots))


def compare(
    spaces: Mapping[str, SpaceSource] | Sequence[SpaceSource],
    dataset: PathName,
    *,
    column: str | int | None = None,
    measure: str = "cosine",
    wordnet: bool = False,
) -> Comparison:
    """Score spaces on the word pairs that all of them cover, and test each against the first."""
    if isinstance(spaces, str) or len(spaces) < 2:
        raise DenotaError("a comparison needs two spaces or more")
    judgments = read_dataset(dataset, column=column)
    if isinstance(spaces, Mapping):
        names, sources = list(spaces), list(spaces.values())
    else:
        sources = list(spaces)
        names = distinct(["space" if isinstance(s, Space) else os.fspath(s) for s in sources])
    models = {
        name: Lookup(named_space(source)[1], measure, wordnet).closeness(judgments.pairs.pairs)
        for name, source in zip(names, sources, strict=True)
    }
    return Comparison.of(models, judgments)


def named_space(source: SpaceSource) -> tuple[str, Space]:
    if isinstance(source, Space):
        return "space", source
    return Path(source).name, load_space(source)


def distinct(names: list[str]) -> list[str]:
    """Number the names that repeat."""
    return [f"{name} {at}" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


def pair_sets(datasets: Datasets) -> tuple[list[Dataset], list[str]]:
    """The data sets for a table, and a note on any that is not downloaded."""
    notes = []
    if datasets is None:
        absent = [name for name in ("men", "simlex") if not is_downloaded(name)]
        datasets = [name for name in ("men", "simlex") if name not in absent] or ["example"]
        if len(absent) == 2:
            notes.append("scored on Denota's model-labelled example pairs, which prove nothing")
        if absent:
            notes.append(f"for human judgments, run: denota download {' '.join(absent)}")
    sources: list[PathName] = []
    for source in [datasets] if isinstance(datasets, str | os.PathLike) else datasets:
        is_list = isinstance(source, str) and not os.path.exists(source)
        sources += map(str.strip, str(source).split(",")) if is_list else [source]
    read = [read_dataset(source) for source in sources]
    names = distinct([dataset.name for dataset in read])
    return [replace(dataset, name=name) for dataset, name in zip(read, names, strict=True)], notes


class PairMeasurer:
    """Measures some data sets' pairs in one space after another."""

    def __init__(self, datasets: list[Dataset], measure: str = "cosine") -> None:
        self.pairs, self.measure = [dataset.pairs.pairs for dataset in datasets], measure
        # Finding the words costs more than the cosines, and an ablation's spaces share their rows.
        self._found: dict[tuple[str, ...], dict[str, int | None]] = {}

    def __call__(self, space: Space) -> list[Floats]:
        lookup = Lookup(space, self.measure)
        lookup.found = self._found.setdefault(tuple(space.rows), {})
        return [lookup.closeness(pairs) for pairs in self.pairs]
