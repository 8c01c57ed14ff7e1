"""One world and its rules, with a Prolog worker that is started again whenever it is stopped."""

import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from denota.engine.columns.facts import CodedFacts
from denota.engine.language.program import Program
from denota.engine.lexicon import Lexicon
from denota.engine.limits import Limits
from denota.engine.planning.planner import Planner
from denota.engine.prolog.script import Need, Script
from denota.engine.prolog.worker import Reply, Worker, acquire
from denota.engine.rules.files import RuleFile
from denota.engine.tables import Source
from denota.errors import DenotaError

_MOST_TERMS_KEPT = 2_000_000


class Session:
    def __init__(self, lexicon: Lexicon, files: tuple[RuleFile, ...], limits: Limits) -> None:
        self.lexicon, self.tables, self.facts = lexicon, lexicon.tables, lexicon.facts
        self.files, self.limits = files, limits
        self.turn = threading.RLock()
        """Held by whichever thread is asking."""
        self.cancelled = 0
        """How often `cancel` has been called, for work that is under way to notice."""
        self._borrowed: list[Worker] = []
        self._held: list[Worker] = []
        self._helpers: list[Session] = []
        self._loaded: set[Need] = set()
        weakref.finalize(self, _release, self._held)

    @cached_property
    def program(self) -> Program:
        own = weakref.proxy(self)  # so that dropping a world frees its worker at once
        with self.turn:
            return Program(self.files, self.lexicon, lambda step: own.result(step), self.limits)

    @cached_property
    def coded(self) -> CodedFacts:
        return CodedFacts(self.tables, self.program.names.links)

    @cached_property
    def script(self) -> Script:
        return Script(self.program, Planner(self.program, self.tables), self.coded)

    def forget_terms(self) -> None:
        """Between questions, drop the codes of derived terms if there have come to be many."""
        facts = self.facts
        own = len(facts.entities) + len(facts.labels) + len(facts.situations)
        if self.coded.codes.size - own > _MOST_TERMS_KEPT:
            self.coded.forget()

    def result(self, step: str) -> Any:
        return self.ask(step.encode()).result

    def ask(self, step: bytes, needs: Iterable[Need] = (), seconds: float | None = None) -> Reply:
        """Run a step of requests.pl, after loading what it needs and the worker lacks."""
        with self.turn:
            if not (self._held and self._held[0].alive):
                _release(self._held)
                self._loaded = set()
                self._held.append(acquire(self.limits))
            worker = self._held[0]
            try:
                for need in needs:
                    whole = need._replace(label=None) if isinstance(need, Source) else need
                    if self._loaded.isdisjoint((need, whole)):
                        worker.load(list(self.script.steps(need)))
                        self._loaded.add(need)
            except BaseException:
                worker.close()  # what it holds is no longer known
                raise
            return worker.ask(step, seconds=seconds)

    @contextmanager
    def borrowed_worker(self) -> Iterator[Worker]:
        """An empty worker, which `cancel` reaches too."""
        worker = acquire(self.limits)
        self._borrowed.append(worker)
        try:
            yield worker
        finally:
            self._borrowed.remove(worker)
            worker.release()

    @contextmanager
    def helper(self, files: tuple[RuleFile, ...]) -> Iterator["Session"]:
        """A session on the same world with other rules, which `cancel` reaches too."""
        if files == self.files:
            yield self
            return
        session = Session(self.lexicon, files, self.limits)
        self._helpers.append(session)
        try:
            yield session
        finally:
            self._helpers.remove(session)
            session.close()

    def cancel(self) -> None:
        self.cancelled += 1
        self.stop_borrowed()
        for worker in self._held[:]:
            worker.stop(DenotaError("cancelled"))
        for session in self._helpers[:]:
            session.cancel()

    def stop_borrowed(self) -> None:
        for worker in self._borrowed[:]:
            worker.stop(DenotaError("cancelled"))

    def close(self) -> None:
        with self.turn:
            _release(self._held)


def _release(held: list[Worker]) -> None:
    while held:
        held.pop().release()
