"""The way from a space back to a world that is open."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from denota.engine.rules.files import RuleFile, rule_files, shipped_names
from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.world.facts import Facts

if TYPE_CHECKING:
    from denota.api.world import World
    from denota.space.blocks import Block
    from denota.space.features import Features
    from denota.space.matrices import Indices
    from denota.space.origin import Proof, Rules

SAVED_AT: WeakKeyDictionary[Facts, str] = WeakKeyDictionary()
"""The file that some facts were last saved to. Spaces point there, as it is quick to open."""


class WorldOrigin:
    """`blocks` are those that were counted from this world."""

    def __init__(self, blocks: Sequence[Block], world: World | None) -> None:
        self._blocks, self._open_world = blocks, world
        self._features: dict[tuple[RuleFile, ...], Features] = {}

    @property
    def world(self) -> World:
        assert self._open_world is not None
        return self._open_world

    def record(self, beside: PathName | None = None) -> dict[str, Any]:
        digest, sources, aliases = self._whereabouts()
        record: dict[str, Any] = {"digest": digest, "sources": sources, "aliases": aliases}
        if beside:  # so that a folder that holds both can be moved
            folder = os.path.dirname(os.path.abspath(beside))
            record["nearby"] = [name and _relative(name, folder) for name in (*sources, aliases)]
        return record

    def denotation(self, formula: str) -> tuple[Indices, list[str]]:
        from denota.api.answers import Denotation

        answer = self._asked.query(formula)
        if not isinstance(answer, Denotation):
            raise DenotaError("a vector needs a formula with one free variable, such as dog(X)")
        return answer.entity_codes(), list(answer.notes)

    def knows(self, word: str, tag: str | None = None) -> bool:
        return self._asked.knows(word, 1, tag)

    def code(self, entity: str) -> int:
        from denota.world.browse import entity_code

        return entity_code(self.world.facts, entity)

    def ids(self, codes: Indices) -> list[str]:
        return self.world.facts.entities.take(codes.astype("int32"))

    def features(self, rules: Rules) -> Features:
        files = _files(rules)
        if files not in self._features:
            self._features[files] = self.world.features(files)
        return self._features[files]

    def why(self, rules: Rules, entity: str, dimension: str) -> Proof:
        return self.world.why_feature(_files(rules), entity, dimension)

    def witnesses(self, rules: Rules, row: str, dimension: str) -> Mapping[str, float]:
        return self.world.witnesses(_files(rules), row, dimension)

    def why_occurrence(self, rules: Rules, witness: str, row: str, dimension: str) -> Proof:
        return self.world.why_occurrence(_files(rules), witness, row, dimension)

    def __getstate__(self) -> dict[str, Any]:
        """Another process derives again what it needs."""
        state = {name: value for name, value in vars(self).items() if name != "_asked"}
        return state | {"_features": {}}

    def _whereabouts(self) -> tuple[str, list[str], str | None]:
        """The world's hash, its sources and its aliases."""
        world = self.world
        if (copy := SAVED_AT.get(world.facts)) and os.path.isfile(copy):
            return world.facts.digest, [copy], None
        return world.facts.digest, list(world.sources), world.aliases

    @cached_property
    def _asked(self) -> World:
        """The world with the space's rule files, whose predicates a formula may use."""
        blocks = [block for block in self._blocks if block.counts_entities]
        files = _files(rule for block in blocks for rule in block.header["rules"])
        own = [file for file in files if not is_shipped(file) and file not in self.world.rule_files]
        return self.world.with_rules(own) if own else self.world


def is_shipped(file: RuleFile) -> bool:
    return file.name in shipped_names() and rule_files([file.name])[0].text == file.text


def _files(rules: Iterable[Mapping[str, Any]]) -> tuple[RuleFile, ...]:
    return tuple(dict.fromkeys(RuleFile(**rule) for rule in rules))


def _relative(name: str, folder: str) -> str:
    with suppress(ValueError):  # on Windows, there is no way from one drive to another
        if os.path.isabs(name):
            return os.path.relpath(name, folder).replace(os.sep, "/")
    return name
