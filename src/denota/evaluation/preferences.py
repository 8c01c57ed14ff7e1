"""Selectional preference: how like a verb's usual arguments a noun is, against human ratings."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from denota.errors import DenotaError
from denota.evaluation import headings
from denota.evaluation.lookup import Lookup, untagged
from denota.evaluation.pairs import correlated
from denota.evaluation.score import Score
from denota.evaluation.statistics import Floats
from denota.files.spreadsheet import Spreadsheet
from denota.space.blocks import CountedBlock
from denota.space.labels import label_parts

_PROTOTYPES = 20
_ROLES = dict.fromkeys(("subject", "subj", "nsubj", "agent", "arg0"), "subject")
_ROLES |= dict.fromkeys(("object", "obj", "dobj", "patient", "arg1"), "object")

Slot = tuple[str, str]
"""A predicate and a role."""


@dataclass(frozen=True, eq=False)
class Preferences:
    triples: list[tuple[str, str, str]]
    """A predicate, a role and an argument."""
    human: Floats

    @classmethod
    def read(cls, sheet: Spreadsheet, column: str | int | None = None) -> "Preferences":
        names = (headings.PREDICATE, headings.ROLE, headings.ARGUMENT)
        taken = predicate, role, argument = [headings.needed(sheet, some) for some in names]
        human = sheet.numbers(headings.score_column(sheet, taken, column))
        roles = headings.labels(sheet, role, "the role")
        predicates, arguments = headings.words(sheet, predicate), headings.words(sheet, argument)
        return cls(list(zip(predicates, roles, arguments, strict=True)), np.array(human))

    def score(self, lookup: Lookup) -> Score:
        """A noun's fit is its mean closeness to the slot's commonest fillers, itself left out."""
        slots = [(untagged(verb), _ROLES.get(role, role)) for verb, role, _ in self.triples]
        fillers = _fillers(lookup.slots, set(slots))
        model = np.full(len(slots), np.nan)
        for at, (slot, (_, _, argument)) in enumerate(zip(slots, self.triples, strict=True)):
            own = lookup.row(argument)
            rows = (lookup.space.find(word) for word in fillers.get(slot, ()))
            usual = [row for row in rows if row not in (None, own)][:_PROTOTYPES]
            if usual and own is not None:
                model[at] = lookup.space.closeness([own] * len(usual), usual, lookup.measure).mean()
        return correlated(["predicate", "role", "argument"], self.triples, self.human, model)


def _fillers(blocks: list[CountedBlock], wanted: set[Slot]) -> dict[Slot, list[str]]:
    """The rows that fill each slot, commonest first."""
    counts: dict[Slot, Counter[str]] = defaultdict(Counter)
    has_slots = False
    for block in blocks:
        dimensions, rows = defaultdict(list), block.rows
        for at, label in enumerate(block.dimensions):
            for slot in _slots(label):
                has_slots = True
                if slot in wanted:
                    dimensions[slot].append(at)
        by_dimension = block.counts.tocsc()
        for slot, own in dimensions.items():
            sums = by_dimension[:, own].sum(axis=1)
            counts[slot].update({rows[row]: int(sums[row]) for row in np.flatnonzero(sums)})
    if not has_slots:
        raise DenotaError(
            "this task needs dimensions that say what fills a verb's roles: a space of `rel` or of "
            "typed dependencies, or one of those given as --fillers"
        )
    return {
        slot: sorted(seen, key=lambda word: (-seen[word], word)) for slot, seen in counts.items()
    }


def _slots(dimension: str) -> list[Slot]:
    """What a row fills by having this dimension: `riding(man,-)` is the object of `riding`, and
    `obj(ride,-)` that of `ride`."""
    parts = label_parts(dimension)
    if len(parts) != 3 or "-" not in parts[1:]:
        return []
    relation, first, _ = parts
    if first == "-":
        return [(relation, "subject")]
    return [(relation, "object"), (untagged(first), _ROLES.get(relation, relation))]
