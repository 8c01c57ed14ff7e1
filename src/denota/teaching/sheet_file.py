"""The text of an exercise sheet, and of a student's answers to one."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from denota.errors import DenotaError
from denota.files.disk import PathName

SHEET_FIELDS = ("title", "world", "rules", "lexicon")
EXERCISE_FIELDS = {
    "translate": ("key", "marks"),
    "denotation": ("in", "marks"),
    "build": ("true", "false", "marks"),
    "rule": ("key", "marks"),
}
_REPEATABLE = ("key", "true", "false")

_NUMBERED = re.compile(
    r"\s*(?:(?:exercise|question|answer|ex|q)\.?\s*)?\(?([0-9]{1,3}[a-z]?)\s*(?:[.):]+|\t)(.*)",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\s*([a-z]+)\s*:(?!-)(.*)", re.IGNORECASE)


class Field(NamedTuple):
    text: str
    line: int


@dataclass
class Section:
    """The head of a sheet, or one exercise. An exercise's own text is the field of its kind."""

    kind: str = ""
    fields: dict[str, list[Field]] = field(default_factory=dict)

    def one(self, name: str) -> Field | None:
        return self.fields[name][0] if name in self.fields else None

    @property
    def task(self) -> Field:
        return self.fields[self.kind][0]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, with comments and Markdown's fences left blank."""
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        line = line.replace("\ufeff", "")  # files joined into one keep their marks
        yield number, "" if line.lstrip().startswith(("#", "%", "```")) else line.rstrip()


def _number(found: re.Match[str]) -> str:
    return re.sub("^0+(?=[0-9])", "", found[1].lower())


def parse_sheet(text: str, file: PathName) -> tuple[Section, dict[str, Section]]:
    """The head, and the exercises by number."""
    head = section = Section()
    exercises: dict[str, Section] = {}
    current = ""
    for number, line in _lines(text):
        if numbered := _NUMBERED.fullmatch(line):
            found = _FIELD.fullmatch(numbered[2])
            if not found or found[1].lower() not in EXERCISE_FIELDS:
                kinds = ", ".join(EXERCISE_FIELDS)
                cause = f"an exercise starts like `1. translate: …`; the kinds are {kinds}"
                raise DenotaError(cause, file, number, text=line)
            if _number(numbered) in exercises:
                raise DenotaError(f"there are two exercises {numbered[1]}", file, number)
            current = found[1].lower()
            section = Section(current, {current: [Field(found[2], number)]})
            exercises[_number(numbered)] = section
            continue
        allowed = EXERCISE_FIELDS.get(section.kind, SHEET_FIELDS)
        found = _FIELD.fullmatch(line)
        if found and (name := found[1].lower()) in allowed:
            if name in section.fields and name not in _REPEATABLE:
                raise DenotaError(f"`{name}:` is given twice", file, number)
            section.fields.setdefault(current := name, []).append(Field(found[2], number))
        elif found and current and not (current == "world" and _is_facts(found[2])):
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


def _is_facts(text: str) -> bool:
    """Whether this can follow a situation's heading, as in `park: dog(fido)`."""
    return not text or "(" in text


def _trimmed(found: Field) -> Field:
    skipped = found.text[: len(found.text) - len(found.text.lstrip())]
    return Field(found.text.strip(), found.line + skipped.count("\n"))


def parse_answers(text: str, numbers: Collection[str]) -> tuple[dict[str, list[str]], list[str]]:
    """Each exercise's answers (one, unless the student repeats a number), and any problems."""
    found: list[tuple[str, list[str]]] = []
    problems = []
    for number, line in _lines(text):
        if numbered := _NUMBERED.fullmatch(line):
            found.append((_number(numbered), [numbered[2]]))
            if _number(numbered) not in numbers:
                problems.append(f"line {number}: the sheet has no exercise {numbered[1]}")
        elif found:
            found[-1][1].append(line)
    answers: dict[str, list[str]] = {}
    for label, lines in found:
        if label in numbers and (answer := "\n".join(lines).strip()):
            answers.setdefault(label, []).append(answer)
    if not found:
        raise DenotaError("it holds no numbered answer, such as `1. all x.(dog(x) -> black(x))`")
    return answers, problems
