"""Lexicon files, ours and a lecturer's: an entry on each line, as `puppy: noun = dog(X)`."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from denota.english.categories import CONTENT, FEATURES, SYMBOLS
from denota.english.entry_terms import read_meaning
from denota.errors import DenotaError, UnknownWordError, located
from denota.files.disk import PathName, read_text
from denota.files.resources import DATA
from denota.logic.formula import Expression
from denota.logic.types import Type
from denota.world.labels import tidy

FUNCTION_WORDS = "function-words"
NO_WORLD = "no-world"
LEXICONS = ("adjectives", "events", "tense", "modality")
"""The lexicons that ship with Denota, besides the function words that all build on."""

_SHIPPED = (FUNCTION_WORDS, NO_WORLD, *LEXICONS)
_ENTRY = re.compile(
    r"(?P<words>[^:=]+):(?P<category>[^:=(]+)(\((?P<features>[^=]*)\))?\s*(=(?P<meaning>.+))?"
)
_BUILDS_ON = re.compile(r"builds on\s*:(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"\bNUMBER([+-]1)?")

Lexicons = PathName | Iterable[PathName] | None
"""Paths, the names of shipped lexicons, or strings of entries. Later ones win."""


@dataclass(frozen=True)
class LexicalEntry:
    category: str
    features: frozenset[str]
    gloss: str
    written: str
    """The text after `=`, if any."""
    source: tuple[str, int] | None
    """The file and line of a lecturer's entry."""
    label: str = ""
    """What WORD stands for, if not the spelling: `size`, in an entry for `large/size`."""

    def meaning(self, number: int = 1) -> tuple[Expression, Type] | tuple[None, None]:
        if not self.written:
            return None, None
        return read_meaning(with_number(self.written, number), self.category)


Entries = dict[str, dict[str, list[LexicalEntry]]]
"""By spelling, then by category."""


def with_number(text: str, number: int) -> str:
    return _NUMBER.sub(lambda found: str(number + int(found[1] or 0)), text)


def read_lexicon(
    lexicon: Lexicons, beside: PathName | None = None, base: Iterable[str] = (FUNCTION_WORDS,)
) -> Entries:
    """The entries of some lexicons, on top of those in `base`. Files are sought in `beside`.

    >>> denota.read_lexicon("puppy: noun = dog(X) & small(X)")["puppy"]["noun"][0].written
    'dog(X) & small(X)'
    """
    layers = [_shipped(name) for name in base]
    for own, _ in _all_layers(lexicon, beside):
        layers = [] if own is None else [*layers, own]
    entries: Entries = {}
    for layer in layers:
        for spelling, by_category in layer.items():
            below = entries.get(spelling, {})
            entries[spelling] = {c: below[c] for c in below if c != "outside"} | by_category
    return entries


def lexicon_files(lexicon: Lexicons, beside: PathName | None = None) -> list[Path]:
    """The files that a lexicon is read from, with those that it builds on. Ours are left out.

    >>> denota.lexicon_files("events")
    []
    """
    return list(dict.fromkeys(layer.file for layer in _all_layers(lexicon, beside) if layer.file))


class _Layer(NamedTuple):
    entries: Entries | None
    """None for `builds on: nothing`, which clears all that came before."""
    file: Path | None = None


def _all_layers(lexicon: Lexicons, beside: PathName | None) -> Iterator[_Layer]:
    for given in [lexicon] if isinstance(lexicon, str | os.PathLike) else lexicon or ():
        yield from _layers(given, Path(beside or ""), ())


def _layers(given: PathName, folder: Path, reading: tuple[Path, ...]) -> Iterator[_Layer]:
    """A lexicon's entries, after those that it builds on."""
    name, path = os.fspath(given), folder / given
    if _holds_entries(given):
        text, name = name, "<lexicon>"
    elif name in _SHIPPED and not path.is_file():
        yield _Layer(_shipped(name))
        return
    elif "," in name and not path.exists():
        for part in filter(None, map(str.strip, name.split(","))):
            yield from _layers(part, folder, reading)
        return
    elif not path.exists() and not path.suffix:
        raise DenotaError(
            f"no file has this name; the shipped lexicons are {', '.join(LEXICONS)}", path
        )
    elif path.resolve() in reading:
        raise DenotaError(f"{name} builds on itself")
    else:
        text, name, folder = read_text(path), str(path), path.parent
        reading = (*reading, path.resolve())
    for number, line in _lines(text):
        if found := _BUILDS_ON.fullmatch(line):
            with located(name, number):
                below = found[1].strip()
                yield from [_Layer(None)] if below == "nothing" else _layers(below, folder, reading)
    yield _Layer(_read(text, name), None if _holds_entries(given) else path.resolve())


def _holds_entries(given: PathName) -> bool:
    return (
        isinstance(given, str) and bool(re.search(r":.*=|\n", given)) and not os.path.isfile(given)
    )


@cache
def _shipped(name: str) -> Entries:
    return _read((DATA / "lexicons" / f"{name}.txt").read_text("utf-8"), None)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith(("#", "%")):
            yield number, line


def _read(text: str, file: str | None) -> Entries:
    entries: Entries = {}
    for number, line in _lines(text):
        if _BUILDS_ON.fullmatch(line):
            continue
        with located(file or "", number):
            spellings, entry = _entry(line, (file, number) if file else None)
            if file and entry.category != "outside":
                entry.meaning()  # our own terms are read only when they are used, for speed
        for spelling, _, label in (spelling.partition("/") for spelling in spellings):
            by_category = entries.setdefault(spelling, {})
            by_category.setdefault(entry.category, []).append(replace(entry, label=label))
    return entries


def _entry(line: str, source: tuple[str, int] | None) -> tuple[list[str], LexicalEntry]:
    if not (found := _ENTRY.fullmatch(line)):
        shape = "an entry reads `word: category = meaning`, and a comment starts with #"
        raise DenotaError(shape, text=line)
    category = _one_of(tidy(found["category"]).replace("_", " "), SYMBOLS, "category")
    listed = [feature.strip() for feature in (found["features"] or "").split(",")]
    gloss = next((feature.strip('"“”') for feature in listed if feature.startswith(('"', "“"))), "")
    features = frozenset(
        _one_of(feature.lower(), FEATURES, "feature") for feature in listed if feature[:1].isalpha()
    )
    written = (found["meaning"] or "").strip()
    if not written and not features and category in CONTENT | {"determiner", "shift"}:
        raise DenotaError(f"this {category} needs a meaning, after =", text=line)
    if category == "domain" and re.search(r"\b(PERSON|THING)\b", written):
        raise DenotaError("a domain defines PERSON and THING, so it cannot use them", text=line)
    spellings = [
        "_".join(word if word in ("WORD", "NUMBER") else tidy(word) for word in spelling.split())
        for spelling in found["words"].replace("’", "'").split(",")
    ]
    return spellings, LexicalEntry(category, features, gloss, written, source)


def _one_of(name: str, choices: Iterable[str], kind: str) -> str:
    if name not in choices:
        near = get_close_matches(name, choices, 3) or [c for c in choices if name in c.split()]
        raise UnknownWordError(f"{name!r} is no {kind}; the manual lists them all", near)
    return name
