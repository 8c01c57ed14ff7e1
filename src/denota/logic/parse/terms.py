"""Building words, variables and sets. A name's meaning depends on the binders above it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from lark import Token, Tree

from denota.errors import DenotaError
from denota.logic.formula import (
    Aggregate,
    And,
    Arithmetic,
    Atom,
    Cardinality,
    Compare,
    Exists,
    Expression,
    ForAll,
    Iff,
    Implies,
    Iota,
    Lambda,
    Listed,
    Not,
    Or,
    Quantified,
    SetOf,
    SetOperation,
    Size,
    Subset,
    Variable,
    Word,
)
from denota.logic.mistakes import mistake
from denota.logic.parse.tree import TYPED, Node
from denota.logic.spelling import QUANTIFIER_WORDS, is_variable_name, read_word
from denota.logic.types import parse_type
from denota.logic.variables import MAX_DEPTH, apply, too_deep

Scope = Mapping[str, bool]
"""The variables in force, each with whether it may stand as a predicate."""

SETS = (SetOf, Listed, SetOperation)
NUMBERS = (Size, Cardinality, Arithmetic, Aggregate)
SENTENCES = (Atom, Not, And, Or, Implies, Iff, Exists, ForAll, Quantified, Compare, Subset)


class TermBuilder(ABC):
    def __init__(self, text: str, tree: Node, object_first: bool) -> None:
        self.text, self.object_first = text, object_first
        tokens = tree.scan_values(lambda _: True) if isinstance(tree, Tree) else [tree]
        self.names = {str(token) for token in tokens if token.type == "NAME"}

    @abstractmethod
    def build(self, node: Node, scope: Scope) -> Expression: ...

    def fail(self, cause: str, node: Node) -> DenotaError:
        while isinstance(node, Tree):
            node = node.children[0]
        return mistake(cause, self.text, node.start_pos or 0)

    def sentences(self, nodes: Sequence[Node], scope: Scope) -> tuple[Expression, ...]:
        built = []
        for node in nodes:
            built.append(part := self.build(node, scope))
            if isinstance(part, (Lambda, Iota, *SETS, *NUMBERS)):
                raise self.fail(not_a_sentence(part), node)
        return tuple(built)

    def word(self, token: Token) -> Word:
        try:
            found = read_word(token)
        except ValueError as error:
            cause = f"{error} is no escape; write a backslash as \\\\"
            raise self.fail(cause, token) from None
        if not found.text:
            raise self.fail("there is nothing between these quotes", token)
        return found

    def term(self, node: Node, scope: Scope) -> Expression:
        if isinstance(node, Tree):
            return self.build(node, scope)
        if (typed := TYPED.fullmatch(node)) and typed[1] in scope and node[0].islower():
            return Variable(typed[1])  # the x_e of λx_e.dog(x_e)
        if node in scope or is_variable_name(node):
            return Variable(str(node))
        if node in QUANTIFIER_WORDS:
            raise self.fail(f"`{node}` is a quantifier; for the label, write '{node}'", node)
        return self.word(node)

    def predicate(self, name: Token, scope: Scope) -> Expression:
        return Variable(str(name)) if scope.get(name) else self.word(name)

    def applied(self, function: Expression, row: Sequence[Expression]) -> Expression:
        reverses = self.object_first and isinstance(function, Word | Variable)
        return apply(function, *(reversed(row) if reverses else row))

    def variables(self, token: Token) -> list[Variable]:
        variables = [self.binding(found, token) for found in TYPED.finditer(token)]
        names = [variable.name for variable in variables]
        if "_" in names:
            raise self.fail("`_` cannot be bound; give the variable a name", token)
        if token.type == "MEMBERS" and len(set(names)) < len(names):
            raise self.fail("a set's variables must all differ", token)
        if len(names) > MAX_DEPTH:
            raise too_deep()
        return variables

    def binding(self, found: re.Match[str], token: Token) -> Variable:
        if not found[2] or (found[0] in self.names and is_variable_name(found[0])):
            return Variable(found[0])  # `X_id` is a name, where the formula goes on to use it
        try:
            return Variable(found[1], parse_type(found[2]))
        except DenotaError as error:
            raise mistake(error.cause, self.text, (token.start_pos or 0) + found.start(2)) from None

    def description(self, names: Token, body: Node, scope: Scope) -> Iota:
        variable, *others = self.variables(names)
        if others:
            raise self.fail("ι binds one variable", names)
        return Iota(variable, *self.sentences([body], within(scope, [variable])))

    def set_of(self, variables: list[Variable], body: list[Node], scope: Scope) -> SetOf:
        return SetOf(tuple(variables), conjoin(self.sentences(body, within(scope, variables))))


def within(scope: Scope, variables: list[Variable], by_lambda: bool = False) -> Scope:
    return {**scope, **{v.name: by_lambda or _is_higher_order(v) for v in variables}}


def _is_higher_order(variable: Variable) -> bool:
    """Whether a quantifier's variable may take arguments, as in ∃P.P(john)."""
    return isinstance(variable.type, tuple) or bool(re.fullmatch(r"[PQR]\d*", variable.name))


def conjoin(parts: Sequence[Expression]) -> Expression:
    return And(tuple(parts)) if len(parts) > 1 else parts[0]


def not_a_sentence(part: Expression) -> str:
    if isinstance(part, Lambda):
        return "a λ takes the shortest body; bracket a longer one: \\x.(dog(x) & black(x))"
    if isinstance(part, Iota):
        return "ι gives an individual, and takes the shortest body: ιx.(king(x) & bald(x))"
    if isinstance(part, SETS):
        return "a set is no formula or term; ask for a member (a in {…}) or its size (|{…}|)"
    return "this is a number, not a formula; compare it: |{x | dog(x)}| > 2"
