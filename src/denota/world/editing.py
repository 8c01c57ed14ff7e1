"""New worlds from old: the union of two, and one without some facts."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.errors import DenotaError
from denota.world.builder import DEFAULT_SITUATION
from denota.world.columns import Column, Mask, among, pairs
from denota.world.facts import Facts, Table, column_sorts
from denota.world.names import Names
from denota.world.options import ImportOptions
from denota.world.readers.formats import Import
from denota.world.statements import own_types
from denota.world.subworld import restrict


def union(*parts: Facts | str | Any, nouns: Collection[str] = ()) -> Facts:
    """All the facts of some worlds, texts and frames. An id names the same entity in each."""
    reading = Import(options=ImportOptions(cells_are_ids=True, nouns=nouns))
    for number, part in enumerate(parts, 1):
        if isinstance(part, Facts):
            reading.add_facts(part, f"world {number}")
        elif isinstance(part, str):
            reading.add_text(part, "<text>")
        else:
            reading.add_frame(part, "data frame")
    return reading.finish()


def extended(facts: Facts, *parts: Facts | str | Any) -> Facts:
    """The world with more facts, in which `dog(rex)` is a type if its `dog` is only that."""
    words = _words(facts) | facts.declared
    nouns = {word for word, kind in words if kind == "n" and (word, "a") not in words}
    return union(facts, *parts, nouns=nouns)


def without(facts: Facts, unwanted: Facts) -> Facts:
    """The world less some facts, each of which it must have.

    A fact written in no situation goes from every situation. An entity of which `unwanted` says
    nothing goes with all that is said of it. A word whose last fact goes is still known.
    """
    removal = _Removal(facts, unwanted)
    for name in ("types", *unwanted.fact_tables):
        removal.remove_facts(name)
    removal.remove_entities()
    return removal.result()


class _Removal:
    def __init__(self, facts: Facts, unwanted: Facts) -> None:
        self.facts, self.unwanted = facts, unwanted
        self.tables = {name: facts.table(name) for name in ("types", "presence", "boxes")}
        self.tables |= {name: facts.table(name) for name in facts.fact_tables}
        entities = _codes(unwanted.entities, facts.entities)
        code_of = {value: len(facts.entities) + at for at, value in enumerate(facts.values)}
        values = np.array([code_of.get(value, -1) for value in unwanted.values], np.int32)
        self.codes = {
            "entity": entities,
            "term": np.append(entities, values),
            "label": _codes(unwanted.labels, facts.labels),
            "situation": _codes(unwanted.situations, facts.situations),
        }

    def remove_facts(self, name: str) -> None:
        rows = self.unwanted.table(name)
        found = self._drop(name, rows)
        if name == "stated1":  # `dog(fido)` is true of a type too
            found |= self._drop("types", rows[:2])
        for row in rows.T[~found][:1]:
            terms = self.unwanted.terms(row[1 : 2 if name == "types" else -1])
            fact = f"{self.unwanted.labels[row[0]]}({', '.join(map(str, terms))})"
            raise DenotaError(f"{fact} cannot be removed: the world does not state it there")

    def remove_entities(self) -> None:
        unwanted, present = self.unwanted, self.tables["presence"]
        mentioned = [unwanted.table(name)[1:-1].ravel() for name in unwanted.fact_tables]
        rows = unwanted.table("presence")
        rows = rows[:, ~np.isin(rows[0], np.concatenate([unwanted.table("types")[1], *mentioned]))]
        for entity in rows[0, ~self._drop("presence", rows)][:1]:
            cause = "cannot be removed: the world has no such entity there"
            raise DenotaError(f"{unwanted.entities[entity]} {cause}")
        gone = np.setdiff1d(pairs(*present), pairs(*self.tables["presence"]), assume_unique=True)
        for name in ("boxes", *self.facts.fact_tables) if len(gone) else ():
            table, sorts = self.tables[name], column_sorts(name)
            situation = table[sorts.index("situation")]
            places = (table[at] for at, sort in enumerate(sorts) if sort in ("entity", "term"))
            lost = np.any([among(pairs(place, situation), gone) for place in places], axis=0)
            self.tables[name] = table[:, ~lost]

    def result(self) -> Facts:
        facts, tables = self.facts, self.tables
        synsets = facts.table("synsets")
        tables["synsets"] = synsets[
            :,
            among(pairs(own_types(facts), synsets[1]), pairs(*tables["types"]))
            | among(pairs(*synsets), pairs(*facts.table("assumed"))),
        ]
        members = {**facts.members, **tables}
        left = restrict(Facts(members, "", {}), np.arange(len(facts.situations)))
        emptied = [list(word) for word in _words(facts) - _words(left)]
        return union(Facts({**left.members, "declared": [*left.declared, *emptied]}, "", {}))

    def _drop(self, name: str, rows: Table) -> Mask:
        """Remove the rows from a table. Returns which of them it had."""
        sorts, table = column_sorts(name), self.tables.get(name, self.facts.table(name))
        wanted = np.array(
            [self.codes[sort][column] for sort, column in zip(sorts, rows, strict=True)]
        )
        main = self.unwanted.situations.find(DEFAULT_SITUATION)
        anywhere = (rows[-1] == main) & (sorts[-1] == "situation")
        near = np.flatnonzero(np.isin(table[0], wanted[0]))
        found, kept = np.zeros(len(anywhere), np.bool_), np.ones(table.shape[1], np.bool_)
        for some, width in ((anywhere, len(sorts) - 1), (~anywhere, len(sorts))):
            ours, theirs = _as_items(table[:width, near]), _as_items(wanted[:width, some])
            found[some] = np.isin(theirs, ours)
            kept[near[np.isin(ours, theirs)]] = False
        self.tables[name] = table[:, kept]
        return found


def _codes(names: Names, known: Names) -> Column:
    """Each name's code among the known ones, or -1."""
    return np.array([-1 if code is None else code for code in map(known.find, names)], np.int32)


def _as_items(table: Column) -> NDArray[np.void]:
    """Each row as one item, so that NumPy can look for it among others."""
    return np.ascontiguousarray(table.T, np.int32).view(f"V{4 * len(table)}").ravel()


def _words(facts: Facts) -> set[tuple[str, str | int]]:
    kinds: dict[str, str | int] = {name: len(column_sorts(name)) - 2 for name in facts.fact_tables}
    kinds = {name: "a" if kind == 1 else kind for name, kind in kinds.items()} | {"types": "n"}
    return {
        (word, kind)
        for name, kind in kinds.items()
        for word in facts.labels.take(np.flatnonzero(np.bincount(facts.table(name)[0])).astype("i"))
    }
