"""Rewriting ι, listed sets, ⊆, ∩ and ∪ with quantifiers and connectives alone."""

from collections.abc import Callable, Sequence

from denota.errors import DenotaError
from denota.logic import formula as f
from denota.logic.formula import Expression, Variable, Word
from denota.logic.show import show
from denota.logic.types import Type
from denota.logic.variables import (
    apply,
    bind,
    children,
    flatten,
    fresh_variable,
    map_children,
    names_in,
    reduce,
    subexpressions,
    substitute,
)

NOTATION = (f.Iota, f.Listed, f.SetOperation, f.Subset, f.Cardinality)
"""The nodes that `first_order` removes."""

_SETS = (f.Listed, f.SetOperation, f.SetOf, f.Lambda)


def first_order(term: Expression, places: Callable[[Word], int] = lambda _: 1) -> Expression:
    """A β-reduced term without the nodes in `NOTATION`. `places` counts a predicate's arguments.

    ι is read as Russell does, with the narrowest scope: `bald(ιx.king(x))` becomes
    `the x.(king(x), bald(x))`.
    """
    if not any(isinstance(part, (*NOTATION, f.Lambda)) for part in subexpressions(term)):
        return term
    rewriter = _Rewriter(places, names_in(term))
    if isinstance(term, f.Iota):
        (referent,) = rewriter.variables(1)
        term = f.SetOf((referent,), f.Compare("=", referent, term))
    return rewriter.rewrite(term)


class _Rewriter:
    def __init__(self, places: Callable[[Word], int], taken: set[str]) -> None:
        self.places, self.taken = places, taken

    def rewrite(self, part: Expression) -> Expression:
        if isinstance(part, f.Atom | f.Compare) and (description := _description(part)):
            (referent,) = self.variables(1, description.variable.type)
            restrictor = substitute(description.body, {description.variable: referent})
            scope = _with_referent(part, description, referent)
            return f.Quantified("the", referent, self.rewrite(restrictor), self.rewrite(scope))
        match part:
            case f.Apply():
                return self.applied(part)
            case f.Listed() | f.SetOperation():
                return self.as_set(part)
            case f.Cardinality(members):
                return f.Size(self.as_set(members))
            case f.Subset(left, right, proper):
                included = self.for_all(f.Implies, left, right)
                converse = f.Not(self.for_all(f.Implies, right, left))
                return f.And((included, converse)) if proper else included
            case f.Compare("=", left, right) if isinstance(left, _SETS) or isinstance(right, _SETS):
                return self.for_all(f.Iff, left, right)
        return map_children(part, self.rewrite)

    def applied(self, application: Expression) -> Expression:
        function, arguments = application, list[Expression]()
        while isinstance(function, f.Apply):
            arguments.insert(0, function.argument)
            function = function.function
        if not isinstance(function, f.Listed | f.SetOperation):
            return map_children(application, self.rewrite)
        return self.rewrite(_membership(function, arguments))

    def as_set(self, members: Expression) -> f.SetOf:
        variables = self.variables(self.width(members) or 1)
        return f.SetOf(tuple(variables), self.rewrite(_membership(members, variables)))

    def for_all(
        self, connective: type[f.Implies | f.Iff], left: Expression, right: Expression
    ) -> Expression:
        variables = self.variables(self.width(left, right) or 1)
        body = connective(_membership(left, variables), _membership(right, variables))
        return bind(f.ForAll, variables, self.rewrite(body))

    def width(self, *sets: Expression) -> int:
        """How long the members of these sets are, or 0 if all are empty. A word is asked last."""
        for part in sorted(sets, key=lambda part: isinstance(part, Word)):
            match part:
                case f.SetOf(variables):
                    return len(variables)
                case f.Lambda(_, body):
                    return 1 + (self.width(body) if isinstance(body, (*_SETS, f.Atom)) else 0)
                case f.Listed([first, *_]):
                    return len(first.parts) if isinstance(first, f.Row) else 1
                case f.SetOperation(_, left, right) if found := self.width(left, right):
                    return found
                case f.Atom(Word() as predicate, arguments):
                    return max(0, self.places(predicate) - len(arguments))
                case Word():
                    return self.places(part)
        return 0

    def variables(self, count: int, type: Type | None = None) -> list[Variable]:
        made = []
        for _ in range(count):
            made.append(fresh_variable(Variable("x", type), self.taken))
            self.taken.add(made[-1].name)
        return made


def _membership(members: Expression, row: Sequence[Expression]) -> Expression:
    match members:
        case f.Listed(listed):
            return flatten(f.Or(tuple(_same_row(row, member) for member in listed)))
        case f.SetOperation(operator, left, right):
            first, second = _membership(left, row), _membership(right, row)
            if operator == "∪":
                return f.Or((first, second))
            return f.And((first, second if operator == "∩" else f.Not(second)))
    return reduce(apply(members, *row))


def _same_row(row: Sequence[Expression], member: Expression) -> Expression:
    parts = member.parts if isinstance(member, f.Row) else (member,)
    if len(parts) != len(row):
        raise DenotaError(f"{show(member)} is compared with a tuple of another length")
    return f.And(tuple(f.Compare("=", *pair) for pair in zip(row, parts, strict=True)))


def _holds_terms(part: Expression) -> bool:
    if isinstance(part, f.Atom):
        return part.predicate != Word("holds") or isinstance(part.arguments[-1], f.Iota)
    return isinstance(part, f.Compare | f.Arithmetic)


def _description(part: Expression) -> f.Iota | None:
    """The first ι among a formula's own terms. The F of `holds(S, F)` is no term."""
    if isinstance(part, f.Iota):
        return part
    inside = children(part) if _holds_terms(part) else []
    return next(filter(None, map(_description, inside)), None)


def _with_referent(part: Expression, description: f.Iota, referent: Variable) -> Expression:
    if _holds_terms(part):
        return map_children(part, lambda child: _with_referent(child, description, referent))
    return referent if part == description else part
