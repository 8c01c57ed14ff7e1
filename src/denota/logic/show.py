"""Formulas as text that parses back to the same tree."""

from typing import Literal, NamedTuple, assert_never

from denota.logic.formula import (
    Aggregate,
    And,
    Apply,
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
    Row,
    SetOf,
    SetOperation,
    Size,
    Subset,
    Truth,
    Variable,
    Word,
)
from denota.logic.spelling import write_word
from denota.logic.types import show_type
from denota.logic.variables import rewrite_first

Style = Literal["unicode", "nltk", "prolog"]


class _Signs(NamedTuple):
    negation: str
    conjunction: str
    disjunction: str
    implication: str
    equivalence: str
    exists: str
    forall: str
    abstraction: str
    unequal: str
    at_most: str
    at_least: str


_SIGNS = {
    "unicode": _Signs("¬", " ∧ ", " ∨ ", " → ", " ↔ ", "∃", "∀", "λ", "≠", "≤", "≥"),
    "nltk": _Signs("-", " & ", " | ", " -> ", " <-> ", "exists ", "all ", "\\", "!=", "<=", ">="),
    "prolog": _Signs(
        "\\+ ", ", ", " ; ", " -> ", " <-> ", "exists", "all", "\\", "\\=", "=<", ">="
    ),
}
_CONNECTED = (And, Or, Implies, Iff)
_CLOSED = (Variable, Word, Atom, Size, Cardinality, SetOf, Listed, Aggregate)
_TIGHTNESS = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "mod": 2, "**": 4}


def show(expression: Expression, style: Style = "unicode", types: bool = True) -> str:
    """The expression in one of the three spellings, with the types written on its binders."""
    return _Writer(style, types).write(expression)


def show_place(expression: Expression, part: Expression) -> tuple[str, int]:
    """The expression as text, and the position at which this very part of it starts."""
    marked = rewrite_first(expression, lambda found: Variable("\0") if found is part else None)
    return show(expression), max(0, show(marked or expression).find("\0"))


class _Writer:
    def __init__(self, style: Style, types: bool) -> None:
        self.signs, self.prolog, self.types = _SIGNS[style], style == "prolog", types

    def binding(self, variable: Variable) -> str:
        if variable.type is None or not self.types:
            return variable.name
        return f"{variable.name}_{show_type(variable.type)}"

    def write(self, expression: Expression) -> str:
        signs = self.signs
        match expression:
            case Variable(name):
                return name
            case Word():
                return write_word(expression)
            case Truth(value):
                return "true" if value else "false"
            case Atom(predicate, arguments):
                return self.call(self.write(predicate), *arguments)
            case Not(Compare("=", left, right)):
                return f"{self.side(left)} {signs.unequal} {self.side(right)}"
            case Not(body):
                return signs.negation + self.body(body)
            case And(parts):
                return signs.conjunction.join(map(self.operand, parts))
            case Or(parts):
                return signs.disjunction.join(map(self.operand, parts))
            case Implies(left, right):
                return self.operand(left) + signs.implication + self.operand(right)
            case Iff(left, right):
                return self.operand(left) + signs.equivalence + self.operand(right)
            case Exists(variable, body) | ForAll(variable, body):
                sign = signs.exists if isinstance(expression, Exists) else signs.forall
                if self.prolog:
                    return self.call(sign, variable, body)
                return f"{sign}{self.binding(variable)}.{self.body(body)}"
            case Quantified():
                return self.quantified(expression)
            case Lambda(variable, body):
                return f"{signs.abstraction}{self.binding(variable)}.{self.body(body)}"
            case Iota(variable, body):
                return f"ι{self.binding(variable)}.{self.body(body)}"
            case Row(parts):
                return f"⟨{', '.join(map(self.operand, parts))}⟩"
            case Listed(members):
                return f"{{{', '.join(map(self.operand, members))}}}" if members else "∅"
            case SetOperation(operator, left, right):
                return f"{self.factor(left)} {operator} {self.factor(right)}"
            case Subset(left, right, proper):
                return f"{self.side(left)} {'⊂' if proper else '⊆'} {self.side(right)}"
            case Apply(Listed() | SetOperation() as members, argument):
                return f"{self.side(argument)} ∈ {self.write(members)}"
            case Apply(function, argument):
                written = self.write(function)
                bare = isinstance(function, Apply | SetOf | Atom | Word | Variable)
                bare = bare and not _is_membership(function)
                return self.call(written if bare else f"({written})", argument)
            case SetOf(variables, body):
                names = ", ".join(map(self.binding, variables))
                return f"{{{names} | {self.write(body)}}}"
            case Size(members) | Cardinality(members):
                return f"|{self.write(members)}|"
            case Arithmetic():
                return self.arithmetic(expression)
            case Aggregate(function, value, members):
                return self.call(function, value, members)
            case Compare(operator, left, right):
                sign = {"<=": signs.at_most, ">=": signs.at_least}.get(operator, operator)
                return f"{self.side(left)} {sign} {self.side(right)}"
        assert_never(expression)

    def quantified(self, formula: Quantified) -> str:
        number = [] if formula.number is None else [str(formula.number)]
        parts = (formula.restrictor, formula.scope)
        if self.prolog or formula.determiner == "some":  # `some x.` is NLTK's plain ∃
            return self.call(formula.determiner, *map(Word, number), formula.variable, *parts)
        head = " ".join(
            [formula.determiner.replace("_", " "), *number, self.binding(formula.variable)]
        )
        return self.call(f"{head}.", *parts)

    def arithmetic(self, calculation: Arithmetic) -> str:
        operator, level = calculation.operator, _tightness(calculation)
        if operator not in _TIGHTNESS:
            return self.call(operator, *calculation.operands)

        def operand(part: Expression, least: int) -> str:
            return self.side(part) if _tightness(part) >= least else f"({self.write(part)})"

        *left, right = calculation.operands
        if not left:
            return "−" + operand(right, level + 1)  # a hyphen here could be read as negation
        first = operand(left[0], level + (operator == "**"))
        return f"{first} {operator} {operand(right, level + 1)}"

    def call(self, head: str, *arguments: Expression) -> str:
        write = self.operand if self.prolog else self.write
        return f"{head}({', '.join(map(write, arguments))})"

    def operand(self, part: Expression) -> str:
        return f"({self.write(part)})" if isinstance(part, _CONNECTED) else self.write(part)

    def body(self, part: Expression) -> str:
        unequal = isinstance(part, Not) and isinstance(part.body, Compare)
        if unequal or isinstance(part, Compare | Apply | Subset | SetOperation | Arithmetic):
            return f"({self.write(part)})"
        return self.operand(part)

    def side(self, part: Expression) -> str:
        return (
            self.write(part) if isinstance(part, Arithmetic | SetOperation) else self.factor(part)
        )

    def factor(self, part: Expression) -> str:
        return self.write(part) if isinstance(part, _CLOSED) else f"({self.write(part)})"


def _is_membership(part: Expression) -> bool:
    return isinstance(part, Apply) and isinstance(part.function, Listed | SetOperation)


def _tightness(part: Expression) -> int:
    if not isinstance(part, Arithmetic) or part.operator not in _TIGHTNESS:
        return 5
    return 3 if len(part.operands) == 1 else _TIGHTNESS[part.operator]
