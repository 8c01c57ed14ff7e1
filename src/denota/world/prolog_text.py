"""A world as a file of Prolog facts, under the base predicates' names."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from denota.world import wordnet
from denota.world.columns import Column, distinct, distinct_rows
from denota.world.facts import Facts, Number, column_sorts
from denota.world.labels import synset_type
from denota.world.names import Names

_ROWS_A_CHUNK = 100_000
_BARE = re.compile(r"[a-z][a-z0-9_]*")
_TO_ESCAPE = re.compile(r"[^ -&(-\[\]-~]")
_OF_ONE_ENTITY = {
    "type": "types",
    "synset": "synsets",
    "assumed_synset": "assumed",
    "entity_name": "names",
}
_HEADER = """\
% A world exported by Denota. Labels and ids are atoms.
% A predicate that ends in _in adds the situation that states the fact.
"""


def prolog_chunks(facts: Facts) -> Iterator[str]:
    atoms = {
        "entity": _atoms(facts.entities),
        "situation": _atoms(facts.situations),
        "label": _atoms(facts.labels),
    }
    atoms["term"] = np.append(atoms["entity"], np.array(list(map(_number, facts.values)), object))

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
    for name, table in _OF_ONE_ENTITY.items():
        yield from clauses(name, ["entity", "label"], list(facts.table(table)[::-1]))
    entity, situation, *box = facts.table("boxes")
    sorts = ["entity", *["number"] * len(box)]
    yield from clauses("box", sorts, [entity, *box])
    yield from clauses("box_in", [*sorts, "situation"], [entity, *box, situation])
    for table in sorted({"stated1", "stated2", *facts.fact_tables}):
        sorts, columns = list(column_sorts(table)), list(facts.table(table))
        name = "value" if "term" in sorts else "relation"
        if table == "stated1":
            name, sorts[:2], columns[:2] = "attribute", sorts[1::-1], columns[1::-1]
        yield from clauses(name, sorts[:-1], list(distinct_rows(columns[:-1])))
        yield from clauses(f"{name}_in", sorts, columns)
    yield from clauses("subclass", column_sorts("classes"), list(facts.table("classes")))
    yield from _hierarchy(facts)
    yield from _predicate("declared/2", facts.members.get("declared", ()))
    images = facts.members.get("images", {}).items()
    yield from _predicate("image/4", ([name, *(x or 0 for x in image)] for name, image in images))
    yield from _predicate("world_kind/1", [["graph" if facts.is_graph else "scenes"]])


def _hierarchy(facts: Facts) -> Iterator[str]:
    """The links between the world's classes, and WordNet's from the world's synsets up."""
    synsets = facts.labels.take(distinct(facts.table("synsets")[0]).astype(np.int32))
    parents: dict[str, list[str]] = {}
    while synsets:
        if (synset := synsets.pop()) not in parents:
            parents[synset] = [] if facts.is_graph else wordnet.parents(synset)
            synsets += parents[synset]
    links = {(synset, parent) for synset in parents for parent in parents[synset]}
    links.update(zip(*map(facts.labels.take, facts.table("classes")), strict=True))
    yield from _predicate("hypernym/2", sorted(links))
    yield from _predicate("synset_type/2", ((s, synset_type(s) or s) for s in sorted(parents)))


def _predicate(indicator: str, rows: Iterable[Iterable[str | int]]) -> Iterator[str]:
    yield f"\n:- dynamic {indicator}.\n"
    for row in rows:
        terms = (_atom(term) if isinstance(term, str) else str(term) for term in row)
        yield f"{indicator.partition('/')[0]}({', '.join(terms)}).\n"


def _number(value: Number) -> str:
    """Standard Prolog wants a point in `1.0e-07`."""
    return re.sub(r"^(-?[0-9]+)e", r"\1.0e", str(value))


def _atoms(names: Names) -> np.ndarray:
    return np.array([*map("'{}'".format, names.numbers.tolist()), *map(_atom, names.texts)], object)


def _atom(text: str) -> str:
    """In ASCII, so that the file loads whatever the locale."""
    if _BARE.fullmatch(text):
        return text
    return f"'{_TO_ESCAPE.sub(_escaped, text)}'"


def _escaped(match: re.Match[str]) -> str:
    return f"\\{match[0]}" if match[0] in "\\'" else f"\\x{ord(match[0]):x}\\"
