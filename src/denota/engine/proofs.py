"""Prolog's proof trees for derived goals and for features."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from denota.engine.query.atoms import Atoms
from denota.engine.query.core import derived_in
from denota.engine.rules.goals import Call, to_run
from denota.engine.session import Session
from denota.engine.terms import text_of
from denota.logic.formula import Word
from denota.world.browse import situation_code

Proof = Any
"""A `node(Why, Text, Children)` of proof.pl."""


def rule_proofs(
    session: Session, predicate: Word, arguments: Sequence[Word], situation: str | None
) -> list[Proof]:
    """A proof of a ground atom from its rules or, if it has none, where each rule fails."""
    code = None if situation is None else situation_code(session.views.facts, situation)
    proofs: list[Proof] = []
    for atom in derived_in(Atoms(session, code).derived(predicate, arguments)):
        if isinstance(atom.goal, Call):
            step = f"prove({text_of(to_run(atom.goal, None))})".encode()
            proofs += session.ask([step], session.program.needs(atom.goal)).result
    return proofs


def feature_proofs(session: Session, entity: int, label: str) -> list[Proof]:
    """A proof that a dimension, or else a row, is true of the entity. Empty if it is not."""
    from denota.engine.features.running import job_for, needs_of
    from denota.engine.features.shards import linked_groups, world_shards
    from denota.engine.rules.locality import is_local
    from denota.engine.rules.signatures import HOOKS

    program, facts = session.program, session.views.facts
    present, situations = facts.table("presence")
    situations = situations[present == entity]
    subjects = {"entity": [facts.entities[entity]], "situation": facts.situations.take(situations)}
    hooks = {
        key: HOOKS[hook]
        for hook in ("feature", "situation_feature", "target")
        for key in program.hooks.get(hook, [])
    }
    groups = linked_groups(facts)
    # Shard 0 is all that gets loaded: for local rules, the few scenes linked to the entity.
    elsewhere = (groups != groups[situations[0]]) & all(is_local(program, key) for key in hooks)
    needs = needs_of(session.program, hooks)
    shards = world_shards(session.views, needs, elsewhere.astype(np.int32), as_atoms=True)
    job = job_for(session, hooks, shards, as_atoms=True)
    with session.borrowed_worker() as worker:
        worker.ask(*job.setup, *shards.load_steps(0), job.install, patience=10)
        for (name, _), sort in hooks.items():
            for subject in subjects[sort]:
                arguments = ",".join(map(text_of, (name, subject, label)))
                if proofs := worker.ask(f"prove_feature({arguments})").result:
                    return list(proofs)
    return []
