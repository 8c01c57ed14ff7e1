"""A small world that shows a clause every case that it can tell apart in the large one.

Most clauses rest on one fact at a time (an entity, a relation, or a presence in a situation) and on
the labels of the entities in it. Two million entities have only some thousands of sets of labels,
and most facts repeat the labels of others. So Prolog is given one fact of each kind, with entities
of its own, and its answer stands for all the facts of that kind.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.sparse import coo_array, csr_array

from denota.engine.features.job import Part
from denota.engine.features.shards import Shards, tables_of
from denota.engine.rules.goals import Lookup, conjuncts, goal_variables
from denota.engine.rules.program import Program
from denota.engine.rules.reading import Key
from denota.engine.views import PLACES, Need, Views
from denota.world.columns import Column, ranking
from denota.world.names import Codes

_LABELS = ("type", "synset", "attribute", "entity_name")
_ALWAYS_SMALL = 50_000


@dataclass(frozen=True)
class Shape:
    """The one lookup that a clause ranges over, and what else it asks of each place in it."""

    lookup: Lookup
    subject: int
    asked: dict[int, frozenset[str]]
    """For each entity's column, the predicates of `_LABELS` that may be called on it."""


def shape_of(program: Program, key: Key) -> Shape | None:
    """For a one-clause predicate that is local and ignores ids. None if it looks any further."""
    (rule,) = program.rules[key]
    goals, subject = conjuncts(rule.body, through_distinct=True), rule.head.args[0]
    links = [
        goal
        for goal in program.goals(program.closure([key]))
        if isinstance(goal, Lookup) and goal.sorts and goal.name not in (*_LABELS, "entity")
    ]
    lookup, *others = links or [Lookup("entity", (subject,))]
    at_top = not links or any(goal is lookup for goal in goals)
    ranged = lookup.name in ("entity", "relation", "in_situation")
    if others or not (at_top and ranged and subject in lookup.args):
        return None
    sorts = lookup.sorts or ()
    ends = {n: arg for n, arg in enumerate(lookup.args) if sorts[n] == "entity"}
    asked = dict.fromkeys(ends, frozenset[str]())
    for goal in goals:
        names = {need.name for need in program.needs(goal)}.intersection(_LABELS)
        # A call or a further variable might pass on any of the entities.
        direct = isinstance(goal, Lookup) and goal.args[0] in ends.values()
        for column, variable in ends.items():
            if not direct or variable in goal_variables(goal):
                asked[column] |= names
    return Shape(lookup, lookup.args.index(subject), asked)


class LabelSets:
    """Each entity's labels among some facts, and a number that it shares with its equals."""

    def __init__(self, views: Views, needs: Sequence[Need]) -> None:
        size, width = len(views.facts.entities), max(1, len(views.facts.labels))
        entity, label = tables_of(views, needs)[0][1]
        self.labels = coo_array(
            (np.ones(len(entity), bool), (entity, label)), (size, width)
        ).tocsr()
        starts, counts = self.labels.indptr, np.diff(self.labels.indptr)
        self.kinds = np.zeros(size, np.int32)
        # An entity's first label is its kind, which is then split by its second, and so on.
        self.kinds[counts > 0] = 1 + self.labels.indices[starts[:-1][counts > 0]]
        having, rank, used = np.flatnonzero(counts > 1), 1, 1 + width
        while having.size:
            label = self.labels.indices[starts[having] + rank]
            found, kinds = _numbered(_packed(self.kinds[having], label))
            self.kinds[having] = used + kinds
            used, rank = used + found, rank + 1
            having = having[counts[having] > rank]


class Miniature:
    def __init__(
        self, views: Views, shape: Shape, needs: Sequence[Need], sets: dict[str, LabelSets]
    ) -> None:
        self._views, self._shape, self._needs, self._sets = views, shape, needs, sets
        name, arity = shape.lookup.name, len(shape.lookup.args)
        ranged = [need for need in needs if need.name == name] or [Need(name, arity)]
        self._rows = rows = tables_of(views, ranged)[0][1]
        marks = [rows[0]] if name == "relation" else []
        marks += [(rows[a] == rows[b]).astype(np.int32) for a, b in combinations(shape.asked, 2)]
        for column, names in shape.asked.items():
            marks += [sets[name].kinds[rows[column]] for name in sorted(names) if name in sets]
        kinds: Column = np.zeros(rows.shape[1], np.int32)
        for mark in marks:
            # Numbering needs a sort, so marks are packed together for as long as they fit.
            kinds = _packed(_numbered(kinds)[1] if kinds.max(initial=0) >= 2**31 else kinds, mark)
        self._size, self._kinds = _numbered(kinds)

    @property
    def is_worthwhile(self) -> bool:
        return self._size <= max(_ALWAYS_SMALL, self._rows.shape[1] // 3)

    def shards(self, shard_size: int) -> Shards:
        """Fact K has situation K, and entities from K times its number of columns."""
        lookup, asked = self._shape.lookup, self._shape.asked
        examples, kinds = np.empty(self._size, np.intp), np.arange(self._size, dtype=np.int32)
        examples[self._kinds] = np.arange(len(self._kinds))
        real = self._rows[:, examples]
        width, fresh = len(real), real.copy()
        for column, sort in enumerate(lookup.sorts or ()):
            if sort in PLACES:
                fresh[column] = kinds if sort == "situation" else kinds * width + column
        for first, later in combinations(asked, 2):
            fresh[later] = np.where(real[first] == real[later], fresh[first], fresh[later])

        entities = np.full(self._size * width, -1, np.int32)
        entities[fresh[list(asked)]] = real[list(asked)]
        tables = {lookup.name: fresh}
        if Need("entity", 1) in self._needs:
            tables["entity"] = np.flatnonzero(entities >= 0).astype(np.int32)[None]
        for name, sets in self._sets.items():
            wanted = np.zeros(len(entities), bool)
            wanted[fresh[[column for column in asked if name in asked[column]]]] = True
            ids = np.flatnonzero(wanted).astype(np.int32)
            labels = sets.labels[entities[ids]]
            tables[name] = np.vstack([np.repeat(ids, np.diff(labels.indptr)), labels.indices])
        of_situation = kinds // shard_size
        return Shards(
            self._views, list(tables.items()), np.repeat(of_situation, width), of_situation
        )

    def enlarged(self, part: Part) -> Part:
        """Answers about the miniature, as answers about the world."""
        is_entity = self._shape.subject in self._shape.asked
        kinds = part.codes // len(self._rows) if is_entity else part.codes
        cells = np.ones(len(kinds), bool), (kinds, part.columns)
        answers = csr_array(cells, (self._size, len(part.labels)))[self._kinds]
        subjects = np.repeat(self._rows[self._shape.subject], np.diff(answers.indptr))
        return Part(subjects, answers.indices, part.labels)


def label_needs(needs: Sequence[Need]) -> dict[str, tuple[Need, ...]]:
    found = {name: tuple(need for need in needs if need.name == name) for name in _LABELS}
    return {name: own for name, own in found.items() if own}


def _packed(first: Column, second: Column) -> Column:
    pairs = first.astype(np.int64)
    pairs *= int(second.max(initial=0)) + 1
    pairs += second
    return pairs


def _numbered(values: Column) -> tuple[int, Codes]:
    """How many different values there are, and a number for each."""
    if values.max(initial=0) > len(values):
        distinct, numbers = np.unique(values, return_inverse=True)
        return len(distinct), numbers.astype(np.int32)
    distinct, rank = ranking([values])
    return len(distinct), rank(values)
