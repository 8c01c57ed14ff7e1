"""A sentence's words, their entries in the lexicon, and all the trees that the grammar gives."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from denota.english.lexicon import Lexicon
from denota.english.phrases import STRETCH, Phrase
from denota.errors import DenotaError, LimitError
from denota.files.resources import GRAMMAR
from denota.logic.mistakes import mistake

MAX_WORDS = 30

WORD_CLASSES = {
    "noun": "noun",
    "relnoun": "relational noun",
    "adjective": "adjective",
    "name": "name",
    "pronoun": "pronoun",
    "iverb": "intransitive verb",
    "tverb": "transitive verb",
    "gerund": "participle",
    "participle": "participle",
    "prep": "preposition",
    "det": "determiner",
    "article": "determiner",
    "be": "copula",
    "do": "auxiliary",
    "not": "negation",
    "untrue": "negation",
    "conj": "conjunction",
    "either": "conjunction",
    "if": "conjunction",
    "then": "conjunction",
    "that": "relative pronoun",
    "which": "question word",
    "what": "question word",
    "there": "expletive",
}

_LONGEST_ENTRY = 8
_TOKEN = re.compile(
    r"""(?P<word>\w+(?=n't\b)|n't\b|\w+(?:[-']\w+)*(?:\.n\.\d\d+|\.[na]\b)?|'[^'\\]+'|"[^"\\]+")"""
    r"|[\s,]+|[.?!]+\s*$|(?P<stray>.)",
    re.DOTALL | re.IGNORECASE,
)
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Spelt(NamedTuple):
    text: str
    position: int


@dataclass(frozen=True)
class Sentence:
    text: str
    words: list[Spelt]
    entries: dict[tuple[int, int], list[Phrase]]
    """By the numbers of the first word and of the one after the last."""

    def unknown_word(self) -> str | None:
        known = {at for start, end in self.entries for at in range(start, end)}
        return next((word.text for at, word in enumerate(self.words) if at not in known), None)


def look_up(text: str, lexicon: Lexicon) -> Sentence:
    text = unicodedata.normalize("NFC", text).translate(_STRAIGHT_QUOTES)
    words = []
    for found in _TOKEN.finditer(text):
        if found["stray"]:
            cause = "this is not part of an English sentence; a formula goes to `denota query`"
            raise mistake(cause, text, found.start())
        if spelt := found["word"]:
            words.append(Spelt("not" if spelt.lower() == "n't" else spelt, found.start()))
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
    return Sentence(text, words, entries)


def parse(sentence: Sentence) -> Tree[Token]:
    """All the sentence's trees in one, with `_ambig` nodes. Its tokens are the words' numbers."""
    # Terminals are positions, so that a label of several words is an ordinary rule.
    spans: dict[str, list[str]] = {name: [] for name in WORD_CLASSES}
    for (start, end), meanings in sentence.entries.items():
        for name in {meaning.label for meaning in meanings}:
            spans[name].append(" ".join(f'"{at:02}"' for at in range(start, end)))
    rules = [f"!{name}: " + (" | ".join(found) or '"none"') for name, found in spans.items()]
    grammar = (GRAMMAR / "english.lark").read_text("utf-8") + "\n".join(rules)
    parser = Lark(grammar, lexer="basic", ambiguity="explicit", maybe_placeholders=False)
    try:
        return parser.parse(" ".join(f"{at:02}" for at in range(len(sentence.words))))
    except UnexpectedInput as error:
        position = error.pos_in_stream
        at = position // 3 if position is not None and position >= 0 else len(sentence.words)
        raise unparsed(sentence, at) from None


def unparsed(sentence: Sentence, at: int | None = None) -> DenotaError:
    """The error for known words that make no sentence, with each one's classes."""
    classes = []
    for (start, end), meanings in sentence.entries.items():
        if end == start + 1 and meanings[0].term is not None:
            likely = [meaning for meaning in meanings if meaning.cost < STRETCH] or meanings
            names = dict.fromkeys(WORD_CLASSES[meaning.label] for meaning in likely)
            classes.append(f"{meanings[0].text}: {' or '.join(names)}")
    cause = f"this is outside the fragment of English ({'; '.join(dict.fromkeys(classes))})"
    if at is None:
        return DenotaError(cause)
    ended = at == len(sentence.words)
    position = len(sentence.text) if ended else sentence.words[at].position
    return mistake(cause, sentence.text, position)
