"""Questions in a browser, on the example world, served and published."""

import csv
import shlex
from collections import Counter
from xml.etree import ElementTree

import pytest

ON_BUILDINGS = ["202", "302", "303", "2302", "2306", "1058507"]
RIDERS = "every man who rides a horse wears a hat"
AMBIGUOUS = "every sign on a building is black"


def test_answers_are_listed_marked_and_proved(tab):
    tab.ask("on(X, building)")
    assert tab.text("#verdict h2") == "6 answers"
    assert tab.texts("#listing .row code") == ON_BUILDINGS

    tab.choose("#listing .row", 2)
    assert tab.text("#scene h2") == "Scene S3"
    assert tab.marked() == {"302", "303"}
    assert tab.marked("cited") == {"303", "301"}
    assert tab.page.locator(".edge.proved").count() == 1
    assert "on(303, 301) stated in S3" in tab.texts("#proof .claim > :last-child")


def test_an_entity_that_is_no_answer_has_a_reason_too(tab):
    tab.follow(q="sign(X), black(X)", scene="S4")
    tab.choose("[data-entity='404']")
    assert tab.text("#proof h2") == "Why 404 is not an answer"
    assert tab.texts("#proof .claim")[-1] == "✗black(404) not stated"

    tab.page.get_by_label("Explain another entity").fill("201")
    tab.press("Enter")
    assert tab.texts("#proof .claim")[-1] == "✗sign(201) not stated"
    assert tab.text("#scene h2") == "Scene S2"


def test_truth_in_the_world_and_in_one_situation(tab):
    tab.follow(q="all x.(sign(x) -> exists y.(on(x,y) & building(y)))")
    assert tab.text("#verdict h2") == "false"
    assert "counterexample x = 404" in tab.text("#proof")
    assert tab.text("#scene h2") == "Scene S4"
    tab.click("Ask only here")
    assert tab.text("#verdict h2") == "false"
    tab.click("Previous scene")
    assert tab.text("#verdict h2") == "true"
    situation = tab.page.get_by_label("Situation").input_value()
    assert f"in {situation} alone" in tab.text("#verdict")

    tab.page.get_by_label("Situation").fill("S999")
    tab.press("Enter")
    assert "no situation 'S999'" in tab.text("#verdict")


def test_each_reading_has_its_value_and_derivation(tab):
    tab.follow(q=AMBIGUOUS)
    assert tab.texts("#verdict .row .tag") == ["false", "true"]
    tab.click("Derivation")
    assert tab.texts(".phrase i") == AMBIGUOUS.split()
    tab.choose(".phrase:has(> span > b:text-is('PP'))")
    assert tab.text(".reduction h3") == "PP on a building"
    assert tab.texts(".reduction dd")[0] == "⟨e,t⟩"
    assert tab.texts(".steps li")[-1] == "λx.∃y.(building(y) ∧ on(x, y))"
    assert len(tab.texts(".steps li")) > 2
    assert tab.texts(".reduction dd")[-1] == "{" + ", ".join(ON_BUILDINGS) + "}"

    tab.choose("#verdict .row", 1)
    assert tab.text(".phrase .term").startswith("∃x.(building(x)")
    assert tab.text(".phrase .denotation") == "true"


def test_a_definite_without_one_referent_is_not_false(tab):
    tab.follow(q="the sign is black")
    assert tab.text("#verdict h2") == "undefined"
    assert "Presupposition failure" in tab.text("#verdict")
    tab.click("Ask only here")
    assert (tab.text("#scene h2"), tab.text("#verdict h2")) == ("Scene S1", "true")


def test_mistakes_sizes_and_the_empty_set(tab):
    tab.follow(q="blak(X)")
    assert "Did you mean black" in tab.text("#verdict [role=alert]")
    tab.ask("on(X, ) & tall(X)")
    assert tab.text("#verdict mark") == ")"
    tab.ask("unicorn(X)")
    assert tab.text("#verdict h2") == "no answers"
    tab.ask("|{x | on(x, building)}|")
    assert tab.text("#verdict h2") == "6"


