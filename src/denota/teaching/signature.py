"""The words of an exercise's keys, and the spellings that count as those words."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from denota.english.morphology import singulars, verb_analyses
from denota.logic.formula import Atom, Expression, Variable, Word
from denota.logic.inference import annotate
from denota.logic.spelling import is_number, word, write_word
from denota.logic.types import Type, uncurried
from denota.logic.variables import children, map_children, subexpressions
from denota.world.labels import synset_type, tidy


class Signature:
    """Case, tags and inflection count only where the keys need them to tell two words apart.

    Each word gets a label of its own, and `types` has its one type once `add_key` has seen it.
    """

    def __init__(self, keys: Sequence[Expression]) -> None:
        uses = [use for key in keys for use in words_of(key)]
        nouns, adjectives = ({_plain(w) for w, _ in uses if w.tag == tag} for tag in "na")
        self._tagged = nouns & adjectives
        self.types: dict[str, Type] = {}
        if any(is_holds(part) for key in keys for part in subexpressions(key)):
            self.types["holds"] = ("e", ("t", "t"))
        self._labels: dict[str, dict[int, str]] = {}
        for label, places in sorted(uses, key=lambda use: -use[1]):
            own = self._labels.setdefault(spelt := self._spelt(label), {})
            if not own:
                own[places] = spelt
            elif places or len(spelt) == 1:  # J(j), or eat(x) beside eat(x, y)
                own.setdefault(places, f"{spelt}_{places}")
        self._capitals = {self.label(*use) for use in uses if re.fullmatch("[A-Z]", use.word.text)}

    def add_key(self, key: Expression, expected: Type | None) -> Type:
        """Learn the types of a respelt key's words, and give its own."""
        typed = annotate(key, self.types, expected)
        self.types |= typed.constants
        return typed.type

    def label(self, given: Word, places: int) -> str | None:
        spelt = self._spelt(given)
        if spelt not in self._labels:
            alike = [other for other in self._labels if self._may_stand_for(spelt, other)]
            if len(alike) != 1:
                return None
            spelt = alike[0]
        return self._labels[spelt].get(places, spelt)

    def has(self, spelt: str) -> bool:
        return spelt in self._labels

    def places(self, given: Word, places: int) -> int:
        """How many arguments a word takes in the keys."""
        return len(uncurried(self.types.get(self.label(given, places) or "", "e"))[0])

    def strangers(self, formula: Expression) -> list[str]:
        """The formula's words that the keys do not have."""
        found = (use for use in words_of(formula) if not self.label(*use))
        return list(dict.fromkeys(_with_places(_plain(label), places) for label, places in found))

    def respelt(self, formula: Expression) -> Expression:
        return map_uses(formula, lambda label, n: Word(self.label(label, n) or label.text))

    def __str__(self) -> str:
        words = (
            (
                spelt.upper() if label in self._capitals else spelt,
                len(uncurried(self.types.get(label, "e"))[0]),
            )
            for spelt, labels in self._labels.items()
            for label in labels.values()
        )
        return ", ".join(_with_places(*pair) for pair in sorted(words))

    def _may_stand_for(self, spelt: str, known: str) -> bool:
        """A predicate may be inflected, and a name cut to its initial, as j for john."""
        if any(self._labels[known]) or isinstance(self.types.get(known), tuple):
            return bool(stems(spelt) & stems(known))
        return spelt == known[0] and spelt < "u"

    def _spelt(self, label: Word) -> str:
        plain = _plain(label)
        return f"{plain}.{label.tag or 'a'}" if plain in self._tagged else plain


class Use(NamedTuple):
    word: Word
    places: int


def words_of(formula: Expression) -> Iterator[Use]:
    """Each word but the numbers, with the number of arguments that it is given."""
    parts = children(formula)
    if isinstance(formula, Word) and not is_number(formula.text):
        yield Use(formula, 0)
    elif isinstance(formula, Atom) and isinstance(formula.predicate, Word):
        yield Use(formula.predicate, len(parts := parts[1:]))
    for part in parts:
        yield from words_of(part)


def is_holds(part: Expression) -> bool:
    """Whether this is `holds(S, F)`, and not the verb."""
    match part:
        case Atom(Word("holds"), [_, sentence]):
            return not isinstance(sentence, Word | Variable)
    return False


def map_uses(formula: Expression, change: Callable[[Word, int], Expression]) -> Expression:
    if isinstance(formula, Word):
        return formula if is_number(formula.text) else change(formula, 0)
    if isinstance(formula, Atom) and isinstance(formula.predicate, Word):
        predicate = change(formula.predicate, len(formula.arguments))
        assert isinstance(predicate, Word)
        return Atom(predicate, tuple(map_uses(part, change) for part in formula.arguments))
    return map_children(formula, lambda part: map_uses(part, change))


def _plain(label: Word) -> str:
    return synset_type(tidy(label.text)) or tidy(label.text)


def stems(spelt: str) -> set[str]:
    """`chase` for chases and chasing, and `look_at` for looks_at."""
    head, gap, rest = spelt.partition("_")
    found = {head, *singulars(head), *(stem for stem, _ in verb_analyses(head))}
    return {stem + gap + rest for stem in found} if len(head) > 1 else {spelt}


def _with_places(spelt: str, places: int) -> str:
    name = spelt if re.fullmatch(r"\w+(\.[na])?", spelt) else write_word(word(spelt))
    return f"{name}({', '.join('_' * places)})" if places else name
