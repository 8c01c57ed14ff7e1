"""A vector space, whatever it was made from: a world, a corpus or another tool's file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from denota.checks import whole_number
from denota.errors import DenotaError
from denota.files.disk import PathName
from denota.space import composition, evidence, explanations, saved
from denota.space.blocks import Block, GivenBlock
from denota.space.counts import plain_number
from denota.space.description import describe, description_text
from denota.space.formulas import Formulas, is_formula
from denota.space.frames import LabelledMatrix
from denota.space.joining import Join
from denota.space.matrices import Floats, Matrix
from denota.space.measures import Measure, as_closeness, check_measure, compare
from denota.space.neighbours import nearest
from denota.space.origin import Origin
from denota.space.settings import settings_among
from denota.space.vectors import Neighbour, Vector, as_vector, in_order, is_labelled
from denota.wording import counted, first_few

if TYPE_CHECKING:
    import polars

Word: TypeAlias = str | Vector | ArrayLike | Mapping[str, float]

_PAIRS_AT_ONCE = 1000


class Space:
    """Word vectors. `World.space`, `corpus_space` and `load_space` make one.

    Wherever a method takes a word, it also takes a formula, a `Vector`, an array, or values by
    their dimensions' labels in a dictionary or a pandas series.

    >>> space = denota.load_world("example").space("att,rel", weight="ppmi")
    >>> space
    <Space of 187 rows × 588 dimensions>
    >>> space.neighbours("riding(X, horse)", 1)[0].word
    'woman'
    """

    def __init__(
        self,
        blocks: Sequence[Block],
        about: Mapping[str, Any] | None = None,
        origins: Sequence[Origin] = (),
    ) -> None:
        self._join, self.about = Join(blocks), dict(about or {})
        self.blocks, self.rows = self._join.blocks, self._join.rows
        self.origins = list(origins)
        """The way to each block's world, if the space was counted from any."""
        self.plans: list[Any] = []
        """How each block's rules ran, if `World.space` was asked for that. They are not saved."""

    @classmethod
    def from_vectors(
        cls,
        vectors: ArrayLike,
        rows: Sequence[str],
        about: Mapping[str, Any] | None = None,
        dimensions: list[str] | None = None,
    ) -> Space:
        """A space of your own vectors.

        Args:
            vectors: a matrix with a row for each word.
            rows: the words.
            about: anything that JSON can hold, which is saved with the space.
            dimensions: the columns' labels. The default is `dim1`, `dim2` and so on.

        >>> denota.Space.from_vectors([[1, 0], [3, 4]], ["dog", "cat"]).similarity("dog", "cat")
        0.6
        """
        return cls([GivenBlock.of(vectors, list(rows), dimensions)], about)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and dimensions."""
        return len(self.rows), sum(block.width for block in self.blocks)

    @property
    def dimensions(self) -> list[str]:
        """The labels of the columns of `vectors`. In a joined space they start with their block."""
        if len(self.blocks) == 1:
            return self.blocks[0].axes
        return [f"{at}:{axis}" for at, block in enumerate(self.blocks, 1) for axis in block.axes]

    @property
    def total(self) -> int | float | None:
        """The sum of the raw counts, where that is known."""
        totals = [block.header["total"] for block in self.blocks if "total" in block.header]
        return plain_number(sum(totals)) if totals else self.about.get("total")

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
        """The vectors of some row numbers."""
        return self._join.take(np.asarray(rows, np.intp))

    def find(self, word: str, wordnet: bool = False) -> int | None:
        """A word's row number, by name alone unless `wordnet` allows its first sense."""
        return self._join.index.find(word, wordnet)

    def part_of_speech(self, row: int) -> str | None:
        """`n`, `v`, `a` or `r`, or None for a row that stands for a word in all its uses."""
        nouns = all(block.has_nouns for block in self._join.blocks_with(row))
        return self._join.index.tag(row) or ("n" if nouns else None)

    def closeness(self, left: ArrayLike, right: ArrayLike, measure: Measure = "cosine") -> Floats:
        """Compare many pairs of row numbers. Higher is closer, so a distance is negated."""
        rows, places = np.unique(np.array([left, right], np.intp), return_inverse=True)
        vectors, pairs = self.take(rows), places.reshape(2, -1)
        batches = np.array_split(pairs, 1 + pairs.shape[1] // _PAIRS_AT_ONCE, axis=1)
        values = [compare(vectors[lefts], vectors[rights], measure) for lefts, rights in batches]
        return as_closeness(np.concatenate(values), measure)

    def vector(self, word: Word) -> Vector:
        """A row, or the sum over the entities that a formula denotes, weighted like a row.

        >>> space = denota.load_world("example").space("att,rel")
        >>> space.vector("black(X), dog(X)").size
        4
        """
        if not isinstance(word, str):
            given: Any = in_order(word, self.dimensions) if is_labelled(word) else word
            return as_vector(given, self.shape[1], self._join.is_sparse, self._join.home)
        if found := self._join.index.look_up(word):
            return self._join.row_vector(*found)
        if is_formula(word):
            return self._formulas.vector(word)
        raise self._join.index.unknown(word, self._formulas.instead_of(word))

    def entity_vector(self, entity: str | int) -> Vector:
        """The vector of one entity, by its id."""
        return self._formulas.entity_vector(str(entity))

    def similarity(self, left: Word, right: Word, measure: Measure = "cosine") -> float:
        """How alike two words are.

        Args:
            left: a word. The measure `inclusion` is how far it lies within the other.
            right: the other word.
            measure: one of `MEASURES`, of which `euclidean` is a distance, or a function of two
                arrays whose value is higher for closer ones.

        >>> space = denota.load_world("example").space("att", weight="binary")
        >>> space.similarity("dog", "cat", lambda a, b: (a * b).sum())
        8.0
        """
        return float(compare(self.vector(left).values, self.vector(right).values, measure)[0])

    def neighbours(
        self, word: Word, count: int = 10, measure: Measure = "cosine"
    ) -> list[Neighbour]:
        """The `count` closest rows, less the word's own and those that share nothing with it.

        >>> space = denota.load_world("example").space("att,rel", weight="ppmi")
        >>> [(word, round(cosine, 2)) for word, cosine in space.neighbours("dog", 2)]
        [('cat', 0.48), ('lion', 0.16)]
        """
        count, measure = whole_number("count", count), check_measure(measure)
        return nearest(self._join, self.vector(word), count, measure)

    def salient(self, word: Word, count: int = 10) -> list[explanations.Cell]:
        """A word's `count` most heavily weighted dimensions, before any reduction.

        >>> denota.load_world("example").space("att").salient("dog", 1)
        [Cell(dimension='att(black)', weight=4.0, count=4)]
        """
        return explanations.salient(self._join, self.vector(word), whole_number("count", count))

    def explain(
        self, left: Word, right: Word, count: int = 10
    ) -> explanations.SimilarityExplanation:
        """The `count` original dimensions that add most to a cosine, or take most from it.

        >>> denota.load_world("example").space("att").explain("dog", "cat").parts[0].dimension
        'att(black)'
        """
        vectors = self.vector(left), self.vector(right)
        return explanations.explain_similarity(self._join, *vectors, whole_number("count", count))

    def explain_cell(
        self, word: Word, dimension: str, count: int = 10, start: int = 0
    ) -> explanations.CellExplanation:
        """The entities or witnesses that a cell counts, and a proof of the first that is listed.

        Args:
            word: the cell's row.
            dimension: its label before any reduction, however it is quoted or spaced.
            count: how many to list.
            start: how many to pass over first.

        >>> space = denota.load_world("example").space("rel")
        >>> space.explain_cell("sign", "on(-,building)").entities
        ['202', '302', '1058507']
        """
        if not self.origins:
            raise DenotaError("opening a cell needs a space that was counted from a world")
        shown = slice(whole_number("start", start, 0), start + whole_number("count", count))
        return evidence.explain_cell(self._join, self.origins, self.vector(word), dimension, shown)

    def has_dimension(self, dimension: str) -> bool:
        """Whether this labels a dimension of the raw counts."""
        return any(evidence.find_dimension(self.blocks, dimension))

    def compose(self, words: str | Sequence[str], count: int = 10) -> composition.Composition:
        """A phrase's vector three ways, each with its `count` nearest rows.

        `black dog` is the entities that are both, the words' sum, and their product.

        >>> list(denota.load_world("example").space("att,rel").compose("black dog").vectors)
        ['denotation', 'additive', 'multiplicative']
        """
        words = words.split() if isinstance(words, str) else list(words)
        return composition.compose(self, self._join, self._formulas, words, count)

    def refit(
        self,
        *,
        top: int | None = None,
        weight: str | None = None,
        smoothing: float | None = None,
        shift: float | None = None,
        normalise: str | None = None,
        dim: int | None = None,
        reduction: str | None = None,
        centre: bool | None = None,
        exponent: float | None = None,
        fit_rows: int | None = None,
        seed: int | None = None,
    ) -> Space:
        """The same raw counts under other settings, which are those of `World.space`.

        The steps are `top`, the weight, `normalise` and the reduction. Those before the first one
        that you name are kept, and those after it start from their defaults.

        >>> ppmi = denota.load_world("example").space("rel", weight="ppmi")
        >>> print(ppmi.refit(dim=20))  # doctest: +ELLIPSIS
        A space of ...
        settings: rules rel, weight ppmi, dim 20, ... dimensions reduced to 20
        """
        changes = settings_among(locals())
        if len(self.blocks) > 1:
            raise DenotaError("a joined space has settings for each block; change its recipe")
        about = {key: value for key, value in self.about.items() if not key.startswith("recipe")}
        return Space([self.blocks[0].changed(changes)], about, self.origins)

    def to_frame(self, long: bool = False) -> polars.DataFrame:
        """A Polars frame: the words, and then a column for each dimension.

        With `long`, it has a line for each cell that is not 0: its word, dimension and value.
        """
        return LabelledMatrix(self.vectors, self.rows, self.dimensions, "word").to_frame(long)

    def to_pandas(self, long: bool = False) -> Any:
        """As `to_frame`, but the words are the index unless the frame is `long`.

        >>> int(denota.load_world("example").space("att").to_pandas().loc["dog", "att(black)"])
        4
        """
        return LabelledMatrix(self.vectors, self.rows, self.dimensions, "word").to_pandas(long)

    def describe(self) -> dict[str, Any]:
        """Size, settings and provenance, as JSON."""
        worlds = [origin.record() for origin in dict.fromkeys(self.origins)]
        sizes = dict(zip(("rows", "dimensions"), self.shape, strict=True))
        sizes_and_total = {**sizes, "total": self.total, "dropped": self.dropped}
        return describe(sizes_and_total, self.blocks, self.about, worlds)

    def save(self, path: PathName) -> None:
        """Save the raw counts, the fitted transforms, the rule files and the way to the world."""
        saved.save(path, self.blocks, self.about, [origin.record(path) for origin in self.origins])

    def export(self, path: PathName, format: str | None = None) -> list[str]:
        """Write the vectors for another tool, and say which files that made.

        Args:
            path: the file to write.
            format: one of `VECTOR_FORMATS`. By default the file's ending says which.

        >>> denota.load_world("example").space("att").export("pets.csv")
        ['pets.csv']
        """
        from denota.space.exports import export_vectors

        return export_vectors(self.vectors, self.rows, self.dimensions, path, format)

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, word: str) -> bool:
        return self._join.index.look_up(word) is not None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "vectors"}

    def __str__(self) -> str:
        return description_text(self.describe())

    def __repr__(self) -> str:
        rows, dimensions = self.shape
        return f"<Space of {counted(rows, 'row')} × {counted(dimensions, 'dimension')}>"

    @property
    def _formulas(self) -> Formulas:
        return Formulas(self._join, self.origins)
