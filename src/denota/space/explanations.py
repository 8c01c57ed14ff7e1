"""A similarity opened into dimensions, and a cell opened into entities."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from heapq import nsmallest
from typing import Any, NamedTuple

import numpy as np

from denota.errors import DenotaError, UnknownWordError
from denota.files.tables import Table, printable
from denota.space.blocks import Block
from denota.space.counts import bearers, extension
from denota.space.joining import Join
from denota.space.labels import loosely, row_names
from denota.space.matrices import Floats, dense, normalise, ratio, squared_lengths
from denota.space.measures import compare
from denota.space.origin import Origin, Proof
from denota.space.vectors import Part, Vector


class Cell(NamedTuple):
    dimension: str
    weight: float
    count: int | None  # type: ignore[assignment]


class Contribution(NamedTuple):
    dimension: str
    contribution: float
    left_count: int | None
    right_count: int | None


@dataclass(frozen=True, repr=False)
class SimilarityExplanation:
    """The contributions of `parts` and `rest` add up to the cosine."""

    left: str
    right: str
    similarity: float
    parts: list[Contribution]
    absent: float
    """How much of `rest` is due to what both lack, which a centred space takes for likeness."""
    notes: Sequence[str]

    @property
    def rest(self) -> float:
        return round(self.similarity - sum(part.contribution for part in self.parts), 12)

    def to_json(self) -> dict[str, Any]:
        parts = [part._asdict() for part in self.parts]
        pair = {"left": self.left, "right": self.right, "similarity": self.similarity}
        return pair | {"dimensions": parts, "rest": self.rest, "absent": self.absent}

    def __repr__(self) -> str:
        rows: list[Sequence[Any]] = [
            *self.parts,
            ("(all others)", self.rest - self.absent, None, None),
        ]
        if self.absent:
            rows.append(("(absent from both)", self.absent, None, None))
        table = Table(["dimension", "contribution", self.left, self.right], rows)
        title = printable(f"cosine({self.left}, {self.right}) = {self.similarity:.4f}")
        return f"{title}\n{table.text()}"


@dataclass(frozen=True, repr=False)
class CellExplanation:
    """`entities` are the first few of the `count`, and `proof` is that of the first."""

    row: str
    dimension: str
    count: int
    entities: list[str]
    proof: Proof | None
    notes: Sequence[str]

    def to_json(self) -> dict[str, Any]:
        cell = {"row": self.row, "dimension": self.dimension, "count": self.count}
        return cell | {"entities": self.entities, "proof": self.proof and self.proof.to_json()}

    def __repr__(self) -> str:
        title = printable(f"cell({self.row}, {self.dimension}) = {self.count:,}")
        if self.proof is None:
            return title
        more = self.count - len(self.entities)
        entities = ", ".join(self.entities) + (f" and {more:,} more" if more else "")
        return f"{title}\nentities: {printable(entities)}\n\n{self.proof}"


def salient(join: Join, vector: Vector, count: int) -> list[Cell]:
    weights = []
    for block, part in zip(join.blocks, vector.parts, strict=True):
        joined = normalise(part.weighted) * join.scale(block, np.ones((1, 1)))[0]
        weights.append(dense(joined if len(join.blocks) > 1 else part.weighted)[0])
    return [
        Cell(label, weight, _count(vector.parts[block], column))
        for label, weight, (block, column) in _strongest(join.blocks, weights, count)
    ]


def explain_similarity(
    join: Join, left: Vector, right: Vector, count: int
) -> SimilarityExplanation:
    lengths = np.sqrt(squared_lengths(left.values) * squared_lengths(right.values))
    shares, absent = [], 0.0
    for block, one, other in zip(join.blocks, left.parts, right.parts, strict=True):
        first, second = block.project(one.weighted), block.project(other.weighted)
        # Each word's cells are weighed against the other's vector; the mean is symmetric.
        traced = block.trace(one.weighted, dense(second)[0])
        traced = (traced + block.trace(other.weighted, dense(first)[0])) / 2
        traced *= ratio(join.scale(block, first) * join.scale(block, second), lengths)
        present = np.zeros(len(traced), bool)
        present[one.weighted.indices] = present[other.weighted.indices] = True
        absent += float(traced[~present].sum())
        shares.append(traced * present)
    parts = [
        Contribution(label, share, _count(left.parts[at], column), _count(right.parts[at], column))
        for label, share, (at, column) in _strongest(join.blocks, shares, count)
    ]
    cosine = float(compare(left.values, right.values, "cosine")[0])
    return SimilarityExplanation(
        left.label, right.label, cosine, parts, absent, [*left.notes, *right.notes]
    )


def explain_cell(
    join: Join, origin: Origin, vector: Vector, dimension: str, count: int
) -> CellExplanation:
    block, label = find_dimension(join.blocks, dimension)
    if block is None:
        own = [cell.dimension for cell in salient(join, vector, 2000)]
        cause = f"the space has no dimension {dimension!r}"
        raise UnknownWordError(cause, map(printable, get_close_matches(dimension, own, 3)))
    rules = block.header["rules"]
    features = origin.features(rules)
    members = vector.entities
    if vector.row is not None:
        names, targets = row_names(features.targets.labels), features.targets.matrix
        members = extension(targets, names.index(vector.label) if vector.label in names else -1)
    if members is None:
        raise DenotaError("a composed vector has no entities behind its cells")
    codes = np.intersect1d(members, bearers(features, label))
    entities = origin.ids(codes[:count])
    proof = origin.why(rules, entities[0], label) if entities else None
    return CellExplanation(vector.label, label, len(codes), entities, proof, vector.notes)


def find_dimension(blocks: Sequence[Block], typed: str) -> tuple[Block | None, str]:
    """The first block that has a dimension, and its label, however it was quoted or spaced."""
    for block in blocks:
        if typed in block.dimensions:
            return block, typed
    wanted = loosely(typed)
    words = re.findall(r"[^\W_]+", " ".join(wanted))
    for block in blocks:
        labels = block.dimensions
        for word in words:  # few of a million labels are worth taking apart
            labels = [label for label in labels if word in label.lower()]
        for label in labels:
            if loosely(label) == wanted:
                return block, label
    return None, typed


def _strongest(
    blocks: Sequence[Block], values: Sequence[Floats], count: int
) -> Iterator[tuple[str, float, tuple[int, int]]]:
    """The labels with the largest sums over the blocks, each with a place it is in."""
    sums: dict[str, float] = defaultdict(float)
    places = {}
    for number, (block, row) in enumerate(zip(blocks, values, strict=True)):
        labels, columns = block.dimensions, np.flatnonzero(abs(row) > 1e-9)
        if len(blocks) == 1 and len(columns) > count:  # no other block can add to a weak one
            columns = columns[row[columns] >= np.partition(row[columns], -count)[-count] - 1e-9]
        for column, value in zip(columns.tolist(), row[columns].tolist(), strict=True):
            sums[labels[column]] += value
            places[labels[column]] = number, column
    for label in nsmallest(count, sums, key=lambda label: (-round(sums[label], 9), label)):
        yield label, sums[label], places[label]


def _count(part: Part, column: int) -> int | None:
    return None if part.counts is None else round(part.counts[0, column])
