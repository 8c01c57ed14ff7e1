"""Labels that are put together from pieces, against Prolog's spelling of whole terms."""

import pickle
import random
from itertools import product

import pytest

from denota import RuleFile, World, load_space
from denota.engine.columns.labels import sorted_labels
from denota.engine.solving import solver
from denota.engine.terms import Compound
from denota.space.spelling import Pieced

ATOMS = ["on", "on_top", "o", "t-shirt", "a(b", "it's", "Up", "42", "-", "+", "é", "a,b", "", "[]"]
FUNCTORS = ["on", "on_top", "o", "t-shirt", "a(b", "Up", "is", "mod", "-", ":", "é"]


def random_term(chance, depth, functors):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice([*ATOMS, 42, 4, -1, 2.5, ()])
    arguments = (random_term(chance, depth - 1, functors) for _ in range(chance.randint(1, 3)))
    if chance.random() < 0.2:
        return tuple(arguments)
    return Compound(chance.choice(functors), tuple(arguments))


@pytest.mark.parametrize("seed", range(15))
def test_labels_are_prologs_and_sorted(pets, seed):
    chance = random.Random(seed)
    functors = chance.sample(FUNCTORS, 3)
    terms = [random_term(chance, 1 + seed % 3, functors) for _ in range(chance.choice([3, 200]))]
    if seed < 5:
        terms = [
            Compound("-:/=+"[seed], pair) for pair in product([*ATOMS, "mod", 4, -1], repeat=2)
        ]
        terms += [Compound("f", (pair,)) for pair in terms]
    with solver(pets._session) as work:
        labels, places = sorted_labels(work.codes.encode(terms), work.codes, work.spell)
        assert [labels[place] for place in places] == list(work.spell(terms))
        assert labels == sorted(set(labels))


@pytest.mark.parametrize("least", [1, 2])
def test_many_dimensions_are_saved_as_their_pieces(tmp_path, least):
    text = """feature(X, f(A, B)) :-
        type(X, T), between(1, 12, A), between(1, 12, B), (T = dog ; A > 2)."""
    with World.from_text("dog.n(a), cat.n(b)", RuleFile("many.pl", text)) as world:
        assert isinstance(world.features().of_entities.labels, Pieced)
        world.space(min_dimension_count=least).save(tmp_path / "a.space")
        space = load_space(tmp_path / "a.space", world)
        first = 1 if least == 1 else 3
        expected = sorted(f"f({a},{b})" for a in range(first, 13) for b in range(1, 13))
        for copy in (space, space.refit(weight="log"), pickle.loads(pickle.dumps(space))):
            assert type(copy.dimensions) is list and copy.dimensions == expected
        assert space.explain_cell("cat", "f(10, 2)").entities == ["b"]