def test_a_word_leads_to_its_denotation(tab):
    tab.click("Words")
    tab.click("Relations")
    tab.page.get_by_label("Find a word").fill("Next to")
    assert tab.settle().texts(".word-grid .name") == ["next_torelation"]
    count = tab.text(".word-grid .figure")
    tab.choose(".word-grid .row")
    assert tab.text("#verdict h2") == f"{count} answers"
    assert tab.text("#verdict .formula") == "next_to(X, Y)"


@pytest.mark.parametrize("world", ["example", "site", "genome"])
def test_every_suggested_question_has_a_value(tab_of, world, request):
    tab = tab_of(request.getfixturevalue(world))
    assert tab.page.locator("#examples .chip").count() == 6
    for place in range(6):
        tab.choose("#examples .chip", place)
        assert tab.text("#verdict h2") != "no answers"
        assert not tab.texts("[role=alert]")


def test_by_keyboard_alone(tab):
    def tab_to(selector):
        for _ in range(20):
            tab.press("Tab")
            if tab.page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab.follow(view="ask")
    tab.press("/")
    tab.page.keyboard.type("on(X, building)")
    tab.press("Enter")
    tab_to("#listing .row")
    tab.press("End", "ArrowUp", "ArrowDown", "Enter")
    assert tab.text("#proof h2") == "Why 1058507 is an answer"
    assert "1058507" in tab.text("#listing :focus")

    tab_to(".entity")
    tab.press("End", "Enter")
    assert tab.text("#proof h2") == "Why 1058508 is not an answer"
    tab.press("ArrowLeft")
    assert "sign" in tab.text(".caption")


def test_labels_are_shown_as_text(visit, serve, tmp_path):
    label, name = "<b>bold</b>&amp;", '<i>"it"</i>'
    facts = f"S1 '{label}'.n('{name}'), '{label}'.a(2), '{label}'('{name}', 2), gives(2, 2, 3)"
    (tmp_path / "it's a wörld.txt").write_text(facts, "utf-8")
    tab = visit(serve("it's a wörld.txt").link(view="words", kind="type"))
    assert tab.text(".word-grid .name").startswith(label)
    tab.choose(".word-grid .row")
    assert tab.texts("#listing .cell :is(b, code)") == [label, name]
    assert tab.marked() == {name}
    assert tab.texts(".hub") == ["gives"]
    assert label in tab.text("#proof")
    assert not tab.texts("main i, main b b")


def test_the_scene_is_the_one_that_the_proof_cites(tab):
    tab.follow(q="running(fido)")
    assert "stated in S26" in tab.text("#proof")
    assert tab.text("#scene h2") == "Scene S26"
    tab.click("Previous scene")
    tab.click("S26", within="#proof")
    assert tab.text("#scene h2") == "Scene S26"
    tab.click("Next scene")
    tab.click("fido", within="#proof")
    assert (tab.text("#scene h2"), tab.marked("focused")) == ("Scene S26", {"fido"})


@pytest.mark.parametrize("reading", [0, 1])
def test_the_counterexample_is_in_the_scene_and_marked(tab, example_world, reading):
    tab.follow(q="every man wears a hat", reading=reading)
    (marked,) = tab.marked("colour-false")
    assert "man" in example_world.entity(marked).types
    assert f"= {marked}" in tab.text("#proof")
    assert "counterexample" in tab.text("#scene .caption")


def test_within_a_situation_only_what_holds_there_is_shown(tab):
    tab.follow(q="dog(X), not running(X)", **{"in": "S24"})
    assert "fido" in tab.texts("#listing code")
    assert "running" not in tab.text("#listing") + tab.text("#scene")

    tab.follow(q="not black(X)", **{"in": "S1"})
    tab.enter("Explain another entity", "felix")
    assert "felix is not in S1" in tab.text("#proof")
    assert "is an answer" not in tab.text("#proof")


def test_no_candidate_is_called_the_nearest_without_being_so(tab):
    for reading in range(len(tab.follow(q=RIDERS).texts("#verdict .row"))):
        assert "nearest" not in tab.follow(q=RIDERS, reading=reading).text("#proof")


def test_a_mistyped_id_can_be_typed_again(tab):
    tab.follow(q="dog(X)")
    tab.enter("Explain another entity", "fidoo")
    assert "fidoo" in tab.text("#proof [role=alert]")
    tab.enter("Explain another entity", "felix")
    assert tab.text("#proof h2") == "Why felix is not an answer"


