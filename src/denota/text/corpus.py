"""A corpus as columns of integers, one entry for each running word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from denota.world.names import Codes


@dataclass(frozen=True, eq=False)
class Parse:
    """Each word's dependency."""

    heads: NDArray[np.int64]
    """The head's position in the corpus; -1 for none."""
    relations: Codes
    names: list[str]
    """What `relations` number."""


@dataclass(frozen=True, eq=False)
class Corpus:
    vocabulary: list[str]
    """Distinct and sorted."""
    words: Codes
    sentences: Codes
    """The number of each word's sentence; it never falls. `documents` is alike."""
    documents: Codes
    parse: Parse | None = None

    def __len__(self) -> int:
        return len(self.words)

    def frequencies(self) -> NDArray[np.intp]:
        return np.bincount(self.words, minlength=len(self.vocabulary))

    def only(self, kept: NDArray[np.bool_]) -> "Corpus":
        """Without the other words, as if they had not been written."""
        parse = self.parse
        if parse is not None:
            moved = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)
            parse = Parse(moved[parse.heads[kept]], parse.relations[kept], parse.names)
        columns = (self.words[kept], self.sentences[kept], self.documents[kept])
        return Corpus(self.vocabulary, *columns, parse)

    def first(self, count: int) -> "Corpus":
        return self.only(np.arange(len(self)) < count) if count < len(self) else self


def spelt(corpus: Corpus, spellings: Sequence[str | None]) -> Corpus:
    """Respell each entry of the vocabulary. Those spelt alike merge, and None drops a word."""
    vocabulary = sorted({word for word in spellings if word is not None})
    codes: dict[str | None, int] = {word: code for code, word in enumerate(vocabulary)}
    words = np.array([codes.get(word, -1) for word in spellings], np.int32)[corpus.words]
    return replace(corpus, vocabulary=vocabulary, words=words).only(words >= 0)


def joined(parts: Sequence[Corpus]) -> Corpus:
    """One corpus after another. No sentence or document spans two."""
    if len(parts) == 1:
        return parts[0]
    vocabulary, words = _merged([(part.vocabulary, part.words) for part in parts])
    sentences = _run_on([part.sentences for part in parts])
    documents = _run_on([part.documents for part in parts])
    parses = [part.parse for part in parts if part.parse is not None]
    if len(parses) < len(parts):
        return Corpus(vocabulary, words, sentences, documents)
    starts = np.cumsum([0, *map(len, parts[:-1])])
    heads = [
        np.where(parse.heads < 0, -1, parse.heads + start)
        for parse, start in zip(parses, starts, strict=True)
    ]
    names, relations = _merged([(parse.names, parse.relations) for parse in parses])
    parse = Parse(np.concatenate(heads), relations, names)
    return Corpus(vocabulary, words, sentences, documents, parse)


def _merged(columns: list[tuple[list[str], Codes]]) -> tuple[list[str], Codes]:
    names = sorted({name for own, _ in columns for name in own})
    code_of = {name: code for code, name in enumerate(names)}
    recoded = [np.array([code_of[name] for name in own], np.int32)[codes] for own, codes in columns]
    return names, np.concatenate(recoded)


def _run_on(numberings: list[Codes]) -> Codes:
    shifted, start = [], 0
    for numbers in numberings:
        shifted.append(numbers + start)
        start += int(numbers.max(initial=-1)) + 1
    return np.concatenate(shifted)
