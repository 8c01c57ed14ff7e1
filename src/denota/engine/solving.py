"""One piece of work, held to the limits: goals are planned, and run as joins or in Prolog."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from time import monotonic

import msgspec
import numpy as np

from denota.engine.columns.rows import ONE, Rows, union
from denota.engine.columns.run import Joins
from denota.engine.language import core
from denota.engine.language.core import And, Equal, Goal, Key, Variables
from denota.engine.planning.planner import Planner
from denota.engine.planning.steps import Recorder
from denota.engine.prolog.script import Need, listed
from denota.engine.prolog.sharing import Cluster, on_workers
from denota.engine.prolog.worker import Reply
from denota.engine.session import Session
from denota.engine.tables import Source
from denota.engine.terms import Term, Var, compound, text_of
from denota.errors import DenotaError, LimitError

SMALL = 2000
"""In a world of fewer entities, a goal that reads fewer facts runs whole in Prolog."""
_CALLS_IN_A_REQUEST = 20_000
_CELLS_FOR_A_TERM = 6  # a term in Python takes the memory of so many codes
_BYTES_FOR_A_CELL = 16  # four for its code, and the rest for the joins and sorts that it is in


class NotGround(DenotaError):
    """An answer of Prolog's holds a variable, which no column can."""


class Solver:
    """It may take `patience` times the time limit. No request to Prolog may take more than once."""

    def __init__(
        self,
        session: Session,
        patience: float = 1,
        workers: int = 1,
        cluster: Cluster | None = None,
    ) -> None:
        self._session, self._workers, self._cluster = session, workers, cluster
        self._deadline = monotonic() + session.limits.seconds * patience
        self._cancelled = session.cancelled
        self.program, self.facts, self.codes = session.program, session.coded, session.coded.codes
        self.planner, self.steps = Planner(self.program, session.tables), Recorder()
        self.derived: dict[Key, Rows] = {}

    def solve(self, goal: Goal, wanted: Variables, given: Rows = ONE, most: int = 0) -> Rows:
        """The values of `wanted` under which the goal holds, perhaps with repeats.

        With `most`, it may stop once it has found more than that many.
        """
        plan = self.planner.plan(goal, frozenset(given.columns), wanted, given.count)
        try:
            if not self._is_small(plan):
                joins = Joins(self)
                if not most:
                    return joins.run(plan, given, wanted)
                found = union([], wanted)
                for piece in joins.pieces(core.conjuncts(plan), given, wanted):
                    if (found := union([found, piece], wanted).distinct()).count > most:
                        break
                return found
        except NotGround:
            pass  # a later goal may fill the term in
        with self.steps.timed(plan) as step:
            found = self.in_prolog(plan, given, wanted).only(wanted)
            step.rows += found.count
        return found

    def in_prolog(self, goal: Goal, given: Rows, wanted: Variables) -> Rows:
        """Run a planned goal once for each row."""
        # A value that all rows share, such as a list of the whole world's, is sent only once.
        fixed = [v for v, c in given.columns.items() if given.count > 1 and (c == c[0]).all()]
        known = (Equal((v, self.codes.decode(given[v][:1])[0])) for v in fixed)
        inputs = tuple(variable for variable in given.columns if variable not in fixed)
        outputs, needs = tuple(sorted(wanted - given.columns.keys())), list[Need]()
        formula = self._session.script.formula(And((*known, goal)), needs)
        question = text_of(text_of(compound("question", inputs, outputs, formula))).encode()

        items = sum(map(self.codes.items_in, given.of(inputs)))
        self.check_limits(_CELLS_FOR_A_TERM * items)
        count = max(
            -(-(given.count + items) // _CALLS_IN_A_REQUEST),
            self._cluster.tasks if self._cluster else 1,
        )
        pieces = list(given.pieces(count))
        requests = [b"solve(%s,%s)" % (question, self._calls(piece, inputs)) for piece in pieces]
        answered, values = [], list[Term]()
        for piece, reply in zip(pieces, self._replies(requests, needs), strict=True):
            if reply.result == "open":
                raise NotGround("a rule leaves a variable open, but answers must be ground")
            answered.append(
                piece.take(np.array(msgspec.json.decode(b"[%s]" % reply.integers), np.int32))
            )
            values += reply.result
            self.check_limits(_CELLS_FOR_A_TERM * len(values))
        self.steps.note_prolog(given.count)
        found = replace(union(answered, given.columns.keys()), is_set=given.is_set)
        for place, variable in enumerate(outputs):
            found = found.plus(variable, self.codes.encode(values[place :: len(outputs)]))
        return found

    def spell(self, terms: Sequence[Term]) -> Sequence[str]:
        labels: Sequence[str] = self._session.ask(b"labels(%s)" % listed([terms])).result
        return labels

    def check_limits(self, cells: int) -> None:
        limits = self._session.limits
        if self._session.cancelled != self._cancelled:
            raise DenotaError("cancelled")
        if monotonic() > self._deadline:
            raise limits.out_of_time()
        if cells * _BYTES_FOR_A_CELL > limits.gigabytes * 2**30:
            raise limits.out_of_memory()

    def _calls(self, rows: Rows, inputs: Sequence[Var]) -> bytes:
        self.check_limits(0)
        calls = list(zip(*map(self.codes.decode, rows.of(inputs)), strict=True))
        return listed(calls or [()] * rows.count)

    def _replies(self, requests: list[bytes], needs: list[Need]) -> Iterator[Reply]:
        session = self._session
        needs = session.script.closure(needs)
        workers = min(self._workers, len(requests) // 2)
        is_pure = all(signature.is_pure for signature in self.program.signatures.values())
        if is_pure and len(requests) > 1 and (self._cluster or workers > 1):
            setup = [step for need in needs for step in session.script.steps(need)]
            if self._cluster:
                yield from self._cluster.run(setup, requests, session.limits)
            else:
                yield from on_workers(
                    setup, requests, workers, session.borrowed_worker, session.stop_borrowed
                )
            return
        for request in requests:
            yield session.ask(
                request, needs, min(session.limits.seconds, max(0.01, self._deadline - monotonic()))
            )

    def _is_small(self, plan: Goal) -> bool:
        session = self._session
        if len(session.facts.entities) >= SMALL or self._cluster:
            return False
        needs: list[Need] = []
        session.script.formula(plan, needs)
        sources = (need for need in session.script.closure(needs) if isinstance(need, Source))
        return sum(map(session.tables.size, sources)) < SMALL


@contextmanager
def solver(
    session: Session, patience: float = 1, workers: int = 1, cluster: Cluster | None = None
) -> Iterator[Solver]:
    """Threads take turns."""
    with session.turn:
        try:
            yield Solver(session, patience, workers, cluster)
        except MemoryError:
            raise LimitError(
                "this machine, or its ulimit, has too little memory for that"
            ) from None
        except RecursionError:
            raise LimitError("these goals or terms are nested too deeply") from None
