"""From labels as written to a world's words: tidied, merged by alias, and sorted into kinds."""

from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np

from denota.world import wordnet
from denota.world.aliases import Aliases
from denota.world.columns import (
    Column,
    among,
    distinct,
    distinct_rows,
    joined,
    pairs,
    ranking,
    selected,
)
from denota.world.facts import holds_facts
from denota.world.labels import tidy
from denota.world.summary import FIRST_SENSES, Tally
from denota.world.words import NOUN, Noun, read_attribute, read_noun

Declared = list[tuple[str, str | int]]

_NONE = -1
_EMPTY = np.empty(0, np.int32)


def interpret(
    tables: dict[str, list[Column]],
    written: list[str],
    declarations: Iterable[tuple[str, int]],
    aliases: Aliases,
    tally: Tally,
    is_graph: bool,
) -> tuple[list[str], Declared]:
    """Recode the tables' labels in place, and move the types from `stated1` to their own tables.

    Returns the words that the new codes stand for, and the declared ones with their kinds.
    """
    reading = _Labels(written, aliases, tally, is_graph)
    stated = list(filter(holds_facts, tables))
    unary = tables.get("stated1", [_EMPTY] * 3)
    is_noun = reading.flags(unary[0], lambda label: read_noun(label) is not None)
    tables["stated1"] = selected(unary, ~is_noun)
    nouns = selected(unary[:2], is_noun)
    del unary
    if aliases != Aliases():
        reading.count_respelt(nouns[0], lambda label: reading.noun(label) != read_noun(label))
        attributes = tables["stated1"][0]
        reading.count_respelt(attributes, lambda label: read_attribute(label) in aliases.attributes)
        for name in set(stated) - {"stated1"}:
            reading.count_respelt(tables[name][0], aliases.relations.__contains__)
    for name in stated:
        word = reading.attribute if name == "stated1" else reading.relation
        tables[name] = reading.recoded(tables[name], word)
    if "names" in tables:
        tables["names"] = reading.recoded(tables["names"], str, "empty names")
    if "classes" in tables:
        tables["classes"] = reading.classes(*tables["classes"])
    if guesses := tables.pop("guesses", None):
        nouns = joined([nouns, reading.guessed_nouns(guesses, nouns[1])])
    tables |= reading.noun_tables(*nouns)
    declared = {reading.declaration(tidy(label), places) for label, places in declarations}
    return list(reading.words), [(word, kind) for word, kind in declared if word]


