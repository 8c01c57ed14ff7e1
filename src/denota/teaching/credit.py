"""An exercise's marks, and the part of them that each named mistake still earns."""

import re

from denota.errors import DenotaError, located
from denota.files.disk import PathName
from denota.teaching.named_mistakes import MISTAKES
from denota.teaching.sheet_file import Field, Section

NAMES = [
    *(mistake.name for mistake in MISTAKES),
    *("different meaning", "free variable", "other words", "type error", "wrong type"),
    *("wrong form", "not reduced", "variable capture", "wrong step", "missing step"),
    *("wrong result", "wrong value", "wrong members", "presupposition", "wrong world"),
    *("missing name", "wrong verdict", "no countermodel", "too wide", "too narrow"),
]

_NUMBER = r"[0-9]{1,4}(?:[.,][0-9]{1,2})?"
_ITEM = re.compile(rf"[\s,;]*([^0-9,;=:\n]+?)\s*[=:]?\s*({_NUMBER})\s*(%?)[\s,;]*")
_IN_ASCII = {"& under all": "∧ under ∀", "-> under exists": "→ under ∃"}


class Credit:
    """The sheet's `credit:` serves every exercise, and an exercise's own comes on top."""

    def __init__(self, head: Section, section: Section, file: PathName) -> None:
        self.out_of: float = 1
        if marks := section.one("marks"):
            if not re.fullmatch(_NUMBER, marks.text):
                raise DenotaError("marks are a number, such as 2 or 0.5", file, marks.line)
            self.out_of = neat(_number(marks.text))
        self._partial: dict[str, float] = {}
        for given in filter(None, (head.one("credit"), section.one("credit"))):
            with located(file, given.line):
                self._read(given)

    def marks(self, mistake: str | None) -> float:
        return self.out_of if mistake is None else self._partial.get(mistake, 0)

    def _read(self, given: Field) -> None:
        if _ITEM.sub("", given.text):
            raise DenotaError("credit is written like this: swapped scope 50%, converse 0.5")
        for spelt, number, percent in _ITEM.findall(given.text):
            name = " ".join(spelt.lower().split())
            if (name := _IN_ASCII.get(name, name)) not in NAMES:
                raise DenotaError(f"no mistake is called “{name}”; they are {', '.join(NAMES)}")
            marks = _number(number) * (self.out_of / 100 if percent else 1)
            if marks > self.out_of:
                raise DenotaError(f"“{name}” would earn more than a right answer's {self.out_of}")
            self._partial[name] = neat(marks)


def neat(marks: float) -> float:
    return int(marks) if marks == int(marks) else round(marks, 2)


def _number(text: str) -> float:
    return float(text.replace(",", "."))
