"""The routes: the page's own files, and its requests, which go on to a worker."""

import mimetypes

import msgspec
from flask import Flask, Response, abort, request, send_file
from werkzeug.exceptions import HTTPException

from denota.web.contents import Contents
from denota.web.messages import MOST_REQUEST_BYTES
from denota.web.page import STATIC, security_policy, setup
from denota.web.photographs import Photographs
from denota.web.serving import guards
from denota.web.serving.workers import Workers


def create_app(
    contents: Contents, photographs: Photographs, workers: Workers, token: str | None
) -> Flask:
    # Windows' registry may call a script plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, static_folder=STATIC)
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    app.before_request(guards.refuse_other_sites)
    if token:
        app.before_request(lambda: guards.require_token(token))
    app.register_error_handler(HTTPException, _refusal)
    policy = f"{security_policy(photographs)}; {guards.POLICY}"

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update({**guards.HEADERS, "Content-Security-Policy": policy})
        return response

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/setup.json")
    def about() -> Response:
        return _json(setup(contents, photographs))

    @app.get("/photographs/<name>")
    def photograph(name: str) -> Response:
        file = photographs.files.get(f"photographs/{name}")
        if file is None or not file.is_file():
            abort(404)
        return send_file(file)

    @app.post("/api/<name>")
    def api(name: str) -> Response:
        if not request.is_json:  # which no other site can send without asking first
            abort(415, "a request must be JSON")
        has_left = request.environ.get("waitress.client_disconnected", lambda: False)
        return _json(workers.answer(name, request.get_data(), has_left))

    return app


def _json(body: bytes, status: int = 200) -> Response:
    return Response(body, status, mimetype="application/json")


def _refusal(error: HTTPException) -> Response:
    causes = {
        413: f"these edits are over the limit of {MOST_REQUEST_BYTES:,} bytes",
        500: "this is a fault in Denota; the terminal has the details",
    }
    status = error.code or 500
    failure = {"cause": causes.get(status, error.description)}
    return _json(msgspec.json.encode({"failure": failure}), status)
