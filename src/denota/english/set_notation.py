"""A denotation's members, written as a student would write them."""

from collections.abc import Sequence

from denota.english.protocols import Members

MEMBERS_SHOWN = 6


def write_set(rows: Sequence[Sequence[str]], size: int) -> str:
    """A set of ids or tuples, given its first few."""
    members = ", ".join(row[0] if len(row) == 1 else f"({', '.join(row)})" for row in rows)
    if size > len(rows):
        return f"{{{members}, …}} ({size:,})"
    return f"{{{members}}}" if rows else "∅"


def describe_set(members: Members, most: int = MEMBERS_SHOWN) -> str:
    return write_set(members.rows(0, most), len(members))


def written_rows(members: Members) -> set[tuple[str, ...]]:
    """Every member as a tuple of strings, though a rule may give numbers."""
    return {tuple(map(str, row)) for row in members.rows(0, len(members))}


def describe_rows(rows: set[tuple[str, ...]]) -> str:
    return write_set(sorted(rows)[:MEMBERS_SHOWN], len(rows))
