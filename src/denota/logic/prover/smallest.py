"""From any model that Z3 has found to the plainest one, and from that to a `SmallModel`."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, combinations, count
from string import ascii_lowercase

from denota.logic.prover.bounded import Bounded
from denota.logic.prover.encoding import Symbol, joined
from denota.logic.prover.solver import Solver
from denota.logic.small_model import Row, SmallModel

_MOST_FACTS_TRIED = 300
_STEMS = {"v": "e", "s": "w", "i": "t", "d": "d"}


class Smallest:
    """Preferences, the strongest first: different bearers for different names, few individuals,
    something for each word to be true of, and few facts."""

    def __init__(self, encoding: Bounded, solver: Solver) -> None:
        self.encoding, self.solver = encoding, solver
        self.is_least = encoding.others == encoding.bound
        """Whether it was proved that there can be no fewer individuals."""
        names = encoding.names().values()
        self._prefer_each(f"(distinct {one} {other})" for one, other in combinations(names, 2))
        sorts = sorted(encoding.sorts, key=lambda type: type != "e")
        self.domain = [value for type in sorts for value in self._shrink(type)]
        self.absent = {v for type in sorts for v in encoding.values(type)}.difference(self.domain)
        self.symbols = sorted(filter(encoding.can_be_listed, encoding.symbols), key=_in_order)
        self.values = {
            (symbol, row): self._choose(term, symbol.result)
            for symbol in self.symbols
            if encoding.is_individual(symbol.result)
            for row, term in self._cases(symbol).items()
        }
        facts = [list(self._cases(one).values()) for one in self.symbols if one.result == "t"]
        self._prefer_each(joined("or", terms) for terms in facts if terms[0].startswith("("))
        if sum(map(len, facts)) <= _MOST_FACTS_TRIED:
            self._prefer_each(f"(not {term})" for terms in facts for term in reversed(terms))

    @property
    def shares_a_bearer(self) -> bool:
        names = self.encoding.names()
        return len({self.values[symbol, ()] for symbol in names}) < len(names)

    def model(self) -> SmallModel:
        """Entities are called by their names, or else a, b and so on."""
        called: dict[str, str] = {}
        for symbol in sorted(self.encoding.names()):
            called.setdefault(self.values[symbol, ()], symbol.label)
        taken = {symbol.label.lower() for symbol in self.symbols}
        for value in (value for value in self.domain if value not in called):
            called[value] = next(name for name in _names(value[0]) if name not in taken)
            taken.add(called[value])
        bearers = {one.label: called[value] for (one, row), value in self.values.items() if not row}
        aliases = {name: bearer for name, bearer in bearers.items() if name != bearer}
        numbers = self.encoding.values("n")
        called |= dict(zip(numbers, map(_decimal, self.solver.numbers(numbers)), strict=True))
        extensions: dict[tuple[str, int], list[Row]] = {}
        for symbol in self.symbols:
            if symbol.arguments or not self.encoding.is_individual(symbol.result):
                places = len(symbol.arguments) + (symbol.result != "t")
                rows = (tuple(called.get(v, v) for v in row) for row in self._rows(symbol))
                extensions.setdefault((symbol.label, places), []).extend(dict.fromkeys(rows))
        return SmallModel([called[value] for value in self.domain], extensions, aliases)

    def _rows(self, symbol: Symbol) -> list[Row]:
        cases = self._cases(symbol)
        if symbol.result == "t":
            truths = map(self.solver.holds, self.solver.read(cases.values()))
            return [row for row, holds in zip(cases, truths, strict=True) if holds]
        if self.encoding.is_individual(symbol.result):
            return [(*row, self.values[symbol, row]) for row in cases]
        numbers = map(_decimal, self.solver.numbers(list(cases.values())))
        return [(*row, number) for row, number in zip(cases, numbers, strict=True)]

    def _cases(self, symbol: Symbol) -> dict[Row, str]:
        cases = self.encoding.cases(symbol).items()
        return {row: term for row, term in cases if self.absent.isdisjoint(row)}

    def _prefer_each(self, formulas: Iterable[str]) -> None:
        for formula in self.solver.read(formulas):
            self.solver.prefer(formula)

    def _shrink(self, type: str) -> list[str]:
        """Drop individuals from the end for as long as there is a model without them."""
        kept = self.encoding.values(type)
        gone = self.solver.read(f"(not {self.encoding.present(value)})" for value in kept)
        while dropped := self.solver.prefer(gone[len(kept) - 1]):
            kept.pop()
        self._prefer_each([self.encoding.present(kept[-1])])
        self.is_least &= dropped is not None
        return kept

    def _choose(self, term: str, type: str) -> str:
        """The first individual that a term can denote."""
        values = [value for value in self.domain if value[0] == type]
        equations = self.solver.read(f"(= {term} {value})" for value in values)
        return next(v for v, e in zip(values, equations, strict=True) if self.solver.prefer(e))


def _in_order(symbol: Symbol) -> tuple[int, str]:
    return len(symbol.arguments), symbol.label


def _names(type: str) -> Iterator[str]:
    numbered = (f"{_STEMS.get(type, 'a')}{number}" for number in count(1))
    return chain(ascii_lowercase[:20] if type == "e" else "", numbered)


def _decimal(number: Fraction) -> str:
    return str(number.numerator) if number.denominator == 1 else repr(float(number))
