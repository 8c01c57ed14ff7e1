"""Counts, lists and trees as they are put to a user."""

import re
from collections.abc import Iterable, Iterator, Sequence

_NAMED = 5


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 row`, `2,000 rows`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def world_size(situations: int, entities: int) -> str:
    return f"{counted(situations, 'situation')}, {counted(entities, 'entity', 'entities')}"


def first_few(words: Sequence[str]) -> str:
    return ", ".join(words[:_NAMED]) + (", ..." if words[_NAMED:] else "")


def natural_key(name: str) -> str:
    """Sorts as a person would: student-2 before student-10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def branches(children: Sequence[Iterable[str]]) -> Iterator[str]:
    """The lines of each child of a node, joined to it as in a drawn tree."""
    for number, lines in enumerate(children, 1):
        branch, below = ("└─ ", "   ") if number == len(children) else ("├─ ", "│  ")
        for place, line in enumerate(lines):
            yield (below if place else branch) + line
