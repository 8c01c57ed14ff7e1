"""Tables of results as text, Markdown, CSV, LaTeX or HTML. In each, users' text stays text."""

import csv
import html
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from denota.errors import DenotaError
from denota.files.disk import PathName, check_export, exporting

Cell = str | int | float | None

FORMATS = {"text": ".txt", "markdown": ".md", "csv": ".csv", "latex": ".tex"}

_FORMULA = re.compile(r"(?![+-]?[0-9.]+\Z)(?:[\t\r]|\s*[=+\-@＝＋－＠])")
# An underscore between letters is never emphasis, and labels are full of those.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}"}  # after a row's \\ these would be its options
)


def printable(text: str) -> str:
    """Text that cannot steer a terminal: control characters are shown as escapes."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def spreadsheet_safe(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def html_safe(text: str) -> str:
    # A notebook would typeset whatever stands between two dollar signs in one element.
    return html.escape(printable(text)).replace("$", "<span>$</span>")


class Table:
    """A header and rows. Numbers are rounded to `decimals` for reading, but not in CSV or JSON.

    Where short headings repeat, `keys` gives those two formats distinct ones.
    """

    def __init__(
        self,
        header: Sequence[str],
        rows: Iterable[Sequence[Cell]],
        decimals: int = 4,
        keys: Sequence[str] = (),
    ) -> None:
        self.header, self.rows, self.decimals = list(header), list(rows), decimals
        self.keys = list(keys or header)

    def text(self) -> str:
        return "\n".join("  ".join(row).rstrip() for row in self._aligned(self._shown()))

    def markdown(self) -> str:
        escaped = [[_MARKDOWN.sub(r"\\\g<0>", cell) for cell in row] for row in self._shown()]
        header, *rows = self._aligned(escaped, least=3)
        rule = [
            "-" * (len(name) - 1) + (":" if numeric else "-")
            for name, numeric in zip(header, self._numeric(), strict=True)
        ]
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))

    def csv(self) -> str:
        stream = io.StringIO()
        csv.writer(stream, lineterminator="\r\n").writerows(
            [spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in row]
            for row in (self.keys, *self.rows)
        )
        # The writer quotes only the line ends that it is told of, so it was told of both.
        return stream.getvalue().replace("\r\n", "\n").removesuffix("\n")

    def latex(self) -> str:
        """A `tabular` that needs no package."""
        escaped = [[cell.translate(_LATEX) for cell in row] for row in self._shown()]
        header, *rows = (" & ".join(row) + r" \\" for row in self._aligned(escaped))
        columns = "".join("r" if numeric else "l" for numeric in self._numeric())
        body = (r"\hline", header, r"\hline", *rows, r"\hline")
        return "\n".join((rf"\begin{{tabular}}{{{columns}}}", *body, r"\end{tabular}"))

    def render(self, style: str) -> str:
        """The table in one of `FORMATS`."""
        if style not in FORMATS:
            raise DenotaError(f"{style!r} is no table format; choose from {', '.join(FORMATS)}")
        shown: str = getattr(self, style)()
        return shown

    def save(self, path: PathName, style: str | None = None) -> None:
        """Write the table, by default in the format that the file's ending names."""
        shown = self.render(style or format_of(path))
        with exporting(path) as stream:
            stream.write(f"{shown}\n".encode(errors="backslashreplace"))

    def to_json(self) -> dict[str, Any]:
        return {"columns": self.keys, "rows": [list(row) for row in self.rows]}

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        sides = ["right" if numeric else "left" for numeric in self._numeric()]

        def line(tag: str, row: list[str]) -> str:
            cells = (
                f'<{tag} style="text-align:{side}">{html_safe(cell)}</{tag}>'
                for cell, side in zip(row, sides, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        header, *rows = self._shown()
        body = "".join(line("td", row) for row in rows)
        return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"

    def _shown(self) -> list[list[str]]:
        return [[self._show(cell) for cell in row] for row in (self.header, *self.rows)]

    def _show(self, cell: Cell) -> str:
        if cell is None:
            return "-"
        if isinstance(cell, str):
            return printable(cell)
        if isinstance(cell, bool):
            return "yes" if cell else "no"
        return f"{cell:z.{self.decimals}f}" if isinstance(cell, float) else f"{cell:,}"

    def _numeric(self) -> list[bool]:
        return [
            not any(isinstance(row[column], str | bool) for row in self.rows)
            for column in range(len(self.header))
        ]

    def _aligned(self, rows: list[list[str]], least: int = 0) -> list[list[str]]:
        widths = [max(least, *map(_width, column)) for column in zip(*rows, strict=True)]
        numeric = self._numeric()

        def pad(cell: str, column: int) -> str:
            gap = " " * (widths[column] - _width(cell))
            return gap + cell if numeric[column] else cell + gap

        return [[pad(cell, column) for column, cell in enumerate(row)] for row in rows]


def format_of(path: PathName) -> str:
    """The table format that a file's ending names."""
    for style, ending in FORMATS.items():
        if Path(path).suffix.lower() == ending:
            return style
    raise DenotaError(f"a table's file name ends in one of {', '.join(FORMATS.values())}", path)


def check_table_file(path: PathName) -> None:
    """Refuse, before any long work, a table that could not be saved."""
    format_of(path)
    check_export(path)


def _width(text: str) -> int:
    """Columns taken at a terminal."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
    )
