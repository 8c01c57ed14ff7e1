"""Tables of results as text, Markdown, CSV, LaTeX or HTML. In each, users' text stays text."""

import csv
import html
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from denota.checks import number, whole_number
from denota.errors import DenotaError
from denota.files.disk import PathName, check_export, exporting
from denota.files.resources import import_extra

if TYPE_CHECKING:
    import polars

Cell = str | int | float | None

FORMATS = {"text": ".txt", "markdown": ".md", "csv": ".csv", "latex": ".tex", "booktabs": ".tex"}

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


class PValue(float):
    """A number that is never shown as 0, but as less than the last digit."""


class _Written(str):
    """A number, or an interval, that has been put into text."""


class Table:
    """A header and rows. Numbers are rounded to `decimals` for reading, but not in CSV or JSON.

    Where short headings repeat, `keys` gives those two formats distinct ones.

    >>> table = denota.Table(["rules", "MEN", "low", "high"], [["rel", 0.5192, 0.4637, 0.5711]])
    >>> print(table.styled(digits=2, labels={"rel": "Relations"}, intervals=True).markdown())
    | rules     |               MEN |
    | --------- | ----------------: |
    | Relations | 0.52 [0.46, 0.57] |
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

    def styled(
        self,
        *,
        digits: int | None = None,
        labels: Mapping[str, str] | None = None,
        hide: str | Sequence[str] = (),
        intervals: bool = False,
    ) -> "Table":
        """A copy for a paper, with its numbers written out.

        Args:
            digits: decimal places, in every format.
            labels: new text for headings and cells.
            hide: the headings of columns to leave out.
            intervals: each figure shares a cell with its `low` and `high`.
        """
        digits = self.decimals if digits is None else whole_number("digits", digits, 0)
        number("digits", digits, 0, 17)
        labels = labels or {}
        hidden = {name.strip() for name in (hide.split(",") if isinstance(hide, str) else hide)}
        headings = dict.fromkeys([*self.header, *self.keys])
        cells = {cell for row in self.rows for cell in row}
        for name in sorted((hidden | labels.keys() - cells) - headings.keys()):
            raise DenotaError(f"the table has no {name!r}; its headings are {', '.join(headings)}")
        kept: list[list[int]] = []
        for group in self._with_intervals():
            shown = [at for at in group if hidden.isdisjoint((self.header[at], self.keys[at]))]
            if group[0] in shown:
                kept += [shown] if intervals and shown == group else [[at] for at in shown]
        if not kept:
            raise DenotaError("that would hide every column")

        def written(cell: Cell, *ends: Cell) -> Cell:
            if not isinstance(cell, float):
                return labels.get(cell, cell) if isinstance(cell, str) else cell
            interval = ", ".join(_show(end, digits) for end in ends if end is not None)
            return _Written(_show(cell, digits) + (interval and f" [{interval}]"))

        firsts = [(self.header[at], self.keys[at]) for at, *_ in kept]
        return Table(
            [labels.get(key, labels.get(heading, heading)) for heading, key in firsts],
            [[written(*(row[at] for at in group)) for group in kept] for row in self.rows],
            keys=[labels.get(key, key) for _, key in firsts],
        )

    def text(self) -> str:
        """Aligned, for a terminal."""
        return "\n".join("  ".join(row).rstrip() for row in self._aligned(self._shown()))

    def markdown(self) -> str:
        """A pipe table."""
        escaped = [list(map(_markdown_safe, row)) for row in self._shown()]
        header, *rows = self._aligned(escaped, least=3)
        rule = [
            "-" * (len(name) - 1) + (":" if numeric else "-")
            for name, numeric in zip(header, self._numeric(), strict=True)
        ]
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))

    def csv(self) -> str:
        """With every digit, and no cell that a spreadsheet would run."""
        stream = io.StringIO()
        csv.writer(stream, lineterminator="\r\n").writerows(
            [spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in row]
            for row in (self.keys, *self.rows)
        )
        # The writer quotes only the line ends that it is told of, so it was told of both.
        return stream.getvalue().replace("\r\n", "\n").removesuffix("\n")

    def latex(self) -> str:
        """A `tabular` that needs no package."""
        return self._tabular(r"\hline", r"\hline", r"\hline", minus="-", dash="-")

    def booktabs(self) -> str:
        """A `tabular` with true minus signs, and the rules of LaTeX's booktabs package."""
        return self._tabular(r"\toprule", r"\midrule", r"\bottomrule", minus="$-$", dash="--")

    def render(self, style: str) -> str:
        """The table as `text`, `markdown`, `csv`, `latex` or `booktabs`."""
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
        """Its `columns` and `rows`."""
        return {"columns": self.keys, "rows": [list(row) for row in self.rows]}

    def to_frame(self) -> "polars.DataFrame":
        """As a Polars frame."""
        import polars

        return polars.DataFrame(self.rows, self.keys, orient="row", infer_schema_length=None)

    def to_pandas(self) -> Any:
        """As a pandas frame."""
        return import_extra("pandas").DataFrame(self.rows, columns=self.keys)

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
        return [[_show(cell, self.decimals) for cell in row] for row in (self.header, *self.rows)]

    def _with_intervals(self) -> list[list[int]]:
        """The columns, with each `low` and `high` joined to the figure before them."""
        groups: list[list[int]] = []
        for at, heading in enumerate(self.header):
            if groups and (heading, len(groups[-1])) in (("low", 1), ("high", 2)):
                groups[-1].append(at)
            else:
                groups.append([at])
        return groups

    def _tabular(self, top: str, middle: str, bottom: str, minus: str, dash: str) -> str:
        numeric = self._numeric()
        header, *rows = (list(map(_latex_safe, row)) for row in self._shown())
        for row in rows:
            for at in compress(range(len(row)), numeric):
                row[at] = dash if row[at] == "-" else row[at].replace("-", minus)
        first, *lines = (" & ".join(row) + r" \\" for row in self._aligned([header, *rows]))
        sides = "".join("r" if is_numeric else "l" for is_numeric in numeric)
        body = (top, first, middle, *lines, bottom)
        return "\n".join((rf"\begin{{tabular}}{{{sides}}}", *body, r"\end{tabular}"))

    def _numeric(self) -> list[bool]:
        return [
            not any(_is_text(row[column]) for row in self.rows)
            for column in range(len(self.header))
        ]

    def _aligned(self, rows: list[list[str]], least: int = 0) -> list[list[str]]:
        widths = [max(least, *map(_width, column)) for column in zip(*rows, strict=True)]
        numeric = self._numeric()

        def pad(cell: str, column: int) -> str:
            gap = " " * (widths[column] - _width(cell))
            return gap + cell if numeric[column] else cell + gap

        return [[pad(cell, column) for column, cell in enumerate(row)] for row in rows]


def _markdown_safe(text: str) -> str:
    return text if isinstance(text, _Written) else _MARKDOWN.sub(r"\\\g<0>", text)


def _latex_safe(text: str) -> str:
    return text.replace("<", "$<$") if isinstance(text, _Written) else text.translate(_LATEX)


def _is_text(cell: Cell) -> bool:
    return isinstance(cell, str | bool) and not isinstance(cell, _Written)


def _show(cell: Cell, decimals: int) -> str:
    if cell is None:
        return "-"
    if isinstance(cell, str):
        return printable(cell)
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, PValue) and cell < 10**-decimals:
        return f"<{10**-decimals:.{decimals}f}"
    return f"{cell:z.{decimals}f}" if isinstance(cell, float) else f"{cell:,}"


def format_of(path: PathName) -> str:
    """The table format that a file's ending names."""
    for style, ending in FORMATS.items():
        if Path(path).suffix.lower() == ending:
            return style
    raise DenotaError(
        f"a table's file name ends in one of {', '.join(dict.fromkeys(FORMATS.values()))}", path
    )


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
