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
from denota.space.spelling import as_members, from_members

T = TypeVar("T", Extension, Occurrences)

_KIND, _FORMAT = "cached feature", 3
_DEFAULT_GIGABYTES = 2.0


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
        [p.key, sorted(p.declared), repr(p.modes), bool(p.extends)]
        + [repr((clause.head, clause.body)) for clause in p.clauses]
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
    values: list[Any] = []
    for field in fields(kind):
        if field.type is Cells:
            rows, columns = saved["cell_rows"], saved["cell_columns"]
            values.append(Cells(rows, columns, tuple(saved.header["shape"]), saved.get("data")))
        else:
            values.append(from_members(field.name, saved))
    with suppress(OSError):
        os.utime(path)  # the least recently used go first
    return kind(*values)


def _store(path: Path, made: Extension | Occurrences) -> None:
    members: dict[str, Any] = {}
    header: dict[str, Any] = {"key": path.name}
    for name, part in vars(made).items():
        if isinstance(part, Cells):
            members |= {"cell_rows": part.rows, "cell_columns": part.columns}
            members |= {} if part.data is None else {"data": part.data}
            header["shape"] = part.shape
        else:
            members |= as_members(name, part)
    sizes = (
        sum(map(len, m)) + 3 * len(m) if isinstance(m, list) else m.nbytes for m in members.values()
    )
    if (room := _capacity() - sum(sizes)) > 0:
        path.unlink(missing_ok=True)
        _shrink(path.parent, room)
        save_archive(path, _KIND, _FORMAT, header, members)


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
