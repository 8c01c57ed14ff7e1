"""Telling a source's format, and handing it to its reader."""

import io
import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from denota.errors import DenotaError
from denota.files.conllu import is_conllu, read_sentences
from denota.files.delimited import parse_table
from denota.files.disk import PathName
from denota.files.streams import Stream
from denota.world.aliases import read_aliases
from denota.world.builder import Builder
from denota.world.facts import Facts
from denota.world.labels import tidy
from denota.world.options import ImportOptions
from denota.world.readers.frames import frame_as_table
from denota.world.readers.relations import Meanings

if TYPE_CHECKING:
    from denota.world.readers.spreadsheets import Spreadsheets

_SUFFIXES = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "JSON"),
    **dict.fromkeys((".csv", ".tsv"), "spreadsheet"),
    ".parquet": "Parquet",
    ".val": "valuation",
    ".conllu": "CoNLL-U",
    ".pl": "Prolog",
    ".nt": "N-Triples",
    ".ttl": "Turtle",
}
_TABLES = {"spreadsheet", "data frame", "Parquet"}
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_TURTLE = re.compile(r"^\s*(@?(prefix\s+\S*:|base)\s*<|<\w+:\S*>\s+<\w+:)", re.I | re.MULTILINE)
_VALUATION = re.compile(r"^[^\S\n]*(?!')[^\s(){},=#%]+\s*=+>[^(\n]*(\{|$)", re.MULTILINE)
_CONTENT = re.compile(r"^[^\S\n]*+(?![#%]|//)(\S.*)", re.MULTILINE)
# Cells with no fact among them. Between tabs an id may hold brackets, as `Queen_(band)` does.
_ROW = re.compile(r"[^\t]+\t[^\t(\[]+\t.+|[^(\[]+[,;|\t][^(\[]+")
_THREE_WORDS = re.compile(r"[^\s(\[<]+( [^\s(\[#%]+){2}\s*")
_FEW_LINES = 2


class _Gatherer(Protocol):
    """A reader that needs all its files before it can give the builder their facts."""

    def finish(self) -> None: ...


_G = TypeVar("_G", bound=_Gatherer)


