"""WordNet as a world: synsets and words are entities, and each synset's entry is a situation."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from denota.files.disk import PathName
from denota.world.builder import Builder
from denota.world.columns import Column
from denota.world.facts import Facts
from denota.world.readers.wordnet_database import Database, Entry, open_database
from denota.world.words import NOUN

LINKS = {
    "@": "hypernym",
    "~": "hyponym",
    "@i": "instance_hypernym",
    "~i": "instance_hyponym",
    "#m": "member_holonym",
    "#p": "part_holonym",
    "#s": "substance_holonym",
    "%m": "member_meronym",
    "%p": "part_meronym",
    "%s": "substance_meronym",
    ";c": "topic_domain",
    ";r": "region_domain",
    ";u": "usage_domain",
    "-c": "in_topic_domain",
    "-r": "in_region_domain",
    "-u": "in_usage_domain",
    "!": "antonym",
    "&": "similar_to",
    "^": "also_see",
    "$": "verb_group",
    "*": "entailment",
    ">": "cause",
    "=": "attribute_value",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
}
"""As with NLTK's methods, the name says what the second synset is to the first."""

_CLASS_LINKS = ("@", "@i")
_PARTS_OF_SPEECH = {"n": "is_noun", "v": "is_verb", "a": "is_adjective", "r": "is_adverb"}


def read_wordnet(path: PathName, builder: Builder) -> None:
    builder.is_graph = True
    with open_database(path) as database:
        entries = list(database.entries())
        _add_synsets(entries, builder)
        _add_senses(entries, builder)
        _add_links(entries, builder)
        _add_glosses(entries, database, builder)


def holds_wordnet(facts: Facts) -> bool:
    """Whether a world came from `read_wordnet`, be it saved, sampled or extended since."""
    return facts.is_graph and facts.labelled("valued3", "sense_count").size > 0


def _add_synsets(entries: list[Entry], builder: Builder) -> None:
    names = [entry.synset for entry in entries]
    synsets = builder.keys.column(names)
    parts = [_PARTS_OF_SPEECH[entry.part_of_speech] for entry in entries]
    files = [entry.lexicographer_file.replace(".", "_") for entry in entries]
    for labels in (names, parts, files):
        builder.add_columns("stated1", builder.labels.column(labels), synsets, synsets)
    definitions = builder.labels.column(entry.definition for entry in entries)
    builder.add_columns("names", definitions, synsets)


def _add_senses(entries: list[Entry], builder: Builder) -> None:
    senses = [sense for entry in entries for sense in entry.senses]
    synsets = builder.keys.column(entry.synset for entry in entries for _ in entry.senses)
    words = _words(builder, (sense.word for sense in senses))
    # This ending makes a label a type, whatever the word's part of speech.
    types = builder.labels.column(sense.word + NOUN for sense in senses)
    builder.add_columns("stated1", types, synsets, synsets)
    builder.add_columns("stated1", types, words, synsets)
    builder.add_columns("stated1", _each(builder, "is_word", words), words, synsets)
    for label, numbers in (
        ("sense_number", [sense.number for sense in senses]),
        ("sense_count", [sense.tagged for sense in senses]),
    ):
        keys = {number: builder.keys.value(number) for number in set(numbers)}
        values = np.array([keys[number] for number in numbers], np.int64)
        builder.add_columns(
            "valued3", _each(builder, label, words), words, synsets, values, synsets
        )


def _add_links(entries: list[Entry], builder: Builder) -> None:
    links = [link for entry in entries for link in entry.links]
    labels = builder.labels.column(LINKS[link.symbol] for link in links)
    sources = builder.keys.column(link.source for link in links)
    targets = builder.keys.column(link.target for link in links)
    builder.add_columns("stated2", labels, sources, targets, sources)

    is_lexical = np.array([link.words is not None for link in links], np.bool_)
    labels, sources, targets = labels[is_lexical], sources[is_lexical], targets[is_lexical]
    ends = _words(builder, (word for link in links for word in link.words or ()))
    builder.add_columns("stated4", labels, ends[::2], sources, ends[1::2], targets, sources)

    upward = [link for link in links if link.symbol in _CLASS_LINKS]
    below = builder.labels.column(link.source for link in upward)
    builder.add_columns("classes", below, builder.labels.column(link.target for link in upward))


def _add_glosses(entries: list[Entry], database: Database, builder: Builder) -> None:
    synsets = builder.keys.column(entry.synset for entry in entries)
    for label, texts in (
        ("in_definition", [entry.definition for entry in entries]),
        ("in_example", [" ".join(entry.examples) for entry in entries]),
        ("in_compound", list(map(_compounds, entries))),
    ):
        used = list(map(database.content_words, texts))
        words = _words(builder, chain.from_iterable(used))
        owners = np.repeat(synsets, list(map(len, used)))
        builder.add_columns("stated2", _each(builder, label, words), words, owners, owners)


def _compounds(entry: Entry) -> str:
    """`polar bear ice bear`, for the synset of `polar_bear` and `ice_bear`."""
    words = (sense.word.replace("-", " ").replace("_", " ") for sense in entry.senses)
    return " ".join(word for word in words if " " in word)


def _words(builder: Builder, words: Iterable[str]) -> Column:
    """The id is `word:dog`, since a bare `dog` in a query means anything of that type."""
    return builder.keys.column(f"word:{word}" for word in words)


def _each(builder: Builder, label: str, rows: Column) -> Column:
    return np.full(len(rows), builder.labels[label], np.int32)
