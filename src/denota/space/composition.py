"""A phrase's vector three ways: from its denotation, by addition and by multiplication."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from denota.errors import DenotaError
from denota.files.tables import Table, printable
from denota.space.formulas import EmptyDenotationError, Formulas, conjunction, is_formula
from denota.space.joining import Join
from denota.space.rows import predication
from denota.space.vectors import BlockRow, Neighbour, Vector
from denota.wording import counted

if TYPE_CHECKING:
    from denota.space.space import Space

_OPERATIONS = {"additive": (" + ", operator.add), "multiplicative": (" * ", operator.mul)}


@dataclass(frozen=True, repr=False)
class Composition:
    """Keyed by method: `denotation` (where the phrase has one), `additive`, `multiplicative`."""

    vectors: dict[str, Vector]
    neighbours: dict[str, list[Neighbour]]
    agreement: dict[str, float]
    """Each composed vector's cosine with the denotation's."""
    notes: Sequence[str]

    def to_json(self) -> dict[str, Any]:
        return {
            method: {
                "label": vector.label,
                "entities": vector.size,
                "cosine_with_denotation": self.agreement.get(method),
                "neighbours": [neighbour._asdict() for neighbour in self.neighbours[method]],
            }
            for method, vector in self.vectors.items()
        }

    def __repr__(self) -> str:
        lines = []
        for method, vector in self.vectors.items():
            aside = f" ({counted(vector.size, 'entity', 'entities')})" if vector.size else ""
            if method in self.agreement:
                aside = f" (cosine with the denotation {self.agreement[method]:.4f})"
            lines.append(printable(f"{method}: {vector.label}{aside}"))
        header = [name for method in self.vectors for name in (method, "cosine")]
        ranks = zip_longest(*self.neighbours.values(), fillvalue=("", None))
        rows: list[list[Any]] = [[cell for entry in rank for cell in entry] for rank in ranks]
        return "\n".join([*lines, "", Table(header, rows).text()])


def compose(
    space: Space, join: Join, formulas: Formulas, words: Sequence[str], count: int
) -> Composition:
    if len(words) < 2:
        raise DenotaError("composition needs two words or more, such as: black dog")
    parts = [_constituent(space, formulas, w, at < len(words)) for at, w in enumerate(words, 1)]
    vectors, agreement = _combined(join, parts), {}
    notes = [note for part in parts for note in part.notes]
    if formulas.worlds:
        try:
            whole = formulas.vector(conjunction(words))
        except EmptyDenotationError:
            notes.append(f"{conjunction(words)} is true of nothing")
        else:
            notes += whole.notes
            agreement = {name: space.similarity(whole, made) for name, made in vectors.items()}
            vectors = {"denotation": whole, **vectors}
    nearest = {method: space.neighbours(vector, count) for method, vector in vectors.items()}
    return Composition(vectors, nearest, agreement, list(dict.fromkeys(notes)))


def _constituent(space: Space, formulas: Formulas, word: str, is_modifier: bool) -> Vector:
    """A word of a phrase. An adjective seldom has a row, so its bearers stand in for one."""
    if not formulas.worlds or is_formula(word):
        return space.vector(word)
    if is_modifier and any(world.knows(word, "a") for world in formulas.worlds):
        word += ".a"  # the `orange` of `orange cat` is no fruit
    return space.vector(word if word in space else predication(word))


def _combined(join: Join, vectors: Sequence[Vector]) -> dict[str, Vector]:
    """Words are combined before any reduction, as a product of SVD's signed axes means nothing."""
    by_block = list(zip(*map(join.block_rows, vectors), strict=True))
    combined = {}
    for method, (sign, operation) in _OPERATIONS.items():
        rows = [BlockRow(reduce(operation, (row.weighted for row in own))) for own in by_block]
        combined[method] = join.new_vector(sign.join(vector.label for vector in vectors), rows)
    return combined
