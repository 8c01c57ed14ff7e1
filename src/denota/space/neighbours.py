"""The rows that are nearest to a vector."""

import numpy as np

from denota.space.joining import Join
from denota.space.matrices import squared_lengths
from denota.space.measures import GEOMETRIC, Measure, as_closeness, compare, geometric
from denota.space.vectors import Neighbour, Vector

_NOISE = 1e-6  # what single precision leaves of a cosine of 0 in a reduced space


def nearest(join: Join, vector: Vector, count: int, measure: Measure) -> list[Neighbour]:
    """Not the vector's own row, nor rows that share nothing with it, which would all tie."""
    own_square = squared_lengths(vector.values)
    if measure in GEOMETRIC:
        products, squares = join.products(vector.values)
        values = geometric(products, own_square, squares, measure)
        noise = _NOISE if any(block.is_reduced for block in join.blocks) else 0
        related = abs(products) > noise * np.sqrt(own_square * squares)
        related |= measure == "euclidean"  # a distance tells such rows apart
    else:
        values = compare(vector.values, join.take(np.arange(len(join.rows))), measure)
        related = ~np.isnan(values) if callable(measure) else values > 0
    if not own_square.any():
        return []
    if vector.row is not None:
        related[vector.row] = False
    rows = np.flatnonzero(related)
    rows = rows[np.argsort(-as_closeness(values[rows], measure), kind="stable")[:count]]
    return [Neighbour(join.rows[row], float(values[row])) for row in rows.tolist()]
