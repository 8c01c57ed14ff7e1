"""From a space to the entities behind it, in a browser."""

from collections import defaultdict
from math import sqrt

import pytest


def attribute_counts(world):
    """Plain sets: for each type and attribute, the entities that have both."""
    cells = defaultdict(lambda: defaultdict(set))
    for entity in world.entities(world.facts.entities):
        for kind in entity.types:
            for attribute in entity.attributes:
                cells[kind][f"att({attribute})"].add(entity.id)
    return cells


def cosine(one, other):
    def dot(a, b):
        return sum(len(a[key]) * len(b[key]) for key in a.keys() & b.keys())

    return dot(one, other) / sqrt(dot(one, one) * dot(other, other))


def test_from_a_similarity_to_a_dimension_to_a_scene_and_proof(visit, example, example_world):
    cells = attribute_counts(example_world)
    tab = visit(example, view="space")
    tab.page.get_by_label("rel", exact=True).uncheck()
    tab.page.get_by_label("Weight").select_option("count")
    tab.click("Build")
    assert tab.text("#built").startswith(f"{len(cells)} words")

    tab.page.get_by_label("Word or formula").fill("dog")
    tab.press("Enter")
    words, figures = tab.texts("#neighbours .name"), tab.texts("#neighbours .figure")
    expected = [cosine(cells["dog"], cells[word]) for word in words]
    assert list(map(float, figures)) == pytest.approx(expected, abs=6e-4)
    best = max(cosine(cells["dog"], cells[word]) for word in cells if word != "dog")
    assert expected[0] == pytest.approx(best)
    assert set(tab.texts(".map text")) >= {"dog", *words[:10]}

    tab.choose("#neighbours .row")
    assert set(tab.texts("#dimensions .name")) == cells["dog"].keys() & cells[words[0]].keys()
    dimension = tab.text("#dimensions .name")
    tab.choose("#dimensions .row")
    assert set(tab.texts("#cell .chip")) == cells["dog"][dimension]
    tab.click(words[0], within="#cell .head")
    assert set(tab.texts("#cell .chip")) == cells[words[0]][dimension]

    last = tab.texts("#cell .chip")[-1]
    tab.click(last, within="#cell .chips")
    assert tab.marked("cited") == {last}
    assert "by the rule at att:" in tab.text("#cell-proof")
    assert visit(tab.page.url).text("main") == tab.text("main")


def test_recipes_formulas_maps_and_mistakes(visit, example):
    tab = visit(example, view="space")
    tab.page.locator("[name=recipe]").select_option("best")
    tab.click("Build")
    tab.page.get_by_label("Word or formula").fill("dog(X), brown(X)")
    tab.press("Enter")
    assert tab.text("#neighbours .name") == "dog"
    tab.click("cat", within=".map")
    assert tab.page.get_by_label("Word or formula").input_value() == "cat"
    tab.click("Frequent words")
    assert {"man", "woman"} <= set(tab.texts(".map text"))

    tab.page.get_by_label("Word or formula").fill("hrose")
    tab.press("Enter")
    assert "horse" in tab.text("#neighbours [role=alert]")


def test_an_edited_rule_changes_the_space(visit, example):
    tab = visit(example, view="space", rules="none", word="horse", edit="<rules>")
    assert tab.texts("#built [role=alert]")
    tab.edit("feature(X, ridden) :- riding(_, X).")
    assert tab.texts("#dimensions .name") == ["ridden"]
    assert "bicycle" in tab.texts("#neighbours .name")
    tab.choose("#dimensions .row")
    assert "by the rule at <rules>:1" in tab.text("#cell-proof")
    assert tab.texts("#cell .relation.proved")[0].startswith("riding")


def test_a_cell_of_real_scenes_opens_on_boxes(visit, genome, scene_graphs):
    tab = visit(genome, view="space", rules="rel", word="man", other="woman")
    tab.choose("#dimensions .row:has-text('wearing(-,shirt)')")
    tab.click("Boxes")
    scene = scene_graphs[tab.text("#cell-scene h2").removeprefix("Scene ")]
    worn = {
        frozenset(map(str, (fact["subject_id"], fact["object_id"])))
        for fact in scene["relationships"]
        if fact["predicate"].lower() == "wearing"
    }
    assert tab.marked("cited") in worn
