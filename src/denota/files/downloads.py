"""Fetching the catalogue's data sets into the user's cache. A file there is always whole."""

import hashlib
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from denota.errors import DenotaError
from denota.files.catalogue import File, data_set
from denota.files.disk import replacing, reported
from denota.files.progress import at_terminal
from denota.files.resources import cache_folder

_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*<(!doctype\s+html|html|head|body|script|meta|!--|\?xml)", re.I
)


def is_downloaded(name: str) -> bool:
    return all(_path(file).is_file() for file in data_set(name).files)


def downloaded_files(name: str) -> list[Path]:
    """A data set's files. This never touches the network."""
    if not is_downloaded(name):
        raise DenotaError(f"{name} has not been downloaded. Run: denota download {name}")
    return [_path(file) for file in data_set(name).files]


def download(name: str, mirror: str | None = None) -> list[Path]:
    """Fetch what the cache lacks of a data set. A `mirror` is a folder's address to use instead."""
    for file in data_set(name).files:
        if not _is_intact(file):
            _fetch_from_any(file, (mirror,) if mirror else file.places)
    return downloaded_files(name)


def _path(file: File) -> Path:
    return cache_folder("downloads") / file.name


def _is_intact(file: File) -> bool:
    if not _path(file).is_file():
        return False
    with reported(_path(file)), _path(file).open("rb") as stream:
        return _matches(stream, file.sha256)


def _matches(stream: IO[bytes], sha256: str | None) -> bool:
    stream.seek(0)
    digest = hashlib.sha256()
    while sha256 and (block := stream.read(1 << 20)):
        digest.update(block)
    return sha256 in (None, digest.hexdigest())


class _Refused(Exception):
    """What was wrong with one address."""


def _fetch_from_any(file: File, places: tuple[str, ...]) -> None:
    refusals = ""
    for place in places:
        address = place if place.endswith(".zip") else f"{place.rstrip('/')}/{file.name}"
        try:
            with _fetched(file, address) as stream, replacing(_path(file)) as target:
                stream.seek(0)
                shutil.copyfileobj(stream, target)
            return
        except _Refused as refusal:
            refusals += f"\n    {address}: {refusal}"
    raise DenotaError(
        f"cannot download {file.name}:{refusals}\n"
        "Try again later. If you get the file another way, any command takes its path."
    )


@contextmanager
def _fetched(file: File, address: str) -> Iterator[IO[bytes]]:
    """The file's checked content, from a temporary file that not even a kill leaves behind."""
    with reported(_path(file), "write"), ExitStack() as stack:
        _path(file).parent.mkdir(parents=True, exist_ok=True)
        stream: IO[bytes] = stack.enter_context(tempfile.TemporaryFile(dir=_path(file).parent))
        _receive(address, stream)
        if address.endswith(".zip"):
            archive = stack.enter_context(_whole_archive(stream))
            if not file.name.endswith(".zip"):
                stream = stack.enter_context(_member(archive, file.name))
        if not _matches(stream, file.sha256):
            raise _Refused("its checksum is not the published file's")
        yield stream


def _receive(address: str, stream: IO[bytes]) -> None:
    import requests
    from pooch import HTTPDownloader

    try:
        HTTPDownloader(progressbar=at_terminal(), chunk_size=1 << 16)(address, stream, None)
    except requests.HTTPError as error:
        status = error.response.status_code if error.response is not None else "an error"
        raise _Refused(f"the server answered {status}") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise _Refused("the download was cut short") from error
    except (requests.ConnectionError, requests.Timeout) as error:
        secure = isinstance(error, requests.exceptions.SSLError)
        raise _Refused("no secure connection" if secure else "no answer from the server") from error
    except (requests.RequestException, ValueError) as error:
        raise _Refused(error) from error
    stream.seek(0)
    start = stream.read(4096)
    if not start:
        raise _Refused("the server sent an empty file")
    if _WEB_PAGE.match(start):
        raise _Refused("the server sent a web page in its place")


def _whole_archive(stream: IO[bytes]) -> ZipFile:
    with suppress(BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
        archive = ZipFile(stream)
        if archive.testzip() is None:
            return archive
    raise _Refused("it is not a whole zip archive")


def _member(archive: ZipFile, name: str) -> IO[bytes]:
    for member in archive.namelist():
        if member.rpartition("/")[2] == name:
            return archive.open(member)
    raise _Refused(f"the archive holds no {name}")
