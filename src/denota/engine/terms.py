"""Prolog terms in Python: writing them as text, and reading them from a worker's reply."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True, order=True)
class Var:
    name: str
    """As it was written, then `#` and a number if Denota made or renamed it."""

    @property
    def written(self) -> str:
        return self.name.partition("#")[0] or "_"


@dataclass(frozen=True)
class Literal:
    """A string, a fraction or the like, as Prolog writes it."""

    text: str


@dataclass(frozen=True)
class Compound:
    name: str
    args: tuple[Term, ...]


Term = str | int | float | Var | Literal | Compound | tuple["Term", ...]
"""A `str` is an atom, and a tuple is a list."""

_NEEDS_ESCAPE = re.compile(r"[\\'\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN = re.compile(r"[a-z0-9]\w*|[-+*/]")
_INFIX = re.compile(r"[-+*/\\^<>=.@;]+|is|mod")
_ATOM, _INTEGER, _FLOAT, _LITERAL, _VARIABLE, _LIST = range(-1, -7, -1)
_SIMPLE: dict[int, Callable[[str], Term]] = {
    _ATOM: str,
    _INTEGER: int,
    _FLOAT: float,
    _LITERAL: Literal,
    _VARIABLE: Var,
}
_serials = count()


def fresh(like: Var | None = None) -> Var:
    return Var(f"{like.written if like else ''}#v{next(_serials)}")


def compound(name: str, *args: Term) -> Term:
    return Compound(name, args) if args else name


def arguments_of(goal: Term) -> tuple[Term, ...]:
    return goal.args if isinstance(goal, Compound) else ()


def name_of(goal: Term) -> str:
    return goal.name if isinstance(goal, Compound) else goal if isinstance(goal, str) else ""


def text_of(term: Term) -> str:
    """Canonical text, with every atom quoted: nothing in a label or a name can become syntax."""
    match term:
        case str():
            return "'" + _NEEDS_ESCAPE.sub(lambda found: f"\\x{ord(found[0]):x}\\", term) + "'"
        case int() | float():
            return repr(term)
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


def map_leaves(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with each variable and constant changed."""
    match term:
        case Compound(name, args):
            return Compound(name, tuple(map_leaves(arg, change) for arg in args))
        case tuple():
            return tuple(map_leaves(item, change) for item in term)
    return change(term)


def substituted(term: Term, values: Mapping[Var, Term]) -> Term:
    return map_leaves(term, lambda leaf: values.get(leaf, leaf) if isinstance(leaf, Var) else leaf)


def decode_term(shape: list[int], texts: str) -> Term:
    """Undo `reply_text/3` of wire.pl. Prefix order read backwards needs only a stack."""
    stack: list[Term] = []
    end = len(texts)
    for kind, length in zip(shape[-2::-2], shape[::-2], strict=True):
        text = texts[end - length : end]
        end -= length
        if kind in _SIMPLE:
            stack.append(_SIMPLE[kind](text))
        else:
            start = len(stack) - (kind if kind >= 0 else _LIST - kind)
            parts = tuple(reversed(stack[start:]))
            stack[start:] = [Compound(text, parts) if kind >= 0 else parts]
    return stack[0]


def shown(term: Term, inside: bool = False) -> str:
    """About as its author would write it, for plans and proofs. Ids lose their quotes."""
    match term:
        case Var():
            return term.written
        case str():
            return term if _PLAIN.fullmatch(term) else text_of(term)
        case Compound(".", (word, tag)):
            return f"{shown(word)}.{shown(tag)}"
        case Compound(":", (_, inner)):
            return shown(inner, inside)
        case Compound("\\+", (inner,)):
            return f"\\+ {shown(inner, True)}"
        case Compound(name, args) if name == "," or (len(args) == 2 and _INFIX.fullmatch(name)):
            text = (", " if name == "," else f" {name} ").join(
                shown(arg, name_of(arg) != name and name not in (",", "is", "=")) for arg in args
            )
            return f"({text})" if inside else text
        case Compound(name, args):
            return f"{shown(name)}({', '.join(shown(a, name_of(a) in (',', ';')) for a in args)})"
        case tuple():
            return f"[{', '.join(map(shown, term))}]"
    return text_of(term)
