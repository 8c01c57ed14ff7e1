"""A table with a row for each entity, or for each of its attributes."""

import re

import numpy as np

from denota.files.spreadsheet import NUMBER, column_key
from denota.world.columns import Column
from denota.world.readers.table_rows import MISSING, Rows
from denota.world.words import ATTRIBUTE, write_noun

_OF_IDS = re.compile(r"(.+?)(?:[\s_.-]+(?i:id)|(?<=[a-z])I[Dd])")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_TOTALS = {"total", "totals", "grandtotal", "sum", "mean", "average"}


def add_entities(rows: Rows) -> None:
    skipped, known = rows.builder.tally.skipped, rows.filled("id")
    skipped["rows with no id"] += int((~known).sum())
    if len(known) > 1 and _ends_in_totals(rows):
        skipped["rows of totals"] += 1
        known[-1] = False
    rows = rows.where(known)
    entities = rows.ids(rows.cells("id"))
    rows.builder.add_columns("presence", entities, rows.situations())
    role_of = {column: role for role, column in rows.roles.items()}
    for column in range(rows.sheet.width):
        if role_of.get(column) not in ("id", "situation"):
            _add_column(rows, entities, column, role_of.get(column))


def _ends_in_totals(rows: Rows) -> bool:
    cells = rows.sheet.row(-1).cells
    is_named = column_key(cells.pop(rows.roles["id"])) in _TOTALS
    return is_named and any(cells) and all(map(NUMBER.fullmatch, filter(None, cells)))


def _add_column(rows: Rows, entities: Column, column: int, role: str | None) -> None:
    """What one column says of each row's entity. The cells decide, where the role does not."""
    builder, header = rows.builder, rows.sheet.header
    heading = header.cells[column] if header else role or ""
    missing = MISSING if role == "value" or not (role or heading in rows.texts) else {""}
    cells = rows.sheet.columns[column]
    kept = np.array([cell not in missing for cell in cells], np.bool_)
    builder.tally.skipped["cells such as NA, as missing"] += int((~kept).sum()) - cells.count("")
    if role == "attribute":
        kept &= ~rows.filled("value")
    rows, entities = rows.where(kept), entities[kept]
    cells = rows.sheet.columns[column]
    labels, of_ids = [heading] * len(cells), _OF_IDS.fullmatch(heading)
    if role == "type":
        rows.state("stated1", list(map(write_noun, cells)), entities)
    elif role == "name":
        builder.add_columns("names", builder.labels.column(cells), entities)
    elif role == "attribute":
        rows.state("stated1", [cell + ATTRIBUTE for cell in cells], entities)
    elif role == "value":
        rows.state_values(rows.cells("attribute") or labels, [entities], column)
    elif cells and {cell.lower() for cell in cells} <= _TRUTHS.keys():
        true = np.array([_TRUTHS[cell.lower()] for cell in cells])
        rows.where(true).state("stated1", [heading + ATTRIBUTE] * true.sum(), entities[true])
        builder.declare(heading + ATTRIBUTE)
    elif of_ids or heading in rows.texts:
        labels = [of_ids[1]] * len(cells) if of_ids else labels
        rows.state("stated2", labels, entities, rows.ids(cells))
    else:
        rows.state_values(labels, [entities], column)
