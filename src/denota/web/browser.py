"""The workbench inside a browser's Web Worker, where `static/js/engine/worker.js` starts it."""

import sys
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from denota import use_embedded
from denota.web.workbench import Workbench


class _ProverFetcher:
    """Comes last among the finders of modules, so it is asked only while Z3 is missing."""

    def __init__(self, fetch: Callable[[], bool]) -> None:
        self._fetch = fetch

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != "z3":
            return None
        if not self._fetch():
            raise ConnectionError("the prover could not be fetched; are you online?")
        invalidate_caches()
        return PathFinder.find_spec(name)


def start(
    folder: str, ask_prolog: Callable[[str], str], fetch_prover: Callable[[], bool]
) -> Callable[[str, str], str]:
    """Returns what answers the page's requests."""
    use_embedded(lambda request: ask_prolog(request.decode()).encode())
    sys.meta_path.append(_ProverFetcher(fetch_prover))
    workbench = Workbench(Path(folder))
    return lambda name, request: workbench.answer(name, request).decode()
