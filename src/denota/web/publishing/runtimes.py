"""Python, Prolog and their libraries for the browser: pinned, fetched once, and checked."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from denota import DenotaError
from denota.files.disk import replacing
from denota.files.resources import cache_folder


class Package(NamedTuple):
    requirement: str
    """As npm spells it (`name@version`), or as pip does (`name==version`)."""
    sha256: str


PYODIDE = Package(
    "pyodide@314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
SWIPL = Package(
    "swipl-wasm@8.0.5", "989e5a69367268a85843cc02f8113db5f437e9cd77f5cada29501670a03554c0"
)
LIBRARIES = (
    Package("numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Package("msgspec==0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Package("lark==1.3.1", "c629b661023a014c37da873b4ff58a817398d12635d3bbb2c5a03be7fe5d1e12"),
)
PROVER = Package(
    "z3-solver==5.3.3.0", "9381d9516345f53b21a8f4df243c5d608e9625aac658c3fb3975457bad260f60"
)
# The wheels must be those built for this Pyodide.
_WHEELS = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]


def fetch(package: Package) -> Path:
    """The package's archive. npm and pip get it from wherever they are set up to look."""
    path = cache_folder("runtimes") / package.requirement
    if path.is_file() and _digest(path.read_bytes()) == package.sha256:
        return path
    with TemporaryDirectory() as folder:
        done = subprocess.run(
            _command(package), cwd=folder, capture_output=True, text=True, errors="replace"
        )
        files = list(Path(folder).iterdir())
        if done.returncode or len(files) != 1:
            said = "\n".join(done.stderr.strip().splitlines()[-6:])
            raise DenotaError(f"{package.requirement} could not be fetched:\n{said}")
        data = files[0].read_bytes()
    if _digest(data) != package.sha256:
        raise DenotaError(f"the {package.requirement} that was fetched has the wrong SHA-256")
    with replacing(path) as stream:
        stream.write(data)
    return path


def _command(package: Package) -> list[str]:
    if "==" in package.requirement:
        return [sys.executable, "-m", "pip", "download", "--no-deps", *_WHEELS, package.requirement]
    if not (npm := shutil.which("npm")):
        raise DenotaError(f"publishing needs npm, to fetch {package.requirement}; install Node.js")
    return [npm, "pack", "--ignore-scripts", package.requirement]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
