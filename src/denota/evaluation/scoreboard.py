"""Several spaces scored on the same word pairs: a table of them, or a paired comparison."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from denota.evaluation import plots
from denota.evaluation.datasets import Dataset
from denota.evaluation.pairs import ScoredPairs
from denota.evaluation.paper import NOTE, Published
from denota.evaluation.score import Report, known
from denota.evaluation.statistics import Estimate, Floats, spearman, spearman_difference
from denota.files.disk import PathName
from denota.files.tables import Cell, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HEADINGS = {"total": "co-occurrences"}


class Entry(NamedTuple):
    """One space: what to say of it, its name first, and its values for each data set's pairs."""

    facts: Mapping[str, Cell]
    values: list[Floats]
    published: Published | None = None


class Result(NamedTuple):
    spearman: float | None
    interval: tuple[float, float] | None
    covered: int
    total: int
    paper: float | None


class Line(NamedTuple):
    facts: dict[str, Cell]
    scores: dict[str, Result]
    """By the data set's name."""


@dataclass(frozen=True, eq=False, repr=False)
class Scoreboard(Report):
    lines: list[Line]
    notes: list[str]

    @classmethod
    def of(
        cls,
        entries: list[Entry],
        datasets: Sequence[Dataset],
        notes: list[str],
        paper: bool,
        shared: bool,
    ) -> "Scoreboard":
        """With `shared`, each space is scored only on the pairs that all of them cover."""
        lines = [Line(dict(entry.facts), {}) for entry in entries]
        for at, dataset in enumerate(datasets):
            human, models = dataset.pairs.human, np.array([entry.values[at] for entry in entries])
            if shared:
                models[:, np.isnan(models).any(axis=0)] = np.nan
            for line, entry, model in zip(lines, entries, models, strict=True):
                found = ~np.isnan(model)
                theirs = paper and entry.published and entry.published.on(dataset.name, len(human))
                line.scores[dataset.name] = Result(
                    *spearman(human[found], model[found]),
                    int(found.sum()),
                    len(human),
                    theirs or None,
                )
        if paper:
            for line, entry in zip(lines, entries, strict=True):
                line.facts["paper_total"] = entry.published and entry.published.total
        notes = [note for dataset in datasets for note in dataset.notes] + notes
        return cls(lines, [*notes, NOTE] if paper else notes)

    @property
    def table(self) -> Table:
        first = self.lines[0]
        header = [_HEADINGS.get(name, name.replace("_", " ")) for name in first.facts]
        keys, rows = list(header), [list(line.facts.values()) for line in self.lines]
        for name in first.scores:
            results = [line.scores[name] for line in self.lines]
            published = any(result.paper for result in results)
            beside = ["low", "high", "pairs", *["paper"] * published]
            header += [name, *beside]
            keys += [name, *(f"{name} {heading}" for heading in beside)]
            for row, result in zip(rows, results, strict=True):
                row += Estimate(result.spearman, result.interval).cells()
                row += [result.covered, *[result.paper] * published]
        return Table(header, rows, keys=keys)

    def to_json(self) -> dict[str, Any]:
        return {
            "spaces": [
                {**facts, "scores": {name: result._asdict() for name, result in scores.items()}}
                for facts, scores in self.lines
            ]
        }

    def plot(self, path: PathName | None = None) -> "Figure":
        names = [
            f"{next(iter(facts.values()))} ({_brief(facts['total'])})" for facts, _ in self.lines
        ]
        panels = {
            name: [
                (Estimate(result.spearman, result.interval), result.covered, result.paper)
                for result in (line.scores[name] for line in self.lines)
            ]
            for name in self.lines[0].scores
        }
        return plots.intervals(names, "space (co-occurrences)", panels, path)


class Contender(NamedTuple):
    space: str
    spearman: float | None
    interval: tuple[float, float] | None
    difference: float | None
    """Its ρ less that of the first space."""
    difference_interval: tuple[float, float] | None
    p: float | None
    covered_alone: int


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Report):
    dataset: str
    spaces: list[Contender]
    covered: int
    """The pairs that all the spaces cover."""
    total: int
    details: Table
    notes: list[str]

    @classmethod
    def of(cls, models: Mapping[str, Floats], dataset: Dataset) -> "Comparison":
        pairs = dataset.pairs
        shared = ~np.isnan(list(models.values())).any(axis=0)
        human, first = pairs.human[shared], next(iter(models.values()))
        spaces: list[Contender] = []
        for name, model in models.items():
            gain, p = Estimate(None), None
            if spaces:
                gain, p = spearman_difference(human, first[shared], model[shared])
            alone = int(np.sum(~np.isnan(model)))
            spaces.append(Contender(name, *spearman(human, model[shared]), *gain, p, alone))
        details = _side_by_side(pairs, models)
        return cls(dataset.name, spaces, len(human), len(first), details, dataset.notes)

    @property
    def table(self) -> Table:
        header = ["space", self.dataset, "low", "high", "difference", "low", "high", "p"]
        header += ["shared pairs", "own pairs"]
        rows = [
            [
                name,
                *Estimate(value, interval).cells(),
                *Estimate(gain, gain_interval).cells(),
                *(p, self.covered, alone),
            ]
            for name, value, interval, gain, gain_interval, p, alone in self.spaces
        ]
        keys = [*header[:5], "difference low", "difference high", *header[7:]]
        return Table(header, rows, keys=keys)

    def to_json(self) -> dict[str, Any]:
        spaces = [space._asdict() for space in self.spaces]
        coverage = {"covered": self.covered, "total": self.total}
        return {"dataset": self.dataset, **coverage, "spaces": spaces}

    def plot(self, path: PathName | None = None) -> "Figure":
        results = [(Estimate(s.spearman, s.interval), self.covered, None) for s in self.spaces]
        return plots.intervals([s.space for s in self.spaces], "", {self.dataset: results}, path)


def _brief(total: Cell) -> str:
    return f"{total / 1e6:.1f}M" if isinstance(total, int) and total >= 100_000 else f"{total:,}"


def _side_by_side(pairs: ScoredPairs, models: Mapping[str, Floats]) -> Table:
    values = zip(pairs.pairs, pairs.human, *models.values(), strict=True)
    rows = [[*pair, *map(known, numbers)] for pair, *numbers in values]
    return Table(["word1", "word2", "human", *models], rows)
