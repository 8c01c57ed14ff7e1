"""The questions that a world answers: a set, a value, a proposition, an entailment."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from inspect import currentframe
from itertools import takewhile
from traceback import walk_stack

from denota.api.answers import Denotation, Entailment, Value
from denota.engine.language.understanding import Formula, as_set, closed, named, slips, understood
from denota.engine.questions import Answers, evaluate, number
from denota.engine.session import Session
from denota.errors import DenotaError, DenotaWarning
from denota.logic.formula import Aggregate, And, Arithmetic, Expression, Not, Size, Variable
from denota.logic.queries import HigherType
from denota.logic.show import show
from denota.logic.types import show_type
from denota.logic.variables import free_variables, substitute

_SITUATION = Variable("S")
_THIS_MODEL = "this holds in this model only; `follows` asks whether it holds in all models"


def warn(notes: Iterable[str]) -> None:
    """Each warning points at the nearest line that is not Denota's."""
    for note in notes:
        modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
        own = takewhile(lambda name: name.startswith("denota."), modules)
        warnings.warn(note, DenotaWarning, stacklevel=1 + len(list(own)))


def query(
    session: Session,
    formula: Formula,
    situation: str | None,
    order_by: str | Sequence[str] | None,
    limit: int | None,
) -> Denotation | Value:
    try:
        expression = understood(session.program, formula)
    except HigherType as higher:
        return Value(show(higher.term), [f"this is a term of type {show_type(higher.type)}"])
    if limit is not None and limit < 0:
        raise DenotaError("the limit must not be negative")
    is_number = isinstance(expression, Size | Aggregate | Arithmetic) and not free_variables(
        expression
    )
    body, variables = (expression, []) if is_number else as_set(session.program, expression)
    keys = order_by.replace(",", " ").split() if isinstance(order_by, str) else order_by or ()
    order = [(variables[named(key.lstrip("+-"), variables)], key.startswith("-")) for key in keys]
    if is_number:
        value, answers = number(session, expression, situation)
        return Value(value, answers.notes, show(expression), answers.plan)
    answers = evaluate(session, body, variables, situation, order, limit if variables else None)
    warn(mistaken := list(slips(session.facts, expression)))
    answers.notes.extend(mistaken)
    if variables:
        return _denotation(session, expression, variables, answers)
    return Value(bool(answers.count), answers.notes, show(expression), answers.plan)


def proposition(session: Session, formula: Formula) -> Denotation:
    """Free variables mean "some", so `riding(X, horse)` gives the scenes that have a rider."""
    sentence = closed(*as_set(session.program, understood(session.program, formula)))
    return _denotation(session, sentence, [_SITUATION], evaluate(session, sentence, [], _SITUATION))


def entails(session: Session, premise: Formula, conclusion: Formula) -> Entailment:
    first, variables = as_set(session.program, understood(session.program, premise))
    second, others = as_set(session.program, understood(session.program, conclusion))
    if bool(variables) != bool(others):
        raise DenotaError("entailment is between two sentences or two predicates, not one of each")
    if set(variables).isdisjoint(others):
        if len(variables) != len(others):
            raise DenotaError("these predicates differ in their number of places")
        second = substitute(second, dict(zip(others, variables, strict=True)))
    else:
        second = closed(second, [variable for variable in others if variable not in variables])
    exception, place = And((first, Not(second))), None if variables else _SITUATION
    cases, exceptions = (evaluate(session, part, variables, place) for part in (first, exception))
    listed = _denotation(session, exception, variables or [_SITUATION], exceptions)
    return Entailment(cases.count, listed, [*exceptions.notes, *[_THIS_MODEL] * (not listed)])


def _denotation(
    session: Session, formula: Expression, variables: list[Variable], answers: Answers
) -> Denotation:
    return Denotation(show(formula), (v.name for v in variables), answers, session.facts)
