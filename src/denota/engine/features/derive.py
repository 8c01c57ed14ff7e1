"""Derive the three hooks of a session's rules: from the cache, in shards, or on the whole world."""

import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from denota.engine.features import cache
from denota.engine.features.job import Job, Part, join_parts, merged_labels, run_job
from denota.engine.features.shards import ENTITIES_IN_A_SHARD, Shards, shard_numbers
from denota.engine.features.twins import has_many_twins, twins
from denota.engine.rules.goals import Call
from denota.engine.rules.locality import ignores_ids, is_local
from denota.engine.rules.reading import Key
from denota.engine.rules.signatures import HOOKS
from denota.engine.session import Session
from denota.engine.terms import Var, text_of
from denota.engine.views import Need, Sort, stored_sorts, widest
from denota.errors import DenotaError
from denota.progress import progress
from denota.space.features import Extension, Features
from denota.world.names import Codes

_SHARDS_FOR_A_WORKER = 4


class _Way(NamedTuple):
    """How a hook can be run. Hooks that agree on this share one pass over the facts."""

    local: bool
    as_codes: bool
    twins_by: frozenset[Need] | None


def derive(
    session: Session,
    workers: int | None = None,
    scheduler: str | None = None,
    shard_size: int = ENTITIES_IN_A_SHARD,
) -> Features:
    program, facts = session.program, session.views.facts
    if workers is not None and workers < 1:
        raise DenotaError("the number of workers must be at least 1")
    sorts = {key: HOOKS[hook] for hook, keys in program.hooks.items() for key in keys}
    names = {key: _cache_key(session, key) for key in sorts}
    found = {key: hit for key, name in names.items() if name and (hit := cache.fetch(name))}

    batches: dict[_Way, dict[Key, Sort]] = {}
    for key, sort in sorts.items():
        if key not in found:
            batches.setdefault(_way(session, key, sort), {})[key] = sort
    for way, hooks in batches.items():
        for key, extension in _derive_batch(session, hooks, way, workers, scheduler, shard_size):
            found[key] = extension
            if name := names[key]:
                cache.store(name, extension)

    targets, of_entities, of_situations = (
        _union([found[key] for key in program.hooks.get(hook, [])], len(session.views.names(sort)))
        for hook, sort in HOOKS.items()
    )
    entity, situation = facts.table("presence")
    starts = np.append(0, np.cumsum(np.bincount(entity))).astype(np.int32)
    shape = len(facts.entities), len(facts.situations)
    presence = csr_array((np.ones(len(entity), bool), situation, starts), shape)
    return Features(targets, of_entities, of_situations, presence)


def _way(session: Session, hook: Key, sort: Sort) -> _Way:
    local, as_codes = is_local(session.program, hook), ignores_ids(session.program, hook)
    needs = frozenset(widest(needs_of(session, hook)))
    by_labels = local and as_codes and sort == "entity" and has_many_twins(session.views, needs)
    return _Way(local, as_codes, needs if by_labels else None)


def _derive_batch(
    session: Session,
    hooks: dict[Key, Sort],
    way: _Way,
    workers: int | None,
    scheduler: str | None,
    shard_size: int,
) -> Iterator[tuple[Key, Extension]]:
    facts = session.views.facts
    twin = None if way.twins_by is None else twins(session.views, way.twins_by)
    only = None if twin is None else twin == np.arange(len(twin))
    whole = np.zeros(len(facts.situations), np.int32)
    of_situation = shard_numbers(facts, shard_size, only) if way.local else whole
    job, shards = prepare(session, hooks, of_situation, not way.as_codes, only)
    if scheduler and way.local:
        from denota.engine.features.cluster import run_on_cluster

        results = run_on_cluster(job, shards, scheduler)
    else:
        results = _run_here(session, job, shards, workers)
    del shards
    for key, sort in hooks.items():
        found = join_parts([result.pop(0) for result in results], len(session.views.names(sort)))
        yield key, found if twin is None else Extension(found.labels, found.matrix[twin])


def prepare(
    session: Session,
    hooks: dict[Key, Sort],
    of_situation: Codes,
    as_atoms: bool,
    only: NDArray[np.bool_] | None = None,
) -> tuple[Job, Shards]:
    program = session.program
    needs = widest(need for key in hooks for need in needs_of(session, key))
    stored = [need for need in needs if stored_sorts(need.name, need.arity)]
    shards = Shards(session.views, stored, of_situation, as_atoms, only)
    job = Job(
        setup=[session.load_step(need) for need in needs if need not in stored],
        install=program.install_step(program.closure(hooks)),
        hooks=[(key[0], f"{sort}_code" if as_atoms else "none") for key, sort in hooks.items()],
        cleanup=list(shards.unload_steps()),
        limits=session.limits,
    )
    return job, shards


def needs_of(session: Session, hook: Key) -> set[Need]:
    return session.program.needs(Call(hook[0], (Var("X"), Var("Term"))))


def _cache_key(session: Session, hook: Key) -> str | None:
    program = session.program
    keys = program.closure([hook])
    if not program.is_pure(keys):
        return None
    tables = [text_of(program.tables[key]) for key in keys if key in program.tables]
    uses_links = Need("wordnet_link", 2) in needs_of(session, hook)
    parts = program.clauses(keys), tables, program.links if uses_links else []
    return cache.cache_key(session.views.facts.digest, parts)


def _run_here(session: Session, job: Job, shards: Shards, workers: int | None) -> list[list[Part]]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = workers or min(cores or 1, 1 + shards.count // _SHARDS_FOR_A_WORKER)
    waiting, turn = iter(progress(range(shards.count), "deriving")), threading.Lock()

    def next_shards() -> Iterator[list[bytes]]:
        while True:
            with turn:
                shard = next(waiting, None)
            if shard is None:
                return
            yield shards.load_steps(shard)

    with ExitStack() as stack:
        count = max(1, min(workers, shards.count))
        team = [stack.enter_context(session.borrowed_worker()) for _ in range(count)]
        pool = stack.enter_context(ThreadPoolExecutor(count))
        tasks = [pool.submit(run_job, job, next_shards(), worker) for worker in team]
        try:
            finished, _ = wait(tasks, return_when=FIRST_EXCEPTION)
            for task in finished:
                task.result()
        except BaseException:
            for worker in team:
                worker.stop(DenotaError("cancelled"))
            raise
        return [task.result() for task in tasks]


def _union(extensions: Sequence[Extension], height: int) -> Extension:
    if len(extensions) == 1:
        return extensions[0]
    labels, places = merged_labels([extension.labels for extension in extensions])
    matrix = csr_array((height, len(labels)), dtype=bool)
    for extension, place in zip(extensions, places, strict=True):
        own = extension.matrix  # both lists of labels are sorted, so each row stays in order
        matrix = matrix + csr_array((own.data, place[own.indices], own.indptr), matrix.shape)
    return Extension(labels, matrix)
