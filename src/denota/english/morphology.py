"""English plurals and verb forms: enough to find `riding` from "rides", and `man` from "men"."""

import re

from denota.world import wordnet

PREPOSITIONS = frozenset(
    """aboard about above across after against along alongside amid among around at atop before
    behind below beneath beside between beyond by down for from in inside into like near next of
    off on onto opposite out outside over past than through to toward towards under underneath up
    upon with within without""".split()  # noqa: SIM905
)
_SAME_IN_THE_PLURAL = frozenset({"aircraft", "cattle", "deer", "fish", "people", "sheep"})
# Their singulars are other words: glasses are not several of a glass.
PLURAL_ONLY = frozenset({"glasses", "goggles", "pants", "shorts", "spectacles", "trunks"})

_SIBILANT = r"(s|x|z|ch|sh|o)"


def singulars(noun: str) -> list[str]:
    """What the noun may be the plural of, likeliest first."""
    found = [noun.removesuffix("people") + "person"] if noun.endswith("people") else []
    found += [wordnet.singular(noun), *_without_s(noun), re.sub("men$", "man", noun)]
    return [stem for stem in dict.fromkeys(found) if stem != noun]


def may_be_plural(label: str) -> bool:
    """Whether a label can be plural as it stands: `sheep`, `jeans`."""
    return label in _SAME_IN_THE_PLURAL or bool(re.search("[^sui]s$", label))


def _without_s(word: str) -> list[str]:
    if not re.search("..[^s]s$", word):
        return []
    stems = [word[:-1], re.sub(f"{_SIBILANT}es$", r"\1", word), re.sub("ies$", "y", word)]
    return [stem for stem in stems if stem != word]


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(f"{_SIBILANT}$", verb):
        return verb + "es"
    return re.sub("(?<=[^aeiou])y$", "ie", verb) + "s"


def present_participles(verb: str) -> list[str]:
    """One form, or two where only stress would tell (visiting, but admitting)."""
    if verb.endswith("ie"):
        return [verb[:-2] + "ying"]
    if re.search("[aeiouy].*[^eoy]e$|ue$", verb):
        return [verb[:-1] + "ing"]
    if not re.search("([^aeiou]|qu)[aeiou][^aeiouwxy]$", verb):
        return [verb + "ing"]
    doubled = verb + verb[-1] + "ing"
    return [doubled] if len(re.findall("[aeiouy]+", verb)) == 1 else [verb + "ing", doubled]


def is_present_participle(word: str) -> bool:
    return bool(re.search("[aeiouy].*ing$", word))  # not sing, bring or swing


def verb_stems(word: str) -> list[str]:
    """The base forms that `word` may be a form of, likeliest first."""
    if is_present_participle(word):
        stem = word[:-3]
        guesses = [stem, stem + "e", stem[:-1], stem[:-1] + "ie"]
        return [guess for guess in guesses if word in present_participles(guess)]
    if word == "has":
        return ["have"]
    return _without_s(word) or [word]


def verb_forms(stem: str) -> list[str]:
    return [stem, third_person(stem), *present_participles(stem)]
