"""The rules of composition, after Heim and Kratzer. Types alone settle which one applies."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from denota.english.categories import DISAGREEMENT, NUMBERS
from denota.english.phrases import (
    HERE,
    HOLDS,
    QUANTIFIER,
    SET,
    Phrase,
    Pronoun,
    indexed_variable,
    takes_intension,
)
from denota.english.simplification import simplified
from denota.errors import DenotaError
from denota.logic.formula import And, Atom, Expression, Lambda, Variable
from denota.logic.strict import map_words
from denota.logic.types import Type, curried, is_variable, result_type, show_type, uncurried
from denota.logic.variables import apply, bind, exposed_names, fresh_variable, substitute

_CONNECTIVE: Type = ("t", ("t", "t"))
_EVENTS: Type = ("v", "t")
_LETTERS: dict[Type, str] = {"e": "x", "s": "w", "v": "e", "d": "d", "i": "t", "t": "p"}


class _Typed(NamedTuple):
    term: Expression
    type: Type
    narrow: bool = False


_Rule = Callable[[_Typed, _Typed], _Typed | None]


class Interpreter:
    """Gives phrases their meanings. `shifts` are tried, in order, where no rule fits."""

    def __init__(self, shifts: Sequence[Phrase]) -> None:
        self.shifts = shifts
        self.mismatches: list[tuple[Phrase, Phrase]] = []

    def join(self, category: str, *parts: Phrase) -> Phrase | None:
        """The phrase that some sisters make, of which at most two have a meaning."""
        meaningful = [part for part in parts if part.term is not None]
        if len(meaningful) < 2:
            meaning = _typed(meaningful[0]) if meaningful else None
            return _mother(category, parts, "no change", meaning)
        first, second = meaningful
        firsts, seconds = [first], [second]
        if not _by_rule(first, second):
            firsts += self.shifted(first)
            seconds += self.shifted(second)
        pairs = [(one, second) for one in firsts] + [(first, other) for other in seconds[1:]]
        pairs += [(one, other) for one in firsts[1:] for other in seconds[1:]]
        for one, other in pairs:
            if found := _by_rule(one, other):
                sisters = [one if p is first else other if p is second else p for p in parts]
                return _mother(category, sisters, *found)
        self.mismatches.append((first, second))
        return None

    def abstract(self, index: int, body: Phrase) -> Phrase:
        """Predicate abstraction: the index binds its traces and pronouns in the body."""
        body = self.settled(body, "t", SET) or body
        term, type, _ = _typed(body)
        meaning = _Typed(Lambda(indexed_variable(index), term), ("e", type))
        binder = Phrase(str(index), rule="binder")
        return _mother(body.category, [binder, body], "predicate abstraction", meaning)

    def settled(self, phrase: Phrase, *types: Type) -> Phrase | None:
        """The phrase with one of these types, shifted if need be."""
        if phrase.type in types:
            return phrase
        return next((other for other in self.shifted(phrase) if other.type in types), None)

    def shifted(self, phrase: Phrase) -> list[Phrase]:
        found = []
        for shift in self.shifts if phrase.term else ():
            for name in ("function application", "function composition"):
                if meaning := _RULES[name](_typed(shift), _typed(phrase)):
                    mother = _mother(phrase.category, [shift, phrase], name, meaning)
                    found.append(replace(mother, text=phrase.text, index=phrase.index))
                    break
        return found

    def mismatch(self, first: Phrase, second: Phrase) -> DenotaError:
        """The error for two sisters that no rule joins, at any lecturer's entry among them."""
        sides = [
            f"“{side.text}” has type {show_type(_typed(side).type)}" for side in (first, second)
        ]
        source = next(filter(None, (side.source for side in (first, second))), (None, None))
        return DenotaError(f"type mismatch: {' and '.join(sides)}, and no rule joins them", *source)


def _by_rule(first: Phrase, second: Phrase) -> tuple[str, _Typed] | None:
    one, other = _typed(first), _typed(second)
    for name, rule in _RULES.items():
        if meaning := rule(one, other) or rule(other, one):
            return name, meaning
    return None


def _application(function: _Typed, argument: _Typed) -> _Typed | None:
    result = result_type(function.type, argument.type)
    return _Typed(apply(function.term, argument.term), result) if result else None


def _modification(first: _Typed, second: _Typed) -> _Typed | None:
    arguments, result = uncurried(first.type)
    if first.type != second.type or result != "t" or arguments not in (["e"], ["v"], ["d"]):
        return None
    (x,) = _variables(arguments, first, second)
    return _Typed(Lambda(x, And((apply(first.term, x), apply(second.term, x)))), first.type)


def _intensional_application(function: _Typed, argument: _Typed) -> _Typed | None:
    intension = _intension(argument) if takes_intension(function.type) else None
    return intension and _application(function, intension)


def _intension(meaning: _Typed) -> _Typed | None:
    """What a meaning comes to in each situation. A name is the same in all."""
    arguments, result = uncurried(meaning.type)
    w, *rest = _variables(["s", *arguments], meaning)
    if result != "t":
        return _Typed(Lambda(w, meaning.term), ("s", "e")) if meaning.type == "e" else None
    body = Atom(HOLDS, (w, apply(located_at(meaning.term, w), *rest)))
    return _Typed(bind(Lambda, [w, *rest], body), ("s", meaning.type))


