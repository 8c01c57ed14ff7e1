"""Processes that each hold a workbench. Ending one stops whatever it does, in Prolog or Python."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from denota import LimitError
from denota.web.contents import Contents
from denota.web.messages import TIME_LIMITS_FOR_A_SPACE
from denota.web.workbench import Workbench, failure

MOST_BUSY = 4
_MOST_IDLE = 2
_GLANCE_SECONDS = 0.1


class Workers:
    def __init__(self, folder: Path, contents: Contents) -> None:
        self._folder, self._contents = folder, contents
        self._idle = [_Worker(folder)]
        self._busy: list[_Worker] = []
        self._lock, self._is_closed = threading.Lock(), False

    def answer(self, name: str, request: bytes, has_left: Callable[[], bool]) -> bytes:
        limits = TIME_LIMITS_FOR_A_SPACE if name.startswith("space") else 1
        seconds, gigabytes = limits * self._contents.time_limit, self._contents.memory_limit
        worker = self._take()
        try:
            return worker.answer(name, request, seconds, gigabytes, has_left)
        except LimitError as error:
            return failure(error)
        finally:
            self._put_back(worker)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in (*self._idle, *self._busy):
                worker.stop("the workbench is closing")

    def _take(self) -> "_Worker":
        """The one that answered last, since it has the results that the next request builds on."""
        with self._lock:
            self._busy.append(self._idle.pop() if self._idle else _Worker(self._folder))
            for oldest in self._busy[:-MOST_BUSY]:
                oldest.stop(f"stopped to make room: {MOST_BUSY} newer requests are running")
            return self._busy[-1]

    def _put_back(self, worker: "_Worker") -> None:
        with self._lock:
            self._busy.remove(worker)
            if not worker.stopped:
                self._idle.append(worker)
            elif not (self._idle or self._is_closed):  # it starts while the user reads
                self._idle.append(_Worker(self._folder))
            while len(self._idle) > _MOST_IDLE:
                self._idle.pop(0).stop("no longer needed")


class _Worker:
    def __init__(self, folder: Path) -> None:
        context = multiprocessing.get_context("spawn")  # a server's threads must not be forked
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(folder, theirs))
        self._process.start()
        theirs.close()
        self.stopped: str | None = None

    def answer(
        self,
        name: str,
        request: bytes,
        seconds: float,
        gigabytes: float,
        has_left: Callable[[], bool],
    ) -> bytes:
        deadline = time.monotonic() + seconds
        with suppress(EOFError, OSError, psutil.Error):
            self._pipe.send((name, request))
            while not self.stopped:
                if self._pipe.poll(_GLANCE_SECONDS):
                    return self._pipe.recv_bytes()
                if has_left():
                    self.stop("stopped, since nobody is waiting for it")
                elif time.monotonic() > deadline:
                    self.stop(f"stopped at the time limit of {seconds:g} s")
                elif psutil.Process(self._process.pid).memory_info().rss > gigabytes * 2**30:
                    self.stop(f"stopped at the memory limit of {gigabytes:g} GB")
        raise LimitError(self.stop("the worker ended early; the system may have run out of memory"))

    def stop(self, why: str) -> str:
        """Returns the first reason that was given. Its Prolog ends when the pipe to it closes."""
        self.stopped = self.stopped or why
        self._process.kill()
        return self.stopped


def _work(folder: Path, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    workbench = Workbench(folder)
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(workbench.answer(*pipe.recv()))


def _end_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
