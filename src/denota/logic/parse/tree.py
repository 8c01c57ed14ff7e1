"""Looking into the tree that the grammar gives, before any name in it has a meaning."""

import re
from collections.abc import Container, Iterator
from typing import TypeAlias

from lark import Token, Tree

from denota.logic.spelling import QUANTIFIER_WORDS, is_variable_name
from denota.logic.types import LETTERS

Node: TypeAlias = Tree[Token] | Token
AGGREGATES = ("sum", "mean", "min", "max")
TYPED = re.compile(rf"([^\W_]+)_([<⟨][<>⟨⟩,\s{LETTERS}]*[>⟩]|[{LETTERS}]+\b)|(\w+)")


def parts_of(node: Node) -> list[Node]:
    assert isinstance(node, Tree)
    return [part for part in node.children if not (isinstance(part, Token) and part == ",")]


def is_rule(node: Node, kind: str) -> bool:
    return isinstance(node, Tree) and node.data == kind


def is_call(node: Node, names: Container[str], arity: int | None = None) -> bool:
    if not is_rule(node, "call") or not isinstance(head := parts_of(node)[0], Token):
        return False
    return head in names and arity in (None, len(parts_of(node)) - 1)


def open_names(node: Node) -> Iterator[str]:
    """Prolog variables met outside any `forall` or `aggregate_all` and any binder of theirs."""
    waiting = [(node, frozenset("_"))]
    while waiting:
        node, bound = waiting.pop()
        if isinstance(node, Token):
            if node.type == "NAME" and is_variable_name(node) and node not in bound:
                yield str(node)
        elif is_call(node, ["aggregate_all"], 3):
            waiting.append((parts_of(node)[3], bound))
        elif is_call(node, AGGREGATES, 2) and is_rule(parts_of(node)[2], "set"):
            waiting.append((parts_of(node)[2], bound))
        elif not _is_prolog_forall(node):
            parts = parts_of(node)
            tokens = [part for part in parts if isinstance(part, Token)]
            if is_rule(node, "call") and isinstance(parts[0], Token):
                binds = parts.pop(0) in QUANTIFIER_WORDS or tokens[0] == "count"
                bound = bound.union(tokens[1:] if binds and len(tokens) <= len(parts) else ())
            for token in tokens:
                if token.type in ("VARIABLES", "MEMBERS"):
                    bound = bound.union(*((found[0], found[1]) for found in TYPED.finditer(token)))
            waiting += [(part, bound) for part in parts]


def _is_prolog_forall(node: Node) -> bool:
    if not is_rule(node, "call") or len(parts := parts_of(node)) != 3:
        return False
    return parts[0] == "forall" and isinstance(parts[1], Tree)
