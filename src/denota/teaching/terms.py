"""From the logic in a key or an answer to a term that can be compared with another."""

import re
from collections.abc import Callable
from functools import partial

from denota.english.protocols import Model
from denota.errors import DenotaError, LimitError
from denota.logic import formula as f
from denota.logic.formula import Expression, Variable, Word
from denota.logic.notation import parses
from denota.logic.strict import name_capitals, outside_its_binder, with_types
from denota.logic.types import Type, renamed
from denota.logic.variables import (
    ANONYMOUS,
    apply,
    bind,
    bound_by,
    free_variables,
    fresh_variable,
    map_children,
    names_in,
    open_variables,
    reduce,
    subexpressions,
)
from denota.teaching.signature import is_holds, words_of

MOST_CHARACTERS = 5_000

_ONE_SORT = dict.fromkeys("sviστρ", "e") | {"d": "n"}

Places = Callable[[Word, int], int]


def written_terms(text: str, object_first: bool) -> list[Expression]:
    """The ways to parse a text, unreduced."""
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"this formula is longer than {MOST_CHARACTERS:,} characters")
    return list(map(name_capitals, parses(text, object_first)))


def right_hand_side(answer: str) -> str:
    """The value in `⟦loves⟧ = …`, less any type after it."""
    answer = re.sub(r"\A(⟦[^⟧]*⟧|\[\[[^\]]*\]\])\S{0,5}\s*=(?!\s*⟦)\s*", "", answer)
    return re.sub(r"\s*:\s*[<⟨][<>⟨⟩,\setsvid]*\Z", "", answer)


def normal_form(term: Expression, object_first: bool, places: Places = lambda *_: 0) -> Expression:
    """β-reduced, with each word's subject first. `places` counts a word's arguments."""
    return _subject_first(reduce(term), places, True) if object_first else reduce(term)


def _subject_first(part: Expression, places: Places, outermost: bool) -> Expression:
    head, given = (part.predicate, part.arguments) if isinstance(part, f.Atom) else (part, ())
    if not isinstance(head, Word) or not (given or outermost):
        return map_children(part, partial(_subject_first, places=places, outermost=False))
    # `love(mary)` waits for its subject, which must be named before it can be put first.
    waiting: list[Variable] = []
    while len(given) + len(waiting) < places(head, len(given)):
        waiting.append(fresh_variable(Variable("x"), names_in(part, *waiting)))
    arguments = [*(_subject_first(one, places, False) for one in given), *waiting]
    return bind(f.Lambda, waiting, apply(head, *reversed(arguments)))


def read_key(term: Expression, world: Model | None) -> Expression:
    """A lecturer's formula in strict logic. As in textbooks, u to z are variables."""
    key = open_variables(term, lambda name: name[0] < "u")
    if outside := set(free_variables(key)) & bound_in(key):
        raise DenotaError(outside_its_binder(outside.pop().name))
    predicates = {label.text for label, places in words_of(key) if places}

    def is_noun(label: Word) -> bool:
        if world and label.text in world.facts.entities:
            return False
        is_used = label.text in predicates and len(label.text) > 1
        return bool(label.tag or is_used or (world and world.knows(label.text)))

    return _without_shorthands(key, is_noun, names_in(key))


def _without_shorthands(
    part: Expression, is_noun: Callable[[Word], bool], taken: set[str]
) -> Expression:
    """`on(x, building)` is `∃y.(building(y) ∧ on(x, y))`, and `on(x, _)` is `∃y.on(x, y)`."""
    part = map_children(part, lambda child: _without_shorthands(child, is_noun, taken))
    if not isinstance(part, f.Atom) or not isinstance(part.predicate, Word):
        return part
    arguments, variables, conditions = list(part.arguments), [], list[Expression]()
    for place, argument in enumerate(arguments):
        if argument == ANONYMOUS or (isinstance(argument, Word) and is_noun(argument)):
            arguments[place] = variable = fresh_variable(Variable("x"), taken)
            taken.add(variable.name)
            variables.append(variable)
            conditions += [apply(argument, variable)] if argument != ANONYMOUS else []
    atom = apply(part.predicate, *arguments)
    return bind(f.Exists, variables, f.And((*conditions, atom)) if conditions else atom)


def as_function(term: Expression, object_first: bool) -> Expression:
    """A set, or a formula with free variables, as a λ-term. They count in alphabetical order."""
    row = sorted(free_variables(term), key=lambda variable: variable.name.lower())
    if isinstance(term, f.SetOf):
        row, term = [*term.variables, *row], term.body
    return bind(f.Lambda, row[::-1] if object_first else row, term)


def with_world_arguments(part: Expression, world: Expression | None = None) -> Expression:
    """For the prover, `holds(w, smoke(x))` is `smoke(x, w)`."""
    if isinstance(part, f.Atom) and is_holds(part):
        return with_world_arguments(part.arguments[1], part.arguments[0])
    part = map_children(part, lambda child: with_world_arguments(child, world))
    return apply(part, world) if world and isinstance(part, f.Atom) else part


def with_one_sort(term: Expression) -> Expression:
    """Events, times and worlds as entities, as a world has them."""
    return with_types(term, lambda variable: variable.type and one_sort(variable.type))


def one_sort(type: Type) -> Type:
    return renamed(type, _ONE_SORT)


def bound_in(term: Expression) -> set[Variable]:
    return {variable for part in subexpressions(term) for variable in bound_by(part)}
