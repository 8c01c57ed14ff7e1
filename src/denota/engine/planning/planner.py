"""The order of each conjunction's goals, and which of them run apart as a query of their own.

In a plan, each `Or` says what it is given, and is the only kind of body that another goal has.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from denota.engine.language import core
from denota.engine.language.binding import given_places
from denota.engine.language.core import (
    NONE,
    Aggregate,
    And,
    Answers,
    Call,
    Closure,
    Equal,
    Fallback,
    Goal,
    Lookup,
    Not,
    Or,
    Prolog,
    Variables,
)
from denota.engine.language.program import Program
from denota.engine.planning import estimates
from denota.engine.planning.rewriting import by_counting, without_idle
from denota.engine.planning.unfolding import unfolded
from denota.engine.tables import Tables
from denota.engine.terms import variables_of

_ABOUT_ONE_EACH = ("type", "synset", "in_situation", "box")  # so that they repeat no rows
_MANY_ROWS = 1000
_MOST_TO_COMPARE, _CLEARLY = 16, 10  # estimates are too rough to go by a smaller factor
_COST_OF_PASSING = 4  # giving a goal its rows, and joining its answers back, against a plain row


class Plan(NamedTuple):
    goal: Goal
    fanout: float
    """About how many answers it has for each row that it is given."""
    work: float
    """About how many rows it makes on the way, for each that it is given."""


class Planner:
    def __init__(self, program: Program, tables: Tables) -> None:
        self._program, self._tables = program, tables
        self._plans: dict[tuple[object, Variables, Variables], Plan] = {}

    def plan(self, goal: Goal, bound: Variables, wanted: Variables, rows: float = 1) -> Goal:
        """`rows` is about how many values `bound` will have."""
        self._deadline = monotonic() + self._program.limits.seconds
        parts = core.conjuncts(unfolded(goal, self._program))
        return self._conjunction(parts, bound, wanted, rows).goal

    def _conjunction(
        self, parts: Sequence[Goal], bound: Variables, wanted: Variables, rows: float
    ) -> Plan:
        question = tuple(parts), bound, wanted
        if question not in self._plans:
            waiting = without_idle(parts, bound | wanted)
            is_large = len(self._tables.facts.entities) > _MANY_ROWS
            waiting = by_counting(waiting, bound | wanted, self._program) if is_large else waiting
            best = self._greedy(waiting, bound, wanted, rows)
            # The smallest start may lead nowhere, and leave a product of two tables to be made.
            if is_large and 1 < len(waiting) <= _MOST_TO_COMPARE:
                for start in self._next(waiting, bound):
                    other = self._greedy(waiting, bound, wanted, rows, start)
                    best = other if other.work * _CLEARLY < best.work else best
            self._plans[question] = best
        return self._plans[question]

    def _greedy(
        self,
        waiting: list[Goal],
        bound: Variables,
        wanted: Variables,
        rows: float,
        start: Goal | None = None,
    ) -> Plan:
        """Next comes the goal with the fewest answers."""
        steps, fanout, work = list[Goal](), 1.0, 0.0
        while waiting:
            if monotonic() > self._deadline:
                raise self._program.limits.out_of_time()
            uses = Counter(variable for part in waiting for variable in part.variables)
            read = wanted | bound | {variable for variable, count in uses.items() if count > 1}
            ready = [start] if start in waiting and start else self._next(waiting, bound)
            options = {part: self._step(part, bound, read, rows * fanout) for part in ready}
            best = min(options, key=lambda part: options[part].fanout)
            apart = self._apart(best, waiting, bound, wanted, rows * fanout)
            done, step = apart or ([best], options[best])
            steps += core.conjuncts(step.goal)
            work, fanout = work + fanout * step.work, fanout * (step.fanout or 1)
            waiting = [part for part in waiting if part not in done]
            bound = bound.union(*(part.variables for part in done))
        return Plan(And(tuple(steps)), fanout, work)

    def _next(self, waiting: list[Goal], bound: Variables) -> list[Goal]:
        """A goal that may raise an error waits for those that were written before it."""
        ready = [part for part in waiting if self._program.strict_binding.is_ready(part, bound)]
        ready = ready or [part for part in waiting if self._program.binding.is_ready(part, bound)]
        return [ready[0], *filter(self._program.is_safe, ready[1:])]

    def _step(self, goal: Goal, bound: Variables, read: Variables, rows: float) -> Plan:
        bound, read = goal.variables & bound, goal.variables & read
        if (goal, bound, read) not in self._plans:
            self._plans[goal, bound, read] = self._planned(goal, bound, read, rows)
        return self._plans[goal, bound, read]

    def _planned(self, goal: Goal, bound: Variables, read: Variables, rows: float) -> Plan:
        match goal:
            case Or(_, parts):
                return self._query([core.conjuncts(part) for part in parts], bound, read, rows)
            case Fallback(_, body):
                return Plan(core.TRUE, 0, 0) if bound else self._query([[body]], NONE, read, rows)
            case Not(_, body):
                inner = self._query([core.conjuncts(body)], bound, bound, rows)
                return Plan(replace(goal, body=inner.goal), 0.9, inner.work)
            case Answers(inputs, body, members, order):
                value = variables_of(getattr(goal, "value", None) or ())
                shown = inputs.union(members, value, (variable for _, variable in order))
                inner = self._query([core.conjuncts(body)], inputs, shown, rows)
                most = min(inner.fanout, getattr(goal, "count", None) or inner.fanout)
                most = estimates.COMPUTED if isinstance(goal, Aggregate) else most
                return Plan(replace(goal, body=inner.goal), most, inner.work)
            case Closure():
                follows = self._program.binding.can_follow
                ways = (way for way in (goal, goal.backwards()) if follows(way, bound))
                return min((self._closure(way, bound) for way in ways), key=lambda plan: plan.work)
        fanout = estimates.fanout(goal, bound, self._program, self._tables)
        if isinstance(goal, Call):
            goal = replace(goal, given=given_places(goal, bound))
        elif isinstance(goal, Prolog) and (goal.sealed or (goal.safe and NONE in goal.modes)):
            goal = replace(goal, modes=(next(mode for mode in goal.modes if mode <= bound),))
        elif isinstance(goal, Prolog):
            goal = replace(goal, modes=(bound,))
        # A look-up whose new values nobody reads is only a test, but the facts must still be met.
        return Plan(goal, min(fanout, 1.0) if read <= bound else fanout, max(fanout, 1.0))

    def _closure(self, way: Closure, bound: Variables) -> Plan:
        given = way.inputs | {way.before}
        step = self._query([core.conjuncts(way.body)], given, given | {way.after}, 0)
        fanout = estimates.TEST if way.end in bound else 1 + 4 * step.fanout
        return Plan(replace(way, body=step.goal), fanout, 4 * step.work)

    def _query(
        self, ways: Sequence[Sequence[Goal]], inputs: Variables, shown: Variables, rows: float
    ) -> Plan:
        """A disjunction that runs for each value of `inputs`, or once if that is less work."""
        plans = [self._conjunction(way, inputs, shown, rows) for way in ways]
        fanout, work = sum(plan.fanout for plan in plans), 1 + sum(plan.work for plan in plans)
        whole = [And(tuple(way)) for way in ways] if inputs and rows > _MANY_ROWS else []
        gives = self._program.strict_binding.gives
        fanout = min(fanout, 1.0) if shown <= inputs else fanout
        if whole and all(self._program.is_safe(way) and gives(way, NONE, shown) for way in whole):
            alone = [self._conjunction(way, NONE, shown, 1) for way in ways]
            if (once := sum(plan.work for plan in alone)) < rows * work * _COST_OF_PASSING:
                plans, inputs, work = alone, NONE, 1 + once / rows
        return Plan(Or(shown, tuple(plan.goal for plan in plans), inputs), fanout, work)

    def _apart(
        self, first: Goal, waiting: list[Goal], bound: Variables, wanted: Variables, rows: float
    ) -> tuple[list[Goal], Plan] | None:
        """The goals that hang on `first`, as a query that forgets what nobody else reads.

        Otherwise each row so far would be repeated for each value of those variables.
        """
        if not bound or not isinstance(first, Lookup) or first.variables <= bound:
            return None
        if first.name in _ABOUT_ONE_EACH and bound.issuperset(variables_of(first.args[0])):
            return None
        group: list[Goal] = [first]
        known = first.variables
        while more := [p for p in waiting if p not in group and self._hangs_on(p, known, bound)]:
            group += more
            known = known.union(*(part.variables for part in more))
        rest = [part for part in waiting if part not in group]
        uses = Counter(variable for part in rest for variable in part.variables)
        inputs, read = known & bound, wanted.union(uses)
        differing = (
            v for part in rest if _is_a_difference(part) for v in part.variables & known - bound
        )
        witness = next((v for v in differing if uses[v] == 1 and v not in wanted), None)
        forgets = len(group) > 1 and known - bound - read
        if not (read & bound - inputs and (forgets or witness)):
            return None
        group.sort(key=waiting.index)
        plan = self._query([group], inputs, inputs | (known & read), rows)
        assert isinstance(plan.goal, Or)
        fanout = min(plan.fanout, 2) if known & read - inputs == {witness} else plan.fanout
        return group, Plan(replace(plan.goal, witness=witness), fanout, plan.work)

    def _hangs_on(self, goal: Goal, known: Variables, bound: Variables) -> bool:
        if isinstance(goal, Call | Fallback) or not (goal.variables & known - bound):
            return False
        joins = isinstance(goal, Lookup | Or) or goal.variables & bound <= known
        is_ready = self._program.strict_binding.is_ready(goal, known | bound)
        return joins and is_ready and self._program.is_safe(goal)


def _is_a_difference(goal: Goal) -> bool:
    return (
        isinstance(goal, Not)
        and isinstance(goal.body, Equal)
        and set(goal.body.args) == goal.inputs
    )
