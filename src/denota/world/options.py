"""What a user can say about how sources are to be read."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

Words = str | Sequence[str] | None
"""Several words, as a list or between commas."""


@dataclass(frozen=True)
class ImportOptions:
    columns: Words = None
    """A table's roles in order (`subject,object,relation`), or each by heading (`subject=drug`)."""
    type_relation: Words = None
    subclass_relation: Words = None
    value_relations: Words = None
    local_ids: bool = False
    cells_are_ids: bool = False
    """A table's subjects and objects are no names, as when another table lists the entities."""
    nouns: Collection[str] = ()
    """Words that are types even where they have no `.n`."""
    format: int = 2
    """With 1, sources give the world that a space of format 1 was counted from."""


def listed(words: Words) -> list[str]:
    return [word.strip() for word in (words.split(",") if isinstance(words, str) else words or ())]