class _Labels:
    """The labels as written, and the words that they have been read as so far."""

    def __init__(self, written: list[str], aliases: Aliases, tally: Tally, is_graph: bool) -> None:
        self.is_graph = is_graph
        self.labels, self.aliases, self.tally = list(map(tidy, written)), aliases, tally
        self.words: dict[str, int] = {}

    def noun(self, label: str) -> Noun | None:
        noun = read_noun(label)
        if noun and self.aliases.types and (alias := self._noun_alias(noun)):
            return read_noun(alias) or read_noun(alias + NOUN)
        return noun

    def attribute(self, label: str) -> str:
        word = read_attribute(label)
        return self.aliases.attributes.get(word, word)

    def relation(self, label: str) -> str:
        return self.aliases.relations.get(label, label)

    def declaration(self, label: str, places: int) -> tuple[str, str | int]:
        if places > 1:
            return self.relation(label), places
        noun = self.noun(label)
        return (noun.type, "n") if noun else (self.attribute(label), "a")

    def flags(self, labels: Column, test: Callable[[str], bool]) -> np.ndarray:
        return self._mapped(labels, test).astype(np.bool_)

    def recoded(
        self, columns: list[Column], word: Callable[[str], str], why: str = "empty labels"
    ) -> list[Column]:
        """A table with its labels turned into words, less the rows whose word is empty."""
        codes = self._mapped(columns[0], lambda label: self._code(word(label)))
        empty = codes == _NONE
        self.tally.skipped[why] += int(empty.sum())
        return selected([codes, *columns[1:]], ~empty)

    def guessed_nouns(self, guesses: list[Column], typed: Column) -> list[Column]:
        """Nouns for the entities that have none: their names, made singular."""
        needed = ~np.isin(guesses[1], typed) & self.flags(guesses[0], bool)
        names, entities = distinct_rows(selected(guesses, needed))
        self.tally.kept["entities with no synset, typed by their name"] += len(distinct(entities))

        def add_noun(name: str) -> int:
            noun = name if self.is_graph else wordnet.singular(name)
            self.labels.append(name if read_noun(name) else noun + NOUN)
            return len(self.labels) - 1

        return [self._mapped(names, add_noun), entities]

    def classes(self, *columns: Column) -> list[Column]:
        def code(label: str) -> int:
            noun = self.noun(label + NOUN)
            return self._code(noun and noun.type)

        below, above = (self._mapped(column, code) for column in columns)
        named = (below != _NONE) & (above != _NONE)
        self.tally.skipped["empty labels"] += int((~named).sum())
        return selected([below, above], named)

    def noun_tables(self, labels: Column, entities: Column) -> dict[str, list[Column]]:
        """The tables `types`, `synsets` and `assumed`."""

        used, rank = ranking([labels])
        found = chain.from_iterable(self._described(self.labels[code]) for code in used.tolist())
        described, rows = np.fromiter(found, np.int32).reshape(-1, 4).T, rank(labels)
        types, synsets = (column.take(rows) for column in described[:2])
        given, unknown = (column.astype(np.bool_).take(rows) for column in described[2:])
        named = types != _NONE
        self.tally.skipped["empty labels"] += int((~named).sum())
        if not given.all():
            # `bank.n` adds no first sense to an entity that is elsewhere a `bank.n.02`.
            typings = pairs(types, entities)
            assumed = named & ~given & ~np.isin(typings, typings[given])
            for why, some in (
                (FIRST_SENSES, synsets != _NONE),
                ("types with no sense, unknown to WordNet", synsets == _NONE),
            ):
                self.tally.kept[why] += len(distinct(typings[assumed & some]))
            synsets[~given & ~assumed] = _NONE
        sensed = named & (synsets != _NONE)
        lacking = distinct(synsets[sensed & unknown])
        self.tally.kept["synsets that WordNet's nouns lack"] += len(lacking)
        first = sensed & ~given
        if first.any():
            senses = pairs(synsets, entities)
            first[first] = ~among(senses[first], np.sort(senses[given]))
        return {
            "types": selected([types, entities], named),
            "synsets": selected([synsets, entities], sensed),
            "assumed": selected([synsets, entities], first),
        }

    def _described(self, label: str) -> tuple[int, int, bool, bool]:
        """The codes of its type and synset; whether that is settled; whether WordNet lacks it."""
        noun = self.noun(label)
        assert noun is not None
        if noun.sense is None and self.is_graph:
            return self._code(noun.type), _NONE, True, False
        synset, is_given = noun.synset, noun.sense is not None
        is_unknown = bool(is_given and synset and not (self.is_graph or wordnet.is_synset(synset)))
        return self._code(noun.type), self._code(synset), is_given, is_unknown

    def _noun_alias(self, noun: Noun) -> str | None:
        names, types = (noun.sense, noun.type), self.aliases.types
        return next((types[name] for name in names if name in types), None)

    def count_respelt(self, labels: Column, test: Callable[[str], bool]) -> None:
        self.tally.merged["facts respelt by an alias"] += int(self.flags(labels, test).sum())

    def _code(self, word: str | None) -> int:
        return self.words.setdefault(word, len(self.words)) if word else _NONE

    def _mapped(self, labels: Column, function: Callable[[str], int]) -> Column:
        """`function` of each row's label, called once for each label."""
        used = np.zeros(len(self.labels), np.bool_)
        used[labels] = True
        values = np.zeros(len(used), np.int32)
        values[used] = [function(self.labels[code]) for code in np.flatnonzero(used).tolist()]
        return values.take(labels)
