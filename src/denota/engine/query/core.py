"""The small language that every formula is rewritten into, with negation pushed inwards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from denota.engine.views import Sort
from denota.errors import DenotaError
from denota.world.facts import Table

if TYPE_CHECKING:
    from denota.engine.rules.goals import Builtin, Call, Lookup
    from denota.engine.terms import Var


@dataclass(eq=False)
class Slot:
    """One variable. Its sort is learnt from the places where it stands."""

    name: str
    sort: Sort | None = None
    from_rule: bool = False
    """Whether a rule may give it a value that is not the world's."""

    def stands_for(self, sort: Sort | None) -> None:
        if sort and self.sort and sort != self.sort:
            raise DenotaError(
                f"{self.name} stands for {_plural(self.sort)} in one place and "
                f"{_plural(sort)} in another"
            )
        self.sort = self.sort or sort


@dataclass(eq=False)
class Node:
    free: frozenset[Slot] = field(init=False, default=frozenset())


@dataclass(eq=False)
class Constant(Node):
    value: bool


@dataclass(eq=False)
class Stored(Node):
    """True of these rows of codes."""

    rows: Table
    slots: tuple[Slot, ...]

    def __post_init__(self) -> None:
        self.free = frozenset(self.slots)


@dataclass(eq=False)
class Derived(Node):
    """True where Prolog proves `goal`."""

    goal: Call | Lookup | Builtin
    slots: dict[Var, Slot]
    enumerates: bool
    """False for a helper such as `bigger(A, B)`, which may only be able to test."""
    idle: frozenset[Slot] = frozenset()
    """What it is no quicker for being given."""
    inputs: frozenset[Slot] = frozenset()
    """What it must be given."""
    withheld: frozenset[int] = frozenset()
    """Arguments to compare only afterwards, since giving them could change where it commits."""

    def __post_init__(self) -> None:
        self.free = frozenset(self.slots.values())


@dataclass(eq=False)
class Domain(Node):
    """True of every entity, or of every situation."""

    slot: Slot

    def __post_init__(self) -> None:
        self.free = frozenset([self.slot])


@dataclass(eq=False)
class Equal(Node):
    left: Slot
    right: Slot

    def __post_init__(self) -> None:
        self.free = frozenset([self.left, self.right])


@dataclass(eq=False)
class Order(Node):
    """An arithmetic comparison, with `left` multiplied by `factor`."""

    operator: str
    left: Slot | float
    right: Slot | float
    factor: int = 1

    def __post_init__(self) -> None:
        self.free = frozenset(side for side in (self.left, self.right) if isinstance(side, Slot))


@dataclass(eq=False)
class Negation(Node):
    body: Node

    def __post_init__(self) -> None:
        self.free = self.body.free


@dataclass(eq=False)
class Junction(Node):
    parts: tuple[Node, ...]

    def __post_init__(self) -> None:
        self.free = frozenset().union(*(part.free for part in self.parts))


class Conjunction(Junction):
    pass


class Disjunction(Junction):
    pass


@dataclass(eq=False)
class Some(Node):
    slot: Slot
    body: Node

    def __post_init__(self) -> None:
        self.free = self.body.free - {self.slot}


@dataclass(eq=False)
class Count(Node):
    """`size` is the number of values of `members` that satisfy `body`."""

    members: tuple[Slot, ...]
    body: Node
    size: Slot

    def __post_init__(self) -> None:
        self.free = self.body.free - set(self.members) | {self.size}


def derived_in(node: Node) -> list[Derived]:
    if isinstance(node, Derived):
        return [node]
    parts = getattr(node, "parts", ()) or ([node.body] if hasattr(node, "body") else [])
    return [found for part in parts for found in derived_in(part)]


def stored(rows: Table, arguments: Sequence[Slot | int]) -> Node:
    """Rows matched against arguments, each a slot or the code that its column must hold."""
    keep = np.ones(rows.shape[1], bool)
    first: dict[Slot, int] = {}
    for column, argument in enumerate(arguments):
        if not isinstance(argument, Slot):
            keep &= rows[column] == argument
        elif first.setdefault(argument, column) != column:
            keep &= rows[column] == rows[first[argument]]
    if not first:
        return Constant(bool(keep.any()))
    if len(first) < len(arguments):
        rows = rows[:, keep][list(first.values())]
    return Stored(rows, tuple(first))


def conjunction(parts: Iterable[Node]) -> Node:
    return _junction(Conjunction, parts, neutral=True)


def disjunction(parts: Iterable[Node]) -> Node:
    return _junction(Disjunction, parts, neutral=False)


def negation(node: Node) -> Node:
    match node:
        case Constant():
            return Constant(not node.value)
        case Negation():
            return node.body
        case Conjunction():
            return disjunction(map(negation, node.parts))
        case Disjunction():
            return conjunction(map(negation, node.parts))
    return Negation(node)


def some(slot: Slot, body: Node) -> Node:
    """∃, with the narrowest scope: what does not mention the slot is tested once, outside."""
    if slot not in body.free:
        return conjunction([body, Some(slot, Domain(slot))])
    if isinstance(body, Disjunction):
        return disjunction(some(slot, part) for part in body.parts)
    if isinstance(body, Conjunction) and any(slot not in part.free for part in body.parts):
        inside = conjunction(part for part in body.parts if slot in part.free)
        outside = [part for part in body.parts if slot not in part.free]
        return conjunction([*outside, some(slot, inside)])
    return Some(slot, body)


def _junction(kind: type[Junction], parts: Iterable[Node], neutral: bool) -> Node:
    flat: list[Node] = []
    for part in parts:
        flat += part.parts if isinstance(part, kind) else [part]
    if any(isinstance(part, Constant) and part.value != neutral for part in flat):
        return Constant(not neutral)
    flat = [part for part in flat if not isinstance(part, Constant)]
    if not flat:
        return Constant(neutral)
    return flat[0] if len(flat) == 1 else kind(tuple(flat))


def _plural(sort: Sort) -> str:
    return "entities" if sort == "entity" else f"{sort}s"
