"""A map of words: a place on the plane for each, near those that it is like."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from denota.evaluation import plots
from denota.evaluation.lookup import coordinates
from denota.evaluation.score import Report
from denota.evaluation.statistics import Floats
from denota.files.disk import PathName
from denota.files.tables import Table
from denota.space.matrices import Matrix
from denota.space.measures import Measure, compare

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LAYOUTS = ("pca", "tsne")
_CROWD = 15  # from here on, two components pile most words into one corner


class Point(NamedTuple):
    """A word's place on a `WordMap`, and its category if it has one."""

    word: str
    x: float
    y: float
    group: str | None


@dataclass(frozen=True, eq=False, repr=False)
class WordMap(Report):
    """What `word_map` gives: some `points`, to `plot` or to list."""

    points: list[Point]
    """Both coordinates lie between -1 and 1, on one scale."""
    notes: list[str]

    @property
    def table(self) -> Table:
        width = 4 if self.points[0].group else 3
        return Table(Point._fields[:width], [point[:width] for point in self.points])

    def to_json(self) -> dict[str, Any]:
        return {"points": [point._asdict() for point in self.points]}

    def plot(self, path: PathName | None = None) -> "Figure":
        places = np.array([(point.x, point.y) for point in self.points])
        groups = [point.group for point in self.points if point.group]
        return plots.words([point.word for point in self.points], places, groups or None, path)


def positions(vectors: Matrix, measure: Measure) -> Floats:
    """Points whose distances follow the measure as nearly as they can (classical scaling)."""
    if measure == "cosine":
        return coordinates(vectors)
    values = np.array([compare(vectors[[at]], vectors, measure) for at in range(vectors.shape[0])])
    products = -(values**2) / 2 if measure == "euclidean" else (values + values.T) / 2
    products -= products.mean(axis=0)
    squares, axes = np.linalg.eigh(products - products.mean(axis=1, keepdims=True))
    return np.asarray(axes * np.sqrt(squares.clip(0)))


def flattened(points: Floats, layout: str | None) -> Floats:
    """Two coordinates for each point: the principal components, which t-SNE may then refine."""
    left, lengths, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    plane = np.pad(left * lengths, ((0, 0), (0, 2)))[:, :2].round(10)
    # An axis has no sign of its own, and libraries differ in the one that they give it.
    plane *= np.sign(plane[np.abs(plane).argmax(axis=0), [0, 1]])
    if layout != "pca" and len(points) >= (5 if layout else _CROWD) and plane.any():
        from sklearn.manifold import TSNE
        from threadpoolctl import threadpool_limits

        start = plane * 1e-4 / plane[:, 0].std()
        perplexity = min(30.0, max(2.0, len(points) / 5))
        with threadpool_limits(1):
            plane = TSNE(perplexity=perplexity, init=start, random_state=0).fit_transform(points)
    plane = plane - (plane.max(axis=0) + plane.min(axis=0)) / 2
    scaled: Floats = plane.astype(np.float64) / (np.abs(plane).max() or 1)
    return scaled
