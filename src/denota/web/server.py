"""The workbench's HTTP server, on the loopback interface alone."""

import errno
import logging
import socket
from pathlib import Path

from waitress import create_server

from denota import DenotaError, World
from denota.web.app import MOST_REQUEST_BYTES, create_app
from denota.web.worlds import Worlds

_LOOPBACK = "127.0.0.1"
# A browser keeps drafts by port, and links name it, so it should not vary from day to day.
_USUAL_PORTS = range(8750, 8770)


class Server:
    """Listens from the moment that it is made, and answers while `run` does."""

    def __init__(
        self,
        world: World,
        time_limit: float,
        memory_limit: float,
        port: int | None = None,
        images: Path | None = None,
        lexicon: Path | None = None,
    ) -> None:
        self._worlds = Worlds(world, time_limit, memory_limit)
        app = create_app(self._worlds, images, lexicon)
        listener = _listen(port)
        self.url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            app,
            sockets=[listener],
            threads=12,
            channel_request_lookahead=1,  # so that a browser's leaving is noticed
            max_request_body_size=16 * MOST_REQUEST_BYTES,
            ident="denota",
        )

    def run(self) -> None:
        """Until Ctrl-C."""
        try:
            self._server.run()
        finally:
            self._worlds.close()


def _listen(port: int | None) -> socket.socket:
    for candidate in [*_USUAL_PORTS, 0] if port is None else [port]:
        try:
            return socket.create_server((_LOOPBACK, candidate))
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
    raise DenotaError(f"cannot listen on port {candidate}: {cause}; choose another with --port")
