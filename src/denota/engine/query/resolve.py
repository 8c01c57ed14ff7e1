"""Rewrite a formula into the core language: one case for each connective and quantifier."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from denota.engine.query import core
from denota.engine.query.atoms import Argument, Atoms, number_in
from denota.engine.query.core import Node, Slot
from denota.errors import DenotaError, LimitError
from denota.logic.formula import (
    And,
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
from denota.logic.variables import ANONYMOUS, free_variables, substitute

Scope = Mapping[Variable, Slot]

_MOST_STEPS = 20_000
_OPERATORS = {"=": "=:=", "<": "<", "<=": "=<", ">": ">", ">=": ">="}
_BOUNDS = {"exactly": "=:=", "at_least": ">=", "at_most": "=<"}


def resolve(
    formula: Expression, variables: Sequence[Variable], atoms: Atoms
) -> tuple[Node, list[Slot]]:
    """The core formula, and a slot for each of its free `variables`.

    What `X = word` means depends on the sort of X, which a later atom may be the one to give.
    So a first pass only learns the sorts.
    """
    resolver = _Resolver(atoms)
    for _ in range(2):
        slots, node = resolver.bind(variables, formula, {})
        resolver.finish_learning()
    return node, slots


class _Resolver:
    def __init__(self, atoms: Atoms) -> None:
        self._atoms = atoms
        self._learning = True
        self._slots: list[Slot] = []
        self._used = self._steps = 0
        self._equalities: list[tuple[Slot, Slot]] = []

    def finish_learning(self) -> None:
        for _ in self._equalities:
            for left, right in self._equalities:
                left.stands_for(right.sort)
                right.stands_for(left.sort)
                left.from_rule = right.from_rule = left.from_rule or right.from_rule
        for slot in self._slots:
            slot.stands_for(None if slot.from_rule or slot.sort else "entity")
        self._learning, self._equalities = False, []
        self._used = self._steps = 0

    def bind(
        self, variables: Sequence[Variable], body: Expression, scope: Scope
    ) -> tuple[list[Slot], Node]:
        """New slots, and the body with them kept to the domain."""
        slots = [self._slot(variable.name) for variable in variables]
        node = self._node(body, {**scope, **dict(zip(variables, slots, strict=True))})
        guards = (self._atoms.in_domain(slot) for slot in slots if slot.sort == "entity")
        return slots, core.conjunction([node, *([] if self._learning else guards)])

    def _slot(self, name: str) -> Slot:
        """The second pass meets binders in the same order, and gets the same slots."""
        if self._learning:
            self._slots.append(Slot(name))
        self._used += 1
        return self._slots[self._used - 1]

    def _node(self, formula: Expression, scope: Scope) -> Node:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise LimitError(f"this formula unfolds into more than {_MOST_STEPS:,} parts")
        match formula:
            case Truth(value):
                return core.Constant(value)
            case Atom(Word() as predicate, arguments):
                return self._with_terms(arguments, scope, partial(self._atoms.atom, predicate))
            case Not(body):
                return core.negation(self._node(body, scope))
            case And(parts):
                return core.conjunction([self._node(part, scope) for part in parts])
            case Or(parts):
                return core.disjunction([self._node(part, scope) for part in parts])
            case Implies(antecedent, consequent):
                return self._node(Or((Not(antecedent), consequent)), scope)
            case Iff(left, right):
                return self._node(Or((And((left, right)), And((Not(left), Not(right))))), scope)
            case Exists(variable, body):
                return _some(*self.bind([variable], body, scope))
            case ForAll(variable, body):
                return self._node(Not(Exists(variable, Not(body))), scope)
            case Quantified():
                return self._quantified(formula, scope)
            case Compare():
                return self._comparison(formula, scope)
            case Word() if self._atoms.rule(formula, 0):
                return self._atoms.atom(formula, [])
        raise DenotaError(f"expected something true or false, but found {show(formula)}")

    def _with_terms(
        self, terms: Iterable[Expression], scope: Scope, build: Callable[[list[Argument]], Node]
    ) -> Node:
        """`build` applied to the terms. Each `_` among them is an ∃ of narrowest scope."""
        arguments: list[Argument] = []
        anonymous = []
        for term in terms:
            if term == ANONYMOUS:
                anonymous.append(self._slot("_"))
                arguments.append(anonymous[-1])
            elif isinstance(term, Variable | Word):
                arguments.append(scope[term] if isinstance(term, Variable) else term)
            else:
                raise DenotaError(
                    f"an argument is a variable, an id or a word, not {show(term)}; goals such as "
                    "holds/2 and findall/3 belong in a rule file"
                )
        return _some(anonymous, build(arguments))

    def _quantified(self, formula: Quantified, scope: Scope) -> Node:
        variable, determiner = formula.variable, formula.determiner
        both = And((formula.restrictor, formula.scope))
        if determiner == "every":
            return self._node(ForAll(variable, Implies(formula.restrictor, formula.scope)), scope)
        if determiner in ("some", "no"):
            node = self._node(Exists(variable, both), scope)
            return node if determiner == "some" else core.negation(node)
        inside = self._count(SetOf((variable,), both), scope)
        counts = [inside]
        if determiner in _BOUNDS:
            tests = [core.Order(_BOUNDS[determiner], inside.size, formula.number or 0)]
        else:
            counts.append(self._count(SetOf((variable,), formula.restrictor), scope))
            tests = [core.Order(">", inside.size, counts[1].size, factor=2)]
            if determiner == "the":
                tests.append(core.Order("=:=", counts[1].size, 1))
        node = _some([count.size for count in counts], core.conjunction([*counts, *tests]))
        if determiner != "at_most" and formula.number != 0 and free_variables(formula):
            # Only where there is some witness need anything be counted.
            return core.conjunction([self._node(Exists(variable, both), scope), node])
        return node

    def _count(self, members: SetOf, scope: Scope) -> core.Count:
        slots, body = self.bind(members.variables, members.body, scope)
        return core.Count(tuple(slots), body, Slot("size", "number"))

    def _comparison(self, formula: Compare, scope: Scope) -> Node:
        left, right = sides = formula.left, formula.right
        if formula.operator == "=" and isinstance(left, SetOf) and isinstance(right, SetOf):
            return self._node(_same_members(left, right), scope)
        if formula.operator == "=" and not any(isinstance(side, Size) for side in sides):
            return self._with_terms(sides, scope, lambda terms: self._identity(*terms))
        counts, operands = [], list[Slot | float]()
        for side in sides:
            if isinstance(side, Size):
                counts.append(self._count(side.members, scope))
                operands.append(counts[-1].size)
            elif isinstance(side, Variable) and side != ANONYMOUS:
                scope[side].stands_for("number")
                operands.append(scope[side])
            elif isinstance(side, Word) and (number := number_in(side)) is not None:
                operands.append(number)
            else:
                raise DenotaError(f"expected a number or a set's size, but found {show(side)}")
        first, second = operands
        test: Node = core.Order(_OPERATORS[formula.operator], first, second)
        if formula.operator == "=" and isinstance(first, Slot) and isinstance(second, Slot):
            test = core.Equal(first, second)  # so that `N = |{...}|` gives N its value
        return _some([count.size for count in counts], core.conjunction([*counts, test]))

    def _identity(self, left: Argument, right: Argument) -> Node:
        if isinstance(left, Slot) and isinstance(right, Slot):
            self._equalities.append((left, right))
            return core.Equal(left, right)
        if self._learning:
            return core.Constant(True)
        if isinstance(left, Slot) or isinstance(right, Slot):
            slot, word = (left, right) if isinstance(left, Slot) else (right, left)
            assert isinstance(slot, Slot) and isinstance(word, Word)
            return self._atoms.names(slot, word)
        if number_in(left) is not None and number_in(right) is not None:
            return core.Constant(left.text == right.text)
        slot = Slot("X", "entity")
        both = [self._atoms.names(slot, left), self._atoms.names(slot, right)]
        return core.some(slot, core.conjunction(both))


def _some(slots: Sequence[Slot], body: Node) -> Node:
    for slot in reversed(slots):
        if slot in body.free or slot.sort in (None, "entity"):
            body = core.some(slot, body)
    return body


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
