"""Counting words against their contexts. Each function gives words × contexts, with labels."""

import re
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, diags_array, hstack

from denota.errors import DenotaError, LimitError
from denota.text.corpus import Corpus

Counted = tuple[csr_array, list[str]]
Integers = NDArray[np.integer]

LONGEST_SENTENCE = 5000
_CONFUSING = re.compile(r"[(),']|^-$")


def by_window(corpus: Corpus, window: int, directed: bool) -> Counted:
    """The words up to `window` places away, in the same sentence."""
    size = len(corpus.vocabulary)
    ahead = csr_array((size, size), dtype=np.int64)
    for distance in range(1, window + 1):
        near = corpus.sentences[distance:] == corpus.sentences[:-distance]
        if not near.any():
            break
        ahead += _tally(corpus.words[:-distance][near], corpus.words[distance:][near], size, size)
    if not directed:
        return csr_array(ahead + ahead.T), corpus.vocabulary
    words = _arguments(corpus.vocabulary)
    labels = [f"{side}({word})" for side in ("left", "right") for word in words]
    return hstack([ahead.T.tocsr(), ahead], format="csr"), labels


def by_sentence(corpus: Corpus) -> Counted:
    """Every other word of the sentence: a window with no limit."""
    lengths = np.bincount(corpus.sentences)
    if lengths.max() > LONGEST_SENTENCE:
        raise LimitError(
            f"a sentence of {lengths.max():,} words is over the limit of {LONGEST_SENTENCE:,}: "
            "the text has lost its punctuation and line ends, so use a window"
        )
    held = _tally(corpus.words, corpus.sentences, len(corpus.vocabulary), len(lengths))
    itself = diags_array(corpus.frequencies(), dtype=np.int64)
    return csr_array(held @ held.T - itself), corpus.vocabulary


def by_document(corpus: Corpus) -> Counted:
    numbers, documents = np.unique(corpus.documents, return_inverse=True)
    labels = [f"doc({number + 1})" for number in range(len(numbers))]
    return _tally(corpus.words, documents, len(corpus.vocabulary), len(labels)), labels


def by_dependency(corpus: Corpus, relations: Collection[str]) -> Counted:
    """A word's head and its dependents."""
    heads, dependents, _, _ = _links(corpus, relations)
    size = len(corpus.vocabulary)
    governs = _tally(heads, dependents, size, size)
    return csr_array(governs + governs.T), corpus.vocabulary


def by_typed_dependency(corpus: Corpus, relations: Collection[str]) -> Counted:
    """Like a world's `rel`: nsubj(bite, dog) gives dog `nsubj(bite,-)` and bite `nsubj(-,dog)`."""
    heads, dependents, codes, names = _links(corpus, relations)
    words, size = _arguments(corpus.vocabulary), len(corpus.vocabulary)
    blocks, labels = [], []
    for rows, others, shape in ((dependents, heads, "{}({},-)"), (heads, dependents, "{}(-,{})")):
        contexts, columns = np.unique(codes.astype(np.int64) * size + others, return_inverse=True)
        blocks.append(_tally(rows, columns, size, len(contexts)))
        labels += [shape.format(names[at // size], words[at % size]) for at in contexts.tolist()]
    return hstack(blocks, format="csr"), labels


def window_totals(corpus: Corpus, window: int) -> NDArray[np.int64]:
    """How many co-occurrences `by_window` finds in the first 1, 2, 3, ... words."""
    position = np.arange(len(corpus)) - np.searchsorted(corpus.sentences, corpus.sentences)
    return np.cumsum(2 * np.minimum(position, window), dtype=np.int64)


def _arguments(words: list[str]) -> list[str]:
    """Words for use inside a label, quoted where they could be taken for its punctuation."""
    return [
        "'{}'".format(re.sub(r"['\\]", r"\\\g<0>", word)) if _CONFUSING.search(word) else word
        for word in words
    ]


def _tally(rows: Integers, columns: Integers, height: int, width: int) -> csr_array:
    return coo_array((np.ones(len(rows), np.int64), (rows, columns)), (height, width)).tocsr()


def _links(
    corpus: Corpus, wanted: Collection[str]
) -> tuple[Integers, Integers, Integers, Sequence[str]]:
    """The head word, dependent word and relation of each dependency, and the relations' names."""
    parse = corpus.parse
    if parse is None or not (linked := parse.heads >= 0).any():
        raise DenotaError("dependency contexts need a parsed corpus: CoNLL-U with its heads")
    if wanted:
        kinds = [{name, name.partition(":")[0]} for name in parse.names]
        known = sorted(set().union(*kinds))
        if unknown := [name for name in wanted if name not in known]:
            raise DenotaError(f"the corpus has no relation {unknown[0]!r}, only {' '.join(known)}")
        linked &= np.array([not kind.isdisjoint(wanted) for kind in kinds])[parse.relations]
    words = corpus.words
    return words[parse.heads[linked]], words[linked], parse.relations[linked], parse.names
