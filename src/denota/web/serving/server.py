"""The workbench's HTTP server, on the loopback interface alone."""

import errno
import html
import logging
import secrets
import signal
import socket
import threading
import webbrowser
from pathlib import Path

from waitress import create_server

from denota import DenotaError
from denota.web.contents import Contents
from denota.web.messages import MOST_REQUEST_BYTES
from denota.web.photographs import Photographs
from denota.web.serving.app import create_app
from denota.web.serving.workers import Workers

_LOOPBACK = "127.0.0.1"
# A browser keeps drafts by port, and links name it, so it should not vary from day to day.
_USUAL_PORTS = range(8750, 8770)


class Server:
    """Listens from the moment that it is made, and answers while `run` does."""

    def __init__(
        self,
        folder: Path,
        contents: Contents,
        photographs: Photographs,
        port: int | None,
        with_token: bool,
    ) -> None:
        """`folder` holds the packed `contents`, and only its owner may read it."""
        listener = _listen(port)
        token = secrets.token_urlsafe(24) if with_token else None
        self.url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        self.url += f"?token={token}" if token else ""
        self._folder, self._workers = folder, Workers(folder, contents)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            create_app(contents, photographs, self._workers, token),
            sockets=[listener],
            threads=12,
            channel_request_lookahead=1,  # so that a browser's leaving is noticed
            max_request_body_size=16 * MOST_REQUEST_BYTES,
            ident="denota",
        )

    def open_in_browser(self) -> None:
        """Through a private file, since every account can read a browser's command line."""
        address = self.url
        if "token=" in address:
            file, link = self._folder / "open.html", html.escape(address)
            refresh = f'<meta http-equiv="refresh" content="0; url={link}">'
            file.write_text(f'<!doctype html>{refresh}<a href="{link}">Denota</a>', "ascii")
            address = file.as_uri()
        # In a thread, since a text browser waits for the page.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    def run(self) -> None:
        """Until Ctrl-C, or a signal to end."""
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        try:
            self._server.run()
        finally:
            self._workers.close()


def _listen(port: int | None) -> socket.socket:
    for candidate in [*_USUAL_PORTS, 0] if port is None else [port]:
        try:
            return socket.create_server((_LOOPBACK, candidate))
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
    raise DenotaError(f"cannot listen on port {candidate}: {cause}; choose another with --port")
