"""Multiple-choice synonym questions, as in TOEFL."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from denota.errors import DenotaError
from denota.evaluation import headings
from denota.evaluation.lookup import Lookup
from denota.evaluation.score import Score
from denota.evaluation.statistics import Estimate, levels, proportion
from denota.files.disk import PathName, read_text
from denota.files.spreadsheet import Spreadsheet
from denota.files.tables import Cell, Table

_NUMBERED = re.compile(r"\s*([0-9]+|[a-zA-Z])[.)]\s+(\S.*?)\s*")
_OPTION = re.compile(r"(?:distract|option|choice|foil|wrong|alt).*|[a-z][0-9]*")
_KEY = re.compile(r"\s*([0-9]+)\b.*\b([a-zA-Z])\W*")


class Question(NamedTuple):
    target: str
    answer: str
    distractors: list[str]


@dataclass(frozen=True)
class Choices:
    questions: list[Question]

    @classmethod
    def read(cls, sheet: Spreadsheet) -> "Choices":
        """Rows of a target, its answer and distractors. A column headed `answer` may instead
        repeat one of the options, or give its letter."""
        texts = headings.text_columns(sheet)
        if len(texts) < 3:
            raise sheet.fault("a question is a target, its answer and one or more distractors")
        if (target := sheet.column(*headings.TARGET)) is None:
            target = texts[0]
        if (key := sheet.column(*headings.ANSWER)) is None:
            key = next(column for column in texts if column != target)
        targets, answers = headings.words(sheet, target), headings.words(sheet, key, "the answer")
        lettered = all(len(answer) == 1 for answer in answers)
        offered = [column for column in texts if column not in (target, key)]
        # Beside columns that are headed as options, any other holds notes.
        offered = [at for at in offered if _OPTION.fullmatch(sheet.key(at))] or offered
        questions = []
        for at, (word, answer, line) in enumerate(zip(targets, answers, sheet.lines, strict=True)):
            options = [sheet.columns[column][at] for column in offered]
            questions.append(_question(word, answer, options, lettered, sheet.path, line))
        return cls(questions)

    @classmethod
    def read_numbered(cls, text: str, path: Path) -> "Choices":
        """`1. target` over `a. option` lines, with the keys in a file that ends in `.ans`."""
        keys, asked = _keys(path.with_suffix(".ans")), list[tuple[int, str, str, list[str]]]()
        for line, content in enumerate(text.split("\n"), 1):
            match = _NUMBERED.fullmatch(content)
            if match and match[1].isdecimal():
                asked.append((line, match[1].lstrip("0"), match[2], []))
            elif match and asked and _position(match[1]) == len(asked[-1][3]):
                asked[-1][3].append(match[2])
            elif asked and content.strip():
                cause = "expected the next option (`b. word`) or question (`2. word`)"
                raise DenotaError(cause, path, line, text=content)
        if unkeyed := [line for line, number, _, _ in asked if number not in keys]:
            raise DenotaError("the .ans file has no key for this question", path, unkeyed[0])
        return cls(
            [
                _question(target, keys[number], options, True, path, line)
                for line, number, target, options in asked
            ]
        )

    def score(self, lookup: Lookup) -> Score:
        """A question counts if the space has all its words. A tie for first shares the credit."""
        options = [[question.answer, *question.distractors] for question in self.questions]
        asked = zip(self.questions, options, strict=True)
        values = lookup.closeness([(q.target, word) for q, words in asked for word in words])
        parts = np.split(values, np.cumsum([len(words) for words in options])[:-1])
        rows: list[list[Cell]] = []
        credits, chances = [], []
        for question, words, closeness in zip(self.questions, options, parts, strict=True):
            if np.isnan(closeness).any():
                rows.append([question.target, question.answer, None, None])
                continue
            level = levels(closeness)
            best = [word for word, rank in zip(words, level, strict=True) if rank == level.max()]
            credits.append((question.answer in best) / len(best))
            chances.append(1 / len(words))
            rows.append([question.target, question.answer, " = ".join(best), credits[-1]])
        figures = {
            "accuracy": proportion(sum(credits), len(credits)),
            "chance": Estimate(float(np.mean(chances)) if chances else None),
        }
        details = Table(["target", "answer", "chosen", "credit"], rows)
        return Score(figures, len(credits), len(rows), "questions", details)


def is_numbered(text: str) -> bool:
    return bool(re.search(r"^\s*[0-9]+[.)]\s+\S.*\n\s*[aA][.)]\s+\S", text[:2000], re.MULTILINE))


def _position(letter: str) -> int:
    return ord(letter.lower()) - ord("a")


def _question(
    target: str, key: str, options: list[str], lettered: bool, path: PathName, line: int
) -> Question:
    if lettered and not (0 <= _position(key) < len(options) and options[_position(key)]):
        raise DenotaError(f"the answer is {key}, but there is no such option", path, line)
    answer = options[_position(key)] if lettered else key
    distractors = [word for word in options if word and word.lower() != answer.lower()]
    if not distractors:
        raise DenotaError("this question has no wrong option", path, line)
    return Question(target, answer, distractors)


def _keys(path: Path) -> dict[str, str]:
    """Each line begins with a question's number and ends with its answer's letter."""
    matches = map(_KEY.fullmatch, read_text(path).split("\n"))
    return {match[1].lstrip("0"): match[2] for match in matches if match}
