"""Keeping other sites' pages away from the workbench, and its own page from running their text."""

from flask import Response, abort, request

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def refuse_strangers() -> None:
    """The Host check stops DNS rebinding. Any port will do, so that an SSH tunnel works."""
    headers = request.headers
    host = headers.get("Host", "").lower()
    name, _, port = host.partition(":")
    if name not in ("127.0.0.1", "localhost") or not (port or "80").isdecimal():
        abort(403, "the workbench answers only at 127.0.0.1 or localhost")
    foreign_origin = headers.get("Origin", f"http://{host}") != f"http://{host}"
    foreign_site = headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if foreign_origin or (foreign_site and not _follows_a_link()):
        abort(403, "the workbench does not answer other sites")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _follows_a_link() -> bool:
    """A course's page may link to a view. That fetches only the page, which holds no data."""
    destination = request.headers.get("Sec-Fetch-Dest")
    return (request.method, request.path, destination) == ("GET", "/", "document")
