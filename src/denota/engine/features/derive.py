"""Derive a session's hooks: from the cache, a miniature, shards, or the whole world."""

import threading
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from denota.engine.features import cache
from denota.engine.features.job import Part, join_parts, merged_labels
from denota.engine.features.miniature import LabelSets, Miniature, label_needs, shape_of
from denota.engine.features.running import job_for, needs_of, run_here, together
from denota.engine.features.shards import ENTITIES_IN_A_SHARD, Shards, shard_numbers, world_shards
from denota.engine.rules.locality import ignores_ids, is_local
from denota.engine.rules.reading import Key
from denota.engine.rules.signatures import HOOKS
from denota.engine.session import Session
from denota.engine.terms import text_of
from denota.engine.views import Need, Sort
from denota.errors import DenotaError
from denota.files.resources import cores
from denota.space.features import Extension, Features


def derive(
    session: Session,
    workers: int | None = None,
    scheduler: str | None = None,
    shard_size: int = ENTITIES_IN_A_SHARD,
) -> Features:
    program, views = session.program, session.views
    if workers is not None and workers < 1:
        raise DenotaError("the number of workers must be at least 1")
    sorts = {key: HOOKS[hook] for hook, keys in program.hooks.items() for key in keys}
    names = {key: _cache_key(session, key) for key in sorts}
    found = {key: hit for key, name in names.items() if name and (hit := cache.fetch(name))}

    missing = {key: sort for key, sort in sorts.items() if key not in found}
    pieces = {piece: sort for key, sort in missing.items() for piece in program.pieces[key]}
    parts = _Deriver(session, workers or cores(), scheduler, shard_size).parts(pieces)
    for key, sort in missing.items():
        own = [part for piece in program.pieces[key] for part in parts.pop(piece)]
        found[key] = join_parts(own, len(views.names(sort)))
        if name := names[key]:
            cache.store(name, found[key])

    targets, of_entities, of_situations = (
        _union([found[key] for key in program.hooks.get(hook, [])], len(views.names(sort)))
        for hook, sort in HOOKS.items()
    )
    entity, situation = views.facts.table("presence")
    starts = np.append(0, np.cumsum(np.bincount(entity))).astype(np.int32)
    shape = len(views.facts.entities), len(views.facts.situations)
    presence = csr_array((np.ones(len(entity), bool), situation, starts), shape)
    return Features(targets, of_entities, of_situations, presence)


class _Deriver:
    def __init__(self, session: Session, workers: int, scheduler: str | None, size: int) -> None:
        self._session, self._workers, self._scheduler = session, workers, scheduler
        self._shard_size = size
        self._sets: dict[tuple[Need, ...], LabelSets] = {}
        self._sets_turn = threading.Lock()

    def parts(self, pieces: Mapping[Key, Sort]) -> dict[Key, list[Part]]:
        """Each piece's answers. Those that need the world's own facts share passes over them."""
        session, program = self._session, self._session.program
        ways = {key: (is_local(program, key), ignores_ids(program, key)) for key in pieces}
        plain = [key for key in pieces if all(ways[key])]
        tasks = [partial(self._in_miniature, key, pieces[key]) for key in plain]
        small = zip(plain, together(session, tasks, self._workers), strict=True)
        found = {key: parts for key, parts in small if parts is not None}
        self._sets.clear()
        for local, as_codes in dict.fromkeys(ways[key] for key in pieces if key not in found):
            hooks = {
                k: s for k, s in pieces.items() if ways[k] == (local, as_codes) and k not in found
            }
            facts = session.views.facts
            whole = np.zeros(len(facts.situations), np.int32)
            of_situation = shard_numbers(facts, self._shard_size) if local else whole
            shards = world_shards(
                session.views, needs_of(program, hooks), of_situation, not as_codes
            )
            results = self._run(hooks, shards, not as_codes, self._workers, local)
            found |= {key: [result[n] for result in results] for n, key in enumerate(hooks)}
        return found

    def _in_miniature(self, key: Key, sort: Sort) -> list[Part] | None:
        program, views = self._session.program, self._session.views
        if (shape := shape_of(program, key)) is None:
            return None
        needs = needs_of(program, [key])
        sets = {name: self._label_sets(own) for name, own in label_needs(needs).items()}
        miniature = Miniature(views, shape, needs, sets)
        if not miniature.is_worthwhile:
            return None
        results = self._run({key: sort}, miniature.shards(self._shard_size), False, 1, True)
        return [miniature.enlarged(part) for (part,) in results]

    def _label_sets(self, needs: tuple[Need, ...]) -> LabelSets:
        with self._sets_turn:
            if needs not in self._sets:
                self._sets[needs] = LabelSets(self._session.views, needs)
            return self._sets[needs]

    def _run(
        self, hooks: Mapping[Key, Sort], shards: Shards, as_atoms: bool, workers: int, local: bool
    ) -> list[list[Part]]:
        job = job_for(self._session, hooks, shards, as_atoms)
        if self._scheduler and local:
            from denota.engine.features.cluster import run_on_cluster

            return run_on_cluster(job, shards, self._scheduler)
        return run_here(self._session, job, shards, workers)


def _cache_key(session: Session, hook: Key) -> str | None:
    program = session.program
    keys = program.closure([hook])
    if not program.is_pure(keys):
        return None
    tables = [text_of(program.tables[key]) for key in keys if key in program.tables]
    uses_links = Need("wordnet_link", 2) in needs_of(program, [hook])
    parts = program.clauses(keys), tables, program.links if uses_links else []
    return cache.cache_key(session.views.facts.digest, parts)


def _union(extensions: Sequence[Extension], height: int) -> Extension:
    if len(extensions) == 1:
        return extensions[0]
    labels, places = merged_labels([extension.labels for extension in extensions])
    matrix = csr_array((height, len(labels)), dtype=bool)
    for extension, place in zip(extensions, places, strict=True):
        own = extension.matrix  # both lists of labels are sorted, so each row stays in order
        matrix = matrix + csr_array((own.data, place[own.indices], own.indptr), matrix.shape)
    return Extension(labels, matrix)
