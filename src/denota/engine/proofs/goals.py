"""Proofs of core goals. Every truth here is the solver's: the walk only chooses what to ask."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from denota.engine.columns.ordering import in_order
from denota.engine.columns.rows import Rows
from denota.engine.columns.terms import built
from denota.engine.language import core, syntax
from denota.engine.language.core import And, Call, First, Goal, Key, Lookup, Or, Prolog, Written
from denota.engine.language.definitions import Rule, recursive_calls
from denota.engine.proofs.explanation import Explanation
from denota.engine.proofs.facts import stated
from denota.engine.rules.files import PRELUDE
from denota.engine.rules.reading import Clause, Origin
from denota.engine.solving import NotGround, Solver
from denota.engine.terms import (
    Term,
    Var,
    arguments_of,
    compound,
    map_leaves,
    name_of,
    shown,
    variables_of,
)
from denota.errors import LimitError

Values = Mapping[Var, int]
Claim = tuple[Key, tuple[int, ...]]
"""A predicate, and the codes of its arguments."""

_DEEPEST = 100


class Prover:
    def __init__(self, work: Solver) -> None:
        self._work, self._program, self._codes = work, work.program, work.codes
        self._grounds: dict[Claim, tuple[Rule, Values]] = {}
        self._open: list[Term] = []

    def first(self, goal: Goal, values: Values) -> Values | None:
        """The values, extended by the goal's first answer as answers are listed."""
        given = {v: np.array([values[v]], np.int32) for v in goal.variables if v in values}
        rows = self._work.solve(goal, goal.variables, Rows(given, 1))
        rows = in_order(rows, [("listed", v) for v in core.in_order(goal)], self._codes)
        return {**values, **{v: int(c[0]) for v, c in rows.columns.items()}} if rows.count else None

    def proofs(self, goal: Goal, values: Values) -> list[Explanation]:
        """Of a goal that is true under values for all its variables."""
        match goal:
            case Written(source, body) if source and not _rests_on_facts(body):
                return (
                    [] if source == "!" else [Explanation(shown(self._term(source, values)), True)]
                )
            case And() | Written() | First():
                return [
                    proof for part in core.subgoals(goal) for proof in self.proofs(part, values)
                ]
            case Or(shared, parts):
                own = {variable: values[variable] for variable in shared}
                ways = ((part, self.first(part, own)) for part in parts)
                return next(self.proofs(part, found) for part, found in ways if found is not None)
            case Lookup(name, args, implied=False):
                return [
                    stated(
                        self._work, name, arguments_of(self._term(compound(name, *args), values))
                    )
                ]
            case Call(key, args):
                return self._claim((key, self._encoded(args, values)))
            case Prolog(term, key=Key() as key):
                return [self._procedure(key, arguments_of(self._term(term, values)))]
        return []

    def failures(self, call: Call, values: Values) -> Iterator[Explanation]:
        """For each rule of a false call, the first goal that no way of meeting those before it meets."""
        claim = call.key, self._encoded(call.args, values)
        for rule in self._program.rules(call.key):
            given = dict(zip(rule.args, claim[1], strict=True))
            parts = list(_as_written(rule.body))
            head = [part for part in parts if isinstance(part, core.Equal)]
            if not rule.clause or (found := self.first(And(tuple(head)), given)) is None:
                continue
            met: Goal = And(tuple(head))
            children: Sequence[Explanation] = []
            for part in (part for part in parts if not isinstance(part, core.Not | core.Equal)):
                longer = core.both(met, part)
                if self._program.binding.gives(longer, frozenset(given)):
                    if (further := self.first(longer, given)) is None:
                        text = (
                            shown(self._term(part.source, found))
                            if isinstance(part, Written)
                            else ""
                        )
                        children = [
                            *self.proofs(met, found),
                            *[Explanation(text, False)] * bool(text),
                        ]
                        break
                    met, found = longer, further
            reason = (
                "the rule at {} fails"
                if children
                else "a cut chose another answer before the rule at {}"
            )
            yield self._node(self._text(claim), False, reason, rule.clause.origin, children)

    def _claim(self, claim: Claim) -> list[Explanation]:
        if claim not in self._grounds:
            self._find_grounds(claim)
        rule, values = self._grounds[claim]
        children = self.proofs(rule.body, self.first(rule.body, values) or {})
        if rule.clause is None or claim[0].home == PRELUDE:
            return children
        return [
            self._node(self._text(claim), True, "by the rule at {}", rule.clause.origin, children)
        ]

    def _find_grounds(self, claim: Claim) -> None:
        """Choose a rule for each claim, breadth first, so that none is used in its own proof."""
        ways: list[tuple[Claim, Rule, Values, list[Claim]]] = []
        seen, frontier = {claim}, [claim]
        for _ in range(_DEEPEST):
            for key in dict.fromkeys(key for key, _ in frontier):
                ways += self._instances(key, [args for other, args in frontier if other == key])
            while ready := [
                way
                for way in ways
                if way[0] not in self._grounds and self._grounds.keys() >= set(way[3])
            ]:
                for proved, rule, values, _ in ready:
                    self._grounds.setdefault(proved, (rule, values))
            if claim in self._grounds:
                return
            frontier = list(dict.fromkeys(c for way in ways for c in way[3] if c not in seen))
            seen.update(frontier)
        raise LimitError(f"this proof is more than {_DEEPEST} rules deep")

    def _instances(
        self, key: Key, claims: list[tuple[int, ...]]
    ) -> Iterator[tuple[Claim, Rule, Values, list[Claim]]]:
        """Each way in which a rule gives one of the claims, with the recursive claims that it needs."""
        table = np.array(claims, np.int32).reshape(len(claims), -1).T
        for rule in self._program.rules(key):
            calls = recursive_calls(rule.body, self._program.signature(key).group)
            wanted = [*rule.args, *(v for call in calls for v in variables_of(call.args))]
            given = Rows(dict(zip(rule.args, table, strict=True)), len(claims))
            rows = self._work.solve(rule.body, frozenset(wanted), given).distinct()
            rows = in_order(rows, [("listed", variable) for variable in wanted], self._codes)
            for row in (
                zip(*(c.tolist() for c in rows.of(wanted)), strict=True)
                if wanted
                else [()] * rows.count
            ):
                values = dict(zip(wanted, row, strict=True))
                needs = [(call.key, self._encoded(call.args, values)) for call in calls]
                yield (key, row[: len(rule.args)]), rule, values, needs

    def _procedure(self, key: Key, args: tuple[Term, ...]) -> Explanation:
        """The first clause that gives this answer, with its goals if they are about the world."""
        predicate = self._program.names.predicates[key._replace(situated=False)]
        claim, signature = compound(key.name, *args[: key.arity]), self._program.signature(key)
        if signature.is_table:
            origin = next(clause.origin for clause in predicate.clauses if clause.head == claim)
            return self._node(shown(claim), True, "a fact at {}", origin, ())
        is_open = claim in self._open or len(self._open) > _DEEPEST
        for clause in (
            predicate.clauses if signature.worldly and signature.is_pure and not is_open else ()
        ):
            self._open.append(claim)
            children = self._clause(clause, claim, args[key.arity :])
            self._open.pop()
            if children is not None:
                return self._node(shown(claim), True, "by the rule at {}", clause.origin, children)
        return self._node(shown(claim), True, "by plain Prolog, from {}", predicate.origin, ())

    def _clause(
        self, clause: Clause, claim: Term, situation: tuple[Term, ...]
    ) -> list[Explanation] | None:
        body = compound("holds", *situation, clause.body) if situation else clause.body
        variables = sorted(syntax.visible(clause.body).union(variables_of(clause.head)))
        attempt = Clause(
            compound("proof", *variables),
            compound(",", compound("=", clause.head, claim), body),
            clause.origin,
        )
        try:
            values = self.first(self._program.as_written(attempt), {})
        except NotGround:
            return []
        if values is None:
            return None
        found: list[Explanation] = []
        for part in syntax.listed(self._term(clause.body, values), *syntax.CONJUNCTIONS):
            if variables_of(part) or name_of(part) in (*syntax.CONTROL, "!", "true"):
                found += [Explanation(shown(part), True)] * (part not in ("!", "true"))
            else:
                goal, _ = self._program.goal(
                    compound("holds", *situation, part) if situation else part, [], [], clause
                )
                found += self.proofs(goal, self.first(goal, {}) or {})
        return found

    def _node(
        self, text: str, value: bool, reason: str, origin: Origin, children: Sequence[Explanation]
    ) -> Explanation:
        ids = tuple(dict.fromkeys(entity for child in children for entity in child.entities))
        source = origin.file.name, origin.line
        return Explanation(text, value, reason.format(origin), ids, tuple(children), source=source)

    def _text(self, claim: Claim) -> str:
        key, codes = claim
        return shown(
            compound(key.name, *self._codes.decode(np.array(codes[: key.arity], np.int32)))
        )

    def _term(self, term: Term, values: Values) -> Term:
        known = [variable for variable in variables_of(term) if variable in values]
        found = self._codes.decode(np.array([values[variable] for variable in known], np.int32))
        terms: dict[Term, Term] = dict(zip(known, found, strict=True))
        return map_leaves(term, lambda leaf: terms[leaf] if leaf in terms else leaf)

    def _encoded(self, args: Iterable[Term], values: Values) -> tuple[int, ...]:
        rows = Rows({v: np.array([code], np.int32) for v, code in values.items()}, 1)
        plain = ((a, rows) if isinstance(a, Var) else (self._term(a, values), rows) for a in args)
        return tuple(int(built(term, rows, self._codes)[0]) for term, rows in plain)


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
