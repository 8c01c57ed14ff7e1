"""Reductions to a few dense dimensions, each able to place a new row and to trace a similarity."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from denota.errors import DenotaError, LimitError
from denota.space.counts import EmptySpaceError
from denota.space.matrices import Floats, Sparse, dense, product, ratio, sparse
from denota.space.settings import Settings

_NMF_CELLS = 100_000_000
_INDEX_ENTRIES = 8
_INDEX_WIDTH = 2**15


class Reduction(ABC):
    """A fitted reduction. `members` are the arrays that `fit` gave, `vectors` among them."""

    def __init__(
        self, members: Mapping[str, Any], settings: Settings, fitted_on: Callable[[], Sparse]
    ) -> None:
        self.members, self.settings, self.fitted_on = members, settings, fitted_on

    @staticmethod
    @abstractmethod
    def fit(matrix: Sparse, dim: int, settings: Settings) -> dict[str, Any]: ...

    @abstractmethod
    def project(self, rows: Sparse) -> Floats:
        """Where weighted rows land."""

    @abstractmethod
    def trace(self, row: Sparse, other: Floats) -> Floats:
        """`project(row) · other`, split among the original dimensions."""


class Svd(Reduction):
    @staticmethod
    def fit(matrix: Sparse, dim: int, settings: Settings) -> dict[str, Any]:
        from denota.space.svd import decompose

        centre = matrix.shape[0] > dim if settings.centre is None else settings.centre
        coordinates, basis, singular = decompose(matrix, dim, centre, settings.seed)
        if not len(singular):
            raise EmptySpaceError("SVD has nothing to keep: the weighted rows are all alike")
        stretch = singular ** (settings.exponent - 1)
        return {
            "vectors": (coordinates * stretch).astype(np.float32),
            "basis": (basis * stretch).astype(np.float32),
            "singular_values": singular,
            "centred": centre,
        }

    def project(self, rows: Sparse) -> Floats:
        basis = self.members["basis"]
        if rows.shape[0] == 1:  # the axes, with a value for each dimension, are not worth forming
            overlaps = self.fitted_on() @ self._centred(rows)
            return np.asarray(self._centred_across_rows(overlaps) @ basis)[None]
        axes = self.fitted_on().astype(np.float32).T @ self._centred_across_rows(basis)
        vectors: Floats = product(rows.astype(np.float32), axes)
        if self.members["centred"]:
            vectors -= self._mean.astype(np.float32) @ axes
        return vectors

    def trace(self, row: Sparse, other: Floats) -> Floats:
        mixture = self._centred_across_rows(self.members["basis"] @ other.astype(np.float64))
        return np.asarray(self._centred(row) * (mixture @ self.fitted_on()))

    def _centred(self, row: Sparse) -> Floats:
        values: Floats = dense(row)[0]
        return values - self._mean if self.members["centred"] else values

    def _centred_across_rows(self, values: Floats) -> Floats:
        return values - values.mean(axis=0) if self.members["centred"] else values

    @cached_property
    def _mean(self) -> Floats:
        matrix = self.fitted_on()
        return np.asarray(matrix.sum(axis=0) / matrix.shape[0])


class Nmf(Reduction):
    @staticmethod
    def fit(matrix: Sparse, dim: int, settings: Settings) -> dict[str, Any]:
        from sklearn.decomposition import NMF
        from sklearn.exceptions import ConvergenceWarning

        dim = min(dim, *matrix.shape)
        if (matrix.data < 0).any():
            raise DenotaError(
                f"NMF needs weights that are never negative, unlike {settings.weight}"
            )
        if not matrix.nnz:
            raise EmptySpaceError("NMF has nothing to keep: every weight is 0")
        if dim * matrix.shape[1] > _NMF_CELLS:
            raise LimitError(
                f"NMF of {matrix.shape[1]:,} dimensions to {dim} would hold over {_NMF_CELLS:,} "
                "numbers. Raise min_count, set top, or use SVD"
            )
        model = NMF(dim, init="nndsvda", tol=1e-3, max_iter=100, random_state=settings.seed)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the last iterate serves
            parts = model.fit(matrix.astype(np.float32)).components_
        # NMF leaves each part's scale free. Unit parts make the coordinates comparable.
        parts *= ratio(1.0, np.linalg.norm(parts, axis=1))[:, None]
        return {"vectors": Nmf._solve(matrix, parts).astype(np.float32), "parts": parts}

    def project(self, rows: Sparse) -> Floats:
        return self._solve(rows, self.members["parts"])

    def trace(self, row: Sparse, other: Floats) -> Floats:
        evidence = self.members["parts"][:, row.indices] * row.data
        traced = np.zeros(row.shape[1])
        traced[row.indices] = ratio(self.project(row)[0] * other, evidence.sum(axis=1)) @ evidence
        return traced

    @staticmethod
    def _solve(rows: Sparse, parts: Floats) -> Floats:
        """Non-negative least squares for each row alone, so a new row lands as an old one did."""
        from scipy.optimize import nnls

        wide = parts.astype(np.float64)
        root = np.linalg.cholesky(wide @ wide.T + 1e-9 * np.eye(len(parts)))
        targets = np.linalg.solve(root, (rows @ wide.T).T).T
        return np.array([nnls(root.T, target, maxiter=50 * len(parts))[0] for target in targets])


class RandomIndexing(Reduction):
    """Each dimension gets an index vector of a few ±1s, and a row is their weighted sum."""

    @staticmethod
    def fit(matrix: Sparse, dim: int, settings: Settings) -> dict[str, Any]:
        random = np.random.default_rng(settings.seed)
        if dim > _INDEX_WIDTH:
            raise LimitError(f"random indexing takes at most {_INDEX_WIDTH:,} dimensions")
        edges = np.linspace(0, dim, min(_INDEX_ENTRIES, dim) + 1).astype(int)
        shape = matrix.shape[1], len(edges) - 1
        places = random.integers(edges[:-1], edges[1:], shape).astype(np.int16)
        signs = random.choice(np.array([-1, 1], np.int8), shape)
        vectors = dense(matrix @ RandomIndexing._index(places, signs, dim))
        return {"vectors": vectors.astype(np.float32), "places": places, "signs": signs}

    def project(self, rows: Sparse) -> Floats:
        return dense(rows @ self._fitted_index)

    def trace(self, row: Sparse, other: Floats) -> Floats:
        return np.asarray(dense(row)[0] * (self._fitted_index @ other))

    @cached_property
    def _fitted_index(self) -> Sparse:
        members = self.members
        return self._index(members["places"], members["signs"], members["vectors"].shape[1])

    @staticmethod
    def _index(places: Any, signs: Any, dim: int) -> Sparse:
        width, entries = places.shape
        starts = np.arange(width + 1) * entries
        return sparse((signs.ravel() / np.sqrt(entries), places.ravel(), starts), (width, dim))


REDUCERS: dict[str, type[Reduction]] = {"svd": Svd, "nmf": Nmf, "random": RandomIndexing}
