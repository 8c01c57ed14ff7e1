"""Zips for the browser. Their Python is compiled beforehand, which halves the page's start."""

import hashlib
import io
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_STORED, ZipFile, ZipInfo

from denota import DenotaError
from denota.files.disk import replacing
from denota.files.resources import cache_folder

Files = Iterable[tuple[str, bytes]]

_COMPILER = Path(__file__).with_name("compile.mjs")


def files_in(folder: Path, prefix: str) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return [
        (f"{prefix}/{path.relative_to(folder).as_posix()}", path.read_bytes()) for path in paths
    ]


def zipped(files: Files, compression: int = ZIP_STORED) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, data in files:
            archive.writestr(ZipInfo(name), data, compression)
    return stream.getvalue()


def compiled(archives: dict[str, bytes], pyodide: dict[str, bytes]) -> dict[str, bytes]:
    """The zips with bytecode for source. Only `pyodide` can make it, so Node.js runs that."""
    maker = hashlib.sha256(b"".join([_COMPILER.read_bytes(), *pyodide.values()])).digest()
    kept = {
        name: cache_folder("runtimes") / f"{hashlib.sha256(maker + data).hexdigest()[:24]}-{name}"
        for name, data in archives.items()
    }
    if missing := [name for name, path in kept.items() if not path.is_file()]:
        with TemporaryDirectory() as folder:
            copies = {f"own-{name}": archives[name] for name in missing}
            for name, data in (pyodide | copies).items():
                Path(folder, name).write_bytes(data)
            _run_compiler(folder, copies)
            for name, copy in zip(missing, copies, strict=True):
                with replacing(kept[name]) as stream:
                    stream.write(Path(folder, copy).read_bytes())
    return {name: path.read_bytes() for name, path in kept.items()}


def _run_compiler(folder: str, names: Iterable[str]) -> None:
    if not (node := shutil.which("node")):
        raise DenotaError("publishing needs Node.js, to compile Python for the browser; install it")
    done = subprocess.run(
        [node, _COMPILER, *names], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-12:])
        raise DenotaError(f"Node.js could not run Pyodide; is it version 18 or later?\n{said}")
