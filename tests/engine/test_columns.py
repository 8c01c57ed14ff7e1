"""Joins and ranks on columns of every density, against plain Python."""

import random
from collections import Counter

import numpy as np
import pytest

from denota.engine.columns import keys


def random_rows(chance, pools):
    rows = [tuple(map(chance.choice, pools)) for _ in range(chance.choice([1, 5, 60, 400]))]
    return rows, [np.array(column, np.int32) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize("seed", range(60))
def test_against_lists(seed):
    chance = random.Random(seed)
    spans = chance.choices([3, 500, 2**31 - 1], k=chance.randint(1, 4))
    pools = [[chance.randrange(span) for _ in range(chance.choice([2, 30, 900]))] for span in spans]
    (left, mine), (right, theirs) = random_rows(chance, pools), random_rows(chance, pools)

    pairs = zip(*(side.tolist() for side in keys.matches(mine, theirs, np.inf)), strict=True)
    equal = [(m, n) for m, one in enumerate(left) for n, other in enumerate(right) if one == other]
    assert Counter(pairs) == Counter(equal)
    assert keys.present(mine, theirs).tolist() == [row in right for row in left]

    ranks, count = keys.numbered(mine)
    distinct = sorted(set(left))
    assert ranks.tolist() == list(map(distinct.index, left)) and count == len(distinct)
    assert keys.one_of_each(ranks, count).tolist() == list(map(left.index, distinct))
    assert [left[place] for place in keys.sorting(mine)] == sorted(left)
    assert keys.values_in(mine[0]).tolist() == sorted({row[0] for row in left})
