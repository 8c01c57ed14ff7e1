"""What kind of thing each variable stands for: entities, a kind of label, numbers and so on."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from denota.engine.language.core import (
    Aggregate,
    And,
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
    conjuncts,
)
from denota.engine.language.drafts import Choice, Holds, Stored
from denota.engine.lexicon import Lexicon
from denota.engine.rules import sandbox
from denota.engine.terms import Term, Var, arguments_of, name_of, variables_of
from denota.world.labels import synset_type

Sorts = frozenset[str]
"""All that a variable may be. Beside the sorts of `tables.py` there are `word` (a constant that
may yet be read as a noun), `atom` (one that a rule gives as it is) and `term` (anything)."""
Sorting = dict[Var, Sorts]

UNKNOWN: Sorts = frozenset()
ENTITY, SITUATION, NUMBER, WORD, ATOM, TERM = (
    frozenset({sort}) for sort in ("entity", "situation", "number", "word", "atom", "term")
)
IDS, OPEN = ENTITY | SITUATION, WORD | ATOM | TERM
HINT = frozenset({"hint"})
"""Marks sorts that only a constant or a test suggests. They yield to those of a goal that binds."""

_GIVE_NUMBERS = {"is": 0, "between": 2, "length": 1, "atom_length": 1, "succ": 1, "plus": 2}
_GIVE_NUMBERS |= dict.fromkeys(("sum_list", "sumlist", "max_list", "min_list", "atom_number"), 1)


def is_firm(sorts: Sorts) -> bool:
    return bool(sorts) and not sorts & (HINT | OPEN)


def meet(first: Sorts, second: Sorts) -> Sorts:
    """The sorts of a variable that two goals must agree on."""
    if is_firm(first) != is_firm(second):
        return first if is_firm(first) else second
    if not (first and second) or first <= OPEN | HINT or second <= OPEN | HINT:
        return max(
            first, second, key=lambda sorts: (bool(sorts - OPEN - HINT), sorts & TERM, sorts)
        )
    return first & second if (first & second) - HINT else first | second


def either(options: Iterable[Sorts]) -> Sorts:
    known = [sorts for sorts in options if sorts]
    found = UNKNOWN.union(*known)
    return found if all(sorts & HINT for sorts in known) else found - HINT


def linked(sorting: Sorting, parts: Sequence[Goal]) -> Sorting:
    """With sorts passed between variables that are said to be equal, or to differ."""
    links = [link for part in parts for link in _links(part)]
    sorting, changed = dict(sorting), True
    while changed:
        changed = False
        for one, other, binds in links:
            own, theirs = sorting.get(one, UNKNOWN), sorting.get(other, UNKNOWN)
            if theirs and (not own or (binds and is_firm(theirs) and not is_firm(own))):
                sorting[one], changed = theirs if binds else theirs | HINT, True
    return sorting


def _links(goal: Goal) -> list[tuple[Var, Var, bool]]:
    """Each pair of variables that it compares, both ways round, and whether it makes them equal."""
    found = []
    for part in conjuncts(goal):
        test = part
        while isinstance(test, Not | Written):
            test = test.body
        match test:
            case Equal((Var() as one, Var() as other)):
                found += [(one, other, test is part), (other, one, test is part)]
    return found


class Sorter:
    def __init__(self, lexicon: Lexicon, places: Callable[[Key], Sequence[Sorts]]) -> None:
        self._lexicon, self._places = lexicon, places
        self._known: dict[Goal, Sorting] = {}

    def of_constant(self, term: Term) -> Sorts:
        facts = self._lexicon.facts
        if not isinstance(term, str):
            return NUMBER if isinstance(term, int | float) else TERM
        found = ENTITY if term in facts.entities else UNKNOWN
        found |= SITUATION if term in facts.situations else UNKNOWN
        if not found or term in facts.labels:
            found |= {"sense", "word"} if synset_type(term) else WORD
        return found

    def of_places(self, goal: Stored | Call) -> Sequence[Sorts]:
        if isinstance(goal, Call):
            return self._places(goal.key)
        each = (self._lexicon.tables.place_sorts(s, goal.args) for s in goal.label.sources)
        return [either(options) for options in zip(*each, strict=True)]

    def of(self, goal: Goal) -> Sorting:
        if goal not in self._known:
            found = self._of(goal).items()
            self._known[goal] = {v: sorts for v, sorts in found if sorts and v in goal.variables}
        return self._known[goal]

    def beside(self, parts: Sequence[Goal], outside: Sorting) -> list[Sorting]:
        """For each conjunct, what all the others and the goals outside say of its variables."""
        said: dict[Var, list[tuple[Goal | None, Sorts]]] = {}
        for speaker, sorting in [(None, outside), *((part, self.of(part)) for part in parts)]:
            for variable, sorts in sorting.items():
                said.setdefault(variable, []).append((speaker, sorts))
        direct = {v: reduce(meet, (sorts for _, sorts in some)) for v, some in said.items()}
        everything, found = linked(direct, parts), list[Sorting]()
        for place, part in enumerate(parts):
            # Of `N = A, N = B`, the first gives N its value, and so must not count on the second.
            passed = linked(direct, parts[:place]) if _links(part) else everything
            found.append({})
            for variable in part.variables:
                others = [sorts for speaker, sorts in said.get(variable, ()) if speaker is not part]
                if passed.get(variable) != direct.get(variable):
                    others.append(passed[variable])
                elif everything.get(variable) != direct.get(variable):
                    others.append(everything[variable] | HINT)
                found[-1][variable] = reduce(meet, others, UNKNOWN)
        return found

    def _of(self, goal: Goal) -> Sorting:
        match goal:
            case Stored(_, args) | Call(_, args):
                pairs = zip(args, self.of_places(goal), strict=True)
                return _met({arg: sorts} for arg, sorts in pairs if isinstance(arg, Var))
            case Equal((Var() as variable, term) | (term, Var() as variable)):
                parts = dict.fromkeys(variables_of(term), TERM | HINT)
                return {} if isinstance(term, Var) else parts | {variable: self._listed((term,))}
            case Prolog():
                return self._of_prolog(goal)
            case And(parts):
                return linked(_met(map(self.of, parts)), parts)
            case Or(shared, parts):  # a variable that some branch leaves open is only hinted at
                ways = {v: [self.of(part).get(v, UNKNOWN) for part in parts] for v in shared}
                found = {v: either(some) for v, some in ways.items()}
                return found | {v: s | HINT for v, s in found.items() if s and not all(ways[v])}
            case Choice(_, condition, then, otherwise):
                return self.of(Or(goal.variables, (both(condition, then), otherwise)))
            case Holds(situation, body):
                return _met([self.of(body), dict.fromkeys(variables_of(situation), SITUATION)])
            case Written(_, body):
                return self.of(body)
            case First(inputs, body):
                return self.of(body) | {
                    v: s for v, s in _hints(self.of(body)).items() if v in inputs
                }
            case Not(_, body):
                return _hints(self.of(body))
            case Aggregate(_, body):
                gives = TERM if goal.function == "bag" else NUMBER
                return _hints(self.of(body)) | {goal.result: gives}
        return {}

    def _of_prolog(self, goal: Prolog) -> Sorting:
        name, args = name_of(goal.term), arguments_of(goal.term)
        needed = frozenset.intersection(*goal.modes)
        found = dict.fromkeys(goal.variables - needed, TERM)
        if name in ("is", *sandbox.COMPARISONS):
            found |= dict.fromkeys(needed, NUMBER | HINT)
        match name, args:
            case "member", (Var() as item, tuple(items)) if not variables_of(items):
                found[item] = self._listed(items)
            case "synset_type", (_, Var() as kind):
                found[kind] = frozenset({"noun"})
            case _ if name in _GIVE_NUMBERS and not goal.key:
                found |= dict.fromkeys(variables_of(args[_GIVE_NUMBERS[name] :][:1]), NUMBER)
        return found

    def _listed(self, constants: tuple[Term, ...]) -> Sorts:
        return either(map(self.of_constant, constants)) | HINT


def _met(sortings: Iterable[Sorting]) -> Sorting:
    found: Sorting = {}
    for sorting in sortings:
        for variable, sorts in sorting.items():
            found[variable] = meet(found.get(variable, UNKNOWN), sorts)
    return found


def _hints(sorting: Sorting) -> Sorting:
    return {v: sorts | HINT for v, sorts in sorting.items() if not sorts & OPEN}
