"""Raw counts: a cell is the number of distinct entities in its row of which its dimension holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from denota.errors import DenotaError
from denota.space.features import Features
from denota.space.labels import row_names
from denota.space.matrices import Indices, product, with_values

_CELLS_AT_ONCE = 4_000_000


class EmptySpaceError(DenotaError):
    """Nothing is left to make vectors of."""


@dataclass(frozen=True, eq=False)
class Counts:
    matrix: csr_array
    rows: list[str]
    dimensions: list[str]
    dropped: Sequence[str] = ()
    """Rows that were frequent enough, but had nothing in them."""

    @property
    def total(self) -> int:
        return round(float(self.matrix.data.sum(dtype=np.float64)))

    def most_frequent(self, top: int) -> "Counts":
        """Only the `top` dimensions with the largest sums. Ties go to the earlier label."""
        sums = np.bincount(self.matrix.indices, self.matrix.data, len(self.dimensions))
        kept = np.sort(np.lexsort((_ranks(self.dimensions), -sums))[:top])
        return Counts(self.matrix[:, kept], self.rows, _take(self.dimensions, kept), self.dropped)

    def trimmed(self) -> "Counts":
        """Without the rows and dimensions that have nothing in them."""
        matrix, rows, dimensions, dropped = self.matrix, self.rows, self.dimensions, self.dropped
        if not (filled := np.diff(matrix.indptr) > 0).all():
            dropped = [*dropped, *_take(rows, np.flatnonzero(~filled))]
            matrix, rows = matrix[np.flatnonzero(filled)], _take(rows, np.flatnonzero(filled))
        used = np.zeros(len(dimensions), bool)
        used[matrix.indices] = True
        if not used.all():
            kept = np.flatnonzero(used)
            matrix, dimensions = matrix[:, kept], _take(dimensions, kept)
        return Counts(matrix, rows, dimensions, dropped)


def count_features(features: Features, min_count: int = 1) -> Counts:
    """Rows and dimensions that hold of `min_count` entities or more. A row may be left empty."""
    targets = features.targets
    rows = np.flatnonzero(_column_sizes(targets.matrix) >= min_count)
    members = csr_array(targets.matrix.T)[rows]
    matrix, dimensions = _count_groups(features, members, min_count)
    return Counts(matrix, _take(row_names(targets.labels), rows), dimensions)


def side_by_side(parts: Sequence[Counts]) -> Counts:
    """The union of counts that have the same rows and no dimension in common."""
    if len(parts) == 1:
        return parts[0]
    parts = sorted(parts, key=lambda part: part.dimensions[:1])
    matrix = hstack([part.matrix for part in parts], format="csr")
    return Counts(matrix, parts[0].rows, [label for part in parts for label in part.dimensions])


def count_entities(features: Features, entities: Indices, dimensions: list[str]) -> csr_array:
    """The row that these entities would make in a space that has these dimensions."""
    row, labels = _count_groups(features, _group(entities, features.presence.shape[0]))
    found = dict(zip(_take(labels, row.indices), row.data.tolist(), strict=True))
    return csr_array(np.array([[found.get(label, 0) for label in dimensions]]))


def _count_groups(
    features: Features, members: csr_array, min_count: int = 1
) -> tuple[csr_array, list[str]]:
    """Groups × dimensions and the dimensions' labels, given groups × entities."""
    labels, own, situational = _on_shared_labels(features)
    members = _integers(members)
    if not situational.nnz:
        sizes, matrix = _column_sizes(own), product(members, own)
    else:
        # A last group of everyone gives each dimension's frequency in the whole world.
        everyone = _group(np.arange(members.shape[1]), members.shape[1])
        groups = vstack([members, everyone], format="csr")
        both = _count_with_situations(groups, own, situational, features.presence)
        sizes, matrix = both[-1:].toarray()[0], both[:-1]
    kept = np.flatnonzero(sizes >= min_count)
    if len(kept) < len(labels):
        matrix, labels = matrix[:, kept], _take(labels, kept)
    return matrix.tocsc().tocsr(), labels  # the quickest way to sorted indices


