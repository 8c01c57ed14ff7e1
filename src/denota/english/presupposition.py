"""What a formula's definites take for granted, and whether the world grants it.

`the x.(F, G)` presupposes exactly one F, and `every x.(F, G)`, the plural "the", at least one.
A definite that depends on a variable must refer for each value that ∀ gives it, or for some
value that ∃ does. Any other must refer, wherever in the sentence it stands.
"""

from collections.abc import Iterator
from typing import NamedTuple

from denota.english.protocols import Model
from denota.english.rules import flatten
from denota.logic.formula import (
    And,
    Determiner,
    Exists,
    Expression,
    ForAll,
    Implies,
    Lambda,
    Quantified,
    SetOf,
    Size,
    Truth,
    Variable,
)
from denota.logic.show import show
from denota.logic.variables import bound_by, children, free_variables


class _Binder(NamedTuple):
    variable: Variable
    existential: bool


_Context = tuple[_Binder | Expression, ...]
"""The binders above a place, and the conditions that hold there, outermost first."""


def presupposition_failure(world: Model, formula: Expression, situation: str | None) -> str | None:
    """Why the formula is neither true nor false, if it is not."""
    for definite, context in _definites(formula, ()):
        variable, restrictor = definite.variable, definite.restrictor
        unique = definite.determiner == "the"
        how_many: Determiner = "exactly" if unique else "at_least"
        demand = Quantified(how_many, variable, restrictor, Truth(True), 1)
        projected = _project(demand, context)
        if free_variables(projected):  # part of a sentence, under a quantifier yet to come
            continue
        if world.query(projected, situation).value:
            continue
        members = SetOf((variable,), restrictor)
        needs = f"“the” needs {'exactly' if unique else 'at least'} one member of {show(members)}"
        if free := free_variables(demand):
            names = ", ".join(found.name for found in free)
            amount = "no" if isinstance(projected, Implies) else "not every"
            return f"{needs}, and {amount} {names} in question has that"
        count = world.query(Size(members), situation).value
        return f"{needs}, but there are {count:,}" if count else f"{needs}, but there is none"
    return None


def _definites(formula: Expression, context: _Context) -> Iterator[tuple[Quantified, _Context]]:
    existential = isinstance(formula, Exists | Lambda | SetOf)
    inner = context + tuple(_Binder(variable, existential) for variable in bound_by(formula))
    for place, part in enumerate(children(formula)):
        yield from _definites(part, inner)
        if (
            place == 0
            and isinstance(formula, Quantified)
            and formula.determiner in ("the", "every")
        ):
            yield formula, context
        if isinstance(formula, And | Implies | Quantified):
            inner += (part,)


def _project(demand: Expression, context: _Context) -> Expression:
    conditions: list[Expression] = []
    for item in reversed(context):
        if not isinstance(item, _Binder):
            conditions.insert(0, item)
        elif item.variable in free_variables(demand):
            given = [part for part in conditions if item.variable in free_variables(part)]
            guard = flatten(And(tuple(given)))
            if item.existential:
                # With nothing to range over, the sentence is plainly false.
                met = Exists(item.variable, And((guard, demand)))
                demand = Implies(Exists(item.variable, guard), met)
            else:
                demand = ForAll(item.variable, Implies(guard, demand))
        if isinstance(item, _Binder):
            conditions = [part for part in conditions if item.variable not in free_variables(part)]
    return demand
