"""Small spaces that several files of tests use."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from denota import Space, World
from denota.space.blocks import CountedBlock
from denota.space.counts import Counts
from denota.space.settings import Settings

PETS = """
S1  dog.n.01(1), black(1), ball.n.01(2), chases(1, 2), grass.n.01(3), on(1, 3)
S2  dog.n.01(4), brown(4), cat.n.01(5), black(5), chases(4, 5), grass.n.01(6), on(5, 6)
S3  cat.n.01(7), orange(7), sofa.n.01(8), on(7, 8), orange.n.01(9), on(9, 8)
S4  male_child.n.01(10), 't-shirt'.n(11), wearing(10, 11), dog.n.01(12), black(12), on(12, 13)
    sofa.n.01(13), tree.n.01(14)
"""


@pytest.fixture(scope="session")
def pets():
    with World.from_text(PETS) as world:
        yield world


@pytest.fixture(scope="session")
def space_of():
    """A space of the given counts. Rows are w0, w1, ... unless named; dimensions are d0, d1, ..."""

    def make(matrix, rows=None, **settings):
        matrix = csr_array(np.array(matrix))
        rows = rows or [f"w{at}" for at in range(matrix.shape[0])]
        dimensions = [f"d{at}" for at in range(matrix.shape[1])]
        return Space([CountedBlock.fit(Counts(matrix, rows, dimensions), Settings(**settings))])

    return make


@pytest.fixture(scope="session")
def random_counts():
    """40 × 60 counts with four themes, and no empty row or column."""
    random = np.random.default_rng(0)
    counts = random.poisson(random.gamma(0.6, size=(40, 4)) @ random.gamma(0.4, size=(4, 60)))
    counts[np.arange(60) % 40, np.arange(60)] += 1
    return counts
