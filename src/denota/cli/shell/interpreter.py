"""What each statement typed at the shell does."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from denota.api.answers import Denotation, Value
from denota.engine.language.understanding import Formula
from denota.api.world import World
from denota.cli.common import print_notes
from denota.cli.shell import output, statements
from denota.cli.shell.examples import help_text
from denota.cli.shell.output import Listing, Output
from denota.cli.shell.statements import unquoted
from denota.cli.shell.workspace import Workspace, is_typed
from denota.errors import DenotaError
from denota.files.tables import printable
from denota.logic.spelling import is_english
from denota.wording import counted
from denota.world.browse import Entry, Kind
from denota.world.labels import tidy

if TYPE_CHECKING:
    from denota.english.readings import Readings

KINDS = get_args(Kind)

# `in (X, Y)` is a formula. Prolog's full stop and other shells' colon are let through.
_COMMAND = re.compile(r":?(?!in\s+\()(\w+|\?)(?:\s+(.*?))?\.?", re.DOTALL)


class Interpreter:
    def __init__(
        self, workspace: Workspace, out: Output, situation: str | None, lexicon: Path | None
    ) -> None:
        self._workspace, self.out, self._lexicon = workspace, out, lexicon
        self.situation: str | None = None
        self.finished = False
        # The last question: a formula for each reading, where it was asked, and what came of it.
        self._formulas: list[Formula] = []
        self._asked_in: str | None = None
        self._answers: Denotation | None = None
        self._readings: Readings | None = None
        self.commands: dict[str, Callable[[str], None]] = {
            "ask": self._ask,
            "count": self._count,
            "define": self._define,
            "derive": lambda sentence: self._derive(sentence, steps=False),
            "forget": self._forget,
            "help": self._help,
            "in": self._enter,
            "load": self._load,
            "more": lambda _: out.more(),
            "proposition": self._proposition,
            "quit": self._quit,
            "reduce": lambda sentence: self._derive(sentence, steps=True),
            "reload": self._reload,
            "rules": self._rules,
            "save": self._save,
            "show": self._show,
            "why": self._why,
            "words": self._words,
        }
        if situation is not None:
            self.situation = self.world.scene(situation).id

    @property
    def world(self) -> World:
        return self._workspace.world

    def run(self, statement: str) -> None:
        found = _COMMAND.fullmatch(statement)
        name = found[1].lower() if found else ""
        name = {"?": "help", "exit": "quit", "halt": "quit"}.get(name, name)
        if statements.is_rule(statement):
            self._define(statement)
        elif found and name in self.commands:
            self.commands[name](found[2] or "")
        elif sides := statements.entailment_sides(statement):
            self._entails(*sides)
        elif is_english(statement):
            self._ask(statement)
        else:
            self._query(statement)

    def _query(self, formula: str) -> None:
        result = self._evaluate(formula)
        if isinstance(result, Value):
            self.out.result(str(result.value).lower(), result.to_json(), result.notes)
        else:
            self.out.list(output.answers(self.world, result, self.situation), result.notes)

    def _ask(self, sentence: str) -> None:
        readings = self._read(sentence)
        if self._answers is None:
            self.out.result(readings.text(), readings.to_json(), readings.notes)
        else:
            self.out.caption(readings[0].formula)
            listing = output.answers(self.world, self._answers, self.situation)
            self.out.list(listing._replace(to_json=readings.to_json), readings.notes)

    def _derive(self, sentence: str, steps: bool) -> None:
        readings = self._read(sentence) if sentence else self._readings
        if readings is None:
            raise DenotaError("this needs an English sentence, as in: derive every sign is black")
        self.out.result(readings.text(True, steps), readings.to_json(trees=True))

    def _proposition(self, sentence: str) -> None:
        formula = self._one_reading(sentence) if is_english(sentence) else sentence
        if not formula and len(self._formulas) != 1:
            raise DenotaError("this needs a sentence, as in: proposition on(sign, building)")
        situations = self.world.proposition(formula or self._formulas[0])
        self.out.list(output.answers(self.world, situations, None), situations.notes)

    def _entails(self, *sides: str) -> None:
        if self.situation is not None:
            raise DenotaError("entailment is about the whole world; first leave with: in")
        formulas = (self._one_reading(s) if is_english(s) else s for s in sides)
        entailment = self.world.entails(*formulas)
        self._remember([], entailment.exceptions)
        self.out.result(str(entailment), entailment.to_json(), entailment.notes)

    def _why(self, argument: str) -> None:
        values = [unquoted(value) for value in re.findall(r"'[^']*'|[^\s,=]+", argument)]
        answer: list[str] | dict[str, str] | None = None
        if argument and self._answers is not None and self._are_values(argument, values):
            named = "=" in argument
            answer = dict(zip(values[::2], values[1::2], strict=False)) if named else values
        elif argument:
            self._answer(argument)
        if self._readings is not None and not self._formulas:
            return self._derive("", steps=False)  # it has no value, and the tree shows why
        if not self._formulas:
            raise DenotaError("there is nothing to explain; try: why on(sign, building)")
        for formula in self._formulas:
            explanation = self.world.why(formula, answer, self._asked_in)
            self.out.result(str(explanation), explanation.to_json())

    def _are_values(self, argument: str, values: list[str]) -> bool:
        """Whether `why` is followed by values for the last question's variables."""
        assert self._answers is not None
        variables = self._answers.variables
        if "=" in argument:
            return len(values) == 2 * argument.count("=") and set(values[::2]) <= set(variables)
        ids = all(value in self.world.facts.entities for value in values)
        return "(" not in argument and (ids or len(values) <= len(variables))

    def _count(self, argument: str) -> None:
        variables = argument.replace(",", " ").split()
        if not all(re.fullmatch(r"[A-Z_]\w*|[a-z]\d*", variable) for variable in variables):
            print_notes(self._answer(argument))
            variables = []
        if self._answers is None:
            raise DenotaError("there are no answers to count; try: count riding(man, X)")
        header = [*(variables or self._answers.variables[-1:]), "count"]
        self.out.list(Listing.of(header, self._answers.count_by(*variables), "group"))

    def _save(self, argument: str) -> None:
        listing, path = self.out.current_listing(), _path(argument, "save answers.csv")
        listing.table(0, listing.size).save(path)
        print_notes([f"saved {counted(listing.size, 'row')} in {path}"])

    def _words(self, argument: str) -> None:
        first, _, rest = argument.partition(" ")
        kind = first.removesuffix("s") if first.removesuffix("s") in KINDS else None
        part = tidy(rest if kind else argument)
        entries = [entry for entry in self.world.vocabulary(kind) if part in entry.word]
        self.out.list(Listing.of(list(Entry._fields), entries, "word"))

    def _show(self, argument: str) -> None:
        name, facts = unquoted(argument) or self.situation, self.world.facts
        if name is None:
            raise DenotaError("this needs an entity's id or a situation, as in: show S1")
        # Visual Genome numbers both from 1, so a name may be one of each.
        if argument and name in facts.entities:
            entity = self.world.entity(name)
            self.out.result(output.describe_entity(entity), asdict(entity))
        elif name not in facts.situations:
            raise DenotaError(f"no entity or situation is called {name!r}")
        if name in facts.situations:
            scene = self.world.scene(name)
            self.out.caption(printable(f"situation {name}"))
            self.out.result(output.describe_scene(scene), asdict(scene))

    def _enter(self, name: str) -> None:
        self.situation = self.world.scene(unquoted(name)).id if name else None

    def _define(self, clauses: str) -> None:
        if not clauses:
            raise DenotaError("this needs a clause, as in: define likes(mary, fido).")
        number, word = self._workspace.define(clauses), statements.defined_word(clauses)
        added = f"{word} now has {number} definitions, and holds if any does; see: forget {word}"
        self._changed([added if number > 1 else f"defined {word}".strip()])

    def _load(self, argument: str) -> None:
        self._workspace.load(_path(argument, "load mine.pl"))
        self._changed([f"loaded {argument}"])

    def _reload(self, _: str) -> None:
        self._workspace.reload()
        if self.situation and self.situation not in self.world.facts.situations:
            self.situation = None
        self._changed(["reloaded"])

    def _forget(self, name: str) -> None:
        dropped = self._workspace.forget(unquoted(name))
        self._changed(f"forgot {file.text if is_typed(file) else file.name}" for file in dropped)

    def _rules(self, _: str) -> None:
        rows = [
            (file.name, " ".join(file.text.split()) if is_typed(file) else "")
            for file in self._workspace.files
        ]
        self.out.list(Listing.of(["source", "text"], rows, "source"))

    def _help(self, topic: str) -> None:
        text = help_text(topic.lower())
        self.out.result(text, {"help": text})

    def _quit(self, _: str) -> None:
        self.finished = True

    def _changed(self, notes: Iterable[str]) -> None:
        print_notes([*self.world.notes, *notes])

    def _answer(self, question: str) -> list[str]:
        """Make this the last question, without showing it. Returns how its words were read."""
        return (self._read if is_english(question) else self._evaluate)(question).notes

    def _evaluate(self, formula: str) -> Denotation | Value:
        self._remember([], None)
        result = self.world.query(formula, self.situation)
        self._remember([formula], result)
        return result

    def _read(self, sentence: str) -> "Readings":
        self._remember([], None)
        readings = self.world.ask(sentence, self.situation, self._lexicon)
        formulas = [reading.expression for reading in readings if not reading.failure]
        self._remember(formulas, readings[0].value if len(readings) == 1 else None)
        self._readings = readings
        return readings

    def _one_reading(self, sentence: str) -> Formula:
        readings = self.world.ask(sentence, self.situation, self._lexicon)
        if len(readings) > 1:
            choices = "".join(f"\n    {reading.formula}" for reading in readings)
            raise DenotaError(f"this sentence is ambiguous; use one of its readings:{choices}")
        return readings[0].expression

    def _remember(self, formulas: Iterable[Formula], result: object) -> None:
        """Also called before asking, so that a failed question leaves no older answers to save."""
        self._formulas, self._asked_in, self._readings = list(formulas), self.situation, None
        self._answers = result if isinstance(result, Denotation) else None
        self.out.listing = None


def _path(argument: str, example: str) -> str:
    if not argument or "\0" in argument:
        raise DenotaError(f"this needs a file's name, as in: {example}")
    return os.path.expanduser(unquoted(argument))
