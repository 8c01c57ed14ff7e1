"""The goals that only a draft has. A draft is a body whose names are found, but not its sorts.

`bodies.py` makes drafts, and `meaning.py` rewrites them into the core language.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from denota.engine.language.core import First, Goal, Or, Variables
from denota.engine.lexicon import Label
from denota.engine.terms import Term, Var, variables_of


@dataclass(frozen=True, eq=False)
class Stored(Goal):
    """A word of the world, or a base predicate: true of whatever any of its sources is."""

    label: Label
    args: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Ranges(Goal):
    """A query's variable stands for entities, unless something says otherwise."""

    args: tuple[Var]


@dataclass(frozen=True, eq=False)
class Holds(Goal):
    situation: Term
    body: Goal

    def _shared(self) -> Iterable[Var]:
        return self.body.variables.union(variables_of(self.situation))


@dataclass(frozen=True, eq=False)
class Choice(Goal):
    """If-then-else."""

    shared: Variables
    condition: First
    then: Goal
    otherwise: Goal

    def _shared(self) -> Iterable[Var]:
        return self.shared


@dataclass(frozen=True, eq=False)
class Branches(Or):
    """An author's disjunction: a count sees its branches' variables, and `once` their order."""
