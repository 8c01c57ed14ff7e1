"""Where scenes' photographs are: in the user's folder, or at addresses that the world gives."""

import os
import re
from pathlib import Path, PurePosixPath

from denota import DenotaError, World

_SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".webp")
_HOST = re.compile(r"https?://([a-z0-9.-]+(?::[0-9]+)?)/", re.IGNORECASE)


class Photographs:
    def __init__(self, world: World, folder: Path | None) -> None:
        if folder is not None and not folder.is_dir():
            raise DenotaError("there is no such folder of images", folder)
        by_stem = {
            os.path.splitext(name)[0]: Path(parent, name).absolute()
            for parent, _, names in (os.walk(folder) if folder else ())
            for name in names
            if name.lower().endswith(_SUFFIXES)
        }
        self.files: dict[str, Path] = {}
        """By the address that the page asks for, which is a number and so can spell no path."""
        self.addresses: dict[str, str] = {}
        """By situation."""
        self.hosts: set[str] = set()
        """The only other hosts from which the page may load an image."""
        for situation in world.facts.situations:
            image = world.facts.image(situation)
            url = (image and image.url) or ""
            if host := _HOST.match(url):
                self.hosts |= {f"http://{host[1]}", f"https://{host[1]}"}
            if by_stem and (file := by_stem.get(situation) or by_stem.get(PurePosixPath(url).stem)):
                address = f"photographs/{len(self.files)}{file.suffix.lower()}"
                self.files[address], self.addresses[situation] = file, address
