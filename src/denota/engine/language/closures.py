"""Recursion that follows one kind of step, as a closure that can be followed from either end."""

from denota.engine.language import core
from denota.engine.language.binding import Definition
from denota.engine.language.core import Call, Closure, Equal, Goal, Key, Or, both
from denota.engine.language.definitions import Rule, recursive_calls
from denota.engine.terms import Var, fresh


def as_closure(rules: list[Rule], group: frozenset[Key]) -> Definition | None:
    """The predicate without recursion, if each recursive rule changes one argument at a time.

    `p(X, Z) :- on(X, Y), p(Y, Z).` says that X leads, in steps of `on`, to something of which a
    rule without recursion holds. `p(X, Z) :- p(X, Y), p(Y, Z).` takes those rules as its steps.
    """
    args = tuple(fresh(arg) for arg in rules[0].args)
    ends = tuple(fresh(arg) for arg in args)
    bases, doubled = [], []
    steps: dict[int, list[Goal]] = {}
    for rule in rules:
        body = core.renamed(rule.body, dict(zip(rule.args, args, strict=True)))
        calls = recursive_calls(body, group)
        rest = [part for part in core.conjuncts(body) if not any(part is call for call in calls)]
        changed = [[n for n, arg in enumerate(call.args) if arg != args[n]] for call in calls]
        if not calls:
            bases.append(body)
        elif len(group) > 1 or any(len(places) != 1 for places in changed):
            return None
        elif len(calls) == 1 and calls[0].args[place := changed[0][0]] not in args:
            step = both(*rest, Equal((ends[place], calls[0].args[place])))
            steps.setdefault(place, []).append(step)
        elif _is_doubled(calls, changed, rest):
            doubled.append(sorted([changed[0][0], changed[1][0]]))
        else:
            return None
    base = Or(frozenset(args), tuple(bases))
    if doubled:
        if steps or doubled.count(doubled[0]) < len(doubled):
            return None
        first, second = doubled[0]
        others = {arg: arg for arg in args} | {args[second]: ends[first]}
        steps = {first: [core.renamed(base, others)]}
    closures = [_closure(args, place, ends[place], ways) for place, ways in steps.items()]
    if any(closure.inputs & {args[place] for place in steps} for closure in closures):
        return None
    reached = {arg: ends[place] if place in steps else arg for place, arg in enumerate(args)}
    return [(args, both(core.renamed(base, reached), *closures))]


def _is_doubled(calls: list[Call], changed: list[list[int]], rest: list[Goal]) -> bool:
    """Whether two calls meet in the middle. In a situation, the rest only says who is there."""
    if len(calls) != 2 or changed[0] == changed[1]:
        return False
    middle = {call.args[places[0]] for call, places in zip(calls, changed, strict=True)}
    is_new = len(middle) == 1 and all(call.args.count(min(middle, key=repr)) == 1 for call in calls)
    is_idle = all(isinstance(part, core.Lookup) and part.implied for part in rest)
    return is_new and isinstance(middle.pop(), Var) and is_idle


def _closure(args: tuple[Var, ...], place: int, end: Var, ways: list[Goal]) -> Closure:
    before, after = fresh(), fresh()
    inputs = both(*ways).variables.intersection(args) - {args[place]}
    names = {variable: variable for variable in inputs} | {args[place]: before, end: after}
    body = core.renamed(Or(inputs | {args[place], end}, tuple(ways)), names)
    return Closure(args[place], end, inputs, before, after, body)
