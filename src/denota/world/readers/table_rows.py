"""Some rows of a table, and the way from their cells to a world's ids, values and facts."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import numpy as np

from denota.errors import DenotaError
from denota.files.spreadsheet import NUMBER, Spreadsheet
from denota.world.builder import DEFAULT_SITUATION, Builder, LabelCodes
from denota.world.columns import Column, Mask
from denota.world.readers.headings import Roles

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "-"}

_WHOLE_NUMBER = re.compile(r"^([0-9]+)\.0$")  # as pandas writes ids beside an empty cell
_PADDED = re.compile(r"0[0-9]")  # a postcode or a serial number, and no quantity
_GROUPED = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?:[,.\s][0-9]{3})+(?:[.,][0-9]+)?")
_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}")


@dataclass(frozen=True)
class Rows:
    sheet: Spreadsheet
    roles: Roles
    builder: Builder
    local_ids: bool
    texts: Collection[str]
    """The headings of columns that hold no values, however their cells look."""

    def where(self, mask: Mask) -> Self:
        if mask.all():
            return self
        return replace(self, sheet=self.sheet.where(mask.tolist() if mask.any() else ()))

    def cells(self, *roles: str) -> list[str]:
        """The column of the first of these roles that the table has."""
        return next((self.sheet.columns[self.roles[r]] for r in roles if r in self.roles), [])

    def filled(self, *roles: str) -> Mask:
        """The rows that have a cell for any of these roles."""
        filled = np.zeros(len(self.sheet), np.bool_)
        for role in self.roles.keys() & roles:
            cells = self.cells(role)
            if role == "value":
                filled |= np.array([cell not in MISSING for cell in cells], np.bool_)
            else:
                filled |= np.array(cells, object) != "" if "" in cells else True
        return filled

    def ids(self, cells: Sequence[str], is_local: bool = False) -> Column:
        keys = self._keys(cells)
        if "situation" in self.roles and (is_local or self.local_ids):
            return self.builder.keys.local(self.situations(), keys)
        return keys

    def situations(self) -> Column:
        if "situation" not in self.roles:
            return np.full(len(self.sheet), self.builder.keys[DEFAULT_SITUATION])
        if "" in (cells := self.cells("situation")):
            cause = "this row has no situation; give one on every row"
            raise DenotaError(cause, self.sheet.path, self.sheet.lines[cells.index("")])
        return self._keys(cells)

    def values(self, column: int) -> Column:
        cells = self.sheet.columns[column]
        if (commas := [cell for cell in cells if "," in cell]) and all(
            map(_THOUSANDS.fullmatch, commas)
        ):
            cause = f"the comma in {commas[0]} could mark decimals or thousands"
            line = self.sheet.lines[cells.index(commas[0])]
            raise DenotaError(f"{cause}; use a point or no mark", self.sheet.path, line)
        # A float would round a large integer.
        exact = zip(cells, self.sheet.numbers(column), strict=True)
        numbers = (int(cell) if cell.isdecimal() else number for cell, number in exact)
        return np.fromiter(map(self.builder.keys.value, numbers), np.int64)

    def state(self, table: str, labels: list[str], *terms: Column) -> None:
        """One fact for each row."""
        codes = self.builder.labels.column(labels)
        self.builder.add_columns(table, codes, *terms, self.situations())

    def state_values(self, labels: list[str], ends: list[Column], column: int) -> None:
        """Facts that end in a column's cells: values, if half of a word's are numbers, or ids."""
        balance, cells = Counter[str](), self.sheet.columns[column]
        for label, cell in zip(labels, cells, strict=True):
            balance[label] += 1 if NUMBER.fullmatch(cell) or _GROUPED.fullmatch(cell) else -1
        padded = set(compress(labels, map(_PADDED.match, cells)))
        numeric = np.array([balance[word] >= 0 and word not in padded for word in labels], np.bool_)
        for kind, rows in (("valued", numeric), ("stated", ~numeric)):
            part = self.where(rows)
            last = part.values(column) if kind == "valued" else part.ids(part.sheet.columns[column])
            terms = *(end[rows] for end in ends), last
            part.state(f"{kind}{len(terms)}", list(compress(labels, rows.tolist())), *terms)

    def _keys(self, cells: Sequence[str]) -> Column:
        found = LabelCodes()
        place = found.column(cells)
        ids = (_WHOLE_NUMBER.sub(r"\1", cell) if "." in cell else cell for cell in found)
        return self.builder.keys.column(ids)[place]
