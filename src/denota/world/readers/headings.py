"""Which column of a table has which role. Where that is not certain, the user is asked."""

import re
from collections import Counter
from dataclasses import replace

from denota.errors import DenotaError
from denota.files.spreadsheet import Row, Spreadsheet, column_key
from denota.world.options import ImportOptions, listed

Roles = dict[str, int]
"""The column of each role."""

_ENDS = ("e", "entity", "node", "arg", "concept", "label name")
HEADINGS = {
    "subject": (
        *("subject", "subject name", "subj", "head", "head entity", "source", "src", "from"),
        *("s", "h"),
        *(f"{end} 1" for end in _ENDS),
    ),
    "relation": (
        *("relation", "predicate", "relationship", "rel", "pred", "verb", "link", "edge"),
        *("relationship label", "property", "p", "r", "label"),
    ),
    "object": (
        *("object", "object name", "obj", "tail", "tail entity", "target", "dst", "to", "o", "t"),
        *(f"{end} 2" for end in _ENDS),
    ),
    "situation": ("situation", "situation id", "scene", "scene id", "image", "image id", "img"),
    "subject_id": ("subject id",),
    "object_id": ("object id",),
    "value": ("value",),
    "id": ("entity", "entity id", "id"),
    "type": ("type", "synset"),
    "name": ("name",),
    "attribute": ("attribute",),
}
KNOWN_HEADINGS = {column_key(name) for names in HEADINGS.values() for name in names}

_OF_RELATIONS = ("subject", "relation", "object", "subject_id", "object_id", "situation", "value")
_OF_ENTITIES = ("id", "type", "name", "attribute", "situation", "value")
_TRIPLE = {"subject": 0, "relation": 1, "object": 2}
_PLAINLY_RELATION = ("relation", "predicate", "relationship", "rel")
_FEW_ROWS = 3
_IGNORED = ("", "_", "-")
_SAMPLE_ROWS = 50_000
_EXAMPLE = "`denota import --columns {}`"


def find_roles(table: Spreadsheet, options: ImportOptions) -> tuple[Spreadsheet, Roles]:
    """The table's rows of data, and its roles. It lists relations if it has a `relation`."""
    if options.columns:
        return _given(table, listed(options.columns))
    table = _with_true_header(table)
    if table.header:
        return table, _by_heading(table)
    if table.width != len(_TRIPLE):
        raise table.fault(
            f"it has {table.width} columns and no header; add one, or give their roles, as in "
            + _EXAMPLE.format("situation,subject,relation,object")
        )
    if options.format > 1:
        _check_first_row(table, _TRIPLE)
        _check_order(table)
    return table, _TRIPLE


def _with_true_header(table: Spreadsheet) -> Spreadsheet:
    """The table reader judges by numbers and names, but a fact can look like a header."""
    header = table.header
    if not header:
        first, *others = map(column_key, table.row(0).cells)
        has_id = first in ("id", "entityid") or (first == "entity" and len(others) != 2)
        is_header = has_id or (len(others) == 2 and others[0] in _PLAINLY_RELATION)
        return table.headed() if is_header else table
    if not header.line or table.width != len(_TRIPLE):
        return table
    first, middle, last = map(column_key, header.cells)
    ends = [end for end in (first, last) if end in KNOWN_HEADINGS]
    if header.cells[1] in table.columns[1]:  # `s,r,t` or `event,type,entity`, with more below
        is_header = len(ends) == 2 and min(map(len, ends)) > 1
    else:  # `tom,type,cat` above `tom,age,7`
        is_header = bool(ends) or middle in _PLAINLY_RELATION
    if is_header:
        return table
    rows = [row for row in (*table.titles, header) if len(row.cells) == table.width]
    return replace(
        table,
        columns=[[*(row.cells[at] for row in rows), *old] for at, old in enumerate(table.columns)],
        lines=[*(row.line for row in rows), *table.lines],
        header=None,
        titles=[row for row in table.titles if row not in rows],
    )


def _given(table: Spreadsheet, columns: list[str]) -> tuple[Spreadsheet, Roles]:
    parts = [column.partition("=") for column in columns]
    if all(heading for _, _, heading in parts):
        if all(heading.isdecimal() for _, _, heading in parts):
            table = _with_true_header(table)
        elif not table.header:
            table = table.headed()
        roles = _checked([(role, table.chosen(heading)) for role, _, heading in parts])
        others = _found(table, _OF_ENTITIES) if "id" in roles else {}
        return table, {role: at for role, at in others.items() if at not in roles.values()} | roles
    table = _with_true_header(table)
    if len(columns) != table.width:
        cause = f"it has {table.width} columns, and --columns gives {len(columns)} roles"
        raise table.fault(f"{cause}; write _ for a column to leave out")
    roles = _checked([(role, at) for at, role in enumerate(columns) if role not in _IGNORED])
    if not table.header and "relation" in roles:
        _check_first_row(table, roles)
    kept = list(roles.values())
    header = table.header and Row(table.header.line, [table.header.cells[at] for at in kept])
    table = replace(table, columns=[table.columns[at] for at in kept], header=header)
    return table, {role: at for at, role in enumerate(roles)}


