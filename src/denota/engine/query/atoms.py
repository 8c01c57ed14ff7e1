"""Atoms of a query: which facts or rules each word and argument stands for."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from denota.engine.lexicon import Reading
from denota.engine.query import core
from denota.engine.query.core import Node, Slot
from denota.engine.session import Session
from denota.engine.terms import Literal, Term, Var, text_of
from denota.engine.views import PLACES, SITUATED, TAXONOMY, Need, Sort, entity_sorts, stored_sorts
from denota.errors import DenotaError, UnknownWordError
from denota.logic.formula import Word
from denota.world import wordnet
from denota.world.labels import tidy

if TYPE_CHECKING:
    from denota.engine.rules.reading import Key

Argument = Slot | Word

_NO_TYPES = "this world has no types: dog.n(fido) states one, and dog(fido) an attribute"
_OF_TAXONOMY = {name for name, _ in TAXONOMY}
_RESERVED_PAIRS = {"isa", "cooccurs", *_OF_TAXONOMY}


def number_in(word: Word) -> int | float | None:
    if word.tag or not word.text.replace(".", "", 1).isdecimal() or len(word.text) > 100:
        return None
    return float(word.text) if "." in word.text else int(word.text)


class Atoms:
    """Resolves atoms in the whole world, in one situation (a code), or in any (a slot)."""

    def __init__(self, session: Session, situation: Slot | int | None = None) -> None:
        self._session, self._situation = session, situation
        self._lexicon, self._views = session.lexicon, session.views
        self._types: set[Slot] = set()
        self.notes: dict[str, None] = {}

    def sorts(self, predicate: Word, places: int) -> Sequence[Sort | None]:
        """What each argument stands for. An unknown predicate raises."""
        if self.is_reserved(predicate, places):
            first: Sort = "label" if predicate.text in _OF_TAXONOMY else "entity"
            return stored_sorts(predicate.text, places) or (first, "label")
        reading, key = self._meaning(predicate, places)
        if reading:
            return entity_sorts(places)
        if key is None:
            raise self._unknown(predicate, places)
        return self._session.program.signatures.sorts[key]

    def knows(self, word: Word, places: int) -> bool:
        """Whether the word is a label or a rule's predicate."""
        by_rule = word.tag is None and self.rule(word, places)
        return bool(by_rule or self._lexicon.predicate(word.text, places, word.tag))

    def is_reserved(self, predicate: Word, places: int) -> bool:
        name = predicate.text
        if predicate.quoted or predicate.tag or name.endswith(SITUATED):
            return False
        return bool(stored_sorts(name, places)) or (name in _RESERVED_PAIRS and places == 2)

    def rule(self, predicate: Word, places: int) -> Key | None:
        if not self._session.files or predicate.text in _RESERVED_PAIRS:
            return None
        return self._session.program.signatures.defined((predicate.text, places))

    def _meaning(self, word: Word, places: int) -> tuple[Reading | None, Key | None]:
        """The label and the rule that a predicate stands for. A tag asks for the label."""
        reading, key = self._lexicon.predicate(word.text, places, word.tag), self.rule(word, places)
        if key is None:  # so that a query over stored facts loads no rules
            return reading, None
        return self._session.program.signatures.meaning(reading, key, label_first=bool(word.tag))

    def is_id(self, word: Word) -> bool:
        return word.tag is None and word.text in self._views.facts.entities

    def atom(self, predicate: Word, arguments: Sequence[Argument]) -> Node:
        choices = self.readings(predicate, arguments)
        return core.disjunction(self._read(predicate, arguments, s) for s in product(*choices))

    def readings(
        self, predicate: Word, arguments: Sequence[object]
    ) -> list[tuple[Sort | None, ...]]:
        """The sorts in which each argument is tried: two, where a rule leaves it open."""
        choices: list[tuple[Sort | None, ...]] = [
            (s,) for s in self.sorts(predicate, len(arguments))
        ]
        key = self._meaning(predicate, len(arguments))[1]
        for place, argument in enumerate(arguments):
            if key and isinstance(argument, Word) and choices[place] == (None,):
                signatures = self._session.program.signatures
                if place not in self._session.program.inputs((signatures.names[key], key[1])):
                    choices[place] = signatures.readings(key, place, tidy(argument.text))
        return choices

    def _read(
        self, predicate: Word, arguments: Sequence[Argument], sorts: Sequence[Sort | None]
    ) -> Node:
        """A noun among the arguments becomes a fresh ∃ of narrowest scope."""
        plain, nouns = list(arguments), {}
        for place, (argument, sort) in enumerate(zip(arguments, sorts, strict=True)):
            if isinstance(argument, Slot):
                argument.stands_for(sort)
            elif sort == "entity" and not self.is_id(argument):
                plain[place] = slot = Slot(argument.text, "entity")
                nouns[slot] = self.noun(argument, slot)
        if self.is_reserved(predicate, len(plain)):
            node = self._reserved(predicate.text, plain, sorts)
        else:
            node = self._either(*self._meaning(predicate, len(plain)), plain)
        for slot, noun in nouns.items():
            node = core.some(slot, core.conjunction([node, noun]))
        return node

    def derived(self, predicate: Word, arguments: Sequence[Argument]) -> Node:
        """Only what rules say of an atom, whose arguments must be no nouns."""
        _, key = self._meaning(predicate, len(arguments))
        return self._derived(key, arguments) if key else core.Constant(False)

    def noun(self, word: Word, entity: Argument) -> Node:
        reading, key = self._lexicon.argument(word.text, word.tag), self.rule(word, 1)
        if reading is None and (key is None or word.tag):
            if number_in(word) is not None:
                raise UnknownWordError(f"no entity has the id {word.text}")
            raise self._unknown(word, 1, as_argument=True)
        if key:
            signatures = self._session.program.signatures
            reading, key = signatures.meaning(reading, key, label_first=bool(reading))
        return self._either(reading, key, [entity])

    def in_domain(self, slot: Slot) -> Node:
        """That a variable's value is in the situation at hand."""
        if self._situation is None:
            return core.Constant(True)
        return core.stored(self._views.rows(Need("in_situation", 2)), [slot, self._situation])

    def names(self, slot: Slot, word: Word) -> Node:
        """`X = word`, once the sort of X is known."""
        if slot.from_rule and slot.sort not in PLACES:
            from denota.engine.rules.goals import Builtin

            goal = Builtin("=", (Var("X"), self._literal(word, slot.sort)))
            return core.Derived(goal, {Var("X"): slot}, enumerates=True)
        slot.stands_for(slot.sort or "entity")
        if slot.sort == "entity" and not self.is_id(word):
            return self.noun(word, slot)
        return core.Stored(np.array([[self._code(word, slot.sort)]], np.int32), (slot,))

    def _either(
        self, reading: Reading | None, key: Key | None, arguments: Sequence[Argument]
    ) -> Node:
        options = []
        if reading:
            note = self._lexicon.note(reading)
            if key:
                note = f"{note or reading.word + ': the label'}, and what the rules add"
            self.notes |= dict.fromkeys([note] if note else [])
            options.append(self._union(reading.sources, arguments))
        if key:
            options.append(self._derived(key, arguments))
        return core.disjunction(options)

    def _union(self, sources: Sequence[Need], arguments: Sequence[Argument]) -> Node:
        """Whatever any of the labels is true of."""
        situation = [] if self._situation is None else [self._situation]
        tables = [np.empty((len(arguments) + len(situation), 0), np.int32)]
        for source in sources:
            if situation:
                source = Need(source.name + SITUATED, source.arity + 1, source.label)
            label_column = 0 if source.name.startswith("relation") else 1
            tables.append(np.delete(self._views.rows(source), label_column, 0))
        codes = [a if isinstance(a, Slot) else self._code(a, "entity") for a in arguments]
        return core.stored(np.hstack(tables), [*codes, *situation])

    def _reserved(
        self, name: str, arguments: Sequence[Argument], sorts: Sequence[Sort | None]
    ) -> Node:
        if name in ("isa", "cooccurs"):
            entity, noun = arguments
            if name == "cooccurs":
                return self._cooccurs(entity, noun)
            if isinstance(noun, Word):
                return self._union(self._kinds_of(noun), [entity])
            return self._derived(("isa", 2), arguments)
        if name in _OF_TAXONOMY:
            return self._taxonomy(name, arguments)
        codes: list[Slot | int] = []
        label = None
        for argument, sort in zip(arguments, sorts, strict=True):
            codes.append(argument if isinstance(argument, Slot) else self._code(argument, sort))
            if isinstance(argument, Slot) and name == "type" and sort == "label":
                self._types.add(argument)
            elif isinstance(argument, Word) and sort == "label":
                label = self._label(argument, Need(name, len(sorts)))
        if self._situation is None:
            return core.stored(self._views.rows(Need(name, len(codes), label)), codes)
        if name == "entity":
            return core.stored(self._views.rows(Need("in_situation", 2)), [*codes, self._situation])
        if "situation" in sorts:  # within a situation, it is the only one
            rows = self._views.rows(Need(name, len(codes)))
            return core.stored(np.vstack([rows, rows[-1:]]), [*codes, self._situation])
        rows = self._views.rows(Need(name + SITUATED, len(codes) + 1, label))
        return core.stored(rows, [*codes, self._situation])

    def _taxonomy(self, name: str, arguments: Sequence[Argument]) -> Node:
        """Where a synset is due, a plain word stands for its senses, as it does in a link."""
        from denota.engine.rules.goals import Lookup

        choices: list[Sequence[Term]] = []
        slots = {}
        for place, argument in enumerate(arguments):
            is_synset = place == 0 or "hypernym" in name
            if isinstance(argument, Word):
                self._lexicon.check_noun(noun := tidy(argument.text), self._session.program.links)
                choices.append(self._lexicon.synsets(noun) if is_synset else [noun])
                continue
            if is_synset and argument in self._types:
                raise DenotaError(
                    f"{argument.name} is a type, but links join synsets: start from synset(X, S)"
                )
            argument.from_rule = True
            slots[Var(f"A{place}")] = argument
            choices.append([Var(f"A{place}")])
        lookups = (Lookup(name, terms) for terms in product(*choices))
        finds = name != "synset_type" or Var("A0") not in slots
        return core.disjunction(core.Derived(goal, slots, finds) for goal in lookups)

    def _cooccurs(self, entity: Argument, kind: Argument) -> Node:
        """The prelude's definition, unfolded so that the planner can start from either end."""
        other, shared, subject = Slot("other", "entity"), Slot("S", "situation"), entity
        parts = []
        if not isinstance(subject, Slot):
            subject = Slot(subject.text, "entity")
            assert isinstance(entity, Word)
            parts.append(self.names(subject, entity))
        if isinstance(kind, Word):
            parts.append(self.names(other, kind))
        else:
            parts.append(self.atom(Word("type"), [other, kind]))
        together = [self.atom(Word("in_situation"), [slot, shared]) for slot in (subject, other)]
        differ = core.negation(core.Equal(subject, other))
        node = core.some(shared, core.some(other, core.conjunction([*parts, *together, differ])))
        return node if subject is entity else core.some(subject, node)

    def _kinds_of(self, noun: Word) -> list[Need]:
        """The world's synsets at or below the noun. Prolog walks the hierarchy."""
        word, facts = tidy(noun.text), self._views.facts
        self._lexicon.check_noun(word, self._session.program.links)
        if not facts.table("types").size:
            self.notes[_NO_TYPES] = None
        needs = [Need("wordnet_link", 2), Need("noun_synset", 2, word)]
        synsets = self._session.ask([f"kinds_of({text_of(word)})".encode()], needs).result
        return [Need("synset", 2, synset) for synset in synsets if synset in facts.labels]

    def _derived(self, key: Key, arguments: Sequence[Argument]) -> Node:
        signatures = self._session.program.signatures
        terms, slots = self._terms(arguments, signatures.sorts[key])
        situation: Term | None = None
        if isinstance(self._situation, Slot) and key in signatures.worldly:
            situation = Var("S")
            slots[situation] = self._situation
        elif isinstance(self._situation, int):
            situation = self._views.facts.situations[self._situation]
        call = signatures.call(key, terms, situation)
        for place, argument in enumerate(arguments):
            if isinstance(argument, Slot) and argument.sort == "entity":
                signatures.check_holds_ids(call, place)
        program = self._session.program
        inputs = program.inputs(call.key)
        withheld = self._withheld(key, arguments, call.key) - inputs
        useful = program.entries(call.key) - withheld
        by_place = {n: a for n, a in enumerate(arguments) if isinstance(a, Slot)}
        node = core.Derived(
            call,
            slots,
            enumerates=key in signatures.worldly or signatures.is_table(key),
            idle=frozenset(by_place.values()) - {by_place.get(n) for n in useful},
            inputs=frozenset(by_place[n] for n in inputs if n in by_place),
            withheld=withheld,
        )
        # A rule that lists individuals holds everywhere, but only of those who are there.
        named = [a for a, s in zip(arguments, signatures.sorts[key], strict=True) if s == "entity"]
        if self._situation is None or key in signatures.worldly:
            return node
        return core.conjunction([node, *(self.atom(Word("entity"), [a]) for a in named)])

    def _withheld(self, key: Key, arguments: Sequence[Argument], called: Key) -> frozenset[int]:
        """A cut must fall in the same place whatever the other conjuncts have bound by then.

        Nor may a given value slip past it, as `small` would in `size(X, big) :- horse(X), !.`
        """
        program = self._session.program
        if key not in program.signatures.worldly or not program.commits(called):
            return frozenset()
        return frozenset(
            place
            for place, argument in enumerate(arguments)
            if place and (isinstance(argument, Slot) or program.signatures.has_constant(key, place))
        )

    def _terms(
        self, arguments: Sequence[Argument], sorts: Sequence[Sort | None]
    ) -> tuple[tuple[Term, ...], dict[Var, Slot]]:
        terms: list[Term] = []
        slots = {}
        for place, (argument, sort) in enumerate(zip(arguments, sorts, strict=True)):
            if isinstance(argument, Slot):
                argument.from_rule = True
                slots[Var(f"A{place}")] = argument
                terms.append(Var(f"A{place}"))
            else:
                terms.append(self._literal(argument, sort))
        return tuple(terms), slots

    def _literal(self, word: Word, sort: Sort | None) -> Term:
        """A constant for a rule, which must be something that the world or the rules mention."""
        facts, atoms = self._views.facts, self._session.program.atoms
        if sort in ("entity", "situation"):
            self._code(word, sort)
            return word.text
        if sort != "label" and not word.quoted and (number := number_in(word)) is not None:
            return number if isinstance(number, int) else Literal(repr(number))
        if word.text in atoms or (sort != "label" and word.text in facts.entities):
            return word.text
        label = tidy(word.text)
        if (
            label in facts.labels
            or label in atoms
            or wordnet.is_synset(label)
            or wordnet.senses(label)
        ):
            return label
        raise UnknownWordError(
            f"neither this world nor its rules mention {word.text!r}",
            self._lexicon.suggestions(label, 1, atoms),
        )

    def _code(self, word: Word, sort: Sort | None) -> int:
        if sort == "number" or sort is None:
            if not isinstance(number := number_in(word), int):
                raise DenotaError(f"expected a whole number, not {word.text!r}")
            return min(number, 2**31 - 1)
        code = self._views.names(sort).find(tidy(word.text) if sort == "label" else word.text)
        if code is None:
            hints = self._lexicon.suggestions(tidy(word.text), 1) if sort == "label" else []
            raise UnknownWordError(f"this world has no {sort} {word.text!r}", hints)
        return code

    def _label(self, word: Word, need: Need) -> str:
        """A label taken literally, which must still be of the kind that is asked for."""
        label, places = tidy(word.text), need.arity - 1
        if not self._lexicon.has(need._replace(label=label)):
            hints = [other for other in self._lexicon.suggestions(label, places) if other != label]
            raise UnknownWordError(f"this world has no {need.name} {word.text!r}", hints)
        return label

    def _unknown(self, word: Word, places: int, as_argument: bool = False) -> UnknownWordError:
        if self._session.files and not as_argument:
            return self._session.program.signatures.unknown(word.text, places, word.tag)
        names = self._views.facts.entities.texts if as_argument else []
        return self._lexicon.unknown(word.text, places, word.tag, names[:10_000])
