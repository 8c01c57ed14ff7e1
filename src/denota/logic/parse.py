"""Text to formula: the grammar gives a tree, and this module settles what its names mean."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias, cast

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from denota.errors import DenotaError, LimitError
from denota.files.resources import GRAMMAR
from denota.logic.formula import (
    Aggregate,
    And,
    Arithmetic,
    Atom,
    Compare,
    Determiner,
    Exists,
    Expression,
    ForAll,
    Iff,
    Implies,
    Lambda,
    Not,
    Or,
    Quantified,
    SetOf,
    Size,
    Truth,
    Variable,
    Word,
)
from denota.logic.mistakes import mistake, syntax_mistake
from denota.logic.spelling import (
    FUNCTIONS,
    QUANTIFIER_WORDS,
    TRUTHS,
    is_number,
    is_variable_name,
    read_word,
)
from denota.logic.subtraction import mark_subtraction
from denota.logic.variables import (
    ANONYMOUS,
    MAX_DEPTH,
    apply,
    check_size,
    free_variables,
    fresh_variable,
    looks_like_variable,
    map_children,
    open_variables,
    too_deep,
)

MAX_LENGTH = 100_000

Node: TypeAlias = Tree[Token] | Token
Scope = Mapping[str, bool]
"""The variables in force, each with whether a λ binds it."""

_UNIVERSAL = ("all", "forall", "∀")
_EXISTENTIAL = ("exists", "exist", "some", "∃")
_COUNTING = ("exactly", "at_least", "at_most")
_UNEQUAL = ("!=", "\\=", "\\==", "=\\=", "≠")
_OPERATORS = {"is": "=", "==": "=", "=:=": "=", "=<": "<=", "≤": "<=", "≥": ">="}
_AGGREGATES = ("sum", "mean", "min", "max")
_NUMBERS = (Size, Arithmetic, Aggregate)
_SENTENCES = (Atom, Not, And, Or, Implies, Iff, Exists, ForAll, Quantified, Compare)


@cache
def _parser() -> Lark:
    return Lark((GRAMMAR / "formula.lark").read_text("utf-8"), parser="lalr")


def parse_formula(text: str) -> Expression:
    """Read a formula or a term in Prolog, NLTK or Unicode spelling."""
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
    scope = dict.fromkeys(_open_names(tree), False)
    return check_size(_Builder(text).build(tree, scope))


def _parts(node: Node) -> list[Node]:
    assert isinstance(node, Tree)
    return [part for part in node.children if not (isinstance(part, Token) and part == ",")]


def _is(node: Node, kind: str) -> bool:
    return isinstance(node, Tree) and node.data == kind


def _is_prolog_forall(node: Node) -> bool:
    if not _is(node, "call") or len(parts := _parts(node)) != 3:
        return False
    return parts[0] == "forall" and isinstance(parts[1], Tree)


def _is_call(node: Node, names: Container[str], arity: int | None = None) -> bool:
    if not _is(node, "call") or not isinstance(head := _parts(node)[0], Token):
        return False
    return head in names and arity in (None, len(_parts(node)) - 1)


def _open_names(node: Node) -> Iterator[str]:
    """Prolog variables met outside any `forall` or `aggregate_all` and any binder of theirs."""
    waiting = [(node, frozenset("_"))]
    while waiting:
        node, bound = waiting.pop()
        if isinstance(node, Token):
            if node.type == "NAME" and is_variable_name(node) and node not in bound:
                yield str(node)
        elif _is_call(node, ["aggregate_all"], 3):
            waiting.append((_parts(node)[3], bound))
        elif _is_call(node, _AGGREGATES, 2) and _is(_parts(node)[2], "set"):
            waiting.append((_parts(node)[2], bound))
        elif not _is_prolog_forall(node):
            parts = _parts(node)
            tokens = [part for part in parts if isinstance(part, Token)]
            if _is(node, "call") and isinstance(parts[0], Token):
                binds = parts.pop(0) in QUANTIFIER_WORDS or tokens[0] == "count"
                bound = bound.union(tokens[1:] if binds and len(tokens) <= len(parts) else ())
            for token in tokens:
                if token.type in ("VARIABLES", "MEMBERS"):
                    bound = bound.union(re.findall(r"\w+", token))
            waiting += [(part, bound) for part in parts]


class _Builder:
    """Builds from the top down, since a name's meaning depends on the binders above it."""

    def __init__(self, text: str) -> None:
        self.text = text

    def fail(self, cause: str, node: Node) -> DenotaError:
        while isinstance(node, Tree):
            node = node.children[0]
        return mistake(cause, self.text, node.start_pos or 0)

    def build(self, node: Node, scope: Scope) -> Expression:
        if isinstance(node, Token):
            return Truth(TRUTHS[node]) if node in TRUTHS else self.term(node, scope)
        parts: list[Any] = _parts(node)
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
            case "abstraction":
                variables = self.variables(parts[0])
                body = self.build(parts[1], _within(scope, variables, by_lambda=True))
                for variable in reversed(variables):
                    body = Lambda(variable, body)
                return body
            case "set":
                return self.set_of(self.variables(parts[0]), parts[1:], scope)
            case "size":
                return Size(cast(SetOf, self.build(parts[0], scope)))
        return self.call(parts[0], parts[1:], scope)

    def sentences(self, nodes: Sequence[Node], scope: Scope) -> tuple[Expression, ...]:
        built = []
        for node in nodes:
            built.append(part := self.build(node, scope))
            if isinstance(part, (Lambda, SetOf, *_NUMBERS)):
                raise self.fail(_not_a_sentence(part), node)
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
        if node in scope or is_variable_name(node):
            return Variable(str(node))
        if node in QUANTIFIER_WORDS:
            raise self.fail(f"`{node}` is a quantifier; for the label, write '{node}'", node)
        return self.word(node)

    def variables(self, token: Token) -> list[Variable]:
        names = re.findall(r"\w+", token)
        if "_" in names:
            raise self.fail("`_` cannot be bound; give the variable a name", token)
        if token.type == "MEMBERS" and len(set(names)) < len(names):
            raise self.fail("a set's variables must all differ", token)
        if len(names) > MAX_DEPTH:
            raise too_deep()
        return [Variable(name) for name in names]

    def variable(self, node: Node, head: Token) -> Variable:
        if isinstance(node, Token) and re.fullmatch(r"[A-Z]\w*|_\w+|[^\W\d_]\d*", node):
            return Variable(str(node))
        raise self.fail(f"a variable comes here: {_usage(head)}", node)

    def negation(self, sign: Token, body: Node, scope: Scope) -> Expression:
        if sign == "-" and _starts_a_calculation(body):
            return self.build(_with_minus(sign, body), scope)
        if sign in ("-", "!") and _is(body, "comparison") and isinstance(_parts(body)[0], Token):
            cause = f"NLTK reads this as ({sign}x) = y; write {sign}(x = y) or x != y"
            raise self.fail(cause, sign)
        if _is(body, "group") and isinstance(inner := _parts(body)[0], Token):
            spelt = self.text[sign.start_pos : inner.start_pos]
            if spelt == "not(" and is_variable_name(inner) and not scope.get(inner):
                raise self.fail("`not` is negation; for the label, write 'not'", sign)
        negated = self.build(body, scope)
        if sign == "-" and isinstance(negated, _NUMBERS):
            return Arithmetic("-", (negated,))
        if isinstance(negated, (Lambda, SetOf, *_NUMBERS)):
            raise self.fail(_not_a_sentence(negated), body)
        return Not(negated)

    def comparison(self, left: Node, sign: Token, right: Node, scope: Scope) -> Expression:
        first, second = self.term(left, scope), self.term(right, scope)
        if sign == "is" and (_is_label(first) or _is_label(second)):
            raise self.fail("`is` calculates: N is 2 + 2. For English, use `denota ask`", sign)
        as_truths = isinstance(first, _SENTENCES) and isinstance(second, _SENTENCES)
        if sign not in ("in", "∈", "∉") and not (as_truths and sign in ("=", "==", "!=", "≠")):
            first, second = _as_number(first), _as_number(second)
        if sign in ("in", "∈", "∉"):
            if isinstance(right, Token):
                second = self.predicate(right, scope)
            member = apply(second, *(first.parts if isinstance(first, And) else [first]))
            return Not(member) if sign == "∉" else member
        both_sets = isinstance(first, SetOf) and isinstance(second, SetOf)
        for node, side in ((left, first), (right, second)):
            if isinstance(side, Lambda) or (isinstance(side, SetOf) and not both_sets):
                raise self.fail(_not_a_sentence(side), node)
        operator: Any = "=" if sign in _UNEQUAL else _OPERATORS.get(sign, str(sign))
        result: Expression = Compare(operator, first, second)
        if operator == "=" and isinstance(first, _SENTENCES) and isinstance(second, _SENTENCES):
            result = Iff(first, second)  # NLTK compares truth values so
        return Not(result) if sign in _UNEQUAL else result

    def arithmetic(self, parts: list[Any], scope: Scope) -> Arithmetic:
        sign = parts.pop(-2)
        operator = {"−": "-", "×": "*"}.get(sign, str(sign))
        operands = tuple(_as_number(self.term(part, scope)) for part in parts)
        if sign == "-" and len(parts) == 2 and all(isinstance(o, _SENTENCES) for o in operands):
            raise self.fail("a connective is missing here, such as `,`, & or ->", sign)
        for node, operand in zip(parts, operands, strict=True):
            if isinstance(operand, (*_SENTENCES, Lambda, SetOf, Truth)):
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
        value = self.term(arguments[0], _within(scope, list(members.variables)))
        return Aggregate(head.value, _as_number(value), members)

    def aggregate_all(self, what: Node, goal: Node, result: Node, scope: Scope) -> Compare:
        """As in Prolog, over the variables that the rest of the formula does not have."""
        if what != "count" and not _is_call(what, _AGGREGATES, 1):
            raise self.fail("count, sum(E), mean(E), min(E) or max(E) comes here", what)
        inner = dict.fromkeys(_open_names(goal), False) | dict(scope)
        (body,) = self.sentences([goal], inner)
        body = _name_anonymous(body, set(re.findall(r"\w+", self.text)))
        own = tuple(found for found in free_variables(body) if found.name not in scope)
        if not own:
            raise self.fail("this goal has no variable of its own to count, such as X or _", goal)
        total: Expression = Size(SetOf(own, body))
        if what != "count":
            function, value = cast(list[Any], _parts(what))
            total = Aggregate(function.value, _as_number(self.term(value, inner)), SetOf(own, body))
        return Compare("=", self.term(result, scope), total)

    def predicate(self, name: Token, scope: Scope) -> Expression:
        return Variable(str(name)) if scope.get(name) else self.word(name)

    def call(self, head: Node, arguments: list[Node], scope: Scope) -> Expression:
        if isinstance(head, Tree):
            function = self.build(head, scope)
            if isinstance(function, (*_SENTENCES[1:], *_NUMBERS, Truth)):
                cause = "only a word, a λ-term or a set takes arguments; is a connective missing?"
                raise self.fail(cause, arguments[0])
            if isinstance(function, Variable):  # `(Dog)(x)` is `Dog(x)`
                function = self.predicate(Token("NAME", function.name), scope)
        elif head in QUANTIFIER_WORDS:
            return self.prolog_quantifier(head, arguments, scope)
        elif head == "count" and _is(arguments[0], "set") and len(arguments) == 1:
            return Size(cast(SetOf, self.build(arguments[0], scope)))
        elif head == "count" and len(arguments) > 1 and isinstance(arguments[1], Tree):
            return Size(self.set_of([self.variable(arguments[0], head)], arguments[1:], scope))
        elif head in _AGGREGATES and _is(arguments[-1], "set"):
            return self.aggregate(head, arguments, scope)
        elif head == "aggregate_all" and len(arguments) == 3:
            return self.aggregate_all(arguments[0], arguments[1], arguments[2], scope)
        else:
            function = self.predicate(head, scope)
        terms = [self.term(argument, scope) for argument in arguments]
        applied = apply(function, *terms)
        return _as_number(applied) if any(isinstance(t, _NUMBERS) for t in terms) else applied

    def set_of(self, variables: list[Variable], body: list[Node], scope: Scope) -> SetOf:
        return SetOf(tuple(variables), _conjoin(self.sentences(body, _within(scope, variables))))

    def prefixed(self, head: Token, names: Token, parts: list[Node], scope: Scope) -> Expression:
        """`all x y.F`, `most x.(F, G)`, `at least 2 x.F`"""
        variables = self.variables(names)
        if head.type == "DETERMINER":
            if len(variables) > 1:
                raise self.fail(f"`{head}` binds one variable", names)
            words = re.split(r"[\s_]+", "exactly 1" if head == "∃!" else head)
            number = self.number(words.pop(), head) if len(words) > 1 else None
            return self.quantify("_".join(words), number, variables[0], parts, scope, head)
        if head in _UNIVERSAL and _is(parts[0], "group"):
            inner = _parts(parts[0])[0]
            if isinstance(inner, Tree) and inner.data == "conjunction" and "," in inner.children:
                cause = "a comma is ambiguous here: write F & G, F -> G, or every x.(F, G)"
                raise self.fail(cause, inner.children[inner.children.index(Token("COMMA", ","))])
        (body,) = self.sentences(parts, _within(scope, variables))
        return _bind(ForAll if head in _UNIVERSAL else Exists, variables, body)

    def number(self, digits: Node | str, head: Token) -> int:
        if isinstance(digits, str) and re.fullmatch("[0-9]{1,9}", digits):
            return int(digits)
        raise self.fail(f"this needs a whole number of up to nine digits: {_usage(head)}", head)

    def prolog_quantifier(self, head: Token, arguments: list[Node], scope: Scope) -> Expression:
        """`exists(X, F)`, `most(X, F, G)`, `at_least(2, X, F, G)`, `forall(F, G)`"""
        if head == "forall" and len(arguments) == 2 and isinstance(arguments[0], Tree):
            return self.forall(arguments[0], arguments[1], scope)
        if len(arguments) < (3 if head in _COUNTING else 2):
            cause = f"`{head}` is a quantifier, as in {_usage(head)}; for the label, write '{head}'"
            raise self.fail(cause, head)
        number = self.number(arguments.pop(0), head) if head in _COUNTING else None
        variable = self.variable(arguments[0], head)
        name = "every" if head in _UNIVERSAL else "some" if head in _EXISTENTIAL else str(head)
        return self.quantify(name, number, variable, arguments[1:], scope, head)

    def quantify(
        self,
        name: str,
        number: int | None,
        variable: Variable,
        nodes: list[Node],
        scope: Scope,
        head: Token,
    ) -> Expression:
        parts = self.sentences(nodes, _within(scope, [variable]))
        if len(parts) == 1 and name in ("every", "some"):
            return (ForAll if name == "every" else Exists)(variable, parts[0])
        if len(parts) != 2 and name in ("every", "most", "the"):
            cause = f"`{head}` takes two parts, a restrictor and a scope: {_usage(head)}"
            raise self.fail(cause + ". Inside a part, write `and` as &", head)
        # The other determiners see only the intersection, so any split means the same.
        rest = _conjoin(parts[1:]) if len(parts) > 1 else Truth(True)
        return Quantified(cast(Determiner, name), variable, parts[0], rest, number)

    def forall(self, condition: Node, action: Node, scope: Scope) -> Expression:
        """As in Prolog: the condition's own variables are universal, the action's existential."""
        inner = dict.fromkeys([*_open_names(condition), *_open_names(action)], False) | dict(scope)
        given, required = self.sentences([condition, action], inner)
        if not any(variable.name not in scope for variable in free_variables(given)):
            # With no Prolog variable of its own, forall(dog(x), black(x)) can only mean x.
            opened = open_variables(given, lambda _: False)
            if not free_variables(given) and all(
                looks_like_variable(Word(variable.name)) for variable in free_variables(opened)
            ):
                inner |= {variable.name: False for variable in free_variables(opened)}
                given, required = opened, self.build(action, inner)
        universal = [found for found in free_variables(given) if found.name not in scope]
        known = _within(scope, universal)
        existential = [found for found in free_variables(required) if found.name not in known]
        return _bind(ForAll, universal, Implies(given, _bind(Exists, existential, required)))


