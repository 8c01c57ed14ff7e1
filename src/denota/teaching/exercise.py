"""What the four kinds of exercise share."""

import re
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from denota.english.lexicon_file import Entries
from denota.english.protocols import MakeWorld, Model
from denota.english.readings import analyse, formula_of
from denota.errors import DenotaError, located
from denota.files.disk import PathName
from denota.logic.formula import Expression
from denota.logic.parse import parse_formula
from denota.logic.variables import reduce
from denota.teaching.sheet_file import Field, Section


class Verdict(NamedTuple):
    """`mistake` is a short name to sort by, and None for a right answer."""

    mistake: str | None
    message: str


@dataclass
class Setting:
    """What a sheet gives all of its exercises."""

    file: PathName
    world: Model | None
    rules: list[str | Path]
    lexicon: Entries
    make_world: MakeWorld
    opened: ExitStack

    def keep(self, world: Model) -> Model:
        """Leave a world open until the sheet is closed."""
        return self.opened.enter_context(closing(world))


class Exercise(ABC):
    """A mistake of the lecturer's is raised on creation, and a student's by `check`."""

    def __init__(self, section: Section, setting: Setting) -> None:
        self.section, self.setting = section, setting
        self.task = " ".join(section.task.text.split())
        self.marks: float = 1
        if marks := section.one("marks"):
            if not re.fullmatch(r"[0-9]{1,4}([.,][0-9]{1,2})?", marks.text):
                raise DenotaError("marks are a number, such as 2 or 0.5", setting.file, marks.line)
            self.marks = float(marks.text.replace(",", "."))

    @property
    @abstractmethod
    def question(self) -> str:
        """What the student is told."""

    @abstractmethod
    def check(self, answer: str) -> Verdict: ...

    def at(self, field: Field) -> AbstractContextManager[None]:
        return located(self.setting.file, field.line)

    def world(self) -> Model:
        if self.setting.world is None:
            cause = "this exercise needs a `world:` at the top of the sheet"
            raise DenotaError(cause, self.setting.file, self.section.task.line)
        return self.setting.world

    def readings(self, field: Field) -> list[Expression]:
        """The formulas of an English sentence, by the sheet's world and lexicon."""
        with self.at(field):
            return list(map(formula_of, analyse(self.world(), field.text, self.setting.lexicon)))

    def meaning(self, field: Field) -> Expression:
        """A formula, or English with one reading."""
        with self.at(field):
            if not is_english(field.text):
                return reduce(parse_formula(field.text))
            first, *others = self.readings(field)
            if others:
                raise DenotaError(f"this has {len(others) + 1} readings; give a formula instead")
            return first


def is_english(text: str) -> bool:
    return not re.search(r"[({=≠]", text)
