"""Finding the row that a word means."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property

from denota.errors import UnknownWordError
from denota.files.tables import printable
from denota.space.labels import loosely, unquote
from denota.world.labels import synset_type, tidy

_WRAPPED = re.compile(r"(att|hyp|rel)\((.+)\)", re.DOTALL)
_TAGGED = re.compile(r"(.+)([.-])([a-zA-Z])", re.DOTALL)
_ADJECTIVE = {"j": "a", "s": "a"}
_HYPERNYM = 3  # the last rank
_WRAPPERS = {"att": (2, "a"), "rel": (2, None), "hyp": (_HYPERNYM, "n")}

Entry = tuple[int, str | None, int]
"""A row's rank among those that share its word, its part of speech, and its number."""


def predication(word: str) -> str:
    """The formula that says a word of X: `black(X)`, `orange.a(X)`, `'t-shirt'(X)`."""
    from denota.logic import spelling

    name, dot, tag = word.rpartition(".")
    if dot and tag in ("n", "a"):
        return f"{spelling.write_word(spelling.word(tidy(name), 'n' if tag == 'n' else 'a'))}(X)"
    return f"{spelling.write_word(spelling.word(tidy(unquote(word))))}(X)"


class RowIndex:
    """A bare word finds its type's (or noun's) row first, then an attribute's or a hypernym's."""

    def __init__(self, rows: list[str]) -> None:
        self.rows = rows

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.rows, range(len(self.rows)), strict=True))

    def find(self, word: str, wordnet: bool = False) -> int | None:
        """By name alone: a tag (`sun-n`) only chooses among the rows that share the word."""
        row = self._named(word, strict=False)
        return self._by_first_sense(word) if row is None and wordnet else row

    def look_up(self, word: str) -> tuple[int, list[str]] | None:
        """The row for what a user typed, and a note if that is not the row's own name."""
        if (row := self._named(word, strict=True)) is not None:
            name = self.rows[row]
            same = tidy(unquote(name)) in (tidy(unquote(word)), _split(word)[0])
            return row, [] if same else [f"{word}: read as the row {name}"]
        if (row := self._by_first_sense(word)) is not None:
            return row, [f"{word}: read as {self.rows[row]}, its first sense in WordNet"]
        return None

    def tag(self, number: int) -> str | None:
        """The part of speech that a row's label gives it, if any."""
        return next((tag for _, (_, tag, _) in self._entries(number) if tag), None)

    def unknown(self, word: str, formulas: Sequence[str] = ()) -> UnknownWordError:
        name = _split(word)[0]
        alike = [*self._synonyms(name), *get_close_matches(name, list(self._by_word), 3, 0.75)]
        rows = [self.rows[min(self._by_word[near])[2]] for near in alike if near in self._by_word]
        cause = f"the space has no row for {word!r}"
        return UnknownWordError(cause, map(printable, [*formulas, *dict.fromkeys(rows)][:5]))

    def _named(self, word: str, strict: bool) -> int | None:
        for label in (word, f"({word})"):  # a pair of values is labelled (man-horse)
            if label in self.numbers:
                return self.numbers[label]
        if "(" in word and (row := self._by_term.get(loosely(word))) is not None:
            return row
        if entries := self._by_word.get(tidy(unquote(word))):
            return min(entries)[2]
        name, tag = _split(word)
        entries = self._by_word.get(name, [])
        # An untagged row is a world's type, or stands for a word in all of its parts of speech.
        fitting = [entry for entry in entries if entry[1] == tag and entry[0] != _HYPERNYM]
        if not fitting and tag == "n":
            fitting = [entry for entry in entries if entry[1] in ("n", None)]
        if not fitting and not (strict and tag == "a" and word.endswith(".a")):
            fitting = [entry for entry in entries if not strict or entry[1] is None]
        return min(fitting)[2] if fitting else None

    def _by_first_sense(self, word: str) -> int | None:
        from denota.world import wordnet

        name, tag = _split(word)
        if tag not in (None, "n") or not (senses := wordnet.senses(name)):
            return None
        return self._named(f"{synset_type(senses[0])}.n", strict=True)

    def _synonyms(self, name: str) -> Iterator[str]:
        from denota.world import wordnet

        yield wordnet.singular(name)
        for sense in wordnet.senses(name):
            yield from map(tidy, wordnet.lemmas(sense))

    @cached_property
    def _by_term(self) -> dict[tuple[str, ...], int]:
        return {loosely(row): number for row, number in self.numbers.items() if "(" in row}

    @cached_property
    def _by_word(self) -> dict[str, list[Entry]]:
        entries: dict[str, list[Entry]] = defaultdict(list)
        for number in range(len(self.rows)):
            for word, entry in self._entries(number):
                entries[word].append(entry)
        return dict(entries)

    @cached_property
    def _has_hyphenated_tags(self) -> bool:
        """`dog-n` is a tagged word where most rows look so; elsewhere `vitamin-a` is a word."""
        return 2 * sum(row[-2:-1] == "-" for row in self.rows) > len(self.rows)

    def _entries(self, number: int) -> Iterator[tuple[str, Entry]]:
        """The words that may find a row."""
        row = self.rows[number]
        if row.isalpha() and row.islower() and row.isascii():  # as most are
            yield row, (0, None, number)
        elif wrapped := _WRAPPED.fullmatch(row):
            rank, part = _WRAPPERS[wrapped[1]]
            yield tidy(unquote(wrapped[2])), (rank, part, number)
        else:
            yield tidy(unquote(row)), (0 if row.islower() else 1, None, number)
            name, tag = _split(row)
            if tag and (self._has_hyphenated_tags or row[-2] == "."):
                yield name, (1 if tag == "n" else 2, tag, number)
            elif noun := synset_type(row):
                yield tidy(noun), (1, "n", number)


def _split(word: str) -> tuple[str, str | None]:
    """`sun-n` and `sun.n` as a word and its part of speech."""
    if tagged := _TAGGED.fullmatch(word.strip()):
        tag = tagged[3].lower()
        if tag in "nvajsrx":
            return tidy(unquote(tagged[1])), _ADJECTIVE.get(tag, tag)
    return tidy(unquote(word)), None
