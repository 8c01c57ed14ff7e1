"""The choices that turn raw counts into vectors."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from denota.checks import check_choice, number, whole_number
from denota.errors import DenotaError

WEIGHTS = (
    *("count", "binary", "log", "share", "probability", "tfidf"),
    *("pmi", "ppmi", "npmi", "lmi", "loglikelihood"),
)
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
THRESHOLDS = ("min_count", "min_row_count", "min_dimension_count")

_STEPS = (
    (*THRESHOLDS, "top"),
    ("weight", "smoothing", "shift"),
    ("normalise",),
    ("dim", "reduction", "centre", "exponent", "fit_rows", "seed"),
)
_PARAMETERS = {"weight": ("smoothing", "shift"), "reduction": ("centre", "exponent")}


@dataclass(frozen=True)
class Settings:
    """Applied in this order: thresholds, weight, row normalisation, reduction."""

    min_count: int = 1
    min_row_count: int | None = None
    min_dimension_count: int | None = None
    """Each of these two is by default `min_count`."""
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
    fit_rows: int | None = None
    """Fit the reduction on this many of the fullest rows, and project the others."""
    seed: int = 0

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Settings":
        """Like the constructor, but a misspelt name is the user's mistake and None is "not set"."""
        for name in given:
            check_choice("setting", name, SETTINGS)
        return cls(**{name: value for name, value in given.items() if value is not None})

    def __post_init__(self) -> None:
        for name in (*THRESHOLDS, "top", "dim", "fit_rows", "seed"):
            if (value := getattr(self, name)) is not None:
                least = 0 if name == "seed" else 1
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

    @property
    def row_threshold(self) -> int:
        return self.min_row_count or self.min_count

    @property
    def dimension_threshold(self) -> int:
        return self.min_dimension_count or self.min_count

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """With these changes, and with the steps after the first changed one at their defaults.

        Naming a weight or a reduction also starts its own parameters afresh.
        """
        kept: dict[str, Any] = {}
        for step in _STEPS:
            kept |= {name: getattr(self, name) for name in step}
            if changes.keys() & step:
                break
        stale = {name for method in changes for name in _PARAMETERS.get(method, ())}
        return Settings.of({name: kept[name] for name in kept.keys() - stale} | dict(changes))

    def unusual(self) -> dict[str, Any]:
        """Those that are not at their defaults."""
        usual = asdict(Settings())
        return {name: value for name, value in asdict(self).items() if value != usual[name]}

    def _refuse_idle_settings(self) -> None:
        """A setting that would change nothing is a mistake, not something to pass over."""
        if (self.smoothing, self.shift) != (1, 1) and self.weight not in MUTUAL_INFORMATION:
            raise DenotaError("smoothing and shift go with the weights pmi, ppmi and lmi")
        if self.reduction != "svd" and not self.dim:
            raise DenotaError(f"the reduction {self.reduction} needs dim, a number of dimensions")
        if self.fit_rows and not self.dim:
            raise DenotaError("fit_rows goes with a reduction: set dim")
        if (self.centre or self.exponent != 1) and not (self.dim and self.reduction == "svd"):
            raise DenotaError("centre and exponent go with SVD: set dim, and no other reduction")


SETTINGS = tuple(field.name for field in fields(Settings))


def settings_among(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that were given, out of all the arguments of a function or a command."""
    return {name: arguments[name] for name in SETTINGS if arguments.get(name) is not None}
