"""Random formulas over random worlds, against NLTK's model checker and plain sets."""

import random
from itertools import product

import pytest
from nltk.sem import Assignment, Model, Valuation
from nltk.sem.logic import Expression

from denota import RuleFile
from denota.engine import solving
from denota.engine.planning import planner
from toy_worlds import ATTRIBUTES, RELATIONS, TYPES, random_toy

pytestmark = pytest.mark.filterwarnings("ignore::denota.DenotaWarning")

VARIABLES = ["x", "y", "z"]

# The same words again, through rules.
COPIES = RuleFile(
    "copies",
    "".join(f"my{word}(X) :- world:{word}(X).\n" for word in (*TYPES, *ATTRIBUTES))
    + "".join(f"my{word}(X, Y) :- {word}(X, Y).\n" for word in RELATIONS),
)


def formula(chance, depth, constants, prefixes):
    def term():
        return chance.choice(constants if constants and chance.random() < 0.1 else VARIABLES)

    def inner():
        return formula(chance, depth - 1, constants, prefixes)

    kind = chance.random()
    if depth == 0 or kind < 0.1:
        return chance.choice(
            [
                f"{chance.choice(prefixes)}{chance.choice(TYPES + ATTRIBUTES)}({term()})",
                f"{chance.choice(prefixes)}{chance.choice(RELATIONS)}({term()},{term()})",
            ]
            * 2
            + [f"({term()} = {term()})"]
        )
    if kind < 0.25:
        return f"-{inner()}"
    if kind < 0.65:
        return f"({inner()} {chance.choice(['&', '&', '|', '->', '<->'])} {inner()})"
    return f"{chance.choice(['all', 'exists'])} {chance.choice(VARIABLES)}.({inner()})"


class Oracle:
    """NLTK takes an empty set for an unknown word, so each extension gets a member from outside."""

    def __init__(self, toy, situation=None):
        self.domain = toy.domain(situation)
        pairs = [(entity, entity) for entity in toy.domain() if not entity.isdecimal()]
        for word, members in toy.extensions(situation).items():
            padded = members | {("nobody",) * (2 if word in RELATIONS else 1)}
            pairs += [(word, padded), (f"my{word}", padded)]
        valuation = Valuation(pairs)
        self.model = Model(valuation.domain, valuation)
        self.model.domain = self.domain

    def satisfiers(self, text, variables):
        parsed = Expression.fromstring(text)
        return {
            values
            for values in product(self.domain, repeat=len(variables))
            if self.model.satisfy(
                parsed, Assignment(self.domain, zip(variables, values, strict=True))
            )
        }


def as_tuples(result):
    return set(result.rows()) if hasattr(result, "rows") else {()} if result else set()


@pytest.mark.parametrize("seed", range(40))
def test_first_order_formulas(seed):
    toy, chance = random_toy(seed), random.Random(seed)
    with_rules = seed % 4 == 0
    world = toy.world(COPIES if with_rules else None)
    for _ in range(80):
        situation = chance.choice([None, None, chance.choice(toy.situations)])
        constants = sorted(entity for entity in toy.domain(situation) if not entity.isdecimal())
        text = formula(chance, chance.randint(1, 4), constants, ["", "my"][: 1 + with_rules])
        result = world.query(text, situation)
        variables = getattr(result, "variables", ())
        assert set(variables) == {str(v) for v in Expression.fromstring(text).free()}
        assert as_tuples(result) == Oracle(toy, situation).satisfiers(text, variables), text


@pytest.mark.parametrize("seed", range(12))
def test_propositions_and_explanations(seed):
    toy, chance = random_toy(seed, situations=4), random.Random(seed)
    world = toy.world(COPIES)
    for _ in range(20):
        text = formula(chance, 3, [], ["", "my"][: 1 + seed % 2])
        for variable in sorted(map(str, Expression.fromstring(text).free())):
            text = f"{chance.choice(['all', 'exists'])} {variable}.({text})"
        expected = {s for s in toy.situations if Oracle(toy, s).satisfiers(text, [])}
        assert world.proposition(text) == expected, text
        assert world.why(text).value == bool(Oracle(toy).satisfiers(text, [])), text


DETERMINERS = {
    "every(": lambda r, s: r <= s,
    "some(": lambda r, s: bool(r & s),
    "no(": lambda r, s: not r & s,
    "most(": lambda r, s: len(r & s) > len(r - s),
    "the(": lambda r, s: len(r) == 1 and r <= s,
    **{f"exactly({n}, ": lambda r, s, n=n: len(r & s) == n for n in range(3)},
    **{f"at_least({n}, ": lambda r, s, n=n: len(r & s) >= n for n in range(3)},
    **{f"at_most({n}, ": lambda r, s, n=n: len(r & s) <= n for n in range(3)},
}


@pytest.mark.parametrize("seed", range(12))
def test_generalised_quantifiers(seed):
    toy, chance = random_toy(seed, size=4), random.Random(seed)
    world = toy.world(COPIES)
    for opening, relation in [*DETERMINERS.items()] * 3:
        situation = chance.choice([None, chance.choice(toy.situations)])
        oracle = Oracle(toy, situation)
        parts = [formula(chance, 1, [], ["", "my"][: 1 + seed % 2]) for _ in range(2)]
        text = f"{opening}x, ({parts[0]}), ({parts[1]}))"
        result = world.query(text, situation)
        free = getattr(result, "variables", ())
        tables = [oracle.satisfiers(part, [*free, "x"]) for part in parts]
        expected = {
            values
            for values in product(oracle.domain, repeat=len(free))
            if relation(*({row[-1] for row in table if row[:-1] == values} for table in tables))
        }
        assert as_tuples(result) == expected, text


@pytest.mark.parametrize("seed", range(100, 112))
def test_as_joins(seed, monkeypatch):
    """Small worlds run whole in Prolog, and every part for each row. Here neither is so."""
    monkeypatch.setattr(solving, "SMALL", 0)
    monkeypatch.setattr(planner, "_MANY_ROWS", seed % 2 * 1000)
    test_first_order_formulas(seed)
    test_generalised_quantifiers(seed)
    test_propositions_and_explanations(seed)
