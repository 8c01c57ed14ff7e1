"""Scoring every combination of some rule files."""

import numpy as np

from denota.api.counting import count_combinations
from denota.api.scores import Datasets, PairMeasurer, pair_sets
from denota.api.world import World, load_world
from denota.engine.rules.files import RuleFile, Rules, rule_files
from denota.errors import DenotaError, LimitError
from denota.evaluation.paper import table_1
from denota.evaluation.scoreboard import MeasuredSpace, Scoreboard, scoreboard
from denota.files.disk import PathName
from denota.files.progress import progress
from denota.space.blocks import CountedBlock
from denota.space.measures import Measure
from denota.space.settings import Settings, settings_among
from denota.space.space import Space

MOST_FILES = 10


def ablate(
    world: World | PathName,
    rules: Rules = None,
    datasets: Datasets = None,
    *,
    against: Rules = None,
    paper: bool = False,
    shared: bool = False,
    strict_pos: bool = False,
    measure: Measure = "cosine",
    workers: int | None = None,
    scheduler: str | None = None,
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
) -> Scoreboard:
    """Score the space of each combination of `rules`: by default att, rel, sit and hyp.

    Args:
        datasets: word pairs. By default MEN and SimLex-999, if they are downloaded.
        against: some of the rules, or `"all"`. Every other row is tested against theirs, with
            Holm's correction over all the rows and data sets.
        paper: set Kuzmenko & Herbelot's figures beside these.
        shared: score every space on the same pairs.

    `strict_pos` and `measure` are as in `evaluate`, and the rest as in `World.space`.

    >>> board = denota.ablate("example", "att,rel", "example", against="rel")
    >>> [line.facts["features"] for line in board.lines]
    ['att', 'rel', 'att + rel']
    >>> board.lines[0].scores["example"].p_holm < 0.05
    True
    """
    how = Settings.of(settings_among(locals()))
    world = world if isinstance(world, World) else load_world(world)
    files = rule_files(rules or "att,rel,sit,hyp")
    if len(files) > MOST_FILES:
        raise LimitError(
            f"an ablation takes {MOST_FILES} rule files at most: each doubles its rows"
        )
    chosen, notes = pair_sets(datasets)
    measured = PairMeasurer(chosen, measure, strict_pos=strict_pos)
    base_names, base, entries = _names_among(against, files), None, list[MeasuredSpace]()
    combinations = count_combinations(world, files, how, workers, scheduler)
    for names, counts in progress(combinations, "combinations", 2 ** len(files) - 1):
        base = len(entries) if set(names) == base_names else base
        if counts.total:
            space = Space([CountedBlock.fit(counts, how, nouns=not world.facts.is_graph)])
            (rows, dimensions), values = space.shape, measured(space)
        else:  # a world without attributes should still get its other rows
            rows = dimensions = 0
            values = [np.full(len(each.pairs.human), np.nan) for each in chosen]
        sizes = {"rows": rows, "dimensions": dimensions, "total": counts.total}
        entries.append(
            MeasuredSpace({"features": " + ".join(names), **sizes}, values, table_1(names))
        )
    return scoreboard(entries, chosen, notes + measured.notes, paper, shared, base)


def _names_among(some: Rules, files: tuple[RuleFile, ...]) -> set[str]:
    known = [file.name for file in files]
    names = set(known) if some == "all" else {file.name for file in rule_files(some)}
    if not names.issubset(known):
        raise DenotaError(f"test against `all`, or against some of the rules: {', '.join(known)}")
    return names
