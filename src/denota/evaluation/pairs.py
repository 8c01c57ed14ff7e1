"""Word pairs with human scores, against which a space is ranked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from denota.evaluation import headings
from denota.evaluation.lookup import Lookup
from denota.evaluation.score import Score, known
from denota.evaluation.statistics import Floats, levels, spearman
from denota.files.spreadsheet import Spreadsheet
from denota.files.tables import Table
from denota.wording import first_few


@dataclass(frozen=True, eq=False)
class ScoredPairs:
    pairs: list[tuple[str, str]]
    human: Floats

    @classmethod
    def read(cls, sheet: Spreadsheet, column: str | int | None = None) -> "ScoredPairs":
        first, second = _word_columns(sheet)
        scores = sheet.numbers(headings.score_column(sheet, (first, second), column))
        pairs = zip(headings.tagged(sheet, first), headings.tagged(sheet, second), strict=True)
        return cls(list(pairs), np.array(scores))

    def score(self, lookup: Lookup) -> Score:
        score = correlated(["word1", "word2"], self.pairs, self.human, lookup.closeness(self.pairs))
        homonyms = lookup.with_other_pos(self.pairs)
        notes = [*score.notes, *other_pos_notes(homonyms, score.covered)]
        return replace(score, other_pos=len(homonyms), notes=notes)


def other_pos_notes(words: list[str], covered: int) -> list[str]:
    """`words` holds one for each pair that was scored with another part of speech."""
    note = (
        f"in {len(words):,} of the {covered:,} pairs covered, a word has the row of another part "
    )
    note += f"of speech ({first_few(sorted(set(words)))}); --strict-pos leaves them out"
    return [note] if words else []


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


def _word_columns(sheet: Spreadsheet) -> tuple[int, int]:
    if (third := sheet.column(*headings.THIRD_WORD)) is not None:
        raise sheet.fault(f"these are not pairs: column {sheet.name(third)} holds a third word")
    first, second = sheet.column(*headings.FIRST_WORD), sheet.column(*headings.SECOND_WORD)
    if first is not None and second is not None:
        return first, second
    texts = headings.text_columns(sheet)
    if len(texts) > 2:  # what follows the scores is comment, like SimVerb's relation
        end = min((at for at in sheet.numeric_columns() if at > texts[0]), default=sheet.width)
        texts = [column for column in texts if column < end]
    if len(texts) != 2:
        cause = (
            f"a pair has two words, but this file has {len(texts)} "
            f"{'column' if len(texts) == 1 else 'columns'} of them; "
            "write a pair as dog,cat,7.5 under the header word1,word2,score"
        )
        raise sheet.fault(cause)
    return texts[0], texts[1]
