"""Domains up to a given size, for finding models: ∃ is a disjunction, and a size is a sum."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product

from denota.errors import DenotaError
from denota.logic.formula import Expression
from denota.logic.prover.encoding import (
    Condition,
    Encoding,
    Symbol,
    Value,
    call,
    fresh_values,
    joined,
)
from denota.logic.types import Type

_NUMBERS_IN_FACTS = 4


class Bounded(Encoding):
    """Each sort has the individuals e0, e1 and so on, of which a model has the first few.

    There are `bound` of each sort; or, if `others` is given, that many of each but the entities.
    """

    def __init__(
        self, formulas: Sequence[Expression], types: Mapping[str, Type], bound: int, others: int = 0
    ) -> None:
        self.bound, self.others = bound, others or bound
        super().__init__(formulas, types)
        self.sort("e")
        self.declarations[:0] = [f"(declare-const {number} Real)" for number in self.values("n")]
        for symbol in filter(self.can_be_listed, self.symbols):
            if self.is_individual(symbol.result):
                self.axioms += [
                    self._in_domain(t, symbol.result) for t in self.cases(symbol).values()
                ]

    def values(self, type: Type) -> list[str]:
        """What an argument of a fact can be. A world states finitely many numbers."""
        if type == "t":
            return ["false", "true"]
        if self.is_individual(type):
            return [f"{type}{n}" for n in range(self.bound if type == "e" else self.others)]
        return [f"n{number}" for number in range(_NUMBERS_IN_FACTS)]

    def present(self, value: str) -> str:
        return f"has_{value}" if value[0] in self.sorts and value[1:].isdigit() else "true"

    def can_be_listed(self, symbol: Symbol) -> bool:
        """Whether a world could state it: a function of numbers or of sets has too many cases."""
        if symbol.result == "t":
            return all(isinstance(type, str) for type in symbol.arguments)
        return all(map(self.is_individual, symbol.arguments))

    def cases(self, symbol: Symbol) -> dict[tuple[str, ...], str]:
        """Each row of arguments, and the symbol applied to it."""
        rows = product(*map(self.values, symbol.arguments))
        return {row: call(self.symbols[symbol], *row) for row in rows}

    def declare_sort(self, type: str) -> None:
        super().declare_sort(type)
        values = self.values(type)
        for value in values:
            self.declare(value, [], type.upper())
            self.declare(self.present(value), [], "Bool")
        self.axioms += [self.present(values[0]), joined("distinct", values)]
        for earlier, later in pairwise(map(self.present, values)):
            self.axioms.append(f"(=> {later} {earlier})")

    def declare_symbol(self, symbol: Symbol, sorts: list[str]) -> None:
        """A predicate is true of no number but those that the world states."""
        if "Real" not in sorts or not self.can_be_listed(symbol):
            return super().declare_symbol(symbol, sorts)
        name, row = self.symbols[symbol], fresh_values("x", map(str, symbol.arguments))
        self.declare(f"stated_{name}", sorts, "Bool")
        choices = [self.values("n") if type in self.numeric else [x] for x, type in row]
        cases = (
            [*map("(= {0.text} {1})".format, row, case), call(f"stated_{name}", *case)]
            for case in product(*choices)
        )
        body = joined("or", (joined("and", parts) for parts in cases))
        self.declarations.append(f"(define-fun {name} ({self.bindings(row)}) Bool {body})")

    def exists(self, condition: Condition) -> str:
        if condition.members[0] in self.numeric:
            return self.binder("exists", [Value("x", "n")], condition.of(["x"]))
        return joined("or", self._members(condition))

    def at_least(self, number: int, condition: Condition) -> str:
        if number < 2:
            return super().at_least(number, condition)
        return call(f"(_ at-least {number})", *self._members(condition))

    def size(self, condition: Condition) -> str:
        return joined("+", (f"(ite {member} 1 0)" for member in self._members(condition)))

    def as_argument(self, function: Condition, result: str) -> list[tuple[str, str]]:
        unused = self.values(result)[0] if result not in self.numeric else "0.0"
        return [
            (f"(ite {self._all_present(row)} {function.of(row)} {unused})", self.sort(result))
            for row in self._rows(function)
        ]

    def _members(self, condition: Condition) -> list[str]:
        rows = self._rows(condition)
        return [f"(and {self._all_present(row)} {condition.of(row)})" for row in rows]

    def _rows(self, condition: Condition) -> Iterator[tuple[str, ...]]:
        if any(type in self.numeric for type in condition.members):
            raise DenotaError("the prover cannot take a set of numbers")
        return product(*map(self.values, condition.members))

    def _all_present(self, row: Sequence[str]) -> str:
        return joined("and", map(self.present, row))

    def _in_domain(self, term: str, type: str) -> str:
        return joined("or", (f"(and {self.present(v)} (= {term} {v}))" for v in self.values(type)))
