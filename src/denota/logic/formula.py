"""The one formula tree, shared by queries, the English fragment, exercises and explanations."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from denota.logic.types import Type


@dataclass(frozen=True)
class Variable:
    """Bound by a quantifier, λ or set builder; or free, and spelt in Prolog's way (`X`, `_`)."""

    name: str
    type: Type | None = field(default=None, compare=False)
    """As written on its binder, in `λx_e`."""


@dataclass(frozen=True)
class Word:
    """A label, an id or a number, as typed. Only a world can tell which.

    `tag` is `n` in `orange.n` and `a` in `orange.a`; a synset's name (`sign.n.02`) has none.
    A free `x` or `y2` parses as a word, and is a variable if it is no entity's id.
    """

    text: str
    tag: Literal["n", "a"] | None = None
    quoted: bool = False


Term = Variable | Word


@dataclass(frozen=True)
class Atom:
    """`on(X, building)`. The predicate is a variable only under a λ that binds it."""

    predicate: Term
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Truth:
    value: bool


@dataclass(frozen=True)
class Not:
    body: Expression


@dataclass(frozen=True)
class And:
    parts: tuple[Expression, ...]


@dataclass(frozen=True)
class Or:
    parts: tuple[Expression, ...]


@dataclass(frozen=True)
class Implies:
    antecedent: Expression
    consequent: Expression


@dataclass(frozen=True)
class Iff:
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Exists:
    variable: Variable
    body: Expression


@dataclass(frozen=True)
class ForAll:
    variable: Variable
    body: Expression


Determiner = Literal["every", "some", "no", "most", "the", "exactly", "at_least", "at_most"]


@dataclass(frozen=True)
class Quantified:
    """A generalised quantifier. `number` goes with exactly, at_least and at_most."""

    determiner: Determiner
    variable: Variable
    restrictor: Expression
    scope: Expression
    number: int | None = None


@dataclass(frozen=True)
class Lambda:
    variable: Variable
    body: Expression


@dataclass(frozen=True)
class Apply:
    """A λ-term or a set applied to one argument."""

    function: Expression
    argument: Expression


@dataclass(frozen=True)
class Iota:
    """`ιx.king(x)`, the one thing of which the body is true."""

    variable: Variable
    body: Expression


@dataclass(frozen=True)
class Row:
    """`⟨a, b⟩`, as a member of a listed set."""

    parts: tuple[Expression, ...]


@dataclass(frozen=True)
class Listed:
    """`{a, b}` or `∅`"""

    members: tuple[Expression, ...]


@dataclass(frozen=True)
class SetOperation:
    """A set is its characteristic function, so either side may be a predicate or a λ-term."""

    operator: Literal["∩", "∪", "∖"]
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Subset:
    left: Expression
    right: Expression
    proper: bool = False


@dataclass(frozen=True)
class Cardinality:
    """`|dog ∩ black|`: the size of a set that is not written as `{x | …}`."""

    members: Expression


@dataclass(frozen=True)
class SetOf:
    """`{x | dog(x)}`, or `{x, y | on(x, y)}` for tuples. Other free variables stay free."""

    variables: tuple[Variable, ...]
    body: Expression


@dataclass(frozen=True)
class Size:
    """`|{x | dog(x)}|`"""

    members: SetOf


@dataclass(frozen=True)
class Arithmetic:
    """`N / M`, `-N` or `sqrt(N)`.

    The operator is one of `+ - * / // mod **` or of `abs sqrt log exp min max round`.
    """

    operator: str
    operands: tuple[Expression, ...]


@dataclass(frozen=True)
class Aggregate:
    """`sum(A, {X, A | age(X, A)})`, over the set's tuples. Its variables are bound in `value`."""

    function: Literal["sum", "mean", "min", "max"]
    value: Expression
    members: SetOf


@dataclass(frozen=True)
class Compare:
    """Identity of two terms, or a comparison of sizes and numbers. `≠` is `Not` of `=`."""

    operator: Literal["=", "<", "<=", ">", ">="]
    left: Expression
    right: Expression


Expression = (
    Variable
    | Word
    | Atom
    | Truth
    | Not
    | And
    | Or
    | Implies
    | Iff
    | Exists
    | ForAll
    | Quantified
    | Lambda
    | Apply
    | Iota
    | Row
    | Listed
    | SetOperation
    | Subset
    | Cardinality
    | SetOf
    | Size
    | Arithmetic
    | Aggregate
    | Compare
)
