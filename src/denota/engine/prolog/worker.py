"""A handle on one Prolog worker process, and a small pool of idle ones."""

import atexit
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from denota.engine.limits import Limits
from denota.engine.prolog import worker_main
from denota.engine.terms import Compound, decode_term
from denota.errors import DenotaError, LimitError
from denota.files.resources import PROLOG

_INSTALL = {
    "darwin": "brew install swi-prolog",
    "win32": "winget install SWI-Prolog.SWI-Prolog",
}.get(sys.platform, "sudo apt-get install swi-prolog-nox")
_IDLE_WORKERS = 3
_BYTES_IN_A_TIME_LIMIT = 20_000_000
_BYTES_TO_REUSE = 8_000_000


class Reply(NamedTuple):
    integers: bytes
    """Separated by commas."""
    result: Any


class Worker:
    """Starts at once and in the background. Stopping a goal ends the process."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._owner = os.getpid()
        self._ready = False
        self._bytes_sent = 0
        self._stopped_by: DenotaError | None = None
        # An environment may keep swipl beside its Python, and may not have been activated.
        folders = os.get_exec_path()
        beside = os.path.dirname(sys.executable)
        path = os.pathsep.join(folders if beside in folders else [beside, *folders])
        environment = {**os.environ, "LC_ALL": "C.UTF-8", "PATH": path}
        memory = str(int(limits.gigabytes * 2**30))
        self._process = subprocess.Popen(
            [sys.executable, "-P", worker_main.__file__, PROLOG.as_posix(), memory],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if limits.trust else subprocess.DEVNULL,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the parent, which decides what stops
        )

    @property
    def alive(self) -> bool:
        return self._owner == os.getpid() and not self._stopped_by and self._process.poll() is None

    def load(self, steps: Sequence[bytes]) -> None:
        """Run steps whose time may grow with their size."""
        for step in steps:
            self.ask(step, self.limits.seconds * (1 + len(step) / _BYTES_IN_A_TIME_LIMIT))

    def ask(self, request: bytes, seconds: float | None = None) -> Reply:
        """Run a step of requests.pl, by default within the time limit."""
        seconds = min(seconds or self.limits.seconds, threading.TIMEOUT_MAX)
        timer = threading.Timer(seconds, self.stop, [self.limits.out_of_time()])
        timer.daemon = True
        self._bytes_sent += len(request)
        assert self._process.stdin and self._process.stdout
        try:
            if not self._ready:
                worker_main.read_frame(self._process.stdout)
                self._ready = True
            timer.start()
            worker_main.write_frame(self._process.stdin, request)
            frame = worker_main.read_frame(self._process.stdout)
        except (EOFError, OSError, ValueError):
            error = self._stopped_by or self._death()
            self.close()
            raise error from None
        except BaseException:  # Ctrl-C: the goal is still running
            self.close()
            raise
        finally:
            timer.cancel()
        return self._read_reply(frame)

    def stop(self, why: DenotaError) -> None:
        """End the process, from any thread. A waiting `ask` raises `why`."""
        self._stopped_by = self._stopped_by or why
        if self._owner == os.getpid():
            self._process.kill()

    def close(self) -> None:
        self.stop(DenotaError("the Prolog worker was closed"))
        if self._owner == os.getpid():
            self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()

    def release(self) -> None:
        """Offer the worker for reuse. One that ran trusted code, or grew large, is closed."""
        fit = self.alive and not self.limits.trust and self._bytes_sent < _BYTES_TO_REUSE
        if fit and len(_idle) < _IDLE_WORKERS:
            _idle.append(self)
        else:
            self.close()

    def _read_reply(self, frame: bytes) -> Reply:
        integers, shape, texts = frame.split(b"\n", 2)
        reply = decode_term(msgspec.json.decode(b"[%s]" % shape), texts.decode(errors="replace"))
        assert isinstance(reply, Compound)
        if reply.name == "ok":
            return Reply(integers, reply.args[0])
        kind, message, place = reply.args
        where: Any = place.args if isinstance(place, Compound) else ()
        if kind == "memory":
            self.close()
            raise self.limits.out_of_memory(*where)
        raise DenotaError(" ".join(str(message).split()), *where)

    def _death(self) -> DenotaError:
        if not self._ready:
            return DenotaError(
                "SWI-Prolog 9 is needed, and could not be started. Install it with "
                f"`{_INSTALL}` or `conda install -c conda-forge swi-prolog`, so that `swipl` "
                "is on your PATH"
            )
        cause = self.limits.out_of_memory().cause
        return LimitError(f"the Prolog worker ended early: it was killed, halted or {cause}")


class _Embedded(Worker):
    """The one Prolog of a browser. Taking it ends the turn of whoever had it."""

    answer: Callable[[bytes], bytes] | None = None
    _holder: "_Embedded | None" = None

    def __init__(self, limits: Limits) -> None:
        self.limits, _Embedded._holder = limits, self
        self.ask(b"reset")

    @property
    def alive(self) -> bool:
        return _Embedded._holder is self

    def ask(self, request: bytes, seconds: float | None = None) -> Reply:
        assert _Embedded.answer
        return self._read_reply(_Embedded.answer(request))

    def stop(self, why: DenotaError) -> None:
        pass

    def close(self) -> None:
        if self.alive:
            _Embedded._holder = None

    release = close


def use_embedded(answer: Callable[[bytes], bytes]) -> None:
    """Send every request to `answer`, which calls `requests:answer/2`, and start no process.

    This is for a host that has a Prolog of its own, as a browser does with WebAssembly.

    >>> denota.use_embedded(lambda request: host.answer(request))  # doctest: +SKIP
    """
    _Embedded.answer = answer


_idle: list[Worker] = []


def acquire(limits: Limits) -> Worker:
    """A worker with no facts and no rules."""
    if _Embedded.answer:
        return _Embedded(limits)
    with suppress(IndexError):  # the list is empty, perhaps through another thread
        while not limits.trust:
            worker = _idle.pop()
            if worker.alive and worker.limits.gigabytes == limits.gigabytes:
                worker.limits = Limits(gigabytes=limits.gigabytes)
                with suppress(LimitError):  # it died while idle
                    if worker._bytes_sent:
                        worker.ask(b"reset")
                    worker.limits = limits
                    return worker
            worker.close()
    return Worker(limits)


def start_early(limits: Limits) -> None:
    """Let Prolog start on another core while the caller imports NumPy and opens a world."""
    if not _idle and not limits.trust and not _Embedded.answer:
        _idle.append(Worker(limits))


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()
