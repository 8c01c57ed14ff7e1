"""Working out a term's type, and pointing at the place where it has none."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, assert_never

from denota.errors import DenotaError
from denota.logic import formula as f
from denota.logic.formula import Expression, Variable, Word
from denota.logic.show import show, show_place
from denota.logic.spelling import is_number
from denota.logic.types import (
    Type,
    Unifier,
    curried,
    is_individual,
    is_variable,
    renamed,
    show_type,
    tidied,
    variables_in,
)
from denota.logic.variables import ANONYMOUS, apply, bound_by, children, map_children, with_binding

# What a letter stands for where nothing in the term decides.
_USUAL: dict[str, Type] = {
    **{"e": "v", "w": "s", "t": "i", "d": "d", "p": "t", "q": "t"},
    **{"P": ("e", "t"), "Q": ("e", "t"), "R": ("e", ("e", "t"))},
}
_MEASURES = ("n", "d", "i")

_Scope = Mapping[Variable, Type]


class IllTyped(DenotaError):
    """A term whose parts do not fit together."""


class Typed(NamedTuple):
    term: Expression
    type: Type
    constants: dict[str, Type]
    """The type of each word and free variable in the term."""


def infer(
    term: Expression, constants: Mapping[str, Type] | None = None, expected: Type | None = None
) -> Typed:
    """Type a term in strict logic, where a word has one type throughout."""
    inference = _Inference(term, constants or {})
    type = inference.whole(expected)
    found = {name: inference.solution.value(own) for name, own in inference.constants.items()}
    return Typed(term, type, found)


def annotate(
    term: Expression, constants: Mapping[str, Type] | None = None, expected: Type | None = None
) -> Typed:
    """`infer`, with a type written on every binder. A variable's letter says nothing here."""
    inference = _PlainInference(term, constants or {})
    type, value = inference.whole(expected), inference.solution.value
    types = iter(inference.bound)

    def written(part: Expression) -> Expression:
        typed = {old: Variable(old.name, value(next(types))) for old in bound_by(part)}
        return with_binding(map_children(part, written), typed)

    return Typed(written(term), type, {n: value(own) for n, own in inference.constants.items()})


def type_in_world(term: Expression, word_type: Callable[[Word], Type | None]) -> Type:
    """Type a query. `word_type` gives None for a word that the world has in several ways."""
    return _QueryInference(term, word_type).whole(None)


