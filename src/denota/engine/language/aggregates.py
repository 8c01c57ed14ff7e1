"""Aggregates and choices: what their answers are, and in what order they come."""

from collections.abc import Callable
from dataclasses import replace

from denota.engine.language import core
from denota.engine.language.core import (
    Aggregate,
    And,
    Call,
    Equal,
    First,
    Goal,
    Or,
    Prolog,
    Sorted,
    Variables,
    Written,
    both,
)
from denota.engine.language.drafts import Branches
from denota.engine.rules.reading import Origin
from denota.engine.terms import (
    Term,
    Var,
    arguments_of,
    compound,
    fresh,
    name_of,
    variables_of,
)

Order = tuple[tuple[str, Var], ...]
Clauses = Callable[[Call], Branches | None]
"""The clauses that a call stands for, if their order may matter."""

RANKING = "$ranking"
"""Marks a goal that only says which clause gives each answer. Proofs pass over it."""


def aggregate(
    spec: Term, members: Term, inputs: Variables, body: Goal, result: Term, origin: Origin | None
) -> Goal:
    """`aggregate_all/4`, as a count, a sum, a list, or the first answer in some order."""
    known = inputs | body.variables
    unused = [Equal((v, ())) for v in variables_of((spec, members)) if v not in known]
    spec, members, body = core.apart((spec, members, both(body, *unused)), inputs)
    value, found = fresh(), fresh()
    distinct = (*variables_of((members, spec)), value) if members else ()

    def collected(function: str, step: Goal, order: Order = ()) -> Goal:
        own = (value,) if order else distinct
        return Aggregate(inputs, both(body, step), own, order, function, value, found, origin)

    def evaluated(term: Term) -> Goal:
        if isinstance(term, Var):
            return Equal((value, term))
        return Prolog(compound("is", value, term), (frozenset(variables_of(term)),), origin)

    match name_of(spec), arguments_of(spec):
        case "count", ():
            goal: Goal = Aggregate(inputs, body, distinct[:-1], (), "count", None, found, origin)
        case "sum", (term,):
            goal = collected("sum", evaluated(term))
        case "bag", (term,):
            goal = collected("bag", Equal((value, term)))
        case "set", (term,):
            goal = collected("bag", Equal((value, term)), (("asc", value),))
        case "max" | "min" as name, (term, *witness) if not witness[1:]:
            # A pair such as N-X is compared as a term, as it is by Prolog.
            step = Equal((value, term)) if name_of(term) == "-" and not witness else evaluated(term)
            order = (("desc" if name == "max" else "asc", value),)
            best = First(inputs, Sorted("", both(body, step), order), (), ())
            value_and_witness = compound(name, value, *witness) if witness else value
            return both(best, core.equal(result, value_and_witness))
        case _:  # Prolog works anything else out from the list of the answers
            row, total = tuple(variables_of(spec)), fresh()
            rest = compound("aggregate_all", spec, compound("member", row, found), total)
            finish = Or(frozenset({found, total}), (Prolog(rest, (frozenset({found}),), origin),))
            bag = collected("bag", Equal((value, row)))
            return both(bag, core.apart(finish, finish.shared), Equal((result, total)))
    return both(goal, Equal((result, found)))


def opened(
    goal: Goal, known: Variables, repeats: Callable[[Prolog], bool], clauses: Clauses
) -> tuple[Goal, tuple[Var, ...], Order]:
    """The goal, the variables that tell its answers apart, and the order of those answers.

    That is the order of Prolog's search, clause by clause, if facts stood in the order in which
    answers are listed.
    """
    match goal:
        case Written(_, body):
            body, members, order = opened(body, known, repeats, clauses)
            keys = goal.order if isinstance(goal, Sorted) else ()
            keys = tuple(key for key in keys if key[1] in body.variables)
            return replace(goal, body=body), members, (*keys, *order)
        case And(parts):
            found = []
            for part in parts:
                found.append(opened(part, known, repeats, clauses))
                known |= part.variables
            members = tuple(dict.fromkeys(v for _, some, _ in found for v in some))
            return both(*(f[0] for f in found)), members, tuple(k for f in found for k in f[2])
        case Branches(shared, parts):
            rank, found = fresh(), [opened(part, known, repeats, clauses) for part in parts]
            members = tuple(dict.fromkeys(v for _, some, _ in found for v in some))
            order = tuple(dict.fromkeys(key for _, _, some in found for key in some))
            shown = {*members, *(variable for _, variable in order)} - shared
            padded = []  # each branch gives its rank, and [] for the others' variables
            for n, (part, _, _) in enumerate(found):
                unused = (Equal((v, ())) for v in sorted(shown - part.variables))
                padded.append(both(part, Equal((rank, n)), *unused))
            return Or(shared | shown | {rank}, tuple(padded)), members, (("asc", rank), *order)
        case Prolog(modes=modes) if repeats(goal) or (goal.key and goal.safe):  # or lists ids
            mode, nth = min(modes, key=lambda mode: len(mode - known)), fresh()
            mode |= core.NONE if goal.sealed or goal.safe else known & goal.variables
            members = (*sorted(goal.variables - known), *[nth] * repeats(goal))
            return replace(goal, modes=(mode,), sealed=True, nth=nth), members, (("asc", nth),)
        case First(members=members, order=order):
            return goal, tuple(v for v in members if v not in known), order
    members = tuple(v for v in core.in_order(goal) if v not in known)
    if isinstance(goal, Call) and (ways := clauses(goal)):
        ranked, _, order = opened(ways, known, repeats, clauses)
        return both(goal, Written(RANKING, ranked)), members, order
    return goal, members, tuple(("listed", variable) for variable in members)
