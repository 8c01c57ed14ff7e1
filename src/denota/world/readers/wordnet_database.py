"""WordNet's database files, parsed by NLTK into plain records."""

import gc
import io
import os
import re
import tempfile
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from denota.errors import DenotaError
from denota.files.disk import PathName, check_input, refusing_damage, reported
from denota.files.progress import progress
from denota.files.resources import DATA

_PARTS = ("noun", "verb", "adj", "adv")
_FILES = (
    "lexnames",
    "cntlist.rev",
    *(name for part in _PARTS for name in (f"data.{part}", f"index.{part}", f"{part}.exc")),
)
_SYNSETS = 117_659  # in WordNet 3.0; only the progress bar needs it
_TOKEN = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


class Sense(NamedTuple):
    word: str
    number: int
    """1 for the word's commonest sense in this part of speech."""
    tagged: int
    """How often WordNet's corpus uses the word in this sense."""


class Link(NamedTuple):
    symbol: str
    """WordNet's own, such as `@` for a hypernym."""
    source: str
    target: str
    words: tuple[str, str] | None
    """For a link such as antonymy, the two words that it joins."""


class Entry(NamedTuple):
    synset: str
    part_of_speech: str
    lexicographer_file: str
    senses: list[Sense]
    links: list[Link]
    definition: str
    examples: list[str]


def is_wordnet(path: PathName) -> bool:
    """Whether this is a zip or a folder of WordNet's database files."""
    if os.path.isdir(path):
        return os.path.isfile(os.path.join(path, "data.noun"))
    if os.path.isfile(path):
        faults = OSError, ValueError, NotImplementedError, zipfile.BadZipFile
        with suppress(*faults), zipfile.ZipFile(path) as archive:
            return "data.noun" in _members(archive)
    return False


class Database:
    """NLTK has no public way to list a synset's links or a form's bases, so this looks inside."""

    def __init__(self, reader: Any, sense_counts: str) -> None:
        self._reader = reader
        lines = map(str.split, sense_counts.splitlines())
        self._tagged = {key: int(count) for key, _, count in lines}
        self._uses: Counter[tuple[str, str]] = Counter()
        for key, count in self._tagged.items():
            word, _, sense = key.partition("%")
            self._uses[word, " nvara"[int(sense[0])]] += count
        listed = (DATA / "function_words.txt").read_text("utf-8")
        self._function_words = set(re.sub("#.*", "", listed).split())
        self._bases = cache(self._find_bases)

    def entries(self) -> Iterator[Entry]:
        parsed = progress(self._reader.all_synsets(), "synsets", _SYNSETS)
        synsets = {(_part(synset.pos()), synset.offset()): synset for synset in parsed}
        senses = {place: self._senses(synset) for place, synset in synsets.items()}
        # NLTK's releases number adjective satellites differently, so the names are made here.
        names = {
            place: f"{first.word}.{synsets[place].pos()}.{first.number:02}"
            for place, (first, *_) in senses.items()
        }
        for place, synset in synsets.items():
            links = [
                Link(symbol, names[place], names[_part(part), offset], None)
                for symbol, targets in synset._pointers.items()
                for part, offset in targets
            ]
            for (word, symbol), targets in synset._lemma_pointers.items():
                for part, offset, lemma in targets:
                    target = _part(part), offset
                    words = word.lower(), senses[target][lemma].word
                    links.append(Link(symbol, names[place], names[target], words))
            gloss = synset.definition(), synset.examples()
            yield Entry(names[place], place[0], synset.lexname(), senses[place], links, *gloss)

    def content_words(self, text: str) -> set[str]:
        """The words of WordNet that a text uses, in their base forms, less function words."""
        tokens = _TOKEN.findall(text.lower())
        return {word for token in tokens for word in self._bases(token)}

    def _senses(self, synset: Any) -> list[Sense]:
        """One for each lemma. `Earth` and `earth` are one word, whose uses are added."""
        words = {lemma.key(): lemma.name().lower() for lemma in synset.lemmas()}
        senses = []
        for word in map(str.lower, synset.lemma_names()):
            number = self._offsets(word, _part(synset.pos())).index(synset.offset()) + 1
            tagged = sum(self._tagged.get(key, 0) for key in words if words[key] == word)
            senses.append(Sense(word, number, tagged))
        return senses

    def _find_bases(self, token: str) -> list[str]:
        """The commonest word that a token may be a form of, or one for each hyphenated part."""
        if token in self._function_words:
            return []
        candidates = [
            (self._uses[word, part] + len(self._offsets(word, part)) / 2, word == token, word)
            for part in "nvar"
            for word in self._reader._morphy(token, part)
        ]
        if candidates:
            return [max(candidates)[2]]
        pieces = token.split("-") if "-" in token else []
        return [word for piece in pieces for word in self._bases(piece)]

    def _offsets(self, word: str, part: str) -> list[int]:
        offsets: list[int] = self._reader._lemma_pos_offset_map[word][part]
        return offsets


@contextmanager
def open_database(path: PathName) -> Iterator[Database]:
    from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

    files = _read_files(path)

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def open(self, file: str) -> io.TextIOWrapper:
            """From memory: NLTK's own streams take longer than its parsing."""
            return io.TextIOWrapper(io.BytesIO(files[file]), "utf-8")

        def map_wn(self, version: str = "wordnet") -> None:
            """NLTK would look for its own download here, to map other languages onto."""

    with _corpus_folder() as folder, _without_cycle_collection():
        try:
            with warnings.catch_warnings(action="ignore"):  # that it has no other languages
                reader = Reader(folder, None)
                yield Database(reader, files["cntlist.rev"].decode())
        except (WordNetError, ValueError, LookupError, AssertionError, AttributeError) as error:
            cause = f"WordNet's files are damaged, or do not belong together ({error!r:.200})"
            raise DenotaError(cause, path) from None
        for synsets in reader._synset_offset_cache.values():
            for synset in synsets.values():
                vars(synset).clear()  # frees it now: it and its lemmas refer to each other


@contextmanager
def _corpus_folder() -> Iterator[str]:
    """An NLTK reader must be given a folder, and one that is on NLTK's data path."""
    import nltk

    with tempfile.TemporaryDirectory() as folder:
        nltk.data.path.append(folder)
        try:
            yield folder
        finally:
            nltk.data.path.remove(folder)


def _read_files(path: PathName) -> dict[str, bytes]:
    check_input(path)
    with reported(path):
        if os.path.isdir(path):
            _require(set(os.listdir(path)), path)
            return {name: Path(path, name).read_bytes() for name in _FILES}
        with zipfile.ZipFile(path) as archive:
            members = _members(archive)
            _require(set(members), path)
            with refusing_damage(path):
                return {name: archive.read(members[name]) for name in _FILES}


def _require(present: set[str], path: PathName) -> None:
    if missing := [name for name in _FILES if name not in present]:
        cause = f"this WordNet lacks {', '.join(missing)}; `denota download wordnet` gets it whole"
        raise DenotaError(cause, path)


def _members(archive: zipfile.ZipFile) -> dict[str, str]:
    return {PurePosixPath(member).name: member for member in archive.namelist()}


def _part(tag: str) -> str:
    """A satellite is an adjective."""
    return "a" if tag == "s" else tag


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """NLTK makes millions of objects, and searching them for garbage would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
