"""Starting Prolog ahead of need. This module must import nothing that is slow to load."""

from denota.engine.limits import Limits
from denota.engine.prolog.worker import start_early


def start_prolog(memory_limit: float | None = None) -> None:
    """Start Prolog in the background, for the next world with this `memory_limit` to use.

    `load_world` does this itself. A short script that calls it first lets Prolog start while
    Python is still importing NumPy.

    >>> denota.start_prolog()
    """
    start_early(Limits() if memory_limit is None else Limits(gigabytes=memory_limit))
