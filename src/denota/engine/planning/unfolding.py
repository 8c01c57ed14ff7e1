"""Helpers are put in the place of their calls, so that the planner sees all the goals of a join."""

from collections.abc import Mapping
from dataclasses import replace

from denota.engine.language import core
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

_MOST_CALLS = 200  # helpers that each call another twice would otherwise double at every level
_DEEPEST = 30


def unfolded(goal: Goal, program: Program) -> Goal:
    calls = 0

    def unfold(goal: Goal, labels: Labels, depth: int) -> Goal:
        nonlocal calls
        match goal:
            case And() | Written():
                parts = _counting_lists(core.conjuncts(goal))
                pairs = (part.args for part in parts if isinstance(part, Equal))
                labels = {**labels, **{v: atom for v, atom in pairs if isinstance(atom, str)}}
                whole = both(*(unfold(part, labels, depth) for part in parts))
                return Or(goal.variables, ()) if core.is_false(whole) else whole
            case Lookup():
                return _with_label(goal, labels)
            case Call(key, reads="") if calls < _MOST_CALLS and depth < _DEEPEST:
                calls += 1
                if not _stays(key, program):
                    return unfold(_body_of(goal, program), labels, depth + 1)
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
    predicate = program.names.predicates[key._replace(situated=False)]
    return program.is_recursive(key) or "table" in predicate.declared


def _body_of(call: Call, program: Program) -> Goal:
    own = core.distinct_variables(call.args)
    clauses = program.definition(call.key)
    ways = (core.renamed(body, dict(zip(head, own, strict=True))) for head, body in clauses)
    given = (Equal(pair) for pair in zip(own, call.args, strict=True) if pair[0] != pair[1])
    return And((*given, Or(frozenset(own), tuple(ways))))


def _with_label(goal: Lookup, labels: Labels) -> Goal:
    """So that only one label's facts are read."""
    args, at = goal.args, goal.source.label_place
    if at is None or not isinstance(args[at], Var) or args[at] not in labels:
        return goal
    labelled = replace(goal, args=(*args[:at], labels[args[at]], *args[at + 1 :]))
    return both(Equal((args[at], labels[args[at]])), labelled)


def _counting_lists(parts: list[Goal]) -> list[Goal]:
    """The length of what `findall/3` gives is a count, for which no list need be made."""
    bags: dict[Term, Aggregate] = {}
    found = []
    for part in parts:
        match part:
            case Aggregate(function="bag"):
                bags[part.result] = part
            case Equal((name, bag)) if bag in bags:
                bags[name] = bags[bag]
            case Prolog(Compound("length", (listed, length)), key=None) if listed in bags:
                count = replace(bags[listed], function="count", order=(), result=fresh())
                found += [core.apart(count, count.variables), Equal((length, count.result))]
                continue
        found.append(part)
    return found
