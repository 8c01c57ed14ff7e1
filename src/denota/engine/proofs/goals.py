"""Proofs of core goals. Every truth here is the solver's: the walk only chooses what to ask."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from denota.engine.columns.ordering import in_order
from denota.engine.columns.rows import Rows
from denota.engine.language import core, syntax
from denota.engine.language.aggregates import RANKING
from denota.engine.language.core import And, Call, First, Goal, Key, Lookup, Or, Prolog, Written
from denota.engine.language.definitions import Rule, recursive_calls
from denota.engine.proofs.explanation import Explanation
from denota.engine.proofs.facts import stated
from denota.engine.proofs.procedures import instance
from denota.engine.rules.files import PRELUDE
from denota.engine.rules.reading import Clause, Origin
from denota.engine.solving import Solver
from denota.engine.terms import (
    Term,
    Var,
    arguments_of,
    compound,
    name_of,
    shown,
    substituted,
    variables_of,
)
from denota.errors import LimitError

Values = Mapping[Var, int]
Claim = tuple[Key, tuple[int, ...]]
"""A predicate, and the codes of its arguments."""

_DEEPEST = 100
_BY_RULE = "by the rule at {}"


class _Way(NamedTuple):
    """An instance of a rule that gives a claim, and the recursive claims that it rests on."""

    claim: Claim
    rule: Rule
    values: Values
    needs: list[Claim]


class Prover:
    def __init__(self, work: Solver) -> None:
        self._work, self._program, self._codes = work, work.program, work.codes
        self._grounds: dict[Claim, _Way] = {}
        self._open: list[Term] = []

    def first(self, goal: Goal, values: Values) -> Values | None:
        """The values, extended by the goal's first answer as answers are listed."""
        given = {v: np.array([values[v]], np.int32) for v in goal.variables if v in values}
        rows = self._solve(goal, goal.variables, Rows(given, 1))
        rows = in_order(rows, [("listed", v) for v in core.in_order(goal)], self._codes)
        return {**values, **{v: int(c[0]) for v, c in rows.columns.items()}} if rows.count else None

    def proofs(self, goal: Goal, values: Values) -> list[Explanation]:
        """Of a goal that is true under values for all its variables."""
        match goal:
            case Written(source) if source == RANKING:
                return []
            case Written(source, body) if source not in ("", "!") and not _rests_on_facts(body):
                return [Explanation(shown(self._term(source, values)), True)]
            case And() | Written() | First():
                return [
                    found for part in core.subgoals(goal) for found in self.proofs(part, values)
                ]
            case Or(shared, parts):
                own = {variable: values[variable] for variable in shared}
                ways = ((part, self.first(part, own)) for part in parts)
                return next(self.proofs(part, found) for part, found in ways if found is not None)
            case Lookup(name, args, implied=False):
                return [stated(self._work, name, tuple(self._term(arg, values) for arg in args))]
            case Call(key, args):
                return self._claim((key, self._encoded(args, values)))
            case Prolog(term, key=Key() as key):
                return [self._procedure(key, arguments_of(self._term(term, values)))]
        return []

    def proof(self, goal: Goal, values: Values) -> list[Explanation]:
        """Of a goal that is true for some values of its other variables."""
        return self.proofs(goal, self.first(goal, values) or {})

    def failures(self, call: Call) -> Iterator[Explanation]:
        """Why each rule whose head fits a false call does not give it."""
        claim = call.key, self._encoded(call.args, {})
        for rule in self._program.rules(call.key):
            given = dict(zip(rule.args, claim[1], strict=True))
            parts = list(_as_written(rule.body))
            head = And(tuple(part for part in parts if isinstance(part, core.Equal)))
            if rule.clause and (found := self.first(head, given)) is not None:
                written = [part for part in parts if isinstance(part, Written)]
                steps = self._until_failure(head, written, given, found)
                reason = "the rule at {} fails" if steps else "the rule at {} gives another answer"
                yield self._node(self._text(claim), False, reason, rule.clause.origin, steps)

    def _solve(self, goal: Goal, wanted: core.Variables, given: Rows) -> Rows:
        """Say which variables have one value, so that only a known label's facts are read."""
        fixed = {v: int(c[0]) for v, c in given.columns.items() if (c == c[0]).all()}
        known = (core.Equal((variable, self._term(variable, fixed))) for variable in fixed)
        return self._work.solve(core.both(*known, goal), wanted, given)

    def _until_failure(
        self, met: Goal, parts: list[Written], given: Values, found: Values
    ) -> list[Explanation]:
        """The first goal that fails however those before it are met, and one way to meet them."""
        for part in parts:
            if self._program.binding.gives(longer := core.both(met, part), frozenset(given)):
                if (further := self.first(longer, given)) is None:
                    failed = Explanation(shown(self._term(part.source, found)), False)
                    return [*self.proofs(met, found), failed]
                met, found = longer, further
        return []

    def _claim(self, claim: Claim) -> list[Explanation]:
        if claim not in self._grounds:
            self._find_grounds(claim)
        _, rule, values, _ = self._grounds[claim]
        parts = self.proof(rule.body, values)
        if rule.clause is None or claim[0].home == PRELUDE:
            return parts
        return [self._node(self._text(claim), True, _BY_RULE, rule.clause.origin, parts)]

    def _find_grounds(self, claim: Claim) -> None:
        """Choose a rule for each claim, breadth first, so that none is used in its own proof."""
        ways: list[_Way] = []
        seen, frontier = {claim}, [claim]
        for _ in range(_DEEPEST):
            for key in dict.fromkeys(key for key, _ in frontier):
                ways += self._instances(key, [args for other, args in frontier if other == key])
            while ready := list(filter(self._is_ready, ways)):
                for way in ready:
                    self._grounds.setdefault(way.claim, way)
            if claim in self._grounds:
                return
            frontier = list(dict.fromkeys(c for way in ways for c in way.needs if c not in seen))
            seen.update(frontier)
        raise LimitError(f"this proof is more than {_DEEPEST} rules deep")

    def _is_ready(self, way: _Way) -> bool:
        return way.claim not in self._grounds and all(map(self._grounds.__contains__, way.needs))

    def _instances(self, key: Key, claims: list[tuple[int, ...]]) -> Iterator[_Way]:
        table = np.array(claims, np.int32).reshape(len(claims), -1).T
        for rule in self._program.rules(key):
            calls = recursive_calls(rule.body, self._program.signature(key).group)
            wanted = [*rule.args, *(v for call in calls for v in variables_of(call.args))]
            given = Rows(dict(zip(rule.args, table, strict=True)), len(claims))
            rows = self._solve(rule.body, frozenset(wanted), given).distinct()
            rows = in_order(rows, [("listed", variable) for variable in wanted], self._codes)
            for place in range(rows.count):
                values = {variable: int(rows[variable][place]) for variable in wanted}
                needs = [(call.key, self._encoded(call.args, values)) for call in calls]
                yield _Way((key, self._encoded(rule.args, values)), rule, values, needs)

    def _procedure(self, key: Key, args: tuple[Term, ...]) -> Explanation:
        """The first clause that gives this answer, with its goals if they are about the world."""
        predicate = self._program.names.predicates[key.unsituated]
        claim, signature = compound(key.name, *args[: key.arity]), self._program.signature(key)
        if signature.is_table:
            origin = next(clause.origin for clause in predicate.clauses if clause.head == claim)
            return self._node(shown(claim), True, "a fact at {}", origin, ())
        situation = args[-1] if key.situated else None
        is_circular = claim in self._open or len(self._open) > _DEEPEST
        if signature.worldly and signature.is_pure and not is_circular:
            for clause in predicate.clauses:
                if (goals := instance(self._work, clause, claim, situation)) is not None:
                    self._open.append(claim)
                    parts = [p for goal in goals for p in self._of_term(goal, clause, situation)]
                    return self._node(shown(self._open.pop()), True, _BY_RULE, clause.origin, parts)
        return self._node(shown(claim), True, "by plain Prolog, from {}", predicate.origin, ())

    def _of_term(self, term: Term, clause: Clause, situation: Term | None) -> list[Explanation]:
        if variables_of(term) or name_of(term) in syntax.CONTROL:
            return [Explanation(shown(term), True)]
        term = term if situation is None else compound("holds", situation, term)
        return self.proof(self._program.goal(term, [], [], clause)[0], {})

    def _node(
        self, text: str, value: bool, reason: str, origin: Origin, children: Sequence[Explanation]
    ) -> Explanation:
        ids = tuple(dict.fromkeys(entity for child in children for entity in child.entities))
        source = origin.file.name, origin.line
        return Explanation(text, value, reason.format(origin), ids, tuple(children), source=source)

    def _text(self, claim: Claim) -> str:
        key, codes = claim
        args = self._codes.decode(np.array(codes[: key.arity], np.int32))
        return shown(compound(key.name, *args))

    def _term(self, term: Term, values: Values) -> Term:
        known = [variable for variable in variables_of(term) if variable in values]
        found = self._codes.decode(np.array([values[variable] for variable in known], np.int32))
        return substituted(term, dict(zip(known, found, strict=True)))

    def _encoded(self, args: Iterable[Term], values: Values) -> tuple[int, ...]:
        encode = self._codes.encode
        return tuple(
            values[arg] if isinstance(arg, Var) else int(encode([self._term(arg, values)])[0])
            for arg in args
        )


def _rests_on_facts(goal: Goal) -> bool:
    if isinstance(goal, And | Or | Written | First):
        return any(map(_rests_on_facts, core.subgoals(goal)))
    is_own = isinstance(goal, Prolog) and goal.key is not None and not goal.key.home.startswith("#")
    return is_own or isinstance(goal, Call) or (isinstance(goal, Lookup) and not goal.implied)


def _as_written(goal: Goal) -> Iterator[Goal]:
    """A body's goals, with those before a cut among them."""
    match goal:
        case And(parts):
            for part in parts:
                yield from _as_written(part)
        case Written("!", First(_, body)):
            yield from _as_written(body)
        case _:
            yield goal
