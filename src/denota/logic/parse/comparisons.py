"""Building comparisons, and the calculations and sets on their two sides."""

import re
from typing import Any, cast

from lark import Token, Tree

from denota.logic.formula import (
    Aggregate,
    And,
    Arithmetic,
    Atom,
    Compare,
    Expression,
    Iff,
    Lambda,
    Not,
    Row,
    SetOf,
    SetOperation,
    Size,
    Subset,
    Truth,
    Variable,
    Word,
)
from denota.logic.parse.terms import (
    NUMBERS,
    SENTENCES,
    SETS,
    Scope,
    TermBuilder,
    not_a_sentence,
    within,
)
from denota.logic.parse.tree import AGGREGATES, Node, is_call, is_rule, open_names, parts_of
from denota.logic.spelling import FUNCTIONS, is_number
from denota.logic.variables import (
    ANONYMOUS,
    free_variables,
    fresh_variable,
    looks_like_variable,
    map_children,
)

_UNEQUAL = ("!=", "\\=", "\\==", "=\\=", "≠")
_OPERATORS = {"is": "=", "==": "=", "=:=": "=", "=<": "<=", "≤": "<=", "≥": ">="}
_INCLUSIONS = ("⊆", "⊂", "⊊", "⊇", "⊈")


class ComparisonBuilder(TermBuilder):
    def comparison(self, left: Node, sign: Token, right: Node, scope: Scope) -> Expression:
        first, second = self.term(left, scope), self.term(right, scope)
        if sign == "is" and (_is_label(first) or _is_label(second)):
            raise self.fail("`is` calculates: N is 2 + 2. For English, use `denota ask`", sign)
        as_truths = isinstance(first, SENTENCES) and isinstance(second, SENTENCES)
        if sign not in ("in", "∈", "∉") and not (as_truths and sign in ("=", "==", "!=", "≠")):
            first, second = as_number(first), as_number(second)
        if sign in _INCLUSIONS:
            inner, outer = map(as_set, (second, first) if sign == "⊇" else (first, second))
            subset = Subset(inner, outer, proper=sign in "⊂⊊")
            return Not(subset) if sign == "⊈" else subset
        if sign in ("in", "∈", "∉"):
            second = self.predicate(right, scope) if isinstance(right, Token) else as_set(second)
            member = self.applied(second, first.parts if isinstance(first, And | Row) else [first])
            return Not(member) if sign == "∉" else member
        operator: Any = "=" if sign in _UNEQUAL else _OPERATORS.get(sign, str(sign))
        for node, side, other in ((left, first, second), (right, second, first)):
            is_set = isinstance(side, SETS) or (isinstance(side, Lambda) and is_rule(node, "group"))
            is_value = isinstance(other, NUMBERS) or (
                isinstance(other, Word) and is_number(other.text)
            )
            if (operator != "=" or is_value) if is_set else isinstance(side, Lambda):
                raise self.fail(not_a_sentence(side), node)
        if isinstance(first, SETS) or isinstance(second, SETS):
            first, second = as_set(first), as_set(second)
        result: Expression = Compare(operator, first, second)
        if operator == "=" and isinstance(first, SENTENCES) and isinstance(second, SENTENCES):
            result = Iff(first, second)  # NLTK compares truth values so
        return Not(result) if sign in _UNEQUAL else result

    def arithmetic(self, parts: list[Any], scope: Scope) -> Expression:
        sign = parts.pop(-2)
        operator = {"−": "-", "×": "*"}.get(sign, str(sign))
        operands = tuple(as_number(self.term(part, scope)) for part in parts)
        if len(parts) == 2 and (
            sign in "∩∪∖" or (operator == "-" and any(isinstance(o, SETS) for o in operands))
        ):
            return SetOperation("∖" if operator == "-" else sign.value, *map(as_set, operands))
        if sign == "-" and len(parts) == 2 and all(isinstance(o, SENTENCES) for o in operands):
            raise self.fail("a connective is missing here, such as `,`, & or ->", sign)
        for node, operand in zip(parts, operands, strict=True):
            if isinstance(operand, (*SENTENCES, *SETS, Lambda, Truth)):
                cause = f"`{sign}` takes numbers, such as |{{x | dog(x)}}| or the A of age(X, A)"
                raise self.fail(cause, node)
        return Arithmetic(operator, operands)

    def aggregate(self, head: Any, arguments: list[Node], scope: Scope) -> Aggregate:
        """`sum(A, {X, A | age(X, A)})`, or `max({A | age(_, A)})`"""
        members = cast(SetOf, self.build(arguments[-1], scope))
        if len(arguments) == 1 and head in ("min", "max") and len(members.variables) == 1:
            return Aggregate(head.value, members.variables[0], members)
        if len(arguments) != 2:
            cause = f"`{head}` takes a value and a set: {head}(A, {{X, A | age(X, A)}})"
            raise self.fail(cause, head)
        value = self.term(arguments[0], within(scope, list(members.variables)))
        return Aggregate(head.value, as_number(value), members)

    def aggregate_all(self, what: Node, goal: Node, result: Node, scope: Scope) -> Compare:
        """As in Prolog, over the variables that the rest of the formula does not have."""
        if what != "count" and not is_call(what, AGGREGATES, 1):
            raise self.fail("count, sum(E), mean(E), min(E) or max(E) comes here", what)
        inner = dict.fromkeys(open_names(goal), False) | dict(scope)
        (body,) = self.sentences([goal], inner)
        body = _name_anonymous(body, set(re.findall(r"\w+", self.text)))
        own = tuple(found for found in free_variables(body) if found.name not in scope)
        if not own:
            raise self.fail("this goal has no variable of its own to count, such as X or _", goal)
        total: Expression = Size(SetOf(own, body))
        if what != "count":
            function, value = cast(list[Any], parts_of(what))
            total = Aggregate(function.value, as_number(self.term(value, inner)), SetOf(own, body))
        return Compare("=", self.term(result, scope), total)


