"""From a formula as it is typed to one that a world can evaluate."""

from collections.abc import Callable

from denota.errors import DenotaError
from denota.logic.first_order import NOTATION, first_order
from denota.logic.formula import Apply, Expression, Lambda, Word
from denota.logic.inference import type_in_world
from denota.logic.show import show
from denota.logic.spelling import is_number
from denota.logic.types import Type, curried, is_individual, places_of, show_type
from denota.logic.variables import reduce, subexpressions

_MOST_PLACES = 4


class HigherType(DenotaError):
    """A well-typed term that is neither a sentence, an individual nor a set of individuals."""

    def __init__(self, term: Expression, type: Type) -> None:
        super().__init__(
            f"{show(term)} has type {show_type(type)}, so it denotes no truth value or set of "
            "entities; apply it to an argument"
        )
        self.term, self.type = term, type


def evaluable(
    formula: Expression, is_id: Callable[[Word], bool], knows: Callable[[Word, int], bool]
) -> Expression:
    """The formula type-checked, β-reduced, and rid of ι and the notation of sets.

    `knows` says whether a word is a predicate with so many places.
    """
    if not any(isinstance(part, (Lambda, Apply, *NOTATION)) for part in subexpressions(formula)):
        return formula

    def arities(word: Word) -> list[int]:
        return [places for places in range(1, _MOST_PLACES + 1) if knows(word, places)]

    def word_type(word: Word) -> Type | None:
        types = [curried(*"e" * places, "t") for places in arities(word)]
        if is_id(word) or is_number(word.text):
            types.append("e")
        return types[0] if len(types) == 1 else None

    type = type_in_world(formula, word_type)
    normal = reduce(formula)
    if places_of(type) is None and not is_individual(type):
        raise HigherType(normal, type)
    return first_order(normal, lambda word: min(arities(word), default=1))
