"""Photographs: from the user's folder, or from a local server that succeeds, fails and hangs."""

import io
import json
import threading
from http.server import BaseHTTPRequestHandler

import pytest
from PIL import Image

from web.hosts import listening

SCENES = ["good", "local", "missing", "text", "hanging"]
FETCH = "Fetch the photograph from 127.0.0.1"


def photograph():
    data = io.BytesIO()
    Image.new("RGB", (400, 300), "teal").save(data, "PNG")
    return data.getvalue()


@pytest.fixture
def album(tmp_path):
    """A server of photographs, what it was asked for, and a world whose scenes point there."""
    asked, finished = [], threading.Event()

    class Album(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if "hanging" in self.path:
                finished.wait()
            self.send_response(404 if "missing" in self.path else 200)
            self.end_headers()
            self.wfile.write(photograph() if "good" in self.path else b"<html>Not here</html>")

    with listening(Album) as root:
        dog = {"names": ["dog"], "synsets": ["dog.n.01"], "x": 10, "y": 20, "w": 100, "h": 50}
        scenes = [
            {"image_id": at, "url": f"{root}/{name}.png", "objects": [dog | {"object_id": at}]}
            for at, name in enumerate(SCENES, 1)
        ]
        (tmp_path / "dogs.json").write_text(json.dumps(scenes))
        yield root, asked
        finished.set()


def test_a_photograph_comes_from_the_folder_or_on_request(visit, start, album, tmp_path):
    root, asked = album
    (tmp_path / "my photos/more").mkdir(parents=True)
    (tmp_path / "my photos/more/2.PNG").write_bytes(photograph())
    host = start("dogs.json", "--images", "my photos")
    tab = visit(host.link(q="dog(X)", picture="boxes"), may_ask=[root])
    assert tab.count("image") == 0
    tab.click("Next scene")
    assert (tab.count("image"), asked) == (1, [])

    tab.click("Previous scene")
    tab.click(FETCH)
    tab.page.wait_for_selector("image")
    assert asked == ["/good.png"]

    for scene in ("3", "4"):
        tab.follow(q="dog(X)", picture="boxes", scene=scene).click(FETCH)
        assert "could not be fetched" in tab.text("#scene [role=alert]")

    tab.page.clock.install()
    tab.follow(q="dog(X)", picture="boxes", scene="5").click(FETCH)
    tab.ask("dog(5)")  # nothing waits for the photograph
    assert (tab.text("#verdict h2"), tab.button("Fetching…").count()) == ("true", 1)
    tab.page.clock.fast_forward(21_000)
    assert "did not arrive within 20 s" in tab.text("#scene [role=alert]")
    assert asked == [f"/{name}.png" for name in SCENES if name != "local"]
