"""Spaces from text, and the text baselines that a world's space is measured against."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from denota.api.scores import Datasets, PairMeasurer, SpaceSource, named_space, pair_sets
from denota.errors import DenotaError
from denota.evaluation.paper import table_2
from denota.evaluation.scoreboard import MeasuredSpace, Scoreboard, scoreboard
from denota.files.disk import PathName
from denota.files.progress import progress
from denota.files.resources import import_extra
from denota.space.settings import Settings, settings_among
from denota.space.space import Space
from denota.text.contexts import window_totals
from denota.text.corpus import Corpus
from denota.text.models import text_space
from denota.text.settings import TextSettings
from denota.text.sources import corpus_files, read_corpus

_PAPER_SIZES = "2M,5M,15M,30M,40M"
_MIN_COUNT = 5
_WORDS_FOR_EACH_COUNT = 100_000
_SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]+)?)\s*([kmb]?)", re.IGNORECASE)
_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def corpus_space(
    sources: PathName | Sequence[PathName],
    *,
    context: str = "window",
    window: int | None = None,
    directed: bool = False,
    relations: str | Sequence[str] = (),
    lemmas: bool = False,
    language: str | None = None,
    pos: bool = False,
    content_words: bool = False,
    max_words: int | None = None,
    word2vec: str | None = None,
    epochs: int | None = None,
    min_count: int | None = None,
    min_row_count: int | None = None,
    min_dimension_count: int | None = None,
    top: int | None = None,
    weight: str | None = None,
    smoothing: float | None = None,
    shift: float | None = None,
    normalise: str | None = None,
    dim: int | None = None,
    reduction: str | None = None,
    centre: bool | None = None,
    exponent: float | None = None,
    fit_rows: int | None = None,
    seed: int | None = None,
) -> Space:
    """A space from plain text or CoNLL-U: files, folders or a downloaded corpus's name.

    Args:
        context: what a word is counted against: one of `CONTEXTS`.
        window: how many words on either side; by default 2.
        directed: keep left and right contexts apart.
        relations: for dependency contexts, keep only these relations.
        lemmas: count lemmas, not word forms.
        language: that of a plain text's lemmas; by default `"en"`.
        pos: tag each word with its part of speech (CoNLL-U).
        content_words: drop function words first.
        max_words: read no more than this.
        word2vec: one of `PREDICTORS`, to train that model and count nothing.
        epochs: for word2vec; by default 5.
        min_count: by default it grows with the corpus, from 1 to 5.

    The other settings are those of `World.space`.

    >>> from pathlib import Path
    >>> _ = Path("pets.txt").write_text("The dog sleeps. The cat sleeps. A car stops.")
    >>> denota.corpus_space("pets.txt", window=1).neighbours("dog", 1)[0].word
    'cat'
    """
    text, rest = _settings(locals())
    names = [file.name for file in corpus_files(sources)]
    corpus = read_corpus(sources, text)
    if min_count is None:
        earned = len(corpus) // _WORDS_FOR_EACH_COUNT
        rest = replace(rest, min_count=min(_MIN_COUNT, max(1, earned)))
    return text_space(corpus, text, rest, names)


def baselines(
    sources: PathName | Sequence[PathName],
    datasets: Datasets = None,
    *,
    sizes: str | Sequence[int] | None = None,
    match: SpaceSource | None = None,
    word2vec: str | None = "cbow",
    paper: bool = False,
    shared: bool = False,
    strict_pos: bool = False,
    window: int | None = None,
    directed: bool = False,
    lemmas: bool = False,
    language: str | None = None,
    pos: bool = False,
    content_words: bool = False,
    max_words: int | None = None,
    min_count: int = _MIN_COUNT,
    min_row_count: int | None = None,
    min_dimension_count: int | None = None,
    top: int | None = None,
    weight: str | None = None,
    smoothing: float | None = None,
    shift: float | None = None,
    normalise: str | None = None,
    dim: int | None = None,
    reduction: str | None = None,
    centre: bool | None = None,
    exponent: float | None = None,
    fit_rows: int | None = None,
    seed: int | None = None,
) -> Scoreboard:
    """Score a count model and word2vec on as much of a corpus as holds each of `sizes`
    co-occurrences. `match` adds a space of your own, and text of its size.

    `word2vec` is one of `PREDICTORS`, or None for counts alone. The other arguments are those of
    `ablate` and `corpus_space`.

    >>> from pathlib import Path
    >>> _ = Path("pets.txt").write_text("The dog chases the cat. The man rides a horse. " * 50)
    >>> board = denota.baselines("pets.txt", "example", sizes=[500, 1000], word2vec=None)
    >>> len(board.lines)
    2
    """
    text, counting = _settings(locals() | {"word2vec": None})
    chosen, notes = pair_sets(datasets)
    models = {"counts": (text, counting)}
    if word2vec:
        import_extra("gensim", "word2vec")
        predicting = Settings(counting.row_threshold, dim=counting.dim, seed=counting.seed)
        models["word2vec"] = replace(text, word2vec=word2vec, directed=False), predicting
    wanted = _sizes(sizes or ([] if match else _PAPER_SIZES))
    entries, measured = [], PairMeasurer(chosen, strict_pos=strict_pos)
    if match is not None:
        name, space = named_space(match)
        if not space.total:
            raise DenotaError("it has no count of co-occurrences to match", name)
        wanted.append(round(space.total))
        facts = {"model": name, "words": None, "total": space.total}
        entries.append(MeasuredSpace(facts, measured(space)))
    parts = list(_prefixes(read_corpus(sources, text), text.reach, wanted))
    if parts[-1][1] < 0.99 * max(wanted):
        notes.append(f"the corpus holds only {parts[-1][1]:,} co-occurrences, not {max(wanted):,}")
    for part, total in progress(parts, "baselines"):
        for model, how in models.items():
            values = measured(text_space(part, *how, []))
            facts = {"model": model, "words": len(part), "total": total}
            entries.append(MeasuredSpace(facts, values, table_2(model, total)))
    return scoreboard(entries, chosen, notes + measured.notes, paper, shared)


def _settings(arguments: dict[str, Any]) -> tuple[TextSettings, Settings]:
    names = (field.name for field in fields(TextSettings))
    text = {name: arguments[name] for name in names if arguments.get(name) is not None}
    return TextSettings(**text), Settings.of(settings_among(arguments))


def _sizes(sizes: str | Sequence[int]) -> list[int]:
    numbers = []
    for size in sizes.split(",") if isinstance(sizes, str) else map(str, sizes):
        match = _SIZE.fullmatch(size.strip())
        numbers.append(round(float(match[1]) * _MULTIPLIERS[match[2].lower()]) if match else 0)
        if not numbers[-1]:
            raise DenotaError(f"{size!r} is not a size; write them like 500k,2M,7.5M")
    return numbers


def _prefixes(corpus: Corpus, window: int, sizes: list[int]) -> Iterator[tuple[Corpus, int]]:
    """The shortest beginning of the corpus with each number of co-occurrences, or all of it."""
    totals = window_totals(corpus, window)
    for last in np.unique(np.searchsorted(totals, sizes).clip(max=len(corpus) - 1)).tolist():
        yield corpus.first(last + 1), int(totals[last])
