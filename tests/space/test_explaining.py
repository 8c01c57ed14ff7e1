"""Vectors of formulas and entities, composition, and opening similarities and cells."""

import numpy as np
import pytest

from denota import DenotaError, RuleFile, Space, UnknownWordError
from denota.space.settings import WEIGHTS

SETTINGS = [
    *({"weight": weight} for weight in WEIGHTS),
    {"weight": "ppmi", "dim": 4},
    {"weight": "lmi", "dim": 4, "exponent": 0.5, "centre": False, "normalise": "l1"},
    {"dim": 3, "reduction": "nmf"},
    {"dim": 16, "reduction": "random"},
    {"recipe": "best"},
]


@pytest.fixture(scope="module", params=SETTINGS, ids=str)
def any_space(request, pets):
    return pets.space(None if "recipe" in request.param else "att,rel,sit", **request.param)


def counted(space, vector):
    return {name: n for name, n in zip(space.dimensions, vector.to_array(), strict=True) if n}


def test_a_nouns_formula_lands_on_its_row(any_space):
    for noun in ("dog", "tree"):
        row, formula = any_space.vector(noun), any_space.vector(f"{noun}.n(X)")
        np.testing.assert_allclose(formula.to_array(), row.to_array(), atol=1e-5)


@pytest.mark.parametrize("left", ["dog", "black(X)"])
def test_contributions_add_up_to_the_cosine(any_space, left):
    explained = any_space.explain(left, "cat", count=1000)
    assert explained.similarity == any_space.similarity(left, "cat")
    shares = [part.contribution for part in explained.parts]
    assert shares == pytest.approx(sorted(shares, reverse=True))
    assert explained.rest == pytest.approx(explained.absent, abs=1e-5)
    assert all(part.left_count or part.right_count for part in explained.parts)
    mirrored = any_space.explain("cat", left, count=1000)
    assert [part.contribution for part in mirrored.parts] == pytest.approx(shares)


def test_a_contribution_is_a_product_of_cells(pets):
    explained = pets.space("att").explain("dog", "cat")
    assert explained.parts == [("att(black)", pytest.approx(2 / 10**0.5), 2, 1)]
    assert pets.space("att").salient("dog") == [("att(black)", 2, 2), ("att(brown)", 1, 1)]


def test_a_formula_sums_its_entities(pets):
    space = pets.space("att,rel")
    vector = space.vector("black(X), dog(X)")
    assert vector.size == 2
    expected = {"att(black)": 2, "chases(-,ball)": 1, "on(-,grass)": 1, "on(-,sofa)": 1}
    assert counted(space, vector) == expected
    singly = space.entity_vector(1).to_array() + space.entity_vector("12").to_array()
    assert np.array_equal(singly, vector.to_array())
    assert counted(space, space.vector("X = 4")) == {"att(brown)": 1, "chases(-,cat)": 1}
    assert space.neighbours(vector)[0].word == "dog"


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("on(X, Y)", "one free variable"),
        ("exists x.dog(x)", "one free variable"),
        ("dog(X), cat(X)", "true of nothing"),
        ("dgo(X)", "Did you mean"),
    ],
)
def test_a_formula_without_a_vector_is_refused(pets, formula, message):
    with pytest.raises(DenotaError, match=message):
        pets.space("att").vector(formula)


def test_nothing_known_is_near_nothing_even_when_centred(pets):
    space = pets.space("rel", weight="ppmi", dim=3)
    assert space.similarity("tree(X)", "dog") == 0
    assert "weight of 0" in space.vector("tree(X)").notes[-1]


def test_a_cell_opens_into_entities_and_a_rule(pets):
    text = "hunter(X) :- chases(X, _).\nfeature(X, hunts) :- hunter(X)."
    space = pets.space([RuleFile("hunt.pl", text), "sit"])
    cell = space.explain_cell("dog", "hunts")
    assert (cell.count, cell.entities) == (2, ["1", "4"])
    assert "chases(4, 5)" in str(space.explain_cell("dog", "hunts", start=1))
    assert "hunt.pl:2" in str(cell) and "chases(1, 2)" in str(cell)
    assert space.explain_cell("hunter(X)", "sit( 'cat' )").entities == ["4"]
    assert space.explain_cell("cat", "hunts").to_json()["count"] == 0
    with pytest.raises(UnknownWordError, match="Did you mean hunts"):
        space.explain_cell("dog", "hunt")


def test_every_cell_has_as_many_entities_as_it_counts(pets):
    space = pets.space("att,rel,sit,hyp")
    for cell in space.salient("dog", 100):
        assert space.explain_cell("dog", cell.dimension).count == cell.count


def test_composition_three_ways(pets):
    space = pets.space("att,rel")
    black, dog = space.vector("black(X)").to_array(), space.vector("dog").to_array()
    vectors = space.compose("black dog").vectors
    assert np.array_equal(vectors["additive"].to_array(), black + dog)
    assert np.array_equal(vectors["multiplicative"].to_array(), black * dog)
    assert vectors["denotation"].size == 2
    assert space.compose(["orange", "cat"]).vectors["additive"].label == "orange.a(X) + cat"
    impossible = space.compose("brown cat")
    assert list(impossible.neighbours) == ["additive", "multiplicative"]
    assert "true of nothing" in impossible.notes[-1]


def test_a_space_without_a_world_composes_but_has_no_formulas(space_of):
    space = space_of([[1, 2], [3, 0]])
    assert space.compose("w0 w1").vectors["additive"].to_array().tolist() == [4, 2]
    with pytest.raises(DenotaError, match="counted from a world"):
        space.vector("dog(X)")


def test_a_large_negative_contribution_is_listed():
    space = Space.from_vectors([[1, 2, 3], [1, 2, -3]], ["hot", "cold"])
    parts = space.explain("hot", "cold", 2).parts
    assert [(part.dimension, part.contribution) for part in parts] == [
        ("dim2", pytest.approx(4 / 14)),
        ("dim3", pytest.approx(-9 / 14)),
    ]
