"""Word pairs with human scores, against which a space is ranked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from denota.errors import DenotaError
from denota.evaluation import columns
from denota.evaluation.lookup import Lookup
from denota.evaluation.score import Score, known
from denota.evaluation.statistics import Floats, levels, spearman
from denota.files.delimited import Sheet
from denota.files.tables import Table


@dataclass(frozen=True, eq=False)
class ScoredPairs:
    pairs: list[tuple[str, str]]
    human: Floats

    @classmethod
    def read(cls, sheet: Sheet, column: str | int | None = None) -> "ScoredPairs":
        first, second = _word_columns(sheet)
        scores = sheet.numbers(columns.score_column(sheet, (first, second), column))
        pairs = zip(columns.tagged(sheet, first), columns.tagged(sheet, second), strict=True)
        return cls(list(pairs), np.array(scores))

    def score(self, lookup: Lookup) -> Score:
        return correlated(["word1", "word2"], self.pairs, self.human, lookup.closeness(self.pairs))


def correlated(
    header: list[str], items: Sequence[Sequence[str]], human: Floats, model: Floats
) -> Score:
    """Spearman's ρ over the items for which the model's value is not NaN."""
    covered = ~np.isnan(model)
    estimate = spearman(human[covered], model[covered])
    # Positive where the model ranks an item higher than people do.
    gaps = np.full(len(model), np.nan)
    gaps[covered] = _ranks(model[covered]) - _ranks(human[covered])
    rows = [
        [*item, *map(known, values)]
        for item, *values in zip(items, human, model, gaps, strict=True)
    ]
    details = Table([*header, "human", "model", "rank gap"], rows)
    notes = []
    if estimate.value is None and covered.any():
        cause = "fewer than three pairs" if covered.sum() < 3 else "values that are all equal"
        notes.append(f"there is no correlation with {cause}")
    return Score(
        {"spearman": estimate}, int(covered.sum()), len(items), "pairs", details, notes=notes
    )


def _ranks(values: Floats) -> Floats:
    level = levels(values)
    tied = np.bincount(level)
    ranks: Floats = (np.cumsum(tied) - (tied - 1) / 2)[level]
    return ranks


def _word_columns(sheet: Sheet) -> tuple[int, int]:
    first, second = sheet.column(*columns.FIRST_WORD), sheet.column(*columns.SECOND_WORD)
    if first is not None and second is not None:
        return first, second
    texts = columns.text_columns(sheet)
    if len(texts) > 2:  # what follows the scores is comment, like SimVerb's relation
        end = min((at for at in sheet.numeric_columns() if at > texts[0]), default=sheet.width)
        texts = [column for column in texts if column < end]
    if len(texts) != 2:
        cause = (
            f"a pair has two words, but this file has {len(texts)} "
            f"{'column' if len(texts) == 1 else 'columns'} of them; "
            "write a pair as dog,cat,7.5 under the header word1,word2,score"
        )
        raise DenotaError(cause, sheet.path, sheet.rows[0].line)
    return texts[0], texts[1]
