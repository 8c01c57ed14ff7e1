"""From a predicate's clauses to rules whose order no longer matters, as their cuts are gone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from denota.engine.language import core
from denota.engine.language.atoms import Context
from denota.engine.language.core import (
    Call,
    Equal,
    First,
    Goal,
    Key,
    Not,
    Or,
    Prolog,
    Written,
    both,
)
from denota.engine.language.drafts import Stored
from denota.engine.language.meaning import Meaning
from denota.engine.language.names import Predicate
from denota.engine.language.signatures import Drafts
from denota.engine.language.sorts import ENTITY, HINT, Sorting
from denota.engine.rules.reading import Clause
from denota.engine.terms import Var, arguments_of, compound, fresh, variables_of


@dataclass(frozen=True)
class Rule:
    """The predicate holds of `args` if `body` does. Its recursive calls are among its conjuncts."""

    args: tuple[Var, ...]
    body: Goal
    clause: Clause | None
    """None for the world's word that the rules extend, and for a list of facts."""


class _Clause:
    """A clause with distinct variables for its head."""

    def __init__(self, program: Context, key: Key, clause: Clause, draft: Goal, notes: list[str]):
        self.clause, self.draft, self._program, self._notes = clause, draft, program, notes
        sorts = program.signatures[key.unsituated].sorts
        self.terms = [
            str(term) if isinstance(term, int) and sort == ENTITY else term
            for term, sort in zip(arguments_of(clause.head), sorts, strict=True)
        ]
        self.args = core.distinct_variables(self.terms)
        self.situation = fresh(Var("S")) if key.situated else None
        self.here = [self.situation] if self.situation else []
        own = Meaning(program, clause.origin, []).sorter.of(draft)
        self._due: Sorting = {
            arg: sort | HINT
            for arg, sort in zip(self.args, sorts, strict=True)
            if sort and arg not in own
        }

    def heads(self, places: range | set[int]) -> list[Goal]:
        return [
            Equal((self.args[n], self.terms[n])) for n in places if self.args[n] != self.terms[n]
        ]

    def body(self, inputs: set[int]) -> Goal:
        """With its choices made for each value at some places."""
        subject = frozenset(variables_of(tuple(self.terms[n] for n in inputs)))
        self._meaning = Meaning(self._program, self.clause.origin, self._notes, subject)
        goal = self._meaning.rewritten(self.draft, self._due, self.situation, core.NONE)
        return both(*self.heads(range(len(self.args))), goal)

    def rule(self, body: Goal) -> Rule:
        whole = both(*self.heads(range(len(self.args))), self.draft)
        sorting = self._meaning.sorting(whole, self._due)
        args = (*self.args, *self.here)
        body = both(body, *self._meaning.domains(body, sorting, self.situation, wanted=args))
        self._meaning.check(body, frozenset(args))
        return Rule(args, body, self.clause)


def rules_of(
    program: Context, predicate: Predicate, key: Key, drafts: Drafts, notes: list[str]
) -> list[Rule]:
    """`key` is the predicate's own, or that of its twin for situations."""
    signature = program.signatures[predicate.key]
    clauses = [_Clause(program, key, clause, draft, notes) for clause, draft in drafts]
    subject = 0 if predicate.is_hook else signature.subject
    inputs = set() if subject is None else {subject}
    bodies = [clause.body(inputs) for clause in clauses]
    if any(map(_commitment, bodies)):
        for clause, body in zip(clauses, bodies, strict=True):
            inputs |= _needed(program, clause, body, inputs)
        bodies = list(_committed(clauses, inputs))
    rules = [clause.rule(body) for clause, body in zip(clauses, bodies, strict=True)]
    rules += _unwritten(program, predicate, key)
    return [replace(r, body=way) for r in rules for way in _ways(r.body, signature.group)]


def _needed(program: Context, clause: _Clause, body: Goal, inputs: set[int]) -> set[int]:
    """The places that a clause gives no value, so that a choice must be made for each."""
    given = {*(clause.args[n] for n in inputs), *clause.here}
    while lacking := program.binding.lacking(body, frozenset(given), clause.args):
        given.add(min(lacking, key=lambda variable: variable not in clause.args))
    return {place for place, arg in enumerate(clause.args) if arg in given}


def _committed(clauses: list[_Clause], inputs: set[int]) -> Iterator[Goal]:
    """Each clause's body, and that no earlier clause has got as far as its cut."""
    cuts: list[tuple[list[Var], Goal]] = []
    for clause in clauses:
        body, given = clause.body(inputs), [*(clause.args[n] for n in sorted(inputs)), *clause.here]
        passed = (core.renamed(cut, dict(zip(theirs, given, strict=True))) for theirs, cut in cuts)
        yield both(*(Not(cut.variables & set(given), cut) for cut in passed), body)
        if reached := _commitment(body):
            cuts.append((given, both(*clause.heads(inputs), reached)))


def _commitment(body: Goal) -> Goal | None:
    """What stands before a clause's first cut."""
    for part in body.parts if isinstance(body, core.And) else [body]:
        if isinstance(part, Written) and part.source == "!" and isinstance(part.body, First):
            return _commitment(part.body.body) or part.body.body
    return None


def _unwritten(program: Context, predicate: Predicate, key: Key) -> Iterator[Rule]:
    args = tuple(fresh() for _ in range(key.arity))
    situation = fresh(Var("S")) if key.situated else None
    drafts: list[Goal] = [Stored(predicate.extends, args)] if predicate.extends else []
    if program.signatures[predicate.key].is_table and predicate.clauses:
        facts = compound(key.name, *args)
        drafts.append(Prolog(facts, (core.NONE,), predicate.origin, predicate.key))
    for draft in drafts:
        body = Meaning(program, predicate.origin, []).scope(draft, {}, situation)
        yield Rule((*args, *filter(None, [situation])), body, None)


def recursive_calls(goal: Goal, group: frozenset[Key]) -> list[Call]:
    calls = (part for part in core.walk(goal) if isinstance(part, Call))
    return [call for call in calls if call.key.unsituated in group]


def _ways(goal: Goal, group: frozenset[Key]) -> list[Goal]:
    """A body with each disjunction that holds a recursive call multiplied out."""
    if isinstance(goal, Call) or not (group and recursive_calls(goal, group)):
        return [goal]
    if isinstance(goal, Or):
        return [way for part in goal.parts for way in _ways(core.apart(part, goal.shared), group)]
    ways: list[Goal] = [core.TRUE]
    for part in core.subgoals(goal):
        ways = [both(way, more) for way in ways for more in _ways(part, group)]
    return [replace(goal, body=way) for way in ways] if isinstance(goal, Written) else ways
