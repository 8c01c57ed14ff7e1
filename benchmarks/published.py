"""Time a published site in Chromium: `python benchmarks/published.py FOLDER`.

The folder holds the example world. Each visit has an empty cache, and a plain file server.
"""

import gzip
import os
import shutil
import statistics
import sys
import threading
import time
from collections import defaultdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

VISITS = 3
FIRST = "on(X, building)"
LATER = [
    "dog(X), not black(X)",
    "all x.(sign(x) -> exists y.(on(x, y) & building(y)))",
    "how many dogs are black",
    "every man who rides a horse wears a hat",
    "isa(X, animal)",
    "type(_, T), P = |{x | type(x, T) & black(x)}| / |{x | type(x, T)}|",
]
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
WHEN = """(selector) => new Promise((done) => {
    const look = () => document.querySelector(selector) && done(performance.now() / 1000);
    const changes = { subtree: true, attributes: true, childList: true };
    new MutationObserver(look).observe(document, changes);
    look();
})"""
DRAWN = "body[aria-busy=false]"


def visit(page: Page, address: str) -> dict[str, float]:
    page.goto(f"{address}#q={FIRST}", wait_until="commit")
    seconds = {"the page, with progress": page.evaluate(WHEN, "#progress:not([hidden])")}
    seconds["the first answer"] = page.evaluate(WHEN, "#verdict h2")
    page.evaluate(WHEN, DRAWN)
    for question in LATER:
        page.fill("[name=q]", question)
        start = time.perf_counter()
        page.keyboard.press("Enter")
        page.evaluate(WHEN, DRAWN)
        seconds[question] = time.perf_counter() - start
        assert page.locator("#verdict h2").count(), page.inner_text("#verdict")
    return seconds


def main(folder: Path) -> None:
    asked: set[str] = set()

    class Files(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            asked.add(self.path.lstrip("/") or "index.html")

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    times = defaultdict(list)
    for _ in range(VISITS):
        with sync_playwright() as driver:
            program = os.environ.get("DENOTA_CHROMIUM") or shutil.which("chromium")
            page = driver.chromium.launch(executable_path=program, args=QUIET).new_page()
            for name, seconds in visit(page, f"http://127.0.0.1:{server.server_port}/").items():
                times[name].append(seconds)
    for name, all_seconds in times.items():
        print(f"{statistics.median(all_seconds):6.2f} s  {name}")
    files = [(folder / name).read_bytes() for name in asked]
    packed = sum(len(gzip.compress(data, 6)) for data in files)
    print(f"{packed / 1e6:6.1f} MB with gzip, {sum(map(len, files)) / 1e6:.1f} MB without")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
