"""Write a seeded, random world with Visual Genome's size and skew.

    python -m benchmarks.generate FOLDER [--scale 0.1] [--json] [--text]

Labels are drawn independently of each other, so the world is fit for timing and nothing else.
"""

import argparse
import itertools
import re
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from denota.world import wordnet
from denota.world.labels import synset_type

SITUATIONS, ENTITIES, ATTRIBUTES, RELATIONS = 108_077, 2_033_000, 1_426_000, 1_491_000
TEXT_WORDS = 10_000_000

# Kinds, and the exponent and shift of a Zipf-Mandelbrot law that fits the real frequencies.
TYPE_LAW, ATTRIBUTE_LAW, RELATION_LAW = (7_600, 1.85, 60), (45_000, 1.35, 2), (21_000, 1.5, 0.5)
WORD_LAW = (200_000, 1.1, 2.7)

COMMON_SYNSETS = """window.n.01 tree.n.01 man.n.01 shirt.n.01 wall.n.01 person.n.01 building.n.01
    sign.n.02 sky.n.01 land.n.04 leg.n.01 hand.n.01 head.n.01 leaf.n.01 pole.n.01 grass.n.01
    light.n.02 hair.n.01 car.n.01 woman.n.01 cloud.n.02 ear.n.01 eye.n.01 table.n.02 shoe.n.01
    wheel.n.01 trouser.n.01 door.n.01 plate.n.04 fence.n.01 flower.n.01 chair.n.01 hat.n.01
    street.n.01 road.n.01 water.n.01 male_child.n.01 girl.n.01 jacket.n.01 train.n.01 bus.n.01
    horse.n.01 dog.n.01 cat.n.01 bird.n.01 cow.n.01 elephant.n.01 giraffe.n.01 zebra.n.01
    boat.n.01 bicycle.n.01 helmet.n.02 bench.n.01 umbrella.n.01 pizza.n.01 clock.n.01 bed.n.01
    bottle.n.01 cup.n.01 sheep.n.01"""
COMMON_ATTRIBUTES = """white black green blue red brown yellow small large gray wooden silver metal
    orange tall dark long pink standing clear round open short parked big old young wet"""
COMMON_RELATIONS = """on has in wearing of with behind holding on_top_of near next_to under by
    above sitting_on in_front_of riding at over attached_to beside around carrying eating"""


@dataclass
class World:
    """Columns of numbers. Entities are numbered from 0, in the order of their situations."""

    synsets: list[str]
    attribute_labels: list[str]
    relation_labels: list[str]
    situation_of: np.ndarray
    synset_of: np.ndarray
    attributes: np.ndarray  # rows of entity, label: distinct and sorted
    relations: np.ndarray  # rows of subject, object, label: likewise

    def scenes(self):
        """Each situation's number, {entity: synset}, attributes and relations, with ids from 1."""
        starts = np.flatnonzero(np.diff(self.situation_of, prepend=-1, append=-1))
        tables = (self.attributes, self.relations)
        cuts = [starts, *(np.searchsorted(table[:, 0], starts) for table in tables)]
        spans = zip(*(itertools.starmap(slice, itertools.pairwise(c)) for c in cuts), strict=True)
        for number, (entities, attributes, relations) in enumerate(spans, 1):
            synsets = enumerate(self.synset_of[entities].tolist(), int(entities.start) + 1)
            yield (
                number,
                {entity: self.synsets[synset] for entity, synset in synsets},
                [
                    (x + 1, self.attribute_labels[a])
                    for x, a in self.attributes[attributes].tolist()
                ],
                [
                    (x + 1, y + 1, self.relation_labels[r])
                    for x, y, r in self.relations[relations].tolist()
                ],
            )


def generate(scale=1.0, seed=0):
    random = np.random.default_rng(seed)
    situations, entities, attributes, relations = (
        max(2, round(size * scale)) for size in (SITUATIONS, ENTITIES, ATTRIBUTES, RELATIONS)
    )
    shares = random.gamma(3, size=situations)
    sizes = 2 + random.multinomial(entities - 2 * situations, shares / shares.sum())
    situation_of = np.repeat(np.arange(situations), sizes)

    subjects = random.integers(entities, size=relations)
    first, size = (np.cumsum(sizes) - sizes)[situation_of[subjects]], sizes[situation_of[subjects]]
    objects = first + (subjects - first + random.integers(1, size)) % size
    bearers = random.integers(entities, size=attributes)

    synsets = _synsets(random)
    nouns = [synset_type(synset) for synset in synsets]
    return World(
        synsets,
        _labels(COMMON_ATTRIBUTES, nouns, "{common}_{noun}", ATTRIBUTE_LAW[0]),
        _labels(COMMON_RELATIONS, nouns, "{noun}_{common}", RELATION_LAW[0]),
        situation_of,
        _draw(random, entities, TYPE_LAW, scale),
        _distinct(bearers, _draw(random, attributes, ATTRIBUTE_LAW, scale)),
        _distinct(subjects, objects, _draw(random, relations, RELATION_LAW, scale)),
    )


