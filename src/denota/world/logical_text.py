"""A world as text in the paper's notation, with a line for each entity."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from denota.world.columns import Column, pairs
from denota.world.facts import Facts
from denota.world.names import Names
from denota.world.readers.notation import quote
from denota.world.statements import declarations, nouns
from denota.world.words import write_attribute

_SITUATIONS_A_CHUNK = 2000
_BARE_LABEL = re.compile(r"[^\W_][\w.-]*")
_BARE_ID = re.compile(r"[^\W_]([\w.-]*\w)?")
_BARE_HEADING = re.compile(r"[A-Za-z]*[0-9]+")
_TAGGED = re.compile(r"(.+?)(\.(?:n(?:\.[0-9]+)?|a))?", re.DOTALL)
_LAST_VALUE = re.compile(r"(?:, |(?<=\())=([-+.e0-9]+)\)$")
_NEW_LINE = "\n    "


class _Part:
    """Facts of one table, by situation. `columns` are a label, its arguments and a situation."""

    def __init__(self, labels: Iterable[str], columns: Iterable[Column], shape: str = "") -> None:
        self.shape = shape
        self.labels = np.array(list(labels), object)
        table = np.array(list(columns))
        self.table = table[:, np.argsort(table[-1], kind="stable")]

    def between(self, start: int, stop: int) -> Column:
        bounds = np.searchsorted(self.table[-1], np.array([start, stop], self.table.dtype))
        return self.table[:, bounds[0] : bounds[1]]


def logical_form_chunks(facts: Facts) -> Iterator[str]:
    for word, places in declarations(facts):
        yield f"{_label(word)}({', '.join('_' * places) if places > 1 else ''})\n"
    parts = _parts(facts)
    ids = np.append(_spelt(facts.entities), np.array([f"={n}" for n in facts.values], object))
    headings = [_heading(situation) for situation in facts.situations]
    for start in range(0, len(headings), _SITUATIONS_A_CHUNK):
        some = range(start, min(start + _SITUATIONS_A_CHUNK, len(headings)))
        texts = [headings[situation] for situation in some]
        owners = [pairs(np.array(some), np.zeros(len(some), np.int32))]
        for part in parts:
            label, *arguments, situation = part.between(some.start, some.stop)
            shape = part.shape or f"{{}}({', '.join(['{}'] * len(arguments))})"
            written = map(shape.format, part.labels[label], *(ids[each] for each in arguments))
            texts += map(_with_value_outside, written) if facts.values else written
            owners.append(pairs(situation, arguments[0] + 1))
        yield _laid_out(texts, np.concatenate(owners))


def _with_value_outside(fact: str) -> str:
    """`age(fido) = 7` for `age(fido, =7)`."""
    return _LAST_VALUE.sub(r") = \1", fact)


def _laid_out(texts: list[str], owners: Column) -> str:
    """`owners` pairs each text's situation with its entity, counted from 1; a heading has 0."""
    order = np.argsort(owners, kind="stable")
    owners = owners[order]
    following = np.append(owners[1:], 0)
    pieces = np.empty((len(texts), 2), object)
    pieces[:, 0], pieces[:, 1] = np.array(texts, object)[order], _NEW_LINE
    pieces[owners == following, 1] = ", "
    pieces[following.astype(np.int32) == 0, 1] = "\n"
    return "".join(pieces.ravel().tolist())


def _parts(facts: Facts) -> list[_Part]:
    labels, columns = nouns(facts)
    parts = [_Part(_used(labels, columns[0], _label), columns)]
    for name in facts.fact_tables:
        table, is_attribute = facts.table(name), name == "stated1"
        words = list(map(write_attribute, facts.labels) if is_attribute else facts.labels)
        parts.append(_Part(_used(words, table[0], _label if is_attribute else _relation), table))
    entity, situation = facts.table("presence")
    present, unmentioned = pairs(entity, situation), np.ones(len(entity), np.bool_)
    for part in parts:
        for argument in part.table[1:-1]:
            mentions = pairs(argument, part.table[-1])[argument < len(facts.entities)]
            unmentioned[np.searchsorted(present, mentions)] = False
    bare = [np.zeros_like(entity), entity, situation]
    return [*parts, _Part([""], (column[unmentioned] for column in bare), "{}[{}]")]


def _used(words: list[str], codes: Column, spell: Callable[[str], str]) -> Iterator[str]:
    used = np.bincount(codes, minlength=len(words)).tolist()
    return (spell(word) if count else "" for word, count in zip(words, used, strict=True))


def _label(word: str) -> str:
    if _BARE_LABEL.fullmatch(word):
        return word
    match = _TAGGED.fullmatch(word)
    assert match
    return quote(match[1]) + (match[2] or "")


def _relation(word: str) -> str:
    """Unquoted, `dog.n` would be a type."""
    return quote(word) if "." in word else _label(word)


def _spelt(ids: Names) -> np.ndarray:
    texts = (text if _BARE_ID.fullmatch(text) else quote(text) for text in ids.texts)
    return np.array([*ids.numbers.tolist(), *texts], object)


def _heading(situation: str) -> str:
    if _BARE_HEADING.fullmatch(situation):
        return situation
    return f"{situation if _BARE_ID.fullmatch(situation) else quote(situation)}:"
