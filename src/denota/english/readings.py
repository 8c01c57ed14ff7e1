"""Asking a world in English: every reading of a sentence, each with its formula and its value."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from denota.english.composition import meanings
from denota.english.derivation import Derivation, as_query
from denota.english.lexicon import Lexicon
from denota.english.lexicon_file import Entries, read_lexicon
from denota.english.morphology import singulars
from denota.english.phrases import DISAGREEMENT, ENTITY, RELATION, SET, Phrase
from denota.english.presupposition import presupposition_failure
from denota.english.protocols import Model
from denota.english.set_notation import describe_set
from denota.english.syntax import look_up
from denota.errors import DenotaError, LimitError, UnknownWordError, located
from denota.files.disk import PathName
from denota.files.tables import html_safe, printable
from denota.logic.formula import Atom, Compare, Expression, SetOf, Variable
from denota.logic.show import show
from denota.logic.spelling import read_word, word

MAX_READINGS = 100
_ANSWERS_SHOWN = 20


@dataclass(frozen=True, repr=False)
class Reading:
    """`value` is a truth value, a count, a denotation, or None when a presupposition fails."""

    expression: Expression
    value: Any
    failure: str | None
    tree: Derivation

    @property
    def formula(self) -> str:
        """The reading as text that `World.query` accepts."""
        return show(self.expression)

    @property
    def verdict(self) -> str:
        if self.failure:
            return f"presupposition failure: {self.failure}"
        if isinstance(self.expression, SetOf):
            return describe_set(self.value, _ANSWERS_SHOWN)
        return str(self.value).lower()

    def to_json(self, tree: bool = False) -> dict[str, Any]:
        result: dict[str, Any] = {"formula": self.formula, "value": self.value}
        if self.failure:
            result["presupposition_failure"] = self.failure
        elif isinstance(self.expression, SetOf):
            result |= {"value": list(self.value), "count": len(self.value)}
        return result | ({"tree": self.tree.to_json()} if tree else {})

    def __repr__(self) -> str:
        return f"{self.formula}\n{printable(self.verdict)}"


@dataclass(frozen=True, repr=False)
class Readings:
    """A sentence's readings, nearest the order of its words first, and how its words were read."""

    sentence: str
    readings: list[Reading]
    notes: list[str]

    def __len__(self) -> int:
        return len(self.readings)

    def __getitem__(self, index: int) -> Reading:
        return self.readings[index]

    def __iter__(self) -> Iterator[Reading]:
        return iter(self.readings)

    @property
    def value(self) -> Any:
        """The value, where all readings agree on it."""
        if any(reading.value != self[0].value for reading in self.readings[1:]):
            raise DenotaError("the readings of this sentence differ in value; choose one, as [0]")
        return self[0].value

    def __bool__(self) -> bool:
        if self.value is None:
            raise DenotaError(f"this is neither true nor false: {self[0].failure}")
        return bool(self.value)

    def to_json(self, trees: bool = False) -> dict[str, Any]:
        readings = [reading.to_json(trees) for reading in self]
        return {"sentence": self.sentence, "readings": readings, "notes": self.notes}

    def text(self, trees: bool = False, steps: bool = False) -> str:
        blocks = []
        for number, reading in enumerate(self, 1):
            mark = f"{number}. " if len(self) > 1 else ""
            block = mark + repr(reading).replace("\n", "\n" + " " * len(mark))
            blocks.append(f"{block}\n\n{reading.tree.text(steps)}\n" if trees or steps else block)
        return "\n".join(blocks).rstrip()

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        items = "".join(
            f"<li><code>{html_safe(reading.formula)}</code><br><b>{html_safe(reading.verdict)}</b></li>"
            for reading in self
        )
        notes = "".join(f"<div><small>{html_safe(note)}</small></div>" for note in self.notes)
        return f"<div><i>{html_safe(self.sentence)}</i><ol>{items}</ol>{notes}</div>"


def ask(
    world: Model, sentence: str, situation: str | None = None, lexicon: PathName | None = None
) -> Readings:
    """Every reading of an English sentence or question, evaluated in a world or one situation."""
    analyses = analyse(world, sentence, read_lexicon(lexicon))
    notes = []
    if analyses[0].cost >= DISAGREEMENT:
        notes.append("the words do not agree in number, and were read as if they did")
    readings = []
    for phrase in analyses:
        formula, value = formula_of(phrase), None
        if not (failure := presupposition_failure(world, formula, situation)):
            found = world.query(formula, situation)
            value = found if isinstance(formula, SetOf) else found.value
            notes += found.notes
        readings.append(Reading(formula, value, failure, Derivation(phrase, world, situation)))
    return Readings(sentence, readings, list(dict.fromkeys(notes)))


def analyse(world: Model, text: str, entries: Entries) -> list[Phrase]:
    """One analysis for each reading, with nothing evaluated."""
    sentence = look_up(text, Lexicon(world, entries))
    if unknown := sentence.unknown_word():
        _refuse(world, unknown)
    analyses = meanings(sentence)
    if len(analyses) > MAX_READINGS:
        raise LimitError(f"this sentence has {len(analyses)} readings; the limit is {MAX_READINGS}")
    for entry in {leaf for phrase in analyses for leaf in _words(phrase) if leaf.source}:
        _check_entry(world, entry)
    return analyses


def formula_of(phrase: Phrase) -> Expression:
    assert phrase.term is not None
    return as_query(phrase.term)


def _words(phrase: Phrase) -> Iterator[Phrase]:
    if not phrase.children:
        yield phrase
    for child in phrase.children:
        yield from _words(child)


def _check_entry(world: Model, entry: Phrase) -> None:
    """Try a lecturer's meaning by itself, so that a mistake in it is given its line."""
    assert entry.source and entry.term
    with located(*entry.source):
        if entry.type == ENTITY:
            world.query(Compare("=", entry.term, entry.term))
        elif entry.type in (SET, RELATION):
            world.query(formula_of(entry), next(iter(world.facts.situations), None))


def _refuse(world: Model, unknown: str) -> NoReturn:
    """Raise the world's suggestions for the word, or for its singular."""
    label = read_word(unknown).text.lower()
    suggestions: list[str] = []
    for stem in (label, *singulars(label)[:1]):
        for places in (1, 2):
            try:
                world.query(Atom(word(stem), (Variable("_"),) * places))
            except UnknownWordError as error:
                suggestions += error.suggestions
    cause = f"neither this world nor the lexicon has the word “{printable(unknown)}”"
    raise UnknownWordError(cause, list(dict.fromkeys(suggestions))[:5])
