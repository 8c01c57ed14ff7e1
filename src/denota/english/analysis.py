"""From English, or a bracketed tree, to one analysis and one formula for each reading."""

from collections.abc import Iterator

from denota.english.brackets import analyses_of_tree, is_tree
from denota.english.categories import DISAGREEMENT
from denota.english.composition import Analyses, analyses_of
from denota.english.interpreter import located_at
from denota.english.lexicon import Lexicon
from denota.english.phrases import HERE, Phrase
from denota.english.pronouns import Assignment
from denota.english.syntax import look_up
from denota.errors import DenotaError, LimitError
from denota.logic.first_order import first_order
from denota.logic.formula import Compare, Expression, Lambda, SetOf, Variable, Word
from denota.logic.spelling import word
from denota.logic.types import places_of
from denota.logic.variables import reletter, subexpressions

MAX_READINGS = 100
DISAGREES = "the words do not agree in number, and were read as if they did"


def analyse_with(lexicon: Lexicon, text: str, assignment: Assignment) -> Analyses:
    if is_tree(text):
        return Analyses(analyses_of_tree(text, lexicon, assignment), [])
    sentence = look_up(text, lexicon)
    if unknown := sentence.unknown_word():
        raise sentence.refusal() or lexicon.unknown(unknown)
    phrases, notes, donkey = analyses_of(sentence, assignment)
    if len(phrases) > MAX_READINGS:
        raise LimitError(f"this sentence has {len(phrases)} readings; the limit is {MAX_READINGS}")
    if phrases[0].cost >= DISAGREEMENT:
        notes.append(DISAGREES)
    if any(leaf.has("timeless") for leaf in words_of(phrases[0])):
        notes.append("the past was read as the present; the lexicon `tense` tells them apart")
    if donkey:
        notes.append(f"{donkey}, so that reading (donkey anaphora) is not given")
    return Analyses(phrases, notes, donkey)


def words_of(phrase: Phrase) -> Iterator[Phrase]:
    return (part for part in phrase.walk() if not part.children)


def is_evaluable(phrase: Phrase) -> bool:
    """Whether a world can give its value: a truth value, a number, an entity or a set of tuples."""
    return phrase.type in ("e", "n") or places_of(phrase.type or "e") is not None


def formula_of(phrase: Phrase, situation: str | None = None) -> Expression:
    """What to ask a world. A term of type ⟨e,t⟩ or ⟨e,⟨e,t⟩⟩ is a set, with the subject first."""
    assert phrase.term is not None
    term, variables = phrase.term, []
    if HERE in subexpressions(term):
        if situation is None:
            raise DenotaError(
                "tenses and modals are true or false in a situation; name one, as with --in"
            )
        term = located_at(term, word(str(situation)))
    if not is_evaluable(phrase):
        return term
    while isinstance(term, Lambda):
        variables.append(term.variable)
        term = term.body
    if phrase.type == "e" and isinstance(term, Word):
        return SetOf((Variable("x"),), Compare("=", Variable("x"), term))
    return reletter(first_order(SetOf(tuple(reversed(variables)), term) if variables else term))