class Import:
    """Sources on their way into one world. Each reader is imported only when it is needed."""

    def __init__(
        self, aliases: PathName | None = None, options: ImportOptions | None = None
    ) -> None:
        self._builder = Builder(None if aliases is None else read_aliases(aliases))
        self._options = options or ImportOptions()
        self._meanings = Meanings(self._options)
        self._builder.is_graph = self._meanings.make_a_graph
        self._builder.nouns = self._options.nouns
        self._gatherers: dict[object, Any] = {}

    def add_facts(self, facts: Facts, name: str) -> None:
        from denota.world.readers.saved_worlds import add_facts

        add_facts(facts, self._builder)
        self._count(name, "saved world")

    def add_wordnet(self, path: PathName) -> None:
        from denota.world.readers.wordnet import read_wordnet

        read_wordnet(path, self._builder)
        self._count(os.path.normpath(path), "WordNet")

    def add_frame(self, frame: Any, name: str) -> None:
        self._spreadsheets().add(*frame_as_table(frame, name))
        self._count(name, "data frame")

    def add_text(self, text: str, name: str) -> None:
        """Typed text. A line with no fact in it is then a slip, and no row of a table."""
        self.add_stream(Stream(name, io.BytesIO(text.encode(errors="surrogatepass"))), True)

    def add_stream(self, stream: Stream, is_typed: bool = False) -> None:
        builder, name = self._builder, stream.name
        kind = _format(stream, self._options, is_typed)
        if kind == "Parquet":
            self._add_parquet(stream)
        elif kind == "JSON":
            self._add_scene_graphs(stream.read(), name)
        elif kind == "spreadsheet":
            from denota.world.readers.headings import KNOWN_HEADINGS

            self._spreadsheets().add(parse_table(stream.text(), name, 3, KNOWN_HEADINGS))
        elif kind == "valuation":
            from denota.world.readers.valuations import read_valuation

            read_valuation(stream.text(), name, builder)
        elif kind == "CoNLL-U":
            from denota.world.readers.treebanks import Treebanks

            self._gatherer(Treebanks).add(read_sentences(stream.lines(), name))
        elif kind == "Prolog":
            from denota.world.readers.prolog_facts import read_prolog_facts

            read_prolog_facts(stream.text(), name, builder, self._meanings)
        elif kind in ("N-Triples", "Turtle"):
            from denota.world.readers.rdf import Graphs

            self._gatherer(Graphs, self._meanings).add(bytes(stream.read()), name)
        else:
            from denota.world.readers.logical_forms import read_logical_forms

            read_logical_forms(stream.blocks(), name, builder, self._options.local_ids)
        self._count(name, kind)

    def finish(self) -> Facts:
        builder, kinds = self._builder, {kind for _, kind in self._builder.tally.files}
        names = ", ".join(name for name, _ in builder.tally.files)
        if self._options.columns and not kinds & _TABLES:
            raise DenotaError("--columns is for tables, and this is none", names)
        if self._options.local_ids and "saved world" in kinds:
            raise DenotaError("a saved world's ids cannot be made local; import its sources", names)
        while self._gatherers:
            self._gatherers.popitem()[1].finish()
        self._meanings.check()
        for relation, count in self._meanings.assumed.items():
            builder.tally.kept[f"`{tidy(relation)}` as a relation, and as a taxonomy too"] += count
        builder.is_graph |= self._meanings.found_a_graph and kinds <= {*_TABLES, "Prolog"}
        facts = builder.build()
        if not (len(facts.entities) or facts.values) and (skipped := facts.summary["skipped"]):
            reasons = "; ".join(f"{why}: {count:,}" for why, count in skipped.items())
            if kinds == {"JSON"}:
                from denota.world.readers.json_records import other_layout

                raise other_layout(reasons, names)
            raise DenotaError(f"nothing in it could be read ({reasons})", names)
        return facts

    def _add_scene_graphs(self, data: bytearray, name: str) -> None:
        from denota.world.readers.json_records import read_records
        from denota.world.readers.scene_graphs import SceneGraphs

        self._gatherer(SceneGraphs).add(read_records(data, name, self._builder.tally))

    def _add_parquet(self, stream: Stream) -> None:
        """Scene graphs, less the photograph that Hugging Face's loader adds; or a flat table."""
        import polars as pl

        try:
            rows = pl.scan_parquet(io.BytesIO(stream.read()))
            schema = rows.collect_schema()
            if any(kind.is_nested() for kind in schema.values()) or "url" in schema:
                text = rows.drop("image", strict=False).collect().write_json()
                self._add_scene_graphs(bytearray(text.encode()), stream.name)
            else:
                self._spreadsheets().add(*frame_as_table(rows.collect(), stream.name))
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise DenotaError(f"this Parquet file cannot be read ({error})", stream.name) from None

    def _spreadsheets(self) -> "Spreadsheets":
        from denota.world.readers.spreadsheets import Spreadsheets

        return self._gatherer(Spreadsheets, self._options, self._meanings)

    def _gatherer(self, kind: Callable[..., _G], *arguments: object) -> _G:
        if kind not in self._gatherers:
            self._gatherers[kind] = kind(self._builder, *arguments)
        gatherer: _G = self._gatherers[kind]
        return gatherer

    def _count(self, name: str, kind: str) -> None:
        self._builder.tally.files.append((os.path.basename(name), kind))


def _format(stream: Stream, options: ImportOptions, is_typed: bool) -> str:
    if stream.suffix in _SUFFIXES and (stream.suffix, options.format) != (".pl", 1):
        return _SUFFIXES[stream.suffix]
    beginning = stream.head.decode("utf-8-sig", "replace").replace("\r", "\n")
    if _JSON.match(beginning):
        return "JSON"
    if is_conllu(beginning):
        return "CoNLL-U"
    if _TURTLE.search(beginning):
        return "Turtle"
    if _VALUATION.search(beginning):
        return "valuation"
    is_table = _is_table(beginning) or (options.columns and "(" not in beginning)
    return "spreadsheet" if is_table and not is_typed else "logical forms"


def _is_table(beginning: str) -> bool:
    """Whether most lines are rows. A line or two of three words may be any text."""
    lines = [line[:1000] for line in _CONTENT.findall(beginning)]
    shapes = [_ROW, _THREE_WORDS] if len(lines) > _FEW_LINES else [_ROW]
    return any(2 * sum(map(bool, map(shape.fullmatch, lines))) > len(lines) for shape in shapes)
