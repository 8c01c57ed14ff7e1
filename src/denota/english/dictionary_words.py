"""Content words with no world: their categories come from WordNet and from their form.

A word's place in the sentence then settles which of its categories it has.
"""

import gzip
import re
from collections.abc import Iterator
from functools import cache

from denota.english import morphology
from denota.english.categories import NOUNS, VERBS
from denota.english.lexicon import Use
from denota.english.morphology import PREPOSITIONS
from denota.files.resources import DATA
from denota.logic.formula import Expression
from denota.logic.parse import parse_formula
from denota.logic.spelling import word
from denota.world import wordnet
from denota.world.labels import tidy

# The letters of scripts/derive_word_classes.py. A capital marks one of the word's usual categories,
# "O" an adjective that is written with a capital, and "K" a noun for a kind of person or animal.
_LETTERS = {
    "noun": "n",
    "name": "p",
    "adjective": "a",
    "adverb": "r",
    "intransitive verb": "i",
    "transitive verb": "t",
    "ditransitive verb": "d",
    "linking verb": "l",
    "clause verb": "s",
    "control verb": "c",
}
_USUAL, _RARE, _UNLISTED = 1, 3, 8
_MULTIWORD_PREPOSITIONS = frozenset({"next_to", "in_front_of", "on_top_of", "out_of", "left_of"})


class DictionaryWords:
    def __init__(self, text: str) -> None:
        """`text` is all that will be read: a sentence, or an argument with one on each line."""
        self.capitalised = set(re.findall(r"(?<=\S) +([A-Z][\w-]*)", text))
        self.speaks_of_people = bool(re.search(r"\b(persons?|people)\b", text, re.IGNORECASE))

    def names(self, typed: str, has_function_word: bool) -> Iterator[Use]:
        spelt, words = tidy(typed), typed.split("_")
        is_alphabetic = all(part[0].isalpha() for part in words)
        if has_function_word or spelt in PREPOSITIONS or not is_alphabetic:
            return
        letters = _letters(spelt)
        if all(part[0].isupper() for part in words):
            inflected = any(map(_letters, morphology.singulars(spelt)))
            usual = "p" in letters.lower() or not (letters or inflected)
            if len(words) == 1 or not any(_letters(part.lower()).isupper() for part in words):
                yield Use([word(spelt)], cost=len(words) * (_USUAL if usual else 2))
            else:  # New York, but also "John gives Mary Fido"
                yield Use([word(spelt)], cost=len(words) * _RARE)
        elif len(words) == 2 and words[1][0].isupper() and _cost(words[0], "adjective"):
            cost = _RARE if _is_proper(words[1]) else _UNLISTED
            yield Use([word(spelt)], cost=cost)  # northern Italy
        elif len(words) == 1 and ("p" in letters.lower() or not _is_known(spelt)):
            yield Use([word(spelt)])

    def uses(self, typed: str, category: str, places: int) -> Iterator[Use]:
        spelt = tidy(typed)
        head, _, tail = spelt.partition("_")
        if not spelt[:1].isalpha():
            return
        if category.endswith("preposition"):
            if spelt in (PREPOSITIONS | _MULTIWORD_PREPOSITIONS) - {"of", "than"}:
                yield Use([word(spelt)])
            elif (spelt, category) == ("of", "adverbial preposition"):  # dreams of
                yield Use([word(spelt)], cost=_UNLISTED)
        elif category == "adverb":
            if cost := _cost(spelt, category):
                yield Use([word(spelt)], cost=_RARE if spelt in PREPOSITIONS else cost)
        elif category == "intensifier":
            if spelt.endswith("ly") and _cost(spelt, "adverb") == _USUAL:
                yield Use([word(spelt)])
        elif category == "relational adjective":
            if tail in PREPOSITIONS - {"than"} and (cost := _adjective_cost(head)):
                yield Use([word(spelt)], cost=cost)
        elif tail or spelt in PREPOSITIONS - {"like"}:
            return
        elif category in VERBS:
            yield from _verbs(spelt, category)
        elif category in NOUNS and (category, places) != ("noun", 2):
            if not _is_proper(typed) or category == "noun modifier":
                yield from _nouns(spelt, category)
            elif category == "noun":  # the Pacific
                yield Use([word(spelt)], frozenset({"singular"}), _UNLISTED)
        elif category == "adjective" and (verb := _verb_of_adjective(spelt)):
            yield Use([word(verb)], frozenset({"plain"}))
        elif category == "adjective":
            for stem, features in morphology.adjective_analyses(spelt):
                if cost := _adjective_cost(stem) if _is_known(spelt) or stem != spelt else _RARE:
                    yield Use([word(stem)], features, cost + _UNLISTED * self._is_name(typed))

    def _is_name(self, typed: str) -> bool:
        """True of Brown in "the winner is Brown", but not of French."""
        letters = _letters(typed.lower())
        may_be_name = "p" in letters.lower() or not letters
        return typed in self.capitalised and may_be_name and "O" not in letters

    def relation(self, name: str) -> Expression | None:
        """To own is not to have."""
        return None if name == "own" else word(name)

    def individuals(self, kind: str, things: Expression) -> Expression:
        """As in a first course in logic, everyone is everything, unless people are mentioned."""
        is_limited = kind == "person" and self.speaks_of_people
        return word(kind) if is_limited else parse_formula("λx.true")

    def suggestions(self, unknown: str) -> list[str]:
        return []


