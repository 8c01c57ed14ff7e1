"""Reading users' text, and writing files whole or not at all."""

import glob
import hashlib
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from denota.errors import DenotaError
from denota.files.resources import cache_folder

PathName = str | os.PathLike[str]

_ABANDONED_SECONDS = 600
_outputs: ContextVar[tuple[PathName, ...]] = ContextVar("outputs", default=())


@contextmanager
def reserved_for_output(paths: Iterable[PathName]) -> Iterator[None]:
    """Meanwhile no reader takes these files, so that a command cannot overwrite its own input."""
    token = _outputs.set(tuple(paths))
    try:
        yield
    finally:
        _outputs.reset(token)


def check_input(path: PathName) -> None:
    for output in _outputs.get():
        with suppress(OSError):
            if os.path.samefile(path, output):
                raise DenotaError("it is one of the sources; choose another name", output)


@contextmanager
def reported(path: PathName, action: str = "read") -> Iterator[None]:
    """Turn the system's refusal into a message that names the file."""
    try:
        yield
    except OSError as error:
        raise DenotaError(f"cannot {action} it: {error.strerror or error}", path) from error


@contextmanager
def refusing_damage(
    path: PathName, kinds: tuple[type[Exception], ...] = (Exception,)
) -> Iterator[None]:
    """Any fault counts by default: zipfile and NumPy meet bad bytes with a dozen kinds."""
    try:
        yield
    except kinds as error:
        raise DenotaError(f"this file is damaged or cut short ({error})", path) from error


def decode(data: bytes, path: PathName, first_line: int = 1) -> str:
    """UTF-8 text, less any byte-order mark."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = first_line + error.object.count(b"\n", 0, error.start)
        raise DenotaError("this is not UTF-8 text; save it as UTF-8", path, line) from None


def text_of(data: bytes, path: PathName) -> str:
    """`decode`, with every kind of line end as a line feed."""
    return decode(data, path).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: PathName) -> str:
    check_input(path)
    with reported(path):
        return text_of(Path(path).read_bytes(), path)


@contextmanager
def replacing(path: PathName) -> Iterator[BinaryIO]:
    """Write beside `path`, then take its place in one step: a fault leaves the old file whole."""
    target = Path(os.path.realpath(path))
    stem = f".{target.name[:50]}.denota-"
    draft = target.with_name(f"{stem}{os.urandom(4).hex()}.part")
    try:
        with reported(path, "write"):
            target.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # remove drafts that killed writers left, known by their age
        for other in target.parent.glob(f"{glob.escape(stem)}*.part"):
            if time.time() - other.stat().st_mtime > _ABANDONED_SECONDS:
                other.unlink()


def is_vacant(path: PathName) -> bool:
    """Whether writing to `path` would lose nothing."""
    target = Path(path)
    with reported(path, "write"):
        return not target.exists() or (target.is_file() and target.stat().st_size == 0)


def check_export(path: PathName) -> None:
    """Refuse a path that holds anything but an export of ours, unchanged since we wrote it.

    A CSV file or a picture cannot say who wrote it, so the cache keeps a receipt for each. Without
    those, either no command with `-o` could be run twice, or `-o thesis.tex` would destroy it.
    """
    if is_vacant(path):
        return
    with suppress(OSError):
        if _receipt(path).read_text("ascii") == _stamp(path):
            return
    raise DenotaError(
        "it exists, and is not as Denota wrote it; remove it or choose another name", path
    )


@contextmanager
def exporting(path: PathName) -> Iterator[BinaryIO]:
    """`replacing` for formats that carry no mark of ours (CSV, vectors, plots)."""
    check_export(path)
    with replacing(path) as stream:
        yield stream
    with suppress(OSError):  # without a receipt, the next export merely asks for another name
        _receipt(path).parent.mkdir(parents=True, exist_ok=True)
        _receipt(path).write_text(_stamp(path), "ascii")


def _receipt(path: PathName) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()
    return cache_folder("exports") / name


def _stamp(path: PathName) -> str:
    status = os.stat(path)
    return f"{status.st_size} {status.st_mtime_ns}"
