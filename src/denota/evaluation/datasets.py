"""Data sets by name or path, and the task that a file's layout stands for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from denota.checks import check_choice
from denota.errors import DenotaError
from denota.evaluation import headings
from denota.evaluation.categories import Categories
from denota.evaluation.choices import Choices, is_numbered
from denota.evaluation.lookup import Lookup
from denota.evaluation.pairs import ScoredPairs
from denota.evaluation.preferences import Preferences
from denota.evaluation.priming import Priming
from denota.evaluation.properties import Properties
from denota.evaluation.relations import Relations
from denota.evaluation.score import Score
from denota.files.catalogue import DATA_SETS, is_data_set
from denota.files.delimited import parse_table
from denota.files.disk import PathName
from denota.files.downloads import downloaded_files
from denota.files.resources import DATA
from denota.files.spreadsheet import Spreadsheet, is_frame
from denota.files.streams import open_stream
from denota.wording import first_few

Judgments: TypeAlias = PathName | Any
"""A data set's name, a file, or a pandas or Polars frame."""


class Items(Protocol):
    def score(self, lookup: Lookup) -> Score: ...


_RATED: dict[str, Callable[[Spreadsheet, str | int | None], Items]] = {
    "similarity": ScoredPairs.read,
    "preferences": Preferences.read,
}
_LABELLED: dict[str, Callable[[Spreadsheet], Items]] = {
    "synonyms": Choices.read,
    "categories": Categories.read,
    "priming": Priming.read,
    "relations": Relations.read,
    "properties": Properties.read,
}
TASKS = (*_RATED, *_LABELLED)

_EXAMPLES = {"example": "example_pairs.csv"} | {
    f"example-{task}": f"example_{task}.csv"
    for task in ("synonyms", "categories", "priming", "preferences", "relations")
}


@dataclass(frozen=True)
class Dataset:
    name: str
    task: str
    items: Items
    notes: list[str]

    def score(self, lookup: Lookup) -> Score:
        score = self.items.score(lookup)
        notes, missing = list(score.notes), lookup.missing
        if missing:
            notes.append(f"the space lacks {len(missing):,} of its words: {first_few(missing)}")
        notes = self.notes + [f"{self.name}: {note}" for note in notes]
        return replace(score, dataset=self.name, task=self.task, notes=notes, missing=missing)

    @property
    def pairs(self) -> ScoredPairs:
        if not isinstance(self.items, ScoredPairs):
            raise DenotaError(f"this needs scored word pairs, but it holds {self.task}", self.name)
        return self.items


def read_dataset(
    source: Judgments, task: str | None = None, column: str | int | None = None
) -> Dataset:
    """`column` names or numbers the human scores, where a file has several columns of them."""
    task = task and check_choice("task", task, TASKS)
    if is_frame(source):
        name, sheet = "frame", Spreadsheet.from_frame(source)
    elif isinstance(source, str | PathLike):
        name, path = Path(source).name, _located(source)
        with open_stream(path) as stream:
            text = stream.text()
        if task in (None, "synonyms") and is_numbered(text):
            return Dataset(name, "synonyms", Choices.read_numbered(text, path), [])
        sheet = parse_table(text, path, 2, headings.ALL_NAMES, ragged=True)
        if sheet.width == 2 and sheet.numeric_columns():  # a space in the pair, a tab after it
            sheet = parse_table(text, path, 3, headings.ALL_NAMES)
    else:
        raise DenotaError(f"a data set is a name, a file or a data frame, not {source!r:.40}")
    task = task or _task_of(sheet)
    if task not in _RATED and column is not None:
        raise DenotaError(f"--column chooses human scores, but the task is {task}", sheet.path)
    items = _RATED[task](sheet, column) if task in _RATED else _LABELLED[task](sheet)
    return Dataset(name, task, items, [f"{name}: {note}" for note in _passed_over(sheet)])


def _located(source: PathName) -> Path:
    path = Path(source)
    if path.is_file():
        return path
    if source in _EXAMPLES:
        return DATA / _EXAMPLES[str(source)]
    if is_data_set(name := str(source).lower(), "judgments"):
        return downloaded_files(name)[0]
    if not path.exists():
        names = [name for name in DATA_SETS if is_data_set(name, "judgments")] + list(_EXAMPLES)
        raise DenotaError(f"no such file; the data sets with names are {', '.join(names)}", source)
    return path


def _task_of(sheet: Spreadsheet) -> str:
    def has(*names: str) -> bool:
        return sheet.column(*names) is not None

    texts = headings.text_columns(sheet)
    is_rated = bool(sheet.numeric_columns()) or has(*headings.SCORE)
    if has(*headings.THIRD_WORD) and not has(*headings.ANSWER):
        raise sheet.fault(
            "these are not pairs: each row has three words or more, as an analogy does"
        )
    if has("target") and has("prime", "related"):
        return "priming"
    if has(*headings.ANSWER) and len(texts) > 2:
        return "synonyms"
    if has(*headings.WORD) and has(*headings.CATEGORY) and not has(*headings.SCORE):
        return "categories"
    if is_rated:
        return "preferences" if has(*headings.ROLE) else "similarity"
    if len(texts) <= 2:
        return "categories"
    third = sheet.columns[texts[2]]
    if has(*headings.CONDITION) or any(cell.lower().startswith("random") for cell in third):
        return "relations"
    raise sheet.fault(f"it has no scores, so say what it holds with --task: {', '.join(_LABELLED)}")


def _passed_over(sheet: Spreadsheet) -> list[str]:
    """Lines that were not read as data, unless they are plainly a header."""
    notes = [f"line {row.line} was read as a title" for row in sheet.titles]
    if (
        sheet.header
        and sheet.header.line
        and not any(sheet.column(name) is not None for name in headings.ALL_NAMES)
    ):
        notes.append(f"line {sheet.header.line} was read as the header")
    return notes
