"""What `static/js/engine/worker.js` loads: the runtimes, the libraries and Denota itself."""

import re
import tarfile
from pathlib import Path
from zipfile import ZipFile

import denota
from denota.files.resources import GRAMMAR, PROLOG
from denota.web.publishing import runtimes
from denota.web.publishing.archives import Files, compiled, files_in, zipped

_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_STANDARD_LIBRARY = "python_stdlib.zip"
_SWIPL = {
    "dist/swipl/swipl-web.js": "swipl.js",
    "dist/swipl/swipl-web.wasm": "swipl.wasm",
    "dist/swipl/swipl-web.data": "swipl.data",
    "LICENSE.txt": "swipl-licence.txt",
}
_NOT_FOR_A_BROWSER = re.compile(r"__pycache__|^denota/(cli|web/(static|serving|publishing))/")
_NOT_NEEDED_TO_RUN = re.compile(r"/(tests|testing|include|f2py)/|(/|\.(pyi|a|so\.[0-9.]+))$")


def engine_files() -> dict[str, bytes]:
    """Scripts end in .js, since some hosts serve .mjs as a type that no browser runs."""
    pyodide = _members(runtimes.PYODIDE, *_PYODIDE, _STANDARD_LIBRARY)
    swipl = {_SWIPL[name]: data for name, data in _members(runtimes.SWIPL, *_SWIPL).items()}
    swipl["swipl.js"] += b"\nexport default SWIPL;\n"
    archives = {
        _STANDARD_LIBRARY: pyodide[_STANDARD_LIBRARY],
        "libraries.zip": zipped(file for one in runtimes.LIBRARIES for file in _wheel(one)),
        "prover.zip": zipped(_wheel(runtimes.PROVER)),
        "denota.zip": zipped(_own_files()),
    }
    python = {name.replace(".mjs", ".js"): pyodide[name] for name in _PYODIDE}
    return python | swipl | compiled(archives, pyodide)


def _members(package: runtimes.Package, *names: str) -> dict[str, bytes]:
    found = {}
    with tarfile.open(runtimes.fetch(package), "r|gz") as archive:
        for member in archive:
            name = member.name.removeprefix("package/")
            if name in names and (stream := archive.extractfile(member)):
                found[name] = stream.read()
    return {name: found[name] for name in names}


def _wheel(package: runtimes.Package) -> Files:
    with ZipFile(runtimes.fetch(package)) as wheel:
        names = [name for name in wheel.namelist() if not _NOT_NEEDED_TO_RUN.search(name)]
        return [(name, wheel.read(name)) for name in names]


def _own_files() -> Files:
    package = Path(denota.__file__).parent
    folders = {"denota": package, "denota/grammar": GRAMMAR, "denota/prolog": PROLOG}
    own = {name: data for at, path in folders.items() for name, data in files_in(path, at)}
    return [(name, data) for name, data in own.items() if not _NOT_FOR_A_BROWSER.search(name)]
