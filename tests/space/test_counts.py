"""Counting, against plain sets."""

import random
from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array

from denota import DenotaError, RuleFile
from denota.api.counting import count_combinations
from denota.space import counts as counting
from denota.space import entities as by_entity
from denota.space import matrices
from denota.space.cells import Cells
from denota.space.features import Extension, Features
from denota.space.settings import Settings


def cells(counts):
    matrix = counts.matrix.to_sparse().tocoo()
    found = zip(matrix.row, matrix.col, matrix.data, strict=True)
    return {(counts.rows[row], counts.dimensions[column]): n for row, column, n in found}


def boolean(pairs, height, columns):
    matrix = np.zeros((height, len(columns)), bool)
    for row, column in pairs:
        matrix[row, columns.index(column)] = True
    return Cells.of(csr_array(matrix))


def extension(pairs, height):
    labels = sorted({label for _, label in pairs})
    return Extension(labels, boolean(pairs, height, labels))


@pytest.mark.parametrize("seed", range(150))
def test_a_cell_counts_distinct_entities(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(by_entity, "_CELLS_AT_ONCE", chance.choice([1, 5, 1000]))
    monkeypatch.setattr(by_entity, "_MOST_PAIRS_TO_SORT", chance.choice([0, 1000, 1000]))
    monkeypatch.setattr(matrices, "_WORTH_THREADS", chance.choice([0, 1000]))
    entities, situations = range(chance.randint(1, 12)), range(4)
    least, least_dimension = chance.randint(1, 4), chance.randint(1, 4)

    def pairs(keys, values, density):
        return {(key, value) for key in keys for value in values if chance.random() < density}

    presence = {(x, chance.choice(situations)) for x in entities}
    presence |= pairs(entities, situations, chance.choice([0, 0.2]))
    one_each = {(x, chance.choice("pqr")) for x in entities}
    targets = chance.choice([pairs(entities, "pqr", 0.5), one_each])
    own = pairs(entities, chance.choice(["ab", "abcd", "de"]), chance.choice([0, 0.3]))
    situational = pairs(situations, "cde", chance.choice([0, 0.4, 0.4]))
    features = Features(
        extension(targets, len(entities)),
        extension(own, len(entities)),
        extension(situational, 4),
        boolean(presence, len(entities), list(situations)),
    )

    true_of = own | {(x, d) for x, s in presence for t, d in situational if s == t}
    sizes = Counter(label for _, label in targets | true_of)
    expected = Counter(
        (row, d)
        for x, row in targets
        for y, d in true_of
        if x == y and sizes[row] >= least and sizes[d] >= least_dimension
    )
    settings = Settings(min_count=least, min_dimension_count=least_dimension)
    counts = counting.count_features(features, settings).trimmed()
    assert counts.sizes.tolist() == [sizes[row] for row in counts.rows]
    matrix, labels = by_entity.entity_matrix(features)
    assert {(x, labels[d]) for x, d in zip(*matrix.nonzero(), strict=True)} == true_of
    assert cells(counts) == expected
    assert set(counts.dimensions) == {d for _, d in expected}
    frequent = {row for row in "pqr" if sizes[row] >= least}
    assert set(counts.dropped) == frequent - {row for row, _ in expected}
    for dimension in "abcde":
        bearers = by_entity.bearers(features, dimension).tolist()
        assert bearers == sorted(x for x, d in true_of if d == dimension)


def test_empty_rows_are_dropped_and_reported(pets):
    space = pets.space("att")
    assert space.rows == ["cat", "dog"]
    assert "tree" in space.dropped
    assert space.notes[0].startswith("dropped 7 empty rows: ball, grass")


def test_an_empty_space_says_why(pets):
    with pytest.raises(DenotaError, match=r"with rel, .* no row reaches a count of 9"):
        pets.space("rel", min_count=9)
    with pytest.raises(DenotaError, match="no dimension is true of anything"):
        pets.space("predicates")
    with pytest.raises(DenotaError, match="needs rule files"):
        pets.space()


def test_top_keeps_the_most_frequent_dimensions(space_of):
    space = space_of([[5, 0, 1, 0], [0, 2, 1, 0], [0, 0, 0, 1]], top=2)
    assert (space.dimensions, space.rows, space.dropped) == (["d0", "d1"], ["w0", "w1"], ["w2"])


@pytest.mark.parametrize("own", [None, "feature(X, att(black)) :- type(X, cat)."])
def test_combinations_equal_spaces_built_whole(pets, own):
    rules = ["att", "sit", RuleFile("own.pl", own) if own else "predicates"]
    by_name = {getattr(rule, "name", rule): rule for rule in rules}
    combined = dict(count_combinations(pets, rules, Settings(2)))
    assert len(combined) == 7
    for names, counts in combined.items():
        whole = counting.count_features(
            pets.features([by_name[name] for name in names]), Settings(2)
        )
        assert cells(counts) == cells(whole)
