"""A space whose blocks come from different worlds."""

import pytest

from denota import UnknownWordError, World, load_space, load_world

SCENES = "S1  dog.n(1), black(1), cat.n(2), black(2), small(2), sofa.n(3), small(3)\n"
BOOKS = "S1  dog.n(a), loyal(a), small(a), wolf.n(b), wild(b), cat.n(c), wild(c), small(c)\n"
RECIPE = 'rules = "att"\n[[block]]\nshare = 3\n[[block]]\nworld = "books.txt"\n'


@pytest.fixture
def folder(tmp_path):
    for name, text in {"scenes.txt": SCENES, "books.txt": BOOKS, "both.toml": RECIPE}.items():
        (tmp_path / name).write_text(text)
    with load_world(tmp_path / "scenes.txt") as world:
        world.space(recipe=tmp_path / "both.toml").save(tmp_path / "both.space")
    return tmp_path


def test_rows_that_only_some_blocks_have(folder):
    space = load_space(folder / "both.space")
    assert space.rows == ["cat", "dog", "sofa", "wolf"]
    assert space.similarity("dog", "cat") == pytest.approx(0.75 * 0.5**0.5 + 0.25 * 0.5)
    assert space.neighbours("wolf") == [("cat", pytest.approx(0.25 * 0.5**0.5 / 0.25**0.5))]
    assert [world["sources"] for world in space.describe()["worlds"]] == [
        [str(folder / name)] for name in ("scenes.txt", "books.txt")
    ]


def test_each_block_is_explained_by_its_own_world(folder):
    space = load_space(folder / "both.space")
    assert space.explain_cell("dog", "att(black)").entities == ["1"]
    assert "loyal('a')" in str(space.explain_cell("dog", "att(loyal)").proof)
    assert space.explain_cell("dog", "att(small)").entities == ["a"]
    assert space.explain_cell("wolf", "att(black)").count == 0
    assert space.similarity("dog(X)", "dog") == 1
    wild = space.vector("wild(X)")
    assert wild.size == 2 and "block 1" in wild.notes[0]
    with pytest.raises(UnknownWordError):
        space.vector("purple(X)")


def test_a_world_that_has_moved_is_named_alone(folder, denota_cli):
    moved, space = (folder / "books.txt").rename(folder / "moved.txt"), folder / "both.space"
    assert denota_cli("explain", space, "dog", "att(black)", "--json").json["count"] == 1
    assert "books.txt" in denota_cli("explain", space, "dog", "att(loyal)").err
    for dimension in ("att(loyal)", "att(black)"):
        cell = denota_cli("explain", space, "dog", dimension, "--world", moved, "--json")
        assert cell.json["count"] == 1
    options = "--recipe", folder / "both.toml", "--world", f"books={moved}", "--json"
    assert denota_cli("space", folder / "scenes.txt", *options).json["rows"] == 4


def test_a_space_finds_the_file_that_its_world_was_saved_to(tmp_path):
    (tmp_path / "out").mkdir()
    with World.from_text(SCENES) as world:
        world.save(tmp_path / "a.world")
        assert world.sources == ()
        world.space("att").save(tmp_path / "out" / "a.space")
    assert load_space(tmp_path / "out" / "a.space").vector("small(X)").size == 2


def test_rules_beside_a_recipe_are_one_more_block(pets):
    space = pets.space("att", recipe="paper")
    assert [block.header["rules"][0]["name"] for block in space.blocks] == ["rel", "att"]
    assert (space.about["recipe"], space.blocks[1].settings.weight) == ("paper + att", "ppmi")
