"""Order each conjunction so that it starts from the fewest facts and tests only bound variables."""

from dataclasses import dataclass
from math import inf

from denota.engine.query.core import (
    Conjunction,
    Count,
    Derived,
    Disjunction,
    Domain,
    Equal,
    Negation,
    Node,
    Slot,
    Some,
    Stored,
    derived_in,
)
from denota.errors import LimitError
from denota.world.facts import Facts

_NEIGHBOURS = 2.0
"""A guess at how many facts of one label an entity has."""
_WORTH_REMEMBERING = 30.0
_MOST_STEPS = 1_000_000

Bound = frozenset[Slot]


@dataclass(eq=False)
class Remembered(Node):
    """Worked out once for each value of its own variables, however often the others change."""

    body: Node

    def __post_init__(self) -> None:
        self.free = self.body.free


@dataclass(eq=False)
class Projection(Node):
    """Each distinct value of `kept` once: an ∃ over whatever else the body binds."""

    body: Node
    kept: Bound

    def __post_init__(self) -> None:
        self.free = self.kept


@dataclass(frozen=True)
class _Plan:
    node: Node
    rows: float
    """The answers expected for each assignment to what is bound."""
    work: float


class Planner:
    def __init__(self, facts: Facts) -> None:
        self._entities, self._situations = len(facts.entities) + 1, len(facts.situations) + 1
        self._plans: dict[tuple[Node, Bound], _Plan] = {}
        self._steps = 0

    def plan(self, node: Node, slots: list[Slot]) -> Node:
        """An equivalent formula that, read from left to right, binds all of `slots`."""
        return self._binding(node, slots, frozenset()).node

    def _binding(self, node: Node, slots: Bound | list[Slot], bound: Bound) -> _Plan:
        missing = [Domain(slot) for slot in slots if slot not in node.free | bound]
        return self._plan(Conjunction((node, *missing)) if missing else node, bound)

    def _plan(self, node: Node, bound: Bound) -> _Plan:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise LimitError("this formula has too many conjuncts to plan; split it with rules")
        key = node, bound & node.free
        if key not in self._plans:
            self._plans[key] = self._new_plan(*key)
        return self._plans[key]

    def _new_plan(self, node: Node, bound: Bound) -> _Plan:
        unbound = node.free - bound
        match node:
            case Conjunction():
                return self._conjunction(node, bound)
            case Disjunction():
                plans = [self._binding(part, unbound, bound) for part in node.parts]
                either: Node = Disjunction(tuple(plan.node for plan in plans))
                rows = sum(plan.rows for plan in plans) if unbound else 1.0
                return _Plan(Projection(either, node.free), rows, sum(plan.work for plan in plans))
            case Some():
                inner = self._plan(node.body, bound)
                return _Plan(
                    Projection(inner.node, node.free), inner.rows if unbound else 1.0, inner.work
                )
            case Stored() | Derived() | Domain():
                work = self._expected_rows(node, bound)
                return _Plan(node, work if unbound else 1.0, max(work, 1.0))
        inputs = _inputs(node, unbound)
        if inputs:  # nothing in the formula restricts these, so they range over the domain
            return self._ordered([Domain(min(inputs, key=lambda slot: slot.name)), node], bound, 1)
        match node:
            case Negation():
                inner = self._plan(node.body, bound)
                return _Plan(Negation(inner.node), 1.0, inner.work)
            case Count():
                inner = self._binding(node.body, list(node.members), bound)
                rows = inf if inner.rows == inf else 1.0
                return _Plan(Count(node.members, inner.node, node.size), rows, inner.work)
        return _Plan(node, 1.0, 1.0)

    def _conjunction(self, node: Conjunction, bound: Bound) -> _Plan:
        """Narrow scopes stop at the first witness; wide ones let a join start anywhere."""
        narrow = self._best_start(list(node.parts), bound)
        if node.free <= bound or not any(isinstance(part, Some) for part in node.parts):
            return narrow
        wide = self._best_start(_unnested(node), bound)
        if wide.work > narrow.work / 2:
            return narrow
        return _Plan(Projection(wide.node, node.free), wide.rows, wide.work)

    def _best_start(self, parts: list[Node], bound: Bound) -> _Plan:
        """A rule that cannot use a variable's value may be better asked once, before the rest."""
        plans = [self._ordered(parts, bound)]
        for part in parts:
            if any(rule.idle for rule in derived_in(part)):
                plans.append(self._ordered([part, *(p for p in parts if p is not part)], bound, 1))
        return min(plans, key=lambda plan: plan.work)

    def _ordered(self, waiting: list[Node], bound: Bound, fixed: int = 0) -> _Plan:
        """Greedily: tests as soon as they can be made, and otherwise the smallest generator."""
        parts: list[Node] = []
        rows, work = 1.0, 0.0
        while waiting:
            choices = waiting[:1] if len(parts) < fixed else waiting
            plans = {part: self._plan(part, bound) for part in choices}
            chosen = min(plans, key=lambda p: (not p.free <= bound, plans[p].rows, plans[p].work))
            plan = plans[chosen]
            nested = isinstance(plan.node, Projection | Negation | Count)
            # Inside a plan, the variables further out are not in sight, and may be many.
            if nested and plan.work > _WORTH_REMEMBERING and (parts or bound):
                parts.append(Remembered(plan.node))
            else:
                parts.append(plan.node)
            work += rows * plan.work
            rows *= plan.rows
            bound |= chosen.free
            waiting = [part for part in waiting if part is not chosen]
        return _Plan(Conjunction(tuple(parts)), rows, work)

    def _expected_rows(self, node: Stored | Derived | Domain, bound: Bound) -> float:
        if node.free <= bound and not isinstance(node, Derived):
            return 1.0
        given = {slot.sort for slot in bound - (node.idle if isinstance(node, Derived) else set())}
        size: float
        if isinstance(node, Domain):
            # The last resort, and none at all for labels and numbers.
            size = self._situations if node.slot.sort == "situation" else self._entities
            return inf if node.slot.sort in ("label", "number") else 100.0 * (size + 10)
        if isinstance(node, Stored):
            size = node.rows.shape[1] + 0.1
        elif node.enumerates and node.inputs <= bound:
            size = self._entities / 2
        else:
            return 1.0 if node.free <= bound else 50.0 * (self._entities + 10)
        if "entity" in given or None in given:
            return min(size, _NEIGHBOURS * (2 if isinstance(node, Derived) else 1))
        if "situation" in given:
            return min(size, 1 + size / self._situations)
        return size / 100 if given else size


def _unnested(node: Node) -> list[Node]:
    if isinstance(node, Conjunction):
        return [inner for part in node.parts for inner in _unnested(part)]
    return _unnested(node.body) if isinstance(node, Some) else [node]


def _inputs(node: Node, unbound: Bound) -> Bound:
    """The variables that must be bound before a test can be made."""
    if isinstance(node, Count):
        return unbound - {node.size}
    if isinstance(node, Equal) and node.left is not node.right and len(unbound) == 1:
        return frozenset()
    return unbound
