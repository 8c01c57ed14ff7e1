"""Gathering facts from any reader, in any order, into one world."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

import numpy as np

from denota.errors import DenotaError
from denota.world.aliases import Aliases
from denota.world.assembly import assemble
from denota.world.columns import (
    Column,
    GrowingTable,
    distinct_rows,
    fits_32_bits,
    joined,
    pairs,
    ranking,
)
from denota.world.facts import Facts, Image, Number, column_sorts, holds_facts
from denota.world.labels import tidy
from denota.world.names import NUMERAL, Codes, Names
from denota.world.summary import REPEATS, Tally
from denota.world.vocabulary import interpret
from denota.world.words import NOUN

DEFAULT_SITUATION = "main"
"""Where facts hold that are stated in no situation."""
FIRST_VALUE = 10**18
"""The least key of a value. No numeral's key is as large."""

_NUMERAL = re.compile(NUMERAL)
_LOOSE_ROWS = 100_000


class Keys(dict[str, int]):
    """An integer for each id: a numeral's own value, or a negative number for other text.

    The numbers that a world states have keys too, above those of all ids.
    """

    def __init__(self) -> None:
        self.texts: dict[str, int] = {}
        self.numbers: dict[Number, int] = {}
        self._local: dict[str, int] = {}

    def __missing__(self, name: str) -> int:
        if _NUMERAL.fullmatch(name):
            return int(name)
        text = unicodedata.normalize("NFC", name)
        key = self[name] = self.texts.setdefault(text, ~len(self.texts))
        return key

    def value(self, number: Number) -> int:
        """The key of a number. 3.0 is 3, and an integer beyond 64 bits is rounded to a float."""
        try:
            is_whole = abs(number) < 2**63 and number == int(number)
            number = int(number) if is_whole else float(number)
        except OverflowError:
            number = math.inf
        if not math.isfinite(number):
            raise DenotaError(f"a value must be a finite number, not {number}")
        return self.numbers.setdefault(number, FIRST_VALUE + len(self.numbers))

    def of_terms(self, terms: Iterable[str | Number]) -> list[int]:
        return [self[term] if isinstance(term, str) else self.value(term) for term in terms]

    def column(self, names: Iterable[str]) -> Column:
        return np.fromiter(map(self.__getitem__, names), np.int64)

    def local(self, situations: Column, keys: Column) -> Column:
        """Keys for ids that hold only in their own situation, and are spelt `SITUATION_ID`."""
        (outer, rank_outer), (inner, rank_inner) = ranking([situations]), ranking([keys])
        found, rank = ranking([both := pairs(rank_outer(situations), rank_inner(keys))])
        name, ids = self.namer(), []
        for situation, key in zip(
            outer[found >> 32].tolist(), inner[found & 0xFFFFFFFF].tolist(), strict=True
        ):
            ids.append(spelt := f"{name(situation)}_{name(key)}")
            if self._local.setdefault(spelt, situation) != situation:
                both_names = f"{name(self._local[spelt])} and {name(situation)}"
                raise DenotaError(f"{spelt} would name entities of both {both_names}; rename one")
        return self.column(ids)[rank(both)]

    def namer(self) -> Callable[[int], str]:
        """The way back from the keys given so far to their ids."""
        texts = list(self.texts)
        return lambda key: texts[~key] if key < 0 else str(key)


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
    >>> builder.add("age", ["fido", 7], "S1")
    >>> facts = builder.build()
    >>> list(facts.entities), facts.values
    (['7', 'fido'], [7])

    Set `is_graph` for a knowledge graph: its types are then given no senses from WordNet.
    """

    def __init__(self, aliases: Aliases | None = None) -> None:
        self.keys, self.labels, self.tally = Keys(), LabelCodes(), Tally()
        self.is_graph = False
        self.nouns: Collection[str] = ()
        """Words that are types even where they have no `.n`."""
        self._images: dict[str, Image] = {}
        self._aliases = aliases or Aliases()
        self._declared: set[tuple[str, int]] = set()
        self._rows: defaultdict[str, list[tuple[int, ...]]] = defaultdict(list)
        self._tables: dict[str, GrowingTable] = {}

    def add(
        self, label: str, terms: Sequence[str | Number], situation: str = DEFAULT_SITUATION
    ) -> None:
        """A fact about ids, which are strings, and values, which are numbers.

        Of one entity, `dog.n.01` and `dog.n` give types, and `tall` an attribute.
        """
        keys = self.keys.of_terms(terms)
        kind = "stated" if max(keys) < FIRST_VALUE else "valued"
        self._add_row(f"{kind}{len(keys)}", self.labels[label], *keys, self.keys[situation])

    def add_class(self, subclass: str, superclass: str) -> None:
        """A link between two of a graph's types, written without `.n`."""
        self._add_row("classes", self.labels[subclass], self.labels[superclass])

    def add_situation(self, situation: str) -> None:
        self._add_row("situations", self.keys[situation])

    def add_entity(self, entity: str, situation: str = DEFAULT_SITUATION) -> None:
        self._add_row("presence", self.keys[entity], self.keys[situation])

    def add_name(self, name: str, entity: str) -> None:
        """What an added entity is called."""
        self._add_row("names", self.labels[name], self.keys[entity])

    def add_box(self, entity: str, situation: str, box: Sequence[int]) -> None:
        self._add_row("boxes", self.keys[entity], self.keys[situation], *box)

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

        The tables are `statedN` (types too), `valuedN`, `classes`, `presence`, `names` and `boxes`,
        as in `Facts`; `guesses`, for names that may serve as types; and `situations`.
        """
        if not len(columns[0]):
            return
        if holds_facts(table):
            self.tally.read += (count := len(columns[0]))
            if table != "stated1" and all(map(fits_32_bits, columns)):
                # Sources state a relation under each of its ends. Such repeats are near each
                # other, and cheapest to drop while they are in the processor's cache.
                columns = tuple(distinct_rows(columns))
                self.tally.merged[REPEATS] += count - len(columns[0])
        self._tables.setdefault(table, GrowingTable(len(columns))).append(*columns)

    def build(self) -> Facts:
        """The world. This uses the builder up."""
        for table in list(self._rows):
            self._flush(table)
        tables = {name: table.take() for name, table in self._tables.items()}
        entities, values = self._number(tables, "entity", "term")
        situations, _ = self._number(tables, "situation")
        tables.pop("situations", None)
        tables["presence"] = _presence(tables, len(entities))
        if self.nouns and (unary := tables.get("stated1")):
            tagged = [each + NOUN if tidy(each) in self.nouns else each for each in self.labels]
            unary[0] = self.labels.column(tagged).take(unary[0])
        labels, declared = interpret(
            tables, list(self.labels), self._declared, self._aliases, self.tally, self.is_graph
        )
        return assemble(
            entities, situations, labels, tables, declared, self._images, self.tally,
            values=values, is_graph=self.is_graph,
        )  # fmt: skip

    def _add_row(self, table: str, *row: int) -> None:
        self._rows[table].append(row)
        if len(self._rows[table]) == _LOOSE_ROWS:
            self._flush(table)

    def _flush(self, table: str) -> None:
        self.add_columns(table, *np.array(self._rows.pop(table), np.int64).T)

    def _number(self, tables: dict[str, list[Column]], *sorts: str) -> tuple[Names, list[Number]]:
        """Turn the keys in all columns of some sorts into codes: numerals, texts, then values."""
        places = [
            (columns, place)
            for name, columns in tables.items()
            for place, found in enumerate(_sorts(name))
            if found in sorts
        ]
        keys, rank = ranking([columns[place] for columns, place in places])
        texts = list(map(self.keys.namer(), keys[keys < 0].tolist()))
        ids, numbers = int(np.searchsorted(keys, FIRST_VALUE)), list(self.keys.numbers)
        values = [numbers[key - FIRST_VALUE] for key in keys[ids:].tolist()]
        order = sorted(range(len(texts)), key=texts.__getitem__)
        codes = np.arange(-len(texts), len(keys) - len(texts), dtype=np.int32)
        codes[order] = np.arange(ids - len(texts), ids)
        codes[ids:][sorted(range(len(values)), key=values.__getitem__)] = np.arange(ids, len(keys))
        for columns, place in places:
            ranks = rank(columns[place])
            columns[place] = codes[ranks] if texts or values else ranks
        numerals = keys[len(texts) : ids].astype(np.int64)
        return Names(numerals, [texts[at] for at in order]), sorted(values)


def _sorts(table: str) -> tuple[str, ...]:
    if table == "situations":
        return ("situation",)
    return column_sorts("names" if table == "guesses" else table)


def _presence(tables: dict[str, list[Column]], entities: int) -> list[Column]:
    """Every entity with each situation that mentions it. Most have just one, their home."""
    mentions: list[tuple[Column, Column]] = []
    for name, columns in tables.items():
        if "situation" in (sorts := _sorts(name)):
            situation = columns[sorts.index("situation")]
            for sort, column in zip(sorts, columns, strict=True):
                if sort == "entity":
                    mentions.append((column, situation))
                elif sort == "term":
                    mentions.append((column[column < entities], situation[column < entities]))
    home = np.zeros(entities, np.int32)
    for entity, situation in mentions:
        home[entity] = situation
    present: list[tuple[Column, Column]] = [(np.arange(entities, dtype=np.int32), home)]
    for entity, situation in mentions:
        away = home[entity] != situation
        present.append((entity[away], situation[away]))
    return joined(present)
