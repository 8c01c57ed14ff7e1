"""What tuning found: a recipe, its scores, and what each block adds to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from denota.evaluation.plots import drawing
from denota.evaluation.score import Report
from denota.evaluation.statistics import Estimate
from denota.files.disk import PathName, exporting
from denota.files.tables import Cell, Table, printable
from denota.space.recipe_text import recipe_text
from denota.space.recipes import Step

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#555555")
_MARKERS = "os^Dv"


class DatasetFit(NamedTuple):
    """How well a tuned recipe ranks one data set's pairs."""

    name: str
    digest: str
    """Of the pairs and scores that were used."""
    weight: float
    covered: int
    total: int
    fitted: float | None
    """ρ of the tuned recipe on the pairs that it was tuned on."""
    held_out: Estimate
    """ρ on pairs whose words the tuning did not see."""


class BlockFit(NamedTuple):
    """One block as it was tuned, and what it is worth."""

    step: Step
    alone: Sequence[Estimate]
    """For each data set, ρ of this block's cosine, which is 0 where it lacks a word."""
    adds: Sequence[Estimate]
    """For each data set, the held-out ρ with this block, less that of a tuning without it."""

    @property
    def name(self) -> str:
        """The block's name in the recipe."""
        return self.step.name

    @property
    def share(self) -> float:
        """Its part in a similarity: 0 if it was of no use."""
        return self.step.share if self.step.used else 0.0

    @property
    def chosen(self) -> dict[str, Any]:
        """The value that won, for each setting that had candidates."""
        return {key: self.step.given[key] for key in self.step.candidates}


@dataclass(frozen=True, eq=False, repr=False)
class Tuning(Report):
    """What `tune` gives: `save` writes the recipe, and `table` says what each block adds."""

    blocks: Sequence[BlockFit]
    datasets: Sequence[DatasetFit]
    method: Mapping[str, Any]
    """The worlds and options, for the recipe's record."""
    notes: Sequence[str] = ()

    def recipe(self, folder: PathName = ".") -> str:
        """The tuned recipe as TOML, with paths that start from `folder`."""
        data = [
            {"name": fit.name, "digest": fit.digest, "weight": fit.weight}
            | {"covered": fit.covered, "pairs": fit.total}
            | {"fitted": _rounded(fit.fitted), "held_out": _rounded(fit.held_out.value)}
            for fit in self.datasets
        ]
        steps = [block.step for block in self.blocks]
        return recipe_text(steps, {**self.method, "data": data}, folder)

    def save(self, path: PathName) -> None:
        """Write the tuned recipe."""
        with exporting(path) as stream:
            stream.write(self.recipe(Path(path).parent).encode(errors="replace"))

    @property
    def scores(self) -> Table:
        """A row for each data set."""
        rows: list[list[Cell]] = [
            [fit.name, fit.covered, fit.total, fit.fitted, *fit.held_out.cells()]
            for fit in self.datasets
        ]
        return Table(["data set", "pairs", "of", "fitted", "held out", "low", "high"], rows, 3)

    @property
    def table(self) -> Table:
        """A row for each block and data set."""
        rows: list[list[Cell]] = []
        for number, fit in enumerate(self.datasets):
            for block in self.blocks:
                chosen = ", ".join(f"{key} {value}".lower() for key, value in block.chosen.items())
                figures = block.alone[number].value, *block.adds[number].cells()
                rows.append([fit.name, block.name, block.share, *figures, chosen or None])
        header = ["data set", "block", "share", "alone", "adds", "low", "high", "chosen"]
        width = len(header) - (not any(block.chosen for block in self.blocks))
        return Table(header[:width], [row[:width] for row in rows], 3)

    def to_json(self) -> dict[str, Any]:
        def by_name(estimates: Sequence[Estimate]) -> dict[str, Any]:
            return {fit.name: e._asdict() for fit, e in zip(self.datasets, estimates, strict=True)}

        blocks = [
            {"name": block.name, "share": block.share, "chosen": block.chosen}
            | {"alone": by_name(block.alone), "adds": by_name(block.adds)}
            for block in self.blocks
        ]
        datasets = [fit._asdict() | {"held_out": fit.held_out._asdict()} for fit in self.datasets]
        return {"datasets": datasets, "blocks": blocks, **self.method}

    def plot(self, path: PathName | None = None) -> "Figure":
        """Each block's ρ alone, and what it adds to the others, with 95% intervals."""
        count = len(self.datasets)
        with drawing(10, 1.5 + (0.16 + 0.1 * count) * len(self.blocks), path) as figure:
            alone, adds = figure.subplots(1, 2, sharey=True)
            alone.set_xlabel("Spearman's ρ of the block alone")
            adds.set_xlabel("what it adds to the other blocks' ρ, on held-out words")
            places = np.arange(len(self.blocks))
            for axes, estimates in (
                (alone, [block.alone for block in self.blocks]),
                (adds, [block.adds for block in self.blocks]),
            ):
                axes.axvline(0, color="black", linewidth=0.6)
                axes.grid()
                for number in range(count):
                    values, lows, highs = np.array([e[number].cells() for e in estimates], float).T
                    heights = places + 0.55 * (number - (count - 1) / 2) / count
                    colour, marker = _COLOURS[number % 5], _MARKERS[(number + number // 5) % 5]
                    axes.hlines(heights, lows, highs, colour, linewidth=1.4)
                    axes.scatter(values, heights, 22, colour, marker=marker, zorder=3)
            names = [f"{printable(block.name)} ({block.share:.0%})" for block in self.blocks]
            alone.set_yticks(places, names)
            alone.set(ylim=(len(names) - 0.4, -0.6), ylabel="block (share)")
            labels = [f"{printable(fit.name)}, {fit.covered:,} pairs" for fit in self.datasets]
            dots = alone.collections[1::2]
            figure.legend(dots, labels, loc="outside lower center", ncols=3, frameon=False)
        return figure

    def __repr__(self) -> str:
        return f"{self.scores.text()}\n\n{self.table.text()}"

    def _repr_html_(self) -> str:
        return self.scores._repr_html_() + self.table._repr_html_()


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)
