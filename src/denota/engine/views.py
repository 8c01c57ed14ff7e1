"""The stored predicates of base.pl, each as a view of a world's columns."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import orjson

from denota.engine.terms import text_of
from denota.world import wordnet
from denota.world.browse import label_counts, without_repeats
from denota.world.facts import Facts, Table, rows_of
from denota.world.labels import synset_type
from denota.world.names import Codes, Names

Sort = Literal["entity", "situation", "label", "number"]
PLACES = ("entity", "situation")

SITUATED = "_in"
"""Ends the name of a stored predicate's twin, whose last argument is a situation."""

TAXONOMY = frozenset(
    {("hypernym", 2), ("inherited_hypernym", 2), ("synset_isa", 2), ("synset_type", 2)}
)
"""Base predicates that speak of synsets and of no entity. No column of a world holds them."""

_SORTS: dict[str, tuple[Sort, ...]] = {
    "entity": ("entity",),
    "situation": ("situation",),
    "in_situation": ("entity", "situation"),
    "type": ("entity", "label"),
    "synset": ("entity", "label"),
    "attribute": ("entity", "label"),
    "entity_name": ("entity", "label"),
    "box": ("entity", "number", "number", "number", "number"),
}
_TABLES = {"type": "types", "synset": "synsets", "entity_name": "names", "attribute": "stated1"}


def entity_sorts(places: int) -> tuple[Sort, ...]:
    return _SORTS["entity"] * places


def stored_sorts(name: str, arity: int) -> tuple[Sort, ...] | None:
    """The sort of each argument, or None if this is no stored predicate."""
    if name.endswith(SITUATED):
        plain = stored_sorts(name.removesuffix(SITUATED), arity - 1)
        return (*plain, "situation") if plain else None
    if name == "relation" and arity >= 3:
        return ("label", *entity_sorts(arity - 1))
    sorts = _SORTS.get(name)
    return sorts if sorts and len(sorts) == arity else None


class Need(NamedTuple):
    """Facts that a goal may reach: a predicate's, for one label or (None) for all."""

    name: str
    arity: int
    label: str | None = None


class Views:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    def names(self, sort: Sort) -> Names:
        if sort == "label":
            return self.facts.labels
        return self.facts.entities if sort == "entity" else self.facts.situations

    def rows(self, need: Need) -> Table:
        """Distinct rows, with a column for each argument."""
        facts, name = self.facts, need.name.removesuffix(SITUATED)
        situated = name != need.name
        if name in ("entity", "situation"):
            return np.arange(len(self.names(_SORTS[name][0])), dtype=np.int32)[None]
        if name == "in_situation":
            return facts.table("presence")
        if name == "box":
            boxes = facts.table("boxes")[[0, 2, 3, 4, 5, 1]]
            if situated:
                return boxes
            return np.unique(boxes[:5], axis=1) if (np.diff(boxes[0]) == 0).any() else boxes[:5]
        table_name = _TABLES.get(name) or f"stated{need.arity - 1 - situated}"
        table = self._with_label(facts.table(table_name), need.label)
        if name == "synset" and self._senseless.size:
            table = np.hstack([table, self._with_label(self._senseless, need.label)])
        if not table_name.startswith("stated"):
            table = self._in_their_situations(table) if situated else table
        elif not situated:
            table = without_repeats(table[:-1])
        return table if name == "relation" else table[[1, 0, *range(2, len(table))]]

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

    def load_step(self, name: str, columns: Iterable[Codes], sorts: Sequence[Sort | None]) -> bytes:
        """The step that loads columns: those with a sort as atoms, the others as integers."""
        lists = [self._as_list(column, sort) for column, sort in zip(columns, sorts, strict=True)]
        return b"load(%s,[%s])" % (name.encode(), b",".join(lists))

    def wordnet_step(self, need: Need, links: Iterable[tuple[str, str]]) -> bytes:
        """Load `wordnet_link/2` or `noun_synset/2`. The rule files' own `links` add nouns."""
        pairs = list(wordnet.links() if need.name == "wordnet_link" else self._nouns(need, links))
        columns = [[first for first, _ in pairs], [second for _, second in pairs]]
        return b"load(base:%s,%s)" % (text_of(need.name).encode(), orjson.dumps(columns))

    def _nouns(self, need: Need, links: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
        local = {node for link in links for node in link}
        local.update(self.labels_in("types"), self.labels_in("synsets"))
        pairs = {(synset_type(node) or node, node) for node in local}
        if need.label is not None:
            pairs = {pair for pair in pairs if pair[0] == need.label}
            pairs.update((need.label, sense) for sense in wordnet.senses(need.label))
        else:
            pairs.update(wordnet.all_senses())
        return sorted(pairs)

    def _as_list(self, column: Codes, sort: Sort | None) -> bytes:
        if sort is None or sort == "number":
            return orjson.dumps(np.ascontiguousarray(column), option=orjson.OPT_SERIALIZE_NUMPY)
        names = self.names(sort)
        if sort == "label" and len(column) > 1000:
            return orjson.dumps(self._label_texts[column].tolist())
        if names.texts or not len(column):
            return orjson.dumps(names.take(column))
        numbers = orjson.dumps(names.numbers[column], option=orjson.OPT_SERIALIZE_NUMPY)
        return b'["%s"]' % numbers[1:-1].replace(b",", b'","')

    @cached_property
    def _label_texts(self) -> np.ndarray:
        return np.array(list(self.facts.labels), object)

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

    def _in_their_situations(self, table: Table) -> Table:
        """Label and entity, joined with each situation that the entity is in."""
        entity, situation = self.facts.table("presence")
        if len(entity) == len(self.facts.entities):
            return np.vstack([table, situation[table[1]]])
        starts = np.searchsorted(entity, table[1])
        counts = np.searchsorted(entity, table[1], "right") - starts
        offsets = np.repeat(starts - (np.cumsum(counts) - counts), counts)
        return np.vstack(
            [np.repeat(table, counts, 1), situation[offsets + np.arange(len(offsets))]]
        )


def widest(needs: Iterable[Need]) -> list[Need]:
    """In a fixed order, and without the single labels that a wider need covers."""
    every = set(needs)
    kept = [need for need in every if need.label is None or Need(*need[:2]) not in every]
    return sorted(kept, key=lambda need: (need.name, need.arity, need.label or ""))
