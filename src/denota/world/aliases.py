"""Files of aliases, which merge several spellings of a word: `wears, wearing a -> wearing`."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from denota.errors import DenotaError
from denota.files import PathName, read_text
from denota.resources import DATA
from denota.world.labels import tidy

SHIPPED = {"visual-genome": DATA / "visual-genome.aliases"}

_KINDS = ("types", "attributes", "relations")
_ARROW = re.compile(r"->|→|=>|=")
_SEPARATOR = re.compile(r"[,;\t]")
_COMMENT = re.compile(r"^\s*[#%].*|\s[#%](\s.*)?$")
_HEADERS = {"alias", "from", "old", "source", "spelling", "variant"}


@dataclass(frozen=True)
class Aliases:
    """For each kind of word, the label that takes another's place."""

    types: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    relations: dict[str, str] = field(default_factory=dict)


def read_aliases(path: PathName) -> Aliases:
    if not Path(path).is_file():
        path = SHIPPED.get(str(path), path)
    stated: dict[str, dict[str, tuple[str, int]]] = {kind: {} for kind in _KINDS}
    kinds: tuple[str, ...] = _KINDS
    for number, text in enumerate(read_text(path).split("\n"), 1):
        line = _COMMENT.sub("", text).strip(" \t,;")
        if line.startswith("[") and line.endswith("]"):
            kinds = (tidy(line[1:-1]),)
            if kinds[0] not in _KINDS:
                raise DenotaError(
                    "a section is [types], [attributes] or [relations]", path, number, text=text
                )
        elif line:
            aliases, label = _split(line)
            if not (aliases and label):
                raise DenotaError("expected `alias -> label`", path, number, text=text)
            if aliases[0] in _HEADERS and not _ARROW.search(line) and not any(stated.values()):
                continue
            for kind, alias in ((kind, alias) for kind in kinds for alias in aliases):
                earlier, place = stated[kind].setdefault(alias, (label, number))
                if earlier != label:
                    cause = f"line {place} already makes {alias!r} an alias of {earlier!r}"
                    raise DenotaError(cause, path, number, text=text)
    return Aliases(*(_followed(stated[kind], path) for kind in _KINDS))


def _split(line: str) -> tuple[list[str], str]:
    """The aliases and their label, around an arrow or in two columns."""
    sides = _ARROW.split(line) if _ARROW.search(line) else _SEPARATOR.split(line)
    if len(sides) != 2 or _SEPARATOR.search(sides[1].strip()):
        return [], ""
    *aliases, label = (_unquoted(word) for word in [*_SEPARATOR.split(sides[0]), sides[1]])
    return list(filter(None, aliases)), label


def _unquoted(word: str) -> str:
    return tidy(re.sub(r"""^(['"])(.*)\1$""", r"\2", word.strip()))


def _followed(stated: dict[str, tuple[str, int]], path: PathName) -> dict[str, str]:
    """Each alias with the end of its chain."""
    steps = {alias: label for alias, (label, _) in stated.items() if alias != label}
    ends = {}
    for alias in steps:
        label, seen = alias, set()
        while label in steps:
            if label in seen:
                raise DenotaError(f"the aliases of {label!r} form a circle", path, stated[label][1])
            seen.add(label)
            label = steps[label]
        ends[alias] = label
    return ends
