"""English inflection: enough to find `riding` from "rode", and `man` from "men"."""

import gzip
import re
from collections.abc import Iterator
from functools import cache

from denota.files.resources import DATA
from denota.world import wordnet

PREPOSITIONS = frozenset(
    """aboard about above across after against along alongside amid among around at atop before
    behind below beneath beside between beyond by down during for from in inside into like near
    next of off on onto opposite out outside over past than through to toward towards under
    underneath up upon with within without""".split()  # noqa: SIM905
)
_SAME_IN_THE_PLURAL = frozenset({"aircraft", "cattle", "deer", "fish", "people", "sheep"})
# Their singulars are other words: glasses are not several of a glass.
PLURAL_ONLY = frozenset({"glasses", "goggles", "pants", "shorts", "spectacles", "trunks"})

# WordNet lists only those irregular forms that differ from the stem.
_SAME_IN_THE_PAST = frozenset(
    {"beat", "cost", "cut", "hit", "hurt", "let", "put", "quit", "read", "set", "shut", "spread"}
)
_SAME_AS_PARTICIPLE = _SAME_IN_THE_PAST | {"become", "come", "overcome", "run"}

_SIBILANT = r"(s|x|z|ch|sh|o)"


def singulars(noun: str) -> list[str]:
    """What the noun may be the plural of, likeliest first."""
    found = [noun.removesuffix("people") + "person"] if noun.endswith("people") else []
    found += [wordnet.singular(noun), *_without_s(noun), re.sub("men$", "man", noun)]
    return [stem for stem in dict.fromkeys(found) if stem != noun]


def may_be_plural(label: str) -> bool:
    """Whether a label can be plural as it stands: `sheep`, `jeans`."""
    return label in _SAME_IN_THE_PLURAL or bool(re.search("[^sui]s$", label))


def noun_features(stem: str, spelt: str) -> frozenset[str]:
    if stem != spelt:
        return frozenset({"plural"})
    return frozenset() if may_be_plural(stem) else frozenset({"singular"})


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


def verb_analyses(word: str) -> Iterator[tuple[str, frozenset[str]]]:
    """Each stem that the word may be a form of, with the features of that form."""
    if is_present_participle(word):
        for stem in _before_ending(word[:-3]):
            yield stem, frozenset({"gerund"})
        return
    for stem in ["have"] if word == "has" else _without_s(word):
        yield stem, frozenset({"finite", "singular"})
    regular = _before_ending(word[:-2]) if word.endswith("ed") else []
    for stem in _irregular().get(("verb", word)) or regular:
        yield from ((stem, frozenset({form})) for form in ("past", "participle"))
    if word != "has" and not _without_s(word):
        yield word, frozenset({"base"})
        yield word, frozenset({"finite", "plural"})
    if word in _SAME_IN_THE_PAST:
        yield word, frozenset({"past"})
    if word in _SAME_AS_PARTICIPLE:
        yield word, frozenset({"participle"})


def verb_forms(stem: str) -> list[str]:
    """The forms of the present, which a world may use as labels."""
    return [stem, third_person(stem), *present_participles(stem)]


def adjective_analyses(word: str) -> Iterator[tuple[str, frozenset[str]]]:
    yield word, frozenset({"plain"})
    degree = "superlative" if word.endswith("st") else "comparative"
    regular = _before_ending(re.sub("(er|est)$", "", word)) if word.endswith(("er", "est")) else []
    for stem in _irregular().get(("adj", word)) or regular:
        yield stem, frozenset({degree})


def adjectives_of(adverb: str) -> list[str]:
    """`slow` for slowly, `happy` for happily and `gentle` for gently."""
    endings = (("ly$", ""), ("ily$", "y"), ("ly$", "le"))
    return [re.sub(*ending, adverb) for ending in endings if re.search(ending[0], adverb)]


def _before_ending(rest: str) -> list[str]:
    """The stems that an ending which starts with a vowel turns into `rest`: chas-ed, sitt-ing."""
    guesses = [rest, rest + "e", rest[:-1], rest[:-1] + "ie"]
    found = [guess for guess in guesses if rest + "ing" in present_participles(guess)]
    if rest.endswith(("e", "i")):  # agre-ed, di-ed, carri-ed
        found += [rest + "e", re.sub("i$", "y", rest)]
    return list(dict.fromkeys(found))


@cache
def _irregular() -> dict[tuple[str, str], list[str]]:
    """From scripts/derive_word_classes.py: the stems of a verb's or an adjective's form."""
    lines = gzip.decompress((DATA / "irregular-forms.txt.gz").read_bytes()).decode().split("\n")
    return {(kind, form): stems for kind, form, *stems in map(str.split, lines)}
