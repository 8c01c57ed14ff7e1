"""Quantifier raising, and binding by a subject: where a tree gains its traces and indices."""

from collections.abc import Iterator
from dataclasses import replace

from denota.english.categories import NUMBERS
from denota.english.interpreter import Interpreter
from denota.english.phrases import Phrase, indexed_variable, trace
from denota.logic.variables import free_variables


def leave_trace(quantifier: Phrase) -> Phrase:
    """A trace in the place of a quantifier, which is kept in store until it is raised."""
    moved = quantifier.keeping("universal", "existential").without(["polarity"])
    return replace(
        trace(quantifier.index),
        features=quantifier.keeping().features,
        cost=quantifier.cost,
        pronouns=quantifier.pronouns,
        store=(replace(moved, store=(), cost=0, pronouns=frozenset()), *quantifier.store),
    )


def raisings(interpreter: Interpreter, phrase: Phrase) -> Iterator[Phrase]:
    """The phrase with one of its stored quantifiers adjoined to it."""
    for quantifier in phrase.store:
        # In "a sign on every building", the building can't be raised while the sign is in store.
        if any(mentions(other, quantifier.index) for other in phrase.store):
            continue
        # "No student reads every book" does not mean that every book goes unread.
        if quantifier.has("universal") and phrase.has("negative subject"):
            continue
        if raised := _adjoin(interpreter, quantifier, phrase):
            others = tuple(other for other in phrase.store if other is not quantifier)
            yield replace(raised, features=phrase.features, store=others)


def clause(interpreter: Interpreter, subject: Phrase, predicate: Phrase) -> Phrase | None:
    """A subject with its predicate, raised if it binds a pronoun there."""
    for pronoun in predicate.pronouns:
        # Principles A and B: a reflexive has its own subject's index, and no other pronoun does.
        if pronoun.reflexive != (pronoun.antecedent == subject.index):
            return None
    if predicate.has("collective") and not subject.has("group"):
        return None
    if subject.rule != "trace" and mentions(predicate, subject.index):
        stand_in = replace(trace(subject.index), features=subject.features & NUMBERS)
        inner = interpreter.join("S", stand_in, predicate)
        joined = inner and _adjoin(interpreter, subject, inner)
    else:
        joined = interpreter.join("S", subject, predicate)
    if joined is None:
        return None
    # A trace agrees with nothing, so the verb's number is passed up to the noun.
    joined = joined.keeping(*NUMBERS if subject.rule == "trace" else ()).without(["collective"])
    joined = replace(joined, pronouns=frozenset(p for p in subject.pronouns if p.reflexive))
    return joined.adding("negative subject") if subject.has("negative") else joined


def mentions(phrase: Phrase, index: int) -> bool:
    return phrase.term is not None and indexed_variable(index) in free_variables(phrase.term)


def _adjoin(interpreter: Interpreter, moved: Phrase, remnant: Phrase) -> Phrase | None:
    raised = interpreter.join(remnant.category, moved, interpreter.abstract(moved.index, remnant))
    words = (moved.text if word == f"t{moved.index}" else word for word in remnant.text.split(" "))
    return raised and replace(raised, text=" ".join(words))
