"""The routes: each decodes one kind of message, hands it on, and encodes the reply."""

import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from denota import DenotaError, LimitError
from denota.web import guards, messages
from denota.web.messages import Json
from denota.web.overview import Overview
from denota.web.photographs import Photographs
from denota.web.questions import Questions
from denota.web.scenes import Scenes
from denota.web.spaces import Spaces
from denota.web.watch import caller_has_left
from denota.web.worlds import Worlds

MOST_REQUEST_BYTES = 1_000_000


def create_app(worlds: Worlds, images: Path | None = None, lexicon: Path | None = None) -> Flask:
    overview, questions, spaces = Overview(worlds), Questions(worlds, lexicon), Spaces(worlds)
    photographs = Photographs(worlds.served.facts, images)
    scenes = Scenes(worlds, questions, photographs)
    routes: dict[str, tuple[type[messages.Message], Callable[[Any], Json | Response]]] = {
        "served": (messages.Message, overview.served),
        "check": (messages.Edits, overview.check),
        "examples": (messages.Edits, overview.examples),
        "words": (messages.WordSearch, overview.words),
        "ask": (messages.Question, questions.ask),
        "answers": (messages.AnswerPage, questions.answers),
        "groups": (messages.Grouping, questions.groups),
        "why": (messages.Claim, questions.why),
        "derivation": (messages.OneReading, questions.derivation),
        "scene": (messages.SceneChoice, scenes.scene),
        "scene-source": (messages.SceneChoice, scenes.source),
        "photograph": (messages.Photograph, lambda of: _image(*photographs.read(of.situation))),
        "fetch": (messages.Photograph, lambda of: _image(*photographs.fetch(of.situation))),
        "choices": (messages.Message, spaces.choices),
        "space": (messages.Design, spaces.describe),
        "neighbours": (messages.SpaceWord, spaces.neighbours),
        "dimensions": (messages.Comparison, spaces.dimensions),
        "map": (messages.Chart, spaces.chart),
        "cell": (messages.Cell, spaces.cell),
    }
    # Windows' registry may call a script plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    app.before_request(guards.refuse_strangers)
    app.after_request(guards.add_headers)
    app.register_error_handler(DenotaError, _mistake)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(MemoryError, lambda _: _mistake(LimitError("out of memory")))

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.post("/api/<name>")
    def api(name: str) -> Response:
        if name not in routes:
            abort(404)
        if not request.is_json:  # which no other site can send without asking first
            abort(415, "a request must be JSON")
        kind, answer = routes[name]
        try:
            message = msgspec.json.decode(request.get_data(), type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise DenotaError(f"this request cannot be read: {error}") from None
        caller_has_left.set(request.environ.get("waitress.client_disconnected", lambda: False))
        reply = answer(message)
        return reply if isinstance(reply, Response) else _json(reply)

    return app


def _json(reply: Json, status: int = 200) -> Response:
    return Response(msgspec.json.encode(reply), status, mimetype="application/json")


def _image(data: bytes, media_type: str) -> Response:
    return Response(data, mimetype=media_type)


def _mistake(error: DenotaError) -> Response:
    file = None if error.file is None else str(error.file)
    place = {"file": file, "line": error.line, "column": error.column, "text": error.text}
    return _json({"cause": error.cause, "passing": isinstance(error, LimitError), **place}, 422)


def _refusal(error: HTTPException) -> Response:
    causes = {
        413: f"these edits are over the limit of {MOST_REQUEST_BYTES:,} bytes",
        500: "this is a fault in Denota; the terminal has the details",
    }
    status = error.code or 500
    return _json({"cause": causes.get(status, error.description)}, status)
