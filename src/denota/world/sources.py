"""From the names of files, and from data frames, to a world."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from denota.errors import DenotaError
from denota.files.archive import check_output, is_archive
from denota.files.disk import PathName
from denota.files.resources import DATA
from denota.files.spreadsheet import is_frame
from denota.world.facts import Facts
from denota.world.options import ImportOptions
from denota.world.saved import KIND, open_facts

Source = PathName | Any
"""A file, `example`, the name of a downloaded data set, or a pandas or Polars frame."""


def read_facts(
    sources: Source | Iterable[Source],
    aliases: PathName | None = None,
    options: ImportOptions | None = None,
) -> Facts:
    """One world from any mix of sources."""
    found = source_files(sources)
    is_as_saved = aliases is None and options in (None, ImportOptions())
    if len(found) == 1 and is_as_saved and is_saved(found[0]):
        return open_facts(found[0])
    # Imported here, so that opening a saved world waits for no reader.
    from denota.files.streams import open_streams
    from denota.world.readers.formats import Import

    reading = Import(aliases, options)
    for number, source in enumerate(found, 1):
        if is_frame(source):
            reading.add_frame(source, f"data frame {number}")
        elif is_saved(source):
            reading.add_facts(open_facts(source), os.fspath(source))
        elif _is_wordnet(source):
            reading.add_wordnet(source)
        else:
            for stream in open_streams(source):
                if not stream.head:
                    raise DenotaError("it is empty", stream.name)
                reading.add_stream(stream)
    return reading.finish()


def check_world_output(output: PathName, sources: Source | Iterable[Source]) -> None:
    """Refuse to replace anything but a saved world, or one that the new world comes from."""
    check_output(output, KIND)
    for source in source_files(sources):
        with suppress(OSError):
            if not is_frame(source) and os.path.samefile(source, output):
                raise DenotaError("it is one of the sources; choose another name", output)


def facts_from_text(text: str, name: str = "<text>") -> Facts:
    """A world from logical forms, or a valuation, in a string."""
    from denota.world.readers.formats import Import

    reading = Import()
    reading.add_text(text, name)
    return reading.finish()


def listed_sources(sources: Source | Iterable[Source]) -> list[Source]:
    """A source or a list of them, or several of either, as one list."""
    found = [source for each in _items(sources) for source in _items(each)]
    for source in found:
        if not (isinstance(source, str | os.PathLike) or is_frame(source)):
            cause = "a source is a file's name or a pandas or Polars DataFrame, not "
            raise DenotaError(f"{cause}{type(source).__name__}; put rows of facts in a DataFrame")
    return found


def source_files(sources: Source | Iterable[Source]) -> list[Source]:
    """The files and frames that some sources stand for. A file wins over a data set of its name."""
    if not (given := listed_sources(sources)):
        raise DenotaError("a world needs at least one source")
    return [each for source in given for each in _files(source)]


def is_saved(source: Source) -> bool:
    # Looking into a pipe would use its first bytes up.
    return not is_frame(source) and os.path.isfile(source) and is_archive(source)


def _items(given: Any) -> Iterable[Any]:
    is_one = isinstance(given, str | bytes | Mapping) or is_frame(given)
    return given if isinstance(given, Iterable) and not is_one else [given]


def _is_wordnet(path: PathName) -> bool:
    from denota.world.readers.wordnet_database import is_wordnet

    return is_wordnet(path)


def _files(source: Source) -> list[Source]:
    if isinstance(source, str) and not os.path.isfile(source):
        if source == "example":
            return [DATA / "example.txt"]
        from denota.files.catalogue import is_data_set
        from denota.files.downloads import downloaded_files

        if is_data_set(source, "world"):
            return list(downloaded_files(source))
    if not is_frame(source) and os.path.isdir(source) and not _is_wordnet(source):
        raise DenotaError(
            f"this is a folder; name its files, as in {Path(source, '*.json')}", source
        )
    return [source]
