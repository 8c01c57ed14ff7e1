"""A world's facts, in columns of integers."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.world.names import Names

Table = NDArray[np.int32]
"""Shape (columns, rows), so `label, entity = table` unpacks it. Rows are distinct and sorted."""

COLUMNS = {
    "presence": ("entity", "situation"),
    "types": ("label", "entity"),
    "synsets": ("label", "entity"),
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
    names      what the source called the entity, tidied like any label
    boxes      x, y, width and height
    statedN    label, N entities and a situation: attributes (1), relations (2) and wider ones
    declared   [label, kind] for words that may be true of nothing; kind is `n` for a type, `a`
               for an attribute, or a relation's number of places
    images     {situation id: [url, width, height]}

    `digest` is a hash of the members. `summary` tells of the import, and is no part of the hash.
    """

    def __init__(self, members: Mapping[str, Any], digest: str, summary: Mapping[str, Any]) -> None:
        self.members, self.digest, self.summary = members, digest, summary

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
        return sorted(int(name[6:]) for name in self.members if name.startswith("stated"))

    @cached_property
    def declared(self) -> frozenset[tuple[str, str | int]]:
        return frozenset((label, kind) for label, kind in self.members.get("declared", ()))

    def table(self, name: str) -> Table:
        if name not in self.members:
            return np.empty((len(column_sorts(name)), 0), np.int32)
        table: Table = self.members[name]
        return table

    def labelled(self, name: str, label: str) -> Table:
        """The rows of a table that carry one label, less the label's column."""
        table, code = self.table(name), self.labels.find(label)
        return table[1:, :0] if code is None else rows_of(table, code)[1:]

    def image(self, situation: str) -> Image | None:
        found = self.members.get("images", {}).get(situation)
        return Image(*found) if found else None

    def _names(self, name: str) -> Names:
        return Names(self.members[f"{name}.numbers"], self.members[f"{name}.texts"])


def column_sorts(name: str) -> tuple[str, ...]:
    """What each column of a table numbers: `label`, `entity`, `situation` or a plain `number`."""
    if name.startswith("stated"):
        return ("label", *["entity"] * int(name[6:]), "situation")
    return COLUMNS[name]


def rows_of(table: Table, code: int) -> Table:
    """The rows whose first column is `code`."""
    # A key of another integer type would make NumPy copy the whole column.
    start, end = np.searchsorted(table[0], np.array([code, code + 1], np.int32))
    return table[:, start:end]
