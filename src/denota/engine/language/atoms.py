"""The meaning of one simple goal: its words are read, and it is put in its situation."""

from dataclasses import replace
from typing import Protocol

from denota.engine.language import core
from denota.engine.language.binding import Binding, Definition
from denota.engine.language.core import (
    Call,
    Equal,
    Goal,
    Key,
    Lookup,
    Or,
    Prolog,
    Variables,
    both,
)
from denota.engine.language.drafts import Stored
from denota.engine.language.mistakes import check_ids, check_table
from denota.engine.language.modes import variables_at
from denota.engine.language.names import Names
from denota.engine.language.signatures import Signature
from denota.engine.language.sorts import (
    ENTITY,
    HINT,
    NUMBER,
    SITUATION,
    UNKNOWN,
    Sorter,
    Sorting,
    Sorts,
)
from denota.engine.language.syntax import word_in
from denota.engine.language.words import Noun, Words
from denota.engine.rules import sandbox
from denota.engine.rules.files import PRELUDE
from denota.engine.rules.reading import Origin
from denota.engine.tables import LABELS, SITUATED, STATED, Source
from denota.engine.terms import Term, Var, arguments_of, compound, fresh, name_of, variables_of
from denota.world.labels import synset_type


class Context(Protocol):
    """What giving a draft its meaning needs of its program."""

    names: Names
    signatures: dict[Key, Signature]
    mentioned: set[Term]
    binding: Binding

    def definition(self, key: Key) -> Definition: ...


