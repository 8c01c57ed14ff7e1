"""Putting a label into a formula."""

from typing import Literal

from denota.logic.spelling import word, write_word


def spell(label: str, tag: Literal["n", "a"] | None = None) -> str:
    """A label or an id as a formula spells it, quoted if it could be taken for something else.

    The `tag` makes it mean only the type (`"n"`) or only the attribute (`"a"`).

    >>> print(denota.spell("dog", "n"), denota.spell("all"), denota.spell("St. Ives"))
    dog.n 'all' 'St. Ives'
    """
    return write_word(word(label, tag))
