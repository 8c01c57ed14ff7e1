"""A world's facts, in columns of integers."""

import hashlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.world.labels import capitalised, tidy
from denota.world.names import Codes, Names

Table = NDArray[np.int32]
"""Shape (columns, rows), so `label, entity = table` unpacks it. Rows are distinct and sorted."""

Number = int | float

COLUMNS = {
    "presence": ("entity", "situation"),
    "types": ("label", "entity"),
    "synsets": ("label", "entity"),
    "assumed": ("label", "entity"),
    "classes": ("label", "label"),
    "names": ("label", "entity"),
    "boxes": ("entity", "situation", "number", "number", "number", "number"),
}


class Image(NamedTuple):
    url: str | None
    width: int | None
    height: int | None


class Facts:
    """An immutable world. The same facts give the same members, whatever order they came in.

    `members` is what a saved world holds, and may load lazily. An absent table is empty.

    entities, situations, labels   each as `NAME.numbers` and `NAME.texts`: see `Names`
    presence   each situation's domain; every entity is in at least one
    types      `building`: a synset without its sense, or a type given without one
    synsets    `building.n.01`; a type given without a sense has its first, if WordNet has one
    assumed    the rows of `synsets` that are such first senses, and that no source stated
    classes    a graph's subclasses, each with a class directly above it
    names      what the source called the entity, tidied like any label
    boxes      x, y, width and height
    statedN    label, N entities and a situation: attributes (1), relations (2) and wider ones
    valuedN    as `statedN`, for facts with a number in some place. There a code `c` beyond the
               entities' stands for `values[c - len(entities)]`
    values     the distinct numbers that the world states, in order
    graph      true in a knowledge graph, whose ids and types are not WordNet's nouns
    declared   [label, kind] for words that may be true of nothing; kind is `n` for a type, `a`
               for an attribute, or a relation's number of places
    images     {situation id: [url, width, height]}

    `digest` is the hash by which a space knows its world. It covers every member but `assumed`,
    so that sources give the digest that they gave in format 1. `summary` tells of the import.
    """

    def __init__(self, members: Mapping[str, Any], digest: str, summary: Mapping[str, Any]) -> None:
        self.members, self.digest, self.summary = members, digest, summary

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled whole, as a saved world's file may be gone or changed by then."""
        return Facts, (dict(self.members), self.digest, self.summary)

    @cached_property
    def entities(self) -> Names:
        return self._names("entities")

    @cached_property
    def situations(self) -> Names:
        return self._names("situations")

    @cached_property
    def labels(self) -> Names:
        return self._names("labels")

    @cached_property
    def arities(self) -> list[int]:
        """Each N that has a `statedN` table."""
        return self._arities("stated")

    @cached_property
    def valued_arities(self) -> list[int]:
        """Each N that has a `valuedN` table."""
        return self._arities("valued")

    @property
    def fact_tables(self) -> list[str]:
        """The names of all `statedN` and `valuedN` tables."""
        return sorted(filter(holds_facts, self.members))

    @cached_property
    def values(self) -> list[Number]:
        return list(self.members.get("values", ()))

    @property
    def is_graph(self) -> bool:
        return "graph" in self.members

    @cached_property
    def cache_key(self) -> str:
        """A hash of all that can change an answer: the digest, and which senses are assumed."""
        return hashlib.sha256(self.digest.encode() + self.table("assumed").tobytes()).hexdigest()

    @cached_property
    def declared(self) -> frozenset[tuple[str, str | int]]:
        return frozenset((label, kind) for label, kind in self.members.get("declared", ()))

    def word(self, text: str) -> str:
        """The label that a user means: `tidy`, unless the world tells `P` from `p`."""
        is_apart = text != text.lower() and self._has_word(capitalised(text))
        return capitalised(text) if is_apart and self._has_word(tidy(text)) else tidy(text)

    def table(self, name: str) -> Table:
        if name not in self.members:
            return np.empty((len(column_sorts(name)), 0), np.int32)
        table: Table = self.members[name]
        return table

    def labelled(self, name: str, label: str) -> Table:
        """The rows of a table that carry one label, less the label's column."""
        table, code = self.table(name), self.labels.find(label)
        return table[1:, :0] if code is None else rows_of(table, code)[1:]

    def terms(self, codes: Codes) -> list[str | Number]:
        """The ids and numbers that codes from a `valuedN` or `statedN` table stand for."""
        split = len(self.entities)
        ids = iter(self.entities.take(codes[codes < split]))
        return [next(ids) if code < split else self.values[code - split] for code in codes.tolist()]

    def image(self, situation: str) -> Image | None:
        found = self.members.get("images", {}).get(situation)
        return Image(*found) if found else None

    def _has_word(self, word: str) -> bool:
        return word in self.labels or any(word == label for label, _ in self.declared)

    def _arities(self, kind: str) -> list[int]:
        return sorted(int(name[len(kind) :]) for name in self.members if name.startswith(kind))

    def _names(self, name: str) -> Names:
        return Names(self.members[f"{name}.numbers"], self.members[f"{name}.texts"])


def holds_facts(table: str) -> bool:
    """Whether a table is a `statedN` or a `valuedN`."""
    return table.startswith(("stated", "valued"))


def column_sorts(name: str) -> tuple[str, ...]:
    """What each column of a table holds.

    That is the code of a `label`, `entity`, `situation` or `term` (an entity or a value), or else
    a plain `number`.
    """
    if holds_facts(name):
        place = "entity" if name.startswith("stated") else "term"
        return ("label", *[place] * int(name[6:]), "situation")
    return COLUMNS[name]


def rows_of(table: Table, code: int) -> Table:
    """The rows whose first column is `code`."""
    # A key of another integer type would make NumPy copy the whole column.
    start, end = np.searchsorted(table[0], np.array([code, code + 1], np.int32))
    return table[:, start:end]
