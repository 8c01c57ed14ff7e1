"""A plan, run as joins on columns. What is more than a look-up goes to Prolog."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from denota.engine.columns import groups, recursion, terms
from denota.engine.columns.facts import CodedFacts
from denota.engine.columns.keys import TooManyRows, counting
from denota.engine.columns.numbers import ForProlog
from denota.engine.columns.rows import ONE, Rows, union
from denota.engine.language import core
from denota.engine.language.core import (
    NONE,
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
from denota.engine.planning.steps import Steps
from denota.engine.terms import Var, fresh, variables_of

MOST_ROWS = 12_000_000
"""A join that would make more is done in pieces."""
_FEW_CALLS = 100


class Host(Protocol):
    facts: CodedFacts
    program: Program
    planner: Planner
    steps: Steps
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
        return len(rows.columns) < 2 or all(
            (c[:1] >= entities).all() for c in rows.columns.values()
        )

    def _step(self, goal: Goal, rows: Rows, read: Variables) -> Rows:
        try:
            return self._joined(goal, rows, read)
        except ForProlog:
            given = (
                goal.modes[0] if isinstance(goal, Prolog) else goal.variables & rows.columns.keys()
            )
            wanted = goal.variables & (read | rows.columns.keys())
            found = self._host.in_prolog(goal, rows.only(given).distinct(), frozenset(wanted))
            return self._join(rows, found, read)

    def _joined(self, goal: Goal, rows: Rows, read: Variables) -> Rows:
        match goal:
            case Lookup("entity", (Var() as variable,)) if variable in rows.columns:
                return rows.where(rows[variable] < len(self._codes.facts.entities))
            case Lookup():
                return self._join(rows, self._facts(goal, read.union(rows.columns)), read)
            case Equal((left, right)):
                return terms.unified(left, right, rows, self._codes)
            case Prolog(term, key=None, nth=None):
                return terms.computed(term, rows, self._codes)
            case Call():
                return self._join(rows, self._called(goal, rows), read)
            case Or():
                return self._join(rows, self._found(goal, rows), read)
            case Not(_, Or(_, (And(parts),))) if all(map(_is_a_test, parts)):
                numbered = rows.plus(place := fresh(), counting(rows.count))
                return rows.where(
                    ~numbered.among(self.run(And(parts), numbered, frozenset({place})))
                )
            case Not(_, body):
                return rows.where(~rows.among(self._found(body, rows)))
            case Aggregate(_, body):
                results = groups.aggregated(goal, self._found(body, rows), rows, self._codes)
                return terms.matched([goal.result], [results], rows, self._codes)
            case First(_, body):
                return self._join(
                    rows, groups.chosen(goal, self._found(body, rows), self._codes), read
                )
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
            source, args = goal.source, goal.args
            idle = {
                n
                for n, a in enumerate(args)
                if isinstance(a, Var)
                and a not in read
                and variables_of(args[:n] + args[n + 1 :]).count(a) == 0
            }
            used = [
                n
                for n in range(len(args))
                if n not in idle and not (source.label and n == source.label_place)
            ]
            columns = self._host.facts.columns(source, used or [0])
            every = Rows({}, len(columns[0]), not idle)
            self._constant[goal] = terms.matched(
                [args[n] for n in used], columns[: len(used)], every, self._codes
            )
        return self._constant[goal]

    def _called(self, call: Call, rows: Rows) -> Rows:
        """The answers of a predicate that is recursive or tabled, or was too large to unfold."""
        key, places = call.key, recursion.places(len(call.args))
        if call.reads:
            found = self._rounds[call.reads][key]
        elif key in self._answers:
            found = self._answers[key]
        elif self._program.is_recursive(key) and call.given and rows.count < _FEW_CALLS:
            raise ForProlog  # which derives only what these calls need
        elif all(self._program.strict_binding.answers(k, frozenset()) for k in self._group(key)):
            self._answers.update(self._derived(self._group(key)))
            found = self._answers[key]
        else:
            raise ForProlog
        return terms.matched(call.args, found.of(places), Rows({}, found.count), self._codes)

    def _group(self, key: Key) -> list[Key]:
        group = self._program.signature(key).group or [key]
        return sorted(other._replace(situated=key.situated) for other in group)

    def _derived(self, group: list[Key]) -> Mapping[Key, Rows]:
        plans: dict[bool, dict[Key, list[Goal]]] = {True: {}, False: {}}
        for key in group:
            places = recursion.places(key.arity + key.situated)
            plans[True][key], plans[False][key] = [], []
            for head, body in self._program.definition(key):
                parts = core.conjuncts(core.renamed(body, dict(zip(head, places, strict=True))))
                calls = [part for part in parts if isinstance(part, Call) and part.key in group]
                for new in calls or [None]:
                    marked = (
                        replace(p, reads="new" if p is new else "all") if p in calls else p
                        for p in parts
                    )  # type: ignore[type-var]
                    plans[bool(calls)][key].append(
                        self._host.planner.plan(And(tuple(marked)), NONE, frozenset(places))
                    )

        def results(recursive: bool, **rounds: Mapping[Key, Rows]) -> dict[Key, Rows]:
            found = {}
            for key, goals in plans[recursive].items():
                wanted, ways = frozenset(recursion.places(key.arity + key.situated)), []
                for goal in goals:
                    outer, self._rounds = self._rounds, rounds
                    ways.append(self.run(goal, ONE, wanted))
                    self._rounds = outer
                found[key] = union(ways, wanted)
            return found

        return recursion.fixpoint(
            results(False), lambda new, known: results(True, new=new, all=known)
        )


def _is_a_test(goal: Goal) -> bool:
    """Whether it is as quick on every row as it would be on the distinct ones."""
    if isinstance(goal, Not):
        return all(
            _is_a_test(part) for way in core.subgoals(goal.body) for part in core.conjuncts(way)
        )
    return isinstance(goal, Equal) or (isinstance(goal, Prolog) and goal.safe and not goal.key)
