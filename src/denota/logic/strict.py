"""Strict logic, where a word has one type and no query shorthand applies, on its way to a proof."""

import re
from collections.abc import Callable, Mapping

from denota.logic.first_order import first_order
from denota.logic.formula import Expression, Variable, Word
from denota.logic.inference import annotate
from denota.logic.types import Type, uncurried
from denota.logic.variables import (
    bound_by,
    free_variables,
    map_children,
    reduce,
    substitute,
    with_binding,
)
from denota.world.labels import tidy


def map_words(term: Expression, change: Callable[[Word], Expression]) -> Expression:
    if isinstance(term, Word):
        return change(term)
    return map_children(term, lambda part: map_words(part, change))


def name_capitals(term: Expression) -> Expression:
    """A free `Fido` or `P` is a word, as in NLTK and textbooks. `X` and `Y2` stay variables."""
    free = [v for v in free_variables(term) if not re.fullmatch(r"[U-Z]\d*|_.*|[a-z]\d*", v.name)]
    return substitute(term, {variable: Word(variable.name) for variable in free})


def in_lower_case(term: Expression) -> Expression:
    """Words as a world spells them. A letter keeps its case, since F is not f."""

    def lowered(label: Word) -> Word:
        return Word(label.text if re.fullmatch(r"\w\d*", label.text) else tidy(label.text))

    return map_words(name_capitals(term), lowered)


def outside_its_binder(name: str) -> str:
    return (
        f"one {name} is outside its quantifier, which takes the shortest formula that it can; "
        f"bracket the whole scope, as in all {name}.(… -> …)"
    )


def provable(sentence: Expression, types: Mapping[str, Type]) -> Expression:
    """As the prover takes it: with typed binders, and without λ, ι or the signs of sets."""

    def places(label: Word) -> int:
        return len(uncurried(types.get(label.text, ("e", "t")))[0])

    typed = annotate(sentence, types, "t").term
    plain = first_order(reduce(typed), places)
    return typed if plain == typed else annotate(plain, types, "t").term


def with_types(term: Expression, change: Callable[[Variable], Type | None]) -> Expression:
    """The same term with other types written on its binders."""
    typed = {old: Variable(old.name, change(old)) for old in bound_by(term)}
    return with_binding(map_children(term, lambda part: with_types(part, change)), typed)
