"""A world's types and declarations, written again as the labels that would give them."""

from collections.abc import Callable

import numpy as np

from denota.world import wordnet
from denota.world.columns import Column, among, distinct, pairs
from denota.world.facts import Facts
from denota.world.labels import synset_type
from denota.world.words import NO_SENSE, NOUN, write_attribute


def nouns(facts: Facts) -> tuple[list[str], tuple[Column, Column, Column]]:
    """Labels such as `dog.n.01` and `boy.n`, and columns of label, entity and a situation."""
    labels = list(facts.labels)
    (types, typed), (synsets, sensed) = facts.table("types"), facts.table("synsets")
    bare = [label + NOUN for label in labels]
    senseless = bare.copy()
    for code in distinct(types).tolist():
        if wordnet.senses(labels[code]):
            senseless[code] = labels[code] + NO_SENSE

    stated = ~among(pairs(synsets, sensed), pairs(*facts.table("assumed")))
    implied = pairs(own_types(facts), sensed)[stated]
    left = ~among(pairs(types, typed), np.sort(implied))
    types, typed = types[left], typed[left]
    has_first = among(pairs(first_senses(facts)[left], typed), pairs(synsets, sensed))
    label = np.concatenate([synsets[stated], types + np.where(has_first, 1, 2) * len(labels)])
    entity = np.concatenate([sensed[stated], typed])
    present, situation = facts.table("presence")
    first = situation[np.searchsorted(present, entity)]
    return labels + bare + senseless, (label, entity, first)


def own_types(facts: Facts) -> Column:
    """For each row of `synsets`, the code of the type that its synset is named after, or -1."""
    return _recoded(facts, "synsets", lambda synset: (synset_type(synset) or "").strip("_"))


def first_senses(facts: Facts) -> Column:
    """For each row of `types`, the code of its type's first sense in WordNet, or -1."""
    if facts.is_graph:
        return np.full(facts.table("types").shape[1], -1)
    return _recoded(facts, "types", lambda noun: next(iter(wordnet.senses(noun)), ""))


def _recoded(facts: Facts, table: str, other: Callable[[str], str]) -> Column:
    labels, codes = facts.table(table)[0], np.full(len(facts.labels), -1, np.int64)
    for code in distinct(labels).tolist():
        if (found := facts.labels.find(other(facts.labels[code]))) is not None:
            codes[code] = found
    recoded: Column = codes[labels]
    return recoded


def declarations(facts: Facts) -> list[tuple[str, int]]:
    """Each declared word as written, with its number of places."""
    return sorted(
        (word, kind)
        if isinstance(kind, int)
        else (word + NOUN if kind == "n" else write_attribute(word), 1)
        for word, kind in facts.declared
    )
