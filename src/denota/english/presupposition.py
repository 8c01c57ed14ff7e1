"""What a formula's definites take for granted, and whether the world grants it.

`the x.(F, G)` presupposes exactly one F, and `every x.(F, G)`, the plural "the", at least one.
A definite that depends on a variable must refer for each value that ∀ gives it, or for some
value that ∃ does. Any other must refer wherever it stands, unless a clause that speaks of the same
thing filters it (Karttunen): "if there is a king, the king is bald" needs no king.
"""

from collections.abc import Iterator
from typing import NamedTuple

from denota.english.protocols import Model
from denota.logic.formula import (
    And,
    Atom,
    Determiner,
    Exists,
    Expression,
    ForAll,
    Implies,
    Lambda,
    Not,
    Or,
    Quantified,
    SetOf,
    Size,
    Truth,
    Variable,
    Word,
)
from denota.logic.show import show
from denota.logic.variables import bound_by, children, flatten, free_variables, subexpressions

HOLDS = Word("holds")


class Presupposition(NamedTuple):
    definite: Quantified
    local: Expression
    """That the definite refers."""
    projected: Expression
    """What that comes to for the whole formula."""


class _Binder(NamedTuple):
    variable: Variable
    existential: bool


_Context = tuple[_Binder | Expression, ...]
"""The binders above a place, and the conditions that hold there, outermost first."""


def presupposition_failure(world: Model, formula: Expression, situation: str | None) -> str | None:
    """Why the formula is neither true nor false, if it is not."""
    for definite, local, projected in presuppositions(formula):
        if free_variables(projected):  # part of a sentence, under a quantifier yet to come
            continue
        if world.query(projected, situation).value:
            continue
        members = SetOf((definite.variable,), definite.restrictor)
        amount = "exactly" if definite.determiner == "the" else "at least"
        needs = f"“the” needs {amount} one member of {show(members)}"
        if free := free_variables(local):
            names = ", ".join(found.name for found in free)
            amount = "no" if isinstance(projected, Implies) else "not every"
            return f"{needs}, and {amount} {names} in question has that"
        count = world.query(Size(members), situation).value
        return f"{needs}, but there are {count:,}" if count else f"{needs}, but there is none"
    return None


def presuppositions(
    formula: Expression, context: _Context = (), situation: Expression | None = None
) -> Iterator[Presupposition]:
    """One for each definite, the innermost first."""

    def there(part: Expression) -> Expression:
        return Atom(HOLDS, (situation, part)) if situation else part

    match formula:
        case Atom(predicate, (elsewhere, inner)) if predicate == HOLDS:
            yield from presuppositions(inner, context, elsewhere)
            return
    existential = isinstance(formula, Exists | Lambda | SetOf)
    inside = context + tuple(_Binder(variable, existential) for variable in bound_by(formula))
    parts = children(formula)
    for place, part in enumerate(parts):
        if isinstance(formula, Or):
            given = [Not(other) for other in parts if other is not part]
            yield from presuppositions(part, inside + tuple(map(there, given)), situation)
            continue
        yield from presuppositions(part, inside, situation)
        if isinstance(formula, And | Implies | Quantified):
            inside += (there(part),)
        if not place and isinstance(formula, Quantified) and formula.determiner in ("the", "every"):
            amount: Determiner = "exactly" if formula.determiner == "the" else "at_least"
            local = there(Quantified(amount, formula.variable, part, Truth(True), 1))
            yield Presupposition(formula, local, _project(local, context))


def _project(local: Expression, context: _Context) -> Expression:
    demand, conditions = local, list[Expression]()
    for item in reversed(context):
        if not isinstance(item, _Binder):
            conditions.insert(0, item)
            continue
        given = [part for part in conditions if item.variable in free_variables(part)]
        conditions = [part for part in conditions if part not in given]
        if item.variable not in free_variables(demand):
            continue
        guard = flatten(And(tuple(given)))
        if item.existential:  # with nothing to range over, the sentence is plainly false
            met = Exists(item.variable, And((guard, demand)))
            demand = Implies(Exists(item.variable, guard), met)
        else:
            demand = ForAll(item.variable, Implies(guard, demand))
    filters = [part for part in conditions if _predicates(part) & _predicates(local)]
    return Or((*map(Not, filters), demand)) if filters else demand


def _predicates(formula: Expression) -> set[Expression]:
    atoms = (part for part in subexpressions(formula) if isinstance(part, Atom))
    return {atom.predicate for atom in atoms if atom.predicate != HOLDS}
