"""A formula as the body of a rule, so that queries and rules have one reader and one meaning."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Literal

from denota.engine.language.names import is_base
from denota.engine.language.words import is_number, number_in
from denota.engine.terms import Compound, Term, Var, compound, fresh
from denota.errors import DenotaError, LimitError
from denota.logic.formula import (
    Aggregate,
    And,
    Arithmetic,
    Atom,
    Compare,
    Exists,
    Expression,
    ForAll,
    Iff,
    Implies,
    Not,
    Or,
    Quantified,
    SetOf,
    Size,
    Truth,
    Variable,
    Word,
)
from denota.logic.show import show
from denota.logic.variables import ANONYMOUS, free_variables, subexpressions, substitute
from denota.world.facts import Facts

Scope = Mapping[Variable, Var]

_MOST_PARTS = 20_000
_ORDERS = {"<": "<", "<=": "=<", ">": ">", ">=": ">="}
_BOUNDS: dict[str, Literal["=", ">=", "<="]] = {"exactly": "=", "at_least": ">=", "at_most": "<="}
_OPERANDS = {"-": (1, 2), **dict.fromkeys(("abs", "sqrt", "log", "exp", "round"), (1,))}


def body_of(
    formula: Expression, variables: Sequence[Variable], facts: Facts
) -> tuple[Term, list[Var]]:
    """The body, and the variable in it for each of the formula's free `variables`."""
    own = [Var(variable.name) for variable in variables]
    term = _Writer(formula, facts).goal(formula, dict(zip(variables, own, strict=True)))
    return _all([*map(_ranges, own), term]), own


def atom_of(predicate: Word, terms: tuple[Term, ...]) -> Term:
    if predicate.tag:
        return Compound(".", (predicate.text, Compound(predicate.tag, terms)))
    goal = compound(predicate.text, *terms)
    is_own = not predicate.quoted and is_base(predicate.text, len(terms))
    return goal if is_own and predicate.text != "holds" else Compound(":", ("word", goal))


def prolog(name: str, *args: Term) -> Term:
    """One of Prolog's predicates, whatever labels the world has."""
    return Compound(":", ("prolog", Compound(name, args)))


class _Writer:
    def __init__(self, formula: Expression, facts: Facts) -> None:
        self._facts, self._parts = facts, 0
        self._numbers = {
            operand
            for part in subexpressions(formula)
            for operand in _operands(part)
            if isinstance(operand, Variable)
        }

    def goal(self, formula: Expression, scope: Scope) -> Term:
        self._parts += 1
        if self._parts > _MOST_PARTS:
            raise LimitError(f"this formula unfolds into more than {_MOST_PARTS:,} parts")
        match formula:
            case Truth(value):
                return "true" if value else "fail"
            case Atom(Word("holds", None, False), (situation, body)) if not _is_simple(body):
                return self._with(
                    [situation], scope, lambda s: compound("holds", s, self.goal(body, scope))
                )
            case Atom(Word() as predicate, arguments):
                return self._with(arguments, scope, lambda *terms: atom_of(predicate, terms))
            case Word(text, None):
                return Compound(":", ("word", text))
            case And(parts):
                return _all([self.goal(part, scope) for part in parts])
            case Or(parts):
                return reduce(
                    lambda a, b: Compound(";", (a, b)), (self.goal(p, scope) for p in parts)
                )
            case Exists(variable, body):
                return self._members(SetOf((variable,), body), scope)[1]
            case Compare():
                return self._comparison(formula, scope)
            case Not(body) if (simpler := _negation(body)) is not None:
                return self.goal(simpler, scope)
            case Not(body):
                return prolog("\\+", self.goal(body, scope))
            case Implies() | ForAll():
                return prolog("\\+", self.goal(Not(formula), scope))
            case Iff(left, right):
                return self.goal(And((Implies(left, right), Implies(right, left))), scope)
            case Quantified():
                return self.goal(_unfolded(formula), scope)
        raise DenotaError(f"expected something true or false, but found {show(formula)}")

    def _members(self, members: SetOf, scope: Scope) -> tuple[Scope, Term]:
        own = {variable: fresh(Var(variable.name)) for variable in members.variables}
        inner = {**scope, **own}
        return inner, _all([*map(_ranges, own.values()), self.goal(members.body, inner)])

    def _with(self, terms: Iterable[Expression], scope: Scope, build: Callable[..., Term]) -> Term:
        """A goal about some terms, after the goals that work their values out."""
        before: list[Term] = []
        values = [self._term(term, scope, before) for term in terms]
        return _all([*before, build(*values)])

    def _term(self, term: Expression, scope: Scope, before: list[Term]) -> Term:
        match term:
            case Variable() if term != ANONYMOUS:
                return scope[term]
            case Word(text, None, quoted):
                is_plain = is_number(text) and not quoted and (text[0] != "0" or text[1:2] in ".")
                return number_in(text) if is_plain else text
            case Word(text, str(tag)):
                return Compound(".", (text, tag))
        value = fresh()
        if term == ANONYMOUS:
            before.append(_ranges(value))
        elif isinstance(term, Size | Aggregate):
            before.append(self._aggregate(term, scope, value))
        elif isinstance(term, Arithmetic):
            before.append(prolog("is", value, self._number(term, scope, before)))
        else:
            raise DenotaError(
                f"an argument is a variable, an id, a word or a number, not {show(term)}"
            )
        return value

    def _number(self, term: Expression, scope: Scope, before: list[Term]) -> Term:
        if isinstance(term, Arithmetic):
            if len(term.operands) not in _OPERANDS.get(term.operator, (2,)):
                raise DenotaError(f"{show(term)} has the wrong number of arguments")
            return Compound(
                term.operator, tuple(self._number(t, scope, before) for t in term.operands)
            )
        if isinstance(term, Word) and is_number(term.text):
            return number_in(term.text)
        if isinstance(term, Atom) and isinstance(
            term.predicate, Word
        ):  # age(X), as worlds state it
            args = [*(self._term(argument, scope, before) for argument in term.arguments), fresh()]
            before.append(atom_of(term.predicate, tuple(args)))
            return args[-1]
        if not isinstance(term, Variable | Size | Aggregate) or term == ANONYMOUS:
            raise DenotaError(f"expected a number or a set's size, but found {show(term)}")
        return self._term(term, scope, before)

    def _aggregate(self, term: Size | Aggregate, scope: Scope, result: Var) -> Term:
        if isinstance(term, Aggregate) and term.function == "mean":
            total, count = fresh(), fresh()
            whole = self._aggregate(Aggregate("sum", term.value, term.members), scope, total)
            size = self._aggregate(Size(term.members), scope, count)
            mean = prolog("is", result, Compound("/", (total, count)))
            return _all([whole, size, prolog(">", count, 0), mean])
        inner, body = self._members(term.members, scope)
        members, steps, value = tuple(inner[v] for v in term.members.variables), [body], fresh()
        if isinstance(term, Size):
            return prolog("aggregate_all", "count", members, body, result)
        steps.append(prolog("is", value, self._number(term.value, inner, steps)))
        return prolog(
            "aggregate_all", Compound(term.function, (value,)), members, _all(steps), result
        )

    def _comparison(self, formula: Compare, scope: Scope) -> Term:
        left, right = sides = formula.left, formula.right
        before: list[Term] = []
        if formula.operator != "=":
            numbers = [self._number(side, scope, before) for side in sides]
            return _all([*before, prolog(_ORDERS[formula.operator], *numbers)])
        if isinstance(left, SetOf) and isinstance(right, SetOf):
            return self.goal(_same_members(left, right), scope)
        terms = [
            (self._number if isinstance(s, Atom) else self._term)(s, scope, before) for s in sides
        ]
        if all(map(_is_simple, sides)) and self._numbers.isdisjoint(sides):
            terms = [
                str(t) if isinstance(t, int) and str(t) in self._facts.entities else t
                for t in terms
            ]
        return _all([*before, prolog("=", *terms)])


