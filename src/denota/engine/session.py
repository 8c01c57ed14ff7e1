"""One world and its rules, held in one worker that is started again whenever it is stopped."""

import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from denota.engine.lexicon import Lexicon
from denota.engine.rules.files import RuleFile
from denota.engine.terms import text_of
from denota.engine.views import Need, stored_sorts, widest
from denota.engine.worker import Limits, Reply, Worker, acquire
from denota.errors import DenotaError

if TYPE_CHECKING:
    from denota.engine.rules.program import Program

_BYTES_IN_A_TIME_LIMIT = 20_000_000


class Session:
    def __init__(self, lexicon: Lexicon, files: tuple[RuleFile, ...], limits: Limits) -> None:
        self.lexicon, self.views, self.files, self.limits = lexicon, lexicon.views, files, limits
        self._turn = threading.RLock()
        self._program: Program | None = None
        self._working: list[Worker] = []
        self._loaded: set[Need] = set()
        self._installed = False
        self._held: list[Worker] = []
        weakref.finalize(self, _release, self._held)

    @property
    def program(self) -> "Program":
        """The checked rules. A query over stored facts alone never asks for them."""
        with self._turn:
            if self._program is None:
                from denota.engine.rules.loader import load_program

                with self.borrowed_worker() as worker:
                    self._program = load_program(self.files, self.lexicon, worker)
            return self._program

    def ask(self, steps: Iterable[bytes], needs: Iterable[Need] | None = None) -> Reply:
        """Run steps. With `needs`, the rules and those facts are loaded first."""
        with self._turn:
            program = None if needs is None else self.program
            worker = self._worker()
            try:
                if program and needs is not None:
                    self._prepare(worker, program, needs)
            except BaseException:
                worker.close()  # what it holds is no longer known
                raise
            return worker.ask(*steps)

    @contextmanager
    def borrowed_worker(self) -> Iterator[Worker]:
        """An empty worker, which `cancel` reaches too."""
        worker = acquire(self.limits)
        self._working.append(worker)
        try:
            yield worker
        finally:
            self._working.remove(worker)
            worker.release()

    @contextmanager
    def helper(self, files: tuple[RuleFile, ...]) -> Iterator["Session"]:
        """A session on the same world with other rules, which `cancel` reaches too."""
        if files == self.files:
            yield self
            return
        session = Session(self.lexicon, files, self.limits)
        session._working = self._working
        try:
            yield session
        finally:
            session.close()

    def cancel(self) -> None:
        self.stop_borrowed()
        for worker in self._held[:]:
            worker.stop(DenotaError("cancelled"))

    def stop_borrowed(self) -> None:
        for worker in self._working[:]:
            worker.stop(DenotaError("cancelled"))

    def close(self) -> None:
        with self._turn:
            _release(self._held)

    def load_step(self, need: Need) -> bytes:
        sorts = stored_sorts(need.name, need.arity)
        if sorts is None:
            return self.views.wordnet_step(need, self.program.links)
        return self.views.load_step(f"base:{need.name}", self.views.rows(need), sorts)

    def _worker(self) -> Worker:
        if not (self._held and self._held[0].alive):
            _release(self._held)
            self._loaded, self._installed = set(), False
            self._held.append(acquire(self.limits))
        return self._held[0]

    def _prepare(self, worker: Worker, program: "Program", needs: Iterable[Need]) -> None:
        for need in widest(needs):
            if need not in self._loaded and Need(need.name, need.arity) not in self._loaded:
                steps = [self.load_step(need)]
                if need.label is None:  # single labels would otherwise be there twice
                    steps.insert(0, f"unload(base:{text_of(need.name)}/{need.arity})".encode())
                worker.ask(*steps, patience=1 + len(steps[-1]) / _BYTES_IN_A_TIME_LIMIT)
                self._loaded.add(need)
        if not self._installed:
            worker.ask(program.install_step(list(program.rules)))
            self._installed = True


def _release(held: list[Worker]) -> None:
    while held:
        held.pop().release()
