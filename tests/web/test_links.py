"""An address holds the whole view, and loses nothing on its way to another browser."""

from urllib.parse import parse_qsl, urlsplit

SMALL = "S1 dog.n(fido), brown(fido)\n   dog.n(rex)\n"
PHONE = {"width": 390, "height": 664}


def copied_link(tab):
    tab.button("Copy link").click()
    tab.button("Copied").wait_for()
    tab.page.evaluate("document.querySelector('#copy-link').textContent = 'Copy link'")
    return tab.page.evaluate("navigator.clipboard.readText()")


def parameters(link):
    return dict(parse_qsl(urlsplit(link).fragment))


def test_a_link_restores_the_view_in_a_new_browser_and_so_does_back(tab, host, visit):
    tab.follow(q="on(X, Y)")
    tab.click("Next page")
    earlier = tab.text("main")
    tab.choose("#listing .row", 3)
    link = copied_link(tab)
    assert "token" not in link
    other = visit(host.link(**parameters(link)))
    assert other.text("main") == tab.text("main") != earlier
    assert tab.back().text("main") == earlier


def test_a_documented_link_works_only_in_the_browser_that_opened_the_workbench(visit, example):
    link = f"{example.root}#q=every+sign+is+black&in=S1"
    stranger = visit(link)
    assert "token" in stranger.text("#trouble") and "example" not in stranger.text("body")
    owner = visit(example.url)
    assert owner.page.url == example.root
    assert visit(link, beside=owner).text("#verdict h2") == "true"


def test_the_last_keystrokes_are_in_the_link_and_outlive_a_reload(tab):
    tab.follow(q="dog(X)", edit="<world>")
    tab.page.locator("#source").fill(SMALL)
    link = copied_link(tab)
    tab.page.locator("#source").fill(SMALL + "   dog.n(bo)")
    assert tab.reload().text("#verdict h2") == "3 answers"
    assert tab.follow(**parameters(link)).source == SMALL


def test_revert_goes_back_to_the_links_world(tab):
    original = tab.follow(edit="<world>").source
    tab.edit(SMALL)
    link = parameters(tab.page.url)
    tab.follow(q="dog(X)")
    tab.follow(**link).edit(SMALL.replace("brown", "black"))
    tab.click("Revert")
    assert tab.source == SMALL
    tab.click("Original")
    assert tab.source == original


def test_a_small_change_makes_a_short_link_and_a_cut_link_is_refused(tab):
    changed = tab.follow(edit="<world>").source.replace("running(fido)", "sleeping(fido)")
    tab.edit(changed)
    link = parameters(tab.page.url)
    assert len(tab.page.url) < 400
    assert tab.follow(edit="<world>").source != changed
    assert tab.follow(**link).source == changed
    assert "damaged" in tab.follow(edits=link["edits"][:-9]).text("#trouble")


def test_a_link_of_another_world_says_so(tab, visit, serve, tmp_path):
    (tmp_path / "park.txt").write_text(SMALL)
    theirs = visit(serve("park.txt").link(q="pet(X)", edit="<rules>"))
    theirs.edit("pet(X) :- dog(X).")
    assert theirs.text("#notices") == ""
    assert "made for park.txt" in tab.follow(**parameters(theirs.page.url)).text("#notices")
    tab.click("Use this world")
    assert tab.text("#notices") == ""


def test_on_a_phone_a_link_opens_on_its_answer_and_no_view_is_too_wide(tab):
    tab.page.set_viewport_size(PHONE)
    tab.follow(q="every man wears a hat", edit="<world>")
    assert tab.box("#verdict h2")["y"] < PHONE["height"] / 2 < tab.box("#editor")["y"]
    for view in tab.page.locator("nav button:visible").all_inner_texts():
        tab.click(view, within="nav")
        assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
