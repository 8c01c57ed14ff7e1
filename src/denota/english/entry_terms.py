"""The meaning in a lexical entry: a label, a formula about X and Y, or a λ-term of any type."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import count

from denota.english.categories import USUAL_TYPES
from denota.english.phrases import HOLDS
from denota.errors import DenotaError
from denota.logic.formula import Apply, Atom, Expression, Lambda, Variable, Word
from denota.logic.inference import IllTyped
from denota.logic.notation import first_typed, parses
from denota.logic.parse import parse_formula
from denota.logic.spelling import is_number, word
from denota.logic.types import Type, parse_type, uncurried
from denota.logic.variables import (
    bind,
    free_variables,
    map_children,
    open_variables,
    reduce,
    subexpressions,
    substitute,
)

_PLACEHOLDER = re.compile("[A-Z]{3}[A-Z_]*")
_CONSTANTS = {"holds": parse_type("<σ,<t,t>>"), "here": "s"}
# What a formula calls the arguments, in the order in which they are taken.
_PARAMETERS = {1: "X", 2: "YX", 3: "ZYX"}
_SHAPES = {
    "X": "a label, a formula about X",
    "YX": "a label, a formula about the subject X and the object Y",
    "ZYX": "a label, a formula about the subject X, the thing Y and the recipient Z",
    "PQ": "a formula about the sets P and Q",
}


@lru_cache(1024)
def read_meaning(text: str, category: str) -> tuple[Expression, Type]:
    usual = USUAL_TYPES.get(category)
    if usual and not re.match(r"[(\s]*([\\λι]|lambda\b|iota\b)", text):
        return _shorthand(text, category, usual), usual
    term, type = _typed(text)
    if stray := [one.name for one in free_variables(term) if not _PLACEHOLDER.fullmatch(one.name)]:
        raise DenotaError(f"no λ or quantifier binds {stray[0]}", text=text)
    return term, type


def _opened(term: Expression) -> Expression:
    """The term with a variable for each of WORD, HAVE and the like, for the vocabulary to fill."""
    if isinstance(term, Word) and not term.quoted and _PLACEHOLDER.fullmatch(term.text):
        return Variable(term.text)
    return map_children(term, _opened)


def _typed(text: str) -> tuple[Expression, Type]:
    terms = [open_variables(_opened(one), lambda name: name not in "xyz") for one in parses(text)]
    try:
        term, type, _ = first_typed(terms, _CONSTANTS, None)
    except IllTyped:
        # A world's word may have several types: dog(x) ∧ chasing(x, dog), or on(x, y) ∧ on(e, y).
        with suppress(IllTyped):
            return reduce(terms[0]), first_typed([_words_apart(terms[0])], _CONSTANTS, None).type
        raise
    return reduce(term), type


def _words_apart(term: Expression) -> Expression:
    numbers = count()

    def rename(part: Expression) -> Expression:
        match part:  # a world may have a verb `holds` too
            case Atom(predicate, (holder, Variable() as held)) if predicate == HOLDS:
                return Atom(Word(f"word{next(numbers)}"), (rename(holder), held))
        if isinstance(part, Word) and part.text not in _CONSTANTS and not is_number(part.text):
            return Word(f"word{next(numbers)}")
        return map_children(part, rename)

    return rename(term)


def _shorthand(text: str, category: str, type: Type) -> Expression:
    meaning = reduce(parse_formula(text))
    if category == "name":
        if not isinstance(meaning, Word | Variable):
            raise DenotaError("a name's meaning is an entity's id, or a λ-term", text=text)
        return word(meaning.name if isinstance(meaning, Variable) else meaning.text)
    names = "PQ" if category == "determiner" else _PARAMETERS[len(uncurried(type)[0])]
    parameters = [Variable(name if names == "PQ" else name.lower()) for name in names]
    if isinstance(meaning, Word) and names != "PQ":
        body: Expression = Atom(meaning, tuple(reversed(parameters)))
    else:
        body = open_variables(meaning, lambda name: name.upper() not in names)
        body = substitute(body, dict(zip(map(Variable, names), parameters, strict=True)))
    unfinished = any(isinstance(part, Lambda | Apply) for part in subexpressions(body))
    if unfinished or set(free_variables(body)) != set(parameters):
        raise DenotaError(f"this word's meaning should be {_SHAPES[names]}, or a λ-term", text=text)
    return bind(Lambda, parameters, body)
