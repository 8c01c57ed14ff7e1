"""A phrase's vector three ways: from its denotation, by addition and by multiplication."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import zip_longest
from typing import Any

from denota.files.tables import Table, printable
from denota.space.joining import Join
from denota.space.vectors import Neighbour, Part, Vector
from denota.wording import counted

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


def combine(join: Join, vectors: Sequence[Vector]) -> dict[str, Vector]:
    """Words are combined before any reduction, as a product of SVD's signed axes means nothing."""
    combined = {}
    for method, (sign, operation) in _OPERATIONS.items():
        by_block = zip(*(vector.parts for vector in vectors), strict=True)
        parts = [
            Part(reduce(operation, (part.weighted for part in each)), None) for each in by_block
        ]
        label = sign.join(vector.label for vector in vectors)
        combined[method] = Vector(label, join.place(parts), parts.copy)
    return combined
