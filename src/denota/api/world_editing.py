"""The methods of `World` that give a world with other facts. The rules stay as they are."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from denota.errors import DenotaError
from denota.files.spreadsheet import is_frame
from denota.world.facts import Facts
from denota.world.summary import Summary, describe

if TYPE_CHECKING:
    from denota.api.world import World


def add(self: World, *facts: str | World | Any) -> World:
    """This world with more facts.

    Args:
        facts: logical forms, data frames or worlds. As in a file, facts that come before any
            situation's heading are in the situation `main`. A frame's subjects and objects are ids.

    >>> world = denota.World.from_text("S1 dog.n(fido)")
    >>> world.add("S1 dog.n(rex), age(rex) = 7").scene("S1").values
    (('age', 'rex', 7),)
    """
    from denota.world.editing import extended

    return self._like(extended(self.facts, *map(_part, facts)), self._given)


def remove(self: World, *facts: str | World | Any) -> World:
    """This world without some facts, each of which it must have.

    Args:
        facts: logical forms, data frames or worlds. A fact that is in no situation goes from
            every situation. `[fido]` removes an entity, with all that is said of it.

    >>> world = denota.World.from_text("S1 dog.n(fido), brown(fido), tall(fido)")
    >>> world.remove("brown(fido)").entity("fido").attributes
    ('tall',)
    """
    from denota.world.editing import union, without

    return self._like(without(self.facts, union(*map(_part, facts))), self._given)


def union(self: World, other: World) -> World:
    """The facts and the rules of both worlds. An id names the same entity in each.

    Args:
        other: the world on the right of `|`.
    """
    from denota.world.editing import union

    if not isinstance(getattr(other, "facts", None), Facts):
        return NotImplemented  # type: ignore[no-any-return]
    files = {file.name: file for file in self._given}
    for file in other._given:
        name = file.name
        while files.setdefault(name, renamed := replace(file, name=name)) != renamed:
            name += "'"  # two definitions, or two versions of a file, may share a name
    return self._like(union(self.facts, other.facts), tuple(files.values()))


def summary(self: World) -> Summary:
    """The world's sizes, and what was merged, kept though odd, or skipped as it was read."""
    return Summary(describe(self.facts))


def _part(given: Any) -> Facts | str | Any:
    if isinstance(facts := getattr(given, "facts", None), Facts):
        return facts
    if not (isinstance(given, str) or is_frame(given)):
        kind = type(given).__name__
        raise DenotaError(f"facts are logical forms in a string, a frame or a world, not {kind}")
    return given
