"""A vector space, whatever it was made from: a world, a corpus or another tool's file."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from denota.checks import whole_number
from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.space import explanations, saved
from denota.space.blocks import Block, CountedBlock, GivenBlock
from denota.space.composition import Composition, combine
from denota.space.counts import Counts, count_entities
from denota.space.description import describe, description_text
from denota.space.joining import Join
from denota.space.matrices import Floats, Indices, Matrix, squared_lengths
from denota.space.measures import as_closeness, compare
from denota.space.origin import Origin
from denota.space.rows import RowIndex, predication
from denota.space.settings import Settings
from denota.space.vectors import Neighbour, Part, Vector
from denota.wording import counted, first_few

_FORMULA = re.compile(r"[(=\\λ{]")
_PAIRS_AT_ONCE = 1000


class Space:
    """Wherever a method takes a word, it also takes a formula or a `Vector` of this space."""

    def __init__(
        self,
        blocks: Sequence[Block],
        about: Mapping[str, Any] | None = None,
        origin: Origin | None = None,
    ) -> None:
        self._join, self.about, self.origin = Join(blocks), dict(about or {}), origin
        self.blocks, self.rows = self._join.blocks, self._join.rows
        self._index = RowIndex(self.rows)

    @classmethod
    def from_counts(
        cls,
        counts: Counts,
        settings: Settings | None = None,
        about: Mapping[str, Any] | None = None,
    ) -> "Space":
        """`counts` has had its threshold already: `settings.min_count` is only recorded."""
        return cls([CountedBlock.fit(counts, settings or Settings())], about)

    @classmethod
    def from_vectors(
        cls,
        vectors: ArrayLike,
        rows: Sequence[str],
        about: Mapping[str, Any] | None = None,
        dimensions: list[str] | None = None,
    ) -> "Space":
        return cls([GivenBlock.of(vectors, list(rows), dimensions)], about)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), sum(block.width for block in self.blocks)

    @property
    def dimensions(self) -> list[str]:
        """The labels of the columns of `vectors`. In a joined space they start with their block."""
        if len(self.blocks) == 1:
            return self.blocks[0].axes
        return [f"{at}:{axis}" for at, block in enumerate(self.blocks, 1) for axis in block.axes]

    @property
    def total(self) -> int | None:
        """The sum of the raw counts, where that is known."""
        totals = [block.header["total"] for block in self.blocks if "total" in block.header]
        return sum(totals) if totals else self.about.get("total")

    @cached_property
    def dropped(self) -> list[str]:
        """Rows that were frequent enough, but left empty."""
        empty = {row for block in self.blocks for row in block.members.get("dropped", ())}
        return sorted(empty.difference(self.rows))

    @property
    def notes(self) -> list[str]:
        """What the maker of the space should be told."""
        notes = [note for block in self.blocks for note in block.header.get("notes", ())]
        notes += [f"a block was left out: {why}" for why in self.about.get("left_out", ())]
        if empty := self.dropped:
            notes.insert(0, f"dropped {counted(len(empty), 'empty row')}: {first_few(empty)}")
        return list(dict.fromkeys(notes))

    @cached_property
    def vectors(self) -> Matrix:
        """Every row's vector: a NumPy array, or a `csr_array` if some block is not reduced."""
        return self.take(np.arange(len(self.rows)))

    def take(self, rows: ArrayLike) -> Matrix:
        return self._join.take(np.asarray(rows, np.intp))

    def find(self, word: str, wordnet: bool = False) -> int | None:
        """A word's row number, by name alone unless `wordnet` allows its first sense."""
        return self._index.find(word, wordnet)

    def closeness(self, left: ArrayLike, right: ArrayLike, measure: str = "cosine") -> Floats:
        """Compare many pairs of row numbers. Higher is closer, so a distance is negated."""
        rows, places = np.unique(np.array([left, right], np.intp), return_inverse=True)
        vectors, pairs = self.take(rows), places.reshape(2, -1)
        batches = np.array_split(pairs, 1 + pairs.shape[1] // _PAIRS_AT_ONCE, axis=1)
        values = [compare(vectors[lefts], vectors[rights], measure) for lefts, rights in batches]
        return as_closeness(np.concatenate(values), measure)

    def vector(self, word: str | Vector) -> Vector:
        """A row, or the sum over the entities that a formula denotes, weighted like a row."""
        if isinstance(word, Vector):
            if word.values.shape[1] != self.shape[1]:
                raise DenotaError(f"the vector of {word.label} belongs to another space")
            return word
        if found := self._index.look_up(word):
            row, notes = found
            return Vector(
                self.rows[row], self.take([row]), partial(self._join.parts, row), notes, row
            )
        if not _FORMULA.search(word):
            raise self._index.unknown(word)
        return self._sum(word, *self._world("a formula's vector").denotation(word))

    def entity_vector(self, entity: str | int) -> Vector:
        code = self._world("an entity's vector").code(str(entity))
        return self._sum(str(entity), np.array([code]), [])

    def similarity(self, left: str | Vector, right: str | Vector, measure: str = "cosine") -> float:
        """`euclidean` is a distance. `inclusion` is how far `left` lies within `right`."""
        return float(compare(self.vector(left).values, self.vector(right).values, measure)[0])

    def neighbours(
        self, word: str | Vector, count: int = 10, measure: str = "cosine"
    ) -> list[Neighbour]:
        """The closest rows, less the word's own. A vector of zeros is close to nothing."""
        vector, count = self.vector(word), whole_number("count", count)
        values = compare(vector.values, self.vectors, measure)
        if not squared_lengths(vector.values).any():
            return []
        nearest = np.argsort(-as_closeness(values, measure), kind="stable")[: count + 1]
        found = [Neighbour(self.rows[at], float(values[at])) for at in nearest if at != vector.row]
        return found[:count]

    def salient(self, word: str | Vector, count: int = 10) -> list[explanations.Cell]:
        """A word's most heavily weighted dimensions, before any reduction."""
        return explanations.salient(self._join, self.vector(word), whole_number("count", count))

    def explain(
        self, left: str | Vector, right: str | Vector, count: int = 10
    ) -> explanations.SimilarityExplanation:
        """The original dimensions that carry a cosine."""
        vectors = self.vector(left), self.vector(right)
        return explanations.explain_similarity(self._join, *vectors, whole_number("count", count))

    def explain_cell(
        self, word: str | Vector, dimension: str, count: int = 10
    ) -> explanations.CellExplanation:
        """The entities that were counted into a cell, and the rule that put the first there."""
        origin, count = self._world("opening a cell"), whole_number("count", count)
        return explanations.explain_cell(self._join, origin, self.vector(word), dimension, count)

    def has_dimension(self, dimension: str) -> bool:
        """Whether this labels a dimension of the raw counts."""
        return explanations.find_dimension(self.blocks, dimension)[0] is not None

    def compose(self, words: str | Sequence[str], count: int = 10) -> Composition:
        """`black dog` as the entities that are both, and as the words' sum and product."""
        words = words.split() if isinstance(words, str) else list(words)
        if len(words) < 2:
            raise DenotaError("composition needs two words or more, such as: black dog")
        parts = [self._constituent(word, at < len(words)) for at, word in enumerate(words, 1)]
        vectors = combine(self._join, parts)
        notes = [note for part in parts for note in part.notes]
        agreement = {}
        if self.origin:
            formula = ", ".join(f"({w})" if _FORMULA.search(w) else predication(w) for w in words)
            codes, readings = self.origin.denotation(formula)
            notes += readings if len(codes) else [f"{formula} is true of nothing"]
            if len(codes):
                whole = self._sum(formula, codes, readings)
                agreement = {name: self.similarity(whole, made) for name, made in vectors.items()}
                vectors = {"denotation": whole, **vectors}
        nearest = {method: self.neighbours(vector, count) for method, vector in vectors.items()}
        return Composition(vectors, nearest, agreement, list(dict.fromkeys(notes)))

    def refit(self, **settings: Any) -> "Space":
        """The same raw counts under other `Settings`. None of the present ones is kept."""
        block = self.blocks[0]
        if len(self.blocks) > 1:
            raise DenotaError("a joined space has settings for each block; change its recipe")
        if settings.get("min_count"):
            raise DenotaError("a threshold is applied while counting; count again, or set top")
        about = {key: value for key, value in self.about.items() if not key.startswith("recipe")}
        return Space([block.refit(Settings.of(settings))], about, self.origin)

    def describe(self) -> dict[str, Any]:
        """Size, settings and provenance, as JSON."""
        world = self.origin.record() if self.origin else None
        sizes = dict(zip(("rows", "dimensions"), self.shape, strict=True))
        sizes_and_total = {**sizes, "total": self.total, "dropped": self.dropped}
        return describe(sizes_and_total, self.blocks, self.about, world)

    def save(self, path: PathName) -> None:
        saved.save(path, self.blocks, self.about, self.origin.record(path) if self.origin else None)

    def export(self, path: PathName, format: str | None = None) -> list[str]:
        """Write the vectors for another tool, and say which files that made."""
        from denota.space.exports import export_vectors

        return export_vectors(self.vectors, self.rows, self.dimensions, path, format)

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, word: str) -> bool:
        return self._index.look_up(word) is not None

    def __str__(self) -> str:
        return description_text(self.describe())

    def __repr__(self) -> str:
        rows, dimensions = self.shape
        return f"<Space of {counted(rows, 'row')} × {counted(dimensions, 'dimension')}>"

    def _world(self, purpose: str) -> Origin:
        if self.origin is None:
            raise DenotaError(f"{purpose} needs a space that was counted from a world")
        return self.origin

    def _sum(self, label: str, entities: Indices, notes: list[str]) -> Vector:
        if not len(entities):
            raise DenotaError(f"{label} is true of nothing, so it has no vector")
        parts = []
        for block in self.blocks:
            assert isinstance(block, CountedBlock)
            features = self._world(label).features(block.header["rules"])
            counts: csr_array = count_entities(features, entities, block.dimensions)
            parts.append(Part(block.weigh(counts), counts))
        if not any(part.weighted.nnz for part in parts):
            notes = [*notes, f"{label} has a weight of 0 in every dimension of the space"]
        return Vector(label, self._join.place(parts), parts.copy, notes, entities=entities)

    def _constituent(self, word: str, modifier: bool) -> Vector:
        """A word of a phrase. An adjective seldom has a row, so its bearers stand in for one."""
        if self.origin is None or _FORMULA.search(word):
            return self.vector(word)
        if modifier and self.origin.is_attribute(word):
            word += ".a"  # the `orange` of `orange cat` is no fruit
        return self.vector(word if word in self else predication(word))
