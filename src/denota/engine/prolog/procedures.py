"""Predicates that Prolog runs as written. Only their goals about the world are planned."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

from denota.engine.language import core, syntax
from denota.engine.language.callees import Callees
from denota.engine.language.core import NONE, Call, Goal, Key, Lookup
from denota.engine.language.meaning import Meaning
from denota.engine.language.names import PRELUDE_NAMES
from denota.engine.language.program import Program
from denota.engine.language.signatures import Signature
from denota.engine.planning.planner import Planner
from denota.engine.rules import sandbox
from denota.engine.rules.reading import Clause, Origin
from denota.engine.tables import BASE
from denota.engine.terms import (
    Compound,
    Term,
    Var,
    arguments_of,
    compound,
    fresh,
    name_of,
    variables_of,
)

_MOST_PLANNED_FOR = 3  # a goal has a plan for each subset of this many variables


def guarded(goal: Term, origin: Origin | None, trusted: bool) -> Term:
    """The goal, with its errors placed, and with no way to do arithmetic on `random`."""
    name, args = name_of(goal), arguments_of(goal)
    if not trusted and name in sandbox.EVALUATING:
        goal = compound(",", compound("repeatable", tuple(variables_of(goal))), goal)
    elif not trusted and name in ("aggregate", "aggregate_all"):
        check = compound("repeatable", tuple(variables_of(args[0])))
        goal = compound(name, *args[:-2], _then(args[-2], check), args[-1])
    if origin is None:
        return goal
    return compound("located", goal, compound("at", origin.file.name, origin.line))


def _is_planned(signature: Signature) -> bool:
    """A helper of tests and arithmetic is a set, but its clause is as good, and takes any term."""
    return signature.is_set and (signature.worldly or bool(signature.group))


def _then(goal: Term, check: Term) -> Term:
    if isinstance(goal, Compound) and goal.name == "^":
        return Compound("^", (goal.args[0], _then(goal.args[1], check)))
    return compound(",", goal, check)


class Procedures:
    """`formula` writes a plan for `sat/1`, and adds what it calls to a list of needs."""

    def __init__(self, program: Program, planner: Planner, formula: Callable[[Goal, Any], Term]):
        self._program, self._planner, self._formula = program, planner, formula
        changeable = (key for key, p in program.names.predicates.items() if p.is_changeable)
        self.always = [*changeable, *program.directives]
        """What trusted rules may count on without calling it."""

    def name(self, key: Key) -> str:
        """Its own, if `assertz` must find it by that. Otherwise one that nothing else can have."""
        if self._program.names.predicates[key.unsituated].is_changeable:
            return key.name
        return f"{key.name} {key.home} {key.situated:d}"

    def clauses(self, key: Key, needs: list[Any]) -> Iterator[Term]:
        predicate = self._program.names.predicates[key.unsituated]
        name = self.name(key)
        here = (fresh(Var("S")),) if key.situated else ()
        yield from (compound(":-", goal) for goal in self._program.contents.imports)
        declared: Term = compound("/", name, key.arity + len(here))
        if predicate.modes:
            declared = compound(name, *predicate.modes, *here)
        if self._program.signature(key).is_tabled or "table" in predicate.declared:
            yield compound(":-", compound("table", compound("as", declared, "dynamic")))
        else:
            yield compound(":-", compound("dynamic", declared))
        for clause in predicate.clauses:
            body = self._goal(clause.body, clause, here, needs)
            yield compound(":-", compound(name, *arguments_of(clause.head), *here), body)
        if predicate.extends:
            args = tuple(fresh() for _ in range(key.arity))
            word = compound(":", "world", compound(key.name, *args))
            body = self._goal(word, Clause(word, word, predicate.origin), here, needs)
            yield compound(":-", compound(name, *args, *here), body)
        if key in self._program.directives:
            yield compound(":-", name)

    def _goal(self, term: Term, clause: Clause, here: tuple[Term, ...], needs: list[Any]) -> Term:
        name, args, program = name_of(term), arguments_of(term), self._program
        if term in ("true", "!") or (name in syntax.CONTROL and len(args) == 2):
            name = {"&": ",", "|": ";"}.get(name, name)
            return compound(name, *(self._goal(arg, clause, here, needs) for arg in args))
        if isinstance(term, Var) or (name == "call" and isinstance(args[0], Var)):
            return self._any_goal(term, clause, needs)
        if Callees(program, clause).is_holds(term):
            place = str(args[0]) if isinstance(args[0], int) else args[0]
            known = compound("sat", self._formula(Lookup("situation", (place,)), needs))
            return compound(",", known, self._goal(args[1], clause, (place,), needs))
        found = Callees(program, clause).find(term)
        if isinstance(found, str):
            term = syntax.unqualified(term)[0]
            term = syntax.map_goals(term, found, lambda goal: self._goal(goal, clause, here, needs))
            can_raise = name not in ("\\+", "not", "=", "\\=")
            return guarded(term, clause.origin, program.trust) if can_raise else term
        if isinstance(found, Call) and not _is_planned(signature := program.signature(found.key)):
            situated = bool(here) and signature.worldly and not signature.is_table
            needs.append(key := found.key._replace(situated=situated))
            return compound(self.name(key), *found.args, *(here if situated else ()))
        goal = Meaning(program, clause.origin, []).rewritten(
            found, {}, next(iter(here), None), NONE
        )
        return self._planned(goal, core.in_order(goal), NONE, clause, needs)

    def _planned(
        self,
        goal: Goal,
        unknown: list[Var],
        bound: core.Variables,
        clause: Clause,
        needs: list[Any],
    ) -> Term:
        """Which variables have values is seen only as it runs, so there is a plan for each case."""
        if unknown and not isinstance(goal, Lookup):
            decided = len(goal.variables) - len(unknown)
            tested = unknown[:1] if decided < _MOST_PLANNED_FOR else unknown
            rest = unknown[len(tested) :]
            given = self._planned(goal, rest, bound.union(tested), clause, needs)
            choice = compound("->", compound("ground", tuple(tested)), given)
            return compound(";", choice, self._planned(goal, rest, bound, clause, needs))
        if lacking := self._program.binding.lacking(goal, bound):
            cause = f"an earlier goal must give {lacking[0].written} a value"
            return guarded(compound("refuse", cause), clause.origin, trusted=True)
        if not isinstance(goal, Lookup):
            goal = core.Or(goal.variables, (self._planner.plan(goal, bound, goal.variables),))
        return compound("sat", self._formula(goal, needs))

    def _any_goal(self, term: Term, clause: Clause, needs: list[Any]) -> Term:
        """A goal that trusted rules build as they run may name any predicate."""
        needs += BASE
        called, ways = fresh(), []
        prelude = [(name, 2) for name in sorted(PRELUDE_NAMES)]
        for name, arity in self._program.names.own() + prelude:
            head = compound(name, *(fresh() for _ in range(arity)))
            meant = self._goal(head, clause, (), needs)
            ways.append(compound("->", compound("=", called, head), meant))
        goal, *extra = arguments_of(term) or [term]
        chosen = reduce(lambda rest, way: compound(";", way, rest), ways, compound("call", called))
        return compound(",", compound("extended", goal, tuple(extra), called), chosen)
