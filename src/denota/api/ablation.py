"""Scoring every combination of some rule files."""

from typing import Any

import numpy as np

from denota.api.scores import Datasets, PairMeasurer, pair_sets
from denota.api.spaces import count_combinations
from denota.api.world import World
from denota.engine.rules.files import Rules, rule_files
from denota.errors import LimitError
from denota.evaluation.paper import table_1
from denota.evaluation.scoreboard import Entry, Scoreboard
from denota.files.progress import progress
from denota.space.settings import Settings
from denota.space.space import Space

MOST_FILES = 10


def ablate(
    world: World,
    rules: Rules = None,
    datasets: Datasets = None,
    *,
    paper: bool = False,
    shared: bool = False,
    measure: str = "cosine",
    workers: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Scoreboard:
    """Score the space of each combination of `rules`: by default att, rel, sit and hyp.

    `paper` sets Kuzmenko & Herbelot's figures beside these. With `shared`, every space is scored
    on the same pairs. `settings` are those of a space.
    """
    files = rule_files(rules or "att,rel,sit,hyp")
    if len(files) > MOST_FILES:
        raise LimitError(
            f"an ablation takes {MOST_FILES} rule files at most: each doubles its rows"
        )
    chosen, notes = pair_sets(datasets)
    how, measured = Settings.of(settings), PairMeasurer(chosen, measure)
    entries = []
    combinations = count_combinations(world, files, how.min_count, workers, scheduler)
    for names, counts in progress(combinations, "combinations", 2 ** len(files) - 1):
        if counts.total:
            space = Space.from_counts(counts, how)
            (rows, dimensions), values = space.shape, measured(space)
        else:  # a world without attributes should still get its other rows
            rows = dimensions = 0
            values = [np.full(len(each.pairs.human), np.nan) for each in chosen]
        sizes = {"rows": rows, "dimensions": dimensions, "total": counts.total}
        entries.append(Entry({"features": " + ".join(names), **sizes}, values, table_1(names)))
    return Scoreboard.of(entries, chosen, notes, paper, shared)
