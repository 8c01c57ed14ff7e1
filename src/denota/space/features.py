"""What rule files say of a world: the matrices from which all counting starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from denota.space.cells import Cells
from denota.space.matrices import Indices


@dataclass(frozen=True, eq=False)
class Extension:
    """Which terms one hook makes true of which entities (or situations).

    `matrix` has a row for each of the world's codes and a column for each of `labels`, which are
    distinct and sorted. A label is a Prolog term as text (`dog`, `att(tall)`, `on(-,building)`,
    `att('9/11')`); equal labels mean equal terms.
    """

    labels: Sequence[str]
    matrix: Cells


@dataclass(frozen=True, eq=False)
class Occurrences:
    """How many witnesses each row has with each dimension, or the sum of their amounts."""

    rows: Sequence[str]
    dimensions: Sequence[str]
    cells: Cells
    row_sizes: Indices
    """How many distinct witnesses each row has."""
    dimension_sizes: Indices


@dataclass(frozen=True, eq=False)
class Features:
    """The hooks of a set of rule files, on one world.

    >>> denota.load_world("example").features("att").of_entities.labels[0][:4]
    'att('
    """

    targets: Extension
    """Entities × rows, from `target/2`."""
    of_entities: Extension
    """Entities × dimensions, from `feature/2`."""
    of_situations: Extension
    """Situations × dimensions, from `situation_feature/2`."""
    presence: Cells
    """Entities × situations, if situations have any dimensions. An entity may be in several."""
    occurrences: Occurrences | None = None
    """From `occurrence/3`. The other hooks are then empty."""
    files: Sequence[Any] = ()
    """The rule files, with those that they include."""
    notes: Sequence[str] = ()
    plan: Any = None
    """What ran as joins and what in Prolog. It prints as a table."""
