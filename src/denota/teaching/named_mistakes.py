"""The usual mistakes in translation, each as the small change that would undo it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from denota.logic.formula import (
    And,
    Atom,
    Exists,
    Expression,
    ForAll,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    Word,
)
from denota.logic.variables import children, flatten, subexpressions, with_children

Change = Callable[[Expression], Iterator[Expression]]


class Mistake(NamedTuple):
    name: str
    advice: str
    undo: Change


def _and(*parts: Expression) -> Expression:
    return flatten(And(parts))


def _conjunction_to_arrow(part: Expression) -> Iterator[Expression]:
    if isinstance(part, ForAll) and isinstance(part.body, And):
        parts = part.body.parts
        for split in range(1, len(parts)):
            yield replace(part, body=Implies(_and(*parts[:split]), _and(*parts[split:])))


def _arrow_to_conjunction(part: Expression) -> Iterator[Expression]:
    if isinstance(part, Exists) and isinstance(part.body, Implies):
        yield replace(part, body=_and(part.body.antecedent, part.body.consequent))


def _layers(part: Expression) -> Iterator[tuple[Callable[[Expression], Expression], Expression]]:
    """Each way to see a formula as an operator, with any restrictor, around a scope."""
    match part:
        case Not(body):
            yield Not, body
        case Quantified():
            yield (lambda scope: replace(part, scope=scope)), part.scope
        case ForAll(variable, Implies(restrictor, scope)):
            yield (lambda inner: ForAll(variable, Implies(restrictor, inner))), scope
        case Exists(variable, And(parts)):
            for place, scope in enumerate(parts):
                others = parts[:place] + parts[place + 1 :]
                around = partial(lambda rest, inner: Exists(variable, _and(*rest, inner)), others)
                yield around, scope
        case ForAll(variable, body) | Exists(variable, body):
            yield partial(type(part), variable), body


def _swap_scope(part: Expression) -> Iterator[Expression]:
    for outer, middle in _layers(part):
        for inner, scope in _layers(middle):
            yield inner(outer(scope))


def swap_arguments(part: Expression) -> Iterator[Expression]:
    if isinstance(part, Atom) and len(part.arguments) > 1:
        yield replace(part, arguments=part.arguments[::-1])


def _converse(part: Expression) -> Iterator[Expression]:
    if isinstance(part, Implies):
        yield Implies(part.consequent, part.antecedent)
    elif isinstance(part, Quantified):
        yield replace(part, restrictor=part.scope, scope=part.restrictor)


def _other_quantifier(part: Expression) -> Iterator[Expression]:
    if isinstance(part, Exists):
        yield ForAll(part.variable, part.body)
        yield from _conjunction_to_arrow(ForAll(part.variable, part.body))
    elif isinstance(part, ForAll):
        yield Exists(part.variable, part.body)
        yield from _arrow_to_conjunction(Exists(part.variable, part.body))
    elif isinstance(part, Quantified) and part.number is not None:
        for determiner in ("exactly", "at_least", "at_most"):
            yield replace(part, determiner=determiner)


def _other_connective(part: Expression) -> Iterator[Expression]:
    if isinstance(part, And | Or):
        yield (Or if isinstance(part, And) else And)(part.parts)
    elif isinstance(part, Iff):
        yield from (Implies(part.left, part.right), Implies(part.right, part.left))
    elif isinstance(part, Implies):
        yield Iff(part.antecedent, part.consequent)


def _other_polarity(part: Expression) -> Iterator[Expression]:
    if isinstance(part, Atom | Exists | ForAll | Quantified | And | Or):
        yield Not(part)
    if isinstance(part, Not | And | Or | Implies | Iff):  # its own words are sentence letters
        for letter in (child for child in children(part) if isinstance(child, Word)):
            yield with_children(part, (Not(c) if c is letter else c for c in children(part)))


# These two are mistakes on sight, whatever else is wrong.
OBVIOUS = [
    Mistake(
        "∧ under ∀",
        "∀x.(F ∧ G) says that everything is F and G; to speak of just the Fs, use →",
        _conjunction_to_arrow,
    ),
    Mistake(
        "→ under ∃",
        "∃x.(F → G) is true as soon as anything is not F; to speak of an F, use ∧",
        _arrow_to_conjunction,
    ),
]
MISTAKES = [
    *OBVIOUS,
    Mistake("swapped scope", "two quantifiers, or one and ¬, are in the wrong order", _swap_scope),
    Mistake("swapped arguments", "a relation's subject comes first", swap_arguments),
    Mistake("converse", "the condition and what follows from it have changed places", _converse),
    Mistake("wrong quantifier", "one quantifier should be another", _other_quantifier),
    Mistake("wrong connective", "one connective should be another", _other_connective),
    Mistake("negation", "a ¬ is missing, or there is one too many", _other_polarity),
]


def shows(formula: Expression, mistake: Mistake) -> bool:
    return any(any(mistake.undo(part)) for part in subexpressions(formula))
