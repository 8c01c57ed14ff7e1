"""Recipes, and the joining of their blocks."""

import pytest

from denota import DenotaError, World
from denota.space.recipes import read_recipe

JOINED = """weight = "log"
[[block]]
rules = "att"
share = 3
[[block]]
rules = ["rel", "sit"]
weight = "ppmi"
dim = 3
"""


@pytest.fixture
def recipe(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_bytes(text.encode())
        return tmp_path / "mine.toml"

    return write


def test_a_joined_cosine_is_the_blocks_mean(pets, recipe):
    joined = pets.space(recipe=recipe(JOINED))
    first, second = pets.space("att", weight="log"), pets.space("rel,sit", weight="ppmi", dim=3)
    mean = (3 * first.similarity("dog", "cat") + second.similarity("dog", "cat")) / 4
    assert joined.similarity("dog", "cat") == pytest.approx(mean)
    assert joined.similarity("sofa", "grass") == pytest.approx(second.similarity("sofa", "grass"))
    assert (joined.rows, joined.dropped) == (second.rows, [])
    assert joined.total == first.total + second.total
    assert joined.shape[1] == len(joined.dimensions) == 6


def test_rule_files_are_found_beside_the_recipe(pets, recipe, tmp_path):
    (tmp_path / "own.pl").write_text("feature(X, dark) :- black(X).")
    assert pets.space(recipe=recipe('rules = "own.pl"')).dimensions == ["dark"]


def test_a_recipe_may_be_typed_loosely(recipe):
    [step] = read_recipe(recipe('\ufeffRules = "rel"\r\nMin-Count = 2\r\nweight = "TF-IDF"')).steps
    assert (step.settings(9, {}).min_count, step.settings(9, {}).weight) == (2, "tfidf")


@pytest.mark.parametrize("name", ["paper", "best"])
def test_the_threshold_follows_the_worlds_size(name):
    for step in read_recipe(name).steps:
        sizes = [300, 397_877, 2_000_000, 20_000_000]
        assert [step.settings(size, {}).min_count for size in sizes] == [1, 13, 51, 51]
        assert step.settings(300, {"min_count": 7}).min_count == 7
        assert step.settings(300, {"weight": "log"}).weight == "log"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ('rules = "rel"\nweight = ppmi', 2, "not TOML"),
        ('rules = "rel"\nweight = "ppmi"\nsmoothing = 0,75', 3, "not TOML"),
        ('rules = "rel"\n\nwieght = "log"', 3, "Did you mean weight"),
        (
            '[[block]]\nrules = "rel"\ndim = 2\n[[block]]\nrules = "sit"\ndim = "9"',
            6,
            "whole number",
        ),
        ('[[block]]\nrules = "rel"\n[[block]]\ndim = 2', 3, "rules must name"),
        ('rules = "rel"\nshare = 0', 2, "share must be"),
        ("block = 3", None, r"\[\[block\]\]"),
    ],
)
def test_a_mistake_is_given_its_line(recipe, text, line, message):
    with pytest.raises(DenotaError, match=message) as caught:
        read_recipe(recipe(text))
    assert caught.value.line == line


def test_best_makes_do_with_a_world_that_has_no_relations():
    with World.from_text("S1  dog.n(a), cat.n(b)\nS2  cat.n(c), car.n(d)\nS3  bus.n(e)") as world:
        space = world.space(recipe="best")
    assert any(note.startswith("a block was left out: with rel") for note in space.notes)
    assert space.neighbours("dog")[0].word == "cat"


@pytest.mark.parametrize("name", ["paper", "best"])
def test_shipped_recipes_suit_the_example_world(example_world, name):
    assert example_world.space(recipe=name).neighbours("dog")[0].word == "cat"
