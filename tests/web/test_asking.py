"""Questions in a browser, on the example world."""

import pytest

ON_BUILDINGS = ["202", "302", "303", "2302", "2306", "1058507"]
AMBIGUOUS = "every sign on a building is black"


def test_answers_are_listed_marked_and_proved(visit, example):
    tab = visit(example)
    tab.ask("on(X, building)")
    assert tab.text("#verdict h2") == "6 answers"
    assert tab.texts("#listing .row code") == ON_BUILDINGS

    tab.choose("#listing .row", 2)
    assert tab.text("#scene h2") == "Scene S3"
    assert tab.marked() == {"302", "303"}
    assert tab.marked("cited") == {"303", "301"}
    assert tab.page.locator(".edge.proved").count() == 1
    assert "on(303, 301) stated in S3" in tab.texts("#proof .claim > :last-child")


def test_an_entity_that_is_no_answer_has_a_reason_too(visit, example):
    tab = visit(example, q="sign(X), black(X)", scene="S4")
    tab.choose("[data-entity='404']")
    assert tab.text("#proof h2") == "Why 404 is not an answer"
    assert tab.texts("#proof .claim")[-1] == "✗black(404) not stated"

    tab.page.get_by_label("Explain another entity").fill("201")
    tab.press("Enter")
    assert tab.texts("#proof .claim")[-1] == "✗sign(201) not stated"
    assert tab.text("#scene h2") == "Scene S2"


def test_truth_in_the_world_and_in_one_situation(visit, example):
    tab = visit(example, q="all x.(sign(x) -> exists y.(on(x,y) & building(y)))")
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


def test_each_reading_has_its_value_and_derivation(visit, example):
    tab = visit(example, q=AMBIGUOUS)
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


def test_a_definite_without_one_referent_is_not_false(visit, example):
    tab = visit(example, q="the sign is black")
    assert tab.text("#verdict h2") == "undefined"
    assert "Presupposition failure" in tab.text("#verdict")
    tab.click("Ask only here")
    assert (tab.text("#scene h2"), tab.text("#verdict h2")) == ("Scene S1", "true")


def test_mistakes_sizes_and_the_empty_set(visit, example):
    tab = visit(example, q="blak(X)")
    assert "Did you mean black" in tab.text("#verdict [role=alert]")
    tab.ask("on(X, ) & tall(X)")
    assert tab.text("#verdict mark") == ")"
    tab.ask("unicorn(X)")
    assert tab.text("#verdict h2") == "no answers"
    tab.ask("|{x | on(x, building)}|")
    assert tab.text("#verdict h2") == "6"


def test_a_word_leads_to_its_denotation(visit, example):
    tab = visit(example)
    tab.click("Words")
    tab.click("Relations")
    tab.page.get_by_label("Find a word").fill("Next to")
    assert tab.settle().texts(".word-grid .name") == ["next_torelation"]
    count = tab.text(".word-grid .figure")
    tab.choose(".word-grid .row")
    assert tab.text("#verdict h2") == f"{count} answers"
    assert tab.text("#verdict .formula") == "next_to(X, Y)"


@pytest.mark.parametrize("world", ["example", "genome"])
def test_every_suggested_question_has_a_value(visit, world, request):
    tab = visit(request.getfixturevalue(world))
    assert tab.page.locator("#examples .chip").count() == 6
    for place in range(6):
        tab.choose("#examples .chip", place)
        assert tab.text("#verdict h2") != "no answers"
        assert not tab.texts("[role=alert]")


def test_a_link_and_the_back_button_restore_a_view(visit, example):
    tab = visit(example, q="on(X, Y)")
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.click("Next page")
    earlier = tab.text("main")
    tab.choose("#listing .row", 3)
    tab.click("Copy link")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert visit(link).text("main") == tab.text("main") != earlier

    tab.page.go_back()
    tab.page.wait_for_selector("#listing .row:first-child[aria-current=true]")
    assert tab.settle().text("main") == earlier


def test_by_keyboard_alone(visit, example):
    def tab_to(selector):
        for _ in range(20):
            tab.press("Tab")
            if tab.page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab = visit(example, view="ask")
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
    tab = visit(serve("it's a wörld.txt"), view="words", kind="type")
    assert tab.text(".word-grid .name").startswith(label)
    tab.choose(".word-grid .row")
    assert tab.texts("#listing .cell :is(b, code)") == [label, name]
    assert tab.marked() == {name}
    assert tab.texts(".hub") == ["gives"]
    assert label in tab.text("#proof")
    assert not tab.texts("main i, main b b")
