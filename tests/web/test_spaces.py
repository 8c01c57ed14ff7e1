"""From a space to the entities behind it, in a browser."""

import csv
import json
import shlex
from collections import defaultdict
from math import sqrt

import pytest

import denota
from denota.web.contents import pack
from denota.web.workbench import Workbench
from web.tabs import RUNAWAY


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


def test_from_a_similarity_to_a_dimension_to_a_scene_and_proof(
    visit, tab_of, example, example_world
):
    cells = attribute_counts(example_world)
    tab = tab_of(example).follow(view="space")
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
    assert visit(tab.page.url, beside=tab).text("main") == tab.text("main")


def test_recipes_formulas_maps_and_mistakes(tab_of, example):
    tab = tab_of(example).follow(view="space")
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


def test_an_edited_rule_changes_the_space(tab_of, example):
    tab = tab_of(example).follow(view="space", rules="none", word="horse", edit="<rules>")
    assert tab.texts("#built [role=alert]")
    tab.edit("feature(X, ridden) :- riding(_, X).")
    assert tab.texts("#dimensions .name") == ["ridden"]
    assert "bicycle" in tab.texts("#neighbours .name")
    tab.choose("#dimensions .row")
    assert "by the rule at Rules:1" in tab.text("#cell-proof")
    assert tab.texts("#cell .relation.proved")[0].startswith("riding")


def test_a_cell_of_real_scenes_opens_on_boxes(tab_of, genome, scene_graphs):
    tab = tab_of(genome).follow(view="space", rules="rel", word="man", other="woman")
    tab.choose("#dimensions .row:has-text('wearing(-,shirt)')")
    tab.click("Boxes")
    scene = scene_graphs[tab.text("#cell-scene h2").removeprefix("Scene ")]
    worn = {
        frozenset(map(str, (fact["subject_id"], fact["object_id"])))
        for fact in scene["relationships"]
        if fact["predicate"].lower() == "wearing"
    }
    assert tab.marked("cited") in worn


def test_a_cell_opens_on_the_scene_and_the_rule_that_its_proof_cites(tab_of, example):
    tab = tab_of(example).follow(view="space", rules="att,rel", word="dog", other="cat")
    tab.choose("#dimensions .row:has-text('att(running)')")
    tab.click("fido", within="#cell .chips")
    assert "stated in S26" in tab.text("#cell-proof")
    assert tab.text("#cell-scene h2") == "Scene S26"
    tab.choose("#cell-proof .link:has-text('att:')")
    assert "feature(" in tab.text("dialog mark")


def test_a_proof_of_a_situations_feature_names_the_entity(tab_of, example):
    tab = tab_of(example).follow(view="space", rules="sit", word="dog")
    tab.choose("#dimensions .row")
    assert tab.text("#cell .chip[aria-current=true]") in tab.text("#cell-proof")


def test_beside_a_recipe_the_editors_features_are_a_block_of_their_own(tab_of, example):
    tab = tab_of(example).follow(view="space", recipe="best", word="horse", edit="<rules>")
    blocks = tab.text("#built b")
    tab.edit("feature(X, ridden) :- riding(_, X).")
    assert tab.text("#built b") == f"{blocks} + Rules"


def test_the_form_and_the_result_agree(visit, serve):
    tab = visit(serve("--rules", "rel").link(view="space"))
    tab.click("Build")
    assert tab.text("#built b") == "att, rel; ppmi"
    tab.field("rel").uncheck()
    assert tab.count("#space.outdated") == 1
    tab.click("Build")
    assert (tab.text("#built b"), tab.count("#space.outdated")) == ("att; ppmi", 0)
    assert all(name.startswith("att(") for name in tab.texts("#dimensions .name"))
    assert tab.back().field("rel").is_checked()
    assert tab.text("#built b") == "att, rel; ppmi"


def test_a_word_that_shares_nothing_has_no_neighbours(tab_of, example):
    tab = tab_of(example).follow(view="space", rules="rel", word="bone")
    assert "No neighbours" in tab.text("#neighbours")
    assert not tab.texts("#neighbours .row, #space [role=alert]")


def test_the_map_uses_the_chosen_measure(tab_of, example):
    tab = tab_of(example).follow(view="space", rules="att,rel", word="dog", layout="pca")
    by_cosine = set(tab.texts(".map text"))
    tab.page.locator("#measure").select_option("euclidean")
    by_distance = set(tab.settle().texts(".map text"))
    assert by_distance == {"dog", *tab.texts("#neighbours .name")} != by_cosine


