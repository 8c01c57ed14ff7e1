"""Formulas as SMT-LIB text. What ∃ and the size of a set become is left to a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from denota.errors import DenotaError
from denota.logic import formula as f
from denota.logic.first_order import first_order
from denota.logic.formula import Expression, Variable, Word
from denota.logic.show import show
from denota.logic.spelling import is_number
from denota.logic.types import Type, curried, show_type, uncurried
from denota.logic.variables import apply, children, free_variables, reduce, subexpressions

_CONNECTIVES = {f.Not: "not", f.And: "and", f.Or: "or", f.Implies: "=>", f.Iff: "="}
_SENTENCES = (*_CONNECTIVES, f.Truth, f.Exists, f.ForAll, f.Quantified, f.Compare)
_NUMBERS = (f.Arithmetic, f.Size)
_ARITHMETIC = {
    **{sign: f"({sign} {{0}} {{1}})" for sign in "+-*/"},
    **{"max": "(ite (< {0} {1}) {1} {0})", "min": "(ite (< {0} {1}) {0} {1})"},
}
_SIGNED = {"-": "(- {0})", "abs": "(ite (< {0} 0) (- {0}) {0})"}


class Value(NamedTuple):
    text: str
    type: str


class Symbol(NamedTuple):
    """A name, predicate or function. One label with other types is another symbol."""

    label: str
    arguments: tuple[Type, ...]
    result: str


class Condition(NamedTuple):
    """An open formula, defined as a function of its free variables and then of its members."""

    name: str
    parameters: tuple[Value, ...]
    members: tuple[str, ...]
    """The types of the variables that a quantifier or a set binds."""

    def of(self, members: Iterable[str]) -> str:
        return call(self.name, *(value.text for value in self.parameters), *members)


Scope = Mapping[Variable, Value]


class Encoding(ABC):
    """A binder has the type written on it, or e. A word has its type in `types`, or is first-order.

    Each type of individual is a sort of its own. Degrees and times are numbers only where
    something is calculated or compared, since a sort that can be listed is easier to search.
    """

    def __init__(self, formulas: Sequence[Expression], types: Mapping[str, Type]) -> None:
        self.types = types
        self.numeric = "ndi" if any(map(_has_numbers, formulas)) else "n"
        self.declarations: list[str] = []
        self.axioms: list[str] = []
        self.sorts: list[str] = []
        self.symbols: dict[Symbol, str] = {}
        self.free_variables = {v.name for part in formulas for v in free_variables(part)}
        self._definitions: dict[str, str] = {}
        self.formulas = [self.formula(formula, {}) for formula in formulas]

    @abstractmethod
    def exists(self, condition: Condition) -> str: ...

    @abstractmethod
    def size(self, condition: Condition) -> str: ...

    @abstractmethod
    def as_argument(self, function: Condition, result: str) -> list[tuple[str, str]]:
        """Terms, each with its sort, that stand for a set or a function."""

    def at_least(self, number: int, condition: Condition) -> str:
        if number < 2:
            return self.exists(condition) if number == 1 else "true"
        return f"(>= {self.size(condition)} {number})"

    def is_individual(self, type: Type) -> bool:
        return isinstance(type, str) and type not in f"t{self.numeric}"

    def sort(self, type: str) -> str:
        if not self.is_individual(type):
            return "Bool" if type == "t" else "Real"
        if type not in self.sorts:
            self.sorts.append(type)
            self.declare_sort(type)
        return type.upper()

    def declare_sort(self, type: str) -> None:
        self.declarations.append(f"(declare-sort {type.upper()} 0)")

    def declare(self, name: str, arguments: Iterable[str], result: str) -> None:
        self.declarations.append(f"(declare-fun {name} ({' '.join(arguments)}) {result})")

    def declare_symbol(self, symbol: Symbol, sorts: list[str]) -> None:
        self.declare(self.symbols[symbol], sorts, self.sort(symbol.result))

    def binder(self, kind: str, variables: Sequence[Value], body: str) -> str:
        return f"({kind} ({self.bindings(variables)}) {body})" if variables else body

    def names(self) -> dict[Symbol, str]:
        """The symbols that name entities."""
        return {
            symbol: name
            for symbol, name in self.symbols.items()
            if symbol[1:] == ((), "e") and symbol.label not in self.free_variables
        }

    def formula(self, part: Expression, scope: Scope) -> str:
        match part:
            case f.Truth(value):
                return str(value).lower()
            case f.Not() | f.And() | f.Or() | f.Implies() | f.Iff():
                operands = [self.formula(child, scope) for child in children(part)]
                return joined(_CONNECTIVES[type(part)], operands)
            case f.Exists(variable, body):
                return self.exists(self._condition([variable], body, scope))
            case f.ForAll(variable, body):
                return f"(not {self.exists(self._condition([variable], f.Not(body), scope))})"
            case f.Quantified():
                return self._quantified(part, scope)
            case f.Compare(operator, left, right):
                counts = isinstance(left, _NUMBERS) or isinstance(right, _NUMBERS)
                first = self._term(left, scope, "n" if counts or operator != "=" else "e")
                return f"({operator} {first.text} {self._like(right, scope, first.type)})"
        return self._like(part, scope, "t")

    def _quantified(self, part: f.Quantified, scope: Scope) -> str:
        def members(*conditions: Expression) -> Condition:
            return self._condition([part.variable], f.And((part.restrictor, *conditions)), scope)

        def between(least: int, most: int, condition: Condition) -> str:
            fewer = f"(not {self.at_least(most + 1, condition)})"
            return f"(and {self.at_least(least, condition)} {fewer})"

        both, number = members(part.scope), part.number or 0
        match part.determiner:
            case "every":
                return between(0, 0, members(f.Not(part.scope)))
            case "most":
                return f"(> {self.size(both)} {self.size(members(f.Not(part.scope)))})"
            case "the":
                return f"(and {between(1, 1, members())} {self.exists(both)})"
            case "some" | "at_least":
                return self.at_least(1 if part.number is None else number, both)
            case "no" | "at_most" | "exactly":
                return between(number if part.determiner == "exactly" else 0, number, both)

    def _like(self, part: Expression, scope: Scope, wanted: str) -> str:
        text, type = self._term(part, scope, wanted)
        if self.sort(type) != self.sort(wanted):
            raise DenotaError(f"`{show(part)}` has type {type}, but type {wanted} is wanted")
        return text

    def _term(self, part: Expression, scope: Scope, usual: str) -> Value:
        """`usual` is the type to assume for a word that has none."""
        match part:
            case Variable(name, type):
                return scope.get(part) or self._applied(name, (), scope, str(type or usual))
            case Word(text):
                if is_number(text) and not self.is_individual(self.types.get(text, usual)):
                    return Value(text if "." in text else f"{int(text)}.0", "n")
                return self._applied(text, (), scope, usual)
            case f.Atom(Word(text), arguments) if part.predicate != Word("holds"):
                return self._applied(text, arguments, scope, usual)
            case f.Atom(Variable(name), arguments) if part.predicate not in scope:
                return self._applied(name, arguments, scope, usual)
            case f.Size(members):
                condition = self._condition(members.variables, members.body, scope)
                return Value(f"(to_real {self.size(condition)})", "n")
            case f.Arithmetic(operator, operands):
                forms = {1: _SIGNED, 2: _ARITHMETIC}.get(len(operands), {})
                if operator in forms:
                    numbers = (self._like(operand, scope, "n") for operand in operands)
                    return Value(forms[operator].format(*numbers), "n")
            case _ if isinstance(part, _SENTENCES):
                return Value(self.formula(part, scope), "t")
        raise DenotaError(f"the prover cannot take `{show(part)}`")

    def _applied(
        self, label: str, arguments: Sequence[Expression], scope: Scope, usual: str
    ) -> Value:
        wanted, result = uncurried(self.types.get(label, usual))
        if label not in self.types or len(wanted) != len(arguments):
            wanted, result = list(map(_apparent_type, arguments)), usual
        terms: list[tuple[str, str]] = []
        for place, (argument, type) in enumerate(zip(arguments, wanted, strict=True)):
            if isinstance(type, tuple):
                terms += self._function(argument, type, scope)
            else:
                text, wanted[place] = value = self._term(argument, scope, type)
                terms.append((text, self.sort(value.type)))
        symbol = Symbol(label, tuple(wanted), result)
        if symbol not in self.symbols:
            self.symbols[symbol] = f"w{len(self.symbols)}"
            self.declare_symbol(symbol, [sort for _, sort in terms])
        return Value(call(self.symbols[symbol], *(text for text, _ in terms)), result)

    def _function(self, part: Expression, type: Type, scope: Scope) -> list[tuple[str, str]]:
        arguments, result = uncurried(type)
        variables = [Variable(f"#{len(scope)}.{n}", own) for n, own in enumerate(arguments)]
        body = first_order(reduce(apply(part, *variables)))
        return self.as_argument(self._condition(variables, body, scope, result), result)

    def _condition(
        self, variables: Sequence[Variable], body: Expression, scope: Scope, result: str = "t"
    ) -> Condition:
        """Conditions that differ only in the names of their variables share one definition."""
        outer = [v for v in free_variables(body) if v in scope and v not in variables]
        members = tuple(map(_basic_type, variables))
        types = [*(scope[variable].type for variable in outer), *members]
        own = fresh_values("p", types)
        inner = dict(zip([*outer, *variables], own, strict=True))
        text = f"({self.bindings(own)}) {self.sort(result)} {self._like(body, inner, result)}"
        if text not in self._definitions:
            self._definitions[text] = f"c{len(self._definitions)}"
            self.declarations.append(f"(define-fun {self._definitions[text]} {text})")
        return Condition(self._definitions[text], tuple(scope[v] for v in outer), members)

    def bindings(self, variables: Sequence[Value]) -> str:
        return " ".join(f"({name} {self.sort(type)})" for name, type in variables)


def call(name: str, *arguments: str) -> str:
    return f"({name} {' '.join(arguments)})" if arguments else name


def joined(operator: str, operands: Iterable[str]) -> str:
    """An operator with any number of operands, or none."""
    written = " ".join(operands)
    return f"({operator} {written})" if written else {"and": "true", "or": "false"}[operator]


def fresh_values(stem: str, types: Iterable[str]) -> list[Value]:
    return [Value(f"{stem}{number}", type) for number, type in enumerate(types)]


def _basic_type(variable: Variable) -> str:
    if isinstance(type := variable.type or "e", tuple):
        cause = f"a variable of type {show_type(type)}"
        raise DenotaError(f"the prover takes first-order logic, and cannot quantify over {cause}")
    return type


def _apparent_type(argument: Expression) -> Type:
    if isinstance(argument, f.SetOf):
        return curried(*map(_basic_type, argument.variables), "t")
    return "e"


def _has_numbers(formula: Expression) -> bool:
    return any(
        isinstance(part, _NUMBERS)
        or (isinstance(part, f.Compare) and part.operator != "=")
        or (isinstance(part, Word) and is_number(part.text))
        for part in subexpressions(formula)
    )
