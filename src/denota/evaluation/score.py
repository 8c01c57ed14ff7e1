"""The result of any task: some figures, and how much of the data set they rest on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from denota.errors import DenotaError
from denota.evaluation import plots
from denota.evaluation.lookup import untagged
from denota.evaluation.statistics import Estimate
from denota.files.disk import PathName
from denota.files.tables import Cell, PValue, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NAMED_PAIRS = 5


class Report(ABC):
    """A result that is shown as its table, at a prompt or in a notebook."""

    notes: Sequence[str]

    @property
    @abstractmethod
    def table(self) -> Table:
        """Its figures, to print or to save."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """What the command prints with `--json`."""

    @abstractmethod
    def plot(self, path: PathName | None = None) -> "Figure":
        """Draw it, and save the picture if given a path that ends in .png, .svg or .pdf."""

    def __repr__(self) -> str:
        return self.table.text()

    def _repr_html_(self) -> str:
        return self.table._repr_html_()


class GroupScore(NamedTuple):
    """A figure for one relation or condition."""

    figure: str
    group: str
    estimate: Estimate
    covered: int
    total: int


@dataclass(frozen=True, eq=False, repr=False)
class Score(Report):
    """What `evaluate` gives: `value` and its `interval`, on `covered` of `total` items."""

    figures: dict[str, Estimate]
    """By name. The first is the headline: `value` and `interval`."""
    covered: int
    total: int
    unit: str
    """What `covered` and `total` count."""
    details: Table
    """A row for each item of the data set, covered or not."""
    parts: Sequence[GroupScore] = ()
    notes: Sequence[str] = ()
    dataset: str = ""
    task: str = ""
    missing: Sequence[str] = ()
    """The data set's words that the space lacks."""
    other_pos: int = 0
    """The covered pairs in which a word has the row of another part of speech."""

    @property
    def estimate(self) -> Estimate:
        """The headline figure, with its interval."""
        return next(iter(self.figures.values()))

    @property
    def value(self) -> float | None:
        """The headline figure, or None where it is undefined."""
        return self.estimate.value

    @property
    def interval(self) -> tuple[float, float] | None:
        """The headline figure's 95% interval."""
        return self.estimate.interval

    @property
    def spearman(self) -> float | None:
        """Spearman's ρ, for the tasks that have it."""
        if "spearman" not in self.figures:
            raise AttributeError(f"a score for {self.task} has {', '.join(self.figures)}")
        return self.figures["spearman"].value

    @property
    def table(self) -> Table:
        rows: list[list[Cell]] = [
            [self.dataset, name, *estimate.cells(), self.covered, self.total]
            for name, estimate in self.figures.items()
        ]
        for figure, group, estimate, covered, total in self.parts:
            rows.append([self.dataset, f"{figure}: {group}", *estimate.cells(), covered, total])
        return Table(["data set", "figure", "value", "low", "high", self.unit, "of"], rows)

    def to_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {name: value for name, (value, _) in self.figures.items()}
        result |= {"interval": self.interval, "covered": self.covered, "total": self.total}
        result |= {"unit": self.unit, "dataset": self.dataset, "task": self.task}
        if self.task == "similarity":
            result["other_pos"] = self.other_pos
        if self.parts:
            result["parts"] = [
                {"figure": figure, "group": group, **estimate._asdict(), "covered": n, "total": of}
                for figure, group, estimate, n, of in self.parts
            ]
        return result

    def plot(self, path: PathName | None = None) -> "Figure":
        """The model's scores against people's, naming the pairs that they rank most unlike."""
        if "spearman" not in self.figures or self.value is None:
            raise DenotaError("only a correlation with human scores can be drawn", self.dataset)
        rows = [row for row in self.details.rows if row[-1] is not None]
        human, model, gaps = np.array([row[-3:] for row in rows], float).T
        order = np.argsort(gaps, kind="stable").tolist()
        odd = order[:_NAMED_PAIRS] + order[-_NAMED_PAIRS:]
        named = {at: ", ".join(untagged(str(word)) for word in rows[at][:-3]) for at in odd}
        title = f"{self.dataset}: ρ = {self.value:.3f} on {self.covered:,} of {self.total:,} pairs"
        return plots.against_human(title, human, model, named, path)


def p_cell(p: float | None) -> Cell:
    return None if p is None else PValue(p)


def known(value: float) -> float | None:
    """A table's cell for a value that is NaN where a word is missing."""
    return None if isnan(value) else float(value)
