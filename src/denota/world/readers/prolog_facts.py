"""Prolog files of facts: anyone's, in which each predicate is a word, and Denota's own export."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from denota.world import wordnet
from denota.world.builder import DEFAULT_SITUATION, Builder
from denota.world.facts import Image, Number
from denota.world.readers.notation import MOST_PLACES
from denota.world.readers.prolog_clauses import Clause, clauses, places, refusal
from denota.world.readers.relations import Meanings
from denota.world.words import ATTRIBUTE, NO_SENSE, NOUN, noun_or_attribute, read_noun, write_noun

_EXPORTED = re.compile(r"^:- dynamic in_situation/2\.", re.MULTILINE)
_DECLARATION = re.compile(r":-\s*(dynamic|discontiguous)\b")
_INDICATOR = re.compile(r"\b([a-z]\w*)\s*/\s*([0-9]{1,2})\b")
# An export repeats in these what its classes and WordNet say.
_DERIVED = {"hypernym", "synset_type"}


def read_prolog_facts(text: str, name: str, builder: Builder, meanings: Meanings) -> None:
    export = _Export(builder) if _EXPORTED.search(text) else None
    others, first_line = Counter[str](), dict[str, int]()
    line, at = 1, 0
    for clause in clauses(text, name):
        if clause.terms and export:
            try:
                if export.add(clause.name, clause.terms):
                    continue
            except (TypeError, ValueError, OverflowError):
                cause = "in a world that Denota exported, these are not this predicate's arguments"
                raise refusal(cause, text, clause.start, name) from None
        if clause.terms and len(clause.terms) <= MOST_PLACES:
            _add(clause.name, clause.terms, builder, meanings)
        elif _DECLARATION.match(clause.text):
            for word, count in () if export else _INDICATOR.findall(clause.text):
                if 0 < int(count) <= MOST_PLACES:
                    builder.declare(noun_or_attribute(word) if count == "1" else word, int(count))
        else:
            others[what := _described(clause)] += 1
            if what not in first_line:
                line, at = line + text.count("\n", at, clause.start), clause.start
                first_line[what] = line
    if export:
        export.finish()
    for what, count in others.items():
        why = f"{what}, from line {first_line[what]}, that are not plain facts"
        builder.tally.skipped[f"{why} (put them in a file for --rules)"] += count


def _described(clause: Clause) -> str:
    if clause.name:
        count = places(clause)  # with none, the name may be an operator's first argument
        return f"clauses of {clause.name}/{count}" if count else f"clauses that begin {clause.name}"
    return "directives" if clause.text.startswith((":-", "?-")) else "clauses"


def _add(word: str, terms: Sequence[str | Number], builder: Builder, meanings: Meanings) -> None:
    first, last, meaning = terms[0], terms[-1], meanings[word]
    if len(terms) == 1 and isinstance(first, str):
        builder.add(noun_or_attribute(word), terms)
    elif len(terms) == 2 and isinstance(first, str) and isinstance(last, str):
        if "type" in meaning:
            builder.add(write_noun(last), [first])
        if "subclass" in meaning:
            builder.add_class(first, last)
        if meaning & {"link", "value"}:
            builder.add(word, terms)
        if meaning > {"link"}:
            meanings.assumed[word] += 1
            meanings.found_a_graph = True
    else:
        builder.add(word, terms)


class _Export:
    """The base predicates. An entity's types and box are stated in no situation, so they wait."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._home: dict[str, str] = {}
        self._unplaced: set[tuple[Any, ...]] = set()
        """Facts whose twin with a situation has not come. Those that remain were added by hand."""
        self._held: dict[str, list[tuple[Any, ...]]] = {
            name: [] for name in ("type", "synset", "assumed_synset", "box", "box_in")
        }

    def add(self, name: str, terms: Sequence[Any]) -> bool:
        """Whether it was a fact of an export's."""
        if name in _DERIVED:
            return True
        builder = self._builder
        match name, terms:
            case ("entity", [str()]) | ("attribute", [str(), str()]):
                self._unplaced.add((name, *terms))
            case "relation" | "value", [str(), _, *_]:
                self._unplaced.add((name, *terms))
            case "situation", [str(situation)]:
                builder.add_situation(situation)
            case "in_situation", [str(entity), str(situation)]:
                builder.add_entity(entity, situation)
                self._home.setdefault(entity, situation)
                self._unplaced.discard(("entity", entity))
            case "attribute_in", [str(entity), str(word), str(situation)]:
                builder.add(word + ATTRIBUTE, [entity], situation)
                self._unplaced.discard(("attribute", entity, word))
            case "relation_in" | "value_in", [str(word), first, *others, str(situation)]:
                builder.add(word, [first, *others], situation)
                self._unplaced.discard((name.removesuffix("_in"), *terms[:-1]))
            case "entity_name", [str(entity), str(word)]:
                builder.add_name(word, entity)
            case "type" | "synset" | "assumed_synset", [str(entity), str(word)]:
                self._held[name].append((entity, word))
            case "box" | "box_in", [str(entity), int(x), int(y), int(w), int(h), *situation]:
                box = np.array([x, y, w, h], np.int32)
                self._held[name].append((entity, box, *map(str, situation[:1])))
            case "subclass", [str(below), str(above)]:
                builder.add_class(below, above)
            case "declared", [str(word), str() | int() as kind]:
                tag = {"n": NOUN, "a": ATTRIBUTE}.get(str(kind))
                builder.declare(word + (tag or ""), 1 if tag else int(kind))
            case "image", [str(situation), str() | int() as url, int(width), int(height)]:
                builder.add_image(situation, Image(str(url or "") or None, width, height))
            case "world_kind", [kind]:
                builder.is_graph |= kind == "graph"
            case _:
                return False
        return True

    def finish(self) -> None:
        builder, held = self._builder, self._held
        for name, *terms in list(self._unplaced):
            self.add(
                "in_situation" if name == "entity" else f"{name}_in", [*terms, DEFAULT_SITUATION]
            )

        def state(label: str, entity: str) -> None:
            builder.add(label, [entity], self._home.get(entity, DEFAULT_SITUATION))

        types, synsets = set(held["type"]), set(held["synset"])
        untold = types.copy()
        for entity, synset in synsets - set(held["assumed_synset"]):
            if (noun := read_noun(synset)) and (entity, noun.type) in types:
                state(synset, entity)
                untold.discard((entity, noun.type))
        for entity, word in untold:
            has_first = any((entity, first) in synsets for first in wordnet.senses(word)[:1])
            state(word + (NOUN if has_first else NO_SENSE), entity)
        for entity, box, *situation in held["box_in"] or held["box"]:
            place = situation or [self._home.get(entity, DEFAULT_SITUATION)]
            builder.add_box(entity, place[0], box.tolist())
