"""The core language. satisfaction.pl gives it its meaning, and `columns/` runs it as joins.

A goal's `variables` are those that it shares with the goals beside it. Any others inside it are
its own, even if a variable outside has the same name.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from denota.engine.rules.reading import Origin
from denota.engine.tables import Source
from denota.engine.terms import Compound, Term, Var, fresh, variables_of

Variables = frozenset[Var]
NONE: Variables = frozenset()


class Key(NamedTuple):
    """A predicate that rules define."""

    name: str
    arity: int
    home: str = ""
    """The file that it is private to, if any."""
    situated: bool = False
    """Whether this is the twin that takes a situation as one more argument."""

    @property
    def unsituated(self) -> Key:
        """The predicate as it was written, of which this may be the twin."""
        return self._replace(situated=False)

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}"


@dataclass(frozen=True, eq=False)
class Goal:
    @cached_property
    def variables(self) -> Variables:
        return frozenset(self._shared())

    def _shared(self) -> Iterable[Var]:
        return variables_of(vars(self)["args"])


@dataclass(frozen=True, eq=False)
class Lookup(Goal):
    """A stored fact."""

    name: str
    args: tuple[Term, ...]
    implied: bool = False
    """It only says what a variable ranges over, and the author did not write it."""

    @cached_property
    def source(self) -> Source:
        whole = Source(self.name, len(self.args))
        label = None if whole.label_place is None else self.args[whole.label_place]
        return whole._replace(label=label) if isinstance(label, str) else whole


@dataclass(frozen=True, eq=False)
class Call(Goal):
    key: Key
    args: tuple[Term, ...]
    given: frozenset[int] = frozenset()
    """The places whose values the planner passes in."""
    reads: str = ""
    """In a round of recursion: `all` the answers so far, or only the `new` ones."""


@dataclass(frozen=True, eq=False)
class Equal(Goal):
    args: tuple[Term, Term]


@dataclass(frozen=True, eq=False)
class Prolog(Goal):
    """A goal that is plain Prolog. It can run once any one of its `modes` is bound."""

    term: Term
    modes: tuple[Variables, ...]
    origin: Origin | None = None
    key: Key | None = None
    """The predicate that it calls, unless that is one of Prolog's."""
    sealed: bool = False
    """Its answers depend on what is bound, so it is given its one mode and nothing more."""
    safe: bool = False
    """It can raise no error, so it may run before goals that were written before it."""
    nth: Var | None = None
    """Numbers its answers, where their order and their repeats matter."""

    def _shared(self) -> Iterable[Var]:
        return variables_of((self.term, self.nth or ()))


@dataclass(frozen=True, eq=False)
class And(Goal):
    parts: tuple[Goal, ...]

    def _shared(self) -> Iterable[Var]:
        return NONE.union(*(part.variables for part in self.parts))


@dataclass(frozen=True, eq=False)
class Or(Goal):
    """Values of `shared` for which some part holds. With one part, this is ∃."""

    shared: Variables
    parts: tuple[Goal, ...]
    inputs: Variables = NONE
    """Those whose values the planner passes in."""
    witness: Var | None = None
    """A variable of which any two values are as good as all, as it only has to differ from one."""

    def _shared(self) -> Iterable[Var]:
        return self.shared


@dataclass(frozen=True, eq=False)
class Fallback(Goal):
    """Gives a variable for labels its values, if no other goal can. Otherwise it is true."""

    variable: Var
    body: Goal

    def _shared(self) -> Iterable[Var]:
        return [self.variable]


@dataclass(frozen=True, eq=False)
class Not(Goal):
    inputs: Variables
    body: Goal

    def _shared(self) -> Iterable[Var]:
        return self.inputs


@dataclass(frozen=True, eq=False)
class Answers(Goal):
    """The distinct `members` that satisfy `body`, for each value of `inputs`.

    They come in `order`, whose keys are `asc`, `desc` (Prolog's standard order) or `listed` (as
    answers are listed, with numeric ids by value).
    """

    inputs: Variables
    body: Goal
    members: tuple[Var, ...]
    order: tuple[tuple[str, Var], ...]


@dataclass(frozen=True, eq=False)
class Aggregate(Answers):
    """`result` is the `count` of the answers, or the `sum` or the `bag` of their `value`."""

    function: str
    value: Var | None
    result: Var
    origin: Origin | None

    def _shared(self) -> Iterable[Var]:
        return self.inputs | {self.result}


