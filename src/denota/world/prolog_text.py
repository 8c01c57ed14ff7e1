"""A world as a file of Prolog facts, under the base predicates' names."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from denota.world import wordnet
from denota.world.columns import Column, distinct, distinct_rows
from denota.world.facts import Facts, column_sorts
from denota.world.labels import synset_type
from denota.world.names import Names

_ROWS_A_CHUNK = 100_000
_BARE = re.compile(r"[a-z][a-z0-9_]*")
_TO_ESCAPE = re.compile(r"[^ -&(-\[\]-~]")
_HEADER = """\
% A world exported by Denota. Labels and ids are atoms.
% attribute_in and relation_in add the situation that states the fact.
"""


def prolog_chunks(facts: Facts) -> Iterator[str]:
    atoms = {
        "entity": _atoms(facts.entities),
        "situation": _atoms(facts.situations),
        "label": _atoms(facts.labels),
    }

    def clauses(name: str, sorts: Sequence[str], table: Sequence[Column]) -> Iterator[str]:
        yield f"\n:- dynamic {name}/{len(sorts)}.\n"
        shape = f"{name}({', '.join(['{}'] * len(sorts))}).\n"
        for start in range(0, len(table[0]), _ROWS_A_CHUNK):
            some = (column[start : start + _ROWS_A_CHUNK] for column in table)
            arguments = (
                (atoms[sort][column] if sort in atoms else column).tolist()
                for sort, column in zip(sorts, some, strict=True)
            )
            yield "".join(map(shape.format, *arguments))

    yield _HEADER
    for sort in ("situation", "entity"):
        yield from clauses(sort, [sort], [np.arange(len(atoms[sort]))])
    yield from clauses("in_situation", column_sorts("presence"), list(facts.table("presence")))
    for name, table in (("type", "types"), ("synset", "synsets"), ("entity_name", "names")):
        yield from clauses(name, ["entity", "label"], list(facts.table(table)[::-1]))
    entity, _, *box = facts.table("boxes")
    yield from clauses("box", ["entity", *["number"] * len(box)], [entity, *box])
    for arity in sorted({1, 2, *facts.arities}):
        sorts, columns = list(column_sorts(f"stated{arity}")), list(facts.table(f"stated{arity}"))
        if arity == 1:
            sorts[:2], columns[:2] = sorts[1::-1], columns[1::-1]
        name = "attribute" if arity == 1 else "relation"
        yield from clauses(name, sorts[:-1], list(distinct_rows(columns[:-1])))
        yield from clauses(f"{name}_in", sorts, columns)
    yield from _hierarchy(facts.labels.take(distinct(facts.table("synsets")[0]).astype(np.int32)))


def _hierarchy(synsets: list[str]) -> Iterator[str]:
    """WordNet's links, from these synsets up."""
    parents: dict[str, list[str]] = {}
    while synsets:
        if (synset := synsets.pop()) not in parents:
            parents[synset] = wordnet.parents(synset)
            synsets += parents[synset]
    yield "\n:- dynamic hypernym/2.\n"
    for synset in sorted(parents):
        for parent in parents[synset]:
            yield f"hypernym({_atom(synset)}, {_atom(parent)}).\n"
    yield "\n:- dynamic synset_type/2.\n"
    for synset in sorted(parents):
        yield f"synset_type({_atom(synset)}, {_atom(synset_type(synset) or synset)}).\n"


def _atoms(names: Names) -> np.ndarray:
    return np.array([*map("'{}'".format, names.numbers.tolist()), *map(_atom, names.texts)], object)


def _atom(text: str) -> str:
    """In ASCII, so that the file loads whatever the locale."""
    if _BARE.fullmatch(text):
        return text
    return f"'{_TO_ESCAPE.sub(_escaped, text)}'"


def _escaped(match: re.Match[str]) -> str:
    return f"\\{match[0]}" if match[0] in "\\'" else f"\\x{ord(match[0]):x}\\"
