"""A block is one matrix on its way from counts to vectors. A space joins one or more."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from denota.errors import DenotaError
from denota.space.counts import Counts, EmptySpaceError
from denota.space.matrices import Floats, Indices, Matrix, dense, normalise
from denota.space.reductions import REDUCERS, Reduction
from denota.space.settings import Settings
from denota.space.weights import Margins, weigh


class Block(ABC):
    """`header` and `members` are what a saved space holds of it. Members may load lazily."""

    def __init__(self, header: Mapping[str, Any], members: Mapping[str, Any]) -> None:
        self.header, self.members = header, members
        self.share: float = header.get("share", 1.0)
        self.width: int = header["dimensions"]

    @property
    def rows(self) -> list[str]:
        return list(self.members["rows"])

    @property
    @abstractmethod
    def dimensions(self) -> list[str]:
        """The labels before any reduction."""

    @property
    def axes(self) -> list[str]:
        """The labels of the final vectors' columns."""
        return self.dimensions

    @abstractmethod
    def weighted(self, rows: Indices) -> csr_array:
        """These rows as they were just before any reduction."""

    @abstractmethod
    def vectors(self, rows: Indices) -> Matrix: ...

    @abstractmethod
    def project(self, weighted: csr_array) -> Matrix:
        """The final vector (1 × width) of a new weighted row."""

    @abstractmethod
    def refit(self, settings: Settings) -> "CountedBlock": ...

    def trace(self, weighted: csr_array, other: Floats) -> Floats:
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

    def weighted(self, rows: Indices) -> csr_array:
        return csr_array(self.vectors(rows), dtype=np.float64)

    def vectors(self, rows: Indices) -> Matrix:
        return self.members["vectors"][rows]

    def project(self, weighted: csr_array) -> Matrix:
        return dense(weighted)

    def refit(self, settings: Settings) -> "CountedBlock":
        """Take the vectors for counts, as those of a .dm file often are."""
        counts = Counts(csr_array(self.members["vectors"]), self.rows, self.dimensions)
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
        matrix = counts.matrix
        matrix.sum_duplicates()
        if settings.weight != "count" and matrix.data.min() < 0:
            raise DenotaError(f"{settings.weight} weights counts, and these have negative values")
        members = {
            "rows": counts.rows,
            "dropped": list(counts.dropped),
            "dimensions": counts.dimensions,
            "counts": matrix.data,
            "columns": matrix.indices,
            "starts": matrix.indptr,
        }
        header |= {"kind": "counted", "settings": asdict(settings), "total": counts.total}
        header |= {"dimensions": matrix.shape[1], "raw_dimensions": matrix.shape[1]}
        block = cls(header, members)
        if settings.dim:
            weighted = block.weigh(matrix)
            members |= REDUCERS[settings.reduction].fit(weighted, settings.dim, settings)
            members["vectors"][np.diff(weighted.indptr) == 0] = 0  # as in `project`
            block.width = header["dimensions"] = members["vectors"].shape[1]
            if block.width < settings.dim:
                note = f"the counts fill only {block.width} of the {settings.dim} dimensions"
                header["notes"] = [*header.get("notes", ()), note]
        return block

    @cached_property
    def settings(self) -> Settings:
        return Settings.of(self.header["settings"])

    @property
    def dimensions(self) -> list[str]:
        labels: list[str] = self.members["dimensions"]
        return labels

    @property
    def axes(self) -> list[str]:
        reduced = self.settings.dim
        return _numbered(self.settings.reduction, self.width) if reduced else self.dimensions

    @cached_property
    def counts(self) -> csr_array:
        members = self.members
        cells = members["counts"], members["columns"], members["starts"]
        if members["columns"].dtype.kind == "u":  # saved in the narrowest type that would do
            cells = cells[0], cells[1].astype(np.int32), cells[2].astype(np.int32)
        try:
            counts = csr_array(cells, (len(members["rows"]), self.header["raw_dimensions"]))
            counts.check_format()  # SciPy would follow a bad index out of its memory
        except ValueError as error:
            raise DenotaError(f"the space's counts are damaged ({error})") from None
        return counts

    def refit(self, settings: Settings) -> "CountedBlock":
        counts = Counts(self.counts, self.rows, self.dimensions, self.members["dropped"])
        kept = {key: self.header[key] for key in ("share", "rules") if key in self.header}
        top = min(filter(None, (settings.top, self.settings.top)), default=None)
        settings = replace(settings, min_count=self.settings.min_count, top=top)
        return CountedBlock.fit(counts, settings, **kept, notes=[])

    def weigh(self, counts: csr_array) -> csr_array:
        """Weight and normalise rows of raw counts, be they the block's own or new."""
        return normalise(weigh(counts, lambda: self._margins, self.settings), self.settings.norm)

    def weighted(self, rows: Indices) -> csr_array:
        return self.weigh(self.counts[rows])

    def vectors(self, rows: Indices) -> Matrix:
        return self.members["vectors"][rows] if self.settings.dim else self.weighted(rows)

    def project(self, weighted: csr_array) -> Matrix:
        if not self._reduction:
            return weighted
        if not weighted.nnz:  # centring would turn "nothing known" into the mean's opposite
            return np.zeros((1, self.width))
        return self._reduction.project(normalise(weighted, self.settings.norm))[None]

    def trace(self, weighted: csr_array, other: Floats) -> Floats:
        if not self._reduction:
            return super().trace(weighted, other)
        if not weighted.nnz:
            return np.zeros(weighted.shape[1])
        return self._reduction.trace(normalise(weighted, self.settings.norm), other)

    @cached_property
    def _margins(self) -> Margins:
        return Margins.of(self.counts)

    @cached_property
    def _all_weighted(self) -> csr_array:
        return self.weigh(self.counts)

    @cached_property
    def _reduction(self) -> Reduction | None:
        reducer, settings = REDUCERS[self.settings.reduction], self.settings
        return reducer(self.members, settings, lambda: self._all_weighted) if settings.dim else None


BLOCK_KINDS: dict[str, type[Block]] = {"given": GivenBlock, "counted": CountedBlock}


def _why_empty(counts: Counts, settings: Settings) -> str:
    if settings.min_count > 1:
        lacking = "dimension of any row" if counts.dropped else "row"
        return f"the space is empty: no {lacking} reaches a count of {settings.min_count}"
    return "the space is empty: no dimension is true of anything in any row"


def _numbered(name: str, count: int) -> list[str]:
    return [f"{name}{number}" for number in range(1, count + 1)]
