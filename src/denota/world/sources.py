"""From the names of files to a world."""

import io
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from denota.errors import DenotaError
from denota.files.archive import check_output, is_archive
from denota.files.disk import PathName
from denota.files.resources import DATA
from denota.world.facts import Facts
from denota.world.saved import KIND, open_facts, save_facts


def read_facts(sources: PathName | Sequence[PathName], aliases: PathName | None = None) -> Facts:
    """One world from saved worlds, source files, `example` and downloaded data sets' names."""
    paths = source_files(sources)
    if len(paths) == 1 and aliases is None and is_saved(paths[0]):
        return open_facts(paths[0])
    # Imported here, so that opening a saved world waits for no reader.
    from denota.files.streams import open_streams
    from denota.world.readers.formats import Import

    reading = Import(aliases)
    for path in paths:
        if is_saved(path):
            reading.add_facts(open_facts(path), os.fspath(path))
        else:
            for stream in open_streams(path):
                if not stream.head:
                    raise DenotaError("it is empty", stream.name)
                reading.add_stream(stream)
    return reading.finish()


def import_world(
    sources: Sequence[PathName], output: PathName, aliases: PathName | None = None
) -> Facts:
    """Read the sources and save their world. An output that cannot be had is refused first."""
    check_world_output(output, sources)
    facts = read_facts(sources, aliases)
    save_facts(facts, output)
    return facts


def check_world_output(output: PathName, sources: PathName | Sequence[PathName]) -> None:
    """Refuse to replace anything but a saved world, or one that the new world comes from."""
    check_output(output, KIND)
    for path in source_files(sources):
        with suppress(OSError):
            if os.path.samefile(path, output):
                raise DenotaError("it is one of the sources; choose another name", output)


def facts_from_text(text: str, name: str = "<text>") -> Facts:
    """A world from logical forms, or a valuation, in a string."""
    from denota.files.streams import Stream
    from denota.world.readers.formats import Import

    reading = Import()
    reading.add_stream(Stream(name, io.BytesIO(text.encode(errors="surrogatepass"))))
    return reading.finish()


def source_files(sources: PathName | Sequence[PathName]) -> list[PathName]:
    """The files that some sources stand for. A file wins over a data set of its name."""
    names = [sources] if isinstance(sources, str | os.PathLike) else sources
    if not names:
        raise DenotaError("a world needs at least one source")
    return [path for name in names for path in _files(name)]


def is_saved(path: PathName) -> bool:
    # Looking into a pipe would use its first bytes up.
    return os.path.isfile(path) and is_archive(path)


def _files(source: PathName) -> Sequence[PathName]:
    if isinstance(source, str) and not os.path.isfile(source):
        if source == "example":
            return [DATA / "example.txt"]
        from denota.files.catalogue import is_data_set
        from denota.files.downloads import downloaded_files

        if is_data_set(source, "world"):
            return downloaded_files(source)
    if os.path.isdir(source):
        raise DenotaError(
            f"this is a folder; name its files, as in {Path(source, '*.json')}", source
        )
    return [source]
