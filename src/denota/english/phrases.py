"""A word or phrase under one analysis, with its meaning."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from denota.english.categories import SYMBOLS
from denota.logic.formula import Expression, Variable, Word
from denota.logic.types import Type

SET: Type = ("e", "t")
QUANTIFIER: Type = (SET, "t")
DETERMINER: Type = (SET, QUANTIFIER)

HERE = Word("here")
"""In a term, the situation in which it is evaluated."""
HOLDS = Word("holds")
"""`holds(w, F)` says that F is true in the situation w."""

_PENDING = ("polarity", "collective", "free pronoun")


class Pronoun(NamedTuple):
    """A pronoun that has yet to meet the subject of its clause, and its antecedent's index."""

    antecedent: int
    reflexive: bool


@dataclass(frozen=True)
class Phrase:
    category: str
    """A category of the lexicon, or a label such as VP."""
    text: str = ""
    type: Type | None = None
    term: Expression | None = None
    """None for a vacuous word, such as "is"."""
    features: frozenset[str] = frozenset()
    cost: int = 0
    gloss: str = ""
    """Of a determiner, how much of its noun a set must hold; of a pronoun, its subject form."""
    source: tuple[str, int] | None = None
    """The file and line of a lecturer's entry."""

    rule: str = "lexicon"
    children: tuple[Phrase, ...] = ()
    unreduced: Expression | None = None

    index: int = 0
    """Of a noun phrase: the number that its trace has, and the pronouns that it binds."""
    pronouns: frozenset[Pronoun] = frozenset()
    store: tuple[Phrase, ...] = ()
    """Quantifiers that have left a trace in this phrase, and will be raised above it."""
    position: int | None = None
    """Of a word: its place in the sentence."""

    @property
    def symbol(self) -> str:
        """Its label in a tree: N for a noun."""
        return SYMBOLS.get(self.category, self.category)

    def has(self, *features: str) -> bool:
        """Whether it has any of them."""
        return not self.features.isdisjoint(features)

    def adding(self, *features: str) -> Phrase:
        return replace(self, features=self.features.union(features))

    def without(self, features: Iterable[str]) -> Phrase:
        return replace(self, features=self.features.difference(features))

    def keeping(self, *features: str) -> Phrase:
        """With no other features, but for those that only a phrase further up can discharge."""
        return replace(self, features=self.features & {*features, *_PENDING})

    def walk(self) -> Iterator[Phrase]:
        yield self
        for child in self.children:
            yield from child.walk()


def takes_intension(type: Type) -> bool:
    return isinstance(type, tuple) and isinstance(type[0], tuple) and type[0][0] == "s"


def indexed_variable(index: int) -> Variable:
    return Variable(f"x{index}")


def trace(index: int) -> Phrase:
    return Phrase("NP", f"t{index}", "e", indexed_variable(index), rule="trace", index=index)
