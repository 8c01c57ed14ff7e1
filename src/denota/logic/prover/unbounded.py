"""Domains of any size, for proofs.

The size of a set is an unknown integer, tied to the set by axioms that hold wherever the set is
finite. They are not all such truths, so with sizes only a proof can be trusted, and not a model.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, compress, product

from denota.logic.formula import Expression
from denota.logic.prover.encoding import Condition, Encoding, Value, call, fresh_values, joined
from denota.logic.types import Type

_MOST_IN_A_DIAGRAM = 8
_SIZES_SPELT_OUT = (1, 2, 3)


class Unbounded(Encoding):
    """Numerals up to `spelt_out` are written with ∃ and ≠, and larger ones as sizes."""

    def __init__(
        self, formulas: Sequence[Expression], types: Mapping[str, Type], spelt_out: int
    ) -> None:
        self.spelt_out = spelt_out
        self.counted: dict[str, Condition] = {}
        super().__init__(formulas, types)
        sets = list(self.counted.values())
        for condition in sets:
            self.axioms.append(self._small_sizes(condition))
        for first, second in product(sets, repeat=2):
            if first.members == second.members and (first.parameters or second.parameters):
                self.axioms.append(self._inclusion(_for_any("y", first), _for_any("z", second)))
                # Implied by the above, but it lets Z3 go from one set of x's to another.
                alike = _for_any("y", first), _for_any("y", second)
                if first != second and alike[0].parameters == alike[1].parameters:
                    self.axioms.append(self._inclusion(*alike))
        for members in dict.fromkeys(condition.members for condition in sets):
            closed = [one for one in sets if one.members == members and not one.parameters]
            together = len(closed) if len(closed) <= _MOST_IN_A_DIAGRAM else 2
            for group in combinations(closed, together) if closed[1:] else ():
                self.axioms += self._venn_diagram(group)

    def exists(self, condition: Condition) -> str:
        return self._distinct_members(1, condition)

    def at_least(self, number: int, condition: Condition) -> str:
        if 1 < number <= self.spelt_out:
            return self._distinct_members(number, condition)
        return super().at_least(number, condition)

    def size(self, condition: Condition) -> str:
        name, parameters = f"size_{condition.name}", condition.parameters
        if condition.name not in self.counted:
            self.counted[condition.name] = condition
            self.declare(name, [self.sort(value.type) for value in parameters], "Int")
        return call(name, *(value.text for value in parameters))

    def as_argument(self, function: Condition, result: str) -> list[tuple[str, str]]:
        row = fresh_values("x", function.members)
        sorts = " ".join(map(self.sort, [*function.members, result]))
        return [(self.binder("lambda", row, function.of(_texts(row))), f"(Array {sorts})")]

    def _distinct_members(self, number: int, condition: Condition) -> str:
        rows = [fresh_values(f"x{n}_", condition.members) for n in range(number)]
        parts = [condition.of(_texts(row)) for row in rows]
        for first, second in combinations(map(_texts, rows), 2):
            parts.append(joined("or", map("(distinct {} {})".format, first, second)))
        return self.binder("exists", [value for row in rows for value in row], joined("and", parts))

    def _small_sizes(self, condition: Condition) -> str:
        condition = _for_any("y", condition)
        size = self.size(condition)
        parts = [
            f"(= (>= {size} {number}) {self._distinct_members(number, condition)})"
            for number in _SIZES_SPELT_OUT
        ]
        laws = joined("and", [f"(>= {size} 0)", *parts])
        return self.binder("forall", condition.parameters, laws)

    def _inclusion(self, first: Condition, second: Condition) -> str:
        """A set is no larger than one that includes it."""
        row = fresh_values("x", first.members)
        implied = call("=>", first.of(_texts(row)), second.of(_texts(row)))
        included = self.binder("forall", row, implied)
        law = f"(=> {included} (<= {self.size(first)} {self.size(second)}))"
        return self.binder("forall", list(dict.fromkeys(first.parameters + second.parameters)), law)

    def _venn_diagram(self, sets: Sequence[Condition]) -> Iterator[str]:
        """Each set's size is the sum of its regions' sizes."""
        row = fresh_values("x", sets[0].members)
        inside = [condition.of(_texts(row)) for condition in sets]
        regions: dict[tuple[bool, ...], str] = {}
        for signs in list(product((False, True), repeat=len(sets)))[1:]:
            size = regions[signs] = f"region{len(self.declarations)}"
            self.declare(size, [], "Int")
            parts = (p if sign else f"(not {p})" for p, sign in zip(inside, signs, strict=True))
            yield f"(>= {size} 0)"
            yield f"(= (> {size} 0) {self.binder('exists', row, joined('and', parts))})"
        for place, condition in enumerate(sets):
            own = compress(regions.values(), (signs[place] for signs in regions))
            yield f"(= {self.size(condition)} {joined('+', own)})"


def _for_any(stem: str, condition: Condition) -> Condition:
    types = (value.type for value in condition.parameters)
    return condition._replace(parameters=tuple(fresh_values(stem, types)))


def _texts(values: Sequence[Value]) -> list[str]:
    return [value.text for value in values]
