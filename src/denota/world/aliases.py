"""Files of aliases, which merge several spellings of a word: `wears, wearing a -> wearing`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import NamedTuple

from denota.errors import DenotaError
from denota.files.delimited import parse_table
from denota.files.disk import PathName, read_text
from denota.files.resources import DATA
from denota.world.labels import tidy

SHIPPED = {"visual-genome": DATA / "visual-genome.aliases"}

_KINDS = ("types", "attributes", "relations")
_ARROW = re.compile(r"->|→|=>| = ")
_COMMENT = re.compile(r"^\s*[#%].*|\s[#%](\s.*)?$")
_ALIAS_HEADINGS = ("alias", "from", "old", "source", "spelling", "variant")
_LABEL_HEADINGS = ("label", "to", "new", "target", "canonical", "word")
_EXPECTED = "expected `alias -> label`"


@dataclass(frozen=True)
class Aliases:
    """For each kind of word, the label that takes another's place."""

    types: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    relations: dict[str, str] = field(default_factory=dict)


class _Line(NamedTuple):
    number: int
    kinds: tuple[str, ...]
    aliases: list[str]
    label: str


def read_aliases(path: PathName) -> Aliases:
    """Read lines with arrows, or a spreadsheet of two columns. `path` may name a shipped file."""
    if not Path(path).is_file():
        path = SHIPPED.get(str(path), path)
    text = read_text(path)
    stated: dict[str, dict[str, tuple[str, int]]] = {kind: {} for kind in _KINDS}
    for line in (_arrows if _ARROW.search(text) else _columns)(text, path):
        if not (line.label and any(line.aliases)):
            raise DenotaError(_EXPECTED, path, line.number, text=text.split("\n")[line.number - 1])
        for kind, alias in product(line.kinds, filter(None, line.aliases)):
            earlier, place = stated[kind].setdefault(alias, (line.label, line.number))
            if earlier != line.label:
                cause = f"line {place} already makes {alias!r} an alias of {earlier!r}"
                raise DenotaError(cause, path, line.number)
    return Aliases(*(_followed(stated[kind], path) for kind in _KINDS))


def _arrows(text: str, path: PathName) -> Iterator[_Line]:
    kinds: tuple[str, ...] = _KINDS
    for number, written in enumerate(text.split("\n"), 1):
        line = _COMMENT.sub("", written).strip()
        if line.startswith("[") and line.endswith("]"):
            kinds = (tidy(line[1:-1]),)
            if kinds[0] not in _KINDS:
                cause = "a section is [types], [attributes] or [relations]"
                raise DenotaError(cause, path, number, text=written)
        elif line:
            aliases, *labels = _ARROW.split(line)
            label = _unquoted(labels[0]) if len(labels) == 1 and "," not in labels[0] else ""
            yield _Line(number, kinds, list(map(_unquoted, aliases.split(","))), label)


def _columns(text: str, path: PathName) -> Iterator[_Line]:
    sheet = parse_table(text, path, 2, [*_ALIAS_HEADINGS, *_LABEL_HEADINGS])
    alias, label = sheet.column(*_ALIAS_HEADINGS), sheet.column(*_LABEL_HEADINGS)
    if alias is None or label is None:
        if sheet.width != 2:
            raise DenotaError(
                f"{_EXPECTED}, or columns called alias and label", path, sheet.rows[0].line
            )
        alias, label = 0, 1
    for line, cells in sheet.rows:
        yield _Line(line, _KINDS, [tidy(cells[alias])], tidy(cells[label]))


def _unquoted(word: str) -> str:
    return tidy(re.sub(r"""^(['"])(.*)\1$""", r"\2", word.strip()))


def _followed(stated: dict[str, tuple[str, int]], path: PathName) -> dict[str, str]:
    """Each alias with the end of its chain."""
    steps = {alias: label for alias, (label, _) in stated.items() if alias != label}
    ends: dict[str, str] = {}
    for alias in steps:
        label, seen = alias, set()
        while label in steps and label not in ends:
            if label in seen:
                raise DenotaError(f"the aliases of {label!r} form a circle", path, stated[label][1])
            seen.add(label)
            label = steps[label]
        ends |= dict.fromkeys(seen, ends.get(label, label))
    return ends
