"""What marking gives: feedback on an answer, and a marked submission."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from denota.files.tables import printable
from denota.logic.small_model import SmallModel
from denota.teaching.credit import neat


@dataclass(frozen=True, repr=False)
class Feedback:
    """On one answer. It is true if the answer is right.

    Attributes:
        exercise: The exercise's number.
        marks: None for an answer that could not be judged, and is left to the lecturer.
        out_of: The marks for a right answer.
        mistake: A short name, such as `"swapped scope"`; None for a right answer.
        message: The explanation for the student.
        model: A model that shows the mistake, if there is one.
        ignored: Prose after the answer, which was not read.
    """

    exercise: str
    marks: float | None
    out_of: float
    mistake: str | None
    message: str
    model: SmallModel | None = None
    ignored: str = ""
    _open: Callable[[str], Any] | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.mistake is None

    @cached_property
    def countermodel(self) -> Any:
        """`model` as a `World`, or None."""
        return self._open(self.model.logical_forms()) if self.model and self._open else None

    @property
    def comment(self) -> str:
        """The mistake's name and the message."""
        return f"{'right' if self else self.mistake}. {self.message}".strip()

    def to_json(self) -> dict[str, Any]:
        names = ("exercise", "marks", "out_of", "mistake", "message")
        return {name: getattr(self, name) for name in names} | {
            "correct": bool(self),
            "countermodel": self.model.logical_forms() if self.model else None,
        }

    def __repr__(self) -> str:
        sign = "✓" if self else "?" if self.marks is None else "✗"
        partial = f" [{self.marks} out of {self.out_of}]" if self.marks and not self else ""
        lines = f"{self.exercise}. {sign}{partial} {self.comment}".split("\n")
        return "\n     ".join(map(printable, lines))


@dataclass(frozen=True, repr=False)
class Marked:
    """One submission.

    Attributes:
        name: The file's name.
        feedback: One for each exercise; none if the file could not be read.
        problems: What the lecturer should look at, such as an answer that has no mark.
    """

    name: str
    feedback: list[Feedback]
    problems: list[str]

    @property
    def total(self) -> float | None:
        """The sum of the marks given, or None if none could be."""
        marks = [item.marks for item in self.feedback if item.marks is not None]
        return neat(sum(marks)) if marks else None

    def to_json(self) -> dict[str, Any]:
        feedback = [item.to_json() for item in self.feedback]
        return {
            "name": self.name,
            "total": self.total,
            "answers": feedback,
            "problems": self.problems,
        }

    def __repr__(self) -> str:
        lines = [*map(repr, self.feedback), *map(printable, self.problems)]
        if self.feedback:
            out_of = neat(sum(item.out_of for item in self.feedback))
            left = neat(sum(item.out_of for item in self.feedback if item.marks is None))
            lines.append(
                f"{self.total or 0} out of {out_of}" + f", with {left} not marked" * bool(left)
            )
        return "\n".join(lines)
