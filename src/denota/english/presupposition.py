"""What a formula's definites take for granted, and whether the world grants it.

`the x.(F, G)` presupposes exactly one F, and `every x.(F, G)`, the plural "the", at least one.
After `exactly 2 x.F ∧`, as in "both", it presupposes that number.

A definite that depends on a variable must refer for each value that ∀ gives it, or for some value
that ∃ or a restrictor does. Any other must refer wherever it stands, unless a clause that speaks of
the same thing filters it (Karttunen): "if there is a king, the king is bald" needs no king.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from denota.english.phrases import HOLDS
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
)
from denota.logic.reduction import nameless
from denota.logic.show import show
from denota.logic.variables import bound_by, children, flatten, free_variables, subexpressions

_AMOUNTS: dict[Determiner, Determiner] = {"the": "exactly", "every": "at_least"}


class Presupposition(NamedTuple):
    amount: Quantified
    """How many things must fit the description."""
    local: Expression
    """The same, in the situation that the definite speaks of."""
    projected: Expression
    """What that comes to for the whole formula."""


class _Binder(NamedTuple):
    variable: Variable
    existential: bool


_Context = tuple[_Binder | Expression, ...]
"""The binders above a place, and the conditions that hold there, outermost first."""


def presupposition_failure(world: Model, formula: Expression, situation: str | None) -> str | None:
    """Why the formula is neither true nor false, if it is not."""
    for amount, local, projected in presuppositions(formula):
        if free_variables(projected):  # part of a sentence, under a quantifier yet to come
            continue
        if world.query(projected, situation).value:
            continue
        members = SetOf((amount.variable,), amount.restrictor)
        number = "one member" if amount.number == 1 else f"{amount.number} members"
        needs = f"“the” needs {amount.determiner.replace('_', ' ')} {number} of {show(members)}"
        if free := free_variables(local):
            names = ", ".join(found.name for found in free)
            share = "no" if isinstance(projected, Implies) else "not every"
            return f"{needs}, and {share} {names} in question has that"
        count = world.query(Size(members), situation).value
        there = {0: "is none", 1: "is one"}.get(count, f"are {count:,}")
        return f"{needs}, but there {there}"
    return None


def presupposed(formula: Expression) -> list[Expression]:
    """What a sentence takes for granted, as sentences."""
    return [found.projected for found in presuppositions(formula)]


def presuppositions(
    formula: Expression, context: _Context = (), situation: Expression | None = None
) -> Iterator[Presupposition]:
    """One for each definite, the innermost first."""

    def there(part: Expression) -> Expression:
        return Atom(HOLDS, (situation, part)) if situation else part

    def within(part: Expression, *more: _Binder | Expression) -> Iterator[Presupposition]:
        added = (item if isinstance(item, _Binder) else there(item) for item in more)
        return presuppositions(part, (*context, *added), situation)

    def demanded(amount: Quantified) -> Presupposition:
        return Presupposition(amount, there(amount), _project(there(amount), context))

    match formula:
        case Atom(predicate, (elsewhere, inner)) if predicate == HOLDS:
            yield from presuppositions(inner, context, elsewhere)
        case ForAll(variable, Implies(restrictor, scope)) | Quantified(
            _, variable, restrictor, scope
        ):
            yield from within(restrictor, _Binder(variable, existential=True))
            if isinstance(formula, Quantified) and formula.determiner in _AMOUNTS:
                amount = _AMOUNTS[formula.determiner]
                yield demanded(Quantified(amount, variable, restrictor, Truth(True), 1))
            yield from within(scope, _Binder(variable, existential=False), restrictor)
        case Or(parts):
            for part in parts:
                yield from within(part, *(Not(other) for other in parts if other is not part))
        case And() | Implies():
            clauses = children(formula)
            for place, part in enumerate(clauses):
                yield from within(part, *clauses[:place])
                if isinstance(part, Quantified) and _counts(part, clauses[place + 1 :]):
                    yield demanded(part)
        case _:
            binders = [_Binder(one, not isinstance(formula, ForAll)) for one in bound_by(formula)]
            for part in children(formula):
                yield from within(part, *binders)


def _counts(amount: Quantified, after: Sequence[Expression]) -> bool:
    """Whether this gives the number of the plural definite that follows it."""
    match amount, after:
        case Quantified("exactly", x, counted, Truth(True)), [Quantified("every", y, group), *_]:
            return nameless(Lambda(x, counted)) == nameless(Lambda(y, group))
    return False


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
