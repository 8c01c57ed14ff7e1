"""All the ways in which the grammar divides a sentence.

Lark reads the grammar, but does not parse with it: its parsers want one category for each token,
where here a word has many, and may be silent, or a trace, or part of a longer label.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lark import Lark

from denota.english.categories import SYMBOLS
from denota.english.syntax import Sentence
from denota.files.resources import GRAMMAR

CATEGORIES = {name.upper().replace(" ", "_"): name for name in SYMBOLS}
"""The lexicon's categories, by their names in the grammar."""

# No trace inside one of these is bound from outside it.
_NO_EXTRACTION = frozenset({"np", "generic", "nom", "ap", "coordinated", "conditional", "gapped"})


class Span(NamedTuple):
    """A symbol of the grammar over some words, which hold a trace if `has_gap`."""

    symbol: str
    start: int
    end: int
    has_gap: bool = False

    @property
    def rule(self) -> str:
        """`island` for `island{s}`."""
        return self.symbol.partition("{")[0]

    @property
    def argument(self) -> str:
        return self.symbol.partition("{")[2][:-1]


@cache
def _grammar() -> dict[str, list[tuple[str, ...]]]:
    terminals = f"%declare TRACE COMMA {' '.join(CATEGORIES)}\n"
    text = (GRAMMAR / "english.lark").read_text("utf-8") + terminals
    rules: dict[str, list[tuple[str, ...]]] = {}
    for rule in Lark(text, parser=None, lexer="basic").rules:
        expansion = tuple(str(symbol.name) for symbol in rule.expansion)
        rules.setdefault(str(rule.origin.name), []).append(expansion)
    return rules


class Chart:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.root = Span("start", 0, len(sentence.words))
        self._words = {
            (meaning.category, *place)
            for place, meanings in sentence.entries.items()
            for meaning in meanings
        }
        self._divisions: dict[Span, list[tuple[Span, ...]]] = {}

    def divisions(self, span: Span) -> list[tuple[Span, ...]]:
        """Each sequence of daughters that the span may have. A word has one, which is empty."""
        if span not in self._divisions:
            self._divisions[span] = list(self._divide(span))
        return self._divisions[span]

    def spans(self) -> set[Span]:
        """Those that are part of some tree of the whole sentence."""
        found, waiting = set(), [self.root]
        while waiting:
            if (span := waiting.pop()) not in found:
                found.add(span)
                waiting += [part for division in self.divisions(span) for part in division]
        return found

    def _divide(self, span: Span) -> Iterator[tuple[Span, ...]]:
        symbol, start, end, has_gap = span
        rule = span.rule
        if symbol not in _grammar() or rule == "silent":
            if self._is_word(span):
                yield ()
        elif not (has_gap and rule in _NO_EXTRACTION):
            for expansion in _grammar()[symbol]:
                yield from self._sequences(expansion, start, end, has_gap or rule == "gapped")

    def _is_word(self, span: Span) -> bool:
        symbol, start, end, has_gap = span
        if has_gap or symbol == "TRACE":
            return has_gap and symbol == "TRACE" and start == end
        if symbol in CATEGORIES:
            return (CATEGORIES[symbol], start, end) in self._words
        if symbol == "COMMA":
            return start == end and self.sentence.follows_comma(start)
        return start == end and bool(self.sentence.lexicon.silent(CATEGORIES[span.argument]))

    def _sequences(
        self, symbols: tuple[str, ...], start: int, end: int, has_gap: bool
    ) -> Iterator[tuple[Span, ...]]:
        first, *rest = symbols
        if not rest:
            if self.divisions(only := Span(first, start, end, has_gap)):
                yield (only,)
            return
        for takes_gap in (False, True) if has_gap else (False,):
            gap_later = has_gap and not takes_gap
            shortest = _least_width((first,), takes_gap)
            for middle in range(start + shortest, end - _least_width(symbols[1:], gap_later) + 1):
                if self.divisions(head := Span(first, start, middle, takes_gap)):
                    for others in self._sequences(symbols[1:], middle, end, gap_later):
                        yield head, *others


@cache
def _least_width(symbols: tuple[str, ...], has_gap: bool) -> int:
    spoken = [symbol for symbol in symbols if symbol != "COMMA" and not symbol.startswith("silent")]
    return len(spoken) - (has_gap and not {"TRACE", "subject", "object"}.isdisjoint(spoken))
