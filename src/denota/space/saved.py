"""The saved space: each block's raw counts and fitted transforms, and where it came from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from denota.files.archive import Archive, save_archive
from denota.files.disk import PathName
from denota.space.blocks import BLOCK_KINDS, Block

KIND = "space"
FORMAT = 2

Record = dict[str, Any]
"""A world's hash, and the way to its files."""


def save(
    path: PathName, blocks: Sequence[Block], about: Mapping[str, Any], worlds: Sequence[Record]
) -> None:
    """`worlds` has a record for each block, or is empty."""
    header = {"blocks": [block.header for block in blocks], "about": about, "worlds": worlds}
    members = {
        f"{number}/{name}": _compact(member)
        for number, block in enumerate(blocks)
        for name, member in block.members.items()
    }
    save_archive(path, KIND, FORMAT, header, members)


def load(path: PathName) -> tuple[list[Block], dict[str, Any], list[Record]]:
    """What `save` was given. Arrays are read as they are needed."""
    archive = Archive(path, KIND, FORMAT)
    if archive.header["format"] == 1:
        _migrate_format_1(archive.header)
    blocks = [
        BLOCK_KINDS[header["kind"]](header, _Folder(archive, f"{number}/"))
        for number, header in enumerate(archive.header["blocks"])
    ]
    return blocks, archive.header["about"], archive.header["worlds"]


def _migrate_format_1(header: dict[str, Any]) -> None:
    """It had one world for all blocks, and its rules may rely on that format's reading of names."""
    world = header.pop("world")
    header["worlds"] = [world] * len(header["blocks"]) if world else []
    for block in header["blocks"]:
        for rule_file in block.get("rules", ()):
            rule_file["format"] = 1


def _compact(member: Any) -> Any:
    """Counts and positions, in the narrowest type that holds them."""
    if isinstance(member, np.ndarray) and member.dtype.kind == "i" and member.min(initial=0) == 0:
        return member.astype(np.min_scalar_type(member.max(initial=0)))
    return member


class _Folder(Mapping[str, Any]):
    """The members of an archive whose names start alike."""

    def __init__(self, archive: Archive, prefix: str) -> None:
        self._archive = archive
        self._names = {
            name.removeprefix(prefix): name for name in archive if name.startswith(prefix)
        }

    def __getitem__(self, name: str) -> Any:
        return self._archive[self._names[name]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