def starts_a_calculation(node: Node) -> bool:
    """Whether a `-` before this is a minus, not a negation."""
    if is_rule(node, "comparison"):
        left, sign, _ = parts_of(node)
        is_order = sign in ("<", ">", "=<", "<=", ">=", "≤", "≥", "=:=")
        is_value = isinstance(left, Token) or is_call(left, FUNCTIONS.union(AGGREGATES))
        return starts_a_calculation(left) or (is_order and is_value)
    if is_rule(node, "group"):
        return not is_rule(inner := parts_of(node)[0], "comparison") and starts_a_calculation(inner)
    return is_number(node) if isinstance(node, Token) else node.data == "arithmetic"


def with_minus(sign: Token, node: Node) -> Node:
    """The tree with a minus on its first factor."""
    if is_rule(node, "comparison") or (is_rule(node, "arithmetic") and len(parts_of(node)) == 3):
        first, operator, second = parts_of(node)
        if operator != "**":
            return Tree(cast(Tree[Token], node).data, [with_minus(sign, first), operator, second])
    return Tree("arithmetic", [sign, node])


def as_number(part: Expression) -> Expression:
    """Where a number is wanted, `max(A, B)` is the function and `-A` is no negation."""
    match part:
        case Atom(Word(name, None, False), arguments) if name in FUNCTIONS:
            return Arithmetic(name, tuple(map(as_number, arguments)))
        case Not(body) if isinstance(operand := as_number(body), (Variable, *NUMBERS)):
            return Arithmetic("-", (operand,))
    return part


def as_set(part: Expression) -> Expression:
    """Where a set is wanted, `dog - black` is a difference of sets."""
    if isinstance(part, Arithmetic) and part.operator == "-" and len(part.operands) == 2:
        return SetOperation("∖", *map(as_set, part.operands))
    return part


def _is_label(part: Expression) -> bool:
    return isinstance(part, Word) and not (part.text[0].isdigit() or looks_like_variable(part))


def _name_anonymous(goal: Expression, taken: set[str]) -> Expression:
    """Each `_` that a solution of the goal binds gets a name, so that solutions differ by it."""
    if goal == ANONYMOUS:
        taken.add((fresh := fresh_variable(Variable("_1"), taken)).name)
        return fresh
    if isinstance(goal, And | Atom):
        return map_children(goal, lambda part: _name_anonymous(part, taken))
    return goal
