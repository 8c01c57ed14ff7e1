"""What each statement typed at the shell does."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any, get_args

import denota
from denota import DenotaError, Denotation, Entry, Value, World, is_english, spell
from denota.cli.common import print_notes, value_text
from denota.cli.shell import output, statements
from denota.cli.shell.examples import help_text
from denota.cli.shell.output import Listing, Output
from denota.cli.shell.statements import unquoted
from denota.cli.shell.workspace import Workspace, is_typed
from denota.files.tables import printable

KINDS = get_args(Entry.__annotations__["kind"])
Formula = Any
"""Text, or the expression of a reading."""

# `in (X, Y)` is a formula. Prolog's full stop and other shells' colon are let through.
_COMMAND = re.compile(r":?(?!in\s+\()(\w+|\?)(?:\s+(.*?))?\.?", re.DOTALL)


class Interpreter:
    def __init__(
        self, workspace: Workspace, out: Output, situation: str | None, lexicon: list[str] | None
    ) -> None:
        self._workspace, self.out, self._lexicon = workspace, out, lexicon
        self.situation: str | None = None
        self.finished = False
        # The last question: a formula for each reading, where it was asked, and what came of it.
        self._formulas: list[Formula] = []
        self._asked_in: str | None = None
        self._answers: Denotation | None = None
        self._readings: denota.Readings | None = None
        self._plan: Any = None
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
            "order": self._order,
            "plan": self._show_plan,
            "proposition": self._proposition,
            "quit": self._quit,
            "reduce": self._reduce,
            "reload": self._reload,
            "rules": self._rules,
            "save": lambda argument: out.save(_path(argument, "save answers.csv")),
            "show": self._show,
            "top": self._top,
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
            self.out.result(value_text(result.value), result.to_json(), result.notes)
        else:
            self.out.list(output.answers(self.world, result, self.situation), result.notes)

    def _ask(self, sentence: str) -> None:
        readings = self._read(sentence)
        if self._answers is None:
            self.out.result(readings.text(), readings.to_json(), readings.notes)
        else:
            self.out.caption(readings[0].formula)
            listing = output.answers(self.world, self._answers, self.situation)

            def to_json(most: int | None) -> Any:
                return listing.to_json(most) if most else readings.to_json()

            self.out.list(listing._replace(to_json=to_json), readings.notes)

    def _derive(self, sentence: str, steps: bool) -> None:
        readings = self._read(sentence) if sentence else self._readings
        if readings is None:
            raise DenotaError("this needs an English sentence, as in: derive every sign is black")
        self.out.result(readings.text(True, steps), readings.to_json(trees=True))

    def _reduce(self, text: str) -> None:
        if not text or is_english(text):
            return self._derive(text, steps=True)
        reduction = denota.reduce(text)
        self.out.result(str(reduction), reduction.to_json())

    def _proposition(self, sentence: str) -> None:
        formula = self._one_reading(sentence) if is_english(sentence) else sentence
        if not formula and len(self._formulas) != 1:
            raise DenotaError("this needs a sentence, as in: proposition on(sign, building)")
        situations = self.world.proposition(formula or self._formulas[0])
        self._plan = situations.plan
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

    def _order(self, keys: str, most: int | None = None) -> None:
        if self._answers is None or len(self._formulas) != 1:
            raise DenotaError("there are no answers to order; first ask something such as on(X, Y)")
        if not keys:
            raise DenotaError(f"this needs variables, as in: order -{self._answers.variables[-1]}")
        ordered = self.world.query(self._formulas[0], self._asked_in, keys.removeprefix("by "))
        assert isinstance(ordered, Denotation)
        self._plan = ordered.plan
        self.out.list(output.answers(self.world, ordered, self._asked_in), most=most)

    def _top(self, argument: str) -> None:
        found = re.fullmatch(r"([1-9][0-9]{0,9})(?:\s+(.+))?", argument, re.DOTALL)
        if not found:
            raise DenotaError("this needs a number of rows, as in `top 10` or `top 10 by -N`")
        if found[2]:
            self._order(found[2], int(found[1]))
        else:
            self.out.top(int(found[1]))

    def _show_plan(self, question: str) -> None:
        if question:
            self._evaluate(self._one_reading(question) if is_english(question) else question)
        if self._plan is None:
            raise DenotaError("there is no plan to show; try: plan riding(X, horse)")
        self.out.result(str(self._plan), {"plan": self._plan.to_json()})

    def _words(self, argument: str) -> None:
        first, _, rest = argument.partition(" ")
        kind = first.removesuffix("s") if first.removesuffix("s") in KINDS else None
        entries = self.world.vocabulary(kind, rest if kind else argument)
        self.out.list(Listing.of(list(Entry._fields), entries, "word"))

    def _show(self, argument: str) -> None:
        name, facts = unquoted(argument) or self.situation, self.world.facts
        if name is None:
            raise DenotaError("this needs an entity's id or a situation, as in: show S1")
        # Visual Genome numbers both from 1, so a name may be one of each.
        if argument and name in facts.entities:
            entity, values = self.world.entity(name), self._values_of(name)
            text = output.describe_entity(entity, values)
            self.out.result(text, asdict(entity) | {"values": values})
        elif name not in facts.situations:
            raise DenotaError(f"no entity or situation is called {name!r}")
        if name in facts.situations:
            scene = self.world.scene(name)
            self.out.caption(printable(f"situation {name}"))
            self.out.result(output.describe_scene(scene), asdict(scene))

    def _values_of(self, entity: str) -> list[tuple[Any, ...]]:
        found = self.world.query(f"value(Word, X, N), X = {spell(entity)}")
        assert isinstance(found, Denotation)
        return [(word, number) for word, _, number in found]

    def _enter(self, name: str) -> None:
        self.situation = self.world.scene(unquoted(name)).id if name else None

    def _define(self, clauses: str) -> None:
        if not clauses:
            raise DenotaError("this needs a clause, as in: define likes(mary, fido).")
        number, word = self._workspace.define(clauses), statements.defined_word(clauses)
        added = f"{word} now has {number} definitions, and holds if any does; see: forget {word}"
        if statements.is_directive(clauses):
            self._changed([f"noted; now define {word}" if word and not number else "noted"])
        else:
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

    def _read(self, sentence: str) -> "denota.Readings":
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
        self._plan, self.out.listing = getattr(result, "plan", None), None


def _path(argument: str, example: str) -> str:
    if not argument or "\0" in argument:
        raise DenotaError(f"this needs a file's name, as in: {example}")
    return os.path.expanduser(unquoted(argument))
