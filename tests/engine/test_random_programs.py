"""A predicate denotes one set, however it is asked for and wherever it runs."""

import os

import pytest

from denota import RuleFile
from denota.engine.planning import planner
from random_rules import Program
from toy_worlds import cells, random_toy

pytestmark = pytest.mark.filterwarnings("ignore::denota.DenotaWarning")

CALLERS = """
pair(X, Y) :- {pair}.
first_given(X, Y) :- tall(X), once(true), {pair}.
second_given(X, Y) :- tall(Y), {pair}.
in_prolog(X, Y) :- findall(Z, entity(Z), All), member(X, All),
    include(pair(X), All, Ys), member(Y, Ys).
feature(X, T) :- type(Y, T), {pair}.
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_PROGRAMS", 40))))
def test_every_way_of_asking_gives_the_same_set(seed, either_way, monkeypatch):
    monkeypatch.setattr(planner, "_MANY_ROWS", seed % 2 * 1000)  # plan as for a large world
    toy = random_toy(seed, size=4)
    program = Program(toy, seed)
    atom = "p3(X, Y)" if program.places["p3"] == 2 else "p3(X), X = Y"
    text = program.text + CALLERS.format(pair=atom)
    world = toy.world(RuleFile("random.pl", text))

    def expected(situation=None):
        return {(row[0], row[-1]) for row in program.extension("p3", situation)}

    pairs, tall = expected(), {entity for (entity,) in toy.extensions()["tall"]}
    assert world.query(atom) == world.query("pair(X, Y)") == pairs, text
    assert world.query("in_prolog(X, Y)") == pairs, text
    assert world.query("first_given(X, Y)") == {(x, y) for x, y in pairs if x in tall}, text
    assert world.query("second_given(X, Y)") == {(x, y) for x, y in pairs if y in tall}, text
    assert world.query("pair(X, tall)") == {x for x, y in pairs if y in tall}, text
    assert world.query("on(X, Y), not pair(X, Y)") == toy.extensions()["on"] - pairs, text
    for entity in sorted(toy.domain())[:2]:
        assert world.query(f"pair({entity}, Y)") == {y for x, y in pairs if x == entity}, text
        assert world.query(f"pair(X, {entity})") == {x for x, y in pairs if y == entity}, text
    assert world.query("pair(X, Y)", "S1") == expected("S1"), text
    assert world.proposition("pair(X, Y)") == {s for s in toy.situations if expected(s)}, text
    dimensions = {(x, t) for x, y in pairs for z, t in toy.types if y == z}
    assert cells(world, world.features().of_entities) == dimensions, text
    for pair in sorted(pairs)[:4]:
        proof = world.why("pair(X, Y)", pair)
        assert proof.reason.startswith("by the rule at random.pl"), text
        assert all(step.value for step in proof.walk()), text
    for x, y in sorted(toy.extensions()["on"] - pairs)[:1]:
        assert not world.why("pair(X, Y)", (x, y)).value, text
