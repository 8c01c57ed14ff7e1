"""Running hooks over shards in one worker, here or on a cluster, and joining what comes back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import orjson
from numpy.typing import NDArray
from scipy.sparse import coo_array

from denota.engine.terms import text_of
from denota.engine.worker import Limits, Worker, acquire
from denota.space.features import Extension
from denota.world.names import Codes

_BYTES_IN_A_TIME_LIMIT = 5_000_000


@dataclass(frozen=True)
class Job:
    """All that a worker needs apart from the shards. It holds no reference to a world."""

    setup: list[bytes]
    install: bytes
    hooks: list[tuple[str, str]]
    """The name of each predicate, and its `Coding` for extraction.pl."""
    cleanup: list[bytes]
    limits: Limits


@dataclass(frozen=True)
class Part:
    """One worker's answers to one hook: codes, and for each a position in `labels`."""

    codes: Codes
    columns: Codes
    labels: list[str]


def run_job(job: Job, shards: Iterable[list[bytes]], worker: Worker) -> list[Part]:
    """A part for each of the job's hooks."""
    found: list[list[NDArray[np.int64]]] = [[np.empty(0, np.int64)] for _ in job.hooks]
    for number, loads in enumerate(shards):
        patience = 1 + sum(map(len, loads)) // _BYTES_IN_A_TIME_LIMIT
        # Rules come after the first facts, which a trusted file's directives may ask for.
        steps = [*job.cleanup, *loads] if number else [*job.setup, *loads, job.install]
        for cells, (hook, coding) in zip(found, job.hooks, strict=True):
            reply = worker.ask(*steps, f"extract({text_of(hook)},{coding})", patience=patience)
            cells.append(_integers(reply.integers))
            steps = []
    parts = []
    for cells, (hook, _) in zip(found, job.hooks, strict=True):
        numbers, lines = worker.ask(f"labels({text_of(hook)})", patience=10)
        labels = lines.split("\n")[:-1]
        position = np.empty(len(labels), np.int32)
        position[_integers(numbers)] = np.arange(len(labels))
        codes = np.concatenate([(part >> 32).astype(np.int32) for part in cells])
        columns = np.concatenate([position[part & 0xFFFFFFFF] for part in cells])
        cells.clear()
        parts.append(Part(codes, columns, labels))
    return parts


def run_job_alone(job: Job, shards: list[list[bytes]]) -> list[Part]:
    """`run_job` as a task for another machine, which has its own workers."""
    worker = acquire(job.limits)
    try:
        return run_job(job, shards, worker)
    finally:
        worker.release()


def join_parts(parts: Sequence[Part], height: int) -> Extension:
    """The union of the parts, which is the same however the answers were shared out."""
    labels, places = merged_labels([part.labels for part in parts])
    none = np.empty(0, np.int32)
    rows = np.concatenate([none, *(part.codes for part in parts)])
    columns = np.concatenate([none, *(at[p.columns] for at, p in zip(places, parts, strict=True))])
    matrix = coo_array((np.ones(len(rows), bool), (rows, columns)), (height, len(labels)))
    return Extension(labels, matrix.tocsr())


def merged_labels(lists: Sequence[list[str]]) -> tuple[list[str], list[Codes]]:
    """All the labels, sorted and distinct, and where each list's are among them."""
    import polars

    every = polars.Series([label for labels in lists for label in labels], dtype=polars.String)
    places = (every.rank("dense") - 1).cast(polars.Int32).to_numpy()
    first = np.empty(places.max(initial=-1) + 1, np.int64)
    first[places] = np.arange(len(places))
    return every[first].to_list(), np.split(places, np.cumsum(list(map(len, lists))))[:-1]


def _integers(text: bytes) -> NDArray[np.int64]:
    return np.array(orjson.loads(b"[%s]" % text), np.int64)
