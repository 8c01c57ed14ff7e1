"""English with no world: the readings of a sentence, and of an argument as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from denota.english.analysis import DISAGREES, analyse_with
from denota.english.categories import DISAGREEMENT
from denota.english.dictionary_words import DictionaryWords
from denota.english.doubts import doubts_about
from denota.english.gapping import has_gap
from denota.english.lexicon import Lexicon
from denota.english.lexicon_file import FUNCTION_WORDS, NO_WORLD, Lexicons, read_lexicon
from denota.english.normal_form import reading_key
from denota.english.preferences import Choice, choice_of, likeliest_ways
from denota.english.prover_form import for_prover
from denota.english.syntax import OutsideFragmentError
from denota.errors import DenotaError
from denota.logic.formula import Expression


class Argument(NamedTuple):
    readings: list[tuple[Expression, ...]]
    """The likeliest ways to read all of it, each with a formula for each sentence."""
    alternatives: list[list[Expression]]
    """Every reading of each sentence, the plainest first."""
    doubts: dict[str, str]
    """Verdicts that these formulas are too coarse to support, each with the reason."""
    notes: list[str]


def read_sentence(text: str, lexicon: Lexicons = None) -> list[Expression]:
    """The formula of each reading, the plainest first."""
    return [choice.formula for choice in _choices(_lexicon(lexicon, text), text)]


def read_argument(
    sentences: Sequence[str], lexicon: Lexicons = None, concludes: bool = True
) -> Argument:
    """Sentences read with surface scope, and so that the same words are bracketed alike in all.

    The last sentence is the conclusion, if `concludes`.
    """
    words = _lexicon(lexicon, "\n".join(sentences))
    choices = [_choices(words, text) for text in sentences]
    for text, own in zip(sentences, choices, strict=True):
        if own[0].phrase.type != "t":
            raise DenotaError("an argument is made of statements, and this is none", text=text)
    best = likeliest_ways(choices)
    return Argument(
        [tuple(choice.formula for choice in way) for way in best],
        [[choice.formula for choice in own] for own in choices],
        doubts_about([(choice.phrase, choice.formula) for choice in best[0]], concludes),
        [DISAGREES] if any(own[0].phrase.cost >= DISAGREEMENT for own in choices) else [],
    )


def _lexicon(given: Lexicons, text: str) -> Lexicon:
    return Lexicon(read_lexicon(given, base=(FUNCTION_WORDS, NO_WORLD)), DictionaryWords(text))


def _choices(lexicon: Lexicon, text: str) -> list[Choice]:
    found: dict[str, Choice] = {}
    phrases, _, donkey = analyse_with(lexicon, text, {})
    if donkey:  # a verdict about the other readings alone would mislead
        raise OutsideFragmentError(f"{donkey}; donkey anaphora is outside the fragment", text=text)
    if any(map(has_gap, phrases)):
        cause = "gapping is outside the fragment; repeat the verb after the conjunction"
        raise OutsideFragmentError(cause, text=text)
    for phrase in phrases:
        assert phrase.term is not None
        formula = for_prover(phrase.term)
        found.setdefault(reading_key(formula), choice_of(phrase, formula))
    return list(found.values())
