"""A corpus as a space: by counting contexts, or by training word2vec to predict them."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from denota.errors import DenotaError
from denota.files.resources import import_extra
from denota.space.blocks import CountedBlock
from denota.space.counts import Counts
from denota.space.settings import Settings
from denota.space.space import Space
from denota.text import contexts
from denota.text.corpus import Corpus
from denota.text.settings import TextSettings

_WORD2VEC_DIMENSIONS = 300
_WORD2VEC_EPOCHS = 5
_WORD2VEC_SENTENCE = 10_000  # gensim passes over whatever comes later in one


def text_space(corpus: Corpus, text: TextSettings, settings: Settings, files: list[str]) -> Space:
    if corpus.frequencies().max() < settings.row_threshold:
        raise DenotaError(f"no word occurs {settings.row_threshold} times; lower min-count")
    chosen = {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(text).items() if v}
    chosen |= {"window": text.reach} if text.context == "window" else {}
    about: dict[str, Any] = {"corpus": files, "words": len(corpus), **chosen}
    if text.word2vec:
        return _predicted(corpus, text, settings, about)
    return Space([CountedBlock.fit(_counted(corpus, text, settings), settings)], about)


def _counted(corpus: Corpus, text: TextSettings, settings: Settings) -> Counts:
    """Rare words are neither rows nor contexts, but still take their place in a window."""
    frequent = corpus.frequencies() >= settings.dimension_threshold
    is_row = corpus.frequencies() >= settings.row_threshold
    if text.context == "window":
        matrix, labels = contexts.by_window(corpus, text.reach, text.directed)
        kept = np.tile(frequent, 1 + text.directed)
    elif text.context == "sentence":
        matrix, labels = contexts.by_sentence(corpus.only((frequent | is_row)[corpus.words]))
        kept = frequent
    elif text.context == "document":
        matrix, labels = contexts.by_document(corpus)
        kept = np.ones(len(labels), bool)
    elif text.context == "dependency":
        (matrix, labels), kept = contexts.by_dependency(corpus, text.relations), frequent
    else:
        matrix, labels = contexts.by_typed_dependency(corpus, text.relations)
        kept = matrix.sum(axis=0) >= settings.dimension_threshold
    rows = np.flatnonzero(is_row)
    matrix = matrix[rows]
    columns = np.flatnonzero(kept & (matrix.sum(axis=0) > 0))
    matrix = csr_array(matrix[:, columns])
    matrix.eliminate_zeros()
    matrix.sort_indices()
    words = [corpus.vocabulary[row] for row in rows.tolist()]
    return Counts(matrix, words, [labels[column] for column in columns.tolist()])


def _predicted(
    corpus: Corpus, text: TextSettings, settings: Settings, about: dict[str, Any]
) -> Space:
    if replace(settings, min_count=1, dim=None, seed=0) != Settings():
        raise DenotaError(
            "word2vec counts nothing: of the settings it takes min-count, dim and seed"
        )
    model = import_extra("gensim.models", "word2vec").Word2Vec(
        _Sentences(corpus),
        vector_size=settings.dim or _WORD2VEC_DIMENSIONS,
        window=text.reach,
        min_count=settings.min_count,
        sg=int(text.word2vec == "skipgram"),
        epochs=text.epochs or _WORD2VEC_EPOCHS,
        seed=settings.seed,
        workers=1,  # more would race, and no two runs would agree
    )
    words = sorted(model.wv.index_to_key)
    total = int(contexts.window_totals(corpus, text.reach)[-1])
    about = about | {"min_count": settings.min_count, "seed": settings.seed, "total": total}
    return Space.from_vectors(model.wv[words], words, about)


class _Sentences:
    """gensim reads a corpus once for each epoch, so a generator will not do."""

    def __init__(self, corpus: Corpus) -> None:
        self.words = np.array(corpus.vocabulary, object)[corpus.words]
        self.bounds = [0, *(np.flatnonzero(np.diff(corpus.sentences)) + 1).tolist(), len(corpus)]

    def __iter__(self) -> Iterator[list[str]]:
        for start, end in pairwise(self.bounds):
            for at in range(start, end, _WORD2VEC_SENTENCE):
                yield self.words[at : min(end, at + _WORD2VEC_SENTENCE)].tolist()
