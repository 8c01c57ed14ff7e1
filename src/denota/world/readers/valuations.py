"""NLTK's valuations, as a world of one situation."""

from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from denota.errors import DenotaError
from denota.files.resources import GRAMMAR
from denota.world import wordnet
from denota.world.builder import Builder
from denota.world.labels import tidy
from denota.world.readers.notation import MOST_PLACES
from denota.world.words import ATTRIBUTE, NOUN

_EXPECTED = "expected `john => b1`, `girl => {g1, g2}` or `chase => {(b1, g1), (b2, g1)}`"


def read_valuation(text: str, name: str, builder: Builder) -> None:
    def refusal(cause: str, line: int | None, column: int | None) -> DenotaError:
        return DenotaError(cause, name, line, column, text.split("\n")[(line or 1) - 1])

    try:
        statements = _parser().parse(text).children
    except UnexpectedInput as error:
        raise refusal(_EXPECTED, error.line, error.column) from None
    defined: dict[str, tuple[Token, set[tuple[str, ...]]]] = {}
    for statement in statements:
        assert isinstance(statement, Tree)
        word, *elements = statement.children
        assert isinstance(word, Token)
        rows = {_row(element) for element in elements}
        earlier, earlier_rows = defined.setdefault(tidy(word), (word, rows))
        if earlier_rows != rows:
            cause = f"line {earlier.line} already gives {earlier} another value"
            raise refusal(cause, word.line, word.column)
        if len({len(row) for row in rows}) > 1 or any(len(row) > MOST_PLACES for row in rows):
            cause = f"each member of {word} needs the same number of places, {MOST_PLACES} at most"
            raise refusal(cause, word.line, word.column)
        if statement.data == "individual":
            _add_individual(word, str(elements[0]), builder)
        elif not rows:
            # An empty set shows no number of places.
            builder.declare(_one_place(word))
            builder.declare(str(word), 2)
        else:
            for row in rows:
                builder.add(_one_place(word) if len(row) == 1 else str(word), row)


def _add_individual(constant: str, entity: str, builder: Builder) -> None:
    """As an attribute, the constant stands for its bearer in a query's arguments."""
    builder.add_entity(entity)
    builder.add_name(str(constant), entity)
    if constant != entity:
        builder.add(constant + ATTRIBUTE, [entity])


def _one_place(word: str) -> str:
    return word + NOUN if wordnet.is_mainly_noun(tidy(word)) else str(word)


def _row(element: Token | Tree[Token]) -> tuple[str, ...]:
    return tuple(map(str, element.children if isinstance(element, Tree) else [element]))


@cache
def _parser() -> Lark:
    return Lark((GRAMMAR / "valuation.lark").read_text("utf-8"), parser="lalr")