def _starts_a_calculation(node: Node) -> bool:
    """Whether a `-` before this is a minus, not a negation."""
    if _is(node, "comparison"):
        left, sign, _ = _parts(node)
        is_order = sign in ("<", ">", "=<", "<=", ">=", "≤", "≥", "=:=")
        is_value = isinstance(left, Token) or _is_call(left, FUNCTIONS.union(_AGGREGATES))
        return _starts_a_calculation(left) or (is_order and is_value)
    if _is(node, "group"):
        return not _is(inner := _parts(node)[0], "comparison") and _starts_a_calculation(inner)
    return is_number(node) if isinstance(node, Token) else node.data == "arithmetic"


def _with_minus(sign: Token, node: Node) -> Node:
    """The tree with a minus on its first factor."""
    if _is(node, "comparison") or (_is(node, "arithmetic") and len(_parts(node)) == 3):
        first, operator, second = _parts(node)
        if operator != "**":
            return Tree(cast(Tree[Token], node).data, [_with_minus(sign, first), operator, second])
    return Tree("arithmetic", [sign, node])


def _as_number(part: Expression) -> Expression:
    """Where a number is wanted, `max(A, B)` is the function and `-A` is no negation."""
    match part:
        case Atom(Word(name, None, False), arguments) if name in FUNCTIONS:
            return Arithmetic(name, tuple(map(_as_number, arguments)))
        case Not(body) if isinstance(operand := _as_number(body), (Variable, *_NUMBERS)):
            return Arithmetic("-", (operand,))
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


def _within(scope: Scope, variables: list[Variable], by_lambda: bool = False) -> Scope:
    return {**scope, **{variable.name: by_lambda for variable in variables}}


def _bind(binder: type[Exists | ForAll], variables: list[Variable], body: Expression) -> Expression:
    for variable in reversed(variables):
        body = binder(variable, body)
    return body


def _conjoin(parts: Sequence[Expression]) -> Expression:
    return And(tuple(parts)) if len(parts) > 1 else parts[0]


def _usage(head: Token) -> str:
    if head.type == "DETERMINER":
        return f"{head} x.(dog(x), black(x))"
    return f"{head}({'2, ' if head in _COUNTING else ''}X, dog(X), black(X))"


def _not_a_sentence(part: Expression) -> str:
    if isinstance(part, Lambda):
        return "a λ takes the shortest body; bracket a longer one: \\x.(dog(x) & black(x))"
    if isinstance(part, SetOf):
        return "a set is no formula or term; ask for a member (a in {…}) or its size (|{…}|)"
    return "this is a number, not a formula; compare it: |{x | dog(x)}| > 2"
