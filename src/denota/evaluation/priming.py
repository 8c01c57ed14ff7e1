"""Semantic priming: whether a target is closer to its related prime than to unrelated ones."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from denota.errors import DenotaError
from denota.evaluation import headings
from denota.evaluation.lookup import Lookup
from denota.evaluation.score import GroupScore, Score, known
from denota.evaluation.statistics import mean
from denota.files.spreadsheet import Spreadsheet
from denota.files.tables import Table

_CONTROLS = {"unrelated", "unrel", "control"}


class Trial(NamedTuple):
    target: str
    prime: str
    controls: list[str]
    """Primes that are unrelated to the target."""
    condition: str


@dataclass(frozen=True)
class Priming:
    trials: list[Trial]

    @classmethod
    def read(cls, sheet: Spreadsheet) -> "Priming":
        """Rows of `target,related,unrelated`, or of `prime,target`; a `condition` is optional."""
        targets = headings.words(sheet, headings.needed(sheet, ["target"]))
        primes = headings.words(sheet, headings.needed(sheet, ["prime", "related"]))
        conditions = ["related"] * len(targets)
        if (column := sheet.column(*headings.CONDITION)) is not None:
            conditions = headings.labels(sheet, column, "the condition")
        rows = list(zip(targets, primes, conditions, strict=True))
        if (column := sheet.column("unrelated")) is not None:
            controls = [[word] for word in headings.words(sheet, column)]
        elif _CONTROLS.isdisjoint(conditions):
            controls = _rotated(rows)
        else:
            controls = _listed(rows, sheet)
        return cls(
            [
                Trial(target, prime, unrelated, condition)
                for (target, prime, condition), unrelated in zip(rows, controls, strict=True)
                if condition not in _CONTROLS
            ]
        )

    def score(self, lookup: Lookup) -> Score:
        related = lookup.closeness([(trial.prime, trial.target) for trial in self.trials])
        pairs = [(word, trial.target) for trial in self.trials for word in trial.controls]
        owners = np.repeat(np.arange(len(related)), [len(t.controls) for t in self.trials])
        values = lookup.closeness(pairs)
        found = ~np.isnan(values)
        with np.errstate(invalid="ignore"):
            sums = np.bincount(owners[found], values[found], len(related))
            unrelated = sums / np.bincount(owners[found], minlength=len(related))
        effects = related - unrelated
        covered = ~np.isnan(effects)
        figures = {"effect": effects, "related": related, "unrelated": unrelated}
        rows = [
            [trial.target, trial.prime, trial.condition, *map(known, numbers)]
            for trial, *numbers in zip(self.trials, *figures.values(), strict=True)
        ]
        conditions = np.array([trial.condition for trial in self.trials])
        parts = []
        for condition in np.unique(conditions).tolist():
            own = conditions == condition
            found_effects = effects[own & covered]
            parts.append(
                GroupScore(
                    "effect", condition, mean(found_effects), len(found_effects), int(own.sum())
                )
            )
        return Score(
            {name: mean(numbers[covered]) for name, numbers in figures.items()},
            int(covered.sum()),
            len(self.trials),
            "pairs",
            Table(["target", "prime", "condition", *figures], rows),
            parts if len(parts) > 1 else [],
        )


def _rotated(rows: list[tuple[str, str, str]]) -> list[list[str]]:
    """With no controls given, a target's are the primes of its condition's other targets."""
    of_condition, of_target = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for target, prime, condition in rows:
        of_condition[condition].add(prime)
        of_target[target] |= {prime, target}
    return [sorted(of_condition[condition] - of_target[target]) for target, _, condition in rows]


def _listed(rows: list[tuple[str, str, str]], sheet: Spreadsheet) -> list[list[str]]:
    controls = defaultdict(list)
    for target, prime, condition in rows:
        if condition in _CONTROLS:
            controls[target.lower()].append(prime)
    for (target, _, _), line in zip(rows, sheet.lines, strict=True):
        if target.lower() not in controls:
            cause = f"the target {target!r} has no unrelated prime; give each target one, or none"
            raise DenotaError(cause, sheet.path, line)
    return [controls[target.lower()] for target, _, _ in rows]
