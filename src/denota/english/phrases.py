"""Semantic types, and the record of a word or phrase with its meaning."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from denota.logic.formula import Expression, Variable
from denota.logic.parse import parse_formula

Type: TypeAlias = str | tuple["Type", "Type"]
Number = Literal["singular", "plural"] | None

ENTITY: Type = "e"
TRUTH: Type = "t"
SET: Type = (ENTITY, TRUTH)
RELATION: Type = (ENTITY, SET)
QUANTIFIER: Type = (SET, TRUTH)
DETERMINER: Type = (SET, QUANTIFIER)

# Only the cheapest analyses of a sentence count. Each word or label costs 1, so the world's
# `on_top_of` beats on + top + of; a stretch is dearer than any length, and a slip dearer still.
STRETCH = 100
DISAGREEMENT = 10_000


@dataclass(frozen=True)
class Phrase:
    """A word or phrase under one analysis.

    A word such as "is" has no term; "not" and "and" get theirs when their operands' type is known.
    """

    label: str
    text: str = ""
    type: Type | None = None
    term: Expression | None = None
    number: Number = None
    kind: str = ""  # what rules may ask of it: "every" for a universal, "and" for that word, ...
    cost: int = 1
    gloss: str = ""  # of a determiner: how much of its noun a set must hold
    source: tuple[str, int] | None = None  # file and line of a lecturer's entry

    rule: str = "lexicon"
    children: tuple[Phrase, ...] = ()
    unreduced: Expression | None = None
    store: tuple[tuple[Variable, Phrase], ...] = ()  # quantifiers yet to take scope
    moves: int = 0  # how many were stored


def show_type(semantic_type: Type) -> str:
    if isinstance(semantic_type, str):
        return semantic_type
    return f"⟨{show_type(semantic_type[0])},{show_type(semantic_type[1])}⟩"


@cache
def term(text: str) -> Expression:
    """One of the fragment's own λ-terms."""
    return parse_formula(text)
