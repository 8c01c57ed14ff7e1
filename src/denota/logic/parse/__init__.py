"""Text to formula: the grammar gives a tree, and a builder settles what its names mean."""

from functools import cache
from typing import Any, cast

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from denota.errors import DenotaError, LimitError
from denota.files.resources import GRAMMAR
from denota.logic.formula import (
    And,
    Arithmetic,
    Cardinality,
    Expression,
    Iff,
    Implies,
    Iota,
    Lambda,
    Listed,
    Not,
    Or,
    Row,
    SetOf,
    Size,
    Truth,
    Variable,
)
from denota.logic.mistakes import syntax_mistake
from denota.logic.parse.comparisons import (
    ComparisonBuilder,
    as_number,
    as_set,
    starts_a_calculation,
    with_minus,
)
from denota.logic.parse.quantifiers import UNIVERSAL, QuantifierBuilder
from denota.logic.parse.subtraction import mark_subtraction
from denota.logic.parse.terms import NUMBERS, SENTENCES, SETS, Scope, not_a_sentence, within
from denota.logic.parse.tree import AGGREGATES, Node, is_rule, open_names, parts_of
from denota.logic.spelling import QUANTIFIER_WORDS, TRUTHS, is_variable_name
from denota.logic.variables import MAX_DEPTH, apply, bind, check_size, too_deep

MAX_LENGTH = 100_000


@cache
def _parser() -> Lark:
    return Lark((GRAMMAR / "formula.lark").read_text("utf-8"), parser="lalr")


def parse_formula(text: str, object_first: bool = False) -> Expression:
    """Read a formula or a term in Prolog, NLTK or Unicode spelling.

    An atom's arguments are in the order in which it takes them. With `object_first`,
    `love(john, mary)` is short for `love(mary)(john)`, so they are reversed.
    """
    if len(text) > MAX_LENGTH:
        raise LimitError(f"this formula is longer than {MAX_LENGTH:,} characters")
    if not text.strip():
        raise DenotaError("the formula is empty; try one such as dog(X)")
    try:
        tree = _parser().parse(mark_subtraction(text))
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(text.rstrip()) if ended else error.pos_in_stream or 0
        raise syntax_mistake(text, position) from None
    level: list[Node] = [tree]
    for _ in range(2 * MAX_DEPTH):  # brackets are levels of this tree, but not of the formula
        level = [child for node in level if isinstance(node, Tree) for child in node.children]
    if level:
        raise too_deep()
    scope = dict.fromkeys(open_names(tree), False)
    return check_size(_Builder(text, tree, object_first).build(tree, scope))


