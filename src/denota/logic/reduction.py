"""β-reduction as it is done on a blackboard, with each α-conversion a step of its own."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from denota.logic.formula import Expression, Variable
from denota.logic.show import show
from denota.logic.variables import (
    bound_by,
    children,
    exposed_names,
    free_variables,
    fresh_variable,
    names_in,
    rebind,
    redex,
    reduce_once,
    reductions,
    rewrite_first,
    subexpressions,
    with_children,
)


class Step(NamedTuple):
    term: Expression
    rule: Literal["α", "β"]
    note: str


def steps(term: Expression) -> Iterator[Step]:
    """Each step down to the normal form, at the leftmost outermost place."""
    for _ in list(reductions(term))[1:]:  # which also stops a term that never ends
        while renamed := _without_capture(term):
            yield renamed
            term = renamed.term
        variable, _, argument = next(filter(None, map(redex, subexpressions(term))))
        term = reduce_once(term) or term
        yield Step(term, "β", f"{variable.name} := {show(argument)}")


def _without_capture(term: Expression) -> Step | None:
    """Rename one binder that would capture part of the next argument to be put in."""
    place = next(part for part in subexpressions(term) if redex(part))
    function, argument = children(place)
    variable, exposed, taken = bound_by(function)[0], exposed_names(argument), names_in(term)
    notes = []

    def rename(part: Expression) -> Expression | None:
        if part is not function and variable not in free_variables(part):
            return None
        for old in bound_by(part):
            reaches = any(variable in free_variables(child) for child in children(part))
            if old != variable and old.name in exposed and reaches:
                new = fresh_variable(old, taken)
                notes.append(
                    f"{old.name} becomes {new.name}, as the argument has a free {old.name}"
                )
                return rebind(part, {old: new})
        for number, child in enumerate(parts := children(part)):
            if (changed := rename(child)) is not None:
                return with_children(part, [*parts[:number], changed, *parts[number + 1 :]])
        return None

    if (renamed := rename(function)) is None:
        return None
    safe = with_children(place, [renamed, argument])
    whole = rewrite_first(term, lambda part: safe if part is place else None)
    return Step(whole or term, "α", notes[0])


def nameless(term: Expression, depth: int = 0) -> Expression:
    """The same for any two terms that differ only in the names of their bound variables."""
    if own := bound_by(term):
        term = rebind(term, {old: Variable(f"#{depth + n}") for n, old in enumerate(own)})
    return with_children(term, [nameless(child, depth + len(own)) for child in children(term)])