def located_at(term: Expression, situation: Expression) -> Expression:
    """The term with a situation in the place of `here`."""
    hole = Variable("#here")
    opened = map_words(term, lambda word: hole if word == HERE else word)
    return substitute(opened, {hole: situation})


def _event_identification(verb: _Typed, modifier: _Typed) -> _Typed | None:
    """Predicate modification of the event, in a verb that still lacks some arguments."""
    arguments, result = uncurried(verb.type)
    if modifier.type != _EVENTS or (arguments[-1:], result) != (["v"], "t"):
        return None
    variables = _variables(arguments, verb, modifier)
    body = And((apply(verb.term, *variables), apply(modifier.term, variables[-1])))
    return _Typed(bind(Lambda, variables, body), verb.type)


def _conjunction(connective: _Typed, operand: _Typed) -> _Typed | None:
    """A connective of sentences, at any type that ends in t (Partee and Rooth)."""
    arguments, result = uncurried(operand.type)
    if connective.type != _CONNECTIVE or result != "t" or not _is_extensional(operand.type):
        return None
    other, *rest = _variables([operand.type, *arguments], connective, operand)
    body = apply(connective.term, apply(operand.term, *rest), apply(other, *rest))
    return _Typed(bind(Lambda, [other, *rest], body), (operand.type, operand.type))


def _quantifier_in_place(quantifier: _Typed, relation: _Typed) -> _Typed | None:
    """A quantifier fills a relation's next place, and has the narrowest scope."""
    arguments, result = uncurried(relation.type)
    if quantifier.type != QUANTIFIER or result != "t" or arguments[:1] != ["e"]:
        return None
    if not (quantifier.narrow or _is_extensional(relation.type)):
        return None  # it would fall under the event's ∃, so it has to be raised
    *rest, y = _variables([*arguments[1:], "e"], quantifier, relation)
    body = apply(quantifier.term, Lambda(y, apply(relation.term, y, *rest)))
    return _Typed(bind(Lambda, rest, body), curried(*arguments[1:], "t"))


def _composition(operator: _Typed, operand: _Typed) -> _Typed | None:
    """An operator on sentences or events, such as "not", waits for its operand's arguments."""
    if isinstance(operator.type, str) or operator.type[0] not in ("t", ("s", "t"), _EVENTS):
        return None
    arguments, result = uncurried(operand.type)
    for count in range(1, len(arguments) + 1):
        waiting = arguments[:count]
        if not all(map(_is_extensional, waiting)):
            break
        variables = _variables(waiting, operator, operand)
        rest = _Typed(apply(operand.term, *variables), curried(*arguments[count:], result))
        if found := _application(operator, rest) or _intensional_application(operator, rest):
            return _Typed(bind(Lambda, variables, found.term), curried(*waiting, found.type))
    return None


_RULES: dict[str, _Rule] = {
    "function application": _application,
    "predicate modification": _modification,
    "intensional application": _intensional_application,
    # Each of the rest spares the tree a movement, or the lexicon an entry for each type.
    "event identification": _event_identification,
    "generalised conjunction": _conjunction,
    "quantifier in place": _quantifier_in_place,
    "function composition": _composition,
}


def _is_extensional(type: Type) -> bool:
    if isinstance(type, tuple):
        return all(map(_is_extensional, type))
    return type in ("e", "t") or is_variable(type)


def _variables(types: Sequence[Type], *beside: _Typed) -> list[Variable]:
    """One for each type, with its usual letter, that captures nothing in the given meanings."""
    taken = {name for meaning in beside for name in exposed_names(meaning.term)}
    variables = []
    for type in types:
        variable = Variable(_LETTERS.get(type, "P"), None if _is_extensional(type) else type)
        variables.append(fresh_variable(variable, taken) if variable.name in taken else variable)
        taken.add(variables[-1].name)
    return variables


def _typed(phrase: Phrase) -> _Typed:
    assert phrase.term is not None and phrase.type is not None
    return _Typed(phrase.term, phrase.type, phrase.has("narrow") and not phrase.has("group"))


def _mother(category: str, parts: Sequence[Phrase], rule: str, meaning: _Typed | None) -> Phrase:
    numbers = [part.features & NUMBERS for part in parts if part.has(*NUMBERS)]
    features = frozenset[str]().union(*numbers[:1])
    for part in parts:
        licensed = not features.isdisjoint({"negative", "downward"})
        features |= part.features - NUMBERS - ({"polarity"} if licensed else set())
    term = meaning and meaning.term
    spoken = (part.text for part in parts if part.text and not part.text.startswith("("))
    return Phrase(
        category,
        " ".join(spoken).replace(" 's", "'s"),
        meaning and meaning.type,
        term if rule == "no change" else term and simplified(term),
        features - {"downward"},
        cost=sum(part.cost for part in parts) + DISAGREEMENT * (len(set(numbers)) > 1),
        rule=rule,
        children=tuple(parts),
        unreduced=term,
        pronouns=frozenset[Pronoun]().union(*(part.pronouns for part in parts)),
        store=tuple(stored for part in parts for stored in part.store),
    )
