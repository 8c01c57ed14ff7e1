"""A denotation's members, written as a student would write them."""

from collections.abc import Sequence

from denota.english.protocols import Members

MEMBERS_SHOWN = 6


def write_set(rows: Sequence[Sequence[object]], size: int) -> str:
    """A set of ids or tuples, given its first few."""
    written = ((", ".join(map(str, row)), len(row)) for row in rows)
    members = ", ".join(text if width == 1 else f"({text})" for text, width in written)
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
