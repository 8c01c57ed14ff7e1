"""Entities that a hook cannot tell apart, so that Prolog need be asked about only one of each.

A local hook that ignores ids and situations sees nothing of an entity but its labels, unless the
entity is in a relation that the hook reads. Two million entities have only some thousands of
different sets of labels.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from denota.engine.views import Need, Views, stored_sorts
from denota.world.names import Codes

_OF_ONE_ENTITY = {"entity", "type", "synset", "attribute", "entity_name"}


def has_many_twins(views: Views, needs: Collection[Need]) -> bool:
    """Whether such a hook can go by twins, and would gain by it."""
    names = {need.name for need in needs if stored_sorts(need.name, need.arity)}
    return names <= {*_OF_ONE_ENTITY, "relation"} and _related(views, needs).sum() * 2 <= len(
        views.facts.entities
    )


def twins(views: Views, needs: Collection[Need]) -> Codes:
    """For each entity, one that stands for all that are just like it in these facts."""
    size, width = len(views.facts.entities), max(1, len(views.facts.labels))
    kinds, used = np.zeros(size, np.int64), 1
    for name in sorted({need.name for need in needs} & _OF_ONE_ENTITY - {"entity"}):
        entity, label = np.hstack([views.rows(need) for need in needs if need.name == name])
        labels = coo_array((np.ones(len(entity), bool), (entity, label)), (size, width)).tocsr()
        counts = np.diff(labels.indptr)
        # Split the kinds by each entity's first label, then by its second, and so on.
        having, rank = np.flatnonzero(counts), 0
        while having.size:
            pairs = kinds[having] * width + labels.indices[labels.indptr[having] + rank]
            if used > 1:  # otherwise the pairs are small numbers already
                pairs = np.unique(pairs, return_inverse=True)[1]
            kinds[having] = used + pairs
            used, rank = used + int(pairs.max()) + 1, rank + 1
            having = having[counts[having] > rank]
    everyone, related = np.arange(size, dtype=np.int32), _related(views, needs)
    chosen = np.empty(used, np.int32)
    chosen[kinds[~related]] = everyone[~related]
    return np.where(related, everyone, chosen[kinds])


def _related(views: Views, needs: Collection[Need]) -> NDArray[np.bool_]:
    related = np.zeros(len(views.facts.entities), bool)
    for need in needs:
        if need.name == "relation":
            related[views.rows(need)[1:]] = True
    return related
