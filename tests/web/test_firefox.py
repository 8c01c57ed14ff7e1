"""The main flows in the system's Firefox, which Playwright cannot drive but Marionette can."""

import json
import os
import shutil
import socket
import subprocess
import time

import pytest

from web.tabs import DRAWN, RUNAWAY

ENTER, ESCAPE = "\ue007", "\ue00c"
PREFERENCES = {
    "marionette.port": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,",
}


class Firefox:
    """Marionette's messages are WebDriver's commands, each sent as `LENGTH:JSON`."""

    def __init__(self, stream):
        self._stream = stream
        self._read()
        self.send("NewSession", timeouts={"implicit": 30_000, "script": 90_000})

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        assert not error, error
        return result.get("value")

    def find(self, selector):
        (element,) = self.send("FindElement", using="css selector", value=selector).values()
        return element

    def settle(self):
        self.send("ExecuteScript", script=f"return {DRAWN}", args=[])

    def click(self, selector):
        self.send("ElementClick", id=self.find(selector))
        self.settle()

    def type(self, selector, text):
        self.send("ElementClear", id=self.find(selector))
        self.send("ElementSendKeys", id=self.find(selector), text=text)

    def text(self, selector):
        self.settle()
        return self.send("GetElementProperty", id=self.find(selector), name="textContent")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("there is no firefox-esr on PATH")
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    environment = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen(command, env=environment) as process:
        try:
            port = profile / "MarionetteActivePort"
            while not (port.exists() and port.read_text()):
                assert process.poll() is None
                time.sleep(0.1)
            with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()


def test_asking_exercises_editing_and_stopping(firefox, host):
    firefox.send("Navigate", url=host.link(q="which men ride a horse"))
    assert firefox.text("#verdict h2") == "2 answers"
    assert "man" in firefox.text("#scene .marked.cited")
    firefox.click("[data-key='Show derivation']")
    assert firefox.text(".phrase i") == "which"

    firefox.click("[data-view=exercises]")
    firefox.click("#answer-form [title='for all']")
    rest = f"x.(dog(x) & black(x)){ENTER}"
    firefox.send("ElementSendKeys", id=firefox.find("[name=answer]"), text=rest)
    assert "0 of 1" in firefox.text("#feedback")
    assert firefox.text("#exercise-model .entity")

    firefox.click("[data-view=ask]")
    firefox.click("#toggle-editor")
    firefox.click("[data-key='File <rules>']")
    firefox.type("#source", f"{RUNAWAY}pet(X) :- dog(X), black(X).")
    assert "No mistakes" in firefox.text("#editor-status")
    firefox.type("[name=q]", f"stuck(X){ENTER}")
    firefox.find("#verdict .waiting")
    firefox.type("[name=q]", ESCAPE)
    assert "You stopped it" in firefox.text("#verdict")
    firefox.type("[name=q]", f"pet(X){ENTER}")
    assert firefox.text("#verdict h2") == "4 answers"
    firefox.send("Refresh")
    assert firefox.text("#verdict h2") == "4 answers"
