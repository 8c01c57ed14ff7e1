"""Spaces from text, and the text baselines that a world's space is measured against."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from denota.api.scores import Datasets, PairMeasurer, SpaceSource, named_space, pair_sets
from denota.errors import DenotaError
from denota.evaluation.paper import table_2
from denota.evaluation.scoreboard import Entry, Scoreboard
from denota.files.disk import PathName
from denota.files.progress import progress
from denota.files.resources import import_extra
from denota.space.settings import Settings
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


def corpus_space(sources: PathName | Sequence[PathName], **settings: Any) -> Space:
    """A space from plain text or CoNLL-U.

    `settings` are those of any space (`min_count`, `weight`, `dim`, ...) and those of text:
    `context`, `window`, `directed`, `relations`, `lemmas`, `language`, `pos`, `content_words`,
    `max_words`, `word2vec` and `epochs`. By default `min_count` grows with the corpus, from 1 to 5.
    """
    text, rest = _split(settings)
    names = [file.name for file in corpus_files(sources)]
    corpus = read_corpus(sources, text)
    if settings.get("min_count") is None:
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
    **settings: Any,
) -> Scoreboard:
    """Score a count model and word2vec on as much of a corpus as holds each of `sizes`
    co-occurrences. `match` adds a space of your own, and text of its size."""
    chosen, notes = pair_sets(datasets)
    text, counting = _split({"min_count": _MIN_COUNT} | settings)
    if text.context != "window":
        raise DenotaError("baselines are counted by window")
    models = {"counts": (text, counting)}
    if word2vec:
        import_extra("gensim", "word2vec")
        predicting = Settings(counting.min_count, dim=counting.dim, seed=counting.seed)
        models["word2vec"] = replace(text, word2vec=word2vec, directed=False), predicting
    wanted = _sizes(sizes or ([] if match else _PAPER_SIZES))
    entries, measured = [], PairMeasurer(chosen)
    if match is not None:
        name, space = named_space(match)
        if not space.total:
            raise DenotaError("it has no count of co-occurrences to match", name)
        wanted.append(space.total)
        facts = {"model": name, "words": None, "total": space.total}
        entries.append(Entry(facts, measured(space)))
    parts = list(_prefixes(read_corpus(sources, text), text.reach, wanted))
    if parts[-1][1] < 0.99 * max(wanted):
        notes.append(f"the corpus holds only {parts[-1][1]:,} co-occurrences, not {max(wanted):,}")
    for part, total in progress(parts, "baselines"):
        for model, how in models.items():
            values = measured(text_space(part, *how, []))
            facts = {"model": model, "words": len(part), "total": total}
            entries.append(Entry(facts, values, table_2(model, total)))
    return Scoreboard.of(entries, chosen, notes, paper, shared)


def _split(settings: dict[str, Any]) -> tuple[TextSettings, Settings]:
    own = {field.name for field in fields(TextSettings)}
    text = {name: value for name, value in settings.items() if name in own and value is not None}
    rest = {name: value for name, value in settings.items() if name not in own}
    return TextSettings(**text), Settings.of(rest)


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