def test_a_proof_over_any_relation_marks_its_line(tab):
    tab.follow(q="relation(R, fido, Y)")
    assert tab.count(".edge.proved") == 1
    assert tab.text("#listing .row b") in tab.texts(".relation.proved")[0]


def test_messages_speak_of_the_page_and_not_of_the_command_line(tab):
    assert "underscore" not in tab.follow(q="on(X building)").text("#verdict [role=alert]")
    for mistaken in ("every dog(X)", "he is black", "dog(X), X is black"):
        message = tab.follow(q=mistaken).text("#verdict [role=alert]")
        assert "denota " not in message and "--" not in message
    tab.follow(edit="<rules>").edit("listed(X) :- dog(X), shell(ls).")
    assert "not allowed" in tab.text("#editor-status")
    assert "--trust" not in tab.text("#editor-status")


def test_a_count_marks_what_it_counts(tab, example_world):
    black_dogs = set(example_world.query("dog(X), black(X)"))
    for question in ("how many dogs are black", "|{x | dog(x) & black(x)}|"):
        tab.follow(q=question)
        assert tab.text("#verdict h2") == "4"
        assert set(tab.texts("#proof .members .link")) == black_dogs
        for dog in black_dogs:
            tab.click(dog, within="#proof .members")
            assert dog in tab.marked("colour-true")


def test_numbers_are_ordered_limited_saved_and_given_as_a_command(tab, example_world, denota_cli):
    entities = example_world.entities(example_world.facts.entities)
    sizes = Counter(kind for entity in entities for kind in entity.types)
    black = Counter(kind for one in entities for kind in one.types if "black" in one.attributes)
    shares = sorted(((kind, black[kind] / sizes[kind]) for kind in sizes), key=lambda p: (-p[1], p))
    tab.follow(q="type(_, T), P = |{x | type(x, T) & black(x)}| / |{x | type(x, T)}|")
    tab.click("Order by T")
    tab.click("Order by P")
    tab.page.get_by_label("First", exact=True).fill("12")
    tab.press("Enter")
    assert tab.text("#verdict h2") == "the first 12 answers"
    shown = tab.texts("#listing .cell b")
    assert shown[::2] == [kind for kind, _ in shares[:12]]
    assert list(map(float, shown[1::2])) == pytest.approx([p for _, p in shares[:12]], abs=6e-4)

    tab.choose("#listing .row", 11)
    kind = shares[11][0]
    assert len(set(tab.texts("#proof .members .link"))) == sizes[kind]

    header, *rows = csv.reader(tab.download("Save the answers as CSV").splitlines())
    assert (header, [row[0] for row in rows]) == (["T", "P"], shown[::2])
    assert [float(row[1]) for row in rows] == pytest.approx([p for _, p in shares[:12]])
    answers = denota_cli(*shlex.split(tab.command())[1:], "--json").json["answers"]
    assert [kind for kind, _ in answers] == shown[::2]


def test_a_tree_fits_its_frame_unless_asked_not_to(tab):
    tab.follow(q=RIDERS, tab="derivation")
    frame, tree = tab.box(".syntax"), tab.box(".syntax > ul")
    assert tree["width"] <= frame["width"] and tree["height"] <= frame["height"]
    tab.click("Full size")
    assert tab.box(".syntax > ul")["width"] > frame["width"]
    assert "horse" in "".join(ElementTree.fromstring(tab.download("SVG")).itertext())
    assert r"\lambda" in tab.download("LaTeX")


def test_a_worlds_values_are_drawn_listed_and_computed_with(tab):
    tab.follow(q="age(X, N), N > 5", edit="<world>")
    tab.edit("S1 dog.n(fido), dog.n(rex), age(fido) = 7, age(rex) = 2")
    assert tab.texts("#listing .cell b") == ["dog", "7"]
    assert tab.texts("#scene .detail") == ["age 7", "age 2"]
    tab.click("Words")
    tab.click("Values")
    tab.choose(".word-grid .row")
    assert tab.text("#verdict h2") == "2 answers"
