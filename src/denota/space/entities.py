"""Counting entities: how many of those in a group have each dimension."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from denota.space.cells import Cells, Mask
from denota.space.features import Features
from denota.space.labels import selected
from denota.space.matrices import Indices, Sparse, product, sparse, stack, with_values
from denota.space.spelling import merged, spelt

_CELLS_AT_ONCE = 4_000_000
_MOST_PAIRS_TO_SORT = 20_000_000  # past this, SciPy's product repays its import and saves memory


def count_groups(
    features: Features, groups: Cells, wanted: Mask, least: int = 1
) -> tuple[Cells, Sequence[str]]:
    """The `wanted` groups × dimensions, and the dimensions' labels, given entities × groups.

    Only dimensions that hold of `least` entities in the whole world are kept.
    """
    labels, own, situational = _on_shared_labels(features)
    if not situational.nnz:
        kept = own.column_sizes >= least if least > 1 else np.ones(len(labels), bool)
        return _count_pairs(groups, own, wanted, kept), selected(labels, kept)
    members = sparse(groups.to_sparse().T)[np.flatnonzero(wanted)]
    if least > 1:  # a last group of everyone gives each dimension's frequency in the whole world
        members = stack([members, np.ones((1, members.shape[1]), np.int32)], axis=0)
    presence = features.presence.to_sparse()
    matrix = _count_with_situations(members, own.to_sparse(), situational.to_sparse(), presence)
    if least == 1:
        return _in_order(matrix), labels
    kept = matrix[-1:].toarray()[0] >= least
    return _in_order(matrix[:-1, np.flatnonzero(kept)]), selected(labels, kept)


def count_entities(features: Features, entities: Indices, dimensions: list[str]) -> Sparse:
    """The row that these entities would make in a space that has these dimensions."""
    shape = features.targets.matrix.shape[0], 1
    group = Cells.of_pairs(entities, np.zeros_like(entities), shape)
    row, labels = count_groups(features, group, np.ones(1, bool))
    cells = zip(row.columns.tolist(), row.values.tolist(), strict=True)
    found = {labels[column]: count for column, count in cells}
    return sparse(np.array([[found.get(label, 0) for label in dimensions]]))


def entity_matrix(features: Features) -> tuple[Sparse, list[str]]:
    """Entities × dimensions, boolean, and the dimensions' labels."""
    labels, own, situational = _on_shared_labels(features)
    matrix = own.to_sparse().astype(bool)
    if situational.nnz:
        presence = features.presence.to_sparse().astype(bool)
        matrix = matrix + presence @ situational.to_sparse().astype(bool)
    matrix.sort_indices()
    return matrix, spelt(labels)


def bearers(features: Features, dimension: str) -> Indices:
    """The codes of the entities of which a dimension is true."""
    own, situational = features.of_entities, features.of_situations
    holds = np.zeros(own.matrix.shape[0], bool)
    if dimension in (labels := spelt(own.labels)):
        holds[own.matrix.rows_having(labels.index(dimension))] = True
    if dimension in (labels := spelt(situational.labels)):
        situations = situational.matrix.rows_having(labels.index(dimension))
        holds[features.presence.rows[np.isin(features.presence.columns, situations)]] = True
    return np.flatnonzero(holds)


def _count_pairs(groups: Cells, dimensions: Cells, rows: Mask, columns: Mask) -> Cells:
    """List a (group, dimension) pair for each entity that has both, and count the repeats."""
    if groups.has_one_in_each_row:
        chosen = groups.columns.take(dimensions.rows)
        return Cells.counting_among(chosen, dimensions.columns, rows, columns)
    sizes = groups.row_sizes.take(dimensions.rows)
    if (pairs := int(sizes.sum(dtype=np.int64))) > _MOST_PAIRS_TO_SORT:
        left, right = groups.only_columns(rows), dimensions.only_columns(columns)
        return _in_order(product(sparse(left.to_sparse().T), right.to_sparse()))
    # Each dimension takes the run of its entity's groups, which ends where that entity's do.
    offsets: Indices = groups.starts[1:].take(dimensions.rows) - np.cumsum(sizes, dtype=np.int32)
    places: Indices = np.arange(pairs, dtype=np.int32)
    places += offsets.repeat(sizes)
    listed = groups.columns.take(places), dimensions.columns.repeat(sizes)
    return Cells.counting_among(*listed, rows, columns)


def _count_with_situations(
    groups: Sparse, own: Sparse, situational: Sparse, presence: Sparse
) -> Sparse:
    # Going through groups × situations is far cheaper than listing each entity's dimensions, but
    # would count an entity twice if a dimension can reach it in two ways. Those few are listed.
    tangled = np.diff(presence.indptr) > 1
    if own.nnz:
        tangled |= own @ (situational.sum(axis=0) > 0).astype(np.int32) > 0
    plain = groups
    if tangled.any():
        plain = with_values(groups, groups.data * ~tangled[groups.indices]).copy()
        plain.eliminate_zeros()
    only_situation = presence.indices[presence.indptr[:-1]]
    cells = plain.data.copy(), only_situation[plain.indices], plain.indptr.copy()
    visits = sparse(cells, (groups.shape[0], presence.shape[1]))
    visits.sum_duplicates()
    matrix = product(visits, situational)
    if own.nnz:
        matrix = matrix + product(plain, own)
    listed = np.flatnonzero(tangled)
    costs = presence[listed] @ np.diff(situational.indptr).astype(np.int64)
    for batch in _batches(listed, costs):
        true_of = presence[batch] @ situational + own[batch]
        matrix = matrix + groups[:, batch] @ with_values(true_of, np.ones(true_of.nnz, np.int32))
    return matrix


def _batches(entities: Indices, costs: Indices) -> Iterator[Indices]:
    _, starts = np.unique(np.cumsum(costs) // _CELLS_AT_ONCE, return_index=True)
    return (entities[start:end] for start, end in pairwise([*starts, len(entities)]))


def _on_shared_labels(features: Features) -> tuple[Sequence[str], Cells, Cells]:
    """The dimensions of entities and those of situations, numbered by one list of labels."""
    hooks = features.of_entities, features.of_situations
    labels, places = merged([hook.labels for hook in hooks])
    matrices = []
    for hook, own in zip(hooks, places, strict=True):
        cells = hook.matrix
        columns = cells.columns if len(own) == len(labels) else own.take(cells.columns)
        matrices.append(Cells(cells.rows, columns, (cells.shape[0], len(labels))))
    return labels, matrices[0], matrices[1]


def _in_order(matrix: Sparse) -> Cells:
    return Cells.of(matrix.tocsc().tocsr())  # the quickest way to sorted indices
