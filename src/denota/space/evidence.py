"""A cell opened into what was counted there, with a proof from the block's own world."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np

from denota.errors import DenotaError, UnknownWordError
from denota.files.tables import printable
from denota.space.blocks import Block
from denota.space.counts import plain_number
from denota.space.entities import bearers
from denota.space.explanations import CellExplanation, raw_count, salient
from denota.space.joining import Join
from denota.space.labels import loosely, row_names
from denota.space.matrices import Indices
from denota.space.origin import Origin, Proof, Rules
from denota.space.vectors import BlockRow, Vector


class _Found(NamedTuple):
    total: int = 0
    shown: Sequence[str] = ()
    proof: Proof | None = None
    amounts: list[int | float] | None = None


def explain_cell(
    join: Join, origins: Sequence[Origin], vector: Vector, dimension: str, shown: slice
) -> CellExplanation:
    rows = join.block_rows(vector)
    if vector.row is None and vector.size is None:
        raise DenotaError(f"{vector.label} is made of other vectors: open their cells instead")
    if not (places := list(find_dimension(join.blocks, dimension))):
        own = [cell.dimension for cell in salient(join, vector, 2000)]
        cause = f"the space has no dimension {dimension!r}"
        raise UnknownWordError(cause, map(printable, get_close_matches(dimension, own, 3)))
    # Several blocks may have the dimension, and only some of them the row.
    at, column = max(places, key=lambda place: bool(raw_count(rows[place[0]], place[1])))
    block, origin = join.blocks[at], origins[at]
    rules, label = block.header["rules"], block.dimensions[column]
    kind = "witnesses" if block.counts_witnesses else "entities"
    if (counts := rows[at].counts) is None or not counts.nnz:
        found = _Found()
    elif block.counts_witnesses:
        found = _witnesses(origin, rules, vector.label, label, shown)
    else:
        found = _entities(origin, rules, vector.label, rows[at], label, shown)
    value = raw_count(rows[at], column) or 0
    total, listed, proof, amounts = found
    notes = list(vector.notes)
    if amounts is None and total != value:  # as when a cut was read otherwise in format 1
        notes.append(
            f"the cell holds {value:,}, but its rules now give {total:,}. Count the space again"
        )
    return CellExplanation(
        vector.label, label, value, total, list(listed), proof, notes, kind, amounts
    )


def _entities(
    origin: Origin, rules: Rules, word: str, row: BlockRow, dimension: str, shown: slice
) -> _Found:
    features, members = origin.features(rules), row.entities
    if members is None:
        target = row_names(features.targets.labels).index(word)
        members = features.targets.matrix.rows_having(target)
    codes: Indices = np.intersect1d(members, bearers(features, dimension))
    entities = origin.ids(codes[shown])
    proof = origin.why(rules, entities[0], dimension) if entities else None
    return _Found(len(codes), entities, proof)


def _witnesses(origin: Origin, rules: Rules, word: str, dimension: str, shown: slice) -> _Found:
    occurrences = origin.features(rules).occurrences
    assert occurrences is not None
    row, column = _term(occurrences.rows, word), _term(occurrences.dimensions, dimension)
    if row is None or column is None:
        return _Found()
    witnesses = origin.witnesses(rules, row, column)
    listed = sorted(witnesses, key=lambda witness: -abs(witnesses[witness]))[shown]
    proof = origin.why_occurrence(rules, listed[0], row, column) if listed else None
    is_sum = any(amount != 1 for amount in witnesses.values())
    amounts = [plain_number(witnesses[witness]) for witness in listed] if is_sum else None
    return _Found(len(witnesses), listed, proof, amounts)


def _term(labels: Sequence[str], name: str) -> str | None:
    """The label that `row_names` gives this name."""
    names = row_names(labels)
    return labels[names.index(name)] if name in names else None


def find_dimension(blocks: Sequence[Block], typed: str) -> Iterator[tuple[int, int]]:
    """Each block that has a dimension, with its column, however it was quoted or spaced."""
    exact = (label for label in (typed, f"({typed})") for b in blocks if label in b.dimensions)
    if (label := next(exact, None)) is None:
        label = next(filter(None, (_spelling(block.dimensions, typed) for block in blocks)), None)
    for at, block in enumerate(blocks):
        if label is not None and label in block.dimensions:
            yield at, block.dimensions.index(label)


def _spelling(labels: list[str], typed: str) -> str | None:
    wanted = loosely(typed)
    for word in re.findall(r"[^\W_]+", " ".join(wanted)):
        labels = [label for label in labels if word in label.lower()]  # far quicker than `loosely`
    return next((label for label in labels if loosely(label) == wanted), None)