def _all(goals: Sequence[Term]) -> Term:
    return Compound(",", tuple(goals)) if len(goals) > 1 else goals[0]


def _ranges(variable: Var) -> Term:
    return Compound("$ranges", (variable,))


def _is_simple(term: Expression) -> bool:
    return isinstance(term, Variable | Word)


def _operands(formula: Expression) -> Sequence[Expression]:
    if isinstance(formula, Compare) and formula.operator != "=":
        return formula.left, formula.right
    return formula.operands if isinstance(formula, Arithmetic) else ()


def _negation(formula: Expression) -> Expression | None:
    """The opposite of a formula, where that can be said in a way that finds values."""
    match formula:
        case Not(body):
            return body
        case Or(parts):
            return And(tuple(map(Not, parts)))
        case Implies(antecedent, consequent):
            return And((antecedent, Not(consequent)))
        case ForAll(variable, body):
            return Exists(variable, Not(body))
    return None


def _unfolded(formula: Quantified) -> Expression:
    variable, determiner = formula.variable, formula.determiner
    inside = And((formula.restrictor, formula.scope))
    if determiner == "every":
        return ForAll(variable, Implies(formula.restrictor, formula.scope))
    if determiner in ("some", "no"):
        return Exists(variable, inside) if determiner == "some" else Not(Exists(variable, inside))
    met, cases = (Size(SetOf((variable,), body)) for body in (inside, formula.restrictor))
    tests: list[Expression] = []
    if determiner != "at_most" and formula.number != 0 and free_variables(formula):
        tests.append(Exists(variable, inside))  # only where there is one need anything be counted
    if determiner in _BOUNDS:
        return And((*tests, Compare(_BOUNDS[determiner], met, Word(str(formula.number or 0)))))
    tests.append(Compare(">", Arithmetic("*", (Word("2"), met)), cases))
    return And((*tests, Compare("=", cases, Word("1"))) if determiner == "the" else tuple(tests))


def _same_members(left: SetOf, right: SetOf) -> Expression:
    if len(left.variables) != len(right.variables):
        raise DenotaError("these two sets hold tuples of different lengths")
    # No typed formula can hold these names, so they capture nothing.
    shared = [Variable(f"member {n}") for n in range(len(left.variables))]
    formula: Expression = Iff(
        *(substitute(s.body, dict(zip(s.variables, shared, strict=True))) for s in (left, right))
    )
    for variable in shared:
        formula = ForAll(variable, formula)
    return formula
