"""Delimited files as people save them: any common separator, titles, a header, comments."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice, takewhile, zip_longest

from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.files.spreadsheet import NUMBER, SAMPLE_ROWS, Row, Spreadsheet, column_key

HEADER_WITHIN = 12
_SEPARATORS = ("\t", ";", ",", "|", " ")
# A comment, Excel's hint, or Markdown's fence or rule.
_NOT_DATA = re.compile(r'\n(?:#+(?:[ \t].*)?|"?sep=."?|```\w*|[-=:| ]{3,})$', re.MULTILINE)
# Between tabs, a quotation mark that opens a cell and closes neither in it nor on its line.
_STRAY_QUOTE = re.compile(r'[\t\n] *"(?!(?:(?:[^"\t]|"")*+|(?:[^"\n]|"")*+)" *(?:[\t\n]|\Z))')
# A blank, `9.S`, `about 9.5`, `n/a`, or a spreadsheet's error such as `#DIV/0!`.
_FAILED_NUMBER = re.compile(
    r"\W*+(?:\d.*|\w+ \d+[.,]\d+|n/?a|nan|null|none|inf)?\W*|#\S+[!?]", re.IGNORECASE
)
_INDEX_NAMES = {"", "index", "unnamed0"}
# Rows become columns in batches: with a million at once, garbage collection triples the time.
_BATCH = 256


def parse_table(
    text: str, path: PathName, least: int, names: Collection[str] = (), ragged: bool = False
) -> Spreadsheet:
    """Read text whose rows have `least` cells or more, and whose lines end in line feeds.

    A header is known by two of `names`, or by having words where the rows below have numbers.
    Blank rows, empty columns, `# comments` and a column of row numbers are left out. If `ragged`,
    the last heading may stand over any count of numbers, such as each rater's score.
    """
    text = _NOT_DATA.sub("\n", f"\n{text}")
    separator = _separator(text, least)
    table = _split(text, separator, path)
    if table.columns and "" in table.columns[0]:
        table = table.where(map(any, zip(*table.columns, strict=True)))
    if not table:
        raise DenotaError("it holds no rows", path)
    titles, header = _preamble(table, separator, least, set(map(column_key, names)))
    table = replace(table.below(len(titles) + bool(header)), header=header, titles=titles)
    if header and header.cells[-1] in table.columns[len(header.cells) - 1]:
        # Files that were joined into one repeat their header.
        table = table.where(_trimmed(table, at).cells != header.cells for at in range(len(table)))
    if not table:
        raise DenotaError("it holds no rows below its heading", path)
    # Between commas, an extra number could be a decimal comma's second half, as in `dog,cat,7,5`.
    is_open = bool(header and (separator != "," or header.cells[-1].endswith(("..", "…"))))
    return _squared(table, ragged and is_open)


def _separator(text: str, least: int) -> str:
    """The first separator that gives most lines enough cells, or else the nearest to it."""
    lines = text.split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS]
    lines = [line for line in lines if re.search(r"\w", line)]
    lines = lines[len(lines) // 2 :]  # well below any titles

    def share(lines: list[str], separator: str, cells: int) -> float:
        enough = sum(len(line.split(separator.strip(" ") or None)) >= cells for line in lines)
        return enough / max(len(lines), 1)

    # In `dog cat 7,5` the comma marks decimals, and is no separator.
    pointed = [re.sub(r"(?<=\s)([-0-9]+),(?=[0-9]+(?:\s|$))", r"\1.", line) for line in lines]
    for separator in _SEPARATORS:
        if share(pointed, separator, least) > 0.5:
            return separator
    return max(_SEPARATORS, key=lambda separator: share(lines, separator, 2))


def _split(text: str, separator: str, path: PathName) -> Spreadsheet:
    """The cells of text that begins with an added line feed."""
    if separator == " ":
        text = text.replace("\t", " ")
    is_quoted = '"' in text and not (separator == "\t" and _STRAY_QUOTE.search(text))
    if is_quoted:
        text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    lines: list[int] = []
    columns: list[list[str]] = []

    def records() -> Iterator[list[str]]:
        line = 0
        try:
            for record in reader:
                if record:
                    lines.append(line)
                    yield record
                line = reader.line_num
        except csv.Error as error:
            cause = f"this row cannot be split into cells ({error}); check its quotation marks"
            raise DenotaError(cause, path, line) from None

    rows = records()
    while batch := list(islice(rows, _BATCH)):
        parts = list(zip_longest(*batch, fillvalue=""))
        columns += ([""] * (len(lines) - len(batch)) for _ in parts[len(columns) :])
        for column, part in zip_longest(columns, parts):
            column.extend(map(str.strip, part or [""] * len(batch)))
    return Spreadsheet(path, columns, lines)


def _trimmed(table: Spreadsheet, at: int) -> Row:
    """A row less its trailing empty cells."""
    row = table.row(at)
    while not row.cells[-1]:
        row.cells.pop()
    return row


def _preamble(
    table: Spreadsheet, separator: str, least: int, names: set[str]
) -> tuple[list[Row], Row | None]:
    """The title rows and the header."""
    top = [_trimmed(table, at) for at in range(min(HEADER_WITHIN, len(table)))]
    body = table.below(max(len(table) // 2, len(table) - SAMPLE_ROWS))
    usual = Counter(len(_trimmed(body, at).cells) for at in range(len(body))).most_common(1)[0][0]
    numeric = body.numeric_columns()

    def filled(row: Row) -> int:
        return len(row.cells) - row.cells.count("")

    def is_title(row: Row) -> bool:
        return len(row.cells) != usual if separator == " " else filled(row) < min(least, 2)

    def over_numbers(row: Row) -> list[str]:
        return [row.cells[column] for column in numeric if column < len(row.cells)]

    def has_number(row: Row) -> bool:
        """Headings that count raters or dimensions (1, 2, 3) are no data."""
        shifted = row.cells[usual:] if separator != " " else []
        numbers = list(filter(NUMBER.fullmatch, over_numbers(row) + shifted))
        return bool(numbers) and not (len(numbers) > 1 and counts_up(numbers))

    def is_wordy(row: Row) -> bool:
        """Words where numbers should be. A blank or mistyped number is a fault in the data."""
        return not has_number(row) and not all(map(_FAILED_NUMBER.fullmatch, over_numbers(row)))

    for at, row in enumerate(top):
        known = sum(column_key(cell) in names for cell in row.cells)
        # Column names are words too (`left,right,8.5`), so two alone do not make a header.
        is_first = all(is_title(above) or filled(above) < filled(row) for above in top[:at])
        fits = not is_title(row) or (is_wordy(row) and 2 * known >= filled(row))
        if known >= 2 and (known == filled(row) or (is_first and fits and not has_number(row))):
            return top[:at], row
    above = list(takewhile(lambda row: is_title(row) or is_wordy(row), top))
    if above and not is_title(above[-1]):
        return above[:-1], above[-1]
    return above, None


def counts_up(cells: list[str]) -> bool:
    """Whether the cells are 0, 1, 2 and so on, or 1, 2, 3."""
    return any(cells == list(map(str, range(start, start + len(cells)))) for start in (0, 1))


def _squared(table: Spreadsheet, is_open: bool) -> Spreadsheet:
    """As wide as its header, and without row numbers and empty columns."""
    first, header = table.columns[0], table.header
    is_numbered = all(map(str.isdecimal, first)) and len(set(first)) == len(first)
    if is_numbered and table.width > 1 and "" in table.columns[1]:
        rest = table.where(map(any, zip(*table.columns[1:], strict=True)))
        table = rest or table  # a row that holds only its own number is blank
    if header:
        beyond = table.columns[len(header.cells) :]
        if is_numbered and beyond and all(beyond[0]) and not any(map(any, beyond[1:])):
            header = Row(header.line, ["", *header.cells])  # R gives row names no heading
        table = _fitted(table, header, is_open)
    headings = header.cells if header else [""] * table.width
    kept = [at for at, column in enumerate(table.columns) if headings[at] or any(column)]
    if header and is_numbered and column_key(headings[0]) in _INDEX_NAMES and len(kept) > 1:
        kept.remove(0)
    header = header and Row(header.line, [headings[at] for at in kept])
    return replace(table, columns=[table.columns[at] for at in kept], header=header)


def _fitted(table: Spreadsheet, header: Row, is_open: bool) -> Spreadsheet:
    """Refuse cells beyond the header, unless it `is_open` and they go on with its last numbers."""
    width = len(header.cells)
    if not any(map(any, table.columns[width:])):
        return replace(table, columns=table.columns[:width])
    last = []
    for at in range(len(table)):
        line, cells = _trimmed(table, at)
        if len(cells) > width and not (is_open and all(map(NUMBER.fullmatch, cells[width - 1 :]))):
            cause = f"this row has {len(cells)} cells and the header (line {header.line}) has "
            cause += f"{width}; put a cell in quotation marks if it holds the separator"
            raise DenotaError(cause, table.path, line)
        last.append(" ".join(cells[width - 1 :]))
    return replace(table, columns=[*table.columns[: width - 1], last])
