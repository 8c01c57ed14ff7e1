"""Derived features on disk, keyed by all that they depend on. Trouble here only costs time."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import orjson
from scipy.sparse import csr_array

from denota.errors import DenotaError
from denota.files.archive import Archive, save_archive
from denota.files.resources import DATA, PROLOG, cache_folder
from denota.space.features import Extension

_KIND, _FORMAT = "cached feature", 1
_DEFAULT_GIGABYTES = 2.0


def cache_key(world_digest: str, program: Iterable[object]) -> str:
    return hashlib.sha256(orjson.dumps([_engine_digest(), world_digest, *program])).hexdigest()


def fetch(key: str) -> Extension | None:
    path = cache_folder("features") / key
    if _capacity() <= 0:
        return None
    with suppress(DenotaError, KeyError, OSError):
        saved = Archive(path, _KIND, _FORMAT)
        if saved.header["key"] == key:
            labels, starts, columns = saved["labels"], saved["starts"], saved["columns"]
            shape = len(starts) - 1, len(labels)
            with suppress(OSError):
                os.utime(path)  # the least recently used go first
            return Extension(
                labels, csr_array((np.ones(len(columns), bool), columns, starts), shape)
            )
    return None


def store(key: str, extension: Extension) -> None:
    folder, matrix = cache_folder("features"), extension.matrix
    members = {"labels": extension.labels, "starts": matrix.indptr, "columns": matrix.indices}
    room = _capacity() - matrix.indptr.nbytes - matrix.indices.nbytes
    room -= sum(map(len, extension.labels)) + 3 * len(extension.labels)
    with suppress(DenotaError, OSError):
        if room > 0:
            (folder / key).unlink(missing_ok=True)
            _shrink(folder, room)
            save_archive(folder / key, _KIND, _FORMAT, {"key": key}, members)


def _capacity() -> float:
    setting = os.environ.get("DENOTA_CACHE_GB") or _DEFAULT_GIGABYTES
    try:
        return float(setting) * 2**30
    except ValueError:
        raise DenotaError(f"DENOTA_CACHE_GB must be a number, not {setting!r}") from None


def _shrink(folder: Path, size: float) -> None:
    entries = [(path.stat(), path) for path in folder.glob("*")]
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        size -= status.st_size
        if size < 0:
            path.unlink(missing_ok=True)


@cache
def _engine_digest() -> str:
    """A change to the engine or to WordNet's table makes every earlier entry a miss."""
    engine = Path(__file__).parent.parent
    files = [*PROLOG.glob("*.pl"), *engine.rglob("*.py"), *DATA.glob("wordnet*")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()
