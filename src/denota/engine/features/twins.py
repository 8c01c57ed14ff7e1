"""Entities that a hook cannot tell apart, so that Prolog need be asked about only one of each.

A local hook that ignores ids and reads no relation or situation sees nothing of an entity but its
labels. Two million entities have only some thousands of different sets of them.
"""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import coo_array

from denota.engine.views import Need, Views, stored_sorts
from denota.world.names import Codes

_OF_ONE_ENTITY = {"entity", "type", "synset", "attribute", "entity_name"}


def sees_only_labels(needs: Iterable[Need]) -> bool:
    return all(n.name in _OF_ONE_ENTITY or not stored_sorts(n.name, n.arity) for n in needs)


def twins(views: Views, needs: Iterable[Need]) -> Codes:
    """For each entity, one that stands for all with exactly its labels among these facts."""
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
    chosen = np.empty(used, np.int32)
    chosen[kinds] = np.arange(size, dtype=np.int32)
    return chosen[kinds]
