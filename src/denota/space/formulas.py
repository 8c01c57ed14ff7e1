"""The vector of a set of entities: their counts summed, then weighted and reduced as a row is."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from denota.errors import DenotaError, UnknownWordError
from denota.space.blocks import CountedBlock
from denota.space.entities import count_entities
from denota.space.joining import Join, empty_row
from denota.space.matrices import Indices
from denota.space.origin import Origin
from denota.space.rows import predication
from denota.space.vectors import BlockRow, Vector

_FORMULA = re.compile(r"[(=\\λ{]")


class EmptyDenotationError(DenotaError):
    """A formula is true of nothing."""


def is_formula(text: str) -> bool:
    return bool(_FORMULA.search(text))


def conjunction(words: Sequence[str]) -> str:
    """`black dog` as `black(X), dog(X)`."""
    return ", ".join(f"({word})" if is_formula(word) else predication(word) for word in words)


class Formulas:
    """Each block asks its own world. It gives zeros if that world has no such entities."""

    def __init__(self, join: Join, origins: Sequence[Origin]) -> None:
        self._join, self._origins = join, origins
        pairs = zip(join.blocks, origins, strict=False)
        self.worlds = list(dict.fromkeys(each for block, each in pairs if block.counts_entities))
        """The origins of the blocks that count entities."""

    def vector(self, formula: str) -> Vector:
        return self._sum(formula, lambda origin: origin.denotation(formula))

    def entity_vector(self, entity: str) -> Vector:
        return self._sum(entity, lambda origin: (np.array([origin.code(entity)]), []))

    def instead_of(self, phrase: str) -> list[str]:
        """The formula to suggest for words that have no row, if a world knows them all."""
        words = phrase.split()
        with suppress(DenotaError):  # a lost world must not hide that the word has no row
            if words and any(all(map(world.knows, words)) for world in self.worlds):
                return [conjunction(words)]
        return []

    def _sum(self, label: str, find: Callable[[Origin], tuple[Indices, list[str]]]) -> Vector:
        found, notes = self._entities(label, find)
        rows = []
        for block, origin in zip(self._join.blocks, self._origins, strict=True):
            if isinstance(block, CountedBlock) and block.counts_entities and origin in found:
                features, entities = origin.features(block.header["rules"]), found[origin]
                counts = count_entities(features, entities, block.dimensions)
                weighted = block.weigh(counts, np.array([len(entities)]))
                rows.append(BlockRow(weighted, counts, entities))
            else:
                rows.append(empty_row(block))
        if blank := [str(at) for at, row in enumerate(rows, 1) if row.entities is None]:
            notes.append(f"{label} has no entities in block {', '.join(blank)}, and so has zeros")
        if not any(row.weighted.nnz for row in rows):
            notes.append(f"{label} has a weight of 0 in every dimension of the space")
        return self._join.new_vector(label, rows, notes, sum(map(len, found.values())))

    def _entities(
        self, label: str, find: Callable[[Origin], tuple[Indices, list[str]]]
    ) -> tuple[dict[Origin, Indices], list[str]]:
        if not self.worlds:
            source = "over entities, not witnesses" if self._origins else "from a world"
            raise DenotaError(f"{label} is no row, and needs a space that was counted {source}")
        found, notes, refusals = {}, [], []
        for world in self.worlds:
            try:
                entities, readings = find(world)
            except UnknownWordError as refusal:
                refusals.append(refusal)
                continue
            notes += readings
            if len(entities):
                found[world] = entities
        if len(refusals) == len(self.worlds):
            raise refusals[0]
        if not found:
            raise EmptyDenotationError(f"{label} is true of nothing, so it has no vector")
        return found, notes
