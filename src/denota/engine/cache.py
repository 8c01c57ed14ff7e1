"""Derived features on disk, keyed by all that they depend on. Trouble here only costs time."""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from denota.engine.language.core import Key
from denota.engine.solving import Solver
from denota.errors import DenotaError
from denota.files.archive import Archive, save_archive
from denota.files.resources import DATA, PROLOG, cache_folder
from denota.space.cells import Cells
from denota.space.features import Extension, Occurrences

T = TypeVar("T", Extension, Occurrences)

_KIND, _FORMAT = "cached feature", 2
_DEFAULT_GIGABYTES = 2.0
_OF_CELLS = ("indptr", "indices", "data")


def kept(
    work: Solver, hooks: Sequence[Key], cached: bool, kind: type[T], make: Callable[[], T]
) -> T:
    """What `make` gives, from the cache if it is there."""
    used = work.program.used_by(hooks)
    if not (
        cached and _capacity() > 0 and all(work.program.signature(key).is_pure for key in used)
    ):
        return make()
    predicates = [work.program.names.predicates[key] for key in used]
    texts = [
        [
            p.key,
            sorted(p.declared),
            repr(p.modes),
            bool(p.extends),
            [repr((c.head, c.body)) for c in p.clauses],
        ]
        for p in predicates
    ]
    about = [_engine_digest(), work.codes.facts.cache_key, texts, work.program.names.links]
    path = cache_folder("features") / hashlib.sha256(msgspec.json.encode(about)).hexdigest()
    with suppress(DenotaError, KeyError, OSError):
        return _fetched(path, kind)
    made = make()
    with suppress(DenotaError, OSError):
        _store(path, made)
    return made


def _fetched(path: Path, kind: type[T]) -> T:
    saved = Archive(path, _KIND, _FORMAT)
    if saved.header["key"] != path.name:
        raise KeyError(path.name)
    cells = Cells(
        saved["indptr"], saved["indices"], tuple(saved.header["shape"]), saved.get("data")
    )
    with suppress(OSError):
        os.utime(path)  # the least recently used go first
    return kind(*(cells if f.type is Cells else saved[f.name] for f in fields(kind)))  # type: ignore[arg-type]


def _store(path: Path, made: Extension | Occurrences) -> None:
    members: dict[str, Any] = {
        name: part for name, part in vars(made).items() if not isinstance(part, Cells)
    }
    cells = made.matrix if isinstance(made, Extension) else made.cells
    members |= {name: part for name in _OF_CELLS if (part := getattr(cells, name)) is not None}
    sizes = (
        sum(map(len, m)) + 3 * len(m) if isinstance(m, list) else m.nbytes for m in members.values()
    )
    if (room := _capacity() - sum(sizes)) > 0:
        path.unlink(missing_ok=True)
        _shrink(path.parent, room)
        save_archive(path, _KIND, _FORMAT, {"key": path.name, "shape": cells.shape}, members)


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
    engine = Path(__file__).parent
    files = [*PROLOG.glob("*.pl"), *engine.rglob("*.py"), *DATA.glob("wordnet*")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()
