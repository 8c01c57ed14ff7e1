"""Deciding whether formulas can be true together, by turns looking for a model and for a proof."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import prod

from denota.errors import LimitError
from denota.logic.formula import Expression, Quantified, Word
from denota.logic.prover.bounded import Bounded
from denota.logic.prover.encoding import Encoding
from denota.logic.prover.smallest import Smallest
from denota.logic.prover.solver import Solver
from denota.logic.prover.unbounded import Unbounded
from denota.logic.small_model import SmallModel
from denota.logic.spelling import is_number
from denota.logic.types import Type
from denota.logic.variables import bound_by, children, subexpressions

LARGEST = 300
"""The most individuals of one type in a model."""
_MOST_INSTANCES = 60_000  # of subformulas, once every quantifier is written out
_USUAL_SIZES = (2, 4, 6, 9)  # beyond the names
_MOST_SPELT_OUT = 8
_FEW = 2


@dataclass
class Outcome:
    """`possible` is None if there is neither a model nor a proof that there is none."""

    possible: bool | None
    searched: int = 0
    """No model has this many individuals, or fewer."""
    found: tuple[Bounded, Solver] | None = field(default=None, repr=False)

    @cached_property
    def model(self) -> SmallModel | None:
        return self._smallest.model() if self.found else None

    @property
    def omitted(self) -> list[str]:
        """Functions of numbers or of sets, which the model cannot show."""
        symbols = self.found[0].symbols if self.found else ()
        return [symbol.label for symbol in symbols if symbol not in self._smallest.symbols]

    @property
    def notes(self) -> list[str]:
        """What a reader of the model should know."""
        if not self.found:
            return []
        notes = {
            "there may be a smaller countermodel": not self._smallest.is_least,
            "in the countermodel, two names name one thing": self._smallest.shares_a_bearer,
            f"the countermodel does not show {', '.join(self.omitted)}": self.omitted,
        }
        return [note for note, applies in notes.items() if applies]

    @cached_property
    def _smallest(self) -> Smallest:
        assert self.found
        return Smallest(*self.found)


class Prover:
    """For β-reduced sentences without ι or the notation of sets.

    `types` has the types of words. With `unique_names`, different names have different bearers.
    """

    def __init__(self, types: Mapping[str, Type], unique_names: bool = False) -> None:
        self.types, self.unique_names = types, unique_names

    def validate(self, formulas: Sequence[Expression]) -> None:
        """Raise an error for anything that the prover cannot take, without starting Z3."""
        Bounded(formulas, self.types, 2)

    def satisfy(self, formulas: Sequence[Expression]) -> Outcome:
        first, *larger = self._bounds(formulas)
        outcome = self._search(formulas, first)
        if outcome.possible:
            return outcome
        proved = self._prove(formulas)
        for bound in larger if proved is not False else ():
            found = self._search(formulas, bound)
            if found.possible:
                return found
            outcome.searched = max(outcome.searched, found.searched)
        if proved is not False and (found_by_numerals := self._search_entities(formulas)):
            return found_by_numerals
        return Outcome(proved, outcome.searched)

    def impossible(self, formulas: Sequence[Expression]) -> Iterator[int]:
        """The positions of the formulas that have no model. One small search rules most out."""
        bound = min((self._bounds([formula])[0] for formula in formulas), default=2)
        encoding = Bounded(formulas, self.types, bound)
        solver = self._solver(encoding, [])
        for position, formula in enumerate(solver.read(encoding.formulas)):
            if not solver.possible(formula) and not self.satisfy([formulas[position]]).possible:
                yield position

    def _search_entities(self, formulas: Sequence[Expression]) -> Outcome | None:
        """A large numeral needs many entities, but seldom many events or worlds."""
        encoding = Bounded(formulas, self.types, 2)
        bound = max(numerals(formulas), default=0) + 2 + len(encoding.names())
        if encoding.sorts == ["e"] or bound > LARGEST:
            return None
        if _instances(formulas, bound, _FEW) > _MOST_INSTANCES:
            return None
        found = self._search(formulas, bound, _FEW)
        return found if found.possible else None

    def _search(self, formulas: Sequence[Expression], bound: int, others: int = 0) -> Outcome:
        encoding = Bounded(formulas, self.types, bound, others)
        solver = self._solver(encoding, encoding.formulas)
        if possible := solver.possible():
            return Outcome(True, found=(encoding, solver))
        return Outcome(None, 0 if possible is None else bound)

    def _prove(self, formulas: Sequence[Expression]) -> bool | None:
        """Numerals are first written out, and then, if there are any, taken as sizes."""
        tried = None
        for spelt_out in (_MOST_SPELT_OUT, 2):
            encoding = Unbounded(formulas, self.types, spelt_out)
            if encoding.declarations == tried:
                break
            tried = encoding.declarations
            possible = self._solver(encoding, encoding.formulas).possible()
            if possible is False or (possible and not encoding.counted):
                return possible
        return None

    def _solver(self, encoding: Encoding, assertions: list[str]) -> Solver:
        pairs = combinations(encoding.names().values() if self.unique_names else (), 2)
        return Solver(encoding, [*assertions, *(f"(distinct {a} {b})" for a, b in pairs)])

    def _bounds(self, formulas: Sequence[Expression]) -> list[int]:
        """Sizes to search, with room for every name and then for every numeral."""
        numbers = numerals(formulas)
        sizes = {*_USUAL_SIZES, max(numbers, default=0) + 2, sum(numbers) + 2}
        names = len(Bounded(formulas, self.types, 2).names())
        bounds = [
            bound
            for bound in sorted(size + names for size in sizes)
            if bound <= LARGEST and _instances(formulas, bound) <= _MOST_INSTANCES
        ]
        if not bounds and _instances(formulas, 2) > _MOST_INSTANCES:
            raise LimitError("this has too many quantifiers, one within another, for the prover")
        return bounds or [2]


def numerals(formulas: Sequence[Expression]) -> list[int]:
    parts = [part for formula in formulas for part in subexpressions(formula)]
    digits = [part.text for part in parts if isinstance(part, Word) and is_number(part.text)]
    counted = [part.number or 0 for part in parts if isinstance(part, Quantified)]
    return counted + [int(text.partition(".")[0][:10]) for text in digits]


def _instances(parts: Sequence[Expression], bound: int, others: int = 0) -> int:
    def copies(part: Expression) -> int:
        return prod(bound if one.type in (None, "e") else others or bound for one in bound_by(part))

    return sum(1 + copies(part) * _instances(children(part), bound, others) for part in parts)
