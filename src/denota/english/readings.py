"""Asking a world in English: every reading of a sentence, each with its formula and its value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from denota.english.analysis import analyse_with, formula_of, is_evaluable, words_of
from denota.english.composition import Analyses
from denota.english.derivation import Derivation
from denota.english.lexicon import Lexicon
from denota.english.lexicon_file import Entries, Lexicons, read_lexicon
from denota.english.phrases import HERE, Phrase
from denota.english.presupposition import presupposition_failure
from denota.english.pronouns import Assignment, subject_form
from denota.english.protocols import Model
from denota.english.set_notation import describe_set
from denota.english.world_words import WorldWords
from denota.errors import DenotaError, located
from denota.files.tables import html_safe, printable
from denota.logic.formula import Compare, Expression, SetOf, Word
from denota.logic.show import show
from denota.logic.types import places_of
from denota.logic.variables import subexpressions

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
        """The value in words, or why there is none."""
        if self.failure:
            return f"presupposition failure: {self.failure}"
        if self.value is None:
            return f"of type {self.tree.type}: {self.tree.denotation}"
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
            raise DenotaError(
                f"this is neither true nor false: {self[0].failure or self[0].verdict}"
            )
        return bool(self.value)

    def to_json(self, trees: bool = False) -> dict[str, Any]:
        readings = [reading.to_json(trees) for reading in self]
        return {"sentence": self.sentence, "readings": readings, "notes": self.notes}

    def text(self, trees: bool = False, steps: bool = False) -> str:
        """Each formula with its value; with its tree if `trees`, and each β-step if `steps`."""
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


def readings_of(
    world: Model,
    sentence: str,
    situation: str | None,
    lexicon: Lexicons,
    assignment: Mapping[Any, str],
) -> Readings:
    phrases, notes, _ = _analyses(world, sentence, read_lexicon(lexicon), assignment)
    readings = []
    for phrase in phrases:
        formula, value = formula_of(phrase, situation), None
        failure = presupposition_failure(world, formula, situation)
        if is_evaluable(phrase) and not failure:
            found = world.query(formula, situation)
            value = found if isinstance(formula, SetOf) else found.value
            notes += found.notes
        readings.append(Reading(formula, value, failure, Derivation(phrase, world, situation)))
    return Readings(sentence, readings, list(dict.fromkeys(notes)))


def formulas(
    world: Model, text: str, entries: Entries, situation: str | None = None
) -> list[Expression]:
    """The formula of each reading, with nothing evaluated."""
    phrases = _analyses(world, text, entries or read_lexicon(None), {}).phrases
    return [formula_of(phrase, situation) for phrase in phrases]


def _analyses(world: Model, text: str, entries: Entries, given: Mapping[Any, str]) -> Analyses:
    lexicon = Lexicon(entries, WorldWords(world))
    analyses = analyse_with(lexicon, text, _assignment(lexicon, given))
    for entry in {leaf for phrase in analyses.phrases for leaf in words_of(phrase) if leaf.source}:
        _check_entry(world, entry)
    return analyses


def _assignment(lexicon: Lexicon, given: Mapping[Any, str]) -> Assignment:
    """Keyed by index, or by `he` for any of he, him and his."""
    assignment = {}
    for key, name in given.items():
        pronouns = [one for one in lexicon.look_up([str(key)]) if one.category.endswith("pronoun")]
        if not pronouns and not str(key).isdecimal():
            raise DenotaError(f"“{printable(str(key))}” is neither a pronoun nor an index")
        names = [one.term for one in lexicon.look_up([str(name)]) if one.category == "name"]
        if not names or not isinstance(names[0], Word):
            raise DenotaError(f"“{printable(str(name))}” is no entity of this world")
        assignment[subject_form(pronouns[0]) if pronouns else str(key)] = names[0]
    return assignment


def _check_entry(world: Model, entry: Phrase) -> None:
    """Try a lecturer's meaning by itself, so that a mistake in it is given its line."""
    if not (entry.source and entry.term and entry.type) or HERE in subexpressions(entry.term):
        return
    with located(*entry.source):
        if entry.type == "e":
            world.query(Compare("=", entry.term, entry.term))
        elif places_of(entry.type):
            world.query(formula_of(entry), next(iter(world.facts.situations), None))
