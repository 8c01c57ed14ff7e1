"""Searching small models for one in which two formulas differ.

Each model is a situation of one world, with entities of its own. The models that tell two
sentences apart are then the proposition that they differ, which Prolog finds like any other.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, compress, product
from math import comb
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from denota.english.protocols import MakeWorld
from denota.english.set_notation import write_set
from denota.logic.formula import And, Atom, Exists, Expression, Iff, Not, SetOf, Variable, Word
from denota.teaching.signature import Signature, Symbol, map_words
from denota.world.builder import Builder

MOST_LISTED = 2_000
"""All the models of a size are searched if there are no more than this; otherwise a sample."""
SAMPLED = 600

Fact = tuple[Symbol, tuple[int, ...]]


class SmallModel(NamedTuple):
    size: int
    facts: list[Fact]


class Countermodel(NamedTuple):
    situation: str
    text: str
    values: str
    """Of the free variables, if there are any."""
    first_holds: bool


class SmallModels:
    """The models of a signature up to a size. Different names name different entities."""

    def __init__(self, signature: Signature, largest: int, make_world: MakeWorld) -> None:
        self.signature = signature
        self.names = sorted(symbol for symbol in signature.symbols if not symbol.places)
        self.predicates = sorted(symbol for symbol in signature.symbols if symbol.places)
        self.labels = {symbol: f"word{n}" for n, symbol in enumerate(self.names + self.predicates)}
        self.models: list[SmallModel] = []
        self.listed = self.listed_size = 0
        self.largest = max(largest, len(self.names) + 2)
        random = Random(0)
        for size in range(max(1, len(self.names)), self.largest + 1):
            if self._count(size) <= MOST_LISTED:
                self.models += self._all(size)
                self.listed, self.listed_size = len(self.models), size
            else:
                self.models += [self._sample(size, random) for _ in range(SAMPLED)]
        self.models.sort(key=self._plainness)
        self.world = make_world(self._builder().build(), [])

    @property
    def extent(self) -> str:
        """What was searched, in words."""
        parts = []
        if self.listed:
            parts.append(f"every model up to size {self.listed_size}")
        if sampled := len(self.models) - self.listed:
            parts.append(f"{sampled:,} random models up to size {self.largest}")
        return " and ".join(parts)

    def agree(
        self,
        first: Expression,
        second: Expression,
        variables: Sequence[Variable],
        likely: Countermodel | None = None,
    ) -> bool:
        """`likely` is a model to try first, which is far quicker than trying all."""
        difference = self._difference(first, second, variables)
        if likely and self.world.query(difference, likely.situation).value:
            return False
        return not len(self.world.proposition(difference))

    def countermodel(
        self, first: Expression, second: Expression, variables: Sequence[Variable]
    ) -> Countermodel | None:
        """The plainest model found in which the formulas differ, for some values of `variables`."""
        differing = self.world.proposition(self._difference(first, second, variables))
        if not (found := differing.rows(0, 1)):
            return None
        situation = found[0][0]
        model = self.models[int(situation)]
        entities = self._entity_names(model.size)
        for first_holds, pair in ((True, (first, Not(second))), (False, (Not(first), second))):
            difference = self._encode(And(pair))
            if not variables:
                if self.world.query(difference, situation).value:
                    return Countermodel(situation, self._describe(model), "", first_holds)
            elif members := self.world.query(SetOf(tuple(variables), difference), situation):
                (row,) = members.rows(0, 1)
                values = ", ".join(entities[int(entity) % 100] for entity in row)
                return Countermodel(situation, self._describe(model), values, first_holds)
        raise AssertionError("a situation of the proposition does not satisfy it")

    def _difference(
        self, first: Expression, second: Expression, variables: Sequence[Variable]
    ) -> Expression:
        difference: Expression = Not(Iff(first, second))
        for variable in variables:
            difference = Exists(variable, difference)
        return self._encode(difference)

    def _encode(self, formula: Expression) -> Expression:
        """Labels that mean nothing else, and for each name whatever bears it in the model."""

        def encode(label: Word, places: int) -> Expression:
            symbol = self.signature.symbol(label, places)
            return Word(self.labels[symbol]) if symbol.places else _bearer(symbol)

        formula = map_words(formula, encode)
        for name in self.names:
            bears = Atom(Word(self.labels[name]), (_bearer(name),))
            formula = Exists(_bearer(name), And((bears, formula)))
        return formula

    def _plainness(self, model: SmallModel) -> tuple[bool, int, int]:
        """A small model with something for each word teaches more than one with no dogs at all."""
        full = len({symbol for symbol, _ in model.facts}) == len(self.predicates)
        return not (full and model.size <= 4), model.size, len(model.facts)

    def _count(self, size: int) -> int:
        kinds = 1 << sum(symbol.places == 1 for symbol in self.predicates)
        tuples = sum(size**symbol.places for symbol in self.predicates if symbol.places > 1)
        unnamed = size - len(self.names)
        count: int = kinds ** len(self.names) * comb(kinds + unnamed - 1, unnamed) << tuples
        return count

    def _all(self, size: int) -> Iterator[SmallModel]:
        """Unnamed entities are interchangeable, so one order of their properties is enough."""
        properties = [symbol for symbol in self.predicates if symbol.places == 1]
        kinds = list(product((False, True), repeat=len(properties)))
        links = [fact for fact in self._possible(size) if fact[0].places > 1]
        for named, unnamed, chosen in product(
            product(kinds, repeat=len(self.names)),
            combinations_with_replacement(kinds, size - len(self.names)),
            product((False, True), repeat=len(links)),
        ):
            facts: list[Fact] = [
                (symbol, (entity,))
                for entity, kind in enumerate(named + unnamed)
                for symbol in compress(properties, kind)
            ]
            yield SmallModel(size, facts + list(compress(links, chosen)))

    def _sample(self, size: int, random: Random) -> SmallModel:
        # Universals come out true, and long conjunctions too, only in sparse or dense models.
        density = {symbol: random.choice((0.15, 0.35, 0.6, 0.9)) for symbol in self.predicates}
        facts = [fact for fact in self._possible(size) if random.random() < density[fact[0]]]
        return SmallModel(size, facts)

    def _possible(self, size: int) -> Iterator[Fact]:
        for symbol in self.predicates:
            yield from ((symbol, row) for row in product(range(size), repeat=symbol.places))

    def _builder(self) -> Builder:
        builder = Builder()
        for symbol in self.predicates:
            builder.declare(self.labels[symbol], symbol.places)
        for number, model in enumerate(self.models):
            ids, situation = [str(100 * number + n) for n in range(model.size)], str(number)
            for entity in ids:
                builder.add_entity(entity, situation)
            for name, entity in zip(self.names, ids, strict=False):
                builder.add(self.labels[name], [entity], situation)
            for symbol, row in model.facts:
                builder.add(self.labels[symbol], [ids[n] for n in row], situation)
        return builder

    def _entity_names(self, size: int) -> list[str]:
        named = [name.label for name in self.names]
        return (named + [letter for letter in ascii_lowercase if letter not in named])[:size]

    def _describe(self, model: SmallModel) -> str:
        entities = self._entity_names(model.size)
        sets = [f"domain {{{', '.join(entities)}}}"]
        for symbol in self.predicates:
            rows = [[entities[n] for n in row] for found, row in model.facts if found == symbol]
            sets.append(f"{symbol.label} = {write_set(rows, len(rows))}")
        return "; ".join(sets)


def _bearer(name: Symbol) -> Variable:
    return Variable(f"Bearer of {name.label}")
