"""The page's files, what it is told as it opens, and what it may load."""

from pathlib import Path

import msgspec

from denota.web.contents import Contents
from denota.web.messages import Json
from denota.web.photographs import Photographs

STATIC = Path(__file__).parent / "static"


def setup(contents: Contents, photographs: Photographs, runtimes: Json | None = None) -> bytes:
    """`setup.json`. With `runtimes` the page answers its own requests, and else asks its server."""
    more = {"photographs": list(photographs.addresses.items()), "runtimes": runtimes}
    return msgspec.json.encode(msgspec.to_builtins(contents) | more)


def security_policy(photographs: Photographs) -> str:
    images = " ".join(["'self'", "blob:", *sorted(photographs.hosts)])
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self'; img-src {images}; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'"
    )
