"""The saved world: a `Facts` in an archive."""

from denota.errors import DenotaError
from denota.files.archive import Archive, save_archive
from denota.files.disk import PathName
from denota.world.facts import Facts
from denota.world.migration import from_format_1

KIND = "world"
FORMAT = 2

_NUMBERINGS = [
    f"{sort}.{part}"
    for sort in ("entities", "situations", "labels")
    for part in ("numbers", "texts")
]


def save_facts(facts: Facts, path: PathName) -> None:
    """Write the world whole or not at all, replacing nothing but an earlier saved world."""
    header = {"digest": facts.digest, "summary": facts.summary, "members": sorted(facts.members)}
    save_archive(path, KIND, FORMAT, header, facts.members)


def open_facts(path: PathName) -> Facts:
    """A saved world, whose tables are read as they are needed."""
    archive = Archive(path, KIND, FORMAT)
    digest, summary = archive.header.get("digest"), archive.header.get("summary")
    # A table that went missing would otherwise pass for an empty one.
    whole = archive.header.get("members") == sorted(archive) and set(_NUMBERINGS) <= set(archive)
    if not (whole and isinstance(digest, str) and isinstance(summary, dict)):
        raise DenotaError("this file is damaged or cut short (a part is missing)", path)
    if archive.header["format"] == 1:
        return from_format_1(Facts(archive, digest, summary))
    return Facts(archive, digest, summary)
