"""A plan, run as joins on columns. What is more than a look-up goes to Prolog."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from denota.engine.columns import groups, recursion, terms
from denota.engine.columns.facts import CodedFacts
from denota.engine.columns.keys import TooManyRows, counting
from denota.engine.columns.numbers import ForProlog
from denota.engine.columns.rows import ONE, Rows, union
from denota.engine.language import core
from denota.engine.language.core import (
    Aggregate,
    And,
    Call,
    Closure,
    Equal,
    First,
    Goal,
    Key,
    Lookup,
    Not,
    Or,
    Prolog,
    Variables,
)
from denota.engine.language.program import Program
from denota.engine.planning.planner import Planner
from denota.engine.planning.steps import Recorder
from denota.engine.terms import Compound, Var, fresh

MOST_ROWS = 12_000_000
"""A join that would make more is done in pieces."""
_FEW_CALLS = 100


class Host(Protocol):
    facts: CodedFacts
    program: Program
    planner: Planner
    steps: Recorder
    derived: dict[Key, Rows]

    def in_prolog(self, goal: Goal, given: Rows, wanted: Variables) -> Rows: ...
    def check_limits(self, cells: int) -> None: ...


class Joins:
    def __init__(self, host: Host) -> None:
        self._host, self._codes, self._program = host, host.facts.codes, host.program
        self._answers = host.derived
        self._constant: dict[Goal, Rows] = {}
        """The answers of look-ups, and of other goals that are given nothing."""
        self._rounds: dict[str, Mapping[Key, Rows]] = {}

    def run(self, goal: Goal, rows: Rows, kept: Variables) -> Rows:
        """Each way to extend the rows so that the goal holds, with only the variables `kept`."""
        found: list[Rows] = []
        for piece in self.pieces(core.conjuncts(goal), rows, kept):
            found.append(piece)
            if len(found) > 1:
                found[-1] = piece.distinct()
                if sum(part.count for part in found[1:]) > max(found[0].count, MOST_ROWS):
                    found = [union(found, kept).distinct()]
                self._host.check_limits(sum(part.count for part in found) * len(kept))
        return union(found, kept)

    def pieces(self, parts: Sequence[Goal], rows: Rows, kept: Variables) -> Iterator[Rows]:
        later = [kept]
        for part in parts[:0:-1]:
            later.append(later[-1] | part.variables)
        for place, part in enumerate(parts):
            read = later.pop()
            rows = rows.only(read | part.variables)
            self._host.check_limits(rows.count * len(rows.columns))
            if not rows.count:
                return
            try:
                with self._host.steps.timed(part) as step:
                    rows = self._step(part, rows, read).only(read)
                    rows = rows.distinct() if self._repeats_much(rows) else rows
                    step.rows += rows.count
            except TooManyRows as excess:
                for piece in rows.distinct().pieces(1 + excess.count // MOST_ROWS):
                    yield from self.pieces(parts[place:], piece, kept)
                return
        yield rows.only(kept)

    def _repeats_much(self, rows: Rows) -> bool:
        """Labels are far fewer than entities. One column alone is quick to make distinct."""
        entities = len(self._codes.facts.entities)
        firsts = (column[:1] for column in rows.columns.values())
        return len(rows.columns) < 2 or all((first >= entities).all() for first in firsts)

    def _step(self, goal: Goal, rows: Rows, read: Variables) -> Rows:
        try:
            return self._joined(goal, rows, read)
        except ForProlog:
            bound = goal.variables.intersection(rows.columns)
            given = rows.only(goal.modes[0] if isinstance(goal, Prolog) else bound).distinct()
            found = self._host.in_prolog(goal, given, bound | (goal.variables & read))
            return self._join(rows, found, read)

    def _joined(self, goal: Goal, rows: Rows, read: Variables) -> Rows:
        match goal:
            case Lookup("entity", (Var() as variable,)) if variable in rows.columns:
                return rows.where(rows[variable] < len(self._codes.facts.entities))
            case Lookup():
                return self._join(rows, self._facts(goal, read.union(rows.columns)), read)
            case Equal((left, right)):
                return terms.unified(left, right, rows, self._codes)
            case Prolog(Compound("member", (item, Var() as listed)), key=None, nth=None):
                return self._join(rows, terms.members(item, listed, rows, self._codes), read)
            case Prolog(term, key=None, nth=None):
                return terms.computed(term, rows, self._codes)
            case Call():
                return self._join(rows, self._called(goal, rows), read)
            case Or():
                return self._join(rows, self._found(goal, rows), read)
            case Not(_, Or(_, (And(parts),))) if all(map(_is_a_test, parts)):
                numbered = rows.plus(place := fresh(), counting(rows.count))
                passed = self.run(And(parts), numbered, frozenset({place}))
                return rows.where(~numbered.among(passed))
            case Not(_, body):
                return rows.where(~rows.among(self._found(body, rows)))
            case Aggregate(_, body):
                results = groups.aggregated(goal, self._found(body, rows), rows, self._codes)
                return terms.matched([goal.result], [results], rows, self._codes)
            case First(_, body):
                found = groups.chosen(goal, self._found(body, rows), self._codes)
                return self._join(rows, found, read)
            case Closure(start, _, inputs):
                starts = rows.only(inputs | {start}).distinct()
                keep_start = start in read or len(rows.columns) > len(starts.columns)
                found = recursion.closure(goal, starts, keep_start, self.run)
                return self._join(rows, found, read) if keep_start else found
        raise ForProlog

    def _join(self, rows: Rows, found: Rows, read: Variables) -> Rows:
        return rows.join(found, read, MOST_ROWS if rows.count > 1 else float("inf"))

    def _found(self, query: Goal, rows: Rows) -> Rows:
        """A disjunction's answers, for each distinct value that it is given."""
        assert isinstance(query, Or)
        if query in self._constant:
            return self._constant[query]
        given = rows.only(query.inputs).distinct()
        found = union([self.run(part, given, query.shared) for part in query.parts], query.shared)
        found = groups.two_of_each(found, query.witness) if query.witness else found
        return found if query.inputs else self._constant.setdefault(query, found)

    def _facts(self, goal: Lookup, read: Variables) -> Rows:
        if goal not in self._constant:
            self._constant[goal] = self._host.facts.matching(goal, read)
        return self._constant[goal]

    def _called(self, call: Call, rows: Rows) -> Rows:
        """The answers of a predicate that is recursive or tabled, or was too large to unfold."""
        key = call.key
        if not (call.reads or key in self._answers):
            own = self._program.signature(key).group or [key]
            group = sorted(other._replace(situated=key.situated) for other in own)
            is_narrow = call.given and rows.count < _FEW_CALLS and self._program.is_recursive(key)
            gives_all = all(self._program.strict_binding.answers(k, frozenset()) for k in group)
            if is_narrow or not gives_all:
                raise ForProlog  # which derives only what these calls need
            self._answers.update(self._derived(group))
        found = (self._rounds[call.reads] if call.reads else self._answers)[key]
        columns = found.of(recursion.places(key))
        return terms.matched(call.args, columns, Rows({}, found.count), self._codes)

    def _derived(self, group: list[Key]) -> Mapping[Key, Rows]:
        plans = {
            key: recursion.plans(key, group, self._program, self._host.planner) for key in group
        }

        def results(**rounds: Mapping[Key, Rows]) -> dict[Key, Rows]:
            outer, self._rounds, found = self._rounds, rounds, {}
            try:
                for key, (first, later) in plans.items():
                    wanted = frozenset(recursion.places(key))
                    ways = [self.run(plan, ONE, wanted) for plan in (later if rounds else first)]
                    found[key] = union(ways, wanted)
            finally:
                self._rounds = outer
            return found

        return recursion.fixpoint(results(), lambda new, known: results(new=new, all=known))


def _is_a_test(goal: Goal) -> bool:
    """Whether it is as quick on every row as it would be on the distinct ones."""
    if isinstance(goal, Not):
        return all(map(_is_a_test, core.conjuncts(And(core.subgoals(goal.body)))))
    return isinstance(goal, Equal) or (isinstance(goal, Prolog) and goal.safe and not goal.key)
