"""The published folder: the page, the runtimes, and Denota itself with the packed contents."""

import hashlib
import html
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED

from denota import DenotaError, LimitError
from denota.files.disk import reported
from denota.web.contents import Contents, check_complete
from denota.web.page import STATIC, security_policy, setup
from denota.web.photographs import Photographs
from denota.web.publishing.archives import files_in, zipped
from denota.web.publishing.engine import engine_files

# With the runtimes, this keeps a first visit under 25 MB.
MOST_CONTENT_BYTES = 5_000_000
_LISTING = "denota-files.txt"


def check_site_folder(target: Path) -> None:
    """Refuse to replace anything but an earlier site."""
    with reported(target, "write"):
        if target.exists() and not (target / _LISTING).is_file() and any(target.iterdir()):
            raise DenotaError("it holds files that Denota did not publish; name another", target)


def write_site(target: Path, folder: Path, contents: Contents, photographs: Photographs) -> int:
    """Publish the `contents` that are packed in `folder`. Returns the site's size in bytes."""
    packed = zipped(files_in(folder, "contents"), ZIP_DEFLATED)
    if len(packed) > MOST_CONTENT_BYTES:
        raise LimitError(
            f"this world is too large for a browser: {len(packed) / 1e6:.1f} MB, where "
            f"{MOST_CONTENT_BYTES / 1e6:g} MB is the most. Publish a part of it, made by "
            "`denota sample WORLD --size 2000 -o small.world`"
        )
    check_complete(folder, contents)
    files, parts = dict(files_in(STATIC, "static")), {}
    for name, data in (engine_files() | {"contents.zip": packed}).items():
        # Named by its content, so that no cache can mix two versions of a site.
        address = f"runtimes/{hashlib.sha256(data).hexdigest()[:10]}-{name}"
        files[address], parts[name] = data, {"address": address, "bytes": len(data)}
    policy = html.escape(security_policy(photographs))
    head = f'<head>\n  <meta http-equiv="Content-Security-Policy" content="{policy}">'
    files["index.html"] = files.pop("static/index.html").replace(b"<head>", head.encode())
    files["setup.json"] = setup(contents, photographs, parts)
    with reported(target, "write"):
        return _replace(target, files, photographs.files)


def _replace(target: Path, files: dict[str, bytes], copies: dict[str, Path]) -> int:
    """Only the files of an earlier site go, and only once all the new ones are written."""
    listing = target / _LISTING
    earlier = set(listing.read_text("utf-8").splitlines()) if listing.is_file() else set()
    names = [*copies, *files]
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".denota-", dir=target.parent) as draft:
        for name in names:
            path = Path(draft, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[name] if name in files else copies[name].read_bytes())
        target.mkdir(exist_ok=True)
        listing.write_text("".join(f"{name}\n" for name in sorted({*names, *earlier})), "utf-8")
        for name in names:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(Path(draft, name), target / name)
    for path in [path for path in target.rglob("*") if path.is_file()]:
        if path.relative_to(target).as_posix() in earlier.difference(names):
            path.unlink()
    listing.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")
    return sum(os.path.getsize(target / name) for name in names)
