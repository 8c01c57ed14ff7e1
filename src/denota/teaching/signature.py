"""The non-logical words of a formula, and formulas with those words exchanged."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from denota.english.protocols import Model
from denota.logic.formula import Atom, Compare, Expression, Size, Word
from denota.logic.spelling import word, write_word
from denota.logic.variables import free_variables, map_children, substitute
from denota.world.labels import synset_type, tidy


class Symbol(NamedTuple):
    """A predicate; or, with no places, a name."""

    label: str
    places: int

    def __str__(self) -> str:
        return f"{self.label}({', '.join('_' * self.places)})" if self.places else self.label


def map_words(formula: Expression, change: Callable[[Word, int], Expression]) -> Expression:
    """Exchange each word, given with its number of places. The numbers beside a size stay."""
    if isinstance(formula, Word):
        return change(formula, 0)
    if isinstance(formula, Atom) and isinstance(formula.predicate, Word):
        predicate = change(formula.predicate, len(formula.arguments))
        if not isinstance(predicate, Word):
            return predicate
        return Atom(predicate, tuple(map_words(part, change) for part in formula.arguments))
    if isinstance(formula, Compare) and Size in (type(formula.left), type(formula.right)):
        return map_children(formula, lambda p: p if isinstance(p, Word) else map_words(p, change))
    return map_children(formula, lambda part: map_words(part, change))


def words_of(formula: Expression) -> list[tuple[Word, int]]:
    found = []

    def record(label: Word, places: int) -> Word:
        found.append((label, places))
        return label

    map_words(formula, record)
    return found


def name_capitals(formula: Expression) -> Expression:
    """Read a free `Fido` as a name, as NLTK and textbooks do. `X` and `Y2` stay variables."""
    free = [found for found in free_variables(formula) if re.match(r"[A-Z][a-z]", found.name)]
    return substitute(formula, {variable: word(variable.name.lower()) for variable in free})


@dataclass(frozen=True)
class Signature:
    """The words of an exercise's keys. Case, tags and senses count only where the keys need it."""

    symbols: frozenset[Symbol]
    tagged: frozenset[str]

    @classmethod
    def of(cls, keys: Iterable[Expression], world: Model | None) -> "Signature":
        words = [found for key in keys for found in words_of(key)]
        nouns, adjectives = ({_plain(w) for w, _ in words if w.tag == tag} for tag in "na")
        bare = cls(frozenset(), frozenset(nouns & adjectives))
        symbols = {bare.symbol(label, places) for label, places in words if places}
        for label in (label for label, places in words if not places):
            is_id = world and label.text in world.facts.entities
            is_noun = not is_id and (label.tag or (world and world.knows(label.text)))
            if (as_noun := bare.symbol(label, 1)) not in symbols:
                symbols.add(as_noun if is_noun else bare.symbol(label, 0))
        return cls(frozenset(symbols), bare.tagged)

    def symbol(self, label: Word, places: int) -> Symbol:
        """A word's symbol. A noun in an argument, as in on(X, building), is its predicate."""
        plain = _plain(label)
        spelt = write_word(word(plain, label.tag if plain in self.tagged else None))
        if re.fullmatch(r"'[^\W\d]\d*'", spelt):  # a name such as `a` needs no quotes here
            spelt = plain
        return Symbol(spelt, 1 if not places and (spelt, 1) in self.symbols else places)

    def strangers(self, formula: Expression) -> list[Symbol]:
        """The formula's words that the keys do not have."""
        found = dict.fromkeys(self.symbol(*pair) for pair in words_of(formula))
        return [symbol for symbol in found if symbol not in self.symbols]

    def __str__(self) -> str:
        return ", ".join(map(str, sorted(self.symbols)))


def _plain(label: Word) -> str:
    return synset_type(tidy(label.text)) or tidy(label.text)