class _Inference:
    measured = "d"
    """The type of what is compared or added, where nothing else decides."""

    def __init__(self, term: Expression, declared: Mapping[str, Type]) -> None:
        self.term, self.declared = term, declared
        self.solution = Unifier()
        self.constants: dict[str, Type] = {}
        self.polymorphic: list[Type] = []
        # Guesses for what stays open, the best first: by letter, for arguments, for results.
        self.guesses: tuple[list[tuple[Type, Type]], ...] = ([], [], [])

    def whole(self, expected: Type | None) -> Type:
        found = self.type(self.term, {})
        if expected is not None:
            self.require(self.term, found, self.written(expected), "what is wanted is")
        self.settle()
        return tidied(self.solution.value(found))

    def settle(self) -> None:
        value = self.solution.value
        for type, guess in (pair for guesses in self.guesses for pair in guesses):
            kept = {name for written in self.polymorphic for name in variables_in(value(written))}
            if kept.isdisjoint(variables_in(value(type))):
                self.solution.unify(type, guess)

    def type(self, part: Expression, scope: _Scope) -> Type:
        own = [self.binding(variable) for variable in bound_by(part)]
        if own:
            scope = {**scope, **dict(zip(bound_by(part), own, strict=True))}
        match part:
            case Variable():
                if part == ANONYMOUS:
                    return self.open("_")
                return scope[part] if part in scope else self.constant(part.name)
            case Word():
                return self.word(part)
            case f.Atom(function, arguments):
                return self.applied(function, arguments, scope)
            case f.Apply(function, argument):
                return self.applied(function, [argument], scope)
            case f.Lambda(_, body):
                return own[0], self.type(body, scope)
            case f.Iota() | f.SetOf():
                self.check(part.body, "t", scope, "a condition has")
                return own[0] if isinstance(part, f.Iota) else curried(*own, "t")
            case f.Truth() | f.Not() | f.And() | f.Or() | f.Implies() | f.Iff():
                for operand in children(part):
                    self.check(operand, "t", scope, "a connective takes")
                return "t"
            case f.Exists() | f.ForAll() | f.Quantified():
                for operand in children(part):
                    self.check(operand, "t", scope, "a quantifier's scope has")
                return "t"
            case f.Listed(members):
                return self.listed(members, scope)
            case f.Row():
                raise self.fail(part, "a tuple belongs in a set, or before ∈")
            case f.SetOperation(_, left, right) | f.Subset(left, right):
                first = self.set(left, scope)
                self.check(right, first, scope, f"{_quoted(left)} has")
                return "t" if isinstance(part, f.Subset) else first
            case f.Size(members) | f.Cardinality(members):
                self.set(members, scope)
                return self.written("n")
            case f.Aggregate(_, value, members):
                self.check(members.body, "t", scope, "a condition has")
                return self.measure(value, scope)
            case f.Arithmetic(_, operands):
                first, *_ = [self.measure(operand, scope) for operand in operands]
                return first
            case f.Compare("=", left, right):
                self.sides(left, right, scope)
                return "t"
            case f.Compare(_, left, right):
                first, second = self.measure(left, scope), self.measure(right, scope)
                if first not in _MEASURES or second not in _MEASURES:
                    self.require(right, second, first, f"{_quoted(left)} has")
                return "t"
        assert_never(part)

    def written(self, type: Type) -> Type:
        self.polymorphic.append(type)
        return type

    def binding(self, variable: Variable) -> Type:
        if variable.type is not None:
            return self.written(variable.type)
        if variable.name in self.declared:
            return self.written(self.declared[variable.name])
        return "e" if re.fullmatch(r"[xyz]\d*", variable.name) else self.open(variable.name)

    def open(self, name: str) -> Type:
        unknown = self.solution.unknown()
        usual = "n" if is_number(name) else _USUAL.get(name.rstrip("0123456789"))
        self.guesses[0 if usual else 1].append((unknown, usual or "e"))
        return unknown

    def word(self, word: Word) -> Type:
        return self.constant(word.text)

    def constant(self, name: str) -> Type:
        if name not in self.constants:
            given = self.declared.get(name)
            if given is None:
                self.constants[name] = self.open(name)
            else:  # its type variables are its own, not those of the term's binders
                fresh = {old: self.solution.unknown() for old in variables_in(given)}
                self.constants[name] = renamed(given, fresh)
        return self.constants[name]

    def applied(self, function: Expression, arguments: Sequence[Expression], scope: _Scope) -> Type:
        current = self.type(function, scope)
        for place, argument in enumerate(arguments):
            given = self.type(argument, scope)
            wanted, result = self.solution.unknown(), self.solution.unknown()
            self.guesses[1].append((wanted, "e"))
            self.guesses[2].append((result, "t"))
            so_far = apply(function, *arguments[:place])
            if not self.solution.unify(current, (wanted, result)):
                cause = f"{_quoted(so_far)} has type {self.shown(current)}, so it takes no argument"
                raise self.fail(argument, cause)
            if not self.solution.unify(given, wanted):
                self.require(argument, given, wanted, f"{_quoted(so_far)} takes")
            current = result
        return current

    def listed(self, members: Sequence[Expression], scope: _Scope) -> Type:
        whole = self.solution.unknown()
        self.guesses[2].append((whole, ("e", "t")))
        for member in members:
            parts = member.parts if isinstance(member, f.Row) else [member]
            types = [self.argument(part, scope) for part in parts]
            if not self.solution.unify(whole, curried(*types, "t")):
                raise self.fail(member, f"{_quoted(member)} is not like this set's other members")
        return whole

    def argument(self, part: Expression, scope: _Scope) -> Type:
        type = self.type(part, scope)
        if isinstance(part, Word):
            self.guesses[1].append((type, "e"))
        return type

    def sides(self, left: Expression, right: Expression, scope: _Scope) -> None:
        first = self.argument(left, scope)
        self.require(right, self.argument(right, scope), first, f"{_quoted(left)} has")

    def set(self, part: Expression, scope: _Scope) -> Type:
        type, member, rest = self.type(part, scope), self.open(""), self.solution.unknown()
        self.guesses[2].append((rest, "t"))
        self.require(part, type, (member, rest), "a set has")
        return type

    def measure(self, part: Expression, scope: _Scope) -> Type:
        type = self.solution.value(self.argument(part, scope))
        if not is_individual(type):
            self.require(part, type, "n", "a number has")
        if is_variable(type):
            self.guesses[0].append((type, self.measured))
        return type

    def check(self, part: Expression, wanted: Type, scope: _Scope, demand: str) -> None:
        self.require(part, self.type(part, scope), wanted, demand)

    def require(self, part: Expression, found: Type, wanted: Type, demand: str) -> None:
        if self.solution.unify(found, wanted):
            return
        if any(is_variable(self.solution.value(type)) for type in (found, wanted)):
            raise self.fail(part, f"{_quoted(part)} would have to contain its own type")
        has, needs = self.shown(found), self.shown(wanted)
        raise self.fail(part, f"{_quoted(part)} has type {has}, but {demand} type {needs}")

    def shown(self, type: Type) -> str:
        self.settle()
        return show_type(tidied(self.solution.value(type)))

    def fail(self, part: Expression, cause: str) -> IllTyped:
        text, position = show_place(self.term, part)
        return IllTyped(f"type error: {cause}", column=position + 1, text=text)


