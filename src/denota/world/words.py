"""What a one-place label says, as written: `dog.n.01`, `dog.n`, `tall` or `tall.a`."""

import re
from typing import NamedTuple

from denota.world import wordnet
from denota.world.labels import synset_type

ATTRIBUTE = ".a"
NOUN = ".n"
NO_SENSE = ".n.00"

_SHORT_SENSE = re.compile(r"(?<=.\.n\.)(?=[0-9]$)")


class Noun(NamedTuple):
    type: str
    synset: str | None
    sense_given: bool


def read_noun(label: str) -> Noun | None:
    """The type and synset that a tidy label gives, or None if it is an attribute."""
    if "." not in label:
        return None
    if label.endswith(NOUN):
        stem = label.removesuffix(NOUN).strip("_")
        return Noun(stem, next(iter(wordnet.senses(stem)), None), sense_given=False)
    label = _SHORT_SENSE.sub("0", label)
    typed = synset_type("_" + label)  # so that `.n.01` is an empty type
    if typed is None:
        return None
    return Noun(typed.strip("_"), None if label.endswith(NO_SENSE) else label, sense_given=True)


def read_attribute(label: str) -> str:
    return label.removesuffix(ATTRIBUTE).strip("_")


def write_attribute(label: str) -> str:
    """The attribute, tagged if it could be taken for anything else."""
    return label + ATTRIBUTE if label.endswith(ATTRIBUTE) or read_noun(label) else label
