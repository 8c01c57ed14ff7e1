"""The only module that calls Z3. It imports Z3 late, since a browser must then fetch it."""

import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from denota.logic.prover.encoding import Encoding

STEPS = 400_000
"""Z3's own measure of work, for one check. Unlike a time, it gives the same verdict anywhere."""
_MOST_MILLISECONDS = 10_000  # for the few procedures that count no steps


class Solver:
    """An encoding's axioms and some assertions. It keeps the last model that it found."""

    def __init__(self, encoding: Encoding, assertions: Iterable[str]) -> None:
        import z3

        self._z3, self._context = z3, z3.Context()  # so that no earlier problem sways this one
        self._declarations = "\n".join(encoding.declarations)
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set(rlimit=STEPS, ctrl_c=False)
        if sys.platform != "emscripten":  # the timer is a thread
            self._solver.set(timeout=_MOST_MILLISECONDS)
        self._solver.from_string(self._script([*encoding.axioms, *assertions]))
        self._model: Any = None

    def read(self, formulas: Iterable[str]) -> list[Any]:
        return list(self._z3.parse_smt2_string(self._script(formulas), ctx=self._context))

    def possible(self, *assumptions: Any) -> bool | None:
        """None if Z3 gives up."""
        outcome = self._solver.check(*assumptions)
        if outcome == self._z3.sat:
            self._model = self._solver.model()
        return None if outcome == self._z3.unknown else bool(outcome == self._z3.sat)

    def prefer(self, formula: Any) -> bool | None:
        """Assert a formula if it can be true with all that has been asserted so far."""
        if allowed := self.holds(formula) or self.possible(formula):
            self._solver.add(formula)
        return allowed

    def holds(self, formula: Any) -> bool:
        return bool(self._z3.is_true(self._model.eval(formula, model_completion=True)))

    def numbers(self, terms: Sequence[str]) -> list[Fraction]:
        comparisons = self.read(f"(>= {term} 0.0)" for term in terms)
        values = (self._model.eval(found.arg(0), model_completion=True) for found in comparisons)
        rational = (v.approx(9) if self._z3.is_algebraic_value(v) else v for v in values)
        return [value.as_fraction() for value in rational]

    def _script(self, formulas: Iterable[str]) -> str:
        return self._declarations + "".join(f"\n(assert {formula})" for formula in formulas)
