"""The worker process: SWI-Prolog through pyswip, answering requests that come down a pipe.

Run as a script, so that it imports none of Denota: `python worker_main.py PROLOG_FOLDER BYTES`.
"""

import ctypes
import os
import queue
import re
import signal
import struct
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO

LENGTH = struct.Struct("<Q")


def write_frame(stream: IO[bytes], data: bytes) -> None:
    stream.write(LENGTH.pack(len(data)))
    stream.write(data)
    stream.flush()


def read_frame(stream: IO[bytes]) -> bytes:
    header = stream.read(LENGTH.size)
    if len(header) == LENGTH.size:
        (size,) = LENGTH.unpack(header)
        if len(data := stream.read(size)) == size:
            return data
    raise EOFError


def _locate_prolog() -> None:
    """Point pyswip at the `swipl` on PATH, which on Windows and macOS it would pass over."""
    if "LIBSWIPL_PATH" in os.environ and "SWI_HOME_DIR" in os.environ:
        return
    os.environ.pop("SWI_HOME_DIR", None)  # a stale value would stop any Prolog from starting
    with suppress(OSError, KeyError):  # pyswip then searches the usual places
        said = subprocess.run(["swipl", "--dump-runtime-variables"], capture_output=True).stdout
        found = dict(re.findall(r'(\w+)="(.*)"', os.fsdecode(said)))
        os.environ.update(LIBSWIPL_PATH=found["PLLIBSWIPL"], SWI_HOME_DIR=found["PLBASE"])


def _start_prolog(folder: str) -> Callable[[bytes], bytes]:
    _locate_prolog()
    # SWI-Prolog would otherwise load the user's own init.pl, which can change what rules mean.
    environment = dict(os.environ)
    os.environ.update(HOME=folder, XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
    from pyswip import Prolog, core

    os.environ.clear()
    os.environ.update(environment)
    codes = [ord(letter) for letter in f"{folder}/requests"]  # so that nothing needs quoting
    recent = "current_prolog_flag(version, V), V >= 90000"
    if not list(Prolog.query(f"{recent}, atom_codes(File, {codes}), use_module(File)")):
        raise RuntimeError("this SWI-Prolog is older than version 9")

    # Prolog.query converts a term one cell at a time; whole strings go a hundred times faster.
    predicate = core.PL_predicate("answer", 2, "requests")
    get_text = core._lib.PL_get_nchars
    get_text.argtypes = [core.term_t, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint]
    as_string = core.PL_STRING | core.REP_UTF8
    as_utf8 = core.CVT_ATOM | core.REP_UTF8 | core.BUF_DISCARDABLE

    def answer(request: bytes) -> bytes:
        frame, terms = core.PL_open_foreign_frame(), core.PL_new_term_refs(2)
        size, text = ctypes.c_size_t(), ctypes.c_void_p()
        with core.PL_STRINGS_MARK():
            if not (
                core.PL_put_chars(terms, as_string, len(request), request)
                and core.PL_call_predicate(None, core.PL_Q_NODEBUG, predicate, terms)
                and get_text(terms + 1, ctypes.byref(size), ctypes.byref(text), as_utf8)
            ):
                raise RuntimeError("Prolog could not answer")
            reply = ctypes.string_at(text, size.value)
        core.PL_discard_foreign_frame(frame)
        return reply

    return answer


def _cap_memory(size: int) -> None:
    """Prolog's own limits cover stacks and tables, but not atoms or clauses."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # a lower cap is in force, or the system has none
            resource.setrlimit(resource.RLIMIT_DATA, (size, size))


def _serve(folder: str, memory: int) -> None:
    # Whatever a trusted rule reads or prints must stay out of the protocol.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    waiting: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                waiting.put(read_frame(requests))
        finally:  # the parent is gone, however it went, and even a runaway goal must end
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Windows, Ctrl-C comes here too
    _cap_memory(memory)
    answer = _start_prolog(folder)
    write_frame(replies, answer(b"limit_memory(%d)" % memory))
    while True:
        write_frame(replies, answer(waiting.get()))


if __name__ == "__main__":
    try:
        _serve(sys.argv[1], int(sys.argv[2]))
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)  # pyswip's exit handler can crash
