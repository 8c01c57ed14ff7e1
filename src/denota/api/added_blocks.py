"""The blocks that `tune` can add to a recipe: one for each rule file, or for each relation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from denota.errors import DenotaError
from denota.space.recipes import Step, rule_path
from denota.space.settings import THRESHOLDS
from denota.world.columns import Column, pairs
from denota.world.facts import Facts, rows_of

_SAME = 0.99  # WordNet's hyponyms are not quite its hypernyms reversed

# An entity has its own types too, so that the two ends of a link come out alike.
_CLAUSES = """\
feature(X, T) :- relation({0}, X, Y), type(Y, T).
feature(Y, T) :- relation({0}, X, Y), type(X, T).
feature(X, T) :- relation({0}, X, _), type(X, T).
feature(Y, T) :- relation({0}, _, Y), type(Y, T).
"""


def file_steps(rules: Sequence[str], like: Sequence[Step]) -> list[Step]:
    """A block for each rule file. An item may name several, with commas between."""
    names = [name.strip() for item in rules for name in item.split(",") if name.strip()]
    blank = _blank(like)
    return [replace(blank, name=Path(name).stem, rules=[rule_path(name, Path())]) for name in names]


def relation_steps(facts: Facts, count: int, like: Sequence[Step]) -> list[Step]:
    blank = _blank(like)
    steps = [
        replace(blank, name=label, clauses=_CLAUSES.format(_atom(label)))
        for label in islice(_commonest(facts), count)
    ]
    if not steps:
        raise DenotaError("this world has no two-place relations to make blocks of")
    return steps


def _blank(like: Sequence[Step]) -> Step:
    """PPMI, with the thresholds of the first of these steps that counts the given world."""
    model = next((step.variants()[0] for step in like if step.world is None), Step("", []))
    thresholds = {key: model.given[key] for key in THRESHOLDS if key in model.given}
    return Step("", [], full_size=model.full_size, given=thresholds | {"weight": "ppmi"})


def _atom(label: str) -> str:
    return "'" + label.replace("\\", "\\\\").replace("'", "''") + "'"


def _commonest(facts: Facts) -> Iterator[str]:
    """Less any that all but repeats an earlier one or its converse, as its block would too."""
    table = facts.table("stated2")
    labels, sizes = np.unique(table[0], return_counts=True)
    seen: list[Column] = []
    for label in labels[np.argsort(-sizes, kind="stable")].tolist():
        links = np.unique(pairs(*np.sort(rows_of(table, label)[1:3], axis=0)))
        rivals = (other for other in seen if len(links) > _SAME * len(other))
        if not any(np.isin(links, other).mean() > _SAME for other in rivals):
            seen.append(links)
            yield facts.labels[label]
