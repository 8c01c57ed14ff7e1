"""Telling a source's format, and handing it to its reader."""

import io
import os
import re
from functools import cached_property
from typing import TYPE_CHECKING

from denota.errors import DenotaError
from denota.files.conllu import is_conllu, read_sentences
from denota.files.disk import PathName
from denota.files.streams import Stream
from denota.world.aliases import read_aliases
from denota.world.builder import Builder
from denota.world.facts import Facts
from denota.world.readers.logical_forms import read_logical_forms
from denota.world.readers.saved_worlds import add_facts
from denota.world.readers.spreadsheets import has_header, read_spreadsheet
from denota.world.readers.treebanks import Treebanks

if TYPE_CHECKING:
    from denota.world.readers.scene_graphs import SceneGraphs

_SUFFIXES = {
    ".json": "JSON",
    ".jsonl": "JSON",
    ".ndjson": "JSON",
    ".parquet": "Parquet",
    ".val": "valuation",
    ".conllu": "CoNLL-U",
    ".csv": "spreadsheet",
    ".tsv": "spreadsheet",
}
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_VALUATION = re.compile(r"^[^\S\n]*(?!')[^\s(){},=#%]+\s*=+>[^(\n]*(\{|$)", re.MULTILINE)


class Import:
    """Sources on their way into one world."""

    def __init__(self, aliases: PathName | None = None) -> None:
        self._builder = Builder(None if aliases is None else read_aliases(aliases))
        self._treebanks = Treebanks(self._builder)

    def add_facts(self, facts: Facts, name: str) -> None:
        add_facts(facts, self._builder)
        self._builder.tally.files.append((os.path.basename(name), "saved world"))

    def add_stream(self, stream: Stream) -> None:
        builder, name, kind = self._builder, stream.name, _format(stream)
        if kind in ("JSON", "Parquet"):
            from denota.world.readers.json_records import read_records

            data = stream.read() if kind == "JSON" else _json_rows(stream)
            self._scene_graphs.add(read_records(data, name, builder.tally))
        elif kind == "valuation":
            from denota.world.readers.valuations import read_valuation

            read_valuation(stream.text(), name, builder)
        elif kind == "CoNLL-U":
            self._treebanks.add(read_sentences(stream.lines(), name))
        elif kind == "spreadsheet":
            read_spreadsheet(stream.text(), name, builder)
        else:
            read_logical_forms(stream.blocks(), name, builder)
        builder.tally.files.append((os.path.basename(name), kind))

    def finish(self) -> Facts:
        self._treebanks.finish()
        if "_scene_graphs" in vars(self):
            self._scene_graphs.finish()
        facts = self._builder.build()
        if not len(facts.entities) and (skipped := facts.summary["skipped"]):
            reasons = "; ".join(f"{why}: {count:,}" for why, count in skipped.items())
            names = ", ".join(name for name, _ in self._builder.tally.files)
            raise DenotaError(f"nothing in it could be read ({reasons})", names)
        return facts

    @cached_property
    def _scene_graphs(self) -> "SceneGraphs":
        from denota.world.readers.scene_graphs import SceneGraphs

        return SceneGraphs(self._builder)


def _format(stream: Stream) -> str:
    if stream.suffix in _SUFFIXES:
        return _SUFFIXES[stream.suffix]
    beginning = stream.head.decode("utf-8-sig", "replace").replace("\r", "\n")
    if _JSON.match(beginning):
        return "JSON"
    if is_conllu(beginning):
        return "CoNLL-U"
    if _VALUATION.search(beginning):
        return "valuation"
    return "spreadsheet" if has_header(beginning) else "logical forms"


def _json_rows(stream: Stream) -> bytearray:
    """A Parquet file's rows as JSON, less the photograph that Hugging Face's loader adds."""
    import polars as pl

    try:
        rows = pl.scan_parquet(io.BytesIO(stream.read())).drop("image", strict=False).collect()
        return bytearray(rows.write_json().encode())
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise DenotaError(f"this Parquet file cannot be read ({error})", stream.name) from None
