"""A sheet's questions without their keys: as a file to fill in, as LaTeX, and as a picture."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from denota.files.tables import printable
from denota.logic.drawing import draw_lines
from denota.logic.latex import latex_text


class Question(NamedTuple):
    """An exercise as a student sees it. It holds no key.

    Attributes:
        number: Such as `"3"` or `"3a"`.
        kind: `"translate"`, `"denotation"` and so on.
        text: The task, with the words to use and any constraint on form.
        marks: For a right answer.
    """

    number: str
    kind: str
    text: str
    marks: float


def as_text(head: Sequence[str], questions: Sequence[Question]) -> str:
    blocks = [_commented(text) for text in head if text]
    blocks += [f"{_commented(_with_marks(one))}{one.number}.\n" for one in questions]
    return "\n".join(blocks).rstrip()


def as_latex(title: str, world: str, questions: Sequence[Question]) -> str:
    items = [rf"\item[{one.number}.] {_latex_lines(_with_marks(one))}" for one in questions]
    return "\n".join(
        [
            r"\documentclass{article}",
            r"\usepackage{amsmath,amssymb}",
            r"\setlength{\parindent}{0pt}\raggedright",
            r"\begin{document}",
            *([rf"\section*{{{latex_text(title)}}}"] if title else []),
            _latex_lines(world),
            *(r"\begin{enumerate}", *items, r"\end{enumerate}", r"\end{document}"),
        ]
    )


def as_svg(head: Sequence[str], questions: Sequence[Question]) -> str:
    blocks = [("", text) for text in head if text]
    blocks += [(f"{one.number}. ", _with_marks(one)) for one in questions]
    return draw_lines([line for block in blocks for line in (*_wrapped(*block), "")][:-1])


def _with_marks(question: Question) -> str:
    first, gap, rest = question.text.partition("\n")
    return first + f" [{question.marks} marks]" * (question.marks != 1) + gap + rest


def _commented(text: str) -> str:
    return "".join(f"# {printable(line.expandtabs(4))}\n" for line in text.split("\n"))


def _latex_lines(text: str) -> str:
    lines = (line.expandtabs(4) for line in text.split("\n") if line.strip())
    return "\\\\{}\n".join(
        r"\hspace*{1em}" * (line[0] == " ") + latex_text(line.strip()) for line in lines
    )


def _wrapped(number: str, text: str) -> Iterator[str]:
    for line in text.split("\n"):
        indent = " " * len(number)
        yield from wrap(line, 90, initial_indent=number, subsequent_indent=indent)
        number = indent
