"""Spaces among NumPy, data frames and process pools."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from operator import methodcaller

import numpy as np
import pytest

from denota import DenotaError, LimitError, RuleFile, Space, load_space
from denota.space import frames
from denota.space.matrices import dense

SETTINGS = [
    {"rules": "att,rel,sit", "weight": "ppmi"},
    {"rules": "att,rel,sit", "weight": "ppmi", "dim": 4},
    {"recipe": "best"},
]


@pytest.fixture(scope="module", params=SETTINGS, ids=str)
def space(request, pets):
    return pets.space(**request.param)


@pytest.mark.parametrize(
    "calculate",
    [
        lambda a, b, c: a - b + c,
        lambda a, b, c: (a + b) / 2 - np.float64(0.5) * c,
        lambda a, b, c: sum([a, -b, c * 3]),
        lambda a, b, c: a * b + c,
        lambda a, b, c: np.asarray(a) - b * np.asarray(c),
    ],
)
def test_vectors_calculate_as_arrays_do(space, calculate):
    vectors = [space.vector(word) for word in ("dog", "cat", "black(X)")]
    vector, array = calculate(*vectors), calculate(*(v.to_array() for v in vectors))
    np.testing.assert_allclose(vector.to_array(), array, atol=1e-6)
    assert space.similarity(vector, "sofa") == pytest.approx(
        space.similarity(array, "sofa"), abs=1e-5
    )
    for product in (vector @ vectors[0], array @ vectors[0]):
        assert product == pytest.approx(array @ vectors[0].to_array(), abs=1e-5)


def test_an_analogy_is_explained_in_full(space):
    vector = space.vector("dog") - (space.vector("cat") - space.vector("sofa"))
    assert vector.label == "dog - (cat - sofa)"
    explained = space.explain(vector, "grass", count=1000)
    assert explained.rest == pytest.approx(explained.absent, abs=1e-5)
    with pytest.raises(DenotaError, match="made of other vectors"):
        space.explain_cell(vector, "sit(dog)")


def test_an_array_is_explained_only_where_its_values_are_dimensions(pets):
    assert pets.space("att").salient([0, 2, 0]) == [("att(brown)", 2, None)]
    with pytest.raises(DenotaError, match="cannot be traced"):
        pets.space("rel", dim=2).salient([1, 2])


@pytest.mark.parametrize("measure", ["cosine", "dot", "euclidean"])
def test_the_neighbours_of_an_array_are_those_that_numpy_finds(space, measure):
    rows = dense(space.vectors)
    array = np.random.default_rng(0).normal(size=rows.shape[1])
    values = {
        "cosine": rows @ array / np.linalg.norm(rows, axis=1) / np.linalg.norm(array),
        "dot": rows @ array,
        "euclidean": np.linalg.norm(rows - array, axis=1),
    }[measure]
    found = dict(space.neighbours(array, 100, measure))
    assert found == pytest.approx(dict(zip(space.rows, values, strict=True)), abs=1e-5)
    assert list(found.values()) == sorted(found.values(), reverse=measure != "euclidean")


@pytest.mark.parametrize("wrong", [[1, 2], [np.nan, 1, 1], ["dog", "cat", "cow"], None, 3])
def test_what_is_no_vector_is_refused(pets, wrong):
    with pytest.raises(DenotaError, match=r"is 3 numbers|not a number"):
        pets.space("att").neighbours(wrong)


def test_labelled_values_are_placed_by_their_labels(pets):
    space = pets.space("att")
    dog = space.to_pandas().loc["dog"]
    for given in (dog.sort_values(), dog[dog > 0], {"att(brown)": 1, "att(black)": 2}):
        assert space.vector(given).to_array().tolist() == [2, 1, 0]
    with pytest.raises(DenotaError, match="no dimension 'brown'"):
        space.neighbours({"brown": 1})


def test_a_vector_of_another_space_is_only_its_values(space_of):
    one, other = space_of([[1, 0], [1, 1]]), space_of([[3, 0], [0, 1]], rows=["x", "y"])
    assert [word for word, _ in one.neighbours(other.vector("x"))] == ["w0", "w1"]
    assert one.salient(other.vector("x")) == [("d0", 3, None)]
    assert one.salient(one.vector("w0") + other.vector("x")) == [("d0", 4, None)]


def test_vectors_of_two_spaces_do_not_add(pets):
    with pytest.raises(DenotaError, match="another space"):
        pets.space("att").vector("dog") + pets.space("rel").vector("dog")


@pytest.mark.parametrize("settings", [{}, {"dim": 4, "centre": False}], ids=str)
def test_rows_that_share_nothing_are_no_neighbours(space_of, settings):
    space = space_of([[1, 2, 0, 0], [3, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], **settings)
    for measure in ["cosine", "dot", *([] if settings else ["jaccard", "lin", "inclusion"])]:
        assert [word for word, _ in space.neighbours("w0", measure=measure)] == ["w1"]
        assert space.neighbours("w2", measure=measure) == []
    assert len(space.neighbours("w2", measure="euclidean")) == 3


def test_a_measure_may_be_a_function(space_of):
    def closer_by_manhattan(a, b):
        a -= b  # on a copy
        return -abs(a).sum()

    space = space_of([[1, 2], [4, 0], [1, 3]])
    assert space.similarity("w0", "w1", closer_by_manhattan) == -5
    assert space.neighbours("w0", measure=closer_by_manhattan) == [("w2", -1), ("w1", -5)]
    assert space.closeness([0, 1], [2, 2], closer_by_manhattan).tolist() == [-1, -6]
    with pytest.raises(DenotaError, match="one number"):
        space.similarity("w0", "w1", np.add)


def test_frames_hold_the_vectors(space):
    rows = dense(space.vectors)
    wide = space.to_pandas()
    assert (list(wide.index), list(wide.columns)) == (space.rows, space.dimensions)
    assert np.array_equal(wide, rows)
    assert np.array_equal(space.to_frame().drop("word"), rows)
    cells = [(space.rows[r], space.dimensions[c], rows[r, c]) for r, c in np.argwhere(rows)]
    assert sorted(space.to_frame(long=True).rows()) == sorted(cells)
    assert sorted(space.to_pandas(long=True).itertuples(index=False)) == sorted(cells)


def test_a_dimension_called_word_keeps_its_column():
    frame = Space.from_vectors([[1, 2]], ["dog"], dimensions=["word", "x"]).to_frame()
    assert frame.to_dicts() == [{"word_": "dog", "word": 1, "x": 2}]


def test_a_frame_too_large_to_fill_points_to_the_long_one(pets, monkeypatch):
    monkeypatch.setattr(frames, "_MOST_BYTES", 10)
    with pytest.raises(LimitError, match="long=True"):
        pets.space("att").to_frame()


def test_an_entity_matrix_sums_to_the_space(pets):
    frame = pets.entity_matrix("att,sit").to_pandas()
    assert len(frame) == 14 and set(frame.dtypes) == {np.dtype(bool)}
    dogs = frame.loc[list(pets.query("dog(X)"))].sum()
    assert dogs.to_dict() == pets.space("att,sit").to_pandas().loc["dog"].to_dict()


def test_a_pickled_space_is_the_same_space(space):
    vector = space.vector("black(X)") + space.vector("cat")
    copy, sent = pickle.loads(pickle.dumps((space, vector)))
    assert copy.explain(sent, "dog") == space.explain(vector, "dog")
    assert copy.explain_cell("dog", "sit(cat)") == space.explain_cell("dog", "sit(cat)")


def test_a_saved_space_works_in_a_process_pool(example_world, tmp_path):
    rules = RuleFile("own.pl", "inky(X) :- black(X).")
    example_world.space(["att", rules], weight="ppmi").save(tmp_path / "a.space")
    space, work = load_space(tmp_path / "a.space"), methodcaller("neighbours", "inky(X)")
    here = work(space)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(work, space).result() == here
