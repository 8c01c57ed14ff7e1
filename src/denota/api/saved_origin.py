"""The way from a saved space back to its world, which is opened only when it is needed."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from denota.api.space_origin import WorldOrigin
from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.space.blocks import Block
from denota.space.saved import Record

if TYPE_CHECKING:
    from denota.api.world import World

Place = tuple[list[str], str | None]
"""A world's sources and its aliases."""


class SavedOrigin(WorldOrigin):
    """The world is one of those `given`, or is where `record` says. Its hash must match."""

    def __init__(
        self,
        blocks: Sequence[Block],
        record: Record,
        space_file: PathName,
        given: Sequence[World | PathName],
        trust: bool,
        is_only_world: bool,
    ) -> None:
        super().__init__(blocks, None)
        self._record, self._space_file, self._given, self._trust = record, space_file, given, trust
        self._folder = os.path.dirname(os.path.abspath(space_file))
        self._must_be_given = bool(given) and is_only_world

    @property
    def world(self) -> World:
        if self._open_world is None:
            self._open_world = self._find()
        return self._open_world

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_open_world": None}

    def _whereabouts(self) -> tuple[str, list[str], str | None]:
        if self._given:
            return super()._whereabouts()
        return self._record["digest"], *self._places()[0]

    def _find(self) -> World:
        for world in self._given_worlds():
            if world.facts.digest == self._record["digest"]:
                return world
        if self._must_be_given:
            cause = "that is not the world that this space was counted from"
            raise DenotaError(cause, self._space_file)
        places = [place for place in self._places() if _is_there(*place)]
        for sources, aliases in places:
            world = self._load(sources, aliases)
            if world.facts.digest == self._record["digest"]:
                return world
        raise DenotaError(self._why_lost(found_another=bool(places)), self._space_file)

    def _given_worlds(self) -> Iterator[World]:
        paths = [given for given in self._given if isinstance(given, str | os.PathLike)]
        for given in self._given:
            if not isinstance(given, str | os.PathLike):
                # Rules that the space was not built with must not add to its cells.
                bare = type(given)(given.facts, trust=self._trust or given.trust)
                bare.sources, bare.aliases = given.sources, given.aliases
                yield bare
        together = [paths] if 1 < len(paths) == len(self._record["sources"]) else []
        for aliases in dict.fromkeys([None, self._places()[0][1]]):
            for sources in [*together, *([path] for path in paths)]:
                yield self._load(sources, aliases)

    def _load(self, sources: Sequence[PathName], aliases: str | None) -> World:
        # Imported here, as comparing two words needs no engine.
        from denota.api.world import World, lasting_name, load_world
        from denota.world.options import ImportOptions
        from denota.world.sources import is_saved, read_facts

        files = [file for block in self._blocks for file in block.header.get("rules", ())]
        if all(map(is_saved, sources)) or not any(file.get("format") == 1 for file in files):
            return load_world(sources, aliases=aliases, trust=self._trust)
        # Format 1 read some tables otherwise, and only that reading has the space's hash.
        world = World(read_facts(sources, aliases, ImportOptions(format=1)), trust=self._trust)
        world.sources = tuple(map(lasting_name, sources))
        world.aliases = aliases
        return world

    def _places(self) -> list[Place]:
        """Where the sources and aliases may be: beside the space as before, or where they were."""
        was = self._record["sources"], self._record["aliases"]
        *sources, aliases = [
            os.path.normpath(os.path.join(self._folder, near))
            if name and os.path.isabs(name)
            else name
            for name, near in zip([*was[0], was[1]], self._record["nearby"], strict=True)
        ]
        beside = sources, aliases
        return [beside, was] if beside != was and _is_there(*beside) else [was]

    def _why_lost(self, found_another: bool) -> str:
        sources = ", ".join(self._places()[0][0])
        if found_another:
            return (
                f"its world, {sources}, has changed since the space was counted. "
                "Build the space again, or name the original world with --world"
            )
        lost = f"is no longer at {sources}" if sources else "was not in a file"
        return f"this needs the space's world, which {lost}. Say where it is with --world"


def _is_there(sources: list[str], aliases: str | None) -> bool:
    files = [name for name in (*sources, aliases) if name and os.path.isabs(name)]
    return bool(sources) and all(os.path.isfile(name) or os.path.isdir(name) for name in files)
