"""Prolog terms in Python: writing them as text, and reading them from a worker's reply."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Var:
    name: str


@dataclass(frozen=True)
class Literal:
    """A float, a string or the like, as Prolog writes it."""

    text: str


@dataclass(frozen=True)
class Compound:
    name: str
    args: tuple[Term, ...]


Term = str | int | Var | Literal | Compound | tuple["Term", ...]
"""A `str` is an atom, and a tuple is a list."""

_NEEDS_ESCAPE = re.compile(r"[\\'\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_ATOM, _INTEGER, _LITERAL, _VARIABLE, _LIST = -1, -2, -3, -4, -5


def compound(name: str, *args: Term) -> Term:
    return Compound(name, args) if args else name


def text_of(term: Term) -> str:
    """Canonical text, with every atom quoted: nothing in a label or a name can become syntax."""
    match term:
        case str():
            return "'" + _NEEDS_ESCAPE.sub(lambda found: f"\\x{ord(found[0]):x}\\", term) + "'"
        case int():
            return str(term)
        case Var(name):
            return "_" if name == "_" else f"V{name.encode().hex()}"
        case Literal(text):
            return text
        case Compound(name, args):
            return f"{text_of(name)}({','.join(map(text_of, args))})"
    return f"[{','.join(map(text_of, term))}]"


def subterms(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Compound | tuple):
        for part in term.args if isinstance(term, Compound) else term:
            yield from subterms(part)


def variables_of(term: Term) -> list[Var]:
    return list(dict.fromkeys(part for part in subterms(term) if isinstance(part, Var)))


def map_atoms(term: Term, change: Callable[[str], str]) -> Term:
    match term:
        case str():
            return change(term)
        case Compound(name, args):
            return Compound(change(name), tuple(map_atoms(arg, change) for arg in args))
        case tuple():
            return tuple(map_atoms(item, change) for item in term)
    return term


def decode_term(shape: list[int], texts: str) -> Term:
    """Undo `reply_text/3` of wire.pl. Prefix order read backwards needs only a stack."""
    stack: list[Term] = []
    end = len(texts)
    for kind, length in zip(shape[-2::-2], shape[::-2], strict=True):
        text = texts[end - length : end]
        end -= length
        if kind == _ATOM:
            stack.append(text)
        elif kind == _INTEGER:
            stack.append(int(text))
        elif kind in (_LITERAL, _VARIABLE):
            stack.append(Literal(text) if kind == _LITERAL else Var(text))
        else:
            start = len(stack) - (kind if kind >= 0 else _LIST - kind)
            parts = tuple(reversed(stack[start:]))
            stack[start:] = [Compound(text, parts) if kind >= 0 else parts]
    return stack[0]
