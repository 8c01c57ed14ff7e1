"""Saved spaces, and their way back to their worlds."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from denota import DenotaError, RuleFile, load_space, load_world
from denota.space.matrices import dense

FACTS = "S1  dog.n(1), black(1), cat.n(2), black(2), cat.n(3), small(3)\n"


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    folder.mkdir()
    (folder / "world.txt").write_text(FACTS)
    with load_world(folder / "world.txt") as world:
        world.space("att").save(folder / "att.space")
    return folder


@pytest.mark.parametrize(
    "settings",
    [
        {"rules": "rel,sit", "weight": "loglikelihood"},
        {"rules": "rel", "weight": "ppmi", "dim": 3},
        {"rules": "rel", "dim": 3, "reduction": "nmf"},
        {"rules": "rel", "dim": 9, "reduction": "random"},
        {"recipe": "best"},
    ],
    ids=str,
)
def test_a_saved_space_is_the_same_space(pets, tmp_path, settings):
    built = pets.space(**settings)
    built.save(tmp_path / "a.space")
    loaded = load_space(tmp_path / "a.space", world=pets)
    assert loaded.describe() == built.describe()
    assert np.array_equal(dense(loaded.vectors), dense(built.vectors))
    assert loaded.explain("black(X)", "cat") == built.explain("black(X)", "cat")
    loaded.save(tmp_path / "b.space")
    assert (tmp_path / "a.space").read_bytes() == (tmp_path / "b.space").read_bytes()


def test_format_1_finds_its_table_as_that_format_read_it(tmp_path):
    """It folded the case of ids, so today's reading has another hash."""
    table = tmp_path / "triples.csv"
    table.write_text("subject,relation,object\nFido,is_a,Dog\nFido,chases,Tom\nTom,is_a,Cat\n")
    old = load_space(Path(__file__).with_name("format_1_triples.space"), table)
    old.refit(weight="log").save(tmp_path / "new.space")
    for space in (old, load_space(tmp_path / "new.space")):
        assert space.explain_cell("fido", "chases(-,tom)").entities == ["fido"]


def test_the_example_world_keeps_the_hash_by_which_saved_spaces_find_it(example_world):
    assert example_world.facts.digest.startswith("3c9ee258f9f6")


def test_narrow_saved_counts_do_not_overflow(space_of, tmp_path):
    built = space_of([[250, 255, 3], [255, 200, 0]], weight="lmi")
    built.save(tmp_path / "a.space")
    loaded = load_space(tmp_path / "a.space")
    assert loaded.similarity("w0", "w1", "dot") == built.similarity("w0", "w1", "dot")


def test_format_1_still_opens(tmp_path):
    space = load_space(Path(__file__).with_name("format_1.space"))
    assert space.rows == ["cat", "dog"]
    assert space.similarity("dog", "cat") == pytest.approx((0.5**0.5 + 1) / 2, abs=1e-6)
    (tmp_path / "world.txt").write_text(FACTS)
    space = load_space(Path(__file__).with_name("format_1.space"), tmp_path / "world.txt")
    assert space.explain_cell("cat", "att(small)").entities == ["3"]


def test_format_1_rules_keep_their_reading_of_names_that_clash(tmp_path):
    """Its rules add to the label `black`, and define `marked` across two files."""
    (tmp_path / "world.txt").write_text(FACTS)
    old = load_space(Path(__file__).with_name("format_1_clashes.space"), tmp_path / "world.txt")
    old.refit(weight="log").save(tmp_path / "new.space")
    for space in (old, load_space(tmp_path / "new.space")):
        assert space.explain_cell("cat", "dark").entities == ["2", "3"]
        assert space.explain_cell("dog", "odd").proof.value
        assert space.vector("marked(X)").size == 2


def test_a_folder_with_both_can_move(project):
    moved = project.rename(project.with_name("elsewhere"))
    assert load_space(moved / "att.space").vector("black(X)").size == 2


def test_a_space_can_move_alone(project):
    moved = shutil.move(project / "att.space", project.parent)
    assert load_space(moved).vector("black(X)").size == 2


def test_a_moved_world_must_be_named(project, denota_cli):
    space, moved = project / "att.space", (project / "world.txt").rename(project / "new.txt")
    assert denota_cli("similarity", space, "dog", "cat").out == "0.7071\n"
    lost = denota_cli("similarity", space, "black(X)", "dog")
    assert lost.status == 1 and "no longer at" in lost.err and "--world" in lost.err
    assert denota_cli("similarity", space, "black(X)", "dog", "--world", moved).out == "1.0000\n"
    wrong = denota_cli("similarity", space, "black(X)", "dog", "--world", "example")
    assert "not the world" in wrong.err


def test_a_changed_world_is_refused(project):
    (project / "world.txt").write_text(FACTS + "S2  dog.n(4)")
    with pytest.raises(DenotaError, match="has changed"):
        load_space(project / "att.space").explain_cell("dog", "att(black)")


def test_a_space_keeps_its_rule_files_and_what_they_include(project):
    (project / "main.pl").write_text(":- include(part).\nfeature(X, dim) :- dark(X).")
    (project / "part.pl").write_text("dark(X) :- black(X).")
    with load_world(project / "world.txt") as world:
        world.space(project / "main.pl").save(project / "own.space")
    (project / "main.pl").unlink()
    (project / "part.pl").write_text("dark(X) :- small(X).")
    space = load_space(project / "own.space")
    assert space.explain_cell("cat", "dim").entities == ["2"]
    assert space.vector("dark(X)").size == 2


def test_another_worlds_rules_do_not_leak_into_cells(project):
    extra = RuleFile("extra.pl", "feature(X, att(black)) :- small(X).")
    with load_world(project / "world.txt", rules=extra) as world:
        assert load_space(project / "att.space", world).explain_cell("cat", "att(black)").count == 1


def test_a_saved_space_does_not_inherit_trust(project):
    rules = RuleFile("clock.pl", "feature(X, now) :- black(X), get_time(_).")
    with load_world(project / "world.txt", trust=True) as world:
        world.space(rules).save(project / "clock.space")
    with pytest.raises(DenotaError, match="trust"):
        load_space(project / "clock.space").vector("black(X)")
    assert load_space(project / "clock.space", trust=True).vector("black(X)").size == 2


def test_damage_is_refused(project):
    data = (project / "att.space").read_bytes()
    (project / "att.space").write_bytes(data[:-40])
    with pytest.raises(DenotaError, match="damaged or cut short"):
        load_space(project / "att.space")


def test_a_cell_that_its_rules_no_longer_give_says_so(pets):
    """A cut could choose otherwise in format 1."""
    space = pets.space("att")
    assert space.explain_cell("dog", "att(black)").notes == []
    space.blocks[0].header["rules"][0]["text"] = "feature(X, att(black)) :- brown(X)."
    (note,) = space.explain_cell("dog", "att(black)").notes
    assert "holds 2, but its rules now give 1" in note
