"""English with no world: the readings of a sentence, and of an argument as a whole."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from denota.english.analysis import DISAGREES, analyse_with, words_of
from denota.english.categories import CONTENT, DISAGREEMENT, VERBS
from denota.english.dictionary_words import DictionaryWords
from denota.english.doubts import doubts_about
from denota.english.lexicon import Lexicon
from denota.english.lexicon_file import FUNCTION_WORDS, NO_WORLD, Lexicons, read_lexicon
from denota.english.morphology import is_present_participle
from denota.english.normal_form import inversions, reading_key
from denota.english.phrases import Phrase
from denota.english.presupposition import presuppositions
from denota.english.prover_form import for_prover
from denota.english.syntax import OutsideFragmentError
from denota.errors import DenotaError, LimitError
from denota.logic.formula import Atom, Expression
from denota.logic.variables import free_variables, subexpressions

MAX_WAYS = 64
_WAYS_SOUGHT = 500

_Link = frozenset[Expression]


class Argument(NamedTuple):
    readings: list[tuple[Expression, ...]]
    """The likeliest ways to read all of it, each with a formula for each sentence."""
    alternatives: list[list[Expression]]
    """Every reading of each sentence, the plainest first."""
    doubts: dict[str, str]
    """Verdicts that these formulas are too coarse to support, each with the reason."""
    notes: list[str]


class _Choice(NamedTuple):
    phrase: Phrase
    formula: Expression
    links: frozenset[_Link]


def read_sentence(text: str, lexicon: Lexicons = None) -> list[Expression]:
    """The formula of each reading, the plainest first."""
    return [choice.formula for choice in _choices(_lexicon(lexicon, text), text)]


def read_argument(
    sentences: Sequence[str], lexicon: Lexicons = None, concludes: bool = True
) -> Argument:
    """Sentences read with surface scope, and so that the same words are bracketed alike in all.

    The last sentence is the conclusion, if `concludes`.
    """
    words = _lexicon(lexicon, " ".join(sentences))
    choices = [_choices(words, text) for text in sentences]
    for text, own in zip(sentences, choices, strict=True):
        if own[0].phrase.type != "t":
            raise DenotaError("an argument is made of statements, and this is none", text=text)
    likeliest = list(map(_likeliest, choices))
    possible = [frozenset[_Link]().union(*(one.links for one in own)) for own in likeliest]
    conflicts = partial(_conflicts, possible=possible)
    ways: list[tuple[_Choice, ...]] = [()]
    for own in likeliest:
        ways = sorted(((*way, one) for way in ways for one in own), key=conflicts)[:_WAYS_SOUGHT]
    best = [way for way in ways if conflicts(way) == conflicts(ways[0])]
    if len(best) > MAX_WAYS:
        raise LimitError(f"this argument can be read in more than {MAX_WAYS} ways")
    return Argument(
        [tuple(choice.formula for choice in way) for way in best],
        [[choice.formula for choice in own] for own in choices],
        doubts_about([(choice.phrase, choice.formula) for choice in best[0]], concludes),
        [DISAGREES] if any(own[0].phrase.cost >= DISAGREEMENT for own in choices) else [],
    )


def _lexicon(given: Lexicons, text: str) -> Lexicon:
    return Lexicon(read_lexicon(given, base=(FUNCTION_WORDS, NO_WORLD)), DictionaryWords(text))


def _choices(lexicon: Lexicon, text: str) -> list[_Choice]:
    found: dict[str, _Choice] = {}
    phrases, _, donkey = analyse_with(lexicon, text, {})
    if donkey:  # a verdict about the other readings alone would mislead
        raise OutsideFragmentError(f"{donkey}; donkey anaphora is outside the fragment", text=text)
    for phrase in phrases:
        assert phrase.term is not None
        formula = for_prover(phrase.term)
        found.setdefault(reading_key(formula), _Choice(phrase, formula, _links(formula)))
    return list(found.values())


def _likeliest(choices: Sequence[_Choice]) -> list[_Choice]:
    """Surface scope; then definites that depend on no quantifier; then generic subjects."""

    def oddness(choice: _Choice) -> tuple[int, int, int]:
        dependent = (free_variables(found.local) for found in presuppositions(choice.formula))
        misses = map(_misses_generic, choice.phrase.walk())
        return inversions(choice.phrase), sum(map(bool, dependent)), sum(misses)

    least = min(map(oddness, choices))
    return [choice for choice in choices if oddness(choice) == least]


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


def _links(formula: Expression) -> frozenset[_Link]:
    """The formula's words, and the pairs of them that are said of one thing."""
    said: dict[Expression, set[Expression]] = {}
    for atom in (part for part in subexpressions(formula) if isinstance(part, Atom)):
        for argument in atom.arguments:
            inner = (part.predicate for part in subexpressions(argument) if isinstance(part, Atom))
            said.setdefault(argument, set()).update([atom.predicate, *inner])
    return frozenset(frozenset(pair) for words in said.values() for pair in product(words, words))


def _conflicts(way: Sequence[_Choice], possible: Sequence[frozenset[_Link]]) -> int:
    """How often one sentence makes a link that another could make, and does not."""
    made = frozenset[_Link]().union(*(choice.links for choice in way))
    return sum(len(made & could - one.links) for one, could in zip(way, possible, strict=False))
