"""How logic is written: its signs, when a word needs quotes, and the escapes inside them."""

import re
import sys
from typing import Literal

from denota.logic.formula import Word

TRUTHS = {"true": True, "⊤": True, "false": False, "⊥": False}
QUANTIFIER_WORDS = frozenset(
    {"all", "forall", "exists", "exist", "some", "every", "no", "most", "the"}
    | {"exactly", "at_least", "at_most"}
)
FUNCTIONS = frozenset({"abs", "sqrt", "log", "exp", "min", "max", "round"})
_RESERVED = QUANTIFIER_WORDS | {"not", "true", "false"}

_PLAIN = re.compile(
    r"[0-9]+\.[0-9]+|(?![λι]([A-Z]|[^\W\d]\d*(\b|[_λ])))\w+([-']\w+)*(\.[nvasrNVASR]\.[0-9]{2,})?"
)
_NAME = re.compile(r"(.+?)(?:(\.[nvasr]\.[0-9]{2,})|\.([na]))?", re.DOTALL | re.IGNORECASE)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)|''", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\\": "\\", "'": "'", '"': '"'}


def is_variable_name(text: str) -> bool:
    """Whether Prolog would take the text for a variable."""
    return bool(re.fullmatch(r"[A-Z_]\w*", text))


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]+(\.[0-9]+)?", text))


def word(text: str, tag: Literal["n", "a"] | None = None) -> Word:
    """The word for a label or an id, quoted only if it could be taken for something else."""
    mistakable = tag is None and (
        text in _RESERVED or is_variable_name(text) or re.fullmatch(r"[^\W\d]\d*", text)
    )
    return Word(text, tag, bool(mistakable) or not _PLAIN.fullmatch(text))


def read_word(token: str) -> Word:
    """The word that a NAME token spells. Raises ValueError for an unknown escape."""
    match = _NAME.fullmatch(token)
    assert match
    stem, sense, letter = match.groups()
    quoted = stem[0] in "'\""
    if quoted:
        stem = _ESCAPE.sub(lambda found: _unescape(found, token[0]), stem[1:-1])
    tag: Literal["n", "a"] | None = None if not letter else "n" if letter in "nN" else "a"
    return Word(stem + (sense or ""), tag, quoted)


def _unescape(found: re.Match[str], quote: str) -> str:
    if (code := found[1]) is None:
        return "'" if quote == "'" else "''"
    if code in _ESCAPED:
        return _ESCAPED[code]
    if len(code) > 1 and (point := int(code[1:], 16)) <= sys.maxunicode and point >> 11 != 0x1B:
        return chr(point)  # anything but a surrogate, which UTF-8 cannot carry
    raise ValueError(found[0])


def write_word(label: Word) -> str:
    text = label.text
    if label.quoted or not _PLAIN.fullmatch(text):
        text = "'" + "".join(map(_escape, text)) + "'"
    return f"{text}.{label.tag}" if label.tag else text


def _escape(letter: str) -> str:
    if letter in "\\'":
        return "\\" + letter
    if letter.isprintable():
        return letter
    return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"
