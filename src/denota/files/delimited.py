"""Delimited files as people save them: any common separator, titles, headers, decimal commas."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile
from math import isfinite
from typing import NamedTuple

from denota.errors import DenotaError
from denota.files.disk import PathName

_SEPARATORS = ("\t", ";", ",", "|", " ")
_SAMPLE_LINES = 200
HEADER_WITHIN = 12
# A comment, Excel's hint, or Markdown's fence or rule.
_NOT_DATA = re.compile(r'^(?:#+(?:[ \t].*)?|"?sep=."?|```\w*|[-=:| ]{3,})$', re.MULTILINE)
NUMBER = re.compile(r"[+\-−]?(?:[0-9]++[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
GROUPED = re.compile(r"[+\-−]?[1-9][0-9]{0,2},[0-9]{3}")
_FAILED_NUMBER = re.compile(r"\W*+(?:[0-9].*|n/?a|nan|null|none|inf)?\W*", re.IGNORECASE)
_INDEX_NAMES = {"", "index", "unnamed0"}


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """A file's data rows. Cells are stripped, and short rows are padded with empty cells."""

    path: PathName
    header: Row | None
    rows: list[Row]
    titles: list[Row]
    """What was passed over above the header or the first row."""

    @property
    def width(self) -> int:
        return len(self.rows[0].cells)

    def column(self, *names: str) -> int | None:
        """The column headed by the first of `names` that heads any. See `column_key`."""
        keys = [column_key(cell) for cell in self.header.cells] if self.header else []
        for name in map(column_key, names):
            if self.header and keys.count(name) > 1:
                raise DenotaError(f"two columns are called {name}", self.path, self.header.line)
            if name in keys:
                return keys.index(name)
        return None

    def numeric_columns(self) -> list[int]:
        """The columns that mostly hold numbers."""
        return _numeric_columns(self.rows)

    def numbers(self, column: int) -> list[float]:
        """A column of numbers, written with decimal points or with decimal commas."""
        cells = [(row.line, row.cells[column]) for row in self.rows]
        values = []
        for line, cell in cells:
            value = _number(cell)
            if value is None:
                cause = f"{cell!r} is not a number" if cell else "a number is missing"
                raise DenotaError(cause, self.path, line)
            values.append(value)
        commas = [(line, cell) for line, cell in cells if "," in cell]
        # Among 950 and 2.5, the comma of 1,200 may well mark thousands.
        if 0 < len(commas) < len(cells) and all(GROUPED.fullmatch(cell) for _, cell in commas):
            line, cell = commas[0]
            raise ambiguous_comma(cell, self.path, line)
        return values


def ambiguous_comma(cell: str, path: PathName, line: int) -> DenotaError:
    cause = f"the comma in {cell} could mark decimals or thousands; use a point or no mark"
    return DenotaError(cause, path, line)


def with_point(number: str) -> str:
    """A `NUMBER` as Python reads it."""
    return number.replace(",", ".").replace("−", "-")