def is_kind_of_creature(spelt: str) -> bool:
    """True of student and dog, which no one would take for names; not of rex or bill."""
    return "K" in _table().get(spelt, "").partition(" ")[0]


def antonyms(adjective: str) -> list[str]:
    return _table().get(adjective, "").split()[1:]


def _is_proper(typed: str) -> bool:
    """True of Wales, but not of wales or of Swede."""
    letters = _letters(typed.lower())
    return typed[0].isupper() and "P" in letters and "N" not in letters


def _nouns(spelt: str, category: str) -> Iterator[Use]:
    stems = [] if spelt in morphology.PLURAL_ONLY else morphology.singulars(spelt)
    known = [stem for stem in (*stems, spelt) if wordnet.senses(stem)]
    if known or not _is_known(spelt):
        stem = (known or stems or [spelt])[0]
        cost = _cost(stem, "noun") or _RARE
        if category != "noun modifier":
            yield Use([word(stem)], morphology.noun_features(stem, spelt), cost)
        elif not _adjective_cost(spelt):
            yield Use([word(stem)], cost=cost + (1 if stem == spelt else _UNLISTED))


def _verbs(spelt: str, category: str) -> Iterator[Use]:
    analyses = list(morphology.verb_analyses(spelt))
    known = [analysis for analysis in analyses if _is_verb(analysis[0])]
    if any(stem == "be" for stem, _ in known):
        return
    seen = set()
    for stem, features in known or ([] if _is_known(spelt) else analyses):
        any_verb = category in ("intransitive verb", "transitive verb")
        cost = _cost(stem, category) or any_verb * (_UNLISTED if known else _RARE)
        if category == "control verb":  # WordNet leaves the infinitive out for hope, claim, ...
            cost = cost or _cost(stem, "clause verb") or 0
        if cost and features not in seen:
            seen.add(features)
            # "Saw" and "found" are far oftener pasts than verbs of their own.
            other_verb = stem == spelt and any(other != stem for other, _ in known)
            yield Use([word(stem)], features, cost + _RARE * other_verb)


def _verb_of_adjective(spelt: str) -> str | None:
    """`fly` for "flying", which is as likely an adjective as a verb in "they are flying planes"."""
    if not morphology.is_present_participle(spelt) or _cost(spelt, "adjective") != _USUAL:
        return None
    return next((stem for stem, _ in morphology.verb_analyses(spelt) if _is_verb(stem)), None)


def _adjective_cost(spelt: str) -> int | None:
    """A participle or a comparative is left to its stem, so that it has one meaning everywhere."""
    verbs = (stem for stem, _ in morphology.verb_analyses(spelt) if _is_verb(stem))
    adjectives = (
        stem for stem, _ in morphology.adjective_analyses(spelt) if _cost(stem, "adjective")
    )
    cost = _cost(spelt, "adjective")
    return cost and cost + _UNLISTED * any(stem != spelt for stem in (*verbs, *adjectives))


def _cost(stem: str, category: str) -> int | None:
    letter, letters = _LETTERS.get(category, "?"), _letters(stem)
    return _USUAL if letter.upper() in letters else _RARE if letter in letters else None


def _is_verb(stem: str) -> bool:
    return any(_cost(stem, category) for category in VERBS)


def _is_known(spelt: str) -> bool:
    stems = [spelt, *morphology.singulars(spelt)]
    stems += [stem for stem, _ in morphology.verb_analyses(spelt) if _is_verb(stem)]
    stems += [stem for stem, _ in morphology.adjective_analyses(spelt) if _cost(stem, "adjective")]
    return any(map(_letters, stems))


def _letters(spelt: str) -> str:
    listed = _table().get(spelt, "").partition(" ")[0]
    return listed or ("N" if "_" not in spelt and wordnet.senses(spelt) else "")


@cache
def _table() -> dict[str, str]:
    lines = gzip.decompress((DATA / "word-classes.txt.gz").read_bytes()).decode().split("\n")
    return dict(line.split(" ", 1) for line in lines)
