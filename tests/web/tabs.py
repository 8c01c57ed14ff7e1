"""A page of the workbench in Chromium. Each action returns once the view has been drawn."""

from pathlib import Path
from urllib.parse import urlencode

# Playwright's own waits poll, at up to half a second.
DRAWN = """new Promise((drawn, late) => {
    const look = () => document.body.getAttribute("aria-busy") === "false" && drawn();
    new MutationObserver(look).observe(document.body, { attributes: true });
    setTimeout(late, 90_000, "the view was never drawn");
    look();
})"""
AFTER_MOVING = """(move) => new Promise((moved) => {
    if (location.hash === `#${move}`) return moved();
    addEventListener("popstate", () => moved(), { once: true });
    move === "back" ? history.back() : (location.hash = move);
})"""
RUNAWAY = "stuck(X) :- dog(X), between(1, inf, N), N < 0.\n"


class Tab:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.evaluate(DRAWN)
        return self

    def follow(self, **parameters):
        """Follow a link within the page, whose engine stays as it is."""
        self.page.evaluate(AFTER_MOVING, urlencode(parameters))
        return self.settle()

    def back(self):
        self.page.evaluate(AFTER_MOVING, "back")
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def field(self, label):
        return self.page.locator(".view:visible").get_by_label(label, exact=True)

    def enter(self, label, text):
        self.field(label).fill(text)
        self.press("Enter")

    def ask(self, text):
        self.enter("Question", text)

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=True)

    def click(self, name, within="body"):
        self.button(name, within).click()
        self.settle()

    def choose(self, selector, place=0):
        self.page.locator(selector).nth(place).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def edit(self, text):
        """As a paste does. Playwright's `fill` is slow, since it types each line."""
        paste = "(it, text) => (it.focus(), it.value = text, it.dispatchEvent(new Event('input')))"
        self.page.locator("#source").evaluate(paste, text)
        self.settle()

    @property
    def source(self):
        return self.page.locator("#source").input_value()

    def download(self, name, within="body"):
        with self.page.expect_download() as download:
            self.click(name, within)
        return Path(download.value.path()).read_text("utf-8")

    def command(self):
        self.click("Command")
        command = self.text("dialog pre")
        self.click("Close")
        return command

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def count(self, selector):
        return self.page.locator(selector).count()

    def box(self, selector):
        measure = "(css) => document.querySelector(css).getBoundingClientRect().toJSON()"
        return self.page.evaluate(measure, selector)

    def marked(self, kind="marked"):
        shapes = self.page.locator(f".view:visible [data-entity].{kind}")
        return set(shapes.evaluate_all("shapes => shapes.map(shape => shape.dataset.entity)"))
