"""Changes to a conjunction that save work, once it is known which variables are read."""

from collections import Counter
from collections.abc import Sequence

from denota.engine.language import core
from denota.engine.language.core import (
    NONE,
    Aggregate,
    Call,
    Equal,
    Goal,
    Not,
    Or,
    Prolog,
    Variables,
    both,
)
from denota.engine.language.program import Program
from denota.engine.terms import Var, compound, fresh


def without_idle(parts: Sequence[Goal], read: Variables) -> list[Goal]:
    """Without the goals that always succeed, and only give a value that nobody reads."""
    uses = Counter([*read, *(variable for part in parts for variable in part.variables)])
    kept = []
    for part in reversed(parts):
        named = part.args if isinstance(part, Equal) else [getattr(part, "result", None)]
        if any(isinstance(name, Var) and uses[name] == 1 for name in named):
            uses.subtract(part.variables)
        else:
            kept.append(part)
    return kept[::-1] if len(kept) == len(parts) else without_idle(kept[::-1], read)


def by_counting(parts: list[Goal], read: Variables, program: Program) -> list[Goal]:
    """`man(Y), \\+ wearing(Y, X)` for some Y would pair each X with every man.

    It says the same that fewer men wear X than there are men, and that is a join.
    """
    negations = [part for part in parts if isinstance(part, Not)]
    for start in sorted(NONE.union(*(part.inputs for part in negations)) - read):
        own = _linked(start, [part for part in parts if not isinstance(part, Not)])
        links = [part for part in negations if part.inputs & own and part.inputs - own]
        cases = [part for part in parts if part.variables & own and part not in links]
        whole = both(*cases, *links)
        if own & read or not links or any(isinstance(part, Call) for part in cases):
            continue
        if program.is_safe(whole) and program.strict_binding.gives(both(*cases), NONE):
            shared, members = both(*links).variables, sorted(both(*links).variables & own)
            met = both(*cases, Or(shared, tuple(part.body for part in links)))
            every, some = _count(members, both(*cases), NONE), _count(members, met, shared - own)
            counts = frozenset({some.result, every.result})
            fewer = Prolog(compound("<", some.result, every.result), (counts,), safe=True)
            rest = [part for part in parts if part not in (*cases, *links)]
            return by_counting([*rest, every, some, fewer], read, program)
    return parts


def _count(members: list[Var], body: Goal, inputs: Variables) -> Aggregate:
    count = Aggregate(inputs, body, tuple(members), (), "count", None, fresh(), None)
    return core.apart(count, inputs)


def _linked(start: Var, parts: Sequence[Goal]) -> Variables:
    found = frozenset({start})
    while (more := found.union(*(p.variables for p in parts if p.variables & found))) != found:
        found = more
    return found