def _checked(found: list[tuple[str, int]]) -> Roles:
    role_of = {column_key(name): role for role, names in HEADINGS.items() for name in names}
    for role, _ in found:
        if column_key(role) not in role_of:
            raise DenotaError(f"{role!r} is no role; the roles are {', '.join(HEADINGS)}")
    roles = {role_of[column_key(role)]: at for role, at in found}
    kind = _OF_RELATIONS if "relation" in roles else _OF_ENTITIES
    if len(set(roles.values())) < len(found) or set(roles) - set(kind) or _lacking(roles):
        raise DenotaError(
            "--columns needs a subject, a relation and an object or value, or else an id; "
            "and each role and column once"
        )
    return roles


def _lacking(roles: Roles) -> str | None:
    if "id" in roles:
        return None
    needs = (("subject", "subject_id"), ("relation",), ("object", "object_id", "value"))
    return next((some[0] for some in needs if not roles.keys() & some), None)


def _found(table: Spreadsheet, roles: tuple[str, ...]) -> Roles:
    columns = {role: table.column(*HEADINGS[role]) for role in roles}
    return {role: at for role, at in columns.items() if at is not None}


def _by_heading(table: Spreadsheet) -> Roles:
    roles = _found(table, _OF_RELATIONS)
    is_between = table.width == len(_TRIPLE) and table.key(1) in _PLAINLY_RELATION
    if is_between and len(roles) == 1:  # `drug,relation,disease` reads from left to right
        return _TRIPLE
    if lacking := _lacking(roles):
        ends = roles.keys() & {"subject", "object", "subject_id", "object_id"}
        if len(ends) < 2 and "id" in (of_entities := _found(table, _OF_ENTITIES)):
            return of_entities
        seen = ", ".join(map(table.name, range(table.width)))
        raise table.fault(
            f"no column is called {lacking} (they are {seen}); give their roles in order, as in "
            + _EXAMPLE.format("subject,object,relation")
            + ("" if ends else f", or `--columns id={table.key(0)}` if each row is an entity")
        )
    if "situation" not in roles:
        for at in sorted(set(range(table.width)) - set(roles.values())):
            cells = table.columns[at]
            if table.key(at) == "id" or not all(cells):
                continue
            if at == 0 or 1 < len(set(cells)) < len(cells):
                cause = f"call the column {table.name(at)} `situation` if it is that"
                raise table.fault(f"{cause}; or else remove it, or give the roles with --columns")
    return roles


def _check_order(table: Spreadsheet) -> None:
    """Relations are fewer than entities, and it is the two ends that share their words."""
    step = 1 + len(table) // _SAMPLE_ROWS
    first, middle, last = (set(column[::step]) - {""} for column in table.columns)
    # One subject with many relations is usual, so the first column needs more against it.
    for end, other, doubt, order in (
        (last, first, 0, "subject,object,relation"),
        (first, last, 1, "relation,subject,object"),
    ):
        shares_more = len(middle & other) > len(end & other) + doubt
        times = 10 if end & other else 2
        far_fewer = len(middle) >= max(3, times * len(end)) + (len(end) + 16) * doubt
        is_coded = all(map(str.isdecimal, middle))  # numbers for relations tell nothing
        if end and (is_coded or (len(end) <= len(middle) and (shares_more or far_fewer))):
            raise table.fault(
                f"it has no header, and column 2 may not be the relation: the columns have "
                f"{len(first):,}, {len(middle):,} and {len(last):,} different words"
                f"{' in a sample' * (step > 1)}. Give their roles, as in {_EXAMPLE.format(order)}"
            )


def _check_first_row(table: Spreadsheet, roles: Roles) -> None:
    """A header of unknown names shares no word with the rows, which is rare among facts."""
    top = table.row(0).cells
    if any(column.count(top[roles["relation"]]) > 1 for column in table.columns):
        return
    sample = [column[:_SAMPLE_ROWS] for column in table.columns]
    counts = Counter(cell for column in sample for cell in column)
    alone = [all(counts[cell] == 1 for cell in row) for row in zip(*sample, strict=True)]
    stems = [re.sub(r"(?<=\w{3})[ _]?[12ab]$", "", cell.lower()) for cell in top]
    is_paired = len(set(stems)) < len(set(top)) and not any(map(str.isdecimal, top))
    is_named = column_key(top[0]) in ("name", "entity", "word")
    is_odd = len(alone) > _FEW_ROWS and sum(alone[1:]) <= len(alone) // 100
    if alone[0] and (is_paired or is_named or is_odd):
        headings = ",".join(f"{role}={top[at]}" for role, at in roles.items())
        numbers = ",".join(f"{role}={at + 1}" for role, at in roles.items())
        raise table.fault(
            f"this row may be a header. If so, give each role its heading, as in "
            f"{_EXAMPLE.format(headings)}; if it is a fact, its number: `--columns {numbers}`"
        )