class Atoms:
    def __init__(self, program: Context, origin: Origin | None, notes: list[str]) -> None:
        self._program, self._origin, self._signatures = program, origin, program.signatures
        self._lexicon = program.names.lexicon
        self._words = Words(program.names, program.mentioned, origin, notes)
        self.sorter = Sorter(self._lexicon, self._places)

    def rewritten(
        self, draft: Goal, known: Sorting, situation: Term | None, earlier: Variables
    ) -> Goal:
        match draft:
            case Stored() | Call():
                return self._atom(self._variant(draft, known), known, situation, earlier)
            case Equal((left, right)):
                return self._equal(left, right, known, situation)
            case Prolog(key=Key() as key):
                return self._procedure(draft, key, situation, earlier)
        assert isinstance(draft, Prolog)
        return self._built_in(draft, known, situation, earlier)

    def situation(self, place: Term) -> Term:
        """The first argument of `holds/2`."""
        word = word_in(place)
        if word and word[0] in self._lexicon.facts.entities:
            return word[0]
        return self._words.read(place, SITUATION)[0][0]

    def may_repeat(self, goal: Prolog) -> bool:
        """Whether its answers have an order and repeats of their own, as a set's have not."""
        if goal.key:
            own = goal.key.unsituated
            return (
                self._program.names.predicates[own].is_helper or not self._signatures[own].worldly
            )
        return name_of(goal.term) not in sandbox.FUNCTIONS

    def _places(self, key: Key) -> list[Sorts]:
        """A number that a predicate may have to be given is only a hint, and so is the entity that
        `_` stands for in `lit(_) :- lamp(_).`"""
        signature, found = self._signatures[key], []
        for place, sorts in enumerate(signature.sorts):
            if sorts == NUMBER and not self._finds(key, place):
                sorts |= HINT
            elif not sorts and signature.worldly and self._is_ignored(key, place):
                sorts = ENTITY | HINT
            found.append(sorts)
        return found

    def _is_ignored(self, key: Key, place: int) -> bool:
        args = (arguments_of(c.head)[place] for c in self._program.names.predicates[key].clauses)
        return all(isinstance(arg, Var) and arg.written == "_" for arg in args)

    def _variant(self, draft: Stored | Call, known: Sorting) -> Stored | Call:
        """The prelude has twins for when the last argument is a word, or a synset."""
        if not (isinstance(draft, Call) and draft.key.home == PRELUDE and draft.key.arity == 2):
            return draft
        name, last = draft.key.name, draft.args[-1]
        if name == "cooccurs" and not isinstance(last, Var):
            name = "shares_situation"
        elif name in ("isa", "synset_isa"):
            self._words.note(self._lexicon.without_types())
            sorts = known.get(last, UNKNOWN) if isinstance(last, Var) else UNKNOWN
            if sorts & {"sense", "synset"} or (isinstance(last, str) and synset_type(last)):
                name += "_sense"
        return replace(draft, key=draft.key._replace(name=name))

    def _atom(
        self, draft: Stored | Call, known: Sorting, situation: Term | None, earlier: Variables
    ) -> Goal:
        """A word that may be more than one thing becomes a variable of the narrowest scope."""
        args, conditions = list(draft.args), []
        for place, sorts in enumerate(self.sorter.of_places(draft)):
            if isinstance(arg := args[place], Var):
                self._words.check(arg, known.get(arg, UNKNOWN), sorts)
                if isinstance(draft, Call) and self._signatures[draft.key].is_table:
                    table = self._program.names.predicates[draft.key]
                    check_table(table, place, sorts, known.get(arg, UNKNOWN))
                continue
            is_found = isinstance(draft, Stored) or self._finds(draft.key, place)
            if "term" in sorts and isinstance(draft, Call) and is_found:
                sorts |= ENTITY if self._signatures[draft.key].worldly else UNKNOWN
            constants, noun = self._words.read(arg, sorts)
            if is_found and sorts == NUMBER and constants:  # so that 2 finds 2.0
                args[place] = variable = fresh()
                conditions.append(self._equal(variable, constants[0], {variable: NUMBER}, None))
            elif noun or len(constants) != 1:
                args[place] = variable = fresh(Var("x"))
                conditions.append(self._among(variable, constants, noun, situation))
            else:
                args[place] = constants[0]
        if isinstance(draft, Stored):
            self._words.note(self._lexicon.note(draft.label) if draft.label.is_word else None)
            ways = [self._lookup(source, tuple(args), situation) for source in draft.label.sources]
            goal = core.either(variables_of((*args, situation or ())), ways)
        else:
            goal = self._call(draft.key, tuple(args), situation, earlier)
        here = goal.variables.intersection(variables_of(situation or ()))
        return core.either(draft.variables | here, [both(goal, *conditions)])

    def _among(
        self, variable: Var, constants: list[Term], noun: Noun | None, situation: Term | None
    ) -> Goal:
        ways: list[Goal] = [Equal((variable, constant)) for constant in constants]
        ways += [self.rewritten(noun((variable,)), {}, situation, core.NONE)] if noun else []
        return core.either({variable, *(v for way in ways for v in way.variables)}, ways)

    def _finds(self, key: Key, place: int) -> bool:
        """Whether the predicate gives this argument its values."""
        signature, others = self._signatures[key], frozenset(range(key.arity)) - {place}
        return signature.is_table or (
            signature.is_set and self._program.binding.answers(key, others)
        )

    def _lookup(self, source: Source, args: tuple[Term, ...], situation: Term | None) -> Goal:
        name, at = source.name, source.label_place
        if source.label is not None and at is not None:
            args = (*args[:at], source.label, *args[at:])
        if situation is None:
            return Lookup(name, args)
        if name in STATED:
            return Lookup(name + SITUATED, (*args, situation))
        if "situation" in source.sorts:  # within a situation, it is the only one
            return both(Lookup(name, args), Equal((args[-1], situation)))
        if name == "entity":
            return Lookup("in_situation", (*args, situation))
        if source.sorts[0] == "entity":
            return both(Lookup(name, args), Lookup("in_situation", (args[0], situation), True))
        return Lookup(name, args)

    def _call(
        self, key: Key, args: tuple[Term, ...], situation: Term | None, earlier: Variables
    ) -> Goal:
        signature = self._signatures[key]
        if not signature.is_set:
            modes = tuple(variables_at(places, args) for places in signature.modes)
            goal = Prolog(compound(key.name, *args), modes, self._origin, key)
            return self._procedure(goal, key, situation, earlier)
        if situation is None or not signature.worldly:
            return Call(key, args)
        return Call(key._replace(situated=True), (*args, situation))

    def _procedure(
        self, goal: Prolog, key: Key, situation: Term | None, earlier: Variables
    ) -> Goal:
        """It is given what was bound before it, but for its outputs: callers select from those."""
        signature, args = self._signatures[key], arguments_of(goal.term)
        passed, tests = list(args), list[Goal]()
        if signature.is_table:
            for arg, sorts in zip(args, signature.sorts, strict=True):
                if sorts == ENTITY and situation is not None:
                    tests.append(Lookup("in_situation", (arg, situation), True))
            return both(replace(goal, modes=(core.NONE,), safe=True), *tests)
        for place in signature.outputs:
            passed[place] = fresh()
            tests.append(Equal((args[place], passed[place])))
        given = earlier.intersection(variables_of(tuple(passed)))
        if situation is not None and signature.worldly:
            key, given = key._replace(situated=True), given.union(variables_of(situation))
            passed.append(situation)
        term, modes = compound(key.name, *passed), tuple(mode | given for mode in goal.modes)
        call = replace(goal, term=term, modes=modes, key=key, sealed=signature.commits)
        return core.either(goal.variables | given, [both(call, *tests)])

    def _built_in(
        self, goal: Prolog, known: Sorting, situation: Term | None, earlier: Variables
    ) -> Goal:
        name, args = name_of(goal.term), arguments_of(goal.term)
        check_ids(goal.term, known)
        match name, args:
            case "member", (Var() as item, tuple(items)) if known.get(item):
                if not variables_of(items):  # its words are read as any others would be
                    read = [self._words.read(listed, known[item]) for listed in items]
                    constants = tuple(constant for some, _ in read for constant in some)
                    listed = Prolog(compound("member", item, constants), (core.NONE,), safe=True)
                    nouns = [self._among(item, [], noun, situation) for _, noun in read if noun]
                    return core.either(both(listed, *nouns).variables, [listed, *nouns])
        if name in sandbox.COMMITTING or not sandbox.is_pure(name, args):
            modes = tuple(mode | (earlier & goal.variables) for mode in goal.modes)
            return replace(goal, modes=modes, sealed=True)
        numbers = {variable for variable, sorts in known.items() if sorts == NUMBER}
        atoms = {variable for variable, sorts in known.items() if sorts and sorts <= LABELS}
        return replace(goal, safe=sandbox.cannot_raise(name, args, numbers, atoms))

    def _equal(self, left: Term, right: Term, known: Sorting, situation: Term | None) -> Goal:
        sides = left, right
        numbers = {variable for variable, sorts in known.items() if sorts == NUMBER}
        if all(isinstance(side, int | float) or side in numbers for side in sides):  # 2 is 2.0
            test = compound("=:=", *sides)
            return Prolog(test, (frozenset(variables_of(test)),), self._origin, safe=True)
        for variable, word in (sides, sides[::-1]):
            if isinstance(variable, Var) and word_in(word):
                constants, noun = self._words.read(word, known.get(variable, UNKNOWN))
                return self._among(variable, constants, noun, situation)
        if all(map(word_in, sides)) and not self._origin:
            both_name = fresh()
            ways = (self._equal(both_name, word, {both_name: ENTITY}, situation) for word in sides)
            return Or(frozenset(variables_of(situation or ())), (both(*ways),))
        return Equal(sides)
