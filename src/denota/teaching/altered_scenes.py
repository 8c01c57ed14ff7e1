"""Scenes made by mixing a world's own, so that a rule can't be right merely by accident."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

import numpy as np

from denota.world.builder import Builder
from denota.world.facts import Facts
from denota.world.subworld import restrict

MOST_SCENES = 200
_MOST_FACTS = 8_000

Fact = tuple[str, tuple[str, ...]]


class AlteredScenes(NamedTuple):
    facts: Facts
    scenes: list[list[Fact]]
    """In scene 7, `fido` has the id `fido#7`."""


def alter_scenes(facts: Facts, wanted: Sequence[str]) -> AlteredScenes:
    """Copies of scenes with facts dropped and moved. Those of `wanted` entities come first."""
    random = Random(0)
    entity, situation = facts.table("presence")
    codes = [code for name in wanted if (code := facts.entities.find(name)) is not None]
    first = np.unique(situation[np.isin(entity, codes)])[: MOST_SCENES // 2].tolist()
    total = len(facts.situations)
    chosen = list(dict.fromkeys([*first, *random.sample(range(total), min(total, MOST_SCENES))]))
    originals = _scenes(restrict(facts, chosen[:MOST_SCENES]))

    builder, size = Builder(), 0
    scenes: list[list[Fact]] = []
    for label, kind in facts.declared:
        places = kind if isinstance(kind, int) else 1
        builder.declare(f"{label}.n" if kind == "n" else label, places)
    for entities, types, stated in islice(cycle(originals), MOST_SCENES):
        for label, row in stated:
            builder.declare(label, len(row))
        kept = [fact for fact in stated if random.random() < 0.7]
        moved = [
            (label, tuple(random.choice(entities) if random.random() < 0.6 else n for n in row))
            for label, row in stated
            if random.random() < 0.7
        ]
        number = str(len(scenes))
        scenes.append(list(dict.fromkeys(types + kept + moved)))
        for name in entities:
            builder.add_entity(f"{name}#{number}", number)
            builder.add_entity(name, "originals")  # a rule may name them
        for label, row in scenes[-1]:
            builder.add(label, [f"{name}#{number}" for name in row], number)
        if (size := size + len(scenes[-1])) > _MOST_FACTS:
            break
    return AlteredScenes(builder.build(), scenes)


def copy_of(entity: str) -> tuple[str, int] | None:
    """The original's id and the scene's number, if the entity is a copy."""
    found = re.fullmatch(r"(.+)#([0-9]{1,3})", entity, re.DOTALL)
    return (found[1], int(found[2])) if found else None


def _scenes(facts: Facts) -> list[tuple[list[str], list[Fact], list[Fact]]]:
    """Each situation's entities, their types, and what it states of them."""
    kinds: dict[str, list[Fact]] = defaultdict(list)
    for table, tag in (("synsets", ""), ("types", ".n")):
        for label, code in facts.table(table).T:
            name, spelt = facts.entities[code], facts.labels[label]
            if not any(found.startswith(f"{spelt}.n.") for found, _ in kinds[name]):
                kinds[name].append((spelt + tag, (name,)))
    scenes: dict[int, tuple[list[str], list[Fact], list[Fact]]] = defaultdict(lambda: ([], [], []))
    for code, situation in facts.table("presence").T:
        scenes[situation][0].append(facts.entities[code])
        scenes[situation][1].extend(kinds[facts.entities[code]])
    for places in facts.arities:
        for label, *codes, situation in facts.table(f"stated{places}").T:
            row = tuple(facts.entities[code] for code in codes)
            scenes[situation][2].append((facts.labels[label], row))
    return list(scenes.values())
