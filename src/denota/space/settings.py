"""The choices that turn raw counts into vectors."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from denota.checks import check_choice, number, whole_number
from denota.errors import DenotaError

WEIGHTS = ("count", "binary", "probability", "log", "tfidf", "pmi", "ppmi", "lmi", "loglikelihood")
NORMS = ("none", "l1", "l2")
REDUCTIONS = ("svd", "nmf", "random")
MEASURES = ("cosine", "euclidean", "dot", "jaccard", "lin", "inclusion")
VECTOR_FORMATS = {
    "word2vec": (".txt", ".vec", ".w2v"),
    "word2vec-binary": (".bin",),
    "dm": (".dm",),
    "csv": (".csv",),
    "sparse": (".mtx",),
}

MUTUAL_INFORMATION = ("pmi", "ppmi", "lmi")


@dataclass(frozen=True)
class Settings:
    """Applied in this order: thresholds, weight, row normalisation, reduction."""

    min_count: int = 1
    top: int | None = None
    weight: str = "count"
    smoothing: float = 1.0
    shift: float = 1.0
    normalise: str | None = None
    """By default `l2` before a reduction, and otherwise `none`."""
    dim: int | None = None
    reduction: str = "svd"
    centre: bool | None = None
    """By default SVD centres, unless there are so few rows that it discards nothing."""
    exponent: float = 1.0
    seed: int = 0

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Settings":
        """Like the constructor, but a misspelt name is the user's mistake and None is "not set"."""
        for name in given:
            check_choice("setting", name, SETTINGS)
        return cls(**{name: value for name, value in given.items() if value is not None})

    def __post_init__(self) -> None:
        for name, least in (("min_count", 1), ("top", 1), ("dim", 1), ("seed", 0)):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(name, value, least))
        for name, low, high in (("smoothing", 0, 1), ("shift", 1e-9, 1e9), ("exponent", -2, 2)):
            object.__setattr__(self, name, number(name, getattr(self, name), low, high))
        for name, choices in (("weight", WEIGHTS), ("reduction", REDUCTIONS), ("normalise", NORMS)):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, check_choice(name, value, choices))
        if self.centre not in (None, True, False):
            raise DenotaError(f"centre must be true or false, not {self.centre!r}")
        self._refuse_idle_settings()

    @property
    def norm(self) -> str:
        return self.normalise or ("l2" if self.dim else "none")

    def _refuse_idle_settings(self) -> None:
        """A setting that would change nothing is a mistake, not something to pass over."""
        if (self.smoothing, self.shift) != (1, 1) and self.weight not in MUTUAL_INFORMATION:
            raise DenotaError("smoothing and shift go with the weights pmi, ppmi and lmi")
        if self.reduction != "svd" and not self.dim:
            raise DenotaError(f"the reduction {self.reduction} needs dim, a number of dimensions")
        if (self.centre or self.exponent != 1) and not (self.dim and self.reduction == "svd"):
            raise DenotaError("centre and exponent go with SVD: set dim, and no other reduction")


SETTINGS = tuple(field.name for field in fields(Settings))
