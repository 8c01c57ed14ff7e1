"""What Denota has to work with: its own files, the user's cache, cores and optional libraries."""

import os
from importlib import import_module
from pathlib import Path
from types import ModuleType

from denota.errors import DenotaError

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds grammar/ and prolog/ inside the package; a checkout has them at its top.
_TOP = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent.parent

GRAMMAR = _TOP / "grammar"
PROLOG = _TOP / "prolog"
DATA = _PACKAGE / "data"


def cache_folder(name: str) -> Path:
    """A folder of the user's cache, which may not exist yet. `DENOTA_CACHE` moves the cache."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("DENOTA_CACHE") or user_cache_path("denota")) / name


def cores() -> int:
    """Those that this process may use, which on a shared machine are not all."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def import_extra(module: str, extra: str = "") -> ModuleType:
    """Import an optional library, or say how to install it: with an `extra`, or by itself."""
    try:
        return import_module(module)
    except ImportError as error:
        how = f'In Denota\'s folder, run: pip install ".[{extra}]"'
        how = how if extra else f"Run: pip install {module}"
        raise DenotaError(f"this needs {module}. {how}") from error
