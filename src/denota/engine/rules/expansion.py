"""Turn a clause's body into goals: the world's words become lookups, and all else is vetted."""

from dataclasses import dataclass, replace
from itertools import count, product

from denota.engine.lexicon import Reading
from denota.engine.rules import sandbox
from denota.engine.rules.goals import (
    Builtin,
    Call,
    Distinct,
    Goal,
    Lookup,
    Written,
    goal_variables,
    joined,
    walk,
)
from denota.engine.rules.reading import Clause, Key, arguments_of, key_of
from denota.engine.rules.signatures import (
    AGGREGATES,
    PRELUDE,
    Signatures,
    Sorts,
    is_base,
    never_entities,
)
from denota.engine.terms import Compound, Term, Var, compound, variables_of
from denota.engine.views import SITUATED, TAXONOMY, entity_sorts, stored_sorts
from denota.errors import DenotaError
from denota.world.labels import tidy

_CONNECTIVES = {",": ",", "&": ",", ";": ";", "|": ";", "->": "->", "*->": "*->"}


@dataclass(frozen=True)
class _Context:
    situation: Term | None
    counting: bool = False
    """Inside an aggregate, where a rule's answers must be a set, as facts are."""


class Expansion:
    """The expansion of one clause, in the whole world or within `situation`."""

    def __init__(self, clause: Clause, signatures: Signatures, situation: Var | None) -> None:
        self._clause, self._signatures, self._lexicon = clause, signatures, signatures.lexicon
        self._fresh = (Var(f"#{number}") for number in count())
        self.body = self._goal(clause.body, _Context(situation))

    def _goal(self, term: Term, context: _Context) -> Goal:
        match term:
            case Compound(name, (left, right)) if name in _CONNECTIVES:
                parts = self._goal(left, context), self._goal(right, context)
                return Builtin(_CONNECTIVES[name], parts)
            case "true" | "!" | "fail":
                return Builtin(term, ())
            case Compound("holds", (situation, inner)):
                with self._clause.origin.blamed("holds"):
                    return Written(term, self._holds(situation, inner, context))
            case Compound(":", ("world" | "prolog" as home, inner)):
                return self._named(inner, context, home)
            case Compound(".", (str(word), Compound("n" | "a" as tag, args))):
                with self._clause.origin.blamed(word):
                    return Written(compound(word, *args), self._word(word, args, context, tag))
        return self._named(term, context)

    def _named(self, term: Term, context: _Context, home: str | None = None) -> Goal:
        key, args = key_of(term), arguments_of(term)
        if key is None:
            return self._unknown_goal(term)
        name, signatures = key[0], self._signatures
        with self._clause.origin.blamed(name):
            if home is None and is_base(key) and key not in PRELUDE:
                return Written(term, self._base(name, args, context), sealed=key in TAXONOMY)
            if home is None and signatures.defined(key):
                return Written(term, self._word(name, args, context))
            is_word = home != "prolog" and bool(args and self._lexicon.predicate(name, len(args)))
            meta = signatures.builtin(key) if home != "world" else None
            allowed = meta is not None and (signatures.trust or sandbox.is_pure(name, args))
            if allowed and is_word and not self._plainly_prolog(args):
                raise DenotaError(
                    f"{name}/{len(args)} is both a word of this world and a Prolog predicate; "
                    f"write world:{name}(...) or prolog:{name}(...)"
                )
            if meta is None or (is_word and not allowed):
                return Written(term, self._word(name, args, context, literal=home == "world"))
            if not allowed:
                raise sandbox.refusal(f"this use of {name}/{len(args)}")
            return self._builtin(term, name, meta, context)

    def _plainly_prolog(self, args: tuple[Term, ...]) -> bool:
        """Whether some argument cannot be an entity: a list, a sum, a label or a count."""
        results = never_entities(self._clause.body)
        return any(arg in results or not (isinstance(arg, Var) or _word_in(arg)) for arg in args)

    def _unknown_goal(self, term: Term) -> Goal:
        with self._clause.origin.blamed(term.name if isinstance(term, Var) else None):
            if not isinstance(term, Var):
                raise DenotaError("a number, string or list cannot be a goal")
            if not self._signatures.trust:
                raise sandbox.refusal(f"calling the variable {term.name}")
        return Written(term, Builtin("call", (term,)), sealed=True)

    def _builtin(self, term: Term, name: str, meta: tuple[Term, ...], context: _Context) -> Goal:
        context = replace(context, counting=context.counting or name in AGGREGATES)
        args: list[Term | Goal] = [*arguments_of(term)]
        for place, (argument, mode) in enumerate(zip(arguments_of(term), meta, strict=False)):
            if mode == "^":
                args[place] = self._quantified(argument, context)
            elif mode == 0:
                args[place] = self._goal(argument, context)
            elif isinstance(mode, int):
                args[place] = self._closure(argument, mode, context)
        goal = Builtin("\\+" if name == "not" else name, tuple(args))
        return Written(term, goal, sealed=name != "once")

    def _quantified(self, term: Term, context: _Context) -> Goal:
        """The goal of `setof/3`, which must not group by the variables that expansion adds."""
        hidden: list[Term] = []
        while isinstance(term, Compound) and term.name == "^" and len(term.args) == 2:
            hidden.append(term.args[0])
            term = term.args[1]
        goal = self._goal(term, context)
        hidden += [variable for variable in goal_variables(goal) if _is_added(variable)]
        return Builtin("^", (tuple(hidden), goal))

    def _closure(self, term: Term, missing: int, context: _Context) -> Term | Goal:
        """A goal that lacks its last arguments, as a lambda whose body can be expanded."""
        extra = tuple(next(self._fresh) for _ in range(missing))
        match term:
            case Compound(">>", (tuple(given) | Compound("/", (_, tuple(given))) as head, body)):
                if len(given) != missing:
                    raise DenotaError(f"this lambda needs a list of {missing} parameters")
                return Builtin(">>", (head, self._goal(body, context)))
            case Var() if self._signatures.trust:
                return Builtin(">>", (extra, Builtin("call", (term, *extra))))
            case str(name) | Compound(name, _):
                goal = self._goal(compound(name, *arguments_of(term), *extra), context)
                shared = compound("{}", tuple(variables_of(term)))
                return Builtin(">>", (Compound("/", (shared, extra)), goal))
        return self._unknown_goal(term)

    def _holds(self, situation: Term, inner: Term, context: _Context) -> Goal:
        situation = self._signatures.constant(situation, "situation")
        goal = first = self._goal(inner, replace(context, situation=situation))
        while isinstance(first, Written | Distinct) or (
            isinstance(first, Builtin) and first.name == ","
        ):
            first = next(part for part in walk(first) if part is not first)
        # A first goal that finds the situation itself saves trying every one.
        if isinstance(first, Lookup) and first.sorts and first.args[-1] == situation:
            return goal
        return joined(",", [Lookup("situation", (situation,)), goal])

    def _base(self, name: str, args: tuple[Term, ...], context: _Context) -> Goal:
        sorts = stored_sorts(name, len(args))
        if sorts is None:
            return self._taxonomy(name, args)
        constant = self._signatures.constant
        args = tuple(constant(arg, sort) for arg, sort in zip(args, sorts, strict=True))
        return _lookup(name, args, context.situation)

    def _taxonomy(self, name: str, args: tuple[Term, ...]) -> Goal:
        """Where a synset is due, a plain word stands for its senses, as it does in a link."""
        terms, choices = [tidy(arg) if isinstance(arg, str) else arg for arg in args], []
        for place, term in enumerate(terms):
            if isinstance(term, str):
                self._lexicon.check_noun(term, self._signatures.links)
                if place == 0 or "hypernym" in name:
                    terms[place] = next(self._fresh)
                    senses = tuple(self._lexicon.synsets(term))
                    choices.append(Builtin("member", (terms[place], senses)))
        goal = joined(",", [*choices, Lookup(name, tuple(terms))])
        return Distinct(tuple(variables_of(args)), goal) if choices else goal

    def _word(
        self,
        name: str,
        args: tuple[Term, ...],
        context: _Context,
        tag: str | None = None,
        literal: bool = False,
    ) -> Goal:
        """A label, a rule's predicate, or both at once. Nouns in its arguments mean "some"."""
        key = None if literal else self._signatures.defined((name, len(args)))
        reading = self._lexicon.predicate(name, len(args), tag) if args else None
        reading, key = self._signatures.meaning(reading, key, label_first=bool(tag))
        if key == ("isa", 2) and isinstance(args[1], str):
            self._lexicon.check_noun(tidy(args[1]), self._signatures.links)
        if reading is None and (key is None or tag):
            raise self._signatures.unknown(name, len(args), tag)
        choices: list[Sorts] = [(sort,) for sort in entity_sorts(len(args))]
        for place, argument in enumerate(args if key else ()):
            assert key
            word = argument if isinstance(argument, str) else ""
            choices[place] = self._signatures.readings(key, place, word)
        goals = [self._read(reading, key, args, sorts, context) for sorts in product(*choices)]
        return goals[0] if len(goals) == 1 else self._distinct(args, joined(";", goals))

    def _read(
        self,
        reading: Reading | None,
        key: Key | None,
        args: tuple[Term, ...],
        sorts: Sorts,
        context: _Context,
    ) -> Goal:
        plain, nouns = [], []
        for argument, sort in zip(args, sorts, strict=True):
            word = _word_in(argument) if sort == "entity" else None
            if word is None or (word[1] is None and word[0] in self._lexicon.facts.entities):
                plain.append(self._signatures.constant(argument, sort))
            else:
                plain.append(next(self._fresh))
                nouns.append(self._noun(*word, plain[-1], context))
        goal = joined(",", [self._either(reading, key, tuple(plain), context), *nouns])
        return self._distinct(args, goal) if nouns else goal

    def _noun(self, word: str, tag: str | None, entity: Term, context: _Context) -> Goal:
        with self._clause.origin.blamed(word):
            reading = self._lexicon.argument(word, tag)
            key = self._signatures.defined((word, 1))
            reading, key = self._signatures.meaning(reading, key, label_first=bool(reading))
            if reading is None and (key is None or tag):
                raise self._signatures.unknown(word, 1, tag)
        return self._either(reading, key, (entity,), context)

    def _either(
        self, reading: Reading | None, key: Key | None, args: tuple[Term, ...], context: _Context
    ) -> Goal:
        """The union of a word's sources and its rules, with each answer from one of them only."""
        options = []
        for source in reading.sources if reading else ():
            assert source.label is not None
            labelled = (source.label, *args) if source.name == "relation" else (*args, source.label)
            options.append(_lookup(source.name, labelled, context.situation))
        if key is not None:
            options.append(self._call(key, args, context))
        absent = [Builtin("\\+", (option,)) for option in options]
        return joined(";", [joined(",", [option, *absent[:n]]) for n, option in enumerate(options)])

    def _call(self, key: Key, args: tuple[Term, ...], context: _Context) -> Goal:
        signatures = self._signatures
        call = signatures.call(key, args, context.situation)
        # A table gives its answers in no fixed order, and the prelude's rules repeat theirs.
        as_set = signatures.recursive(key) or key in PRELUDE
        if as_set or (context.counting and key in signatures.worldly):
            return self._distinct(call.args, call)
        return call

    def _distinct(self, args: tuple[Term, ...], goal: Goal) -> Goal:
        caller = key_of(self._clause.head)
        calls = (part for part in walk(goal) if isinstance(part, Call))
        if any(self._signatures.in_one_cycle(caller, call) for call in calls):
            return goal  # collecting answers would read a table that is still being filled
        written = [variable for variable in goal_variables(goal) if not _is_added(variable)]
        return Distinct(tuple(dict.fromkeys([*variables_of(args), *written])), goal)


def _is_added(variable: Var) -> bool:
    return variable.name.startswith("#")


def _lookup(name: str, args: tuple[Term, ...], situation: Term | None) -> Goal:
    if situation is None:
        return Lookup(name, args)
    if name == "entity":
        return Lookup("in_situation", (*args, situation))
    if name in ("situation", "in_situation"):
        return joined(",", [Builtin("=", (args[-1], situation)), Lookup(name, args)])
    return Lookup(name + SITUATED, (*args, situation))


def _word_in(term: Term) -> tuple[str, str | None] | None:
    """The word and tag that an argument spells: `horse`, `orange.n`."""
    match term:
        case Compound(".", (str(word), "n" | "a" as tag)):
            return word, tag
        case str():
            return term, None
    return None
