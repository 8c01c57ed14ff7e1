"""Write a plan for satisfaction.pl, with only the facts that it can touch.

Walking the plan in the order that Prolog will, each stored atom is narrowed to the rows whose
values earlier atoms can have given. That is only ever a superset of what Prolog will look up.
"""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from denota.engine.query.core import (
    Conjunction,
    Constant,
    Count,
    Derived,
    Disjunction,
    Domain,
    Equal,
    Negation,
    Node,
    Order,
    Slot,
    Stored,
)
from denota.engine.query.plan import Projection, Remembered
from denota.engine.terms import Var, text_of
from denota.engine.views import Sort, Views
from denota.errors import DenotaError

Candidates = dict[Slot, NDArray[np.bool_]]
"""For each slot that is known to be bound to a code, which codes it may hold."""

MODULE = "Rules"


class Encoder:
    """`as_atoms` is for plans that call rules. Otherwise codes stand in for ids and labels."""

    def __init__(self, views: Views, as_atoms: bool) -> None:
        self._views, self._as_atoms = views, as_atoms
        self._names: dict[Slot, str] = {}
        self.loads: list[bytes] = []

    def variables(self, slots: list[Slot] | tuple[Slot, ...] | frozenset[Slot]) -> str:
        return f"[{','.join(map(self._variable, slots))}]"

    def formula(self, node: Node, candidates: Candidates) -> str:
        match node:
            case Constant():
                return "true" if node.value else "false"
            case Stored():
                return self._stored(node, candidates)
            case Domain():
                return self._domain(node.slot, candidates)
            case Derived():
                return self._derived(node)
            case Equal():
                for known, other in ((node.left, node.right), (node.right, node.left)):
                    if known in candidates:
                        candidates.setdefault(other, candidates[known])
                return f"equal({self._variable(node.left)},{self._variable(node.right)})"
            case Order():
                left, right = (
                    self._variable(side) if isinstance(side, Slot) else repr(side)
                    for side in (node.left, node.right)
                )
                return f"compare({text_of(node.operator)},{node.factor}*{left},{right})"
            case Negation():
                return f"not({self.formula(node.body, dict(candidates))})"
            case Conjunction():
                return _nested("and", [self.formula(part, candidates) for part in node.parts])
            case Disjunction():
                branches = [dict(candidates) for _ in node.parts]
                parts = list(map(self.formula, node.parts, branches))
                for slot in node.free:
                    if all(slot in branch for branch in branches):
                        candidates[slot] = reduce(np.logical_or, (b[slot] for b in branches))
                return _nested("or", parts)
            case Projection():
                inner = dict(candidates)
                body = self.formula(node.body, inner)
                candidates.update({slot: inner[slot] for slot in node.free if slot in inner})
                return f"exists({self.variables(node.free)},{body})"
            case Count():
                body = self.formula(node.body, dict(candidates))
                return f"size({self.variables(node.members)},{body},{self._variable(node.size)})"
        assert isinstance(node, Remembered)
        return f"remembered({self.formula(node.body, candidates)})"

    def _stored(self, node: Stored, candidates: Candidates) -> str:
        rows = node.rows
        for column, slot in enumerate(node.slots):
            if slot in candidates:
                rows = rows[:, candidates[slot][rows[column]]]
        for column, slot in enumerate(node.slots):
            if slot.sort and slot.sort != "number":
                candidates[slot] = np.zeros(len(self._views.names(slot.sort)), bool)
                candidates[slot][rows[column]] = True
        name = f"query:extension{len(self.loads)}"
        sorts = [slot.sort if self._as_atoms else None for slot in node.slots]
        self.loads.append(self._views.load_step(name, rows, sorts))
        return f"atom({name}({','.join(map(self._variable, node.slots))}))"

    def _derived(self, node: Derived) -> str:
        from denota.engine.rules.goals import Lookup, own_terms

        goal = node.goal
        arguments = [
            self._variable(node.slots[arg]) if isinstance(arg, Var) else text_of(arg)
            for arg in own_terms(goal)
        ]
        checks = []
        for place in sorted(node.withheld):
            own = self._variable(Slot("_"))
            checks.append(f"equal({own},{arguments[place]})")
            arguments[place] = own
        module = "base" if isinstance(goal, Lookup) else MODULE
        call = text_of(goal.name) + (f"({','.join(arguments)})" if arguments else "")
        body = _nested("and", [f"atom({module}:{call})", *checks])
        return f"exists({self.variables(node.free)},{body})"

    def _domain(self, slot: Slot, candidates: Candidates) -> str:
        if slot.sort in ("label", "number"):
            raise DenotaError(
                f"nothing says which {slot.sort}s {slot.name} ranges over; add a conjunct that does"
            )
        sort: Sort = slot.sort or "entity"
        size = len(self._views.names(sort))
        if not self._as_atoms:
            return f"atom(between(0,{size - 1},{self._variable(slot)}))"
        name = f"query:extension{len(self.loads)}"
        codes = np.flatnonzero(candidates.get(slot, np.ones(size, bool))).astype(np.int32)
        self.loads.append(self._views.load_step(name, [codes], [sort]))
        return f"atom({name}({self._variable(slot)}))"

    def _variable(self, slot: Slot) -> str:
        return self._names.setdefault(slot, f"X{len(self._names)}")


def _nested(connective: str, parts: list[str]) -> str:
    return (
        "".join(f"{connective}({part}," for part in parts[:-1]) + parts[-1] + ")" * (len(parts) - 1)
    )