class _Builder(QuantifierBuilder, ComparisonBuilder):
    def build(self, node: Node, scope: Scope) -> Expression:
        if isinstance(node, Token):
            return Truth(TRUTHS[node]) if node in TRUTHS else self.term(node, scope)
        parts: list[Any] = parts_of(node)
        match node.data:
            case "group":
                return self.build(parts[0], scope)
            case "negation":
                return self.negation(parts[0], parts[1], scope)
            case "conjunction" | "commaless":
                return And(self.sentences(parts, scope))
            case "or":
                return Or(self.sentences(parts, scope))
            case "implies":
                return Implies(*self.sentences(parts, scope))
            case "iff":
                return Iff(*self.sentences(parts, scope))
            case "comparison":
                return self.comparison(parts[0], parts[1], parts[2], scope)
            case "arithmetic":
                return self.arithmetic(parts, scope)
            case "quantified":
                return self.prefixed(parts[0], parts[1], parts[2:], scope)
            case "restricted":
                return self.restricted(parts[0], parts[1], parts[2], parts[3], scope)
            case "abstraction":
                variables = self.variables(parts[0])
                body = self.build(parts[1], within(scope, variables, by_lambda=True))
                return bind(Lambda, variables, body)
            case "description":
                return self.description(parts[0], parts[1], scope)
            case "row":
                return Row(tuple(self.term(part, scope) for part in parts))
            case "listed":
                members = (self.term(part, scope) for part in parts if not _is_empty(part))
                return Listed(tuple(Row(m.parts) if isinstance(m, And) else m for m in members))
            case "set":
                return self.set_of(self.variables(parts[0]), parts[1:], scope)
            case "size":
                counted = as_set(self.build(parts[0], scope))
                return Size(counted) if isinstance(counted, SetOf) else Cardinality(counted)
        return self.call(parts[0], parts[1:], scope)

    def restricted(
        self, head: Token, names: Token, members: Node, body: Node, scope: Scope
    ) -> Expression:
        """`∀x ∈ A. F` is `∀x.(x ∈ A → F)`, and `∃x ∈ A. F` is `∃x.(x ∈ A ∧ F)`."""
        sign = names.update("COMPARISON", "∈")
        tests: list[Node] = [
            Tree("comparison", [names.update("NAME", variable.name), sign, members])
            for variable in self.variables(names)
        ]
        test = Tree("commaless", tests) if tests[1:] else tests[0]
        whole = Tree("implies" if head in UNIVERSAL else "commaless", [test, body])
        return self.prefixed(head, names, [whole], scope)

    def negation(self, sign: Token, body: Node, scope: Scope) -> Expression:
        if sign == "-" and starts_a_calculation(body):
            return self.build(with_minus(sign, body), scope)
        if (
            sign in ("-", "!")
            and is_rule(body, "comparison")
            and isinstance(parts_of(body)[0], Token)
        ):
            cause = f"NLTK reads this as ({sign}x) = y; write {sign}(x = y) or x != y"
            raise self.fail(cause, sign)
        if is_rule(body, "group") and isinstance(inner := parts_of(body)[0], Token):
            spelt = self.text[sign.start_pos : inner.start_pos]
            if spelt == "not(" and is_variable_name(inner) and not scope.get(inner):
                raise self.fail("`not` is negation; for the label, write 'not'", sign)
        negated = self.build(body, scope)
        if sign == "-" and isinstance(negated, NUMBERS):
            return Arithmetic("-", (negated,))
        if isinstance(negated, (Lambda, Iota, *SETS, *NUMBERS)):
            raise self.fail(not_a_sentence(negated), body)
        return Not(negated)

    def call(self, head: Node, arguments: list[Node], scope: Scope) -> Expression:
        if isinstance(head, Tree):
            function = self.build(head, scope)
            if isinstance(function, (*SENTENCES[1:], *NUMBERS, Truth)):
                cause = "only a word, a λ-term or a set takes arguments; is a connective missing?"
                raise self.fail(cause, arguments[0])
            if isinstance(function, Variable):  # `(Dog)(x)` is `Dog(x)`
                function = self.predicate(Token("NAME", function.name), scope)
        elif head in QUANTIFIER_WORDS:
            return self.prolog_quantifier(head, arguments, scope)
        elif head == "count" and is_rule(arguments[0], "set") and len(arguments) == 1:
            return Size(cast(SetOf, self.build(arguments[0], scope)))
        elif head == "count" and len(arguments) > 1 and isinstance(arguments[1], Tree):
            return Size(self.set_of([self.variable(arguments[0], head)], arguments[1:], scope))
        elif head in AGGREGATES and is_rule(arguments[-1], "set"):
            return self.aggregate(head, arguments, scope)
        elif head == "aggregate_all" and len(arguments) == 3:
            return self.aggregate_all(arguments[0], arguments[1], arguments[2], scope)
        else:
            function = self.predicate(head, scope)
        terms = [self.term(argument, scope) for argument in arguments]
        calculation = as_number(apply(function, *terms))
        if isinstance(calculation, Arithmetic) and any(isinstance(t, NUMBERS) for t in terms):
            return calculation
        return self.applied(function, terms)


def _is_empty(node: Node) -> bool:
    return isinstance(node, Token) and node.type == "EMPTY"
