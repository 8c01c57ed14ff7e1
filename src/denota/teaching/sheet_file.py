"""The text of an exercise sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from denota.errors import DenotaError
from denota.files.disk import PathName

SHEET_FIELDS = ("title", "world", "rules", "lexicon", "types", "arguments", "credit")
EXERCISE_FIELDS = {
    kind: (*own, "marks", "credit")
    for kind, own in {
        "translate": ("key", "only", "without", "needs"),
        "entry": ("key", "types", "only", "without", "needs"),
        "type": ("key", "types"),
        "reduce": ("types", "needs"),
        "argument": ("premise", "conclusion", "needs"),
        "denotation": ("in",),
        "build": ("true", "false"),
        "rule": ("key",),
    }.items()
}
_REPEATABLE = ("key", "true", "false", "premise")
# Lines of these may themselves start with a word and a colon.
_WITH_COLONS = ("types", "lexicon", "credit")

NUMBERED = re.compile(
    r"\s*(?:(?:exercise|question|answer|ex|q)\.?\s*)?\(?([0-9]{1,3}[a-z]?)\s*(?:[.):]+|\t)(.*)",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\s*([a-z]+)\s*:(?!-)(.*)", re.IGNORECASE)


class Field(NamedTuple):
    text: str
    line: int

    @property
    def on_one_line(self) -> str:
        return " ".join(self.text.split())


@dataclass
class Section:
    """The head of a sheet, or one exercise. An exercise's own text is the field of its kind."""

    kind: str = ""
    fields: dict[str, list[Field]] = field(default_factory=dict)

    def one(self, name: str) -> Field | None:
        return self.fields[name][0] if name in self.fields else None

    def asks_for(self, what: str, file: PathName) -> bool:
        """Whether this says `needs:` the one thing that its kind can need."""
        if (needs := self.one("needs")) and needs.text.lower().removeprefix("a ") != what:
            raise DenotaError(f"here `needs:` can only be `{what}`", file, needs.line)
        return needs is not None

    @property
    def task(self) -> Field:
        return self.fields[self.kind][0]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, with comments and Markdown's fences left blank."""
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        line = line.replace("\ufeff", "")  # files joined into one keep their marks
        yield number, "" if line.lstrip().startswith(("#", "%", "```")) else line.rstrip()


def exercise_number(found: re.Match[str]) -> str:
    return re.sub("^0+(?=[0-9])", "", found[1].lower())


def parse_sheet(text: str, file: PathName) -> tuple[Section, dict[str, Section]]:
    """The head, and the exercises by number."""
    head = section = Section()
    exercises: dict[str, Section] = {}
    current = ""
    for number, line in numbered_lines(text):
        if numbered := NUMBERED.fullmatch(line):
            found = _FIELD.fullmatch(numbered[2])
            if not found or found[1].lower() not in EXERCISE_FIELDS:
                kinds = ", ".join(EXERCISE_FIELDS)
                cause = f"an exercise starts like `1. translate: …`; the kinds are {kinds}"
                raise DenotaError(cause, file, number, text=line)
            if exercise_number(numbered) in exercises:
                raise DenotaError(f"there are two exercises {numbered[1]}", file, number)
            current = found[1].lower()
            section = Section(current, {current: [Field(found[2], number)]})
            exercises[exercise_number(numbered)] = section
            continue
        allowed = EXERCISE_FIELDS.get(section.kind, SHEET_FIELDS)
        found = _FIELD.fullmatch(line)
        if found and (name := found[1].lower()) in allowed:
            if name in section.fields and name not in _REPEATABLE:
                raise DenotaError(f"`{name}:` is given twice", file, number)
            section.fields.setdefault(current := name, []).append(Field(found[2], number))
        elif found and current and not _continues(current, found[2]):
            cause = f"`{found[1]}:` has no meaning here; this part takes {', '.join(allowed)}"
            raise DenotaError(cause, file, number, text=line)
        elif current:  # a field runs on until the next; lines above the first are a heading
            last = section.fields[current].pop()
            section.fields[current].append(Field(f"{last.text}\n{line}", last.line))
    if not exercises:
        raise DenotaError("this sheet has no exercise, such as `1. translate: …`", file)
    for part in (head, *exercises.values()):
        part.fields = {name: list(map(_trimmed, found)) for name, found in part.fields.items()}
    return head, exercises


def _continues(name: str, after_colon: str) -> bool:
    """Whether a line with a colon can be part of a field, as `park: dog(fido)` is of a world."""
    return name in _WITH_COLONS or (name == "world" and (not after_colon or "(" in after_colon))


def _trimmed(found: Field) -> Field:
    skipped = found.text[: len(found.text) - len(found.text.lstrip())]
    return Field(found.text.strip(), found.line + skipped.count("\n"))
