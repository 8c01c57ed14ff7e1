"""Fitting a recipe to judgments."""

import tomllib
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import spearmanr

from denota import DenotaError, evaluate, tune
from denota.evaluation.share_fitting import Evidence, Fitter, held_out, word_folds
from denota.space.recipe_text import recipe_text
from denota.space.recipes import Step, read_recipe

CANDIDATES = """[[block]]
rules = "role"
weight = ["count", "ppmi", "tfidf"]
smoothing = [1, 0.75]
[[block]]
rules = "att"
[[block]]
rules = "sit"
weight = "ppmi"
dim = [false, 10]
"""
TRUTH = """[[block]]
rules = "role"
weight = "tfidf"
share = 3
[[block]]
rules = "sit"
weight = "ppmi"
dim = 10
"""


def evidence_of(human, *blocks, dataset=None, weights=(1, 1)):
    """Blocks of one variant each, which have every word."""
    ones = np.ones(len(human))
    values = [np.array([[cosines, ones, ones]]) for cosines in blocks]
    numbers = np.zeros(len(human), int) if dataset is None else dataset
    return Evidence(human, numbers, values, weights)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, example_world):
    """Holds a recipe with candidates, and judgments that are the cosines of one of its choices."""
    folder = tmp_path_factory.mktemp("tuning")
    (folder / "open.toml").write_text(CANDIDATES)
    (folder / "truth.toml").write_text(TRUTH)
    truth = example_world.space(recipe=folder / "truth.toml")
    lines = [f"{a},{b},{truth.similarity(a, b)}\n" for a, b in combinations(truth.rows[::6], 2)]
    (folder / "pairs.csv").write_text("".join(["word1,word2,score\n", *lines]))
    return folder


@pytest.fixture(scope="module")
def tuning(example_world, folder):
    return tune(example_world, folder / "open.toml", folder / "pairs.csv", folds=3)


def test_it_finds_the_recipe_that_made_the_judgments(tuning):
    role, att, sit = tuning.blocks
    assert (role.chosen["weight"], sit.chosen) == ("tfidf", {"dim": 10})
    assert [role.share, att.share, sit.share] == pytest.approx([0.75, 0, 0.25], abs=0.05)
    assert tuning.datasets[0].held_out.value > 0.97
    assert sit.adds[0].interval[0] > 0
    assert att.adds[0].value == pytest.approx(0, abs=0.002)


def test_the_saved_recipe_scores_as_reported(example_world, tmp_path):
    """Some words have no attribute, so this covers blocks that lack a row."""
    tuning = tune(example_world, None, "example", rules="att,rel,kind", folds=3)
    tuning.save(tmp_path / "tuned.toml")
    score = evaluate(example_world.space(recipe=tmp_path / "tuned.toml"), "example").to_json()
    assert sum(block.share > 0 for block in tuning.blocks) > 1
    assert score["spearman"] == pytest.approx(tuning.datasets[0].fitted, abs=1e-3)


def test_tuning_a_tuned_recipe_gives_it_again(example_world, folder, tuning):
    tuning.save(folder / "tuned.toml")
    again = tune(example_world, folder / "tuned.toml", folder / "pairs.csv", folds=3)
    assert again.recipe(folder) == (folder / "tuned.toml").read_text()
    record = tomllib.loads(again.recipe())["tuning"]
    assert (record["folds"], record["data"][0]["name"]) == (3, "pairs.csv")
    assert example_world.facts.digest.startswith(record["worlds"][0]["digest"])


def test_barred_pairs_are_left_out_in_either_order(example_world, folder):
    header, *lines = (folder / "pairs.csv").read_text().split()
    swapped = [f"{b.upper()},{a},{n}" for n, (a, b, _) in enumerate(x.split(",") for x in lines)]
    (folder / "barred.csv").write_text("\n".join([header, *swapped[:100]]))
    both = [folder / "pairs.csv", folder / "barred.csv"]
    found = tune(example_world, None, both, rules="rel", weights=[1, 0], without=both[1])
    assert [fit.total for fit in found.datasets] == [len(lines) - 100, 100]


