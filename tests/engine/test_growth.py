"""Inputs on which the wrong plan would meet a limit of time or memory."""

import random
from collections import Counter

import pytest

from denota import RuleFile, World

LINKS = 20_000
CLOSURES = [
    "p(X,Y) :- r(X,Y). p(X,Z) :- p(X,Y), r(Y,Z).",
    "p(X,Y) :- r(X,Y). p(X,Z) :- r(X,Y), p(Y,Z).",
    "p(X,Y) :- r(X,Y). p(X,Z) :- p(X,Y), p(Y,Z).",
    "p(X,Z) :- r(X,Z) ; r(X,Y), p(Y,Z).",
]


def world_of(links):
    return World.from_text("\n".join(f"r({x},{y})" for x, y in links), memory_limit=1)


@pytest.fixture(scope="module")
def chain():
    return world_of((n, n + 1) for n in range(LINKS))


@pytest.mark.parametrize("rules", CLOSURES)
def test_a_closure_follows_whichever_argument_is_bound(chain, rules):
    world = chain.define(rules)
    assert world.query("p(0,Y)") == {str(n + 1) for n in range(LINKS)}
    assert world.query(f"p(X,{LINKS})") == {str(n) for n in range(LINKS)}


def test_two_links_to_a_hub():
    chance = random.Random(0)
    links = {n: 10**6 + int(chance.paretovariate(0.7)) for n in range(100_000)}
    sizes = Counter(links.values())
    found = world_of(links.items()).query("exists y z.(r(x,z) & r(y,z) & x != y)")
    assert found == {str(x) for x, hub in links.items() if sizes[hub] > 1}


def test_one_thing_for_everything():
    world = world_of([*((n, 0) for n in range(1, LINKS)), *((n, n + 1) for n in range(1, LINKS))])
    assert world.query("r(_,X), all y.(r(y,_) -> r(y,X))") == {"0"}


def test_a_choice_is_not_planned_as_a_product(chain):
    assert len(chain.define("p(X,Z) :- once(r(X,Y)), r(Y,Z).").query("p(X,Z)")) == LINKS - 1


def test_a_list_that_all_rows_share(chain):
    start = "p(X) :- findall(Z, r(_,Z), L), r(X,_), "
    assert chain.define(start + "\\+ memberchk(X,L).").query("p(X)") == {"0"}
    assert chain.define(start + "r(X,3), nth1(2,L,X).").query("p(X)") == {"2"}


def test_layers_of_cuts():
    layer = "k{0}(X,Y) :- r(X,Z), k{1}(Z,Y), !. k{0}(X,Y) :- r(Z,X), k{1}(Z,Y), !. "
    layer += "k{0}(X,Y) :- k{1}(X,Y). "
    rules = "k0(X,Y) :- r(X,Y). " + "".join(layer.format(n + 1, n) for n in range(8))
    assert world_of((n, n + 1) for n in range(9)).define(rules).query("k8(0,Y)") == {"9"}


def test_a_long_list_of_facts(chain):
    facts = RuleFile("facts.pl", "".join(f"w('{n}', word{n}).\n" for n in range(10_000)))
    assert chain.with_rules(facts).query("w(X,W), r(X,5)") == {("4", "word4")}


def test_the_plan_says_what_prolog_was_given(chain):
    world = chain.define("digits(X,N) :- r(X,_), atom_length(X,N).")
    steps = {step["text"]: step for step in world.query("digits(X,N), r(X,7)").plan.to_json()}
    assert steps["relation(r, X, 7)"]["ran"] == "join"
    assert [steps["atom_length(X, N)"][key] for key in ("ran", "calls", "rows")] == ["Prolog", 1, 1]
