"""Real `denota serve` processes, and a real Chromium to use them with."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode

import pytest
import requests

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Playwright's own waits poll, at up to half a second.
DRAWN = """new Promise((drawn, late) => {
    const look = () => document.body.getAttribute("aria-busy") === "false" && drawn();
    new MutationObserver(look).observe(document.body, { attributes: true });
    setTimeout(late, 60_000, "the view was never drawn");
    look();
})"""


class Served:
    def __init__(self, process):
        self.process, self.url = process, json.loads(process.stdout.readline())["url"]

    def send(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False  # no proxy
            return session.request(method, self.url + path, **options)

    def post(self, name, **message):
        return self.send("POST", f"api/{name}", json=message)

    def reply(self, name, **message):
        response = self.post(name, **message)
        assert response.ok, response.text
        return response.json()

    def refusal(self, name, **message):
        response = self.post(name, **message)
        assert response.status_code == 422, response.text
        return response.json()["cause"]


@contextmanager
def serving(*arguments, folder=None):
    command = [sys.executable, "-m", "denota", "serve", "--port", "0", "--no-browser", "--json"]
    environment = os.environ | {"no_proxy": "127.0.0.1"}
    with subprocess.Popen(
        [*command, *map(str, arguments)], stdout=subprocess.PIPE, cwd=folder, env=environment
    ) as process:
        try:
            yield Served(process)
        finally:
            process.kill()


@pytest.fixture
def serve(tmp_path):
    """Start a server in the test's own folder."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(serving(*arguments, folder=tmp_path))


@pytest.fixture(scope="session")
def example():
    with serving() as served:
        yield served


@pytest.fixture(scope="session")
def genome(real_data):
    with serving(real_data / "vg/scene_graphs.json", real_data / "vg/image_data.json") as served:
        yield served


@pytest.fixture(scope="session")
def scene_graphs(real_data):
    """By situation, as plain JSON: the oracle for what the page shows."""
    scenes = json.loads((real_data / "vg/scene_graphs.json").read_text("utf-8"))
    return {str(scene["image_id"]): scene for scene in scenes}


# Not for the session: Playwright's event loop would get in the way of other tests' loops.
@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=20_000)
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    with playwright.sync_playwright() as driver:
        for path in [*filter(None, [os.environ.get("DENOTA_CHROMIUM"), *found]), None]:
            try:
                chromium = driver.chromium.launch(executable_path=path, args=QUIET)
            except playwright.Error as error:
                reason = error.message.splitlines()[0]
            else:
                yield chromium
                chromium.close()
                return
    pytest.skip(f"no Chromium on PATH, in DENOTA_CHROMIUM or from Playwright starts: {reason}")


class Tab:
    """A page of the workbench. Each action returns once the view has been drawn."""

    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.evaluate(DRAWN)
        return self

    def ask(self, text):
        self.page.get_by_label("Question", exact=True).fill(text)
        self.press("Enter")

    def click(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()
        self.settle()

    def choose(self, selector, place=0):
        self.page.locator(selector).nth(place).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def edit(self, text):
        before = self.page.url
        self.page.locator("#source").fill(text)
        self.page.wait_for_url(lambda url: url != before)
        self.settle()

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def marked(self, kind="marked"):
        shapes = self.page.locator(f".view:visible [data-entity].{kind}")
        return set(shapes.evaluate_all("shapes => shapes.map(shape => shape.dataset.entity)"))


@pytest.fixture
def visit(browser):
    """Open a view in a new profile. A script's fault, or a request elsewhere, fails the test."""
    faults, contexts = [], []

    def open_tab(place, context=None, **parameters):
        url = place if isinstance(place, str) else f"{place.url}#{urlencode(parameters)}"
        home = url.partition("#")[0]
        if context is None:
            contexts.append(context := browser.new_context(viewport={"width": 1280, "height": 720}))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        page.on("request", lambda sent: home in sent.url or faults.append(sent.url))
        page.goto(url)
        return Tab(page).settle()

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults
