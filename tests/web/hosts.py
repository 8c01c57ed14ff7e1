"""The two homes of a workbench: a real `denota serve`, and a published folder on a file server."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import requests

DENOTA = [sys.executable, "-m", "denota"]


class Host:
    url: str
    """Where a visitor starts."""

    def link(self, **parameters):
        return f"{self.url}#{urlencode(parameters)}"


class Served(Host):
    def __init__(self, process):
        self.process, self.url = process, json.loads(process.stdout.readline())["url"]
        self.root, _, self.token = self.url.partition("?token=")

    def send(self, method, path, headers=(), **options):
        headers = {"Authorization": f"Bearer {self.token}", **dict(headers)}
        with requests.Session() as session:
            session.trust_env = False  # no proxy
            return session.request(method, self.root + path, headers=headers, **options)

    def post(self, route, **message):
        return self.send("POST", f"api/{route}", json=message)

    def reply(self, route, **message):
        body = self.post(route, **message).json()
        assert "reply" in body, body
        return body["reply"]

    def failure(self, route, **message):
        body = self.post(route, **message).json()
        assert "failure" in body, body
        return body["failure"]

    def refusal(self, route, **message):
        return self.failure(route, **message)["cause"]


@contextmanager
def serving(*arguments, folder=None):
    command = [*DENOTA, "serve", *map(str, arguments), "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder) as process:
        try:
            yield Served(process)
        finally:
            process.terminate()


@contextmanager
def listening(handler):
    """Yields the address of a server on the loopback interface."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    server.handle_error = lambda *_: None  # a closed tab leaves in mid-download
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


class Published(Host):
    def __init__(self, folder, url, asked):
        self.folder, self.url, self.asked = folder, url, asked


@contextmanager
def hosting(folder):
    """Python's own file server, with the site below its root. `asked` lists every request."""
    asked = []

    class Files(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with listening(partial(Files, directory=folder.parent)) as root:
        yield Published(folder, f"{root}/{folder.name}/", asked)
