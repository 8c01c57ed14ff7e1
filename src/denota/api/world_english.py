"""`World.ask`. The grammar and the lexicon are loaded when it is first called."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from denota.english.lexicon_file import Lexicons
    from denota.english.protocols import Model
    from denota.english.readings import Readings


def ask(
    self: Model,
    sentence: str,
    situation: str | None = None,
    lexicon: Lexicons = None,
    assignment: Mapping[Any, str] | None = None,
) -> Readings:
    """Every reading of an English sentence or question, each with its value.

    Args:
        sentence: English, or a bracketed tree such as `[S [NP every dog] barks]`.
        situation: The one situation to evaluate it in. By default, the whole world.
        lexicon: More words: a file, a string of entries, one of `denota.LEXICONS`, or a list of
            these, in which later ones win.
        assignment: The entity of each free pronoun or index, as `{"he": "john", 1: "mary"}`.

    >>> world = denota.World.from_text("man.n(john), man.n(bill), admire(john, john)")
    >>> world.ask("every man admires himself")
    ∀x.(man(x) → admire(x, x))
    false
    >>> world.ask("he admires John", assignment={"he": "john"}).value
    True
    """
    from denota.english.readings import readings_of

    return readings_of(self, sentence, situation, lexicon, assignment or {})
