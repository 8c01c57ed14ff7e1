"""Which variables a goal needs before it can run, and which it then gives."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from denota.engine.language.core import (
    NONE,
    And,
    Answers,
    Call,
    Closure,
    Equal,
    Fallback,
    Goal,
    Key,
    Not,
    Or,
    Prolog,
    Variables,
    Written,
    conjuncts,
    distinct_variables,
    is_false,
    renamed,
)
from denota.engine.terms import Var, variables_of

Definition = list[tuple[tuple[Var, ...], Goal]]
"""Each clause's head, as distinct variables, and its body."""


class Binding:
    """A `strict` one counts on no `Fallback`."""

    def __init__(self, define: Callable[[Key], Definition], strict: bool = False) -> None:
        self._define, self._strict = define, strict
        self._known: dict[tuple[Goal | Key, frozenset[Var] | frozenset[int]], bool] = {}

    def is_ready(self, goal: Goal, bound: Variables | set[Var]) -> bool:
        """Whether the goal can run now, and so bind all of its variables."""
        question = goal, goal.variables & bound
        if question not in self._known:
            self._known[question] = self._is_ready(*question)
        return self._known[question]

    def reach(self, goal: Goal, bound: Variables) -> Variables:
        """What is bound once every conjunct that can run has run."""
        waiting, known = conjuncts(goal), set(bound)
        while True:
            stuck = []
            for part in waiting:
                if self.is_ready(part, known):
                    known |= part.variables
                else:
                    stuck.append(part)
            if len(stuck) == len(waiting):
                return frozenset(known)
            waiting = stuck

    def gives(self, goal: Goal, bound: Variables, wanted: Iterable[Var] = ()) -> bool:
        """Whether all of the goal can run, and it then has a value for each variable `wanted`."""
        known = self.reach(goal, bound)
        ready = all(self.is_ready(part, known) for part in conjuncts(goal))
        return is_false(goal) or (ready and known.issuperset(wanted))

    def answers(self, key: Key, given: frozenset[int]) -> bool:
        """Whether a predicate gives all its arguments, given those at some places."""
        if self._known.get((key, frozenset())):
            return True
        if (key, given) not in self._known:
            with self.supposing():
                self._known[key, given] = True  # which is what a recursive call may count on
                clauses = self._define(key)
                found = all(self.gives(b, frozenset(h[n] for n in given), h) for h, b in clauses)
            self._known[key, given] = found
        return self._known[key, given]

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """Forget afterwards what is worked out in here."""
        before = len(self._known)
        try:
            yield
        finally:
            while len(self._known) > before:
                self._known.popitem()

    def lacking(self, goal: Goal, bound: Variables, wanted: Iterable[Var] = ()) -> list[Var]:
        """The variables that hold the goal up; first those that none of its parts could give."""
        known = self.reach(goal, bound)
        stuck = [part for part in conjuncts(goal) if not self.is_ready(part, known)]
        needs = [self._needs(part, known) for part in stuck]
        givable = NONE.union(
            *(p.variables.difference(n) for p, n in zip(stuck, needs, strict=True))
        )
        found = [variable for some in needs for variable in some]
        found += [v for v in wanted if v not in known and v not in givable]
        return [] if is_false(goal) else sorted(dict.fromkeys(found), key=givable.__contains__)

    def _needs(self, goal: Goal, bound: Variables) -> list[Var]:
        if isinstance(goal, Or):
            inner = (v for part in goal.parts for v in self.lacking(part, bound, goal.shared))
            return list(dict.fromkeys(inner))
        listed = variables_of(getattr(goal, "args", getattr(goal, "term", ())))
        needed = [v for v in dict.fromkeys([*listed, *sorted(goal.variables)]) if v not in bound]
        for variable in needed[::-1]:
            if self.is_ready(goal, bound.union(needed) - {variable}):
                needed.remove(variable)
        return needed

    def _is_ready(self, goal: Goal, bound: Variables) -> bool:
        match goal:
            case Equal(sides):
                return any(bound.issuperset(variables_of(side)) for side in sides)
            case Prolog(modes=modes):
                return any(mode <= bound for mode in modes)
            case Call():
                return bool(goal.reads) or self.answers(goal.key, given_places(goal, bound))
            case And() | Written():
                return self.gives(goal, bound)
            case Or(shared, parts):
                return all(self.gives(part, bound, shared) for part in parts)
            case Not(inputs) | Answers(inputs):
                return inputs <= bound
            case Fallback(variable):
                return variable in bound or not self._strict
            case Closure(inputs=inputs):
                return inputs <= bound and any(
                    self.can_follow(way, bound) for way in (goal, goal.backwards())
                )
        return True

    def can_follow(self, way: Closure, bound: Variables) -> bool:
        return way.start in bound and self.gives(way.body, way.inputs | {way.before}, [way.after])


def unfolded_call(call: Call, definition: Definition) -> tuple[list[Goal], Or]:
    """What the call says of its arguments, and then its predicate's clauses."""
    own = distinct_variables(call.args)
    ways = (renamed(body, dict(zip(head, own, strict=True))) for head, body in definition)
    given = (Equal(pair) for pair in zip(own, call.args, strict=True) if pair[0] != pair[1])
    return list(given), Or(frozenset(own), tuple(ways))


def given_places(call: Call, bound: Variables) -> frozenset[int]:
    return frozenset(n for n, arg in enumerate(call.args) if bound.issuperset(variables_of(arg)))
