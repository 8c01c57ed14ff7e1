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

_MOST_CALLS = 200  # helpers that each call another twice would otherwise double at every level


def unfolded(goal: Goal, program: Program) -> Goal:
    calls = 0

    def unfold(goal: Goal, labels: Mapping[Term, str]) -> Goal:
        """`labels` are the variables that are known to be one atom."""
        nonlocal calls
        match goal:
            case And() | Written():
                parts = _counting_lists(core.conjuncts(goal))
                pairs = (part.args for part in parts if isinstance(part, Equal))
                labels = {
                    **labels,
                    **{
                        v: atom for v, atom in pairs if isinstance(v, Var) and isinstance(atom, str)
                    },
                }
                whole = both(*(unfold(part, labels) for part in parts))
                return Or(goal.variables, ()) if core.is_false(whole) else whole
            case Lookup(_, args) if (at := goal.source.label_place) is not None and args[
                at
            ] in labels:
                label = labels[args[at]]  # so that only this label's facts are read
                return both(
                    Equal((args[at], label)),
                    replace(goal, args=(*args[:at], label, *args[at + 1 :])),
                )
            case Call(key, args, reads="") if calls < _MOST_CALLS and not _stays(key, program):
                calls += 1
                own = [
                    a if isinstance(a, Var) and a not in args[:n] else fresh()
                    for n, a in enumerate(args)
                ]
                clauses = program.definition(key)
                ways = (
                    core.renamed(body, dict(zip(head, own, strict=True))) for head, body in clauses
                )
                given = (Equal(pair) for pair in zip(own, args, strict=True) if pair[0] != pair[1])
                return unfold(And((*given, Or(frozenset(own), tuple(ways)))), labels)
            case Or(shared, parts):
                options = [way for part in parts if not core.is_false(way := unfold(part, labels))]
                return options[0] if len(options) == 1 else Or(shared, tuple(options))
            case Answers(inputs) | Closure(inputs=inputs):
                labels = {variable: atom for variable, atom in labels.items() if variable in inputs}
        return core.with_subgoals(goal, lambda part: unfold(part, labels))

    return unfold(goal, {})


def _stays(key: Key, program: Program) -> bool:
    """A helper that is declared with `table` is derived once, however many rules call it."""
    predicate = program.names.predicates[key._replace(situated=False)]
    return program.is_recursive(key) or "table" in predicate.declared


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
            case Prolog(Compound("length", (listed, length)), key=None, nth=None) if listed in bags:
                count = replace(bags[listed], function="count", order=(), result=fresh())
                found += [core.apart(count, count.variables), Equal((length, count.result))]
                continue
        found.append(part)
    return found
