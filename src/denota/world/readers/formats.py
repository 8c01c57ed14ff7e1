"""Telling a source's format, and handing it to its reader."""

import os

from denota.files import PathName
from denota.streams import Stream
from denota.world.aliases import read_aliases
from denota.world.builder import Builder
from denota.world.facts import Facts
from denota.world.readers.logical_forms import read_logical_forms


class Import:
    def __init__(self, aliases: PathName | None = None) -> None:
        self._builder = Builder(None if aliases is None else read_aliases(aliases))

    def add_stream(self, stream: Stream) -> None:
        notation = read_logical_forms(stream.blocks(), stream.name, self._builder)
        self._builder.tally.files.append((os.path.basename(stream.name), notation))

    def finish(self) -> Facts:
        return self._builder.build()
