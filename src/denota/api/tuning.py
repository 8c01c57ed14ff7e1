"""Fitting a recipe to human judgments."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from denota import __version__
from denota.api.added_blocks import file_steps, relation_steps
from denota.api.block_trials import try_blocks
from denota.api.counting import open_worlds
from denota.api.scores import Datasets, distinct, pair_sets
from denota.api.world import World
from denota.checks import number, whole_number
from denota.errors import DenotaError
from denota.evaluation.datasets import Dataset
from denota.evaluation.lookup import untagged
from denota.evaluation.share_fitting import Choice, Evidence, Fitter, held_out, word_folds
from denota.evaluation.statistics import spearman, spearman_difference
from denota.evaluation.tuning import BlockFit, DatasetFit, Tuning
from denota.files.disk import PathName
from denota.files.progress import progress
from denota.space.recipes import Step, read_recipe
from denota.wording import counted

_FEWEST_PAIRS = 10


class Judgment(NamedTuple):
    dataset: int
    words: tuple[str, str]
    score: float


def tune(
    world: World,
    recipe: PathName | None,
    datasets: Datasets,
    *,
    rules: str | Sequence[str] = (),
    relations: int = 0,
    without: Datasets = (),
    weights: Sequence[float] | None = None,
    worlds: Mapping[str, World | PathName] | None = None,
    folds: int = 5,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Tuning:
    """Choose among a recipe's candidate settings, and fit its blocks' shares to judgments.

    Args:
        recipe: a file or a shipped recipe's name. With None, only added blocks are tuned.
        datasets: scored word pairs. Keep others aside to test the result on.
        rules: add a block for each of these rule files.
        relations: add a block for each of this many of the world's commonest relations.
        without: data sets whose pairs must not be tuned on, in either order.
        weights: how much each of `datasets` counts (1). One with 0 is scored, and not fitted.
        worlds: where to find other worlds that the recipe names.
        folds: the groups into which words are dealt for cross-validation.
        seed: for that dealing. It changes the report, and never the recipe's blocks.

    >>> world = denota.load_world("example")
    >>> tuning = denota.tune(world, "best", "example")
    >>> [block.name for block in tuning.blocks]
    ['partner', 'sit', 'role', 'rel', 'kind']
    >>> tuning.save("tuned.toml")
    >>> world.space(recipe="tuned.toml").neighbours("dog")[0].word
    'cat'
    """
    folds, seed = whole_number("folds", folds, 3), whole_number("seed", seed, 0)
    if not datasets:
        raise DenotaError("tuning needs judgments, such as: --data men-dev")
    chosen, notes = pair_sets(datasets)
    weights = _weights(weights, len(chosen))
    judgments = _judgments(chosen, weights, pair_sets(without)[0] if without else [], notes)
    steps = _steps(world, recipe, rules, whole_number("relations", relations, 0))
    opened = open_worlds(world, [step.world for step in steps], worlds or {})
    pairs = [judgment.words for judgment in judgments]
    trials, covered = try_blocks(steps, opened, pairs, notes, workers, scheduler)

    numbers, _, scores = map(np.array, zip(*judgments, strict=True))
    measured = [trial.evidence for trial in trials]
    evidence = Evidence(scores, numbers, measured, weights).only(covered)
    members = [evidence.dataset == at for at in range(len(chosen))]
    for dataset, own in zip(chosen, members, strict=True):
        _check_enough(dataset.name, evidence.human[own].tolist())
    choice = _in_thousandths(Fitter(evidence).best())
    splits = word_folds([pairs[at] for at in np.flatnonzero(covered)], folds, seed)
    whole, *lesser = held_out(evidence, progress(splits, "cross-validating"))

    human, cosines = evidence.human, evidence.cosines(choice)
    fits = [
        DatasetFit(
            dataset.name,
            _digest([judgment for judgment in judgments if judgment.dataset == at]),
            weights[at],
            covered=int(own.sum()),
            total=int((numbers == at).sum()),
            fitted=spearman(human[own], cosines[own]).value,
            held_out=spearman(human[own], whole[own]),
        )
        for at, (dataset, own) in enumerate(zip(chosen, members, strict=True))
    ]
    blocks = [
        BlockFit(
            replace(trial.variants[variant], share=share or 1.0, used=share > 0),
            alone=[spearman(human[own], values[variant, 0, own]) for own in members],
            adds=[spearman_difference(human[own], rest[own], whole[own])[0] for own in members],
        )
        for trial, values, variant, share, rest in zip(
            trials, evidence.blocks, *choice, lesser, strict=True
        )
    ]
    digests = {
        step.world or "given": own.facts.digest for step, own in zip(steps, opened, strict=True)
    }
    method = {"denota": __version__, "folds": folds, "seed": seed}
    sources = [{"name": name, "digest": digest[:16]} for name, digest in digests.items()]
    return Tuning(blocks, fits, method | {"worlds": sources}, notes)


def _steps(
    world: World, recipe: PathName | None, rules: str | Sequence[str], relations: int
) -> list[Step]:
    steps = [] if recipe is None else read_recipe(recipe).all_steps
    added = file_steps([rules] if isinstance(rules, str) else rules, like=steps)
    added += relation_steps(world.facts, relations, like=steps) if relations else []
    present = [(step.rules, step.clauses) for step in steps if step.world is None]
    steps += [step for step in added if (step.rules, step.clauses) not in present]
    if not steps:
        raise DenotaError("say what to tune: --recipe best, --rules att,rel or --relations 10")
    names = distinct([step.name for step in steps])
    return [replace(step, name=name) for step, name in zip(steps, names, strict=True)]


def _weights(given: Sequence[float] | None, count: int) -> list[float]:
    if given is not None and len(given) != count:
        raise DenotaError(f"give {counted(count, 'weight')}, one for each data set")
    weights = [number("a weight", weight, 0, 1000) for weight in given or [1] * count]
    if not any(weights):
        raise DenotaError("some data set must have a weight above 0")
    return weights


def _judgments(
    chosen: list[Dataset], weights: list[float], barred: list[Dataset], notes: list[str]
) -> list[Judgment]:
    """Sorted, so that the order of a file's lines changes nothing."""

    def key(pair: tuple[str, str]) -> frozenset[str]:
        return frozenset(map(untagged, pair))

    excluded = {key(pair) for dataset in barred for pair in dataset.pairs.pairs}
    judgments = []
    for at, dataset in enumerate(chosen):
        scored = zip(dataset.pairs.pairs, dataset.pairs.human.tolist(), strict=True)
        kept = [
            Judgment(at, pair, score)
            for pair, score in scored
            if not (weights[at] and key(pair) in excluded)
        ]
        if lost := len(dataset.pairs.pairs) - len(kept):
            notes.append(f"{dataset.name}: left out {counted(lost, 'pair')}, as asked")
        _check_enough(dataset.name, [judgment.score for judgment in kept])
        judgments += sorted(kept)
    return judgments


def _check_enough(name: str, scores: list[float]) -> None:
    if len(scores) < _FEWEST_PAIRS:
        cause = f"only {len(scores)} of its pairs can be used, and tuning needs {_FEWEST_PAIRS}"
        raise DenotaError(cause, name)
    if len(set(scores)) == 1:
        raise DenotaError("its pairs all have the same score, so there is nothing to fit", name)


def _in_thousandths(choice: Choice) -> Choice:
    shares = tuple(share and max(round(share, 3), 0.001) for share in choice.shares)
    return choice._replace(shares=shares)


def _digest(judgments: Sequence[Judgment]) -> str:
    lines = sorted(f"{' '.join(map(untagged, words))} {score}" for _, words, score in judgments)
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]
