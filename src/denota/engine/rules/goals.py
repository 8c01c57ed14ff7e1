"""A rule's body once its words are resolved, and its two renderings: to run, and to prove."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from denota.engine.rules.reading import Key, Origin
from denota.engine.terms import Term, Var, compound, variables_of
from denota.engine.views import Sort, stored_sorts

WRAPPERS = frozenset({("each_once", 2), ("located", 2), ("remembered", 1), ("given", 2)})
"""Base predicates that rendering adds around goals. They run in the rules' own module."""

COMMITTING = frozenset({"!", "->", "*->", "once", "ignore", "limit", "offset", "call_nth"})
"""Builtins whose answers depend on the order of other goals' answers."""

_CONTROL = {",", ";", "->", "*->", "\\+", "!", "true", "fail"}
_NEVER_RAISES = _CONTROL | {
    "=",
    "\\=",
    "==",
    "\\==",
    "=..",
    "var",
    "nonvar",
    ">>",
    "^",
    "remembered",
}


@dataclass(frozen=True)
class Lookup:
    """A predicate of base.pl."""

    name: str
    args: tuple[Term, ...]

    @property
    def sorts(self) -> tuple[Sort, ...] | None:
        """None for the taxonomy."""
        return stored_sorts(self.name, len(self.args))


@dataclass(frozen=True)
class Call:
    """A predicate that rules define, by its name in Prolog."""

    name: str
    args: tuple[Term, ...]

    @property
    def key(self) -> Key:
        return self.name, len(self.args)


@dataclass(frozen=True)
class Builtin:
    """One of Prolog's predicates or control constructs. Arguments that it calls are goals."""

    name: str
    args: tuple[Term | Goal, ...]


@dataclass(frozen=True)
class Distinct:
    """`each_once/2`"""

    template: tuple[Var, ...]
    goal: Goal


@dataclass(frozen=True)
class Written:
    """What a goal that the author wrote became. A proof looks inside unless it is `sealed`."""

    source: Term
    goal: Goal
    sealed: bool = False


Goal = Lookup | Call | Builtin | Distinct | Written


@dataclass(frozen=True)
class Rule:
    head: Call
    body: Goal
    written: Term
    origin: Origin | None
    """None for a rule that the loader added, which proofs pass over."""
    orders: tuple[tuple[Var, Goal], ...] = ()
    """The same body in the order that suits a call which gives one of the head's variables."""

    def body_given(self, known: Container[Term]) -> Goal:
        return next((body for variable, body in self.orders if variable in known), self.body)

    def to_run(self) -> Term:
        body = self.body
        for variable, other in reversed(self.orders):
            body = Builtin(";", (Builtin("->", (Builtin("nonvar", (variable,)), other)), body))
        return compound(":-", to_run(self.head, None), to_run(body, self.origin))


def joined(connective: str, goals: Sequence[Goal]) -> Goal:
    first, *rest = goals
    return Builtin(connective, (first, joined(connective, rest))) if rest else first


def subgoals(goal: Goal) -> list[Goal]:
    if isinstance(goal, Distinct | Written):
        return [goal.goal]
    return [arg for arg in goal.args if isinstance(arg, Goal)]


def conjuncts(goal: Goal, through_distinct: bool = False) -> list[Goal]:
    wrapped = isinstance(goal, Written) or (through_distinct and isinstance(goal, Distinct))
    if wrapped or (isinstance(goal, Builtin) and goal.name == ","):
        return [inner for part in subgoals(goal) for inner in conjuncts(part, through_distinct)]
    return [goal]


def own_terms(goal: Goal) -> tuple[Term, ...]:
    """The arguments that are data."""
    if isinstance(goal, Distinct | Written):
        return ()
    return tuple(arg for arg in goal.args if not isinstance(arg, Goal))


def walk(goal: Goal) -> Iterator[Goal]:
    yield goal
    for part in subgoals(goal):
        yield from walk(part)


def goal_variables(goal: Goal) -> list[Var]:
    return variables_of(tuple(map(own_terms, walk(goal))))


def place_of(origin: Origin | None) -> Term:
    return compound("at", origin.file.name, origin.line) if origin else "nowhere"


def to_run(goal: Goal, origin: Origin | None) -> Term:
    match goal:
        case Lookup(name, args):
            term = compound(":", "base", compound(name, *args))
            return compound("located", term, place_of(origin)) if name == "synset_type" else term
        case Call(name, args):
            return compound(name, *args)
        case Distinct(template, inner):
            return compound("each_once", template, to_run(inner, origin))
        case Written(_, inner):
            return to_run(inner, origin)
    parts = (to_run(arg, origin) if isinstance(arg, Goal) else arg for arg in goal.args)
    term = compound(goal.name, *parts)
    if goal.name in _NEVER_RAISES or origin is None:
        return term
    return compound("located", term, place_of(origin))


def to_prove(goal: Goal, origin: Origin | None) -> Term:
    """The body in the notation of proof.pl."""
    match goal:
        case Lookup() if goal.sorts:
            return compound("fact", to_run(goal, origin))
        case Call():
            return compound("derived", to_run(goal, origin))
        case Distinct(_, inner):
            return to_prove(inner, origin)
        case Written(source, inner, True):
            return compound("written", source, compound("checked", source, to_run(inner, origin)))
        case Written(source, inner):
            return compound("written", source, to_prove(inner, origin))
        case Builtin(";", (Builtin("->") as branch, _)):
            parts = [*subgoals(branch), subgoals(goal)[1]]
            return compound("if", *(to_prove(part, origin) for part in parts))
        case Builtin(";", (Builtin("*->"), _)):
            pass
        case Builtin("," | ";"):
            return compound(goal.name, *(to_prove(part, origin) for part in subgoals(goal)))
        case Builtin("once"):
            (inner,) = subgoals(goal)
            passed, failed = compound("quiet", "true"), compound("quiet", "fail")
            return compound("if", to_prove(inner, origin), passed, failed)
    return compound("quiet", to_run(goal, origin))
