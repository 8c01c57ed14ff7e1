"""A world's types and declarations, written again as the labels that would give them."""

import numpy as np

from denota.world import wordnet
from denota.world.columns import Column, distinct, pairs
from denota.world.facts import Facts
from denota.world.labels import synset_type
from denota.world.words import NO_SENSE, NOUN, write_attribute


def nouns(facts: Facts) -> tuple[list[str], tuple[Column, Column, Column]]:
    """Labels such as `dog.n.01` and `boy.n`, and columns of label, entity and a situation."""
    labels = list(facts.labels)
    code_of = {label: code for code, label in enumerate(labels)}
    (types, typed), (synsets, sensed) = facts.table("types"), facts.table("synsets")
    own_type, first_sense = np.full((2, len(labels)), -1, np.int64)
    for code in distinct(synsets).tolist():
        own_type[code] = code_of.get((synset_type(labels[code]) or "").strip("_"), -1)
    bare = [label + NOUN for label in labels]
    senseless = bare.copy()
    for code in distinct(types).tolist():
        for sense in wordnet.senses(labels[code])[:1]:
            first_sense[code], senseless[code] = code_of.get(sense, -1), labels[code] + NO_SENSE

    type_pairs, implied = pairs(types, typed), pairs(own_type[synsets], sensed)
    stated = _among(implied, type_pairs)
    left = ~_among(type_pairs, np.sort(implied))
    types, typed = types[left], typed[left]
    has_first = _among(pairs(first_sense[types], typed), pairs(synsets, sensed))
    label = np.concatenate([synsets[stated], types + np.where(has_first, 1, 2) * len(labels)])
    entity = np.concatenate([sensed[stated], typed])
    present, situation = facts.table("presence")
    first = situation[np.searchsorted(present, entity)]
    return labels + bare + senseless, (label, entity, first)


def declarations(facts: Facts) -> list[tuple[str, int]]:
    """Each declared word as written, with its number of places."""
    return sorted(
        (word, kind)
        if isinstance(kind, int)
        else (word + NOUN if kind == "n" else write_attribute(word), 1)
        for word, kind in facts.declared
    )


def _among(values: Column, ordered: Column) -> np.ndarray:
    return np.searchsorted(ordered, values, "right") > np.searchsorted(ordered, values)
