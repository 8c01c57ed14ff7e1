"""A world in other tools' terms: logical forms, plain Prolog and NLTK's models."""

import gzip
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from denota.errors import DenotaError
from denota.files.disk import PathName, exporting
from denota.world.browse import situation_code
from denota.world.columns import distinct
from denota.world.facts import Facts
from denota.world.labels import CAPITAL
from denota.world.logical_text import logical_form_chunks
from denota.world.prolog_text import prolog_chunks
from denota.world.subworld import restrict

FORMATS: dict[str, Callable[[Facts], Iterator[str]]] = {
    "logical-forms": logical_form_chunks,
    "prolog": prolog_chunks,
}
_SUFFIXES = {".txt": "logical-forms", ".lf": "logical-forms", ".pl": "prolog"}


def logical_forms(facts: Facts) -> str:
    """Text that reads back as the same world, less names, boxes, images and subclasses."""
    return "".join(logical_form_chunks(facts))


def export_facts(facts: Facts, path: PathName, format: str | None = None) -> None:
    """Write one of `FORMATS`, by default as the name ends. A name that ends in .gz is packed."""
    name = os.fspath(path).lower()
    format = format or _SUFFIXES.get(os.path.splitext(name.removesuffix(".gz"))[1])
    if format not in FORMATS:
        cause = "a world exports as logical-forms (.txt) or as prolog (.pl)"
        raise DenotaError(f"{cause}; `denota export` also draws a small one (.svg, .tex)", path)
    chunks = (chunk.encode() for chunk in FORMATS[format](facts))
    with exporting(path) as stream:
        if name.endswith(".gz"):
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=stream, mtime=0) as packed:
                packed.writelines(chunks)
        else:
            stream.writelines(chunks)


def nltk_model(facts: Facts, situation: str | None = None) -> Any:
    """An `nltk.sem.Model` of one situation, or of the whole world.

    A word holds of the entities that have it as a type or as an attribute. Each of the world's
    words has a value, if only the empty set, and an id that is no word names its entity. NLTK's
    models have no numbers, so facts that hold one are left out.
    """
    from nltk.sem import Model, Valuation

    names = ["types", *(f"stated{arity}" for arity in facts.arities)]
    extensions: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    extensions |= {word: set() for word, _ in facts.declared}
    for name in names:
        extensions |= {facts.labels[code]: set() for code in distinct(facts.table(name)[0])}
    if situation is not None:
        facts = restrict(facts, [situation_code(facts, situation)])
    for name in names:
        labels, *places = facts.table(name)
        entities = map(facts.entities.take, places if name == "types" else places[:-1])
        for label, row in zip(facts.labels.take(labels), zip(*entities, strict=True), strict=True):
            extensions[label].add(row)
    for word in list(extensions):
        if word.startswith(CAPITAL) and (lower := word.removeprefix(CAPITAL)) in extensions:
            extensions[lower.capitalize()] = extensions[word]
    values = {entity: entity for entity in facts.entities} | extensions
    return Model(set(facts.entities), Valuation(list(values.items())))
