"""A block is one matrix on its way from counts to vectors. A space joins one or more."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from denota.errors import DenotaError
from denota.space.counts import Counts, EmptySpaceError
from denota.space.matrices import Floats, Indices, Matrix, Sparse, dense, normalise, sparse
from denota.space.reductions import REDUCERS, Reduction
from denota.space.settings import THRESHOLDS, Settings
from denota.space.spelling import as_members, from_members, spelt
from denota.space.weights import Margins, weigh

Rows: TypeAlias = Indices | slice

_OF_THE_COUNTS = ("share", "rules", "nouns")


class Block(ABC):
    """`header` and `members` are what a saved space holds of it. Members may load lazily."""

    def __init__(self, header: Mapping[str, Any], members: Mapping[str, Any]) -> None:
        self.header, self.members = header, members
        self.share: float = header.get("share", 1.0)
        self.width: int = header["dimensions"]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.header, dict(self.members))  # an open file cannot be pickled

    @property
    def rows(self) -> list[str]:
        return list(self.members["rows"])

    @property
    def is_reduced(self) -> bool:
        return False

    @property
    def is_sparse(self) -> bool:
        return False

    @property
    def counts_entities(self) -> bool:
        """Whether any set of a world's entities could be counted into a row of this block."""
        return "rules" in self.header and not self.counts_witnesses

    @property
    def counts_witnesses(self) -> bool:
        return bool(self.header.get("witnesses"))

    @property
    def has_nouns(self) -> bool:
        """Whether its untagged rows are the types of scenes, as in every format 1 space."""
        return not self.counts_witnesses and bool(self.header.get("nouns", "rules" in self.header))

    @cached_property
    def settings(self) -> Settings:
        return Settings.of(self.header.get("settings", {}))

    @property
    @abstractmethod
    def dimensions(self) -> list[str]:
        """The labels before any reduction."""

    @property
    def axes(self) -> list[str]:
        """The labels of the final vectors' columns."""
        return self.dimensions

    @abstractmethod
    def weighted(self, rows: Rows) -> Sparse:
        """These rows as they were just before any reduction."""

    @abstractmethod
    def vectors(self, rows: Rows) -> Matrix: ...

    @abstractmethod
    def project(self, weighted: Sparse) -> Matrix:
        """The final vector (1 × width) of a new weighted row."""

    @abstractmethod
    def refit(self, settings: Settings) -> "CountedBlock": ...

    def changed(self, changes: Mapping[str, Any]) -> "CountedBlock":
        """Refitted as `Settings.changed` says, with a note of any setting that this loses."""
        block = self.refit(self.settings.changed(changes))
        kept = block.settings.unusual().keys() | changes.keys()
        if lost := [f"{k} {v}" for k, v in self.settings.unusual().items() if k not in kept]:
            note = f"not kept, as it follows what was changed: {', '.join(lost)}"
            block.header = {**block.header, "notes": [*block.header.get("notes", ()), note]}
        return block

    def trace(self, weighted: Sparse, other: Floats) -> Floats:
        """`project(weighted) · other`, split among the original dimensions."""
        return np.asarray(dense(weighted)[0] * other)


class GivenBlock(Block):
    """Dense vectors that came without counts: trained, or imported."""

    @classmethod
    def of(cls, given: ArrayLike, rows: list[str], dimensions: list[str] | None) -> "GivenBlock":
        vectors = np.asarray(given)
        if vectors.dtype != np.float32:
            vectors = vectors.astype(np.float64)
        if vectors.ndim != 2 or len(vectors) != len(rows) or not vectors.size:
            raise DenotaError(f"{len(rows)} words need a matrix with a row for each")
        if not np.isfinite(vectors).all():
            raise DenotaError("the vectors hold a value that is infinite or not a number")
        members = {"rows": rows, "vectors": vectors, "dimensions": dimensions}
        return cls({"kind": "given", "dimensions": vectors.shape[1]}, members)

    @property
    def dimensions(self) -> list[str]:
        return self.members["dimensions"] or _numbered("dim", self.width)

    def weighted(self, rows: Rows) -> Sparse:
        return sparse(self.vectors(rows), dtype=np.float64)

    def vectors(self, rows: Rows) -> Matrix:
        return self.members["vectors"][rows]

    def project(self, weighted: Sparse) -> Matrix:
        return dense(weighted)

    def refit(self, settings: Settings) -> "CountedBlock":
        """Take the vectors for counts, as those of a .dm file often are."""
        counts = Counts(sparse(self.members["vectors"]), self.rows, self.dimensions)
        return CountedBlock.fit(counts, settings)