def test_a_recipe_with_candidates_makes_no_space_until_it_is_tuned(example_world, folder):
    with pytest.raises(DenotaError, match="let `denota tune` choose"):
        example_world.space(recipe=folder / "open.toml")


@pytest.mark.parametrize("folds", [3, 5, 8])
def test_each_pair_is_tested_once_by_a_fit_that_saw_neither_word(folds):
    words = np.random.default_rng(0).integers(60, size=(300, 2))
    splits = word_folds([(f"w{a}-n", f"W{b}") for a, b in words], folds, seed=0)
    assert (sum(tested for _, tested in splits) == 1).all()
    for fitted, tested in splits:
        assert not set(words[fitted].flat) & set(words[tested].flat)


def test_noise_can_be_fitted_but_predicts_nothing():
    random = np.random.default_rng(1)
    evidence = evidence_of(random.random(60), *random.random((12, 60)))
    fitted = spearmanr(evidence.human, evidence.cosines(Fitter(evidence).best()))[0]
    splits = word_folds([(f"a{n}", f"b{n}") for n in range(60)], 3, 0)
    assert fitted > 0.3
    assert spearmanr(evidence.human, held_out(evidence, splits)[0])[0] < fitted - 0.2


def test_a_few_pairs_cannot_outvote_many_unless_given_the_weight():
    first, second = np.random.default_rng(2).random((2, 615))
    is_few = np.arange(615) >= 600
    human = np.where(is_few, second, first)
    for weights, winner in (((1, 1), 0), ((1, 1000), 1), ((0, 1), 1)):
        evidence = evidence_of(human, first, second, dataset=is_few * 1, weights=weights)
        assert Fitter(evidence).best().shares[winner] > 0.8


def test_any_text_survives_the_writing_of_a_recipe(tmp_path):
    steps = [
        Step('it\'s "a" \\ name\n', [], "feature(X, 'a''''b') :- dog(X).\n"),
        Step("own", [str(tmp_path / "rules" / "own.pl"), "rel"], world=str(tmp_path / "w.txt")),
    ]
    (tmp_path / "written.toml").write_text(recipe_text(steps, {}, tmp_path))
    assert read_recipe(tmp_path / "written.toml").steps == steps


def test_the_command_makes_a_block_of_each_common_relation(denota_cli, tmp_path):
    recipe, picture = tmp_path / "tuned.toml", tmp_path / "adds.svg"
    options = "--relations", 3, "--data", "example", "-o", recipe, "--plot", picture, "--json"
    blocks = denota_cli("tune", "example", *options).json["blocks"]
    assert [block["name"] for block in blocks] == [s.name for s in read_recipe(recipe).all_steps]
    assert (blocks[0]["name"], len(blocks)) == ("on", 3)
    assert "held-out words" in picture.read_text()
    assert (
        denota_cli("space", "example", "--recipe", recipe, "-o", tmp_path / "s.space").status == 0
    )


def test_a_relation_and_its_converse_make_one_block(pocket, tmp_path):
    words = combinations(["dog", "cat", "puppy", "hot", "cold", "fur"], 2)
    (tmp_path / "p.csv").write_text("".join(f"{a},{b},{n}\n" for n, (a, b) in enumerate(words)))
    names = [b.name for b in tune(pocket, None, tmp_path / "p.csv", relations=20).blocks]
    assert "hypernym" in names
    assert "hyponym" not in names


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--data example", "say what to tune"),
        ("--data example --recipe best -o space.bin", "ends in .toml"),
        ("--data example --recipe best --folds 2", "folds"),
        ("--data example --recipe best --weights 1,2", "give 1 weight,"),
        ("--data example --recipe best --weights 0", "above 0"),
        ("--data example --rules rel --without example", "only 0 of its pairs"),
    ],
)
def test_mistakes(denota_cli, options, message):
    done = denota_cli("tune", "example", *options.split())
    assert (done.status, message in done.err) == (1, True), done.err
