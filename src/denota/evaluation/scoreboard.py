"""A table of several spaces' scores on several sets of word pairs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from denota.evaluation import plots
from denota.evaluation.datasets import Dataset
from denota.evaluation.paper import NOTE, Published
from denota.evaluation.score import Report, p_cell
from denota.evaluation.statistics import Estimate, Floats, holm, spearman, spearman_difference
from denota.files.disk import PathName
from denota.files.tables import Cell, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HEADINGS = {"total": "co-occurrences"}


class MeasuredSpace(NamedTuple):
    """One space: what to say of it, its name first, and its values for each data set's pairs."""

    facts: Mapping[str, Cell]
    values: list[Floats]
    published: Published | None = None

    @property
    def name(self) -> str:
        return str(next(iter(self.facts.values())))


class RowScore(NamedTuple):
    """One row of a `Scoreboard` on one data set.

    `difference` is its ρ less that of the row it was tested against, both taken on the `compared`
    pairs that the two cover.
    """

    spearman: float | None
    interval: tuple[float, float] | None
    covered: int
    total: int
    paper: float | None
    difference: float | None = None
    difference_interval: tuple[float, float] | None = None
    p: float | None = None
    p_holm: float | None = None
    compared: int | None = None


class ScoreboardRow(NamedTuple):
    """A space's name and sizes (`facts`), and its `scores` by the data set's name."""

    facts: dict[str, Cell]
    scores: dict[str, RowScore]


@dataclass(frozen=True, eq=False, repr=False)
class Scoreboard(Report):
    """What `ablate` and `baselines` give: a `ScoreboardRow` in `lines` for each space."""

    lines: list[ScoreboardRow]
    notes: list[str]

    @property
    def table(self) -> Table:
        first = self.lines[0]
        header = [_HEADINGS.get(name, name.replace("_", " ")) for name in first.facts]
        keys, rows = list(header), [list(line.facts.values()) for line in self.lines]
        for name in first.scores:
            results = [line.scores[name] for line in self.lines]
            is_published = any(result.paper for result in results)
            is_tested = any(result.compared is not None for result in results)
            beside = ["low", "high", "pairs", *["paper"] * is_published]
            beside += ["difference", "difference low", "difference high", "p (Holm)"] * is_tested
            header += [name, *(heading.removeprefix("difference ") for heading in beside)]
            keys += [name, *(f"{name} {heading}" for heading in beside)]
            for row, result in zip(rows, results, strict=True):
                row += Estimate(result.spearman, result.interval).cells()
                row += [result.covered, *[result.paper] * is_published]
                if is_tested:
                    row += Estimate(result.difference, result.difference_interval).cells()
                    row.append(p_cell(result.p_holm))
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


def scoreboard(
    spaces: list[MeasuredSpace],
    datasets: Sequence[Dataset],
    notes: list[str],
    paper: bool,
    shared: bool,
    against: int | None = None,
) -> Scoreboard:
    """With `shared`, each space is scored only on the pairs that all of them cover. The others
    are tested `against` the space at that place."""
    lines, notes = [ScoreboardRow(dict(space.facts), {}) for space in spaces], list(notes)
    for at, dataset in enumerate(datasets):
        human, models = dataset.pairs.human, np.array([space.values[at] for space in spaces])
        if shared:
            notes += _shrinking(dataset.name, [space.name for space in spaces], models)
            models[:, np.isnan(models).any(axis=0)] = np.nan
        for place, (space, model) in enumerate(zip(spaces, models, strict=True)):
            theirs = paper and space.published and space.published.on(dataset.name, len(human))
            base = None if against in (None, place) else models[against]
            lines[place].scores[dataset.name] = _result(human, model, base, theirs or None)
    tested = [(scores, name) for _, scores in lines for name in scores]
    corrected = holm([scores[name].p for scores, name in tested])
    for (scores, name), p in zip(tested, corrected, strict=True):
        scores[name] = scores[name]._replace(p_holm=p)
    if against is not None:
        notes.append(f"each difference is from {spaces[against].name}, on pairs that both cover")
    if paper:
        notes.append(NOTE)
        for line, space in zip(lines, spaces, strict=True):
            line.facts["paper_total"] = space.published and space.published.total
    return Scoreboard(lines, notes)


def _result(human: Floats, model: Floats, base: Floats | None, paper: float | None) -> RowScore:
    found = ~np.isnan(model)
    result = RowScore(*spearman(human[found], model[found]), int(found.sum()), len(human), paper)
    if base is None:
        return result
    both = found & ~np.isnan(base)
    (gain, reach), p = spearman_difference(human[both], base[both], model[both])
    return result._replace(
        difference=gain, difference_interval=reach, p=p, compared=int(both.sum())
    )


def _shrinking(dataset: str, names: list[str], models: Floats) -> Iterator[str]:
    """A note, if sharing costs some space any of its pairs."""
    found = ~np.isnan(models)
    own, shared = found.sum(axis=1), found.all(axis=0).sum()
    if shared < own.max():
        yield (
            f"{dataset}: the rows share only {shared:,} pairs, of up to {own.max():,}; "
            f"the row {names[own.argmin()]} covers the fewest ({own.min():,})"
        )


def _brief(total: Cell) -> str:
    return f"{total / 1e6:.1f}M" if isinstance(total, int) and total >= 100_000 else f"{total:,}"
