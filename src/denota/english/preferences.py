"""Which of its readings each sentence has, where it stands in an argument."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from denota.english.analysis import words_of
from denota.english.categories import CONTENT, VERBS
from denota.english.morphology import is_present_participle
from denota.english.normal_form import inversions, reading_key
from denota.english.phrases import SET, Phrase
from denota.english.presupposition import presuppositions
from denota.errors import LimitError
from denota.logic.formula import Atom, Expression, Word
from denota.logic.variables import free_variables, subexpressions

MAX_WAYS = 64
_WAYS_SOUGHT = 500

_Link = frozenset[Expression]


class Choice(NamedTuple):
    phrase: Phrase
    formula: Expression
    links: frozenset[_Link]
    descriptions: frozenset[str]
    """One key for each definite description."""


def choice_of(phrase: Phrase, formula: Expression) -> Choice:
    descriptions = frozenset(reading_key(found.amount) for found in presuppositions(formula))
    return Choice(phrase, formula, _links(formula), descriptions)


def likeliest_ways(choices: Sequence[Sequence[Choice]]) -> list[tuple[Choice, ...]]:
    """Each way has a reading for each sentence, with the same words bracketed alike in all."""
    likeliest = list(map(_likeliest, choices))
    possible = [frozenset[_Link]().union(*(one.links for one in own)) for own in likeliest]

    def conflicts(way: Sequence[Choice]) -> tuple[int, int]:
        """Where links tie, "the race" is one race: "the race in June" would be another."""
        described = frozenset[str]().union(*(choice.descriptions for choice in way))
        return _conflicts(way, possible), len(described)

    ways: list[tuple[Choice, ...]] = [()]
    for own in likeliest:
        ways = sorted(((*way, one) for way in ways for one in own), key=conflicts)[:_WAYS_SOUGHT]
    fewest = conflicts(ways[0])
    best = [way for way in ways if conflicts(way) == fewest]
    if len(best) > MAX_WAYS:
        raise LimitError(f"this argument can be read in more than {MAX_WAYS} ways")
    return best


def _likeliest(choices: Sequence[Choice]) -> list[Choice]:
    """Surface scope; then definites that depend on no quantifier; then the usual readings."""

    def oddness(choice: Choice) -> tuple[int, int, int]:
        dependent = (free_variables(found.local) for found in presuppositions(choice.formula))
        misses = (_misses_generic(p) or _widens_class(p) for p in choice.phrase.walk())
        return inversions(choice.phrase), sum(map(bool, dependent)), sum(misses)

    scores = list(map(oddness, choices))
    least = min(scores)
    return [choice for choice, score in zip(choices, scores, strict=True) if score == least]


def _misses_generic(clause: Phrase) -> bool:
    """Whether "dogs bark" is read as "some dogs". That suits "dogs are barking" and "barked"."""
    if len(clause.children) != 2 or clause.category != "S":
        return False
    subject, predicate = clause.children
    if not (subject.has("bare") and subject.has("plural") and subject.has("existential")):
        return False
    for word in words_of(predicate):
        if word.category in ("tense", "perfect", "preposition"):
            return False
        if word.category in CONTENT:
            return not (word.category in VERBS and is_present_participle(word.text))
    return False


def _widens_class(noun: Phrase) -> bool:
    """Whether "young poets who sing" is read as young for a poet who sings, not for a poet."""
    if noun.category != "N" or len(noun.children) != 2:
        return False
    adjective, rest = noun.children
    is_superlative = any(word.category == "superlative" for word in words_of(adjective))
    if adjective.symbol != "A" or is_superlative:
        return False
    is_modified = bool(rest.children) and rest.children[-1].category in ("PP", "Rel")
    return adjective.type != SET and is_modified


def _links(formula: Expression) -> frozenset[_Link]:
    """The formula's words, and the pairs of them that are said of one thing."""
    said: dict[Expression, set[Expression]] = {}
    for atom in (part for part in subexpressions(formula) if isinstance(part, Atom)):
        for argument in atom.arguments:
            inner = (part.predicate for part in subexpressions(argument) if isinstance(part, Atom))
            said.setdefault(argument, set()).update([atom.predicate, *inner])
    names = (frozenset[Expression]({name}) for name in said if isinstance(name, Word))
    pairs = (frozenset(pair) for words in said.values() for pair in product(words, words))
    return frozenset({*names, *pairs})


def _conflicts(way: Sequence[Choice], possible: Sequence[frozenset[_Link]]) -> int:
    """How often one sentence makes a link that another could make, and does not."""
    made = frozenset[_Link]().union(*(choice.links for choice in way))
    return sum(len(made & could - one.links) for one, could in zip(way, possible, strict=False))
