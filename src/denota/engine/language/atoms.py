"""The meaning of one simple goal: its words are read, and it is put in its situation."""

from dataclasses import replace
from typing import Protocol

from denota.engine.language import core
from denota.engine.language.binding import Binding
from denota.engine.language.core import Call, Equal, Goal, Key, Lookup, Or, Prolog, Variables, both
from denota.engine.language.drafts import Stored
from denota.engine.language.names import Names
from denota.engine.language.signatures import Signature
from denota.engine.language.sorts import (
    ENTITY,
    IDS,
    NUMBER,
    OPEN,
    SITUATION,
    UNKNOWN,
    Sorter,
    Sorting,
    Sorts,
    is_firm,
)
from denota.engine.language.syntax import word_in
from denota.engine.language.words import Noun, Words
from denota.engine.rules import sandbox
from denota.engine.rules.files import PRELUDE
from denota.engine.rules.reading import Origin
from denota.engine.tables import LABELS, SITUATED, STATED, Source
from denota.engine.terms import Term, Var, arguments_of, compound, fresh, name_of, variables_of
from denota.errors import DenotaError
from denota.world.labels import synset_type, tidy

_NEVER_OF_AN_ID = {"number", "integer", "float", "string", "compound", "is_list"}


class Context(Protocol):
    """What giving a draft its meaning needs of its program."""

    names: Names
    signatures: dict[Key, Signature]
    mentioned: set[Term]
    binding: Binding


