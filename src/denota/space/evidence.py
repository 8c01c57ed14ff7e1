"""A cell opened into what was counted there, with a proof from the block's own world."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

import numpy as np

from denota.errors import DenotaError, UnknownWordError
from denota.files.tables import printable
from denota.space.blocks import Block
from denota.space.cells import Cells
from denota.space.entities import bearers
from denota.space.explanations import CellExplanation, raw_count, salient
from denota.space.joining import Join
from denota.space.labels import loosely, row_names
from denota.space.matrices import Indices
from denota.space.origin import Origin
from denota.space.vectors import Vector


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
    if not raw_count(rows[at], column):
        return CellExplanation(vector.label, label, 0, [], None, vector.notes)
    features, members = origin.features(rules), rows[at].entities
    if members is None:
        row = row_names(features.targets.labels).index(vector.label)
        members = Cells.of(features.targets.matrix).rows_having(row)
    codes: Indices = np.intersect1d(members, bearers(features, label))
    entities = origin.ids(codes[shown])
    proof = origin.why(rules, entities[0], label) if entities else None
    return CellExplanation(vector.label, label, len(codes), entities, proof, vector.notes)


def find_dimension(blocks: Sequence[Block], typed: str) -> Iterator[tuple[int, int]]:
    """Each block that has a dimension, with its column, however it was quoted or spaced."""
    if any(typed in block.dimensions for block in blocks):
        label: str | None = typed
    else:
        label = next(filter(None, (_spelling(block.dimensions, typed) for block in blocks)), None)
    for at, block in enumerate(blocks):
        if label is not None and label in block.dimensions:
            yield at, block.dimensions.index(label)


def _spelling(labels: list[str], typed: str) -> str | None:
    wanted = loosely(typed)
    for word in re.findall(r"[^\W_]+", " ".join(wanted)):
        labels = [label for label in labels if word in label.lower()]  # far quicker than `loosely`
    return next((label for label in labels if loosely(label) == wanted), None)
