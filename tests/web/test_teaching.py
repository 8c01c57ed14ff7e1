"""Exercises, reduction and entailment in a browser, served and published."""

import shutil
from pathlib import Path

import pytest

from denota.web.contents import pack

SHEETS = Path(__file__).parent / "sheets"


def answer(tab, number, text, sheet="practice"):
    tab.follow(view="exercises", sheet=sheet, ex=number).field("Your answer").fill(text)
    tab.press("Control+Enter")


def drawn(tab, within):
    return tab.texts(f"{within} .entity")


def test_a_wrong_answer_gets_a_countermodel_that_can_be_questioned(tab):
    tab.follow(view="exercises")
    for symbol, text in [("for all", "x.(dog(x) "), ("and", " black(x))")]:
        tab.click(symbol, within="#answer-form")
        tab.page.keyboard.type(text)
    assert tab.field("Your answer").input_value() == "∀x.(dog(x) ∧ black(x))"
    tab.click("Check")
    assert "0 of 1 mark" in tab.text("#feedback")
    assert any("dog" not in entity for entity in drawn(tab, "#exercise-model"))

    tab.click("Question it", within="#exercise-model")
    tab.ask("all x.(dog(x) -> black(x))")
    assert tab.text("#verdict h2") == "true"
    tab.ask("all x.(dog(x) & black(x))")
    assert tab.text("#verdict h2") == "false"


def test_work_outlives_a_reload_and_downloads_as_a_file_to_mark(tab, denota_cli, tmp_path):
    answer(tab, 1, "¬∃x.(dog(x) ∧ ¬black(x))")
    assert tab.text("#feedback h2") == "right"
    answer(tab, 2, "{fido}")
    answer(tab, 3, "dog(a), black(a)\nblack(b)")
    answer(tab, 4, "% 1. a comment\nhunter(X) :-\n  chasing(X, _).")
    assert tab.texts("#exercise-list .tag") == ["1/1", "0/1", "1/1", "1/1"]
    assert "hunter" not in tab.page.url

    tab.follow(view="exercises", ex=2).field("Your answer").fill("{rex}")
    assert tab.reload().field("Your answer").input_value() == "{rex}"
    assert tab.texts("#exercise-list .tag") == ["1/1", "answered", "1/1", "1/1"]
    (tmp_path / "mine.txt").write_text(tab.download("Download answers"), "utf-8")
    marked = denota_cli("mark", SHEETS / "practice.txt", tmp_path / "mine.txt")
    assert "4 out of 4" in marked.out


def test_a_graded_sheet_is_answered_but_not_checked(tab, denota_cli, tmp_path):
    answer(tab, 1, "∃x.(cat(x) ∧ black(x))", "exam")
    assert tab.text("#task h2") == "Exercise 2"
    assert tab.texts("#exercise-list .tag") == ["answered"]
    (tmp_path / "mine.txt").write_text(tab.download("Download answers"), "utf-8")
    assert "1 out of 2" in denota_cli("mark", SHEETS / "exam.txt", tmp_path / "mine.txt").out


def test_a_server_tells_nothing_of_a_graded_sheets_keys(example):
    told = example.send("GET", "setup.json").text
    assert "The exam" in told and "x777" not in told and "Secret" not in told
    assert "graded" in example.refusal("attempt", sheet="exam", number="1", answer="cat(felix)")


def test_a_term_has_a_type_and_steps(tab):
    tab.follow(view="logic").enter("Term", r"(\P.\Q.all x.(P(x) -> Q(x)))(student)")
    assert tab.texts("#reduction dd")[:2] == ["⟨⟨e,t⟩,t⟩", "λQ.∀x.(student(x) → Q(x))"]
    assert tab.count("#reduction .steps li") == 2
    tab.enter("Term", r"\x.x(x)")
    assert "type" in tab.text("#reduction [role=alert]")


def test_an_argument_follows_or_has_a_countermodel(tab):
    tab.follow(view="logic").field("Premises").fill("every dog barks\n\nFido is a dog")
    tab.enter("Conclusion", "Fido barks")
    assert (tab.text("#entailment h2"), drawn(tab, "#argument-model")) == ("entailed", [])
    tab.enter("Conclusion", "every cat barks")
    assert tab.text("#entailment h2") == "neither"
    entities = drawn(tab, "#argument-model")
    assert any("cat" in entity and "bark" not in entity for entity in entities)
    assert all("bark" in entity for entity in entities if "dog" in entity)

    tab.field("Premises").fill("every dog chases a cat")
    tab.enter("Conclusion", "exists y.(cat(y) & all x.(dog(x) -> chase(x, y)))")
    assert tab.text("#entailment h2") == "neither"
    assert "On another reading, entailed" in tab.text("#entailment")


@pytest.mark.parametrize(
    ("given", "shown"), [("1 10 2", "1 2 10"), ("intro 10 2 advanced", "intro 10 2 advanced")]
)
def test_sheets_keep_their_order_unless_it_is_a_shells(tmp_path, example_world, given, shown):
    sheets = [shutil.copy(SHEETS / "exam.txt", tmp_path / f"{name}.txt") for name in given.split()]
    options = {"lexicon": None, "sheets": [], "time_limit": 30, "memory_limit": 2}
    contents = pack(tmp_path, example_world, graded=sheets, **options)
    assert [sheet.name for sheet in contents.sheets] == shown.split()
