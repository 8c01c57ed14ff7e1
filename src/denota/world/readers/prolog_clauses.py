"""The clauses of a Prolog file, and the terms of those that are plain facts. Nothing is run."""

import math
import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from denota.errors import DenotaError
from denota.world.facts import Number

_ESCAPE = r"\\(?:x[0-9a-fA-F]+\\?|[0-7]+\\?|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)"
_QUOTED = "|".join(rf"{mark}(?:[^{mark}\\]++|{_ESCAPE}|{mark}{mark})*+{mark}" for mark in "'\"`")
_CHARACTER = rf"0'(?:{_ESCAPE}|''|.)"
_COMMENT = r"%[^\n]*+|/\*.*?\*/"
_LAYOUT = rf"(?:\s++|{_COMMENT})*+"
_SYMBOL = r"(?:(?!/\*)[-+*/\\^<>=~:.?@#&$])"
_END = r"\.(?=[\s%]|/\*|\Z)"
_PLAIN_ATOM = r"(?:[a-z]\w*+|'[^'\\,]++')"
# A fact about plain atoms, which most clauses are; or else any text up to a full stop.
_CLAUSE = re.compile(
    rf"{_LAYOUT}(([a-z]\w*+)\(({_PLAIN_ATOM}(?:, ?{_PLAIN_ATOM})*+)\)(?={_END})"
    rf"|(?:{_CHARACTER}|[0-9]+'\w+|[\w\s(),]++(?!')|[\w\s(),]|{_QUOTED}|{_COMMENT}"
    rf"|(?!{_END}){_SYMBOL}++|[^'\"`./])*+)({_END})?",
    re.DOTALL,
)
_NUMBER = (
    rf"-?(?:{_CHARACTER}|0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+"
    r"|[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)"
)
_NAME = re.compile(rf"[^\W\d]\w*|{_QUOTED}", re.DOTALL)
_ARGUMENT = re.compile(
    rf"{_LAYOUT}(?:({_NUMBER})|({_NAME.pattern}|{_SYMBOL}+)){_LAYOUT}([,)])", re.DOTALL
)
_TOKEN = re.compile(rf"{_CHARACTER}|{_QUOTED}|{_COMMENT}|:-|-->|\w+|\S", re.DOTALL)
_CONTROLS = dict(zip("abfnrtves\n", [*"\a\b\f\n\r\t\v\x1b ", ""], strict=True))


class Clause(NamedTuple):
    start: int
    """Where it begins in the text."""
    text: str
    name: str
    """Empty for a directive, or for a clause that begins with no name."""
    terms: Sequence[str | Number] | None
    """Its atoms and numbers, or None if it is more than a fact about those."""


def clauses(text: str, path: str) -> Iterator[Clause]:
    for found in _CLAUSE.finditer(text):
        written, name, atoms, end = found.groups()
        if name:
            terms = atoms.replace(", ", ",").replace("'", "").split(",")
            yield Clause(found.start(1), written, name, terms)
        elif end:
            yield _clause(found.start(1), written, text, path)
        elif written or found.end() < len(text):
            cause = "this clause does not end; look for a missing full stop, quotation mark or */"
            raise refusal(cause, text, found.start(1), path)


def refusal(cause: str, text: str, at: int, path: str) -> DenotaError:
    start = text.rfind("\n", 0, at) + 1
    line = text[start : start + 1000].partition("\n")[0]
    return DenotaError(cause, path, text.count("\n", 0, at) + 1, at - start + 1, line)


def places(clause: Clause) -> int:
    """How many arguments the head has, in a clause that is no plain fact."""
    depth, count = 0, 0
    for token in _TOKEN.findall(clause.text)[1:]:
        depth += (token in "([{") - (token in ")]}")
        if depth == 0:
            break
        count += depth == 1 and token in "(,"
    return count


def _clause(start: int, written: str, text: str, path: str) -> Clause:
    functor = _NAME.match(written)
    name = functor and _atom(functor[0])
    if not (functor and name):
        return Clause(start, written, "", None)
    terms: list[str | Number] = []
    at, mark = functor.end() + 1, written[functor.end() : functor.end() + 1]
    while mark == ("," if terms else "(") and (found := _ARGUMENT.match(written, at)):
        term = _number(found[1]) if found[1] else _atom(found[2])
        if term is None:
            break
        terms.append(term)
        at, mark = found.end(), found[3]
    if terms and mark == ")" and at == len(written):
        return Clause(start, written, name, terms)
    tokens = [t for t in _TOKEN.finditer(written) if not t[0].startswith(("%", "/*"))]
    if sum((token[0] in "([{") - (token[0] in ")]}") for token in tokens):
        raise refusal("the brackets of this clause do not match", text, start, path)
    rest = [token for token in tokens if token.start() >= at]
    if terms and mark == ")" and rest and (rest[0][0] == "," or _is_fact_like(written, rest[0])):
        cause = "expected a full stop before this: each fact ends with one"
        raise refusal(cause, text, start + rest[0].start(), path)
    return Clause(start, written, name, terms if terms and mark == ")" and not rest else None)


def _is_fact_like(written: str, token: re.Match[str]) -> bool:
    return bool(_NAME.fullmatch(token[0])) and written[token.end() : token.end() + 1] == "("


def _atom(token: str) -> str | None:
    """None for a variable, a list of codes or the empty atom, none of which can be an id."""
    mark = token[0]
    if mark in "'\"":
        inner = token[1:-1]
        if "\\" in inner or mark in inner:
            inner = re.sub(rf"{_ESCAPE}|{mark}{mark}", _unescaped, inner, flags=re.DOTALL)
        return inner or None
    return None if mark in "_`" or mark.isupper() else token


def _unescaped(found: re.Match[str]) -> str:
    code = found[0][1:]
    if code[0] in "01234567" or (code[0] in "xuU" and len(code) > 1):
        point = int(code.strip("xuU\\"), 8 if code[0].isdigit() else 16)
        return chr(point) if point <= sys.maxunicode and point >> 11 != 0x1B else "\ufffd"
    return _CONTROLS.get(code, code)


def _number(token: str) -> Number | None:
    digits, sign = token.removeprefix("-"), -1 if token[0] == "-" else 1
    if digits.startswith("0'"):
        letter = re.sub(rf"{_ESCAPE}|''", _unescaped, digits[2:], flags=re.DOTALL)
        return sign * ord(letter) if letter else None
    if digits[1:2] in ("x", "o", "b"):
        return sign * int(digits, 0) if len(digits) < 200 else None
    if not math.isfinite(number := float(token)):
        return None
    return int(token) if digits.replace("_", "").isdecimal() else number
