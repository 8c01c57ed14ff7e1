"""Stopping work that has run too long, that nobody waits for, or that crowds out newer work."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from denota.errors import DenotaError, LimitError

# A browser opens six connections to a host, so some must stay free for the next question.
MOST_SLOW_JOBS = 3
_SLOW_SECONDS = 1.0
_GLANCE_SECONDS = 0.25

caller_has_left: ContextVar[Callable[[], bool]] = ContextVar("left", default=lambda: False)
"""Whether the browser has given up on the current request."""


@dataclass(eq=False)
class _Job:
    cancel: Callable[[], None]
    seconds: float
    has_left: Callable[[], bool]
    started: float = field(default_factory=time.monotonic)
    finished: threading.Event = field(default_factory=threading.Event)
    stopped: str | None = None

    @property
    def age(self) -> float:
        return time.monotonic() - self.started


class Watch:
    def __init__(self) -> None:
        self._jobs: list[_Job] = []

    @contextmanager
    def over(self, cancel: Callable[[], None], seconds: float) -> Iterator[None]:
        """A time limit on a whole request, which may be many queries."""
        job = _Job(cancel, seconds, caller_has_left.get())
        watcher = threading.Thread(target=self._follow, args=[job], daemon=True)
        self._jobs.append(job)
        watcher.start()
        try:
            yield
        except DenotaError:
            if job.stopped:
                raise LimitError(job.stopped) from None
            raise
        finally:
            job.finished.set()
            watcher.join()  # or a late cancel could reach the world's next user
            self._jobs.remove(job)

    def cancel_all(self) -> None:
        for job in list(self._jobs):
            job.stopped = "the workbench is closing"
            job.cancel()

    def _follow(self, job: _Job) -> None:
        while not job.finished.wait(_GLANCE_SECONDS):
            job.stopped = job.stopped or self._reason_to_stop(job)
            if job.stopped:  # again and again, since a cancel between two queries stops neither
                job.cancel()

    def _reason_to_stop(self, job: _Job) -> str | None:
        if job.has_left():
            return "stopped, since nobody is waiting for it"
        if job.age > job.seconds:
            return f"stopped at the time limit of {job.seconds:g} s (--time-limit raises it)"
        slow = [other for other in list(self._jobs) if other.age > _SLOW_SECONDS]
        if job in slow[:-MOST_SLOW_JOBS]:
            return f"stopped to make room: {MOST_SLOW_JOBS} newer slow queries are running"
        return None
