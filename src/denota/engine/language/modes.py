"""Which arguments a procedure must be given, as far as its clauses show."""

from collections.abc import Callable, Iterable, Sequence

from denota.engine.language.core import (
    NONE,
    Aggregate,
    Call,
    First,
    Goal,
    Key,
    Not,
    Or,
    Prolog,
    Variables,
    conjuncts,
)
from denota.engine.language.drafts import Choice, Holds
from denota.engine.rules.reading import Clause
from denota.engine.terms import Term, arguments_of, name_of, variables_of

Places = frozenset[int]
ModesOf = Callable[[Key], list[Places]]


def tested_places(drafts: Iterable[tuple[Clause, Goal]], modes_of: ModesOf) -> Places:
    """Those whose variable some clause tests before anything has bound it."""
    found = set()
    for clause, body in drafts:
        args = [variables_of(arg) for arg in arguments_of(clause.head)]
        for variable in _tested(body, NONE, modes_of).intersection(variables_of(clause.head)):
            found.add(next(place for place, own in enumerate(args) if variable in own))
    return frozenset(found)


def list_places(clauses: Iterable[Clause]) -> list[int]:
    """Those at which some head takes a list apart, or puts one together."""
    args = (pair for clause in clauses for pair in enumerate(arguments_of(clause.head)))
    return sorted({place for place, arg in args if name_of(arg) == "[|]"})


def variables_at(places: Iterable[int], args: Sequence[Term]) -> Variables:
    return frozenset(variables_of(tuple(args[place] for place in places)))


def _tested(body: Goal, bound: Variables, modes_of: ModesOf) -> Variables:
    found = NONE
    for part in conjuncts(body):
        modes: Sequence[Variables] = [NONE]
        match part:
            case Prolog():
                modes = part.modes
            case Not(inputs) | Aggregate(inputs):
                modes = [inputs]
            case Call(key, args):
                modes = [variables_at(places, args) for places in modes_of(key)]
            case First(_, inner) | Holds(_, inner):
                modes = [_tested(inner, bound, modes_of)]
            case Choice(_, condition, then, otherwise):
                after = _tested(then, bound | condition.variables, modes_of)
                modes = [_tested(Or(NONE, (condition, otherwise)), bound, modes_of) | after]
            case Or(_, ways):
                modes = [NONE.union(*(_tested(way, bound, modes_of) for way in ways))]
        found |= min((mode - bound for mode in modes), key=len)
        bound |= part.variables
    return found
