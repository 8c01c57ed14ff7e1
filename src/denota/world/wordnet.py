"""WordNet 3.0's nouns, from the table that scripts/derive_wordnet.py makes."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.files.resources import DATA

_PLURAL_ENDINGS = (
    ("s", ""),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("ies", "y"),
    ("men", "man"),
)


def senses(noun: str) -> list[str]:
    """A tidy noun's synsets, commonest first."""
    return _look_up("words", noun, "senses", "synsets")


def parents(synset: str) -> list[str]:
    """Immediate hypernyms, instance links included, sorted."""
    return _look_up("synsets", synset, "parents", "synsets")


def lemmas(synset: str) -> list[str]:
    return _look_up("synsets", synset, "lemmas", "words")


def children(synset: str) -> list[str]:
    code = _find("synsets", synset)
    if code is None:
        return []
    starts, above = _lists("parents")
    below = np.searchsorted(starts, np.flatnonzero(above == code), "right") - 1
    return [_strings("synsets")[child] for child in below.tolist()]


def links() -> tuple[list[str], NDArray[np.int64], NDArray[np.int64]]:
    """All synsets, and for each link the places among them of a synset and of its parent."""
    return _strings("synsets"), *_all_pairs("parents")


def all_senses() -> Iterator[tuple[str, str]]:
    """Every (noun, synset), by noun and then commonest first."""
    nouns, synsets = _strings("words"), _strings("synsets")
    pairs = zip(*(places.tolist() for places in _all_pairs("senses")), strict=True)
    return ((nouns[noun], synsets[sense]) for noun, sense in pairs)


def is_synset(name: str) -> bool:
    return _find("synsets", name) is not None


def is_mainly_noun(word: str) -> bool:
    """True of `dog`; not of `walk` or `black`, which WordNet's corpus seldom uses as nouns."""
    return _find("words", word) is not None and _find("seldom_nouns", word) is None


def singular(noun: str) -> str:
    """`tree` for `trees`, `tall_man` for `tall_men`; a word that is no known plural, unchanged."""
    if noun in _irregular_plurals():
        return _irregular_plurals()[noun]
    modifiers, gap, head = noun.rpartition("_")
    may_be_plural = noun.endswith(("s", "men")) or head in _irregular_plurals()
    if not may_be_plural or _find("words", noun) is not None:
        return noun
    for plural, ending in _PLURAL_ENDINGS:
        base = noun.removesuffix(plural) + ending
        if noun.endswith(plural) and len(base) > 1 and _find("words", base) is not None:
            return base
    return modifiers + gap + singular(head) if gap else noun


def _look_up(keys: str, key: str, relation: str, values: str) -> list[str]:
    code = _find(keys, key)
    if code is None:
        return []
    starts, items = _lists(relation)
    return [_strings(values)[item] for item in items[starts[code] : starts[code + 1]].tolist()]


def _all_pairs(relation: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    starts, items = _lists(relation)
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts)), items


def _find(name: str, string: str) -> int | None:
    strings = _strings(name)
    at = bisect_left(strings, string)
    return at if at < len(strings) and strings[at] == string else None


@cache
def _irregular_plurals() -> dict[str, str]:
    return dict(line.split() for line in _strings("plurals"))


@cache
def _strings(name: str) -> list[str]:
    return _member(name).tobytes().decode().split("\n")


@cache
def _lists(name: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Where each list starts, and all their items."""
    lengths, steps = _member(f"{name}.lengths"), _member(f"{name}.steps")
    return np.cumsum(np.insert(lengths, 0, 0), dtype=np.int64), np.cumsum(steps, dtype=np.int64)


def _member(name: str) -> NDArray[Any]:
    with np.load(DATA / "wordnet.npz") as table:
        member: NDArray[Any] = table[name]
    return member
