"""One line of logical forms, read by the Lark grammar."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput

from denota.errors import DenotaError
from denota.files.resources import GRAMMAR
from denota.world.facts import Number

Notation = Literal["plain", "tagged"]

MOST_PLACES = 32
FACT, DECLARATION, HEADING, OPEN_SITUATION, CLOSE_SITUATION, OPEN_ENTITY, CLOSE_ENTITY = range(7)

_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\([\\'\"])")
_CONTEXT = 300
_SURROGATES = range(0xD800, 0xE000)
# Facts of the commonest kind differ only in their words, so Lark need see just their line's shape.
_SIMPLE_FACT = re.compile(
    r"(?<!\S)(?![\w|-]*\.[^(]*\([^)]*(?:,|\) ?=))"
    r"([a-z][\w|.-]*)\(([^\W_]\w*(?:, ?[^\W_]\w*){0,3})\)"
    r"(?: ?= ?(-?[0-9]{1,18}(?:\.[0-9]+)?))?(?=\s|,(?![0-9])|$)",
    re.ASCII,
)
_BRACKETED_HEADING = re.compile(r"\[(s|scene|situation)_?[0-9]+\]\s*", re.IGNORECASE)
_TYPE_TAG = re.compile(r"\.n(\.[0-9]+)?$")
_NUMBERED_HEADING = re.compile(r"[A-Za-z]*[0-9]+(?=\s|$)")
_STAND_IN, _A_HEADING = "\ue000", "S1"
_NOT_SIMPLE = re.compile(f"['\"‘“{_STAND_IN}]")

# Each pattern is sought in the line, with a line feed put where the parser stopped.
_HINTS = {
    r"[(,]\s*\n[-+−]\.?[0-9]": "a number follows `=`, as in temperature(oslo) = -3",
    r"(^|[\s,&∧])not\s+\n|\n([¬~!-]|\\\+)": "a world states only what is true; the rest is false",
    r"\n(:-|->|→)": "a world holds facts only; give rules in a rule file, with --rules",
    r"\)\s*\n=": "expected a number after `=`, as in 1200.5; for an id write a relation, r(a, b)",
    r"^\s*\n?<": "expected <situation id=…>, <entity id=…> or a closing tag",
    r"^[^(]*$": "expected a fact such as dog.n(fido), a situation such as `S1` or `park:`, or # …",
    r"\([^)]*\n[^)]*$": "a `(` is not closed",
    r"\([^)]*\n": "expected ids between commas; quote an id that holds a space or a mark",
    r"\)\s*\n": "facts are joined by `,`, `&` or `∧`",
    r"\w \n\w": "a label with a space needs quotes or `_`, and a situation's name ends with `:`",
}


class Item(NamedTuple):
    kind: int
    label: str = ""
    terms: tuple[str | Number, ...] = ()
    """Ids are strings, and values are numbers."""


def parse_line(line: str, notation: Notation) -> list[Item]:
    """What the line states. An error has its column, but no file or line number."""
    if alone := _SIMPLE_FACT.fullmatch(line.lstrip(" \t")):
        return [_fact(*alone.groups())]
    if _NOT_SIMPLE.search(line):
        return parse_exactly(line, notation)
    heading = _NUMBERED_HEADING.match(line) if notation == "plain" else None
    parts = _SIMPLE_FACT.split(_A_HEADING + line[heading.end() :] if heading else line)
    shape = _parse_shape(f"{_STAND_IN}(0)".join(parts[::4]), notation)
    if shape is None or (heading and shape[:1] != [(HEADING, "", (_A_HEADING,))]):
        return parse_exactly(line, notation)
    facts = zip(parts[1::4], parts[2::4], parts[3::4], strict=True)
    items = [_fact(*next(facts)) if item.label == _STAND_IN else item for item in shape]
    return [Item(HEADING, "", (heading[0],)), *items[1:]] if heading else items


def parse_exactly(line: str, notation: Notation) -> list[Item]:
    if _BRACKETED_HEADING.fullmatch(line):
        cause = "brackets state an entity; a situation's heading is written without them"
        raise DenotaError(cause, column=1, text=line)
    try:
        items: list[Item] = _parser().parse(line, start=notation)  # type: ignore[assignment]
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", None) == "$END"
        column = len(line.rstrip()) + 1 if at_end else error.column
        raise DenotaError(_cause(line, column), column=column, text=line) from None
    except DenotaError as error:
        error.text = line
        raise
    return items


def quote(text: str) -> str:
    """The inverse of a QUOTED token."""
    escaped = re.sub(r"[\\']", r"\\\g<0>", text)
    return "'{}'".format("".join(map(_visible, escaped)))


def _visible(letter: str) -> str:
    return letter if letter.isprintable() or ord(letter) > 0xFFFF else f"\\u{ord(letter):04x}"


@lru_cache(maxsize=4096)
def _parse_shape(shape: str, notation: Notation) -> list[Item] | None:
    """None unless each stand-in is read as a whole fact, or lies in a comment."""
    with suppress(DenotaError):
        items = parse_exactly(shape, notation)
        others = (item for item in items if item != (FACT, _STAND_IN, ("0",)))
        if not any(_STAND_IN in str(text) for item in others for text in (item.label, *item.terms)):
            return items
    return None


def _fact(label: str, arguments: str, value: str | None) -> Item:
    ids = tuple(arguments.replace(" ", "").split(","))
    return Item(FACT, label, ids if value is None else (*ids, _number(value)))


def _number(text: str) -> Number:
    text = text.replace("−", "-")
    number = float(text)
    return int(text) if abs(number) < 2**63 and re.fullmatch("[-+]?[0-9]{1,19}", text) else number


def _cause(line: str, column: int) -> str:
    marked = f"{line[: column - 1][-_CONTEXT:]}\n{line[column - 1 :][:_CONTEXT]}"
    hints = (hint for pattern, hint in _HINTS.items() if re.search(pattern, marked))
    return next(hints, "expected a fact such as dog.n(fido) or on(1, 2); quote an odd label")


def _text(token: Token) -> str:
    if token.type not in ("QUOTED", "SPACED"):
        return str(token)
    inner = token[1:-1]
    pattern = f"{_ESCAPE.pattern}|'(')" if token[0] == "'" else _ESCAPE
    return re.sub(pattern, _unescaped, inner)


def _unescaped(match: re.Match[str]) -> str:
    if match[1] is None:
        return match[0][1]
    return match[0] if int(match[1], 16) in _SURROGATES else chr(int(match[1], 16))


def _id(token: Token) -> str:
    if not (name := _text(token)):
        raise DenotaError("an id cannot be empty", column=token.column)
    return name


def _term(token: Token) -> str | Number:
    if token.type != "VALUE":
        return _id(token)
    if not math.isfinite(number := _number(token[1:].strip())):
        raise DenotaError("this number is too large", column=token.column)
    return number


def _tag(kind: int) -> Callable[[object, list[Token]], Item]:
    return lambda _, tokens: Item(kind, "", tuple(map(_id, tokens)))


class _Items(Transformer[Token, list[Item]]):
    open_situation, close_situation = _tag(OPEN_SITUATION), _tag(CLOSE_SITUATION)
    open_entity, close_entity = _tag(OPEN_ENTITY), _tag(CLOSE_ENTITY)

    def plain(self, items: list[Item]) -> list[Item]:
        return items

    tagged = plain

    def heading(self, tokens: list[Token]) -> Item:
        (token,) = tokens
        return Item(HEADING, "", (_id(token) if token.type == "QUOTED" else token.rstrip(" \t:"),))

    def fact(self, tokens: list[Token]) -> Item:
        opening = next(at for at, token in enumerate(tokens) if token.type == "OPENING")
        label, arguments = "".join(map(_text, tokens[:opening])), tokens[opening + 1 :]
        blanks = [token for token in arguments if token == "_"]
        if len(arguments) > MOST_PLACES:
            cause = f"a relation has at most {MOST_PLACES} places"
            raise DenotaError(cause, column=arguments[MOST_PLACES].column)
        if len(blanks) == len(arguments):
            return Item(DECLARATION, label, ("_",) * max(1, len(blanks)))
        if blanks:
            cause = "`_` declares a word, as in chases(_, _); a fact needs an id in every place"
            raise DenotaError(cause, column=blanks[0].column)
        is_one_id = len(arguments) == 1 and arguments[0].type != "VALUE"
        if not is_one_id and tokens[0].type != "QUOTED" and _TYPE_TAG.search(label):
            cause = "a type is said of one entity at a time, as in dog.n(fido), dog.n(rex)"
            raise DenotaError(cause, column=arguments[:2][-1].column)
        return Item(FACT, label, tuple(map(_term, arguments)))


@cache
def _parser() -> Lark:
    grammar = (GRAMMAR / "logical_forms.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", start=["plain", "tagged"], transformer=_Items())
