"""Where an argument turns on something that its formulas leave out, so that no verdict is safe."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from denota.english.analysis import words_of
from denota.english.categories import CONTENT, DISAGREEMENT, VERBS
from denota.english.dictionary_words import antonyms
from denota.english.morphology import is_present_participle
from denota.english.phrases import HOLDS, Phrase
from denota.english.presupposition import presuppositions
from denota.logic.formula import And, Atom, Exists, Expression, ForAll, Implies, Word
from denota.logic.reduction import nameless
from denota.logic.variables import children, subexpressions

_PRESENT = "present"
# Prepositions that a verb may use to mark an argument: blame for, blame on; load with, load onto.
_ARGUMENT_MARKERS = frozenset({"for", "from", "into", "on", "onto", "to", "with"})


def doubts_about(readings: Sequence[tuple[Phrase, Expression]], concludes: bool) -> dict[str, str]:
    """Each verdict that should be "undecided" instead, with the reason."""
    sentences, formulas = [phrase for phrase, _ in readings], [formula for _, formula in readings]
    words = [word for sentence in sentences for word in words_of(sentence)]
    of_proofs = [_mixed_times(sentences), _partial_phrases(sentences)]
    of_models = [
        _partial_word(words),
        _mixed_uses(sentences),
        _opposites(words),
        _mixed_standards(formulas),
        _disagreement(sentences),
    ]
    of_entailment = []
    if concludes:
        (*premises, conclusion), (*given, concluded) = formulas, sentences
        of_models += [_new_modality(premises, conclusion), _new_number(premises, conclusion)]
        of_models.append(_alternation(given, concluded))
        of_entailment = [_exceptions(given, concluded), _plural_of_one(given, concluded)]
    reasons = {
        "entailed": of_proofs + of_entailment,
        "contradicted": of_proofs,
        "neither": of_models,
    }
    return {verdict: next(filter(None, own)) for verdict, own in reasons.items() if any(own)}


def _partial_word(words: Sequence[Phrase]) -> str | None:
    partial = next((word for word in words if word.has("partial")), None)
    return f"the lexicon gives only part of what “{partial.text}” means" if partial else None


def _partial_phrases(sentences: Sequence[Phrase]) -> str | None:
    """A proof may carry "in two hours" or "Al and Bo met" along, but may not reason about it."""
    uses: dict[str | None, str] = {}
    for sentence in sentences:
        for word in (word for word in words_of(sentence) if word.has("partial")):
            around = [part for part in sentence.walk() if word in words_of(part)]
            kind = "S" if word.category in VERBS else "NP"
            text = next((p for p in reversed(around) if p.category == kind), word).text.lower()
            if uses.setdefault(_label(word), text) != text:
                return _partial_word([word])
    return None


def _mixed_uses(sentences: Sequence[Phrase]) -> str | None:
    """There are two predicates in "ate" and "ate an apple", as in "happy" and "happier"."""
    earlier: dict[str, set[str]] = {}
    for sentence in sentences:
        own: dict[str, set[str]] = {}
        for label, use in filter(None, map(_use, words_of(sentence))):
            own.setdefault(label, set()).add(use)
        for label, uses in own.items():
            others = earlier.setdefault(label, uses)
            verbs = {use for use in uses | others if use.endswith("verb")}
            if uses.isdisjoint(others) or len(verbs) > 1:
                both = " and as ".join(sorted(uses | others))
                return f"“{label}” is read as {both}, and these are not related"
            others |= uses
    return None


def _use(word: Phrase) -> tuple[str, str] | None:
    """A content word's stem, and what kind of symbol it has in the formula."""
    if word.category == "name" and isinstance(word.term, Word):
        return word.term.text, "a name"
    if not (label := _label(word)):
        return None
    if word.category == "relational adjective":
        return label.partition("_")[0], f"“{word.text}”"
    if word.category in VERBS:
        return label, f"{'an' if word.category[0] == 'i' else 'a'} {word.category}"
    if label.endswith("_degree"):
        return label.removesuffix("_degree"), "a matter of degree"
    return (label, "a property") if word.category in ("noun", "adjective") else None


def _opposites(words: Sequence[Phrase]) -> str | None:
    """Only the opposites that the lexicon puts on one scale are related."""
    labels = (_label(word) for word in words if word.category == "adjective")
    stems = [label.partition("_")[0] for label in labels if label]
    for stem, other in combinations(stems, 2):
        if other in antonyms(stem):
            return f"nothing says how “{stem}” and “{other}” are related; add a premise that does"
    return None


def _mixed_standards(formulas: Sequence[Expression]) -> str | None:
    """In "Fido is small", nothing says whether he is small for a dog."""
    parts = (part for formula in formulas for part in subexpressions(formula))
    heads = (part.predicate if isinstance(part, Atom) else part for part in parts)
    labels = {head.text for head in heads if isinstance(head, Word)}
    for label in sorted(labels):
        if label.endswith("_for") and (other := label.removesuffix("for") + "standard") in labels:
            return f"nothing says how the standards `{label}` and `{other}` are related"
    return None


def _disagreement(sentences: Sequence[Phrase]) -> str | None:
    if any(sentence.cost >= DISAGREEMENT for sentence in sentences):
        return "words that disagree may be a sign of a construction that is outside the fragment"
    return None


def _alternation(premises: Sequence[Phrase], conclusion: Phrase) -> str | None:
    """To blame a fault for a crash is to blame the crash on the fault."""

    def frames(sentence: Phrase) -> set[tuple[str | None, str]]:
        words = list(words_of(sentence))
        verbs = (_label(word) for word in words if word.category == "transitive verb")
        markers = {word.text for word in words if word.category.endswith("preposition")}
        return set(product(verbs, markers & _ARGUMENT_MARKERS))

    given, concluded = set().union(*map(frames, premises)), frames(conclusion)
    for (verb, old), (same, new) in product(sorted(given - concluded), sorted(concluded - given)):
        if verb == same:
            return f"nothing says how “{verb} … {old}” and “{verb} … {new}” are related"
    return None


def _exceptions(premises: Sequence[Phrase], conclusion: Phrase) -> str | None:
    """Both "the Greeks were wise" and "birds fly" are read as all, but bear a few exceptions."""

    def says_all(sentence: Phrase) -> bool:
        words = words_of(sentence)
        return any(one.has("universal") or one.category == "floating quantifier" for one in words)

    if not says_all(conclusion) or any(map(says_all, premises)):
        return None
    for word in (word for premise in premises for word in words_of(premise)):
        if word.category == "generic determiner" or (word.has("definite") and word.has("group")):
            return "a plural without “all” may allow exceptions; add “all” if it does not"
    return None


def _plural_of_one(premises: Sequence[Phrase], conclusion: Phrase) -> str | None:
    """The formula of "some dogs bark" is true of one dog, but many speakers would want two."""
    just_one = any(word.gloss == "exactly 1" for one in premises for word in words_of(one))
    phrases = (part for part in conclusion.walk() if part.category == "NP")
    if just_one and any(part.has("existential") and part.has("plural") for part in phrases):
        return "it depends on whether a plural means more than one; write “at least one” or “two”"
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
