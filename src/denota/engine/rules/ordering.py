"""Put a body's lookups in an order that follows the facts.

`man(X), shirt(Y), wearing(X, Y)` would pair every man with every shirt. Goals that are plain
relations mean the same in any order, so each run of them starts from what is already known.
"""

from collections.abc import Iterable
from itertools import groupby

from denota.engine.rules.binding import may_bind
from denota.engine.rules.goals import Builtin, Goal, goal_variables, joined, subgoals
from denota.engine.rules.signatures import Signatures
from denota.engine.terms import Var


def steps(body: Goal) -> list[Goal]:
    """The goals of a conjunction, as they were written."""
    if isinstance(body, Builtin) and body.name == ",":
        return [step for part in subgoals(body) for step in steps(part)]
    return [body]


def ordered(body: Goal, given: Iterable[Var], places: set[Var], signatures: Signatures) -> Goal:
    """The body for a call that gives these of its entity and situation variables, `places`."""
    known, result = set(given), []
    for movable, run in groupby(steps(body), key=signatures.is_relation):
        waiting = list(run)
        while waiting:
            linked = (n for n, goal in enumerate(waiting) if known & set(goal_variables(goal)))
            result.append(waiting.pop(next(linked, 0) if movable else 0))
            known |= places & may_bind(result[-1])
    return joined(",", result)
