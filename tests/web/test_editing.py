"""Editing a world and its rules in a browser."""

from pathlib import Path

SMALL = "S1 dog.n(fido), brown(fido)\n   dog.n(rex)\n"
RUNAWAY = "stuck(X) :- dog(X), between(1, inf, N), N < 0.\n"


def test_the_result_follows_the_world_and_a_mistake_has_its_line(visit, example):
    tab = visit(example, q="every dog is brown")
    tab.click("Edit")
    assert tab.page.locator("#source").input_value().startswith("# Denota's example world")
    tab.edit(SMALL)
    assert tab.text("#verdict h2") == "false"
    assert "1 situation · 2 entities" in tab.text("#world")

    tab.edit(SMALL + "   brown(rex")
    assert tab.text("#editor-status b") == "World, line 3: "
    assert tab.text("#gutter mark").strip() == "3"
    assert tab.page.locator("#ask[inert]").count() == 1
    tab.edit(SMALL + "   brown(rex)")
    assert tab.text("#verdict h2") == "true"

    other = visit(tab.page.url)
    assert other.text("#verdict h2") == "true"
    assert other.page.locator("#source").input_value() == SMALL + "   brown(rex)"
    assert "damaged" in visit(tab.page.url[:-9]).text("#trouble")


def test_rules_are_edited_as_copies(visit, serve, tmp_path):
    files = {
        "pets.txt": SMALL,
        "mine.pl": ":- include(colours).\nnice(X) :- dog(X), coloured(X).\n",
        "colours.pl": "coloured(X) :- brown(X).\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    tab = visit(serve("pets.txt", "--rules", "mine.pl"), q="nice(X)", edit="colours.pl")
    assert tab.texts("#listing code") == ["fido"]
    assert "by the rule at mine.pl:2" in tab.text("#proof")

    tab.edit("% now the others\ncoloured(X) :- dog(X), not(browm(X)).")
    assert tab.text("#editor-status b") == "colours.pl, line 2: "
    tab.click("World")
    tab.click("Go to line 2")
    assert tab.page.evaluate("document.activeElement.selectionStart") >= len("% now the others\n")
    mended = "coloured(X) :- dog(X), not(brown(X))."
    tab.edit(mended)
    assert tab.texts("#listing code") == ["rex"]

    with tab.page.expect_download() as download:
        tab.click("Download")
    assert Path(download.value.path()).read_text() == mended
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_edits_outlive_a_closed_tab_another_link_and_revert(visit, example):
    first = visit(example, edit="<rules>")
    first.page.locator("#source").fill("first(X) :- dog(X")  # closed before any pause
    context = first.page.context
    first.page.close()

    tab = visit(example, context, edit="<rules>")
    tab.edit("second(X) :- cat(X).")
    tab.click("Revert")
    tab.page.get_by_text("2 earlier drafts").click()
    assert tab.page.locator("#source").input_value() == ""
    tab.choose("#drafts button:text('Open')", 1)
    tab.page.wait_for_selector("#editor-status [role=alert]")
    assert tab.page.locator("#source").input_value() == "first(X) :- dog(X"
    tab.choose("#drafts button:text('Open')")
    tab.page.wait_for_selector("#editor-status .sound")
    assert tab.page.locator("#source").input_value() == "second(X) :- cat(X)."


def test_a_real_scene_becomes_a_small_world_with_rules(visit, genome):
    tab = visit(genome, q="wearing(X, hat)", scene="2413809", edit="<world>")
    assert "Too large" in tab.text("#editor")
    tab.click("this scene")
    tab.page.wait_for_selector("#world:has-text('1 situation · 30 entities')")
    assert tab.settle().texts("#listing code") == ["165786", "165791"]
    tab.edit(tab.page.locator("#source").input_value() + "wearing(165795, 165788)\n")
    tab.click("Boxes")
    assert tab.marked() == {"165786", "165791", "165795"}

    tab.click("Rules")
    tab.click("Insert an example")
    tab.page.wait_for_selector("#editor-files :text('Rules •')")
    tab.ask("chosen(X)")
    assert "by the rule at <rules>:2" in tab.text("#proof")


def test_a_runaway_can_be_stopped_or_simply_left(visit, example):
    tab = visit(example, edit="<rules>")
    tab.edit(RUNAWAY)
    question = tab.page.get_by_label("Question", exact=True)
    question.fill("stuck(X)")
    question.press("Enter")
    tab.page.wait_for_selector("#verdict .waiting")
    tab.press("Escape")
    assert "You stopped it" in tab.text("#verdict")

    tab.page.get_by_role("button", name="Try again").click()
    tab.page.wait_for_selector("#verdict .waiting")
    tab.ask("on(X, building)")
    assert tab.text("#verdict h2") == "6 answers"
