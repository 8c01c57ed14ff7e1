"""Where an argument turns on something that its formulas leave out, so that no verdict is safe."""

from collections.abc import Iterator, Sequence

from denota.english.analysis import words_of
from denota.english.categories import CONTENT, VERBS
from denota.english.morphology import is_present_participle
from denota.english.phrases import HOLDS, Phrase
from denota.english.presupposition import presuppositions
from denota.logic.formula import And, Atom, Exists, Expression, ForAll, Implies, Word
from denota.logic.reduction import nameless
from denota.logic.variables import children, subexpressions

_PRESENT = "present"


def doubts_about(readings: Sequence[tuple[Phrase, Expression]], concludes: bool) -> dict[str, str]:
    """Each verdict that should be "undecided" instead, with the reason."""
    doubts = {}
    if reason := _mixed_times([phrase for phrase, _ in readings]):
        doubts = {"entailed": reason, "contradicted": reason}
    *premises, conclusion = (formula for _, formula in readings)
    words = [word for phrase, _ in readings for word in words_of(phrase)]
    reasons = [_partial_word(words), _mixed_objects(words)]
    if concludes:
        reasons += [_new_modality(premises, conclusion), _new_number(premises, conclusion)]
    if reason := next(filter(None, reasons), None):
        doubts["neither"] = reason
    return doubts


def _partial_word(words: Sequence[Phrase]) -> str | None:
    partial = next((word for word in words if word.has("partial")), None)
    return f"the lexicon gives only part of what “{partial.text}” means" if partial else None


def _mixed_objects(words: Sequence[Phrase]) -> str | None:
    """Intransitive "John ate" and transitive "John ate an apple" have two predicates."""
    kinds: dict[str | None, str] = {}
    for verb in (word for word in words if word.category in VERBS and _label(word)):
        if kinds.setdefault(_label(verb), verb.category) != verb.category:
            return f"“{_label(verb)}” takes different objects here, and its uses are not related"
    return None


def _label(word: Phrase) -> str | None:
    parts = subexpressions(word.term) if word.term else ()
    predicates = (part.predicate for part in parts if isinstance(part, Atom))
    return next((one.text for one in predicates if isinstance(one, Word) and one != HOLDS), None)


def _mixed_times(sentences: Sequence[Phrase]) -> str | None:
    """One formula serves for "John smoked" and for "John smokes" alike."""
    times: dict[str, str] = {}
    for word, time in (found for sentence in sentences for found in _times(sentence, _PRESENT)):
        if times.setdefault(word, time) != time:
            return f"“{word}” is both {times[word]} and {time} here, and tense is not analysed"
    return None


def _times(phrase: Phrase, time: str | None) -> Iterator[tuple[str, str]]:
    """The words that a clause predicates, each with its tense. A noun phrase has none."""
    if not phrase.children:
        is_predicate = phrase.category in CONTENT and phrase.category != "adverb"
        if time and is_predicate and (label := _label(phrase)):
            ongoing = phrase.category in VERBS and is_present_participle(phrase.text)
            yield label, f"{time} progressive" if ongoing and time != _PRESENT else time
        return
    first = phrase.children[0]
    if first.category in ("tense", "perfect"):
        time = "past"
    elif first.category == "auxiliary" and first.has("timeless"):
        time = "future"
    elif phrase.category in ("NP", "Rel"):
        time = _PRESENT if phrase.category == "Rel" else None
    for child in phrase.children:
        yield from _times(child, time)


def _new_modality(premises: Sequence[Expression], conclusion: Expression) -> str | None:
    """Nothing says how "must" bears on "may", or "hopes" on "wants"."""
    given = {kind for premise in premises for kind in _modalities(premise)}
    if given and not given.issuperset(_modalities(conclusion)):
        return (
            "the conclusion and the premises speak of different kinds of possibility, and nothing "
            "says how those are related; add a premise that does"
        )
    return None


def _modalities(formula: Expression) -> Iterator[Expression]:
    """The predicates that say which possible worlds a quantifier ranges over."""
    for part in subexpressions(formula):
        if isinstance(part, Exists | ForAll) and part.variable.type == "s":
            guard = children(part.body)[0] if isinstance(part.body, And | Implies) else part.body
            if isinstance(guard, Atom):
                yield guard.predicate


def _new_number(premises: Sequence[Expression], conclusion: Expression) -> str | None:
    """From "every dog barks", "both dogs bark" follows only if its two dogs are granted."""

    def numbers(formula: Expression) -> set[Expression]:
        amounts = (found.amount for found in presuppositions(formula))
        return {nameless(amount) for amount in amounts if amount.number != 1}

    if numbers(conclusion).difference(*map(numbers, premises)):
        return "the conclusion presupposes a number that no premise does; add it as a premise"
    return None
