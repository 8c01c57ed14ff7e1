"""Visual Genome's scenes in a browser: paging, graphs and boxes."""

import pytest

OVERLAPS = """([these, those]) => {
    const boxes = (selector) => [...document.querySelectorAll(selector)];
    const meet = (one, other) => {
        const [a, b] = [one, other].map((shape) => shape.getBoundingClientRect());
        return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 2;
    };
    return boxes(these).filter((a) => boxes(those).some((b) => a !== b && meet(a, b))).length;
}"""


def pairs(scenes, predicate):
    return sorted(
        {
            (fact["subject_id"], fact["object_id"])
            for scene in scenes
            for fact in scene["relationships"]
            if fact["predicate"].strip().lower() == predicate
        }
    )


def test_answers_come_in_pages_and_types_filter_them(tab_of, genome, scene_graphs):
    expected = pairs(scene_graphs.values(), "wearing")
    tab = tab_of(genome).follow(q="wearing(X, Y)")
    assert tab.text("#verdict h2") == f"{len(expected)} answers"
    ids = tab.texts("#listing code")
    for turn in ("Next page", "Last page"):
        tab.click(turn)
        ids += tab.texts("#listing code")
    assert ids == [str(end) for pair in expected[:50] + expected[300:] for end in pair]

    shirts = {
        thing["object_id"]
        for scene in scene_graphs.values()
        for thing in scene["objects"]
        if "shirt.n.01" in thing["synsets"]
    }
    worn = [pair for pair in expected if pair[1] in shirts]
    tab.click("By type")
    assert (tab.text("#listing .name"), tab.text("#listing .figure")) == ("shirt", str(len(worn)))
    tab.choose("#listing .row")
    assert tab.texts("#listing code") == [str(end) for pair in worn[:25] for end in pair]


def test_english_within_one_image(tab_of, genome, scene_graphs):
    tab = tab_of(genome).follow(q="which man is wearing a hat", **{"in": "2413809"})
    assert (165786, 165788) in pairs([scene_graphs["2413809"]], "wearing")
    assert tab.texts("#listing code") == ["165786"]
    assert tab.marked("cited") == {"165786", "165788"}
    tab.click("Close-up")
    assert 2 < tab.page.locator(".entity").count() < len(scene_graphs["2413809"]["objects"])
    tab.click("Derivation")
    assert tab.text(".phrase .denotation") == "{165786}"


def test_the_largest_scenes_are_drawn_without_overlaps(tab_of, genome, scene_graphs):
    tab = tab_of(genome)
    for name in sorted(scene_graphs, key=lambda name: -len(scene_graphs[name]["objects"]))[:3]:
        tab.page.get_by_label("Situation").fill(name)
        tab.press("Enter")
        assert tab.page.locator(".entity").count() == len(scene_graphs[name]["objects"]) > 50
        assert tab.page.evaluate(OVERLAPS, [".entity > rect"] * 2) == 0
        hidden = tab.page.evaluate(OVERLAPS, [".relation", ".entity > rect, .relation"])
        assert hidden <= 0.1 * tab.page.locator(".relation").count()
    width = tab.page.locator(".graph").bounding_box()["width"]
    tab.click("Zoom in")
    assert tab.page.locator(".graph").bounding_box()["width"] > 1.4 * width


def test_answers_are_marked_on_boxes_in_their_places(tab_of, genome, scene_graphs):
    scene = scene_graphs["2413809"]
    tab = tab_of(genome).follow(q="wearing(X, _)", scene="2413809")
    tab.click("Boxes")
    assert tab.marked() == {str(wearer) for wearer, _ in pairs([scene], "wearing")}
    drawn = tab.page.locator(".bounds").evaluate_all(
        "all => all.map(box => [box.parentNode.dataset.entity, box.x.baseVal.value,"
        " box.y.baseVal.value, box.width.baseVal.value, box.height.baseVal.value])"
    )
    true = {str(thing["object_id"]): [thing[side] for side in "xywh"] for thing in scene["objects"]}
    scale = drawn[0][3] / true[drawn[0][0]][2]
    assert len(drawn) == len(true)
    for entity, *box in drawn:
        assert box == pytest.approx([scale * side for side in true[entity]], abs=0.01)
    assert not tab.page.locator("image").count()


def test_no_answer_points_to_longer_relations_that_have_some(tab_of, genome):
    tab = tab_of(genome).follow(q="on(X, table)")
    assert tab.text("#verdict h2") == "no answers"
    assert {"on_top_of(X, table)", "sitting_on(X, table)"} <= set(tab.texts("#listing .chip"))
    tab.choose("#listing .chip")
    assert tab.count("#listing .row") > 0
