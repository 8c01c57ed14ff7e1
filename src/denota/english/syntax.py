"""A sentence's words, their entries in the lexicon, and what to say when they make no sentence."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from denota.english.lexicon import Lexicon
from denota.english.phrases import Phrase
from denota.errors import DenotaError, LimitError
from denota.logic.mistakes import mistake

MAX_WORDS = 30

WORD = (
    r"""\w+(?=n't\b)|n't\b|(?<=\w)'s\b|(?<=s)'(?!\w)|"""
    r"""\w+(?:(?:-|'(?!s\b))\w+)*(?:\.n\.\d\d+|\.[na]\b)?|'[^'\\]+'|"[^"\\]+\""""
)
_TOKEN = re.compile(rf"(?P<word>{WORD})|[\s,]+|[.?!]+\s*$|(?P<stray>.)", re.DOTALL | re.IGNORECASE)
_QUOTED_SENTENCE = re.compile(r"""\s*(['"])(?!.* \1\w)(.+ .+)\1[.?!]*\s*""")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_CONTRACTED = {"ca": "can", "wo": "will", "sha": "shall"}
_LONGEST_ENTRY = 8
_UNTELLING = ("noun modifier", "relational noun", "adverbial preposition", "other")


class _Construction(NamedTuple):
    """Two words in a row, each with one of some categories or features, that no rule joins."""

    first: set[str]
    second: set[str]
    name: str
    instead: str


_CONSTRUCTIONS = (
    _Construction(
        {"first auxiliary", "first copula", "first perfect"},
        {"negation"},
        "a question that starts with “doesn't” or “isn't”",
        "does fido not bark",
    ),
    _Construction(
        {"preposition", "dative marker", "agent marker"},
        {"question word", "question determiner", "whose"},
        "a preposition before “whom” or “which”",
        "who does john give a book to",
    ),
    _Construction(
        {"comparative"},
        {"noun"},
        "a comparative before its noun",
        "a jockey who is taller than bill",
    ),
)


class OutsideFragmentError(DenotaError):
    """English that the grammar or the lexicon does not cover."""


class Spelt(NamedTuple):
    text: str
    position: int


@dataclass(frozen=True)
class Sentence:
    text: str
    words: list[Spelt]
    lexicon: Lexicon
    entries: dict[tuple[int, int], list[Phrase]]
    """By the numbers of the first word and of the one after the last."""

    def unknown_word(self) -> str | None:
        known = {at for start, end in self.entries for at in range(start, end)}
        return next((word.text for at, word in enumerate(self.words) if at not in known), None)

    def follows_comma(self, at: int) -> bool:
        return at < len(self.words) and self.text[: self.words[at].position].rstrip().endswith(",")

    def refusal(self) -> DenotaError | None:
        """The error for the first construction that the lexicon names as outside the fragment."""
        for start, first in enumerate(self.words):
            if any(low <= start < high - 1 or low < start < high for low, high in self.entries):
                continue  # "how" in "how many"
            for end in (start + 2, start + 1):
                if cause := self.lexicon.refusal([word.text for word in self.words[start:end]]):
                    return OutsideFragmentError(cause, column=first.position + 1, text=self.text)
        return None

    def unparsed(self) -> DenotaError:
        """The error for known words that make no sentence, with each one's categories."""
        described = []
        for (start, end), meanings in self.entries.items():
            if end == start + 1 and not self.lexicon.is_function_word(meanings[0].text):
                # Nearly any word can be a modifier or a relational noun, so those say little.
                telling = [one for one in meanings if one.category not in _UNTELLING] or meanings
                least = min(one.cost for one in telling)
                names = dict.fromkeys(one.category for one in telling if one.cost <= least + 1)
                described.append(f"{meanings[0].text}: {' or '.join(names)}")
        words = f" ({'; '.join(dict.fromkeys(described))})" if described else ""
        if lacking := " or ".join(sorted(self.lexicon.lacking)):
            words += f"; or it needs the label {lacking}, which this world does not have"
        general = OutsideFragmentError(f"this is outside the fragment of English{words}")
        return self.refusal() or self._construction() or general

    def _construction(self) -> DenotaError | None:
        def marks(at: int) -> set[str]:
            meanings = self.entries.get((at, at + 1), [])
            found = {mark for one in meanings for mark in (one.category, *one.features)}
            return found | {f"first {mark}" for mark in found if at == 0}

        for at, word in enumerate(self.words):
            for first, second, name, instead in _CONSTRUCTIONS:
                if first & marks(at) and second & marks(at + 1):
                    cause = f"{name} is outside the fragment; write it as in: {instead}"
                    return OutsideFragmentError(cause, column=word.position + 1, text=self.text)
        return None


def straightened(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_STRAIGHT_QUOTES)


def spelling(found: re.Match[str]) -> str:
    """A word as the lexicon has it, with contractions undone."""
    text = found["word"]
    if found.string[found.end() :].lower().startswith("n't"):
        return _CONTRACTED.get(text.lower(), text)
    return {"n't": "not", "'": "'s"}.get(text.lower(), text)


def look_up(text: str, lexicon: Lexicon) -> Sentence:
    text, words = straightened(text), []
    if (quoted := _QUOTED_SENTENCE.fullmatch(text)) and not lexicon.look_up([text.strip()]):
        text = quoted[2]
    for found in _TOKEN.finditer(text):
        if found["stray"]:
            cause = "this is not part of an English sentence; a formula goes to `denota query`"
            raise mistake(cause, text, found.start())
        if found["word"]:
            words.append(Spelt(spelling(found), found.start()))
        if len(words) > MAX_WORDS:
            raise LimitError(f"this sentence is longer than {MAX_WORDS} words")
    if not words:
        raise DenotaError("the sentence is empty; try one such as: every dog is black")
    entries = {
        (start, end): meanings
        for start in range(len(words))
        for end in range(start + 1, min(start + _LONGEST_ENTRY, len(words)) + 1)
        if (meanings := lexicon.look_up([word.text for word in words[start:end]]))
    }
    return Sentence(text, words, lexicon, entries)
