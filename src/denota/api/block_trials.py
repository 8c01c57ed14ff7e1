"""Making every variant of a recipe's blocks, to see what each makes of some word pairs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from denota.api.counting import count_block, step_rules
from denota.api.world import World
from denota.errors import DenotaError
from denota.evaluation.share_fitting import Mask
from denota.evaluation.statistics import Floats
from denota.files.progress import progress
from denota.space.blocks import CountedBlock
from denota.space.counts import Counts, EmptySpaceError
from denota.space.matrices import squared_lengths
from denota.space.recipes import Step
from denota.space.rows import RowIndex
from denota.space.settings import Settings
from denota.space.space import Space


class Trial(NamedTuple):
    variants: list[Step]
    evidence: Floats
    """As one of `Evidence.blocks`."""


def try_blocks(
    steps: Sequence[Step],
    worlds: Sequence[World],
    pairs: Sequence[tuple[str, str]],
    notes: list[str],
    workers: int | None,
    scheduler: str | None,
) -> tuple[list[Trial], Mask]:
    """A trial of each block that is not empty, and the pairs whose words some block has."""
    counted: list[list[tuple[Step, Settings, Counts]]] = []
    for step, world in progress(list(zip(steps, worlds, strict=True)), "counting"):
        by_thresholds: dict[tuple[int, int], Counts] = {}
        counted.append([])
        for variant in step.variants():
            settings = variant.settings(len(world.facts.entities), {})
            key = settings.row_threshold, settings.dimension_threshold
            if key not in by_thresholds:
                counts, header = count_block(world, step_rules(step), settings, workers, scheduler)
                by_thresholds[key] = counts.trimmed()
                notes += [note for note in header["notes"] if note not in notes]
            counted[-1].append((variant, settings, by_thresholds[key]))

    # A word is looked up once, among the rows of all blocks, as in the joined space.
    index = RowIndex(sorted({row for block in counted for *_, own in block for row in own.rows}))
    found = {word: index.find(word) for pair in pairs for word in pair}
    row_of = {word: None if row is None else index.rows[row] for word, row in found.items()}
    rows = [(row_of[first], row_of[second]) for first, second in pairs]

    trials = []
    for step, block in progress(list(zip(steps, counted, strict=True)), "weighting"):
        variants, evidence = [], []
        for variant, settings, counts in block:
            try:
                evidence.append(_measure(CountedBlock.fit(counts, settings), rows))
                variants.append(variant)
            except EmptySpaceError as error:
                why_empty = error.cause
            except DenotaError as error:
                error.cause = f"in the block {step.name}, {error.cause}"
                raise
        if variants:
            trials.append(Trial(variants, np.array(evidence)))
        else:
            notes.append(f"the block {step.name} was left out: {why_empty}")
    if not trials:
        raise DenotaError(f"there is nothing to tune: {why_empty}")
    return trials, np.array([None not in pair for pair in rows])


def _measure(block: CountedBlock, pairs: Sequence[tuple[str | None, str | None]]) -> Floats:
    space = Space([block])
    numbers: dict[str | None, int] = {row: at for at, row in enumerate(space.rows)}
    rows = np.array([[numbers.get(row, -1) for row in pair] for pair in pairs]).T
    known = np.unique(rows[rows >= 0])
    has = np.isin(rows, known[squared_lengths(space.take(known)) > 0])
    cosines, both = np.zeros(len(pairs)), has.all(axis=0)
    if both.any():
        cosines[both] = space.closeness(*rows[:, both])
    return np.vstack([cosines.round(6), has])  # beyond that, single precision is noise
