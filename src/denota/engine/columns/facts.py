"""The facts of a stored predicate, as columns of codes."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from denota.engine.columns.codes import LARGEST, ZERO, Codes
from denota.engine.columns.rows import Rows
from denota.engine.columns.terms import matched
from denota.engine.language.core import Lookup, Variables
from denota.engine.tables import LABELS, TAXONOMY, Source, Tables
from denota.engine.terms import subterms
from denota.world import wordnet
from denota.world.columns import Column, joined


class CodedFacts:
    """`links` are those that the rule files add to the hierarchy."""

    def __init__(self, tables: Tables, links: Sequence[tuple[str, str]]) -> None:
        self.tables, self.codes, self._links = tables, Codes(tables.facts), links
        self._taxonomy: dict[Source, list[Column]] = {}

    def forget(self) -> None:
        self.codes, self._taxonomy = Codes(self.tables.facts), {}

    def columns(self, source: Source, places: Sequence[int] | None = None) -> list[Column]:
        """The rows are distinct, unless only some `places` are asked for."""
        places = range(source.arity) if places is None else places
        if source.name not in TAXONOMY:
            rows = self.tables.rows(source)
            return [self._coded(rows[place], source.sorts[place]) for place in places]
        if source not in self._taxonomy:
            self._taxonomy[source] = self._of_taxonomy(source)
        return [self._taxonomy[source][place] for place in places]

    def matching(self, goal: Lookup, read: Variables) -> Rows:
        """The values that a look-up gives to those of its variables that are `read`."""
        source, args = goal.source, goal.args
        own = [n for n in range(len(args)) if not (source.label and n == source.label_place)]
        uses = Counter(subterms(args))
        used = [n for n in own if args[n] not in goal.variables - read or uses[args[n]] > 1]
        columns = self.columns(source, used or [0])
        every = Rows({}, len(columns[0]), is_set=used == own)
        return matched([args[n] for n in used], columns[: len(used)], every, self.codes)

    def _of_taxonomy(self, source: Source) -> list[Column]:
        own = list(map(self.codes.encode, self.tables.taxonomy(source, self._links)))
        if source.name != "hypernym" or self.tables.facts.is_graph:
            return own
        synsets, *links = wordnet.links()
        return joined([list(map(self.codes.encode(synsets).take, links)), own])

    def _coded(self, column: Column, sort: str) -> Column:
        codes, entities = self.codes, len(self.tables.facts.entities)
        if sort in LABELS:
            return codes.of_labels.take(column)
        if sort == "situation":
            return codes.of_situations.take(column)
        if sort == "number":
            is_small = column.max(initial=0) <= LARGEST and column.min(initial=0) >= -LARGEST
            return column + np.int32(ZERO) if is_small else codes.encode(column.tolist())
        if sort == "entity or number" and len(column):
            return np.where(
                column < entities, column, codes.of_values.take(column - entities, mode="clip")
            )
        return column
