"""What a job in a process of its own tells the runner: its times, and its answer."""

import json
import time
from contextlib import contextmanager

_report = {"phases": {}}


@contextmanager
def phase(name):
    """Time a part of the job. Memory is watched until the last part ends."""
    start = time.perf_counter()
    yield
    _report["phases"][name] = time.perf_counter() - start
    _report["ended"] = time.time()


def finish(answer=None, **figures):
    print(json.dumps({**_report, "answer": answer, "figures": figures}))


def cells_answer(cells):
    """A fingerprint of (row, dimension, count) triples, or of a frame of them, in any order."""
    import polars as pl

    if not isinstance(cells, pl.DataFrame):
        cells = pl.DataFrame(list(cells), orient="row")
    # Denota quotes odd labels as Prolog does.
    lines = cells.select(pl.concat_str(pl.all(), separator=" ").str.replace_all(r"['\\]", ""))
    return f"{len(cells):,} cells, hash {(lines.to_series().hash(0) % 2**32).sum():x}"


def entities_answer(ids):
    return cells_answer((str(entity),) for entity in ids).replace("cells", "entities")
