"""Shares, thresholds and refitting."""

import numpy as np
import pytest

from denota import DenotaError, RuleFile, World, load_space
from denota.space.matrices import dense

FOUR_DOGS = "S1  dog.n(1), dog.n(2), dog.n(3), dog.n(4), brown(1), small(1), cat.n(5), small(5)"


def test_a_share_is_of_the_rows_entities(tmp_path):
    with World.from_text(FOUR_DOGS) as world:
        share = world.space("att", weight="share")
        assert share.salient("dog") == [("att(brown)", 0.25, 1), ("att(small)", 0.25, 1)]
        assert share.vector("small(X)").to_array().tolist() == [0.5, 1]
        world.space("att", weight="probability").save(tmp_path / "a.space")
    saved = load_space(tmp_path / "a.space")
    assert saved.vector("dog").to_array().tolist() == [0.5, 0.5]
    assert saved.refit(weight="share").salient("dog") == share.salient("dog")


def test_counts_without_a_world_have_no_shares(space_of):
    with pytest.raises(DenotaError, match="do not record"):
        space_of([[1, 2]], weight="share")


def test_normalised_pmi_is_1_for_what_only_occurs_together(space_of):
    assert dense(space_of([[3, 0], [0, 9]], weight="npmi").vectors) == pytest.approx(np.eye(2))


def test_small_scenes_outlive_a_threshold_on_rows(pets):
    scenes = RuleFile("scenes.pl", "feature(X, in(S)) :- in_situation(X, S).")
    assert pets.space(scenes, min_count=2).rows == pets.space(scenes, min_row_count=2).rows
    assert pets.space(scenes, min_row_count=3).shape == (1, 3)
    assert pets.space(scenes, min_count=3, min_row_count=1).shape == (9, 4)
    large = pets.space(scenes, min_dimension_count=4)
    assert large.dimensions == ["in('S4')"] and len(large) == 5


FITTED = {"top": 50, "weight": "ppmi", "smoothing": 0.75, "dim": 5, "exponent": 0.5}


@pytest.mark.parametrize(
    ("changes", "kept"),
    [
        ({}, "top weight smoothing dim exponent"),
        ({"dim": 3}, "top weight smoothing exponent"),
        ({"exponent": 0}, "top weight smoothing dim"),
        ({"reduction": "random"}, "top weight smoothing dim"),
        ({"normalise": "l1"}, "top weight smoothing"),
        ({"shift": 2}, "top weight smoothing"),
        ({"weight": "log", "dim": 3}, "top"),
        ({"top": 20}, ""),
    ],
    ids=str,
)
def test_refit_keeps_the_steps_before_the_first_change(space_of, random_counts, changes, kept):
    refitted = space_of(random_counts, **FITTED).refit(**changes)
    afresh = space_of(random_counts, **{name: FITTED[name] for name in kept.split()}, **changes)
    assert refitted.blocks[0].settings == afresh.blocks[0].settings
    assert np.array_equal(dense(refitted.vectors), dense(afresh.vectors))
    for name in FITTED.keys() - changes.keys():
        assert (name in kept) != any(name in note for note in refitted.notes)


def test_the_command_reduces_a_weighted_space(pets, denota_cli, tmp_path):
    pets.space("rel", weight="ppmi").save(tmp_path / "a.space")
    assert "weight ppmi, dim 3" in denota_cli("space", tmp_path / "a.space", "--dim", 3).out


@pytest.mark.parametrize("reduction", ["svd", "nmf", "random"])
def test_a_reduction_fitted_on_the_fullest_rows_projects_the_rest(
    space_of, random_counts, reduction, tmp_path
):
    fullest = np.sort(np.argsort(-(random_counts > 0).sum(axis=1), kind="stable")[:25])
    how = {"weight": "log", "dim": 4, "reduction": reduction}
    space_of(random_counts, fit_rows=25, **how).save(tmp_path / "a.space")
    space = load_space(tmp_path / "a.space")
    for word in space.rows[:8]:
        explained = space.explain(word, "w9", 100)
        assert explained.rest == pytest.approx(explained.absent, abs=1e-4)
    if reduction == "svd":
        from sklearn.decomposition import PCA
        from sklearn.preprocessing import normalize

        weighted = normalize(np.log1p(random_counts))
        expected = PCA(4).fit(weighted[fullest]).transform(weighted)
        np.testing.assert_allclose(abs(space.vectors), abs(expected), atol=1e-5)