class _PlainInference(_Inference):
    """The p of `∃p.person(p)` is an entity, as is anything else that could be one."""

    measured = "n"

    def __init__(self, term: Expression, declared: Mapping[str, Type]) -> None:
        super().__init__(term, declared)
        self.bound: list[Type] = []

    def binding(self, variable: Variable) -> Type:
        self.bound.append(variable.type or self.open(""))
        return self.bound[-1]

    def open(self, name: str) -> Type:
        return super().open(name if is_number(name) else "")


class _QueryInference(_Inference):
    """A world has one sort of individual, and a noun may stand as an argument: on(X, building)."""

    def __init__(self, term: Expression, word_type: Callable[[Word], Type | None]) -> None:
        super().__init__(term, {})
        self.word_type = word_type

    def written(self, type: Type) -> Type:
        return super().written(renamed(type, dict.fromkeys("svidn", "e")))

    def binding(self, variable: Variable) -> Type:
        return self.open("") if variable.type is None else self.written(variable.type)

    def word(self, word: Word) -> Type:
        return self.word_type(word) or self.open("")

    def argument(self, part: Expression, scope: _Scope) -> Type:
        return self.open("") if isinstance(part, Word) else self.type(part, scope)

    def applied(self, function: Expression, arguments: Sequence[Expression], scope: _Scope) -> Type:
        if not isinstance(function, Word):
            return super().applied(function, arguments, scope)
        for argument in arguments:
            if (given := self.solution.value(self.argument(argument, scope))) != "t":  # holds(S, F)
                self.require(argument, given, "e", f"`{function.text}` takes")
        result = self.solution.unknown()  # `on(X)` may yet be given its second argument
        self.guesses[2].append((result, "t"))
        return result

    def measure(self, part: Expression, scope: _Scope) -> Type:
        self.require(part, self.argument(part, scope), "e", "a number has")
        return "e"


def _quoted(part: Expression) -> str:
    text = show(part)
    return f"`{text if len(text) <= 50 else text[:49] + '…'}`"
