"""Make tests on unbound variables mean what their author meant, or refuse them.

In Prolog, `\\+ black(X)` with X unbound asks whether nothing at all is black. If a later goal
binds X, the author has the goals in the wrong order, and is told so. If X is an entity in the
head, it is made to range over the domain first. If it is anything else there, the caller must
give it.
"""

from collections.abc import Mapping
from dataclasses import replace

from denota.engine.rules.goals import (
    Builtin,
    Call,
    Goal,
    Lookup,
    Written,
    goal_variables,
    joined,
    own_terms,
    subgoals,
    walk,
)
from denota.engine.rules.reading import Origin
from denota.engine.terms import Var, variables_of
from denota.engine.views import Sort

_TESTS = {"\\+", "forall", "==", "\\==", "\\=", "@<", "@>", "@=<", "@>="}
_COLLECTORS = {"findall", "aggregate_all"}


def domain_goal(variable: Var, sort: Sort, situation: Var | None) -> Goal:
    if sort == "entity" and situation:
        return Lookup("in_situation", (variable, situation))
    return Lookup(sort, (variable,))


class Binding:
    """`ranging` are the head's entity and situation variables, its subject first.

    `inputs` are the head's other variables, which a caller may give. `places` are all of the
    clause's entity and situation variables, or None if its goals may have effects.
    """

    def __init__(
        self,
        ranging: Mapping[Var, Sort],
        inputs: set[Var],
        places: set[Var] | None,
        situation: Var | None,
        origin: Origin,
    ) -> None:
        self._ranging, self._inputs, self._places = ranging, inputs, places
        self._situation, self._origin = situation, origin

    def checked(self, goal: Goal, bound: set[Var], later: frozenset[Var] = frozenset()) -> Goal:
        """The goal, with any guards that it needs. `bound` grows by what it binds."""
        match goal:
            case Builtin(",", _):
                first, second = subgoals(goal)
                first = self.checked(first, bound, later | may_bind(second))
                return Builtin(",", (first, self.checked(second, bound, later)))
            case Builtin(";" | "->", _):
                return self._choice(goal, bound, later)
            case Written(source, Builtin(name, _) as test) if name in _TESTS | _COLLECTORS:
                inputs = [variable for variable in _inputs(test) if variable not in bound]
                if early := [v for v in inputs if v in later and v not in self._inputs]:
                    raise self._origin.error(
                        f"this goal needs {early[0].name}, which only a later goal binds; "
                        "put that goal first",
                        near=source.name if hasattr(source, "name") else None,
                    )
                guards = self._guards(inputs, bound)
                guards += [Builtin("given", (v, v.name)) for v in inputs if v in self._inputs]
                inner = set(bound)
                args = [self.checked(a, inner) if isinstance(a, Goal) else a for a in test.args]
                checked = self._remembered(Builtin(name, tuple(args)), bound)
                bound |= may_bind(goal)
                return joined(",", [*guards, replace(goal, goal=checked)])
            case Written(_, Builtin("once", _) as commitment):
                guards = self._subject_guard(commitment, bound)
                bound |= may_bind(goal)
                return joined(",", [*guards, goal])
            case Written(source, inner) if getattr(source, "name", None) == "holds":
                return replace(goal, goal=self.checked(inner, bound, later))
        bound |= may_bind(goal)
        return goal

    def _remembered(self, test: Builtin, bound: set[Var]) -> Goal:
        """A count over the whole world would otherwise be made again for every entity."""
        if self._places is None or self._places & bound & set(goal_variables(test)):
            return test
        looks = any(isinstance(part, Lookup | Call) for part in walk(test))
        return Builtin("remembered", (test,)) if looks else test

    def _choice(self, goal: Builtin, bound: set[Var], later: frozenset[Var]) -> Goal:
        first, second = subgoals(goal)
        if goal.name == "->":
            return self._choice(Builtin(";", (goal, Builtin("fail", ()))), bound, later)
        guards = []
        if isinstance(first, Builtin) and first.name == "->":
            guards = self._subject_guard(subgoals(first)[0], bound)
            left = set(bound)
            first = Builtin("->", tuple(self.checked(p, left, later) for p in subgoals(first)))
        else:
            left = set(bound)
            first = self.checked(first, left, later)
        right = set(bound)
        second = self.checked(second, right, later)
        bound |= left if second == Builtin("fail", ()) else left & right
        return joined(",", [*guards, Builtin(";", (first, second))])

    def _subject_guard(self, condition: Goal, bound: set[Var]) -> list[Goal]:
        """A condition commits to its first answer, which should be the first for each subject."""
        variables = goal_variables(condition)
        subjects = [v for v in self._ranging if v in variables][:1]
        if bound.intersection(variables) - {self._situation}:
            subjects = [v for v in subjects if v == next(iter(self._ranging))]
        return self._guards(subjects, bound)

    def _guards(self, variables: list[Var], bound: set[Var]) -> list[Goal]:
        unbound = [v for v in variables if v in self._ranging and v not in bound]
        bound.update(unbound)
        return [domain_goal(v, self._ranging[v], self._situation) for v in unbound]


def _inputs(test: Builtin) -> list[Var]:
    """The variables whose values a test or a collector reads."""
    if test.name in _TESTS:
        return goal_variables(test)
    own = variables_of(own_terms(test))
    return [v for part in subgoals(test) for v in goal_variables(part) if v not in own]


def may_bind(goal: Goal) -> frozenset[Var]:
    if isinstance(goal, Builtin):
        if goal.name in _TESTS or goal.name in ("var", "nonvar"):
            return frozenset()
        if goal.name in _COLLECTORS:
            return frozenset(variables_of(own_terms(goal)[-1]))
        if goal.name in ("setof", "bagof"):
            template, result = own_terms(goal)
            hidden = variables_of((template, own_terms(subgoals(goal)[0])))
            return (may_bind(subgoals(goal)[0]) - set(hidden)) | set(variables_of(result))
        if goal.name == ">>":
            return frozenset()
    return frozenset(variables_of(own_terms(goal))).union(*map(may_bind, subgoals(goal)))
