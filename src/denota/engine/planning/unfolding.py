"""Helpers are put in the place of their calls, so that the planner sees all the goals of a join."""

from collections.abc import Mapping
from dataclasses import replace

from denota.engine.language import core
from denota.engine.language.binding import unfolded_call
from denota.engine.language.core import (
    Aggregate,
    And,
    Answers,
    Call,
    Closure,
    Equal,
    Goal,
    Key,
    Lookup,
    Or,
    Prolog,
    Written,
    both,
)
from denota.engine.language.program import Program
from denota.engine.terms import Compound, Term, Var, fresh

Labels = Mapping[Term, Term]
"""The variables that are known to be one atom."""

_MOST_GOALS = 300  # helpers that each call another twice would otherwise double at every level
_DEEPEST = 30
_OF_A_LIST = {"length": "count", "sum_list": "sum", "sort": "bag", "msort": "bag"}


def unfolded(goal: Goal, program: Program) -> Goal:
    goals = 0

    def unfold(goal: Goal, labels: Labels, depth: int) -> Goal:
        nonlocal goals
        goals += 1
        match goal:
            case And() | Written():
                parts = _without_lists(core.conjuncts(goal))
                pairs = (part.args for part in parts if isinstance(part, Equal))
                labels = {**labels, **{v: atom for v, atom in pairs if isinstance(atom, str)}}
                whole = both(*(unfold(part, labels, depth) for part in parts))
                return Or(goal.variables, ()) if core.is_false(whole) else whole
            case Lookup():
                return _with_label(goal, labels)
            case Call(key, reads="") if goals < _MOST_GOALS and depth < _DEEPEST:
                if not _stays(key, program):
                    given, clauses = unfolded_call(goal, program.definition(key))
                    return unfold(And((*given, clauses)), labels, depth + 1)
            case Or(shared, parts):
                ways = (unfold(part, labels, depth) for part in parts)
                options = tuple(way for way in ways if not core.is_false(way))
                return options[0] if len(options) == 1 else Or(shared, options)
            case Answers(inputs) | Closure(inputs=inputs):
                labels = {variable: atom for variable, atom in labels.items() if variable in inputs}
        return core.with_subgoals(goal, lambda part: unfold(part, labels, depth))

    return unfold(goal, {}, 0)


def _stays(key: Key, program: Program) -> bool:
    """A helper that is declared with `table` is derived once, however many rules call it."""
    predicate = program.names.predicates[key.unsituated]
    return program.is_recursive(key) or "table" in predicate.declared


def _with_label(goal: Lookup, labels: Labels) -> Goal:
    """So that only one label's facts are read."""
    args, at = goal.args, goal.source.label_place
    if at is None or not isinstance(args[at], Var) or args[at] not in labels:
        return goal
    labelled = replace(goal, args=(*args[:at], labels[args[at]], *args[at + 1 :]))
    return both(Equal((args[at], labels[args[at]])), labelled)


def _without_lists(parts: list[Goal]) -> list[Goal]:
    """What is asked of a list from `findall/3` can often be asked of the answers themselves."""
    bags: dict[Term, Aggregate] = {}
    found: list[Goal] = []
    for part in parts:
        steps = [part]
        match part:
            case Prolog(Compound(name, (listed, result)), key=None) if name in _OF_A_LIST:
                if bag := bags.get(listed):
                    bag = replace(bag, function=_OF_A_LIST[name], result=fresh())
                    if name in ("sort", "msort") and bag.value:
                        members = (bag.value,) if name == "sort" else bag.members
                        bag = replace(bag, members=members, order=(("asc", bag.value),))
                    steps = [core.apart(bag, bag.variables), Equal((result, bag.result))]
        for step in steps:
            if isinstance(step, Aggregate) and step.function == "bag":
                bags[step.result] = step
            elif isinstance(step, Equal) and step.args[1] in bags:
                bags[step.args[0]] = bags[step.args[1]]
        found += steps
    return found
