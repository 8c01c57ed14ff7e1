"""Raw counts: a cell is the number of distinct entities, or of witnesses, that it has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from denota.errors import DenotaError
from denota.space.cells import Cells, Mask
from denota.space.entities import count_groups
from denota.space.features import Features, Occurrences
from denota.space.labels import row_names, selected
from denota.space.matrices import Indices, stack
from denota.space.settings import Settings
from denota.space.spelling import spelt


class EmptySpaceError(DenotaError):
    """Nothing is left to make vectors of."""


@dataclass(frozen=True, eq=False)
class Counts:
    matrix: Cells
    """May be given as a SciPy `csr_array`."""
    rows: Sequence[str]
    dimensions: Sequence[str]
    dropped: Sequence[str] = ()
    """Rows that were frequent enough, but had nothing in them."""
    sizes: Indices | None = None
    """How many entities or witnesses each row has, if it was counted from a world."""
    of_witnesses: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "matrix", Cells.of(self.matrix))

    @property
    def total(self) -> int | float:
        return plain_number(self.matrix.values.sum(dtype=np.float64))

    def most_frequent(self, top: int) -> "Counts":
        """Only the `top` dimensions with the largest sums. Ties go to the earlier label."""
        labels = spelt(self.dimensions)
        sums = np.bincount(self.matrix.columns, abs(self.matrix.values), len(labels))
        ranks = np.argsort(sorted(range(len(labels)), key=labels.__getitem__))
        kept = np.zeros(len(labels), bool)
        kept[np.lexsort((ranks, -sums))[:top]] = True
        return self.only_dimensions(kept)

    def trimmed(self) -> "Counts":
        """Without the rows and dimensions that have nothing in them."""
        filled = self.matrix.row_sizes > 0
        used = np.zeros(len(self.dimensions), bool)
        used[self.matrix.columns] = True
        dropped = [*self.dropped, *selected(self.rows, ~filled)]
        return replace(self.only_rows(filled).only_dimensions(used), dropped=dropped)

    def only_rows(self, kept: Mask) -> "Counts":
        matrix, rows = self.matrix.only_rows(kept), selected(self.rows, kept)
        sizes = None if self.sizes is None else self.sizes[kept]
        return replace(self, matrix=matrix, rows=rows, sizes=sizes)

    def only_dimensions(self, kept: Mask) -> "Counts":
        matrix, dimensions = self.matrix.only_columns(kept), selected(self.dimensions, kept)
        return replace(self, matrix=matrix, dimensions=dimensions)


def count_features(features: Features, settings: Settings) -> Counts:
    """The rows and dimensions that reach their thresholds. A row may be left empty."""
    if features.occurrences is not None:
        return _count_occurrences(features.occurrences, settings)
    targets = features.targets.matrix
    sizes = targets.column_sizes
    kept = sizes >= settings.row_threshold
    matrix, dimensions = count_groups(features, targets, kept, settings.dimension_threshold)
    rows = selected(row_names(features.targets.labels), kept)
    return Counts(matrix, rows, dimensions, sizes=sizes[kept])


def _count_occurrences(found: Occurrences, settings: Settings) -> Counts:
    cells = found.cells.only_cells(found.cells.values != 0)  # amounts may cancel out
    rows, dimensions = row_names(found.rows), row_names(found.dimensions)
    counts = Counts(cells, rows, dimensions, sizes=found.row_sizes, of_witnesses=True)
    counts = counts.only_rows(found.row_sizes >= settings.row_threshold)
    return counts.only_dimensions(found.dimension_sizes >= settings.dimension_threshold)


def side_by_side(parts: Sequence[Counts]) -> Counts:
    """The union of counts that have the same rows and no dimension in common."""
    if len(parts) == 1:
        return parts[0]
    parts = sorted(parts, key=lambda part: spelt(part.dimensions)[:1])
    matrix = stack([part.matrix.to_sparse() for part in parts], axis=1)
    dimensions = [label for part in parts for label in part.dimensions]
    return replace(parts[0], matrix=matrix, dimensions=dimensions)


def plain_number(value: float | np.number) -> int | float:
    """A count as an `int`, and any other sum without the noise in its last digits."""
    number = float(value)
    number = number if number.is_integer() else float(f"{number:.12g}")
    return int(number) if number.is_integer() else number
