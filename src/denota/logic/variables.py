"""Walking formulas, and what their variables need: freedom, substitution and β-reduction."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import Any, cast

from denota.errors import LimitError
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

MAX_DEPTH = 100
MAX_NODES = 50_000
MAX_REDUCTIONS = 1_000

ANONYMOUS = Variable("_")

_NLTK_VARIABLE = re.compile(r"[a-z][0-9]*")
_FAMILIES = {"xyzu": "xyzwuv", "XYZWUV": "XYZWUV", "PQR": "PQR"}
_CHILDREN: dict[type, tuple[str, ...]] = {
    Variable: (),
    Word: (),
    Truth: (),
    Atom: ("predicate", "arguments"),
    Not: ("body",),
    And: ("parts",),
    Or: ("parts",),
    Implies: ("antecedent", "consequent"),
    Iff: ("left", "right"),
    Exists: ("body",),
    ForAll: ("body",),
    Quantified: ("restrictor", "scope"),
    Lambda: ("body",),
    Apply: ("function", "argument"),
    Iota: ("body",),
    Row: ("parts",),
    Listed: ("members",),
    SetOperation: ("left", "right"),
    Subset: ("left", "right"),
    Cardinality: ("members",),
    SetOf: ("body",),
    Size: ("members",),
    Arithmetic: ("operands",),
    Compare: ("left", "right"),
}


def children(expression: Expression) -> list[Expression]:
    """The immediate parts, an atom's predicate among them, but not a binder's own variable."""
    if isinstance(expression, Aggregate):
        return [expression.value, expression.members.body]
    found: list[Expression] = []
    for name in _CHILDREN[type(expression)]:
        part = getattr(expression, name)
        found += part if isinstance(part, tuple) else [part]
    return found


def map_children(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """The expression with `change` applied to each of its `children`."""
    if isinstance(expression, Atom):
        return apply(change(expression.predicate), *map(change, expression.arguments))
    if isinstance(expression, Apply):
        return apply(change(expression.function), change(expression.argument))
    if isinstance(expression, Aggregate):
        value, body = map(change, children(expression))
        return Aggregate(expression.function, value, SetOf(expression.members.variables, body))
    changed: dict[str, Any] = {}
    for name in _CHILDREN[type(expression)]:
        part = getattr(expression, name)
        changed[name] = tuple(map(change, part)) if isinstance(part, tuple) else change(part)
    return replace(expression, **changed) if changed else expression


def with_children(expression: Expression, parts: Iterable[Expression]) -> Expression:
    waiting = iter(parts)
    return map_children(expression, lambda _: next(waiting))


def rewrite_first(
    expression: Expression, change: Callable[[Expression], Expression | None]
) -> Expression | None:
    """One change, at the leftmost outermost place where `change` gives one."""
    if (changed := change(expression)) is not None:
        return changed
    for place, child in enumerate(parts := children(expression)):
        if (changed := rewrite_first(child, change)) is not None:
            return with_children(expression, [*parts[:place], changed, *parts[place + 1 :]])
    return None


def rewrites(
    expression: Expression, change: Callable[[Expression], Iterable[Expression]]
) -> Iterator[Expression]:
    """Every way to make one change, at any one place."""
    yield from change(expression)
    for place, child in enumerate(parts := children(expression)):
        for changed in rewrites(child, change):
            yield with_children(expression, [*parts[:place], changed, *parts[place + 1 :]])


def flatten(expression: Expression) -> Expression:
    """The same term without brackets inside a run of ∧ or ∨, or a conjunct `true`."""
    expression = map_children(expression, flatten)
    if not isinstance(expression, And | Or):
        return expression
    kind = type(expression)
    parts: list[Expression] = []
    for part in expression.parts:
        if isinstance(part, And | Or) and type(part) is kind:
            parts += part.parts
        elif part != Truth(kind is And):
            parts.append(part)
    return kind(tuple(parts)) if len(parts) > 1 else (*parts, Truth(kind is And))[0]


def subexpressions(expression: Expression) -> Iterator[Expression]:
    """The expression and all below it, parents first and from left to right."""
    waiting = [expression]
    while waiting:
        part = waiting.pop()
        yield part
        waiting += reversed(children(part))


def apply(function: Expression, *arguments: Expression) -> Expression:
    """Application, unreduced, in its one form: `see(x)(y)` is the atom `see(x, y)`."""
    if arguments and isinstance(function, Variable | Word):
        return Atom(function, arguments)
    if isinstance(function, Atom):
        return Atom(function.predicate, function.arguments + arguments)
    for argument in arguments:
        function = Apply(function, argument)
    return function


def bind(
    binder: type[Exists | ForAll | Lambda], variables: Sequence[Variable], body: Expression
) -> Expression:
    for variable in reversed(variables):
        body = binder(variable, body)
    return body


def bound_by(expression: Expression) -> tuple[Variable, ...]:
    """The variables that this node itself binds in its children."""
    if isinstance(expression, Exists | ForAll | Quantified | Lambda | Iota):
        return (expression.variable,)
    if isinstance(expression, Aggregate):
        return expression.members.variables
    return expression.variables if isinstance(expression, SetOf) else ()


def free_variables(expression: Expression) -> list[Variable]:
    """In order of first occurrence. The anonymous `_` is not among them."""
    found: dict[Variable, None] = {}
    waiting = [(expression, frozenset([ANONYMOUS]))]
    while waiting:
        part, bound = waiting.pop()
        if isinstance(part, Variable) and part not in bound:
            found[part] = None
        if binding := bound_by(part):
            bound = bound.union(binding)
        waiting += [(child, bound) for child in reversed(children(part))]
    return list(found)


def names_in(*expressions: Expression) -> set[str]:
    """Every name that a new variable should not be mistaken for."""
    names: set[str] = set()
    for expression in expressions:
        for part in subexpressions(expression):
            names.update(variable.name for variable in bound_by(part))
            if isinstance(part, Variable | Word):
                names.add(part.name if isinstance(part, Variable) else part.text)
    return names


def fresh_variable(like: Variable, taken: Iterable[str]) -> Variable:
    """A variable spelt in the manner of `like`, whose name is not taken."""
    stem, used = like.name.rstrip("0123456789"), set(taken)
    family = next((letters for stems, letters in _FAMILIES.items() if stem in stems), "")
    names = chain(family, (f"{stem}{n}" for n in count(1)))
    return Variable(next(name for name in names if name not in used), like.type)


def rebind(binder: Expression, renaming: Mapping[Variable, Variable]) -> Expression:
    """The same binder with other names for its variables, which must be fresh."""
    return with_binding(map_children(binder, lambda child: substitute(child, renaming)), renaming)


def with_binding(part: Expression, renaming: Mapping[Variable, Variable]) -> Expression:
    """The node with other variables on its binder, and its children as they are."""
    if isinstance(part, Aggregate):
        return replace(part, members=cast(SetOf, with_binding(part.members, renaming)))
    if isinstance(part, SetOf):
        return replace(part, variables=tuple(renaming.get(old, old) for old in part.variables))
    if isinstance(part, Exists | ForAll | Quantified | Lambda | Iota):
        return replace(part, variable=renaming.get(part.variable, part.variable))
    return part


def reletter(expression: Expression) -> Expression:
    """The same formula with x, y, z and so on for its bound variables, each binder its own.

    A variable that is written with another type than e keeps its letter, if that is free.
    """
    taken = exposed_names(expression)

    def rename(part: Expression, renaming: dict[Variable, Variable]) -> Expression:
        if isinstance(part, Variable):
            return renaming.get(part, part)
        for variable in bound_by(part):
            if variable.type in (None, "e"):
                fresh = fresh_variable(Variable("x", variable.type), taken)
            else:
                fresh = fresh_variable(variable, taken) if variable.name in taken else variable
            renaming = renaming | {variable: fresh}
            taken.add(renaming[variable].name)
        return with_binding(map_children(part, lambda child: rename(child, renaming)), renaming)

    return rename(expression, {})


def substitute(expression: Expression, values: Mapping[Variable, Expression]) -> Expression:
    """Put values for free variables, renaming any binder that would capture part of one."""
    if isinstance(expression, Variable):
        return values.get(expression, expression)
    if binding := bound_by(expression):
        free = set(free_variables(expression))
        values = {variable: value for variable, value in values.items() if variable in free}
        if not values:
            return expression
        exposed = {name for value in values.values() for name in exposed_names(value)}
        for variable in binding:
            if variable.name in exposed:
                fresh = fresh_variable(variable, exposed | names_in(expression))
                expression = rebind(expression, {variable: fresh})
    return map_children(expression, lambda child: substitute(child, values))


def exposed_names(value: Expression) -> set[str]:
    """The free variables, and the words: under a binder of its name, `x` would seem bound."""
    words = {part.text for part in subexpressions(value) if isinstance(part, Word)}
    return words | {variable.name for variable in free_variables(value)}


def redex(expression: Expression) -> tuple[Variable, Expression, Expression] | None:
    """The variable, the body and the argument, if a β-step can be taken just here."""
    match expression:
        case Apply(Lambda(variable, body) | SetOf([variable], body), argument):
            return variable, body, argument
        case Apply(SetOf([first, *rest], body), argument):
            return first, SetOf(tuple(rest), body), argument
    return None


def reduce_once(expression: Expression) -> Expression | None:
    """One β-step, at the leftmost outermost place; None where there is none to take."""

    def contract(part: Expression) -> Expression | None:
        found = redex(part)
        return found and substitute(found[1], {found[0]: found[2]})

    return rewrite_first(expression, contract)


def reductions(expression: Expression) -> Iterator[Expression]:
    """The expression, then the result of each β-step down to its normal form."""
    for _ in range(MAX_REDUCTIONS + 1):
        yield expression
        reduced = reduce_once(expression)
        if reduced is None:
            return
        expression = check_size(reduced)
    raise LimitError(f"this λ-term has no normal form within {MAX_REDUCTIONS:,} β-reductions")


def reduce(expression: Expression) -> Expression:
    """The β-normal form. A set applied to a term reduces as a λ-term does."""
    *_, normal = reductions(expression)
    return normal


def check_size(expression: Expression) -> Expression:
    """Refuse an expression too deep or too large to be walked safely."""
    level, nodes = [expression], 0
    for _ in range(MAX_DEPTH):
        nodes += len(level)
        if nodes > MAX_NODES:
            raise LimitError(f"this formula has more than {MAX_NODES:,} parts")
        level = [child for part in level for child in children(part)]
        if not level:
            return expression
    raise too_deep()


def too_deep() -> LimitError:
    return LimitError(f"this formula is nested more than {MAX_DEPTH} levels deep")


def looks_like_variable(word: Word) -> bool:
    """Whether NLTK would take the word for a variable: `x`, `y2`."""
    return not word.quoted and word.tag is None and bool(_NLTK_VARIABLE.fullmatch(word.text))


def open_variables(expression: Expression, is_id: Callable[[str], bool]) -> Expression:
    """Turn each argument such as `x` or `y2` that is no entity's id into a free variable."""
    if isinstance(expression, Word):
        opens = looks_like_variable(expression) and not is_id(expression.text)
        return Variable(expression.text) if opens else expression
    if isinstance(expression, Atom):
        arguments = (open_variables(argument, is_id) for argument in expression.arguments)
        return Atom(expression.predicate, tuple(arguments))
    joins = isinstance(expression, Not | And | Or | Implies | Iff)  # a lone `p` there is a sentence
    return map_children(
        expression,
        lambda part: part if joins and isinstance(part, Word) else open_variables(part, is_id),
    )
