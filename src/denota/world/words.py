"""What a one-place label says, as written: `dog.n.01`, `dog.n`, `tall` or `tall.a`."""

import re
from typing import NamedTuple

from denota.world import wordnet
from denota.world.labels import synset_type, tidy

ATTRIBUTE = ".a"
NOUN = ".n"
NO_SENSE = ".n.00"
"""Marks a type that has none of WordNet's senses."""

_SHORT_SENSE = re.compile(r"(?<=.\.n\.)(?=[0-9]$)")


class Noun(NamedTuple):
    type: str
    sense: str | None
    """The synset's name as written, if one was."""

    @property
    def synset(self) -> str | None:
        if self.sense is None:
            return next(iter(wordnet.senses(self.type)), None)
        return None if self.sense.endswith(NO_SENSE) else self.sense


def read_noun(label: str) -> Noun | None:
    """The type and synset that a tidy label gives, or None if it is an attribute."""
    if "." not in label:
        return None
    if label.endswith(NOUN):
        return Noun(label.removesuffix(NOUN).strip("_"), None)
    label = _SHORT_SENSE.sub("0", label)
    typed = synset_type("_" + label)  # so that `.n.01` is an empty type
    return None if typed is None else Noun(typed.strip("_"), label)


def write_noun(name: str) -> str:
    """The name as a type, unless it is written as one already."""
    return name if "." in name and read_noun(tidy(name)) else name + NOUN


def noun_or_attribute(word: str) -> str:
    """An untagged word, as a type if WordNet's corpus uses it mainly as a noun."""
    return word + NOUN if wordnet.is_mainly_noun(tidy(word)) else word


def read_attribute(label: str) -> str:
    return label.removesuffix(ATTRIBUTE).strip("_")


def write_attribute(label: str) -> str:
    """The attribute, tagged if it could be taken for anything else."""
    return label + ATTRIBUTE if label.endswith(ATTRIBUTE) or read_noun(label) else label
