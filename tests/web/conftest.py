"""Real servers and published sites, and a real Chromium to use them with."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from web.hosts import DENOTA, hosting, serving
from web.tabs import Tab

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SHEETS = Path(__file__).parent / "sheets"
COURSE = ["--sheet", SHEETS / "practice.txt", "--graded", SHEETS / "exam.txt"]
SCREEN = {"width": 1024, "height": 768}


@pytest.fixture
def serve(tmp_path):
    """Start a server in the test's own folder."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(serving(*arguments, folder=tmp_path))


def published(site, *arguments):
    if not shutil.which("npm"):
        pytest.skip("publishing needs npm")
    command = [*DENOTA, "publish", *map(str, arguments), "-o", site]
    subprocess.run(command, cwd=site.parent, check=True)
    return hosting(site)


@pytest.fixture
def publish(tmp_path):
    """Publish a site from the test's own folder, and host it."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(published(tmp_path / "site", *arguments))


@pytest.fixture(params=["serve", "publish"])
def start(request):
    """Each of those two in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def example():
    with serving(*COURSE) as served:
        yield served


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with published(tmp_path_factory.mktemp("host") / "course", *COURSE) as hosted:
        yield hosted


@pytest.fixture(params=["example", "site"], ids=["served", "published"])
def host(request):
    """The example world and two sheets, served and then published."""
    return request.getfixturevalue(request.param)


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


def watched_tab(context, url, faults, may_ask=()):
    """A script's fault, or a request to another host, goes into `faults`."""
    allowed = (f"http://{urlsplit(url).netloc}/", "blob:", *may_ask)
    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
    page.on("request", lambda sent: sent.url.startswith(allowed) or faults.append(sent.url))
    page.goto(url)
    return Tab(page)


@pytest.fixture
def visit(browser):
    """Open an address in a new profile, or else `beside` another tab."""
    faults, contexts = [], []

    def open_tab(url, beside=None, may_ask=(), screen=SCREEN, wait=True):
        if beside is None:
            contexts.append(browser.new_context(viewport=screen))
        tab = watched_tab(beside.page.context if beside else contexts[-1], url, faults, may_ask)
        return tab.settle() if wait else tab

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="module")
def open_tabs(browser):
    """By host. A published site takes seconds to start, so a module's tests share its tab."""
    return {}


@pytest.fixture
def tab_of(browser, open_tabs):
    def tab_at(host):
        if host not in open_tabs:
            context, faults = browser.new_context(viewport=SCREEN), []
            context.grant_permissions(["clipboard-read", "clipboard-write"])
            open_tabs[host] = watched_tab(context, host.url, faults).settle(), faults
        tab = open_tabs[host][0]
        tab.page.set_viewport_size(SCREEN)
        tab.page.evaluate("""() => {
            document.querySelector("dialog").close();
            for (const key of Object.keys(localStorage))
                if (key !== "denota-token") localStorage.removeItem(key);
        }""")
        return tab.follow(fresh=os.urandom(4).hex())

    yield tab_at
    for _, faults in open_tabs.values():
        found, faults[:] = list(faults), []
        assert not found


@pytest.fixture
def tab(tab_of, host):
    """The example world's opening view, served and then published."""
    return tab_of(host)
