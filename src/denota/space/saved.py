"""The saved space: each block's raw counts and fitted transforms, and where it came from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from denota.files.archive import Archive, save_archive
from denota.files.disk import PathName
from denota.space.blocks import BLOCK_KINDS, Block

KIND = "space"
FORMAT = 1


def save(
    path: PathName,
    blocks: Sequence[Block],
    about: Mapping[str, Any],
    world: Mapping[str, Any] | None,
) -> None:
    header = {"blocks": [block.header for block in blocks], "about": about, "world": world}
    members = {
        f"{number}/{name}": _compact(member)
        for number, block in enumerate(blocks)
        for name, member in block.members.items()
    }
    save_archive(path, KIND, FORMAT, header, members)


def load(path: PathName) -> tuple[list[Block], dict[str, Any], dict[str, Any] | None]:
    """The blocks, `about` and the record of the world. Arrays are read as they are needed."""
    archive = Archive(path, KIND, FORMAT)
    blocks = [
        BLOCK_KINDS[header["kind"]](header, _Folder(archive, f"{number}/"))
        for number, header in enumerate(archive.header["blocks"])
    ]
    return blocks, archive.header["about"], archive.header["world"]


def _compact(member: Any) -> Any:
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
