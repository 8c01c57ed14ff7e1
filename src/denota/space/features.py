"""What a rule file says of a world: boolean matrices, from which all counting starts."""

from dataclasses import dataclass

from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Extension:
    """Which terms one hook makes true of which entities (or situations).

    `matrix` is boolean and in canonical form, with a row for each of the world's codes and a
    column for each of `labels`, which are distinct and sorted. A label is a Prolog term as text
    (`dog`, `att(tall)`, `on(-,building)`, `att('9/11')`); equal labels mean equal terms.
    """

    labels: list[str]
    matrix: csr_array


@dataclass(frozen=True, eq=False)
class Features:
    """The three hooks of a set of rule files, on one world."""

    targets: Extension
    """Entities × rows, from `target/2`."""
    of_entities: Extension
    """Entities × dimensions, from `feature/2`."""
    of_situations: Extension
    """Situations × dimensions, from `situation_feature/2`."""
    presence: csr_array
    """Entities × situations, boolean. An entity may be in several."""
