"""What format 2 added (values, classes, assumed senses), and how format 1 is read."""

from pathlib import Path

import pytest

from denota import DenotaError
from denota.files.archive import save_archive
from denota.world.builder import Builder
from denota.world.saved import save_facts
from denota.world.sources import facts_from_text, read_facts
from denota.world.subworld import restrict
from denota.world.writers import logical_forms
from world_sets import rows, stated

ODD = "S1 kid.n(a), child.n(b), 'é\\u0001\\u007f\\u2028\"😀'(a, 7)\nunicorn.n()"


def graph():
    builder = Builder()
    builder.is_graph = True
    builder.add("Cat.n", ["tom"], "S1")
    builder.add("age", ["tom", 7.0], "S1")
    builder.add("age", ["7", -0.5], "S2")
    builder.add("likes", ["tom", "7"], "S1")
    builder.add_class("Cat", "Small animal")
    return builder.build()


def test_values_are_not_ids_and_a_graph_has_no_senses():
    facts = graph()
    assert (list(facts.entities), str(facts.values)) == (["7", "tom"], "[-0.5, 7]")
    assert rows(facts, "valued2") == {("age", "tom", 7, "S1"), ("age", "7", -0.5, "S2")}
    assert rows(facts, "presence") == {("tom", "S1"), ("7", "S1"), ("7", "S2")}
    assert rows(facts, "classes") == {("cat", "small_animal")}
    assert (rows(facts, "types"), rows(facts, "synsets")) == ({("cat", "tom")}, set())


def test_a_graph_is_saved_merged_and_restricted_whole(tmp_path):
    save_facts(graph(), tmp_path / "g.world")
    facts = read_facts([tmp_path / "g.world"] * 2)
    assert facts.is_graph
    assert facts.digest == graph().digest == restrict(facts, [0, 1]).digest
    first = restrict(facts, [0])
    assert first.values == [7]
    assert stated(first) == {("age", "tom", 7, "S1"), ("likes", "tom", "7", "S1")}


@pytest.mark.parametrize("number", [float("nan"), float("inf"), 10**400])
def test_a_value_is_finite(number):
    with pytest.raises(DenotaError, match="finite"):
        Builder().add("age", ["tom", number])


def test_sources_give_the_digest_that_spaces_of_format_1_recorded():
    assert (
        facts_from_text(ODD).digest
        == "4406a55a7593e5e1ba90ceb315e7ec64901ae625c4a0cd3bb9e3dc9259732d2e"
    )


def test_assumed_senses_change_the_cache_key_and_outlast_an_export():
    assumed, given = facts_from_text("child.n(b)"), facts_from_text("child.n.01(b)")
    assert rows(assumed, "assumed") == {("child.n.01", "b")}
    assert not rows(facts_from_text("kid.n(b), child.n.01(b)"), "assumed")
    assert assumed.digest == given.digest
    assert assumed.cache_key != given.cache_key
    for facts in (assumed, given):
        assert facts_from_text(logical_forms(facts)).cache_key == facts.cache_key


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("kid.n(a), child.n(b), sign.n.02(c)", "ab"),
        ("child.n.01(b)", ""),
        ("kid.n(a), child.n(b), dog.n.01(c)", "a"),
    ],
)
def test_format_1_assumed_what_it_must_have(tmp_path, text, expected):
    facts = facts_from_text(text)
    members = {name: member for name, member in facts.members.items() if name != "assumed"}
    header = {"digest": facts.digest, "summary": facts.summary, "members": sorted(members)}
    save_archive(tmp_path / "1.world", "world", 1, header, members)
    save_facts(read_facts(tmp_path / "1.world"), tmp_path / "2.world")
    for name in ("1.world", "2.world"):
        opened = read_facts(tmp_path / name)
        assert rows(opened, "assumed") == {("child.n.01", entity) for entity in expected}
        assert opened.digest == facts.digest


def test_the_format_1_fixture_has_nothing_of_a_graph():
    facts = read_facts(Path(__file__).with_name("format_1.world"))
    assert (facts.values, facts.is_graph, facts.valued_arities) == ([], False, [])
    assert rows(facts, "assumed") <= rows(facts, "synsets")
