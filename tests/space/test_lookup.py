"""Which row a word finds."""

import pytest

from denota import UnknownWordError, World
from denota.space.rows import RowIndex

WORLD = ["att(orange)", "att(tall)", "hyp(canine)", "male_child", "on(-,'t-shirt')", "orange"]
WORLD += ["t-shirt", "traffic_light", "vitamin", "vitamin-a", "model-t", "a"]
TEXT = ["run-v", "run-n", "red-j", "dog-n"]
IMPORTED = ["Apple", "apple", "building.n", "Paris", "sign.n.02", "New York"]


@pytest.mark.parametrize(
    ("rows", "word", "in_lookup", "in_evaluation"),
    [
        (WORLD, "orange", "orange", "orange"),
        (WORLD, "orange.n", "orange", "orange"),
        (WORLD, "orange.a", "att(orange)", "att(orange)"),
        (WORLD, "orange-j", "att(orange)", "att(orange)"),
        (WORLD, "tall", "att(tall)", "att(tall)"),
        (WORLD, "tall.n", None, "att(tall)"),
        (WORLD, "canine", "hyp(canine)", "hyp(canine)"),
        (WORLD, "boy", "male_child", None),
        (WORLD, "Traffic Light", "traffic_light", "traffic_light"),
        (WORLD, "t-shirt-n", "t-shirt", "t-shirt"),
        (WORLD, "t-shirt.a", None, "t-shirt"),
        (WORLD, "on(-, t-shirt)", "on(-,'t-shirt')", "on(-,'t-shirt')"),
        (WORLD, "vitamin-c", None, None),
        (WORLD, "vitamin-a", "vitamin-a", "vitamin-a"),
        (WORLD, "model", None, None),
        (["run", "run.n", "run.v"], "run", "run", "run"),
        (["run", "run.n", "run.v"], "run-n", "run.n", "run.n"),
        (["run", "run.n"], "run-v", "run", "run"),
        (TEXT, "run", "run-n", "run-n"),
        (TEXT, "run.v", "run-v", "run-v"),
        (TEXT, "red.a", "red-j", "red-j"),
        (TEXT, "dog-v", None, "dog-n"),
        (IMPORTED, "Apple", "Apple", "Apple"),
        (IMPORTED, "apple-n", "apple", "apple"),
        (IMPORTED, "building-n", "building.n", "building.n"),
        (IMPORTED, "paris", "Paris", "Paris"),
        (IMPORTED, "sign", "sign.n.02", "sign.n.02"),
        (IMPORTED, "new_york", "New York", "New York"),
    ],
)
def test_a_word_finds_its_row(rows, word, in_lookup, in_evaluation):
    index = RowIndex(rows)
    found, named = index.look_up(word), index.find(word)
    assert (found and rows[found[0]]) == in_lookup
    assert (None if named is None else rows[named]) == in_evaluation


def test_a_lookup_says_how_it_read_a_word(pets):
    space = pets.space("rel,predicates")
    assert space.vector("dog").notes == []
    assert space.vector("black").notes == ["black: read as the row att(black)"]
    assert space.vector("boy").notes == ["boy: read as male_child, its first sense in WordNet"]
    assert space.rows[space.find("boy", wordnet=True)] == "male_child"


@pytest.mark.parametrize(
    ("typed", "meant"), [("dogs", "dog"), ("gras", "grass"), ("globe", "ball")]
)
def test_an_unknown_word_gets_suggestions(pets, typed, meant):
    with pytest.raises(UnknownWordError) as caught:
        pets.space("rel").similarity(typed, "cat")
    assert caught.value.suggestions[0] == meant


def test_odd_labels_are_rows_by_their_own_names():
    labels = ["3", "hair's-breadth", "a\\b", "½-shadowed", "red,white", "jean(s)", "att(tall)"]
    quoted = [label.replace("\\", "\\\\").replace("'", "\\'") for label in labels]
    text = "\n".join(f"S1  '{label}'.n({at}), tall({at})" for at, label in enumerate(quoted))
    with World.from_text(text) as world:
        space = world.space("att,predicates")
        assert set(labels[:5]) <= set(space.rows)
        for label in labels[:6]:
            assert space.explain_cell(label, "att(tall)").entities == [str(labels.index(label))]
        assert space.explain_cell("'att(tall)'", "att(tall)").count == 1
        assert space.explain_cell("att(tall)", "att(tall)").count == 7


def test_words_that_the_world_knows_suggest_their_formula(pets):
    with pytest.raises(UnknownWordError) as caught:
        pets.space("rel").vector("black dog")
    assert caught.value.suggestions[0] == "black(X), dog(X)"


def test_rows_have_parts_of_speech(pets, space_of):
    space = pets.space("att,predicates")
    assert [space.part_of_speech(space.find(word)) for word in ("dog", "black")] == ["n", "a"]
    text = space_of([[1], [1]], rows=["run", "run.v"])
    assert [text.part_of_speech(row) for row in (0, 1)] == [None, "v"]
