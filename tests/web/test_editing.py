"""Editing a world and its rules in a browser."""

from web.tabs import RUNAWAY

SMALL = "S1 dog.n(fido), brown(fido)\n   dog.n(rex)\n"


def test_the_result_follows_the_world_and_a_mistake_has_its_line(tab):
    tab.follow(q="every dog is brown")
    tab.click("Edit")
    assert tab.source.startswith("# Denota's example world")
    tab.edit(SMALL)
    assert tab.text("#verdict h2") == "false"
    assert "1 situation · 2 entities" in tab.text("#world")

    tab.edit(SMALL + "   brown(rex")
    assert tab.text("#editor-status b") == "World, line 3: "
    assert tab.texts("#lines .slip") == ["   brown(rex"]
    assert tab.page.locator("#ask[inert]").count() == 1
    tab.edit(SMALL + "   brown(rex)")
    assert tab.text("#verdict h2") == "true"


def test_rules_are_edited_as_copies(visit, serve, tmp_path):
    files = {
        "pets.txt": SMALL,
        "mine.pl": ":- include(colours).\nnice(X) :- dog(X), coloured(X).\n",
        "colours.pl": "coloured(X) :- brown(X).\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    tab = visit(serve("pets.txt", "--rules", "mine.pl").link(q="nice(X)", edit="colours.pl"))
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

    assert tab.download("Download") == mended
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files

    tab.click("World")
    tab.click("a new world")
    tab.edit("S1 cat.n(tom)")
    assert (tab.text("#verdict h2"), tab.count("#ask[inert]")) == ("no answers", 0)


def test_edits_outlive_a_closed_tab_another_link_and_revert(visit, example):
    first = visit(example.link(edit="<rules>"))
    first.page.locator("#source").fill("first(X) :- dog(X")  # closed before any pause
    first.page.close()

    tab = visit(example.link(edit="<rules>"), beside=first)
    tab.edit("second(X) :- cat(X).")
    tab.click("Revert")
    tab.page.get_by_text("2 earlier drafts").click()
    assert tab.texts("#drafts code") == ["Rules: second(X) :- cat(X).", "Rules: first(X) :- dog(X"]
    assert tab.source == ""
    tab.choose("#drafts button:text('Open')", 1)
    tab.page.wait_for_selector("#editor-status [role=alert]")
    assert tab.source == "first(X) :- dog(X"
    tab.choose("#drafts button:text('Open')")
    tab.page.wait_for_selector("#editor-status .sound")
    assert tab.source == "second(X) :- cat(X)."


def test_a_real_scene_becomes_a_small_world_with_rules(visit, genome):
    tab = visit(genome.link(q="wearing(X, hat)", scene="2413809", edit="<world>"))
    assert "Too large" in tab.text("#editor")
    tab.click("scene 2413809")
    tab.page.wait_for_selector("#world:has-text('1 situation · 30 entities')")
    assert tab.settle().texts("#listing code") == ["165786", "165791"]
    tab.edit(tab.source + "wearing(165795, 165788)\n")
    tab.click("Boxes")
    assert tab.marked() == {"165786", "165791", "165795"}

    tab.click("Rules")
    tab.click("Insert an example")
    tab.page.wait_for_selector("#editor-files :text('Rules •')")
    tab.ask("chosen(X)")
    assert "by the rule at Rules:2" in tab.text("#proof")


def test_a_runaway_can_be_stopped_or_simply_left(tab):
    tab.follow(edit="<rules>")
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


def test_each_file_has_its_own_undo(tab):
    world = tab.follow(edit="<world>").source
    tab.edit(SMALL)
    tab.click("Rules")
    tab.page.locator("#source").press_sequentially("% mine")
    for _ in range(8):
        tab.page.keyboard.press("Control+z")
    assert "dog" not in tab.settle().source and "mine" not in tab.source
    tab.click("World •")
    tab.page.locator("#source").press("Control+z")
    assert tab.settle().source == world
    tab.press("Control+Shift+z")
    assert tab.source == SMALL


def test_a_word_that_loses_its_last_fact_is_true_of_nothing(tab):
    tab.follow(q="fido is brown", edit="<rules>")
    tab.edit("pet(X) :- brown(X).")
    tab.click("World")
    tab.click("a new world")
    assert tab.text("#verdict h2") == "true"
    tab.edit(tab.source.replace("brown(fido)", "fluffy(fido)"))
    assert (tab.text("#verdict h2"), tab.count("#ask[inert]")) == ("false", 0)
    tab.edit(tab.source.replace("fluffy(fido)", "black(fido)"))
    tab.ask("fluffy(fido)")
    assert tab.text("#verdict h2") == "false"
    tab.ask("flufy(fido)")
    assert "flufy" in tab.text("#verdict [role=alert]")


def test_the_page_says_kept_only_of_what_is_stored(tab):
    tab.follow(edit="<rules>")
    assert "Kept" not in tab.text("#editor-status")
    tab.click("Insert an example")
    tab.page.wait_for_selector("#editor-files :text('Rules •')")
    assert "Kept" not in tab.settle().text("#editor-status")
    tab.edit("pet(X) :- dog(X).")
    assert "Kept in this browser" in tab.text("#editor-status")
    assert "pet(X)" in tab.page.evaluate("JSON.stringify(localStorage)")


def test_edits_that_back_leaves_behind_are_offered(tab):
    tab.follow(q="dog(X)")
    tab.click("Edit")
    tab.edit(SMALL)
    assert "dog.n(fido), brown(fido)" in tab.back().text("#notices")
    tab.click("Bring them back")
    assert (tab.source, tab.text("#verdict h2"), tab.text("#notices")) == (SMALL, "2 answers", "")


def test_the_scene_offered_is_the_one_on_show(tab):
    tab.follow(q="fido is running", edit="<world>")
    assert tab.texts("#editor-offer button") == ["scene S26", "a new world"]
    tab.click("Derivation")
    assert tab.texts("#editor-offer button") == ["a new world"]


def test_a_cited_rule_opens_and_a_message_names_the_tab(tab):
    tab.follow(q="pet(fido)", edit="<rules>")
    tab.edit("% pets\npet(X) :- dog(X).")
    tab.click("World")
    tab.click("Rules:2", within="#proof")
    assert tab.page.evaluate("document.activeElement.selectionStart") == len("% pets\n")
    tab.edit("% pets\npet(X) :- dgo(X).")
    assert tab.text("#editor-status b") == "Rules, line 2: "
    assert "<rules>" not in tab.text("body")


def test_long_lines_wrap_and_a_slip_is_brought_into_sight(tab):
    text = tab.follow(edit="<world>").source
    tab.edit(text + "S99 " + "dog.n(fido), " * 30 + "brown(fido")
    tab.page.evaluate("document.querySelector('.code').scrollTo(0, 0)")
    tab.choose("#editor-status button")
    frame, slip = tab.box(".code"), tab.box("#lines .slip")
    assert frame["y"] <= slip["y"] <= slip["y"] + slip["height"] <= frame["y"] + frame["height"]
    source = tab.page.locator("#source")
    assert source.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert source.evaluate("it => it.scrollHeight <= it.clientHeight + 1")
