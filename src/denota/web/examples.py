"""Questions and a rule to start from, made of a world's own words."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from denota import DenotaError, Denotation, World, spell
from denota.web.messages import Json

_SAMPLE = 500


class Theme(NamedTuple):
    """Some `subject` stands in `relation` to some `object`. Each is spelt as in a formula."""

    subject: str
    relation: str
    object: str


def suggest(world: World) -> Json:
    theme = _theme(world)
    if theme is None:
        words = filter(None, (_commonest(world, kind, 1) for kind in ("type", "attribute")))
        return {"logic": [f"{one}(X)" for one in words], "english": [], "rule": None}
    subject, relation, other = theme
    chosen = f"{subject}(X), {relation}(X, {other})"
    adjective = _commonest_attribute(world, chosen)
    logic = [
        f"{relation}(X, {other})",
        f"{subject}(X), not {f'{adjective}(X)' if adjective else f'{relation}(X, {other})'}",
        f"{relation}({subject}, Y)",
        f"all x.({subject}(x) -> exists y.({relation}(x, y) & {other}(y)))",
    ]
    related = f"{relation.replace('_', ' ')} {'an' if other[0] in 'aeiou' else 'a'} {other}"
    predicates = [f"is {related}", related]  # a preposition or participle, or else a verb
    questions = [f"which {subject} {predicate}" for predicate in predicates]
    sentences = [f"every {subject} {predicate}" for predicate in predicates]
    if _is_true(world, "riding(man, horse)"):
        questions.insert(0, "which men ride a horse")
    if adjective:
        sentences.insert(0, f"every {subject} {related} is {adjective}")
    english = [_first_english(world, candidates) for candidates in (questions, sentences)]
    rule = f"chosen(X) :- {chosen}."
    return {"logic": logic, "english": list(filter(None, english)), "rule": rule}


def _theme(world: World) -> Theme | None:
    """The paper's sign on a building if there is one, and otherwise what is commonest."""
    if _is_true(world, "on(sign, building)"):
        return Theme("sign", "on", "building")
    if not (relation := _commonest(world, "relation", 2)):
        return None
    subject = _commonest_type(world, f"{relation}(X, Y)")
    other = subject and _commonest_type(world, f"{relation}(Y, X), {subject}(Y)")
    return Theme(subject, relation, other) if subject and other else None


def _commonest(world: World, kind: str, places: int) -> str | None:
    entries = (entry for entry in world.vocabulary(kind) if entry.places == places and entry.count)
    return _first_spelt(entry.word for entry in entries)


def _commonest_type(world: World, formula: str) -> str | None:
    counts = _answers(world, formula).count_by("X")
    return _first_spelt(label for label, _ in counts if label in world.facts.labels)


def _commonest_attribute(world: World, formula: str) -> str | None:
    entities = world.entities(str(row[0]) for row in _answers(world, formula).rows(0, _SAMPLE))
    counts = Counter(attribute for entity in entities for attribute in entity.attributes)
    for entity in entities:  # Visual Genome also gives `man` to a man as an attribute
        for label in entity.types:
            del counts[label]
    return _first_spelt(sorted(counts, key=lambda attribute: (-counts[attribute], attribute)))


def _first_spelt(labels: Iterable[str]) -> str | None:
    return next(map(spell, labels), None)


def _answers(world: World, formula: str) -> Denotation:
    answers = world.query(formula)
    assert isinstance(answers, Denotation)
    return answers


def _is_true(world: World, sentence: str) -> bool:
    with suppress(DenotaError):
        return bool(world.query(sentence))
    return False


def _first_english(world: World, candidates: Iterable[str]) -> str | None:
    for sentence in candidates:
        with suppress(DenotaError):
            world.ask(sentence, world.facts.situations[0])
            return sentence
    return None
