"""From a draft to the core language: scopes get their domains, and choices their inputs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TypeVar

from denota.engine.language import core
from denota.engine.language.aggregates import Order, opened
from denota.engine.language.atoms import Atoms, Context
from denota.engine.language.binding import unfolded_call
from denota.engine.language.core import (
    NONE,
    Aggregate,
    And,
    Call,
    Fallback,
    First,
    Goal,
    Lookup,
    Not,
    Or,
    Prolog,
    Sorted,
    Variables,
    Written,
    both,
)
from denota.engine.language.drafts import Branches, Choice, Holds, Ranges
from denota.engine.language.sorts import (
    ENTITY,
    HINT,
    IDS,
    SITUATION,
    UNKNOWN,
    Sorting,
    linked,
    meet,
)
from denota.engine.rules.reading import Origin, blamed
from denota.engine.tables import SITUATED
from denota.engine.terms import Term, Var, fresh, name_of, variables_of
from denota.errors import DenotaError

Ordered = TypeVar("Ordered", Aggregate, First)

_MOST_RANKED = 20  # calls, of which there could be twice as many at each level of helpers
_LISTED_BY = {"type": "_L", "synset": "_L", "attribute": "_L", "relation": "L__"}


class Meaning:
    """Rewrites the drafts of one clause or query. A choice is made for each value of `subject`.

    Throughout, `known` holds the sorts that the goals outside a draft give to its variables.
    """

    def __init__(
        self, program: Context, origin: Origin | None, notes: list[str], subject: Variables = NONE
    ) -> None:
        origin = origin and origin.of_a_rule
        self._binding, self._origin, self._subject = program.binding, origin, subject
        self._program, self._atoms = program, Atoms(program, origin, notes)
        self.sorter = self._atoms.sorter

    def scope(
        self,
        draft: Goal,
        known: Sorting,
        situation: Term | None,
        given: Variables = NONE,
        earlier: Variables = NONE,
        wanted: Sequence[Var] = (),
    ) -> Goal:
        """The draft's meaning, in which each variable that no goal binds ranges over its sort."""
        ranged = _ranged(draft)
        sorting = self.sorting(draft, known)
        known = known | {variable: ENTITY for variable in ranged if sorting[variable] == ENTITY}
        goal = self.rewritten(draft, known, situation, earlier)
        return both(goal, *self.domains(goal, sorting, situation, given, [*wanted, *ranged]))

    def sorting(self, draft: Goal, known: Sorting) -> Sorting:
        own = self.sorter.of(draft)
        every = {v: meet(known.get(v, UNKNOWN), own.get(v, UNKNOWN)) for v in (*known, *own)}
        every = linked(every, [draft])
        for variable in _ranged(draft):  # `X = dog` alone makes X a dog, and not the word
            sorts = every.get(variable, UNKNOWN)
            if not sorts or ("word" in sorts and sorts & (HINT | ENTITY)):
                every[variable] = ENTITY
        return every

    def domains(
        self,
        goal: Goal,
        sorting: Sorting,
        situation: Term | None,
        given: Variables = NONE,
        wanted: Sequence[Var] = (),
    ) -> list[Goal]:
        """Goals that keep entities to the situation, and give values where nothing else does."""
        sorting = sorting | dict.fromkeys(variables_of(situation or ()), SITUATION)
        own = [v for v in dict.fromkeys([*wanted, *core.in_order(goal)]) if v not in given]
        added: list[Goal] = []
        if situation is not None:
            placed = both(*(part for part in core.conjuncts(goal) if _is_in(part, situation)))
            here = both(*_beside_holds(goal)).variables.union(wanted) - placed.variables
            entities = (v for v in own if v in here and sorting.get(v, UNKNOWN) - HINT == ENTITY)
            added += [Lookup("in_situation", (variable, situation), True) for variable in entities]
        while True:
            lacking = [v for v in self._binding.lacking(both(goal, *added), given, own) if v in own]
            domains = (self._domain(variable, sorting, goal, lacking) for variable in lacking)
            if (domain := next(filter(None, domains), None)) is None:
                return added
            added.append(domain)

    def check(self, goal: Goal, given: Variables, wanted: Iterable[Var] = ()) -> None:
        """Refuse a goal that needs a value which nothing gives."""
        for variable in self._binding.lacking(goal, given, wanted)[:1]:
            name = variable.written
            cause = f"nothing gives {name} a value"
            for call in core.walk(goal):
                if isinstance(call, Call | Prolog) and call.key and variable in call.variables:
                    cause = f"{call.key} needs {name}, and no other goal gives it a value"
            with blamed(self._origin, name):
                raise DenotaError(cause)

    def rewritten(
        self, draft: Goal, known: Sorting, situation: Term | None, earlier: Variables
    ) -> Goal:
        """`earlier` are the variables of the goals that were written before this one."""
        here = frozenset(variables_of(situation or ()))
        match draft:
            case And(parts):
                found = []
                for part, beside in zip(parts, self.sorter.beside(parts, known), strict=True):
                    found.append(self.rewritten(part, beside, situation, earlier))
                    earlier |= found[-1].variables
                return both(*found)
            case Written(source, body):
                with blamed(self._origin, name_of(source)):
                    return replace(draft, body=self.rewritten(body, known, situation, earlier))
            case Ranges():
                return core.TRUE
            case Holds(place, body):
                name = self._atoms.situation(place)
                inner = self.scope(body, known, name, NONE, earlier)
                return both(Lookup("situation", (name,), True), inner)
            case Or(shared, parts):
                options = (self._inner(part, known, situation, shared, earlier) for part in parts)
                return replace(draft, shared=shared | here, parts=tuple(options))
            case Not(inputs, body):
                inner = self._inner(body, known, situation, inputs, inputs)
                return Not(inputs | (here & inner.variables), inner)
            case Aggregate(inputs, body):
                inner = self._inner(body, known, situation, inputs, inputs)
                return self._ordered(draft, inputs | (here & inner.variables), inner)
            case First():
                return self._first(draft, known, situation, NONE)
            case Choice():
                return self._choice(draft, known, situation, earlier)
        return self._atoms.rewritten(draft, known, situation, earlier)

    def _inner(
        self,
        draft: Goal,
        known: Sorting,
        situation: Term | None,
        given: Variables,
        earlier: Variables,
    ) -> Goal:
        given = given.union(variables_of(situation or ()))
        outer = {variable: known[variable] for variable in given if variable in known}
        goal = self.scope(draft, outer, situation, given, earlier & given)
        self.check(goal, given)
        return goal

    def _first(
        self, draft: First, known: Sorting, situation: Term | None, also: Variables
    ) -> First:
        """A choice is for each value of earlier variables, of the subject, and of its needs."""
        inputs = (draft.inputs | also).union(variables_of(situation or ()))
        parts = draft.body.parts if isinstance(draft.body, And) else (draft.body,)
        if any(map(_is_sorted, parts)):  # which no subject reaches into, unless it is bound first
            inputs |= self._subject & both(*takewhile(lambda p: not _is_sorted(p), parts)).variables
            goal = self.scope(draft.body, known, situation, inputs, inputs)
        else:
            inputs |= self._subject
            goal = self.rewritten(draft.body, known, situation, inputs)
        while lacking := self._binding.lacking(goal, inputs):
            inputs |= {lacking[0]}
        return self._ordered(draft, inputs & goal.variables, goal)

    def _choice(
        self, draft: Choice, known: Sorting, situation: Term | None, earlier: Variables
    ) -> Goal:
        shared, tested = draft.shared.union(variables_of(situation or ())), draft.condition.body
        other = self._inner(draft.otherwise, known, situation, shared, earlier)
        # What the other branch leaves open cannot be what the condition is there to find.
        left_open = frozenset(self._binding.lacking(other, NONE, shared))
        if not core.conjuncts(both(draft.then, other)):  # but finding is all that `ignore` does
            left_open = NONE
        first_sorts, then_sorts = self.sorter.beside([tested, draft.then], known)
        first = self._first(draft.condition, first_sorts, situation, left_open)
        chosen = first.variables
        then = self._inner(draft.then, then_sorts, situation, shared | chosen, earlier | chosen)
        absent = Not(first.inputs, core.apart(first.body, first.inputs))
        return Branches(shared | first.inputs, (both(first, then), both(absent, other)))

    def _ordered(self, draft: Ordered, inputs: Variables, body: Goal) -> Ordered:
        members: tuple[Var, ...] = draft.members
        order: Order = draft.order or tuple(("asc", variable) for variable in members)
        if not members:
            is_ordered = isinstance(draft, First) or draft.function == "bag"
            budget = iter(range(_MOST_RANKED if is_ordered else 0))

            def clauses(call: Call) -> Branches | None:
                return None if next(budget, None) is None else self._clauses(call)

            body, members, order = opened(body, inputs, self._atoms.may_repeat, clauses)
        if isinstance(draft, First) and draft.distinct:  # the others are shown as last keys
            members, order = draft.distinct, (*order, *(("listed", v) for v in members))
        return replace(draft, inputs=inputs, body=body, members=members, order=order)

    def _clauses(self, call: Call) -> Branches | None:
        """`once(colour(X, C))` prefers the first clause of `colour`, as it does in Prolog."""
        given, ways = unfolded_call(call, self._program.definition(call.key))
        has_chosen = any(isinstance(part, First) for part in core.walk(ways))
        if has_chosen or self._program.signatures[call.key.unsituated].group:
            return None
        parts = core.conjuncts(ways.parts[0]) if len(ways.parts) == 1 else ()
        inner = (
            isinstance(p, Branches) or (isinstance(p, Call) and self._clauses(p)) for p in parts
        )
        if len(ways.parts) < 2 and not any(inner):
            return None
        return Branches(call.variables, tuple(both(*given, way) for way in ways.parts))

    def _domain(
        self, variable: Var, sorting: Sorting, goal: Goal, lacking: list[Var]
    ) -> Goal | None:
        sorts = sorting.get(variable, UNKNOWN) - HINT
        if sorts and sorts <= IDS:
            return Lookup(min(sorts), (variable,), True)
        for count in () if self._origin else core.conjuncts(goal):
            # As in SQL, a query that counts by several labels lists only those that go together.
            if isinstance(count, Aggregate) and variable in count.inputs:
                keys = count.inputs.intersection(lacking)
                if len(keys) > 1 and self._binding.gives(count.body, count.inputs - keys, keys):
                    return core.apart(Or(count.inputs, (count.body,)), count.inputs)
        if len(sorts) == 1 and (name := min(sorts)) in _LISTED_BY:
            args = tuple(variable if sign == "L" else fresh() for sign in _LISTED_BY[name])
            return Fallback(variable, Lookup(name, args))
        return None


def _ranged(draft: Goal) -> list[Var]:
    return [part.args[0] for part in core.conjuncts(draft) if isinstance(part, Ranges)]


def _is_sorted(goal: Goal) -> bool:
    parts = core.subgoals(goal) if isinstance(goal, And | Written) else ()
    return isinstance(goal, Sorted) or any(map(_is_sorted, parts))


def _beside_holds(goal: Goal) -> list[Goal]:
    """A variable that is only inside `holds/2` ranges over that situation alone."""
    if isinstance(goal, And):
        return [inner for part in goal.parts for inner in _beside_holds(part)]
    return [] if isinstance(goal, Written) and name_of(goal.source) == "holds" else [goal]


def _is_in(goal: Goal, situation: Term) -> bool:
    situated = isinstance(goal, Lookup) and goal.name.endswith((SITUATED, "in_situation"))
    return situated and isinstance(goal, Lookup) and goal.args[-1] == situation
