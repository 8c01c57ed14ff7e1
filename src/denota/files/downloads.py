"""Fetching the catalogue's data sets into the user's cache. A file there is always whole."""

import re
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from denota.errors import DenotaError
from denota.files.catalogue import File, data_set
from denota.files.disk import reported
from denota.files.progress import at_terminal
from denota.files.resources import cache_folder

_TIMEOUT_SECONDS = 30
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
    """Fetch what the cache lacks of a data set, such as `men`, and give its files.

    From then on its name stands wherever such a file could. A `mirror` is the address of a
    folder to fetch from instead.

    >>> paths = denota.download("simlex")  # doctest: +SKIP
    """
    for file in data_set(name).files:
        with reported(_path(file), "write"):
            if not (_path(file).is_file() and _matches(_path(file), file)):
                _fetch_from_any(file, (mirror,) if mirror else file.places)
    return downloaded_files(name)


def _path(file: File) -> Path:
    return cache_folder("downloads") / file.name


def _matches(path: Path, file: File) -> bool:
    import pooch

    return file.sha256 is None or file.sha256 == pooch.file_hash(path)


def _fetch_from_any(file: File, places: tuple[str, ...]) -> None:
    import requests

    folder, refusals = _path(file).parent, ""
    folder.mkdir(parents=True, exist_ok=True)
    for place in places:
        address = place if place.endswith(".zip") else f"{place.rstrip('/')}/{file.name}"
        try:
            with TemporaryDirectory(prefix=".unfinished-", dir=folder) as scratch:
                _fetched(file, address, Path(scratch)).replace(_path(file))
            return
        except (requests.RequestException, ValueError) as error:
            refusals += f"\n    {address}: {_cause(error)}"
    raise DenotaError(
        f"cannot download {file.name}:{refusals}\n"
        "Try again later. If you get the file another way, any command takes its path."
    )


def _fetched(file: File, address: str, scratch: Path) -> Path:
    """The file, unpacked if need be, and checked. A ValueError says what is wrong with it."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(at_terminal(), 1 << 16, timeout=_TIMEOUT_SECONDS)
    path = Path(pooch.retrieve(address, None, "download", scratch, downloader=downloader))
    with path.open("rb") as stream:
        start = stream.read(4096)
    if not start or _WEB_PAGE.match(start):
        raise ValueError(f"the server sent {'a web page' if start else 'an empty file'}")
    if address.endswith(".zip") and not (file.name.endswith(".zip") and file.sha256):
        try:  # where no checksum is known, this also shows that the archive is whole
            members = map(Path, pooch.Unzip()(str(path), "download", None))
        except (BadZipFile, EOFError, RuntimeError, zlib.error):
            raise ValueError("it is not a whole zip archive") from None
        if not file.name.endswith(".zip"):
            if not (found := [member for member in members if member.name == file.name]):
                raise ValueError(f"the archive holds no {file.name}")
            path = found[0]
    if not _matches(path, file):
        raise ValueError("its checksum is not the published file's")
    return path


def _cause(error: Exception) -> str:
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code}"
    causes: dict[type, str] = {
        exceptions.ChunkedEncodingError: "the download was cut short",
        exceptions.SSLError: "no secure connection",
        exceptions.ConnectionError: "no answer from the server",
        exceptions.Timeout: "no answer from the server",
    }
    return next((cause for kind, cause in causes.items() if isinstance(error, kind)), str(error))
