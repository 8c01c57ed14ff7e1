"""The way from a space back to its world, which is opened only when it is needed."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.space.blocks import Block
from denota.space.features import Features
from denota.space.matrices import Indices
from denota.space.origin import Proof, Rules

if TYPE_CHECKING:
    from denota.api.world import World
    from denota.engine.rules.files import RuleFile


class WorldOrigin:
    """Made from the record that a saved space keeps, or from the world itself."""

    def __init__(
        self,
        blocks: Sequence[Block],
        world: "World | PathName | None",
        record: Mapping[str, Any] | None = None,
        space_file: PathName | None = None,
        trust: bool = False,
    ) -> None:
        self._given, self._record, self._space_file, self._trust = world, record, space_file, trust
        self._folder = _folder(space_file) if space_file else None
        self._rules = [rule for block in blocks for rule in block.header["rules"]]
        self._features: dict[tuple[RuleFile, ...], Features] = {}

    def record(self, beside: PathName | None = None) -> dict[str, Any]:
        if self._record is None or self._given is not None:
            world = self._world
            digest, sources, aliases = world.facts.digest, list(world.sources), world.aliases
        else:
            digest, (sources, aliases) = self._record["digest"], self._places()[0]
        record: dict[str, Any] = {"digest": digest, "sources": sources, "aliases": aliases}
        if beside:  # so that a folder that holds both can be moved
            relative = [name and _relative(name, _folder(beside)) for name in (*sources, aliases)]
            record["nearby"] = relative
        return record

    def denotation(self, formula: str) -> tuple[Indices, list[str]]:
        from denota.api.answers import Denotation

        answer = self._asked.query(formula)
        if not isinstance(answer, Denotation):
            raise DenotaError("a vector needs a formula with one free variable, such as dog(X)")
        return answer.entity_codes(), list(answer.notes)

    def is_attribute(self, word: str) -> bool:
        return self._asked.knows(word, 1, "a")

    def code(self, entity: str) -> int:
        from denota.world.browse import entity_code

        return entity_code(self._world.facts, entity)

    def ids(self, codes: Indices) -> list[str]:
        return self._world.facts.entities.take(codes.astype("int32"))

    def features(self, rules: Rules) -> Features:
        files = _files(rules)
        if files not in self._features:
            self._features[files] = self._world.features(files)
        return self._features[files]

    def why(self, rules: Rules, entity: str, dimension: str) -> Proof:
        return self._world.why_feature(_files(rules), entity, dimension)

    @cached_property
    def _asked(self) -> "World":
        """The world with the space's rule files, whose predicates a formula may use."""
        own = [file for file in _files(self._rules) if not is_shipped(file)]
        return self._world.with_rules(own) if own else self._world

    @cached_property
    def _world(self) -> "World":
        from denota.api.world import World, load_world

        given = self._given
        if self._record is None:
            assert isinstance(given, World)
            return given
        if isinstance(given, World):
            # Rules that the space was not built with must not add to its cells.
            bare = World(given.facts, trust=self._trust or given.trust)
            bare.sources, bare.aliases = given.sources, given.aliases
            candidates: Iterable[World] = [bare]
        elif given is not None:
            aliases = [None, *(found for _, found in self._places()[:1] if found)]
            candidates = (load_world(given, aliases=a, trust=self._trust) for a in aliases)
        else:
            places = [place for place in self._places() if _is_there(*place)]
            candidates = (load_world(s, aliases=a, trust=self._trust) for s, a in places)
        tried = False
        for world in candidates:
            if world.facts.digest == self._record["digest"]:
                return world
            tried = True
        raise DenotaError(self._why_lost(tried), self._space_file)

    def _places(self) -> list[tuple[list[str], str | None]]:
        """Where the sources and aliases may be: beside the space as before, or where they were."""
        assert self._record is not None and self._folder is not None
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
        if self._given is not None:
            return "that is not the world that this space was counted from"
        if found_another:
            return (
                f"its world, {sources}, has changed since the space was counted. "
                "Build the space again, or name the original world with --world"
            )
        lost = f"is no longer at {sources}" if sources else "was not in a file"
        return f"this needs the space's world, which {lost}. Say where it is with --world"


def is_shipped(file: "RuleFile") -> bool:
    from denota.engine.rules.files import rule_files, shipped_names

    return file.name in shipped_names() and rule_files([file.name]) == (file,)


def _files(rules: Iterable[Mapping[str, str]]) -> "tuple[RuleFile, ...]":
    from denota.engine.rules.files import RuleFile

    return tuple(dict.fromkeys(RuleFile(rule["name"], rule["text"]) for rule in rules))


def _is_there(sources: list[str], aliases: str | None) -> bool:
    files = [name for name in (*sources, aliases) if name and os.path.isabs(name)]
    return bool(sources) and all(os.path.isfile(name) or os.path.isdir(name) for name in files)


def _folder(path: PathName) -> str:
    return os.path.dirname(os.path.abspath(path))


def _relative(name: str, folder: str) -> str:
    with suppress(ValueError):  # on Windows, there is no way from one drive to another
        if os.path.isabs(name):
            return os.path.relpath(name, folder).replace(os.sep, "/")
    return name
