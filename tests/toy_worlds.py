"""Small random worlds, held as plain sets: the oracle that Prolog's answers are checked against."""

import random
from collections import defaultdict
from dataclasses import dataclass, field

from denota import World

SYNSETS = ["dog.n.01", "cat.n.01", "sign.n.02", "sign.n.01", "building.n.01", "paris.n.01"]
TYPES = ["dog", "cat", "sign", "building", "paris"]
ATTRIBUTES = ["black", "tall", "close"]
RELATIONS = ["on", "near"]


@dataclass
class Toy:
    synsets: set = field(default_factory=set)  # (entity, synset)
    attributes: set = field(default_factory=set)  # (entity, label, situation)
    relations: set = field(default_factory=set)  # (label, subject, object, situation)
    presence: set = field(default_factory=set)  # (entity, situation)

    @property
    def types(self):
        return {(entity, synset.partition(".")[0]) for entity, synset in self.synsets}

    @property
    def situations(self):
        return sorted({situation for _, situation in self.presence})

    def domain(self, situation=None):
        return {entity for entity, place in self.presence if situation in (None, place)}

    def extensions(self, situation=None):
        """Each word's set of tuples."""
        words = {word: set() for word in (*TYPES, *ATTRIBUTES, *RELATIONS)}
        for entity, word in self.types:
            if entity in self.domain(situation):
                words[word].add((entity,))
        for entity, word, place in self.attributes:
            if situation in (None, place):
                words[word].add((entity,))
        for word, subject, other, place in self.relations:
            if situation in (None, place):
                words[word].add((subject, other))
        return words

    def text(self, seed=0):
        """Logical forms, shuffled, with some facts stated twice."""
        lines = [f"{s}  {label}({x})" for x, label, s in self.attributes]
        lines += [f"{s}  {label}({x}, {y})" for label, x, y, s in self.relations]
        lines += [f"{s}  {synset}({x})" for x, synset in self.synsets for s in self.places(x)]
        lines.sort()
        shuffler = random.Random(seed)
        lines += shuffler.sample(lines, len(lines) // 4)
        shuffler.shuffle(lines)
        declared = [f"{word}.n()" for word in TYPES] + [f"{word}()" for word in ATTRIBUTES]
        return "\n".join([*declared, *(f"{word}(_, _)" for word in RELATIONS), *lines])

    def places(self, entity):
        return {situation for other, situation in self.presence if other == entity}

    def world(self, rules=None, seed=0, **options):
        return World.from_text(self.text(seed), rules, **options)


def random_toy(seed, situations=3, size=3, recurring=0.2):
    """Ids are numerals in some worlds and names in others. Some entities recur, or have no type."""
    chance, toy, everyone = random.Random(seed), Toy(), []
    prefix = chance.choice(["", "ent"])
    for situation in (f"S{n}" for n in range(1, situations + 1)):
        here = []
        for _ in range(chance.randint(1, size)):
            if everyone and chance.random() < recurring:
                here.append(chance.choice(everyone))
                continue
            everyone.append(entity := f"{prefix}{len(everyone) * 3 + 1}")
            here.append(entity)
            toy.synsets |= {
                (entity, s) for s in chance.sample(SYNSETS, chance.choice([0, 1, 1, 2]))
            }
        for entity in here:
            toy.presence.add((entity, situation))
            typed = any(other == entity for other, _ in toy.synsets)
            for label in chance.sample(ATTRIBUTES, chance.randint(0 if typed else 1, 2)):
                toy.attributes.add((entity, label, situation))
        for _ in range(chance.randint(0, 2 * len(here))):
            toy.relations.add((chance.choice(RELATIONS), *chance.choices(here, k=2), situation))
    return toy


def cells(world, extension, of="entities"):
    """A feature matrix as a set of (id, label)."""
    names = list(getattr(world.facts, of))
    rows, columns = extension.matrix.to_sparse().nonzero()
    return {(names[row], extension.labels[col]) for row, col in zip(rows, columns, strict=True)}


def grouped(pairs):
    groups = defaultdict(set)
    for key, value in pairs:
        groups[key].add(value)
    return groups
