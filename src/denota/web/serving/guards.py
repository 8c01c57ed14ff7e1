"""Keeping other sites and other accounts away from the workbench."""

from hmac import compare_digest

from flask import abort, request

HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
POLICY = "frame-ancestors 'none'; require-trusted-types-for 'script'"


def refuse_other_sites() -> None:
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


def require_token(token: str) -> None:
    """The page sends it as a header. A cookie would also go to every other port of this machine."""
    given = request.headers.get("Authorization", "").removeprefix("Bearer ")
    is_open = request.endpoint in ("page", "static")  # these hold nothing of the world
    if not is_open and not compare_digest(given.encode(), token.encode()):
        abort(401, "this browser lacks the workbench's token. Open the address that it printed")


def _follows_a_link() -> bool:
    """A course's page may link to a view. That fetches only the page, which holds no data."""
    destination = request.headers.get("Sec-Fetch-Dest")
    return (request.method, request.path, destination) == ("GET", "/", "document")
