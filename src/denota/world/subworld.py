"""A smaller world, of some of the situations."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from denota.world.assembly import assemble
from denota.world.columns import Column
from denota.world.facts import COLUMNS, Facts, Image, column_sorts
from denota.world.names import Names
from denota.world.summary import Tally


def restrict(facts: Facts, situation_codes: ArrayLike) -> Facts:
    """The world that these situations alone would give. An entity keeps all its types."""
    chosen = np.zeros(len(facts.situations), np.bool_)
    chosen[np.asarray(situation_codes, np.intp)] = True
    entity, situation = facts.table("presence")
    present = np.zeros(len(facts.entities), np.bool_)
    present[entity[chosen[situation]]] = True
    terms = np.append(present, np.ones(len(facts.values), np.bool_))
    kept = {"entity": present, "situation": chosen, "term": terms}

    tables: dict[str, list[Column]] = {}
    for name in [*COLUMNS, *facts.fact_tables]:
        sorts, rows = column_sorts(name), facts.table(name)
        if by := next((sort for sort in ("situation", "entity") if sort in sorts), None):
            rows = rows[:, kept[by][rows[sorts.index(by)]]]
        tables[name] = list(rows)
    codes = {sort: np.cumsum(flags, dtype=np.int32) - 1 for sort, flags in kept.items()}
    for name, columns in tables.items():
        for place, sort in enumerate(column_sorts(name)):
            if sort in codes:
                columns[place] = codes[sort][columns[place]]
    images = {name: Image(*image) for name, image in facts.members.get("images", {}).items()}
    entities, situations = _only(facts.entities, present), _only(facts.situations, chosen)
    words, values = list(facts.labels), facts.values
    return assemble(
        entities, situations, words, tables, facts.declared, images, Tally(), values, facts.is_graph
    )


def _only(names: Names, kept: NDArray[np.bool_]) -> Names:
    split = len(names.numbers)
    texts = [names.texts[at] for at in np.flatnonzero(kept[split:]).tolist()]
    return Names(names.numbers[kept[:split]], texts)
