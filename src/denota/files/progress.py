"""Progress bars on standard error, shown only at a terminal and only for work that lasts."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def at_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def progress(steps: Iterable[T], what: str, total: int | None = None) -> Iterable[T]:
    if not at_terminal():
        return steps
    from tqdm import tqdm

    from denota.files.tables import printable

    shape = "{l_bar}{bar}| {elapsed}<{remaining}"
    title = printable(what)  # it may be a name from within an archive
    bar: Iterable[T] = tqdm(steps, title, total, leave=False, delay=0.5, bar_format=shape)
    return bar