def _draw(random, count, law, scale):
    """`count` ranks. At full size every kind occurs, which gives the real data's long tail."""
    kinds, exponent, shift = law
    weights = (np.arange(1, kinds + 1) + shift) ** -float(exponent)
    each_once = np.arange(int(kinds * min(scale, 1)))
    drawn = random.choice(kinds, count - len(each_once), p=weights / weights.sum())
    return random.permutation(np.concatenate([each_once, drawn]))


def _distinct(*columns):
    rows = np.column_stack(columns)[np.lexsort(columns[::-1])]
    return rows[np.diff(rows, axis=0, prepend=-1).any(axis=1)]


def _synsets(random):
    """The common synsets, then physical things at random, no two of one type."""
    physical, level = set(), {"physical_entity.n.01"}
    while level:
        physical |= level
        level = {child for synset in level for child in wordnet.children(synset)} - physical
    plain = sorted(synset for synset in physical if re.fullmatch(r"[a-z_]+\.n\.01", synset))
    by_type = {}
    for synset in [*COMMON_SYNSETS.split(), *random.permutation(plain).tolist()]:
        by_type.setdefault(synset_type(synset), synset)
    return list(by_type.values())[: TYPE_LAW[0]]


def _labels(common, nouns, pattern, kinds):
    rare = (pattern.format(common=word, noun=noun) for noun in nouns for word in common.split())
    return list(dict.fromkeys([*common.split(), *rare]))[:kinds]


def write_logical_forms(world, path):
    """The tagged notation, in which a relation stands under both of its entities."""
    with path.open("w", encoding="utf-8", newline="\n") as out:
        for number, entities, attributes, relations in world.scenes():
            facts = defaultdict(str)
            for x, label in attributes:
                facts[x] += f"        {label.replace('_', '|')}({x})\n"
            for x, y, label in relations:
                line = f"        {label.replace('_', '|')}({x},{y})\n"
                facts[x] += line
                facts[y] += line
            out.write(f"<situation id={number}>\n")
            out.writelines(
                f"    <entity id={x}>\n        {synset}({x})\n{facts[x]}    </entity>\n"
                for x, synset in entities.items()
            )
            out.write("</situation>\n")


def write_json(world, folder):
    """The official download's mix: v1.4 objects and relationships with v1.2 attributes."""
    folder.mkdir(exist_ok=True)
    with ExitStack() as stack:
        files = {
            name: stack.enter_context((folder / f"{name}.json").open("wb"))
            for name in ("objects", "attributes", "relationships")
        }
        for number, *scene in world.scenes():
            for name, records in _json_records(*scene, len(world.situation_of)).items():
                files[name].write(b"[" if number == 1 else b", ")
                files[name].write(msgspec.json.encode({"image_id": number, name: records}))
        for file in files.values():
            file.write(b"]")


def box_of(ids):
    return {side: 1 + ids * step % 400 for side, step in zip("xywh", (7, 11, 13, 17), strict=True)}


def _json_records(entities, attributes, relations, last_id):
    # One object in ten has absorbed another, whose id the older attributes file still uses.
    merged = {x: [last_id + x] if x % 10 == 0 else [] for x in entities}
    objects = {
        x: {
            "synsets": [synset],
            "names": [synset_type(synset).replace("_", " ")],
            "object_id": x,
            **box_of(x),
        }
        for x, synset in entities.items()
    }
    described = {x: {**objects[x], "object_id": max([x, *merged[x]])} for x in entities}
    for x, label in attributes:
        described[x].setdefault("attributes", []).append(label.replace("_", " "))
    return {
        "objects": [{**objects[x], "merged_object_ids": merged[x]} for x in entities],
        "attributes": list(described.values()),
        "relationships": [
            {
                "predicate": label.replace("_", " "),
                "relationship_id": x * 100 + index,
                "synsets": [],
                "subject": objects[x],
                "object": objects[y],
            }
            for index, (x, y, label) in enumerate(relations)
        ],
    }


def write_text(path, scale=1.0, seed=0):
    """Ten million words at full size, twenty to a line."""
    random = np.random.default_rng(seed)
    spellings = map("".join, itertools.product("etaoinshrdlu", repeat=5))
    words = np.array(list(itertools.islice(spellings, WORD_LAW[0])), object)
    lines = max(1, round(TEXT_WORDS * scale / 20))
    drawn = words[_draw(random, lines * 20, WORD_LAW, scale)].reshape(lines, 20)
    path.write_text("".join(" ".join(line) + ".\n" for line in drawn), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where to write world.txt")
    parser.add_argument("--scale", type=float, default=1.0, help="1 is Visual Genome's size")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true", help="write the same world to json/ too")
    parser.add_argument("--text", action="store_true", help="write a corpus to text.txt too")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    world = generate(args.scale, args.seed)
    write_logical_forms(world, args.folder / "world.txt")
    if args.json:
        write_json(world, args.folder / "json")
    if args.text:
        write_text(args.folder / "text.txt", args.scale, args.seed)


if __name__ == "__main__":
    main()
