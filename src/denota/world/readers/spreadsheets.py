"""Spreadsheets of subject, relation and object, with or without a situation column."""

import re

from denota.errors import DenotaError
from denota.files.delimited import HEADER_WITHIN, Sheet, column_key, parse_sheet
from denota.world.builder import DEFAULT_SITUATION, Builder
from denota.world.labels import tidy

_HEADINGS = {
    "subject": ("subject", "subject name", "subj", "head", "source", "from"),
    "relation": ("relation", "predicate", "relationship", "rel", "pred", "verb", "link", "edge"),
    "object": ("object", "object name", "obj", "tail", "target", "to"),
    "situation": ("situation", "situation id", "scene", "scene id", "image", "image id", "img"),
    "subject id": ("subject id",),
    "object id": ("object id",),
}
_NAMES = [name for names in _HEADINGS.values() for name in names]
_TRIPLE = ("subject", "relation", "object")
_ORDINAL = re.compile(r"(.+?)_?#([0-9]+)")
_WHOLE_NUMBER = re.compile(r"^([0-9]+)\.0$")  # as pandas writes ids beside an empty cell


def has_header(beginning: str) -> bool:
    """Whether one of the first lines names the columns."""
    for line in beginning.splitlines()[:HEADER_WITHIN]:
        keys = {column_key(cell) for cell in re.split(r"[,;|\t]", line)}
        if all(keys & set(map(column_key, _HEADINGS[role])) for role in _TRIPLE):
            return "(" not in line and not line.startswith(("#", "%"))
    return False


def read_spreadsheet(text: str, name: str, builder: Builder) -> None:
    sheet = parse_sheet(text, name, len(_TRIPLE), _NAMES)
    columns = _columns(sheet)
    builder.tally.skipped["title rows"] += len(sheet.titles)
    # `entity1,relation,entity2` is a header too, though only one of its names is known.
    headed = not sheet.header and column_key(sheet.rows[0].cells[1]) in _HEADINGS["relation"][:4]
    builder.tally.skipped["columns of no known name"] += sheet.width - len(columns)
    for row in sheet.rows[headed:]:
        cell = {role: row.cells[column] for role, column in columns.items()}
        for role in cell.keys() - _TRIPLE:
            cell[role] = _WHOLE_NUMBER.sub(r"\1", cell[role])
        ends = [_entity(cell, role) for role in ("subject", "object")]
        situation = cell.get("situation", DEFAULT_SITUATION)
        if not all(entity for entity, _ in ends):
            builder.tally.skipped["relations that lack an end"] += 1
            continue
        if not situation:
            raise DenotaError("this row has no situation; give one on every row", name, row.line)
        builder.add(cell["relation"], [entity for entity, _ in ends], situation)
        for entity, called in ends:
            builder.add_name(called, entity, as_type=True)


def _entity(cell: dict[str, str], role: str) -> tuple[str, str]:
    """An id and a name. A name stands for one entity in its situation; `man#2` is a second man."""
    name = entity = tidy(cell[role])
    if ordinal := _ORDINAL.fullmatch(name):
        name, entity = ordinal[1], f"{ordinal[1]}_{ordinal[2]}"
    entity = cell.get(f"{role} id") or entity
    return f"{cell['situation']}_{entity}" if entity and "situation" in cell else entity, name


def _columns(sheet: Sheet) -> dict[str, int]:
    if sheet.header is None:
        if sheet.width == len(_TRIPLE):
            return {role: column for column, role in enumerate(_TRIPLE)}
        cause = f"it has {sheet.width} columns and no header; add one such as "
        raise DenotaError(cause + "situation,subject,relation,object", sheet.path)
    found = {role: sheet.column(*names) for role, names in _HEADINGS.items()}
    for role in _TRIPLE:
        if found[role] is None:
            raise DenotaError(f"no column is called {role}", sheet.path, sheet.header.line)
    columns = {role: column for role, column in found.items() if column is not None}
    if "situation" not in columns:
        for column in sorted(set(range(sheet.width)) - set(columns.values())):
            cells = [row.cells[column] for row in sheet.rows]
            if all(cells) and (column == 0 or 1 < len(set(cells)) < len(cells)):
                cause = f"call the column {sheet.header.cells[column]!r} `situation` if it is that"
                raise DenotaError(f"{cause}, or else remove it", sheet.path, sheet.header.line)
    return columns
