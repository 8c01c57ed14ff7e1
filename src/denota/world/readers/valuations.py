"""NLTK's valuations, as a world of one situation."""

from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from denota.errors import DenotaError
from denota.files.resources import GRAMMAR
from denota.world.builder import Builder
from denota.world.labels import capitalised, tidy
from denota.world.readers.notation import MOST_PLACES
from denota.world.words import ATTRIBUTE, noun_or_attribute

_EXPECTED = "expected `john => b1`, `girl => {g1, g2}` or `chase => {(b1, g1), (b2, g1)}`"


class _Definition(NamedTuple):
    word: Token
    rows: set[tuple[str, ...]]
    is_individual: bool


def read_valuation(text: str, name: str, builder: Builder) -> None:
    def refusal(cause: str, line: int | None, column: int | None) -> DenotaError:
        return DenotaError(cause, name, line, column, text.split("\n")[(line or 1) - 1])

    try:
        statements = _parser().parse(text).children
    except UnexpectedInput as error:
        raise refusal(_EXPECTED, error.line, error.column) from None
    defined: dict[str, _Definition] = {}
    for statement in statements:
        assert isinstance(statement, Tree)
        word, *elements = statement.children
        assert isinstance(word, Token)
        new = _Definition(word, {_row(each) for each in elements}, statement.data == "individual")
        if len({len(row) for row in new.rows}) > 1 or any(len(r) > MOST_PLACES for r in new.rows):
            cause = f"each member of {word} needs the same number of places, {MOST_PLACES} at most"
            raise refusal(cause, word.line, word.column)
        label = tidy(word)
        earlier = defined.setdefault(label, new)
        if earlier.rows != new.rows and earlier.word.islower() != word.islower():
            defined[label], new = (earlier, new) if earlier.word.islower() else (new, earlier)
            earlier = defined.setdefault(capitalised(word), new)
            builder.tally.kept[f"{new.word} beside {label}, as {capitalised(word)}"] = 1
        if earlier.rows != new.rows:
            cause = f"line {earlier.word.line} already gives {earlier.word} another value"
            raise refusal(cause, word.line, word.column)
    for label, definition in defined.items():
        _add(label, definition, builder)


def _add(label: str, definition: _Definition, builder: Builder) -> None:
    if definition.is_individual:
        ((entity,),) = definition.rows
        builder.add_entity(entity)
        builder.add_name(str(definition.word), entity)
        if definition.word != entity:  # as an attribute, it stands for its bearer in a query
            builder.add(label + ATTRIBUTE, [entity])
    elif not definition.rows:  # an empty set shows no number of places
        builder.declare(noun_or_attribute(label))
        builder.declare(label, 2)
    else:
        for row in definition.rows:
            builder.add(noun_or_attribute(label) if len(row) == 1 else label, row)


def _row(element: Token | Tree[Token]) -> tuple[str, ...]:
    return tuple(map(str, element.children if isinstance(element, Tree) else [element]))


@cache
def _parser() -> Lark:
    return Lark((GRAMMAR / "valuation.lark").read_text("utf-8"), parser="lalr")
