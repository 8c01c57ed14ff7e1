"""Gathering facts from any reader, in any order, into one world."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from denota.world.aliases import Aliases
from denota.world.assembly import assemble
from denota.world.columns import Column, GrowingTable, distinct_rows, fits_32_bits, joined, ranking
from denota.world.facts import Facts, Image, column_sorts
from denota.world.names import NUMERAL, Codes, Names
from denota.world.summary import REPEATS, Tally
from denota.world.vocabulary import interpret

DEFAULT_SITUATION = "main"
"""Where facts hold that are stated in no situation."""

_NUMERAL = re.compile(NUMERAL)
_LOOSE_ROWS = 100_000


class Keys(dict[str, int]):
    """An integer for each id: a numeral's own value, or a negative number for other text."""

    def __init__(self) -> None:
        self.texts: dict[str, int] = {}

    def __missing__(self, name: str) -> int:
        if _NUMERAL.fullmatch(name):
            return int(name)
        key = self[name] = self.texts.setdefault(unicodedata.normalize("NFC", name), ~len(self))
        return key

    def column(self, names: Iterable[str]) -> Column:
        return np.fromiter(map(self.__getitem__, names), np.int64)

    def namer(self) -> Callable[[int], str]:
        """The way back from the keys given so far to their ids."""
        text_of = {key: text for text, key in self.texts.items()}
        return lambda key: text_of[key] if key < 0 else str(key)


class LabelCodes(dict[str, int]):
    """A code for each label as written, in order of first use."""

    def __missing__(self, label: str) -> int:
        code = self[label] = len(self)
        return code

    def column(self, labels: Iterable[str]) -> Codes:
        return np.fromiter(map(self.__getitem__, labels), np.int32)


class Builder:
    """Takes facts singly or in columns, with labels as a user would write them.

    >>> builder = Builder()
    >>> builder.add("dog.n", ["fido"], "S1")
    >>> builder.add("ON", ["fido", "7"], "S1")
    >>> list(builder.build().entities)
    ['7', 'fido']
    """

    def __init__(self, aliases: Aliases | None = None) -> None:
        self.keys, self.labels, self.tally = Keys(), LabelCodes(), Tally()
        self._images: dict[str, Image] = {}
        self._aliases = aliases or Aliases()
        self._declared: set[tuple[str, int]] = set()
        self._rows: defaultdict[str, list[tuple[int, ...]]] = defaultdict(list)
        self._tables: dict[str, GrowingTable] = {}

    def add(self, label: str, entities: Sequence[str], situation: str = DEFAULT_SITUATION) -> None:
        """A fact. Of one entity, `dog.n.01` and `dog.n` give types, and `tall` an attribute."""
        keys = map(self.keys.__getitem__, [*entities, situation])
        self._add_row(f"stated{len(entities)}", self.labels[label], *keys)

    def add_situation(self, situation: str) -> None:
        self._add_row("situations", self.keys[situation])

    def add_entity(self, entity: str, situation: str = DEFAULT_SITUATION) -> None:
        self._add_row("presence", self.keys[entity], self.keys[situation])

    def add_name(self, name: str, entity: str, *, as_type: bool = False) -> None:
        """What an added entity is called. `as_type` lets that be its type, if it has no other."""
        for table in ("names", "guesses") if as_type else ("names",):
            self._add_row(table, self.labels[name], self.keys[entity])

    def add_image(self, situation: str, image: Image) -> None:
        """What one source knows of a situation's picture. Of two values, the greater is kept."""
        if any(image):
            known = zip(image, self._images.get(situation, image), strict=True)
            values: list[Any] = [max(filter(None, pair), default=None) for pair in known]
            self._images[situation] = Image(*values)

    def declare(self, label: str, places: int = 1) -> None:
        """A word that may be true of nothing."""
        self._declared.add((label, places))

    def add_columns(self, table: str, *columns: Column) -> None:
        """Many rows at once, of codes from `labels` and `keys`.

        The tables are `statedN` (types too), `presence`, `names` and `boxes`, as in `Facts`;
        `guesses`, for names that may serve as types; and `situations`.
        """
        if table.startswith("stated"):
            self.tally.read += (count := len(columns[0]))
            if all(map(fits_32_bits, columns)):
                # Repeats are mostly near each other, and cheapest to drop while in the cache.
                columns = tuple(distinct_rows(columns))
                self.tally.merged[REPEATS] += count - len(columns[0])
        self._tables.setdefault(table, GrowingTable(len(columns))).append(*columns)

    def build(self) -> Facts:
        """The world. This uses the builder up."""
        for table in list(self._rows):
            self._flush(table)
        tables = {name: table.take() for name, table in self._tables.items()}
        entities, situations = self._number(tables, "entity"), self._number(tables, "situation")
        tables.pop("situations", None)
        tables["presence"] = _presence(tables, len(entities))
        labels, declared = interpret(
            tables, list(self.labels), self._declared, self._aliases, self.tally
        )
        return assemble(entities, situations, labels, tables, declared, self._images, self.tally)

    def _add_row(self, table: str, *row: int) -> None:
        self._rows[table].append(row)
        if len(self._rows[table]) == _LOOSE_ROWS:
            self._flush(table)

    def _flush(self, table: str) -> None:
        self.add_columns(table, *np.array(self._rows.pop(table), np.int64).T)

    def _number(self, tables: dict[str, list[Column]], sort: str) -> Names:
        """Turn the keys in all columns of one sort into codes."""
        places = [
            (columns, place)
            for name, columns in tables.items()
            for place, found in enumerate(_sorts(name))
            if found == sort
        ]
        keys, rank = ranking([columns[place] for columns, place in places])
        texts = list(map(self.keys.namer(), keys[keys < 0].tolist()))
        order = sorted(range(len(texts)), key=texts.__getitem__)
        codes = np.arange(-len(texts), len(keys) - len(texts), dtype=np.int32)
        codes[order] = np.arange(len(keys) - len(texts), len(keys))
        for columns, place in places:
            columns[place] = codes[rank(columns[place])] if texts else rank(columns[place])
        return Names(keys[len(texts) :].astype(np.int64), [texts[at] for at in order])


def _sorts(table: str) -> tuple[str, ...]:
    if table == "situations":
        return ("situation",)
    return column_sorts("names" if table == "guesses" else table)


def _presence(tables: dict[str, list[Column]], entities: int) -> list[Column]:
    """Every entity with each situation that mentions it. Most have just one, their home."""
    mentions = [
        (column, columns[_sorts(name).index("situation")])
        for name, columns in tables.items()
        if "situation" in _sorts(name)
        for sort, column in zip(_sorts(name), columns, strict=True)
        if sort == "entity"
    ]
    home = np.zeros(entities, np.int32)
    for entity, situation in mentions:
        home[entity] = situation
    pairs: list[tuple[Column, Column]] = [(np.arange(entities, dtype=np.int32), home)]
    for entity, situation in mentions:
        away = home[entity] != situation
        pairs.append((entity[away], situation[away]))
    return joined(pairs)
