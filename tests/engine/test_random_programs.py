"""Random rule files, against their least model worked out with plain sets."""

import random
from itertools import product

import pytest

from denota import RuleFile
from denota.engine.features.derive import derive
from toy_worlds import cells, random_toy

STORED = {"dog": 1, "sign": 1, "black": 1, "tall": 1, "on": 2, "near": 2}
DEFINED = {"first": 2, "second": 1, "third": 2}


def random_clauses(chance):
    """Each as (head, goals, negated goal). Only what is defined earlier is negated."""
    earlier = dict(STORED)
    for name, places in DEFINED.items():
        for number in range(chance.randint(1, 3)):
            usable = [*earlier.items(), *[(name, places)] * number]
            picks = chance.choices(usable, k=chance.randint(0, 2))
            goals = [(word, chance.choices("XYZ", k=n)) for word, n in picks]
            goals.insert(chance.randint(0, len(goals)), (chance.choice(["on", "near"]), ["X", "Y"]))
            used = sorted({variable for _, variables in goals for variable in variables})
            word, n = chance.choice(list(earlier.items()))
            negated = (word, chance.choices(used, k=n)) if chance.random() < 0.3 else None
            yield (name, chance.sample(used, places)), goals, negated
        earlier[name] = places


def as_prolog(clauses):
    def atom(word, variables):
        return f"{word}({', '.join(variables)})"

    return "\n".join(
        f"{atom(*head)} :- {', '.join(atom(*goal) for goal in goals)}"
        + (f", \\+ {atom(*negated)}." if negated else ".")
        for head, goals, negated in clauses
    )


def least_model(clauses, toy, situation=None):
    model = toy.extensions(situation) | {name: set() for name in DEFINED}
    assignments = [dict(zip("XYZ", v, strict=True)) for v in product(toy.domain(), repeat=3)]

    def holds(goal, values):
        return tuple(values[variable] for variable in goal[1]) in model[goal[0]]

    for name in DEFINED:
        while (
            new := {
                tuple(values[variable] for variable in head[1])
                for head, goals, negated in clauses
                for values in (assignments if head[0] == name else ())
                if all(holds(goal, values) for goal in goals)
                and not (negated and holds(negated, values))
            }
            - model[name]
        ):
            model[name] |= new
    return model


@pytest.mark.parametrize("seed", range(60))
def test_every_way_of_asking_gives_the_least_model(seed, monkeypatch):
    monkeypatch.setenv("DENOTA_CACHE_GB", "0")
    toy, clauses = random_toy(seed, size=4), list(random_clauses(random.Random(seed)))
    text = as_prolog(clauses) + "\nfeature(X, T) :- type(Y, T), third(X, Y)."
    world, model = toy.world(RuleFile("random.pl", text)), least_model(clauses, toy)
    third, tall = model["third"], {entity for (entity,) in model["tall"]}

    assert world.query("third(X, Y)") == third, text
    assert world.query("third(X, tall)") == {x for x, y in third if y in tall}, text
    assert world.query("third(tall, Y)") == {y for x, y in third if x in tall}, text
    assert world.query("third(X, Y)", "S1") == least_model(clauses, toy, "S1")["third"], text
    expected = {(x, t) for x, y in third for z, t in toy.types if y == z}
    assert cells(world, derive(world._session, shard_size=2).of_entities) == expected, text
    for pair in sorted(third)[:2]:
        assert world.why("third(X, Y)", pair).reason.startswith("by the rule at random.pl"), text