class Atoms:
    def __init__(self, program: Context, origin: Origin | None, notes: list[str]) -> None:
        self._program, self._origin, self._signatures = program, origin, program.signatures
        self._lexicon = program.names.lexicon
        self._words = Words(program.names, program.mentioned, origin, notes)
        self.sorter = Sorter(self._lexicon, lambda key: self._signatures[key].sorts)

    def rewritten(
        self, draft: Goal, known: Sorting, situation: Term | None, earlier: Variables
    ) -> Goal:
        match draft:
            case Stored() | Call():
                return self._atom(self._variant(draft, known), known, situation, earlier)
            case Equal((left, right)):
                return self._equal(left, right, known, situation)
            case Prolog(term, modes, key=Key() as key):
                signature = self._signatures[key]
                return self._procedure(
                    draft, arguments_of(term), signature, modes, situation, earlier
                )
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
            return not self._signatures[goal.key._replace(situated=False)].worldly
        return name_of(goal.term) not in sandbox.FUNCTIONS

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
                self._check_table(draft, place, known.get(arg, UNKNOWN))
                continue
            if "term" in sorts and isinstance(draft, Call) and self._finds(draft, place):
                sorts |= ENTITY
            constants, noun = self._words.read(arg, sorts)
            if noun or len(constants) != 1:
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

    def _finds(self, call: Call, place: int) -> bool:
        """Whether a predicate about the world gives this argument its values."""
        signature, others = self._signatures[call.key], frozenset(range(len(call.args))) - {place}
        is_set = signature.worldly and signature.is_set
        return is_set and self._program.binding.answers(call.key, others)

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
        present = [Lookup("in_situation", (args[0], situation), name != "entity")] * (
            source.sorts[0] == "entity"
        )
        return both(*([] if name == "entity" else [Lookup(name, args)]), *present)

    def _call(
        self, key: Key, args: tuple[Term, ...], situation: Term | None, earlier: Variables
    ) -> Goal:
        signature = self._signatures[key]
        if not signature.is_set:
            modes = [frozenset(variables_of(tuple(args[n] for n in m))) for m in signature.modes]
            goal = Prolog(compound(key.name, *args), (), self._origin, key)
            return self._procedure(goal, args, signature, tuple(modes), situation, earlier)
        if situation is None or not signature.worldly:
            return Call(key, args)
        return Call(key._replace(situated=True), (*args, situation))

    def _procedure(
        self,
        goal: Prolog,
        args: tuple[Term, ...],
        signature: Signature,
        modes: tuple[Variables, ...],
        situation: Term | None,
        earlier: Variables,
    ) -> Goal:
        """Plain Prolog is given what was bound before it. A predicate about the world, no more than
        it needs: its callers select from its answers."""
        assert goal.key
        key, passed, tests = goal.key, list(args), []
        if signature.is_table:
            ids = (a for a, sorts in zip(args, signature.sorts, strict=True) if sorts == ENTITY)
            tests += [
                Lookup("in_situation", (a, situation), True) for a in ids if situation is not None
            ]
            return both(replace(goal, modes=(core.NONE,), safe=True), *tests)
        for place in signature.outputs:
            passed[place] = fresh()
            tests.append(Equal((args[place], passed[place])))
        given = earlier.intersection(variables_of(tuple(passed)))
        if situation is not None and signature.worldly:
            key, given = key._replace(situated=True), given.union(variables_of(situation))
            passed.append(situation)
        term, modes = compound(key.name, *passed), tuple(mode | given for mode in modes)
        call = replace(goal, term=term, modes=modes, key=key, sealed=signature.commits)
        return core.either(goal.variables | given, [both(call, *tests)])

    def _built_in(
        self, goal: Prolog, known: Sorting, situation: Term | None, earlier: Variables
    ) -> Goal:
        name, args = name_of(goal.term), arguments_of(goal.term)
        sorts = known.get(args[0], UNKNOWN) if args and isinstance(args[0], Var) else UNKNOWN
        match name, args:
            case "member" | "memberchk", (Var() as item, tuple(items)) if (
                sorts and not variables_of(items)
            ):
                read = [self._words.read(listed, sorts) for listed in items]
                constants = tuple(constant for some, _ in read for constant in some)
                ways = [self._among(item, [], noun, situation) for _, noun in read if noun]
                listed = replace(goal, term=compound("member", item, constants), safe=True)
                return core.either(both(listed, *ways).variables, [listed, *ways])
            case _ if name in _NEVER_OF_AN_ID and sorts == ENTITY:
                raise DenotaError(
                    f"this is Prolog's {name}/1, which is true of no id; this world has no word "
                    f"{name!r} of one place"
                )
            case _ if name in ("is", *sandbox.COMPARISONS) and (
                ids := [
                    v
                    for v in variables_of(args[-1:] if name == "is" else args)
                    if known.get(v) == ENTITY
                ]
            ):
                raise DenotaError(
                    f"{ids[0].written} stands for ids, which are no numbers even if they look like "
                    "them; a world states a number as in age(fido) = 7"
                )
            case _ if name in sandbox.COMMITTING or not sandbox.is_pure(name, args):
                modes = tuple(mode | (earlier & goal.variables) for mode in goal.modes)
                return replace(goal, modes=modes, sealed=True)
        numbers = {variable for variable, sorts in known.items() if sorts == NUMBER}
        atoms = {variable for variable, sorts in known.items() if sorts and sorts <= LABELS}
        return replace(goal, safe=sandbox.cannot_raise(name, args, numbers, atoms))

    def _equal(self, left: Term, right: Term, known: Sorting, situation: Term | None) -> Goal:
        sides = left, right
        is_number = (
            isinstance(s, int | float) or (isinstance(s, Var) and known.get(s) == NUMBER)
            for s in sides
        )
        if all(is_number):  # 2 is 2.0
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

    def _check_table(self, call: Stored | Call, place: int, known: Sorts) -> None:
        """Refuse a list of facts that can never meet the ids or labels that it is set against."""
        if not (isinstance(call, Call) and self._signatures[call.key].is_table and is_firm(known)):
            return
        clauses = self._program.names.predicates[call.key].clauses
        listed = self._signatures[call.key].sorts[place]
        for clause in clauses if known <= IDS | LABELS else ():
            constant = arguments_of(clause.head)[place]
            if isinstance(constant, int) and listed == NUMBER:
                cause = f"ids and labels are atoms: write '{constant}'"
            elif known <= IDS and listed <= OPEN:
                cause = f"{call.key} lists words such as {constant}, and is asked about ids here"
            elif known <= LABELS and isinstance(constant, str) and tidy(constant) != constant:
                cause = f"labels are in lower case: write {tidy(constant)}"
            else:
                continue
            raise clause.origin.error(cause, str(constant))