def bearers(features: Features, dimension: str) -> Indices:
    """The codes of the entities of which a dimension is true."""
    holds = np.zeros(features.presence.shape[0], bool)
    if dimension in (own := features.of_entities).labels:
        holds[extension(own.matrix, own.labels.index(dimension))] = True
    if dimension in (situational := features.of_situations).labels:
        situations = extension(situational.matrix, situational.labels.index(dimension))
        holds[features.presence[:, situations].nonzero()[0]] = True
    return np.flatnonzero(holds)


def extension(matrix: csr_array, column: int) -> Indices:
    """The rows of a boolean matrix that have this column."""
    return np.searchsorted(matrix.indptr, np.flatnonzero(matrix.indices == column), "right") - 1


def _count_with_situations(
    groups: csr_array, own: csr_array, situational: csr_array, presence: csr_array
) -> csr_array:
    # Going through groups × situations is far cheaper than listing each entity's dimensions, but
    # would count an entity twice if a dimension can reach it in two ways. Those few are listed.
    tangled = np.diff(presence.indptr) > 1
    if own.nnz:
        tangled |= own @ (_column_sizes(situational) > 0).astype(np.int32) > 0
    plain = groups
    if tangled.any():
        plain = with_values(groups, groups.data * ~tangled[groups.indices]).copy()
        plain.eliminate_zeros()
    only_situation = presence.indices[presence.indptr[:-1]]
    cells = plain.data.copy(), only_situation[plain.indices], plain.indptr.copy()
    visits = csr_array(cells, (groups.shape[0], presence.shape[1]))
    visits.sum_duplicates()
    matrix = product(visits, situational)
    if own.nnz:
        matrix = matrix + product(plain, own)
    listed = np.flatnonzero(tangled)
    costs = presence[listed] @ np.diff(situational.indptr).astype(np.int64)
    for batch in _batches(listed, costs):
        true_of = _integers(presence[batch]) @ situational + own[batch]
        matrix = matrix + groups[:, batch] @ _integers(true_of)
    return matrix


def _batches(entities: Indices, costs: Indices) -> Iterator[Indices]:
    _, starts = np.unique(np.cumsum(costs) // _CELLS_AT_ONCE, return_index=True)
    return (entities[start:end] for start, end in pairwise([*starts, len(entities)]))


def _on_shared_labels(features: Features) -> tuple[list[str], csr_array, csr_array]:
    hooks = features.of_entities, features.of_situations
    labels = hooks[0].labels or hooks[1].labels
    if hooks[0].labels and hooks[1].labels:
        labels = list(dict.fromkeys(sorted(hooks[0].labels + hooks[1].labels)))
    matrices = []
    for hook in hooks:
        matrix, columns = _integers(hook.matrix), hook.matrix.indices
        if 0 < len(hook.labels) < len(labels):
            own = set(hook.labels)
            places = np.flatnonzero([label in own for label in labels])
            columns = places.astype(columns.dtype)[columns]
        shape = matrix.shape[0], len(labels)
        matrices.append(csr_array((matrix.data, columns, matrix.indptr), shape))
    return labels, matrices[0], matrices[1]


def _group(entities: Indices, width: int) -> csr_array:
    ends = np.array([0, len(entities)], np.int32)
    ones = np.ones(len(entities), np.int32)
    return csr_array((ones, entities.astype(np.int32), ends), (1, width))


def _integers(matrix: csr_array) -> csr_array:
    return with_values(matrix, np.ones(matrix.nnz, np.int32))


def _column_sizes(matrix: csr_array) -> Indices:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def _ranks(labels: list[str]) -> Indices:
    return np.argsort(sorted(range(len(labels)), key=labels.__getitem__))


def _take(labels: list[str], positions: Indices) -> list[str]:
    return [labels[at] for at in positions.tolist()]
