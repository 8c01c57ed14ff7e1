"""A scene's photograph: from the user's folder, or from its address when the user asks."""

import os
import time
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin, urlsplit

import requests

from denota import DenotaError, LimitError
from denota.files.disk import reported
from denota.world.facts import Facts

_SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".webp")
_SIGNATURES = {b"\xff\xd8": "jpeg", b"\x89PNG": "png", b"GIF8": "gif", b"RIFF": "webp"}
_MOST_BYTES = 20_000_000
_SECONDS = 20
_REDIRECTS = 3


class Photographs:
    def __init__(self, facts: Facts, folder: Path | None) -> None:
        if folder is not None and not folder.is_dir():
            raise DenotaError("there is no such folder of images", folder)
        self._facts, self._folder = facts, folder

    def file(self, situation: str) -> str | None:
        """The file that is named after the situation, or as its address ends."""
        if situation not in self._facts.situations:
            return None
        stem = PurePosixPath(self._address(situation) or "").stem
        return self._files.get(situation) or self._files.get(stem)

    def read(self, situation: str) -> tuple[bytes, str]:
        """The bytes and their media type."""
        if (path := self.file(situation)) is None:
            raise DenotaError(f"the folder of images has none for {situation}")
        with reported(path):
            return _typed(Path(path).read_bytes(), path)

    def fetch(self, situation: str) -> tuple[bytes, str]:
        if not (url := self._address(situation)):
            raise DenotaError(f"this world has no address for a photograph of {situation}")
        try:
            return _typed(_download(url), url)
        except (requests.RequestException, ValueError):
            raise DenotaError("it could not be fetched; is this machine online?", url) from None

    def _address(self, situation: str) -> str | None:
        image = self._facts.image(situation)
        return image.url if image else None

    @cached_property
    def _files(self) -> dict[str, str]:
        """Requests only ever choose among these, so none can spell a path."""
        return {
            os.path.splitext(name)[0]: os.path.join(folder, name)
            for folder, _, names in (os.walk(self._folder) if self._folder else ())
            for name in names
            if name.lower().endswith(_SUFFIXES)
        }


def _download(url: str) -> bytes:
    """The user agreed to one host, so a redirect to another is not followed."""
    deadline, address = time.monotonic() + _SECONDS, url
    for _ in range(1 + _REDIRECTS):
        with requests.get(address, stream=True, timeout=_SECONDS, allow_redirects=False) as reply:
            if not reply.ok:
                raise DenotaError(f"its server answered with status {reply.status_code}", url)
            if not reply.is_redirect:
                data = bytearray()
                for chunk in reply.iter_content(1 << 14):
                    data += chunk
                    if len(data) > _MOST_BYTES or time.monotonic() > deadline:
                        raise LimitError("this photograph is too large, or comes too slowly", url)
                return bytes(data)
            address = urljoin(address, reply.headers["Location"])
        if urlsplit(address).hostname != urlsplit(url).hostname:
            raise DenotaError(f"it has moved to another host, {urlsplit(address).hostname}", url)
    raise DenotaError("its server redirects again and again", url)


def _typed(data: bytes, source: str) -> tuple[bytes, str]:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            return data, f"image/{kind}"
    raise DenotaError("this is not a JPEG, PNG, GIF or WebP image", source)
