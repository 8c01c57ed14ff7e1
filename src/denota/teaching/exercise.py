"""What every kind of exercise shares."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from denota.english.arguments import read_sentence
from denota.english.lexicon_file import Entries
from denota.english.protocols import MakeWorld, Model
from denota.english.readings import formulas
from denota.english.recognition import is_english
from denota.errors import DenotaError, located
from denota.files.disk import PathName
from denota.logic.formula import Expression
from denota.logic.small_model import SmallModel
from denota.logic.types import Type, parse_declarations
from denota.teaching.sheet_file import Field, Section


class Verdict(NamedTuple):
    """`mistake` is a short name to sort by, and None for a right answer."""

    mistake: str | None
    message: str = ""
    model: SmallModel | None = None


@dataclass
class Setting:
    """What a sheet gives all of its exercises."""

    file: PathName
    head: Section
    make_world: MakeWorld
    opened: ExitStack
    world: Model | None = None
    rules: list[str | Path] = field(default_factory=list)
    lexicons: list[str | Path] = field(default_factory=list)
    entries: Entries = field(default_factory=dict)
    object_first: bool = True

    def keep(self, world: Model) -> Model:
        """Leave a world open until the sheet is closed."""
        return self.opened.enter_context(closing(world))


class Exercise(ABC):
    """A mistake of the lecturer's is raised on creation. `check` raises if it cannot read."""

    def __init__(self, section: Section, setting: Setting) -> None:
        self.section, self.setting = section, setting
        self.task = section.task.on_one_line

    @property
    @abstractmethod
    def question(self) -> str:
        """What the student is told."""

    @abstractmethod
    def check(self, answer: str) -> Verdict: ...

    def at(self, field: Field) -> AbstractContextManager[None]:
        return located(self.setting.file, field.line)

    def incomplete(self, cause: str) -> DenotaError:
        return DenotaError(cause, self.setting.file, self.section.task.line)

    def world(self) -> Model:
        if self.setting.world is None:
            raise self.incomplete("this exercise needs a `world:` at the top of the sheet")
        return self.setting.world

    def declared_types(self) -> dict[str, Type]:
        declared: dict[str, Type] = {}
        for given in filter(None, (self.setting.head.one("types"), self.section.one("types"))):
            with self.at(given):
                declared |= parse_declarations(given.text)
        return declared

    def is_english(self, field: Field) -> bool:
        """A word alone is English here, as in `denotation: dogs`, unless it is a letter."""
        return is_english(field.text) or (field.text.isalpha() and len(field.text) > 2)

    def readings(self, field: Field, situation: str | None = None) -> list[Expression]:
        """The formulas of some English, in the words of the sheet's world if it has one."""
        with self.at(field):
            if self.setting.world is None:
                return read_sentence(field.text, self.setting.lexicons)
            return formulas(self.setting.world, field.text, self.setting.entries, situation)

    def only_reading(self, field: Field, situation: str | None = None) -> Expression:
        first, *others = self.readings(field, situation)
        if others:
            cause = f"this has {len(others) + 1} readings; give a formula instead"
            raise DenotaError(cause, self.setting.file, field.line)
        return first


def sentence_case(message: str) -> str:
    first, gap, rest = message.partition("\n")
    return f"{first[0].upper()}{first[1:]}.{gap}{rest}"
