"""Progress bars on standard error, shown only at a terminal and only for work that lasts."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(steps: Iterable[T], what: str, total: int | None = None) -> Iterable[T]:
    if sys.stderr is None or not sys.stderr.isatty():
        return steps
    from tqdm import tqdm

    shape = "{l_bar}{bar}| {elapsed}<{remaining}"
    bar: Iterable[T] = tqdm(steps, what, total, leave=False, delay=0.5, bar_format=shape)
    return bar