class CountedBlock(Block):
    """Raw counts, with the weighting and reduction that were fitted to them."""

    @classmethod
    def fit(cls, counts: Counts, settings: Settings, **header: Any) -> "CountedBlock":
        """`header` holds what else should be kept with the block: its share and its rules."""
        if settings.top:
            counts = counts.most_frequent(settings.top)
        counts = counts.trimmed()
        if not counts.rows:
            raise EmptySpaceError(_why_empty(counts, settings))
        _check_weight(counts, settings.weight)
        matrix = counts.matrix
        members = {
            "rows": spelt(counts.rows),
            "dropped": list(counts.dropped),
            **as_members("dimensions", counts.dimensions),
            "counts": matrix.values,
            "columns": matrix.columns,
            "starts": matrix.starts,
        }
        if counts.sizes is not None:
            members["sizes"] = counts.sizes
        header |= {"kind": "counted", "settings": asdict(settings), "total": counts.total}
        header |= {"dimensions": matrix.shape[1], "raw_dimensions": matrix.shape[1]}
        header["witnesses"] = counts.of_witnesses
        block = cls(header, members)
        if settings.dim:
            fitted = block._reduce(settings.dim)
            members |= fitted
            block.width = header["dimensions"] = fitted["vectors"].shape[1]
            if block.width < settings.dim:
                note = f"the counts fill only {block.width} of the {settings.dim} dimensions"
                header["notes"] = [*header.get("notes", ()), note]
        return block

    @property
    def is_reduced(self) -> bool:
        return bool(self.settings.dim)

    @property
    def is_sparse(self) -> bool:
        return not self.is_reduced

    @property
    def dimensions(self) -> list[str]:
        return spelt(self._labels)

    @property
    def axes(self) -> list[str]:
        reduced = self.settings.dim
        return _numbered(self.settings.reduction, self.width) if reduced else self.dimensions

    @cached_property
    def counts(self) -> Sparse:
        members = self.members
        cells = members["counts"], members["columns"], members["starts"]
        if members["columns"].dtype.kind == "u":  # saved in the narrowest type that would do
            cells = cells[0], cells[1].astype(np.int32), cells[2].astype(np.int32)
        try:
            counts = sparse(cells, (len(members["rows"]), self.header["raw_dimensions"]))
            counts.check_format()  # SciPy would follow a bad index out of its memory
        except ValueError as error:
            raise DenotaError(f"the space's counts are damaged ({error})") from None
        return counts

    def refit(self, settings: Settings) -> "CountedBlock":
        dropped, sizes = self.members["dropped"], self.members.get("sizes")
        counts = Counts(self.counts, self.rows, self._labels, dropped, sizes, self.counts_witnesses)
        kept = {key: self.header[key] for key in _OF_THE_COUNTS if key in self.header}
        top = min(filter(None, (settings.top, self.settings.top)), default=None)
        thresholds = {name: getattr(self.settings, name) for name in THRESHOLDS}
        return CountedBlock.fit(counts, replace(settings, **thresholds, top=top), **kept, notes=[])

    def weigh(self, counts: Sparse, sizes: Indices | None) -> Sparse:
        """Weight and normalise rows of raw counts, be they the block's own or new."""
        weighted = weigh(counts, sizes, lambda: self._margins, self.settings)
        return normalise(weighted, self.settings.norm)

    def weighted(self, rows: Rows) -> Sparse:
        sizes = self.members.get("sizes")
        return self.weigh(self.counts[rows], None if sizes is None else sizes[rows])

    def vectors(self, rows: Rows) -> Matrix:
        return self.members["vectors"][rows] if self.settings.dim else self.weighted(rows)

    def project(self, weighted: Sparse) -> Matrix:
        if not self._reduction:
            return weighted
        if not weighted.nnz:  # centring would turn "nothing known" into the mean's opposite
            return np.zeros((1, self.width))
        return self._reduction.project(normalise(weighted, self.settings.norm))

    def trace(self, weighted: Sparse, other: Floats) -> Floats:
        if not self._reduction:
            return super().trace(weighted, other)
        if not weighted.nnz:
            return np.zeros(weighted.shape[1])
        return self._reduction.trace(normalise(weighted, self.settings.norm), other)

    def _reduce(self, dim: int) -> dict[str, Any]:
        """The reduction's arrays, with every row's vector."""
        reducer, rows = REDUCERS[self.settings.reduction], self._fitted_rows()
        weighted = self.weighted(slice(None))
        sample = weighted if isinstance(rows, slice) else weighted[rows]
        fitted = reducer.fit(sample, dim, self.settings)
        if sample is not weighted:
            vectors = reducer(fitted, self.settings, lambda: sample).project(weighted)
            fitted["vectors"] = vectors.astype(np.float32, copy=False)
        fitted["vectors"][np.diff(weighted.indptr) == 0] = 0  # as in `project`
        return fitted

    def _fitted_rows(self) -> Rows:
        cells, most = np.diff(self.counts.indptr), self.settings.fit_rows
        if most is None or most >= len(cells):
            return slice(None)
        return np.sort(np.argsort(-cells, kind="stable")[:most])

    @cached_property
    def _labels(self) -> Sequence[str]:
        return from_members("dimensions", self.members)

    @cached_property
    def _margins(self) -> Margins:
        return Margins.of(self.counts)

    @cached_property
    def _fitted_on(self) -> Sparse:
        return self.weighted(self._fitted_rows())

    @cached_property
    def _reduction(self) -> Reduction | None:
        reducer, settings = REDUCERS[self.settings.reduction], self.settings
        return reducer(self.members, settings, lambda: self._fitted_on) if settings.dim else None


BLOCK_KINDS: dict[str, type[Block]] = {"given": GivenBlock, "counted": CountedBlock}


def _check_weight(counts: Counts, weight: str) -> None:
    if weight == "share" and counts.sizes is None:
        raise DenotaError(
            "share divides by each row's number of entities, which these counts do not record. "
            "Count them from a world, or divide by each row's sum with the weight probability"
        )
    if weight not in ("count", "share") and counts.matrix.values.min() < 0:
        raise DenotaError(f"{weight} weights counts, and these have negative values")


def _why_empty(counts: Counts, settings: Settings) -> str:
    lacking, least = "row", settings.row_threshold
    if counts.dropped:
        lacking, least = "dimension of any row", settings.dimension_threshold
    if least > 1:
        return f"the space is empty: no {lacking} reaches a count of {least}"
    if counts.of_witnesses:
        return "the space is empty: there is no answer or witness to count"
    return "the space is empty: no dimension is true of anything in any row"


def _numbered(name: str, count: int) -> list[str]:
    return [f"{name}{number}" for number in range(1, count + 1)]
