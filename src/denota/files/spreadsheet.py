"""A table that a user gave, as columns of text: from a delimited file or from a data frame."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import isfinite
from typing import Any, NamedTuple, Self

from denota.errors import DenotaError
from denota.files.disk import PathName

NUMBER = re.compile(r"[+\-−]?(?:[0-9]++[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
SAMPLE_ROWS = 200
_THOUSANDS = re.compile(r"[+\-−]?[1-9][0-9]{0,2},[0-9]{3}")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Spreadsheet:
    """The cells are stripped, and the columns are equally long: an absent cell is empty."""

    path: PathName
    columns: list[list[str]]
    lines: Sequence[int]
    """Where each row starts in the file."""
    header: Row | None = None
    titles: Sequence[Row] = ()
    """What was passed over above the header or the first row."""

    @classmethod
    def from_frame(cls, frame: Any, name: str = "data frame") -> Self:
        """A pandas or Polars frame. Its lines are its rows, counted from 1."""
        if any(getattr(getattr(frame, "index", None), "names", ())):
            frame = frame.reset_index()
        headings = list(frame.columns)
        if len(set(headings)) < len(headings) or not (headings and len(frame)):
            raise DenotaError("it needs some rows, and a different name for each column", name)
        columns = [list(map(_as_text, frame[heading].to_list())) for heading in headings]
        return cls(name, columns, range(1, len(frame) + 1), Row(0, list(map(str, headings))))

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def rows(self) -> list[Row]:
        return list(map(self.row, range(len(self))))

    def row(self, at: int) -> Row:
        return Row(self.lines[at], [column[at] for column in self.columns])

    def where(self, mask: Iterable[object]) -> Self:
        """The rows for which the mask is true."""
        kept = list(mask)
        columns = [list(compress(column, kept)) for column in self.columns]
        return replace(self, columns=columns, lines=list(compress(self.lines, kept)))

    def below(self, count: int) -> Self:
        """Without the first `count` rows."""
        columns = [column[count:] for column in self.columns]
        return replace(self, columns=columns, lines=self.lines[count:])

    def headed(self) -> Self:
        """With the first row as the header."""
        return replace(self.below(1), header=self.row(0))

    def fault(self, cause: str) -> DenotaError:
        """An error about the table's layout, placed at its top."""
        return DenotaError(cause, self.path, self.header.line if self.header else self.lines[0])

    def key(self, column: int) -> str:
        """The `column_key` of a column's heading, or nothing."""
        return column_key(self.header.cells[column]) if self.header else ""

    def name(self, column: int) -> str:
        """A column's heading or number, for a message."""
        heading = self.header and self.header.cells[column]
        return repr(heading) if heading else str(column + 1)

    def column(self, *names: str) -> int | None:
        """The column headed by the first of `names` that heads any. See `column_key`."""
        keys = list(map(column_key, self.header.cells)) if self.header else []
        for name in map(column_key, names):
            if keys.count(name) > 1:
                raise self.fault(f"two columns are called {name}")
            if name in keys:
                return keys.index(name)
        return None

    def chosen(self, choice: str | int) -> int:
        """The column that a user means by its number, counted from 1, or by its heading."""
        choice = str(choice).strip()
        if re.fullmatch("[0-9]{1,9}", choice) and 1 <= int(choice) <= self.width:
            return int(choice) - 1
        if (column := self.column(choice)) is None:
            names = ", ".join(map(self.name, range(self.width)))
            raise DenotaError(f"it has no column {choice!r}; its columns are {names}", self.path)
        return column

    def numeric_columns(self) -> list[int]:
        """The columns that mostly hold numbers."""
        samples = (column[-SAMPLE_ROWS:] for column in self.columns)
        return [
            at
            for at, cells in enumerate(samples)
            if 2 * sum(map(bool, map(NUMBER.fullmatch, cells))) >= len(cells)
        ]

    def numbers(self, column: int) -> list[float]:
        """A column of numbers, written with decimal points or with decimal commas."""
        cells, values = self.columns[column], []
        for line, cell in zip(self.lines, cells, strict=True):
            value = NUMBER.fullmatch(cell) and float(cell.replace(",", ".").replace("−", "-"))
            if value is None or not isfinite(value):
                cause = f"{cell!r} is not a number" if cell else "a number is missing"
                raise DenotaError(cause, self.path, line)
            values.append(value)
        commas = [cell for cell in cells if "," in cell]
        # Among 950 and 2.5, the comma of 1,200 may well mark thousands.
        if 0 < len(commas) < len(cells) and all(map(_THOUSANDS.fullmatch, commas)):
            cause = f"the comma in {commas[0]} could mark decimals or thousands"
            line = self.lines[cells.index(commas[0])]
            raise DenotaError(f"{cause}; use a point or no mark", self.path, line)
        return values


def column_key(name: str) -> str:
    """A column's name without case or punctuation: `Word 1` and `word_1` are `word1`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def is_frame(value: object) -> bool:
    """Whether it is a pandas or Polars frame. Neither library is imported to find out."""
    return any(kind.__name__ == "DataFrame" for kind in type(value).__mro__)


def _as_text(value: object) -> str:
    text = str(value).strip()
    is_absent = not isinstance(value, str) and text in ("None", "nan", "<NA>", "NaT")
    return "" if is_absent else text
