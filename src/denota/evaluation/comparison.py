"""Several spaces on the pairs that all of them cover, each tested against the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from denota.evaluation import plots
from denota.evaluation.datasets import Dataset
from denota.evaluation.score import Report, known, p_cell
from denota.evaluation.statistics import Estimate, Floats, holm, spearman, spearman_difference
from denota.files.disk import PathName
from denota.files.tables import Cell, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Contender(NamedTuple):
    """One space on one data set. `difference` is its ρ less that of the first space."""

    space: str
    spearman: float | None
    interval: tuple[float, float] | None
    difference: float | None
    difference_interval: tuple[float, float] | None
    p: float | None
    covered_alone: int
    dataset: str
    covered: int
    p_holm: float | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Report):
    """What `compare` gives. `spaces` has a `Contender` for each data set and space."""

    dataset: str
    spaces: list[Contender]
    covered: int
    """The pairs that all the spaces cover, in all the data sets."""
    total: int
    details: Table
    notes: list[str]

    @property
    def table(self) -> Table:
        is_several, is_corrected = len(self._by_dataset) > 1, len(self.spaces) > 2
        header = ["data set", "space", "spearman"] if is_several else ["space", self.dataset]
        header += ["low", "high", "difference", "difference low", "difference high", "p"]
        header += [*["p (Holm)"] * is_corrected, "shared pairs", "own pairs"]
        rows = [
            [
                *[each.dataset] * is_several,
                each.space,
                *Estimate(each.spearman, each.interval).cells(),
                *Estimate(each.difference, each.difference_interval).cells(),
                p_cell(each.p),
                *[p_cell(each.p_holm)] * is_corrected,
                each.covered,
                each.covered_alone,
            ]
            for each in self.spaces
        ]
        short = {"difference low": "low", "difference high": "high"}
        return Table([short.get(name, name) for name in header], rows, keys=header)

    def to_json(self) -> dict[str, Any]:
        spaces = [space._asdict() for space in self.spaces]
        coverage = {"covered": self.covered, "total": self.total}
        return {"dataset": self.dataset, **coverage, "spaces": spaces}

    def plot(self, path: PathName | None = None) -> "Figure":
        panels = {
            name: [(Estimate(each.spearman, each.interval), each.covered, None) for each in spaces]
            for name, spaces in self._by_dataset.items()
        }
        names = list(dict.fromkeys(each.space for each in self.spaces))
        return plots.intervals(names, "", panels, path)

    @property
    def _by_dataset(self) -> dict[str, list[Contender]]:
        names = dict.fromkeys(each.dataset for each in self.spaces)
        return {name: [each for each in self.spaces if each.dataset == name] for name in names}


def comparison(
    models: Mapping[str, list[Floats]], datasets: Sequence[Dataset], notes: list[str]
) -> Comparison:
    """`models` holds each space's values for the pairs of each data set."""
    spaces: list[Contender] = []
    rows: list[list[Cell]] = []
    is_several = len(datasets) > 1
    for at, dataset in enumerate(datasets):
        values = {name: model[at] for name, model in models.items()}
        spaces += _contenders(values, dataset)
        pairs = zip(dataset.pairs.pairs, dataset.pairs.human, *values.values(), strict=True)
        start = [dataset.name] * is_several
        rows += ([*start, *pair, *map(known, numbers)] for pair, *numbers in pairs)
    corrected = holm([space.p for space in spaces])
    return Comparison(
        ", ".join(dataset.name for dataset in datasets),
        [space._replace(p_holm=p) for space, p in zip(spaces, corrected, strict=True)],
        sum(space.covered for space in spaces[:: len(models)]),
        len(rows),
        Table([*["data set"] * is_several, "word1", "word2", "human", *models], rows),
        notes,
    )


def _contenders(models: Mapping[str, Floats], dataset: Dataset) -> list[Contender]:
    shared = ~np.isnan(list(models.values())).any(axis=0)
    human, first = dataset.pairs.human[shared], next(iter(models.values()))
    spaces: list[Contender] = []
    for name, model in models.items():
        gain, p = Estimate(None), None
        if spaces:
            gain, p = spearman_difference(human, first[shared], model[shared])
        own, alone = spearman(human, model[shared]), int(np.sum(~np.isnan(model)))
        spaces.append(Contender(name, *own, *gain, p, alone, dataset.name, len(human)))
    return spaces