@dataclass(frozen=True, eq=False)
class First(Answers):
    """The first `count` answers, after `skip` of them."""

    count: int | None = 1
    skip: int = 0
    distinct: tuple[Var, ...] = ()
    """In a draft, the variables that alone tell answers apart, as for `distinct/2`."""

    def _shared(self) -> Iterable[Var]:
        shown = self.members if self.order else self.body.variables  # a draft has neither yet
        return self.inputs.union(shown, (variable for _, variable in self.order))


@dataclass(frozen=True, eq=False)
class Closure(Goal):
    """`end` is reached from `start` in any number of steps, each from `before` to `after`."""

    start: Var
    end: Var
    inputs: Variables
    before: Var
    after: Var
    body: Goal

    def _shared(self) -> Iterable[Var]:
        return self.inputs | {self.start, self.end}

    def backwards(self) -> Closure:
        return Closure(self.end, self.start, self.inputs, self.after, self.before, self.body)


@dataclass(frozen=True, eq=False)
class Written(Goal):
    """What a goal of the author's became. Proofs show `source`; the planner drops it."""

    source: Term
    body: Goal

    def _shared(self) -> Iterable[Var]:
        return self.body.variables


@dataclass(frozen=True, eq=False)
class Sorted(Written):
    """`order_by/2`, which matters only to a goal around it that takes answers in order."""

    order: tuple[tuple[str, Var], ...] = ()


TRUE, FALSE = And(()), Or(NONE, ())
T = TypeVar("T")


def conjuncts(goal: Goal) -> list[Goal]:
    if isinstance(goal, And | Written):
        return [inner for part in subgoals(goal) for inner in conjuncts(part)]
    return [goal]


def is_false(goal: Goal) -> bool:
    return any(isinstance(part, Or) and not part.parts for part in conjuncts(goal))


def both(*parts: Goal) -> Goal:
    flat = [inner for part in parts for inner in (part.parts if type(part) is And else [part])]
    return flat[0] if len(flat) == 1 else And(tuple(flat))


def either(shared: Iterable[Var], parts: Iterable[Goal]) -> Goal:
    options, visible = tuple(parts), frozenset(shared)
    if len(options) == 1 and options[0].variables == visible:
        return options[0]
    return Or(visible, options)


def equal(left: Term, right: Term) -> Goal:
    """Two terms of one shape are equal if their parts are."""
    if isinstance(left, Compound) and isinstance(right, Compound):
        if (left.name, len(left.args)) != (right.name, len(right.args)):
            return FALSE
        return both(*map(equal, left.args, right.args))
    return Equal((left, right))


def subgoals(goal: Goal) -> tuple[Goal, ...]:
    if isinstance(goal, And | Or):
        return goal.parts
    return tuple(part for part in vars(goal).values() if isinstance(part, Goal))


def with_subgoals(goal: Goal, change: Callable[[Goal], Goal]) -> Goal:
    if isinstance(goal, And | Or):
        return replace(goal, parts=tuple(map(change, goal.parts)))
    parts: Any = {name: change(part) for name, part in vars(goal).items() if isinstance(part, Goal)}
    return replace(goal, **parts) if parts else goal


def walk(goal: Goal) -> Iterator[Goal]:
    yield goal
    for part in subgoals(goal):
        yield from walk(part)


def renamed(item: T, names: Mapping[Var, Var]) -> T:
    """A goal or a term with some variables renamed, and every other one made fresh."""
    known = dict(names)

    def copy(part: Any) -> Any:
        if isinstance(part, Var):
            if part not in known:
                known[part] = fresh(part)
            return known[part]
        if type(part) in (tuple, frozenset):
            return type(part)(map(copy, part))
        if isinstance(part, Compound):
            return Compound(part.name, copy(part.args))
        if isinstance(part, Goal):
            return type(part)(*(copy(getattr(part, field.name)) for field in fields(part)))
        return part

    result: T = copy(item)
    return result


def apart(item: T, kept: Iterable[Var]) -> T:
    """A copy that shares no variable with anything else, but for those `kept`."""
    return renamed(item, {variable: variable for variable in kept})


def distinct_variables(terms: Sequence[Term]) -> list[Var]:
    """A variable for each term: itself, if it is one that has not come before."""
    return [
        t if isinstance(t, Var) and t not in terms[:n] else fresh() for n, t in enumerate(terms)
    ]


def in_order(goal: Goal) -> list[Var]:
    """A goal's variables, as they are first met."""
    met = (variables_of(getattr(part, "args", getattr(part, "term", ()))) for part in walk(goal))
    found = [variable for some in met for variable in some if variable in goal.variables]
    return list(dict.fromkeys([*found, *sorted(goal.variables)]))
