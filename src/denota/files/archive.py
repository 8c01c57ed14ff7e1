"""The container of every saved world, space and cache entry.

It is a plain zip of `denota.json` (kind, format version and a header) with `.npy` arrays and
`.json` values. Nothing is pickled, and each member is checked against its CRC as it is read.
"""

import io
import os
import threading
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec import json

from denota.errors import DenotaError
from denota.files.disk import PathName, check_input, is_vacant, refusing_damage, replacing, reported

_MANIFEST = "denota.json"
_ZIP_NAME_OFFSET = 30
_LARGE_BYTES = 16 << 20


def is_archive(path: PathName) -> bool:
    """Whether the file starts as ours do, be the rest of it whole or not."""
    with reported(path), open(path, "rb") as stream:
        start = stream.read(_ZIP_NAME_OFFSET + len(_MANIFEST))
    return start.startswith(b"PK") and start[_ZIP_NAME_OFFSET:] == _MANIFEST.encode()


def archive_kind(path: PathName) -> str | None:
    """`world`, `space` and so on, or None for a file that is not one of ours."""
    if not is_archive(path):
        return None
    with refusing_damage(path), zipfile.ZipFile(path) as archive:
        return str(json.decode(archive.read(_MANIFEST))["kind"])


def check_output(path: PathName, kind: str) -> None:
    """Refuse to replace anything but an earlier file of this kind. Call it before long work."""
    if is_vacant(path):
        return
    try:
        found = archive_kind(path)
    except DenotaError:
        found = None
    if found != kind:
        raise DenotaError(
            f"it exists and is not a Denota {kind}; remove it or choose another name", path
        )


def save_archive(
    path: PathName, kind: str, version: int, header: Mapping[str, Any], members: Mapping[str, Any]
) -> None:
    """Write arrays as `.npy` and all other members as JSON. Equal contents give equal bytes."""
    import numpy as np  # late, so that a command can check its output before NumPy has loaded

    check_output(path, kind)
    manifest = {"kind": kind, "format": version, **header}
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.encode(manifest))
        for name, member in members.items():
            if isinstance(member, np.ndarray):
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as part:
                    np.lib.format.write_array(part, member, allow_pickle=False)
            else:
                archive.writestr(zipfile.ZipInfo(f"{name}.json"), json.encode(member))


class Archive(Mapping[str, Any]):
    """A saved file's members, each read on first use.

    They all come from the version that was opened, though another takes its place on disk.
    """

    def __init__(self, path: PathName, kind: str, version: int) -> None:
        self.path = path
        self._loaded: dict[str, Any] = {}
        self._lock = threading.Lock()
        check_input(path)
        if not is_archive(path):
            raise DenotaError(f"this is not a Denota {kind}", path)
        with refusing_damage(path):
            # Holding a large file open saves reading it all, but Windows could not then replace it.
            held = os.name == "posix" and os.path.getsize(path) > _LARGE_BYTES
            self._zip = zipfile.ZipFile(path if held else io.BytesIO(Path(path).read_bytes()))
            self.header: dict[str, Any] = json.decode(self._zip.read(_MANIFEST))
            found, saved_version = self.header["kind"], int(self.header["format"])
            for member in self._zip.infolist():  # a damaged name would pass for an absent member
                self._zip.open(member).close()
        if found != kind:
            raise DenotaError(f"this is a Denota {found}, not a {kind}", path)
        if saved_version > version:
            raise DenotaError(
                f"a newer Denota saved this {kind} (format {saved_version}; this one reads up to "
                f"{version}). Upgrade Denota to open it",
                path,
            )
        names = [name for name in self._zip.namelist() if name != _MANIFEST]
        self._files = {name.rpartition(".")[0]: name for name in names}

    def __getitem__(self, name: str) -> Any:
        import numpy as np

        file = self._files[name]
        with self._lock:
            if name not in self._loaded:
                with refusing_damage(self.path), self._zip.open(file) as part:
                    if file.endswith(".npy"):
                        member = np.lib.format.read_array(part, allow_pickle=False)
                        part.read()  # the CRC is checked at the end of the member
                    else:
                        member = json.decode(part.read())
                self._loaded[name] = member
            return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)
