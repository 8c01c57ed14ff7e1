"""A pandas or Polars frame as a table, less what would be misread once its cells are text."""

from collections.abc import Sized
from dataclasses import replace
from typing import Any

from denota.errors import DenotaError
from denota.files.spreadsheet import Spreadsheet


def frame_as_table(frame: Any, name: str) -> tuple[Spreadsheet, set[str]]:
    """The table, and the headings of the columns that hold strings."""
    sheet, texts = Spreadsheet.from_frame(frame, name), set()
    for heading in frame.columns:
        kinds = set(map(type, frame[heading].to_list()))
        if any(issubclass(kind, Sized) and not issubclass(kind, str) for kind in kinds):
            cause = f"the column {heading!r} holds lists; give each item a row, with `explode`"
            raise DenotaError(cause, name)
        if any(issubclass(kind, str) for kind in kinds):
            texts.add(str(heading))
    assert sheet.header
    # Beside a missing cell, pandas holds the id 7 as 7.0.
    columns = [
        cells if heading in texts else [cell.removesuffix(".0") for cell in cells]
        for heading, cells in zip(sheet.header.cells, sheet.columns, strict=True)
    ]
    return replace(sheet, columns=columns), texts
