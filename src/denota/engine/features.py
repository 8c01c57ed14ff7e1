"""What the hooks of a session's rule files derive, as the matrices that counting starts from."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from denota.engine import cache, solving
from denota.engine.columns import keys
from denota.engine.columns.rows import Rows, union
from denota.engine.hooks import answers_of, coded_labels, hook_parts
from denota.engine.language.core import Key
from denota.engine.occurrences import count_occurrences
from denota.engine.prolog.sharing import cluster_at
from denota.engine.rules.files import DEFAULT_TARGET
from denota.engine.session import Session
from denota.engine.solving import Solver, solver
from denota.engine.terms import Var
from denota.errors import DenotaError
from denota.files.resources import cores
from denota.space.cells import Cells
from denota.space.features import Extension, Features
from denota.space.matrices import Indices
from denota.space.spelling import merged
from denota.world.facts import Facts

_ENTITIES_FOR_A_TIME_LIMIT = 100_000
_SUBJECT, _TERM = Var("Subject#"), Var("Term#")


def derive(
    session: Session, workers: int | None = None, scheduler: str | None = None, cached: bool = True
) -> Features:
    if workers is not None and workers < 1:
        raise DenotaError("the number of workers must be at least 1")
    facts, program = session.facts, session.program
    patience = 1 + len(facts.entities) / _ENTITIES_FOR_A_TIME_LIMIT
    cached = cached and len(facts.entities) >= solving.SMALL
    with (
        cluster_at(scheduler) as cluster,
        solver(session, patience, workers or cores(), cluster) as work,
    ):
        occurrences = count_occurrences(session, work, cached)
        heights = {
            "target": facts.entities,
            "feature": facts.entities,
            "situation_feature": facts.situations,
        }
        extensions = []
        for hook, names in heights.items():
            parts = [] if occurrences else hook_parts(program, hook, 2)
            extensions.append(
                _merged([_kept(work, k, len(names), cached) for k in parts], len(names))
            )
        session.forget_terms()
    files = tuple(program.contents.files.values())
    targets, of_entities, of_situations = extensions
    presence = _presence(facts) if of_situations.labels else of_situations.matrix
    return Features(
        targets, of_entities, of_situations, presence, occurrences, files, program.notes, work.steps
    )


def _kept(work: Solver, key: Key, height: int, cached: bool) -> Extension:
    cached &= key.home != DEFAULT_TARGET  # reading the types is quicker than caching them
    return cache.kept(work, [key], cached, Extension, partial(_extension, work, key, height))


def _extension(work: Solver, key: Key, height: int) -> Extension:
    rows = union(list(_checked(work, key)), {_SUBJECT, _TERM})
    with work.steps.timed(f"labels and cells of {key.name} in {key.home}") as step:
        labels, columns = coded_labels(work, rows[_TERM])
        matrix = Cells.of_pairs(rows[_SUBJECT], columns, (height, len(labels)))
        step.rows += matrix.nnz
    return Extension(labels, matrix)


def _checked(work: Solver, key: Key) -> Iterator[Rows]:
    """Each rule's answers, with subjects as the world numbers them."""
    kind = "situations" if key.name == "situation_feature" else "entities"
    for rows, origin in answers_of(work, key, (_SUBJECT, _TERM)):
        subjects = rows[_SUBJECT]
        if kind == "situations":
            places = np.full(work.codes.size + 1, -1, np.int32)
            places[work.codes.of_situations] = keys.counting(len(work.codes.of_situations))
            subjects = places.take(subjects, mode="clip")
        if subjects.min(initial=0) < 0 or (
            kind == "entities" and subjects.max(initial=0) >= len(work.codes.facts.entities)
        ):
            raise origin.error(
                f"the first argument of {key.name} must be an id of the world's {kind}"
            )
        yield rows.plus(_SUBJECT, subjects)


def _merged(extensions: Sequence[Extension], height: int) -> Extension:
    if len(extensions) == 1:
        return extensions[0]
    labels, places = merged([part.labels for part in extensions])
    rows: list[Indices] = [keys.counting(0), *(part.matrix.rows for part in extensions)]
    columns = [keys.counting(0)]
    columns += [own.take(part.matrix.columns) for own, part in zip(places, extensions, strict=True)]
    shape = height, len(labels)
    return Extension(labels, Cells.of_pairs(np.concatenate(rows), np.concatenate(columns), shape))


def _presence(facts: Facts) -> Cells:
    entities, situations = facts.table("presence")
    return Cells(entities, situations, (len(facts.entities), len(facts.situations)))