@pytest.mark.parametrize(
    ("typed", "meant"), [("black", "black(X)"), ("black dog", "black(X), dog(X)")]
)
def test_a_word_with_no_row_leads_to_its_formula(tab_of, example, typed, meant):
    tab = tab_of(example).follow(view="space", rules="att,rel", word=typed)
    tab.click(meant, within="#neighbours")
    assert tab.count("#neighbours .row") > 0


def test_a_comment_builds_nothing_again(tmp_path, monkeypatch):
    limits = {"time_limit": 30, "memory_limit": 2}
    pack(tmp_path, denota.load_world("example"), lexicon=None, sheets=[], graded=[], **limits)
    workbench, built, build = Workbench(tmp_path), [], denota.World.space
    monkeypatch.setattr(denota.World, "space", lambda *a, **k: built.append(1) or build(*a, **k))
    rule = "feature(X, '100%') :- dog(X)."
    for text in (rule, f"{rule} % a", f"{rule}\n/* b */\n", rule.replace("%", "% ")):
        design = {"edits": {"rules": [["<rules>", text]]}}
        assert "reply" in json.loads(workbench.answer("space", json.dumps(design)))
    assert len(built) == 2


def test_any_dimension_can_be_reached_and_saved(tab_of, genome):
    tab = tab_of(genome).follow(view="space", rules="att,rel", weight="ppmi", word="man")
    _, *rows = csv.reader(tab.download("Save the dimensions as CSV").splitlines())
    assert len(rows) > 60
    tab.click("Last page", within="#dimensions")
    rank, dimension, weight, _ = rows[-1]
    assert tab.texts("#dimensions .name")[-1] == dimension
    assert float(tab.texts("#dimensions .figure")[-1]) == pytest.approx(float(weight), rel=0.006)
    tab.enter("Find a dimension", dimension)
    assert (tab.text("#dimensions .rank"), tab.text("#dimensions .name")) == (rank, dimension)


def test_the_command_builds_the_same_space(tab_of, example, denota_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tab = tab_of(example).follow(view="space", rules="att", weight="ppmi", min=2, edit="<rules>")
    tab.edit("feature(X, ridden) :- riding(_, X).")
    tab.enter("Compare with", "horse")
    (tmp_path / "rules.pl").write_text(tab.download("Download"))
    assert denota_cli(*shlex.split(tab.command())[1:]).status == 0
    similarity = denota.load_space("my.space").similarity("dog", "horse")
    shown = tab.text("#dimension-list .head > .size").removeprefix("cosine ")
    assert float(shown) == pytest.approx(similarity, abs=6e-4)


def test_a_dimensions_name_breaks_only_after_punctuation(tab_of, genome):
    tab = tab_of(genome).follow(view="space", rules="rel", word="man", other="woman")
    most_lines = """all => Math.max(...all.flatMap((one) => [...one.childNodes]).map((part) => {
        const range = new Range();
        range.selectNodeContents(part);
        return range.getClientRects().length;
    }))"""
    assert tab.page.locator("#dimensions .name").evaluate_all(most_lines) == 1


def test_building_can_be_stopped(tab_of, example):
    tab = tab_of(example).follow(view="space", edit="<rules>")
    tab.edit(f"{RUNAWAY}feature(X, stuck) :- stuck(X).")
    tab.button("Build").click()
    tab.page.wait_for_selector("#built .waiting")
    tab.press("Escape")
    assert "You stopped it" in tab.text("#built")
    tab.click("Revert")
    assert "words" in tab.text("#built .summary")


def test_a_cell_of_witnesses_opens_on_a_scene_too(tab_of, example, example_world):
    tab = tab_of(example).follow(view="space", rules="none", word="riding", edit="<rules>")
    tab.edit("occurrence(X-Y, riding, T) :- riding(X, Y), type(Y, T).")
    tab.choose("#dimensions .row:has-text('horse')")
    rides = example_world.query("riding(X, Y), horse(Y)")
    assert tab.text("#cell .head .size") == f"{len(rides)} witnesses"
    assert tuple(sorted(tab.marked("cited"))) in {tuple(sorted(ride)) for ride in rides}
