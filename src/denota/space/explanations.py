"""A vector opened into its dimensions, and a similarity into those that carry it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from denota.files.tables import Table, printable
from denota.space.blocks import Block
from denota.space.cells import Mask
from denota.space.counts import plain_number
from denota.space.joining import Join
from denota.space.matrices import Floats, dense, ratio, squared_lengths
from denota.space.measures import compare
from denota.space.origin import Proof
from denota.space.vectors import BlockRow, Vector


class Cell(NamedTuple):
    """One dimension of a vector, with its raw count where it has one."""

    dimension: str
    weight: float
    count: int | float | None  # type: ignore[assignment]


class Contribution(NamedTuple):
    """What one dimension adds to a cosine, and both words' raw counts in it."""

    dimension: str
    contribution: float
    left_count: int | float | None
    right_count: int | float | None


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
        """What the dimensions that are not among `parts` contribute."""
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
    """`entities` are a few of the `count` that a cell counts, and `proof` is that of the first.

    In a space of occurrences they are witnesses, and the cell's `value` may be a sum over them.
    """

    row: str
    dimension: str
    value: int | float
    count: int
    entities: list[str]
    proof: Proof | None
    notes: Sequence[str]
    kind: str = "entities"
    """Or `witnesses`."""
    amounts: list[int | float] | None = None
    """If the cell is a sum, what each listed witness adds. The largest come first."""

    @property
    def witnesses(self) -> list[str]:
        """Another name for `entities`."""
        return self.entities

    def to_json(self) -> dict[str, Any]:
        cell = {name: getattr(self, name) for name in ("row", "dimension", "value", "count")}
        cell |= {"amounts": self.amounts} if self.amounts else {}
        return cell | {self.kind: self.entities, "proof": self.proof and self.proof.to_json()}

    def __repr__(self) -> str:
        title = printable(f"cell({self.row}, {self.dimension}) = {self.value:,}")
        if self.proof is None:
            return title
        more = self.count - len(self.entities)
        amounts = [f" ({amount:,})" for amount in self.amounts] if self.amounts else repeat("")
        listed = ", ".join(map(str.__add__, self.entities, amounts)) + (
            f" and {more:,} more" if more else ""
        )
        return f"{title}\n{self.kind}: {printable(listed)}\n\n{self.proof}"


def salient(join: Join, vector: Vector, count: int) -> list[Cell]:
    rows, weights = join.block_rows(vector), []
    for block, row in zip(join.blocks, rows, strict=True):
        weights.append(dense(row.weighted)[0] * join.scale(block, squared_lengths(row.weighted)))
    return [
        Cell(label, weight, raw_count(rows[block], column))
        for label, weight, (block, column) in _strongest(join.blocks, weights, count, np.positive)
    ]


def explain_similarity(
    join: Join, left: Vector, right: Vector, count: int
) -> SimilarityExplanation:
    lengths = np.sqrt(squared_lengths(left.values) * squared_lengths(right.values))
    shares, absent = [], 0.0
    # Each word's cells are weighed against the other's vector; the mean is symmetric.
    both_ways = zip(_traced(join, left, right), _traced(join, right, left), strict=True)
    for (one, one_has), (other, other_has) in both_ways:
        traced, present = ratio(one + other, 2 * lengths), one_has | other_has
        absent += float(traced[~present].sum())
        shares.append(traced * present)
    lefts, rights = join.block_rows(left), join.block_rows(right)
    parts = [
        Contribution(label, share, raw_count(lefts[at], column), raw_count(rights[at], column))
        for label, share, (at, column) in _strongest(join.blocks, shares, count, np.abs)
    ]
    cosine = float(compare(left.values, right.values, "cosine")[0])
    return SimilarityExplanation(
        left.label, right.label, cosine, parts, absent, [*left.notes, *right.notes]
    )


def raw_count(row: BlockRow, column: int) -> int | float | None:
    return None if row.counts is None else plain_number(row.counts[0, column])


def _traced(join: Join, vector: Vector, other: Vector) -> Iterator[tuple[Floats, Mask]]:
    """For each block, the dot product split among its dimensions, and which ones `vector` has."""
    terms, pieces = join.terms(vector), join.split(other.values)
    for at, block in enumerate(join.blocks):
        width = terms[0][1][at].weighted.shape[1]
        traced, present = np.zeros(width), np.zeros(width, bool)
        for factor, rows in terms:
            weighted = rows[at].weighted
            scale = join.scale(block, squared_lengths(block.project(weighted)))
            traced += factor * scale * block.trace(weighted, pieces[at])
            present[weighted.indices] = True
        yield traced, present


def _strongest(
    blocks: Sequence[Block], values: Sequence[Floats], count: int, strength: np.ufunc
) -> Iterator[tuple[str, float, tuple[int, int]]]:
    """The labels with the strongest sums over the blocks, highest first, each with a place."""
    sums: dict[str, float] = defaultdict(float)
    places = {}
    for number, (block, row) in enumerate(zip(blocks, values, strict=True)):
        labels, columns = block.dimensions, np.flatnonzero(abs(row) > 1e-9)
        if len(blocks) == 1 and len(columns) > count:  # no other block can add to a weak one
            strengths = strength(row[columns])
            columns = columns[strengths >= np.partition(strengths, -count)[-count] - 1e-9]
        for column, value in zip(columns.tolist(), row[columns].tolist(), strict=True):
            sums[labels[column]] += value
            places[labels[column]] = number, column
    rounded = np.round(list(sums.values()), 9)
    ranked = zip((-strength(rounded)).tolist(), (-rounded).tolist(), sums, strict=True)
    for *_, label in sorted(nsmallest(count, ranked), key=lambda entry: entry[1:]):
        yield label, sums[label], places[label]
