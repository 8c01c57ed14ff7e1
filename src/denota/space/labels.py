"""Reading the labels of rows and dimensions, which are Prolog terms as text."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from denota.space.spelling import Pieced, spelt
from denota.world.labels import tidy

_ATOM = r"'(?:[^'\\]|\\x?[0-9a-fA-F]+\\|\\.|'')*'"
_QUOTED = re.compile(_ATOM, re.DOTALL)
_TERM_PARTS = re.compile(rf"{_ATOM}|[^(),]+|.", re.DOTALL)
_ESCAPE = re.compile(r"''|\\(?:x([0-9a-fA-F]+)\\|([0-7]+)\\|(.))", re.DOTALL)
_CONTROLS = dict(zip("abtnvfre", "\a\b\t\n\v\f\r\x1b", strict=True))


def row_names(terms: Sequence[str]) -> list[str]:
    """Prolog's terms as words (`'t-shirt'` is `t-shirt`), but quoted where two would be alike."""
    labels = spelt(terms)
    if not any(label[0] == "'" for label in labels):
        return labels
    taken = set(labels)

    def plain(label: str) -> str:
        name = unquote(label)
        return label if name in taken or "(" in name or name[:1] in "'" else name

    return [plain(label) if label[0] == "'" else label for label in labels]


def selected(labels: Sequence[str], kept: NDArray[np.bool_]) -> Sequence[str]:
    if kept.all():
        return labels
    if not isinstance(labels, Pieced):
        return list(compress(labels, kept.tolist()))
    rest = Pieced(labels.pieces, labels.choices.compress(kept, axis=1))
    return rest if len(rest) > len(rest.pieces) else rest.texts


def unquote(term: str) -> str:
    """The text of a quoted Prolog atom. Any other term is left as it is."""
    return _ESCAPE.sub(_unescape, term[1:-1]) if _QUOTED.fullmatch(term) else term


def loosely(term: str) -> tuple[str, ...]:
    """What is left of a term if its quotes, spacing and case don't matter."""
    parts = (tidy(unquote(part.strip())) for part in _TERM_PARTS.findall(term.replace(", ", ",")))
    return tuple(filter(None, parts))


def label_parts(dimension: str) -> list[str]:
    """`on(-,building)` as `on`, `-` and `building`."""
    return [part for part in loosely(dimension) if part not in ("(", ")", ",")]


def _unescape(match: re.Match[str]) -> str:
    hexadecimal, octal, letter = match.groups()
    if hexadecimal or octal:
        return chr(min(int(hexadecimal, 16) if hexadecimal else int(octal, 8), 0x10FFFF))
    return _CONTROLS.get(letter, letter or "'")
