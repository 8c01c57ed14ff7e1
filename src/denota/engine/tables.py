"""The stored predicates of base.pl, each as a view of a world's columns or of WordNet's links."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from denota.world import wordnet
from denota.world.browse import label_counts, without_repeats
from denota.world.columns import distinct_rows, pairs
from denota.world.facts import Facts, Table, rows_of
from denota.world.labels import synset_type

SITUATED = "_in"
"""Ends the name of a stored predicate's twin, whose last argument is a situation."""

LABELS = frozenset({"type", "synset", "attribute", "relation", "value", "name"})
"""The sorts of label, each named after the predicate that holds such labels."""

STATED = ("attribute", "relation", "value", "box")
"""What holds only in the situations that state it. Types hold wherever an entity appears."""

TAXONOMY = ("hypernym", "sense")
"""Tables that speak of synsets and nouns, and of no entity."""

_SORTS = {
    "entity": ("entity",),
    "situation": ("situation",),
    "in_situation": ("entity", "situation"),
    "type": ("entity", "type"),
    "synset": ("entity", "synset"),
    "stated_synset": ("entity", "synset"),
    "attribute": ("entity", "attribute"),
    "entity_name": ("entity", "name"),
    "box": ("entity", "number", "number", "number", "number"),
    "hypernym": ("sense", "sense"),
    "sense": ("noun", "sense"),
}
_TABLES = {"type": "types", "synset": "synsets", "stated_synset": "synsets", "entity_name": "names"}


def stored_sorts(name: str, arity: int) -> tuple[str, ...] | None:
    """The sort of each argument, or None if this is no stored predicate."""
    if name.endswith(SITUATED):
        plain = stored_sorts(name.removesuffix(SITUATED), arity - 1)
        return (*plain, "situation") if plain else None
    if arity >= {"relation": 3, "value": 2}.get(name, arity + 1):
        return (name, *["entity" if name == "relation" else "entity or number"] * (arity - 1))
    sorts = _SORTS.get(name)
    return sorts if sorts and len(sorts) == arity else None


class Source(NamedTuple):
    """The facts of a stored predicate, for one label or (None) for all."""

    name: str
    arity: int
    label: str | None = None

    @property
    def sorts(self) -> tuple[str, ...]:
        return stored_sorts(self.name, self.arity) or ()

    @property
    def label_place(self) -> int | None:
        return next((n for n, sort in enumerate(self.sorts) if sort in {*LABELS, "noun"}), None)


BASE = [Source("relation", 3), *(Source(name, len(_SORTS[name])) for name in list(_SORTS)[:-1])]
"""What a goal that is built at run time may look up."""


class Tables:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    def size(self, source: Source) -> int:
        """About how many rows there are, without making them."""
        facts, name = self.facts, source.name.removesuffix(SITUATED)
        if name in TAXONOMY:
            whole = facts.table("classes").shape[1] if facts.is_graph else 100_000
            return 3 if source.label else whole
        if name in ("entity", "in_situation", "situation"):
            return len(facts.situations if name == "situation" else facts.entities)
        if name == "box":
            return int(facts.table("boxes").shape[1])
        return int(self._labelled(source).shape[1])

    def place_sorts(self, source: Source, args: Sequence[object]) -> list[frozenset[str]]:
        """What each argument may be. That of a word's own label is left out."""
        sorts = [frozenset(sort.split(" or ")) for sort in source.sorts]
        if source.name == "value" and isinstance(label := source.label or args[0], str):
            for place, codes in enumerate(self._labelled(source._replace(label=label))[1:-1], 1):
                is_value = codes >= len(self.facts.entities)
                kinds = {"number": is_value.any(), "entity": not is_value.all()}
                sorts[place] = frozenset(filter(kinds.get, kinds)) or sorts[place]
        return [
            found for n, found in enumerate(sorts) if not source.label or n != source.label_place
        ]

    def rows(self, source: Source) -> list[Table]:
        """Distinct rows, as a column for each argument, numbered as `Facts` numbers them."""
        facts, name = self.facts, source.name.removesuffix(SITUATED)
        situated = name != source.name
        if name in ("entity", "situation"):
            return [np.arange(self.size(source), dtype=np.int32)]
        if name == "in_situation":
            return list(facts.table("presence"))
        if name == "box":
            entity, situation, *numbers = facts.table("boxes")
            if situated:
                return [entity, *numbers, situation]
            recurs = (entity[1:] == entity[:-1]).any()
            return list(distinct_rows([entity, *numbers])) if recurs else [entity, *numbers]
        table = self._labelled(source)
        if name in STATED and not situated:
            table = without_repeats(table[:-1])
        return list(table) if source.label_place == 0 else [table[1], table[0], *table[2:]]

    def taxonomy(self, source: Source, links: Iterable[tuple[str, str]]) -> list[list[str]]:
        """The columns of `sense`, or the links that the world and rule files add to WordNet's."""
        facts, noun = self.facts, source.label
        own = [*links, *zip(*map(facts.labels.take, facts.table("classes")), strict=True)]
        if source.name == "hypernym":
            rows = list(dict.fromkeys(own))
        else:
            nodes = {node for link in own for node in link}
            nodes.update(self.labels_in("types"), self.labels_in("synsets"))
            found = {(synset_type(node) or node, node) for node in nodes}
            if noun is not None:
                found = {pair for pair in found if pair[0] == noun}
                found.update((noun, sense) for sense in self.wordnet_senses(noun))
            elif not facts.is_graph:
                found.update(wordnet.all_senses())
            rows = sorted(found)
        return [[row[0] for row in rows], [row[1] for row in rows]]

    def wordnet_senses(self, noun: str) -> list[str]:
        return [] if self.facts.is_graph else wordnet.senses(noun)

    def labels_in(self, table: str) -> dict[str, int]:
        """How many rows of a table carry each label."""
        return label_counts(self.facts, self.facts.table(table))

    @cached_property
    def senses(self) -> dict[str, list[str]]:
        """The world's synsets, by their type."""
        found: dict[str, list[str]] = {}
        for synset in self.labels_in("synsets"):
            found.setdefault(synset_type(synset) or synset, []).append(synset)
        return found

    def _labelled(self, source: Source) -> Table:
        name = source.name.removesuffix(SITUATED)
        places = source.arity - 1 - (name != source.name)
        whole = _TABLES.get(name) or f"{'valued' if name == 'value' else 'stated'}{places}"
        table = self._with_label(self.facts.table(whole), source.label)
        if name == "synset" and not (source.label and table.size) and self._senseless.size:
            table = np.hstack([table, self._with_label(self._senseless, source.label)])
        if name == "stated_synset":
            assumed = self._with_label(self.facts.table("assumed"), source.label)
            table = table[:, ~np.isin(pairs(*table), pairs(*assumed))] if assumed.size else table
        return table

    @cached_property
    def _senseless(self) -> Table:
        """Types that WordNet lacks. Each stands as its own synset, so links can be added to it."""
        types = self.facts.table("types")
        words = [word for word in self.labels_in("types") if word not in self.senses]
        return np.hstack([types[:, :0], *(self._with_label(types, word) for word in words)])

    def _with_label(self, table: Table, label: str | None) -> Table:
        if label is None:
            return table
        code = self.facts.labels.find(label)
        return table[:, :0] if code is None else rows_of(table, code)