def column_key(name: str) -> str:
    """A column's name without case or punctuation: `Word 1` and `word_1` are `word1`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def parse_sheet(text: str, path: PathName, least: int, names: Collection[str] = ()) -> Sheet:
    """Read text whose rows have `least` cells or more, and whose lines end in line feeds.

    A header is known by two of `names`, or by having words where the rows below have numbers.
    Blank rows, empty columns, `# comments` and a column of row numbers are left out.
    """
    text = _NOT_DATA.sub("", text)
    separator = _separator(text, least)
    rows = _split(text, separator, path)
    if not rows:
        raise DenotaError("it holds no rows", path)
    titles, header = _preamble(rows, separator, least, {column_key(name) for name in names})
    rows = rows[len(titles) + bool(header) :]
    if header:
        rows = [row for row in rows if row.cells != header.cells]  # files joined end to end
    if not rows:
        raise DenotaError("it holds no rows below its heading", path)
    return _squared(path, header, rows, titles)


def _number(cell: str) -> float | None:
    if not NUMBER.fullmatch(cell):
        return None
    value = float(with_point(cell))
    return value if isfinite(value) else None


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _separator(text: str, least: int) -> str:
    """The first separator that gives most lines enough cells, or else the nearest to it."""
    lines = text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    lines = [line for line in lines if re.search(r"\w", line)]
    lines = lines[len(lines) // 2 :]  # well below any titles

    def share(lines: list[str], separator: str, cells: int) -> float:
        enough = sum(len(line.split(separator.strip(" ") or None)) >= cells for line in lines)
        return enough / max(len(lines), 1)

    pointed = [re.sub(r"(?<=\s)([-0-9]+),(?=[0-9]+(?:\s|$))", r"\1.", line) for line in lines]
    for separator in _SEPARATORS:
        if share(pointed, separator, least) > 0.5:  # in `dog cat 7,5` the comma parts nothing
            return separator
    return max(_SEPARATORS, key=lambda separator: share(lines, separator, 2))


def _split(text: str, separator: str, path: PathName) -> list[Row]:
    """The rows that hold anything, less their trailing empty cells."""
    if separator == " ":
        text = text.replace("\t", " ")
    padded = re.compile(rf'(?<=") +(?={re.escape(separator)}|$)', re.MULTILINE)
    reader = csv.reader(
        io.StringIO(padded.sub("", text)), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows, line = [], 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"this row cannot be split into cells ({error}); check its quotation marks"
        raise DenotaError(cause, path, line) from None
    return rows


def _numeric_columns(rows: list[Row]) -> list[int]:
    sample = rows[-_SAMPLE_LINES:]
    numeric = Counter(
        column for row in sample for column, cell in enumerate(row.cells) if NUMBER.fullmatch(cell)
    )
    return sorted(column for column, count in numeric.items() if 2 * count >= len(sample))


def _preamble(
    rows: list[Row], separator: str, least: int, names: set[str]
) -> tuple[list[Row], Row | None]:
    """The title rows and the header."""
    body = rows[len(rows) // 2 :]
    usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    numeric = _numeric_columns(body)

    def is_title(row: Row) -> bool:
        return len(row.cells) != usual if separator == " " else _filled(row.cells) < min(least, 2)

    def under_numbers(row: Row) -> list[str]:
        return [row.cells[column] for column in numeric if column < len(row.cells)]

    def has_number(row: Row) -> bool:
        return any(map(NUMBER.fullmatch, under_numbers(row)))

    def is_wordy(row: Row) -> bool:
        """Words where numbers should be. A blank or mistyped number is a fault in the data."""
        return not has_number(row) and not all(map(_FAILED_NUMBER.fullmatch, under_numbers(row)))

    for at, row in enumerate(rows[:HEADER_WITHIN]):
        known, filled = sum(column_key(cell) in names for cell in row.cells), _filled(row.cells)
        # Column names are words too (`left,right,8.5`), so two alone do not make a header.
        is_first = all(is_title(above) or _filled(above.cells) < filled for above in rows[:at])
        if known >= 2 and (
            known == filled or (is_first and not is_title(row) and not has_number(row))
        ):
            return rows[:at], row
    above = list(takewhile(lambda row: is_title(row) or is_wordy(row), rows[:HEADER_WITHIN]))
    if above and not is_title(above[-1]):
        return above[:-1], above[-1]
    return above, None


def _squared(path: PathName, header: Row | None, rows: list[Row], titles: list[Row]) -> Sheet:
    """Give all rows one width, without row numbers and empty columns."""
    width = max(len(row.cells) for row in rows)
    numbered = all(row.cells[0].isdecimal() for row in rows)
    numbered = numbered and len({row.cells[0] for row in rows}) == len(rows)
    if header:
        if numbered and all(len(row.cells) == len(header.cells) + 1 for row in rows):
            header = Row(header.line, ["", *header.cells])  # R gives row names no heading
        width = len(header.cells)
        for row in rows:
            if len(row.cells) > width:
                raise DenotaError(
                    f"this row has {len(row.cells)} cells and the header (line {header.line}) has "
                    f"{width}; put a cell in quotation marks if it holds the separator",
                    path,
                    row.line,
                )
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    kept = [
        column
        for column in range(width)
        if (header and header.cells[column]) or any(row.cells[column] for row in rows)
    ]
    if header and numbered and column_key(header.cells[0]) in _INDEX_NAMES:
        kept.remove(0)
    if len(kept) < width:
        rows = [Row(line, [cells[column] for column in kept]) for line, cells in rows]
        header = header and Row(header.line, [header.cells[column] for column in kept])
    return Sheet(path, header, rows, titles)
