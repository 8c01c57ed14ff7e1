"""Recursion in rounds: each round joins only what the round before it found."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from denota.engine.columns.numbers import ForProlog
from denota.engine.columns.rows import Rows, union
from denota.engine.language.core import (
    NONE,
    Call,
    Closure,
    Goal,
    Key,
    Variables,
    both,
    conjuncts,
    renamed,
)
from denota.engine.language.program import Program
from denota.engine.planning.planner import Planner
from denota.engine.terms import Var

K = TypeVar("K")
Run = Callable[[Goal, Rows, Variables], Rows]

_MOST_ROUNDS = 64
_FEW_FOR_A_ROUND = 1000


def fixpoint(
    first: Mapping[K, Rows], more: Callable[[Mapping[K, Rows], Mapping[K, Rows]], Mapping[K, Rows]]
) -> Mapping[K, Rows]:
    """All that follows from `first`. `more` is given the new answers and all those so far."""
    known = new = {key: rows.distinct() for key, rows in first.items()}
    rounds = 0
    while found := sum(rows.count for rows in new.values()):
        rounds += 1
        if rounds > _MOST_ROUNDS and found < _FEW_FOR_A_ROUND:
            raise ForProlog  # a long, thin chain is quicker to follow one link at a time
        new = {key: rows.distinct() for key, rows in more(new, known).items()}
        new = {key: rows.where(~rows.among(known[key])) for key, rows in new.items()}
        joined = {key: union([known[key], rows], rows.columns.keys()) for key, rows in new.items()}
        known = {key: Rows(rows.columns, rows.count) for key, rows in joined.items()}
    return known


def closure(goal: Closure, starts: Rows, keep_start: bool, run: Run) -> Rows:
    """What each of the `starts` reaches, itself included."""
    seed = starts.plus(goal.before, starts[goal.start])
    kept = frozenset(seed.columns) - {goal.before} - (set() if keep_start else {goal.start})
    state = kept | {goal.before}

    def step(new: Mapping[None, Rows], _: object) -> dict[None, Rows]:
        reached = run(goal.body, new[None], kept | {goal.after})
        return {None: reached.named({goal.after: goal.before})}

    return fixpoint({None: seed.only(state)}, step)[None].named({goal.before: goal.end})


def places(key: Key) -> tuple[Var, ...]:
    """Variables that stand for a predicate's arguments by their position."""
    return tuple(Var(f"#{place}") for place in range(key.arity + key.situated))


def plans(
    key: Key, group: list[Key], program: Program, planner: Planner
) -> tuple[list[Goal], list[Goal]]:
    """For the first round, and for later ones, where each call in turn reads the new answers."""
    first, later, wanted = [], [], frozenset(places(key))
    for head, body in program.definition(key):
        parts = conjuncts(renamed(body, dict(zip(head, places(key), strict=True))))
        calls = {n: p for n, p in enumerate(parts) if isinstance(p, Call) and p.key in group}
        if not calls:
            first.append(planner.plan(both(*parts), NONE, wanted))
        for newest in calls:
            for n, call in calls.items():
                parts[n] = replace(call, reads="new" if n == newest else "all")
            later.append(planner.plan(both(*parts), NONE, wanted))
    return first, later
