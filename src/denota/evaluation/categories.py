"""Whether words of one category cluster together."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from denota.errors import DenotaError
from denota.evaluation import headings
from denota.evaluation.lookup import Lookup, coordinates
from denota.evaluation.score import Score
from denota.evaluation.statistics import Estimate, Floats, Indices
from denota.files.spreadsheet import Spreadsheet
from denota.files.tables import Cell, Table

_SHUFFLES = 200


@dataclass(frozen=True)
class Categories:
    members: list[tuple[str, str]]
    """Each word and its category: distinct, and sorted so that their order changes no cluster."""
    wordless_rows: int = 0

    @classmethod
    def read(cls, sheet: Spreadsheet) -> "Categories":
        word, category = _columns(sheet)
        worded = sheet.where(sheet.columns[word])
        if not worded:
            raise DenotaError("its column of words is empty", sheet.path)
        labels = headings.labels(worded, category, "the category")
        members = set(zip(headings.words(worded, word), labels, strict=True))
        ordered = sorted(members, key=lambda member: (member[0].lower(), member))
        return cls(ordered, len(sheet) - len(worded))

    def score(self, lookup: Lookup) -> Score:
        """Purity: the share of words that are of their cluster's commonest category."""
        if lookup.measure != "cosine":
            raise DenotaError("words are clustered by cosine, and by no other measure")
        rows = lookup.rows(word for word, _ in self.members)
        covered = [member for member, row in zip(self.members, rows, strict=True) if row >= 0]
        names, truth = np.unique([category for _, category in covered], return_inverse=True)
        notes = [f"rows with no word: {self.wordless_rows}"] if self.wordless_rows else []
        placed: dict[tuple[str, str], list[Cell]] = {}
        purity = chance = None
        if 1 < len(names) < len(covered):
            clusters = _clustered(coordinates(lookup.space.take(rows[rows >= 0])), len(names))
            table = _contingency(clusters, truth)
            purity = float(table.max(axis=1).sum() / len(covered))
            chance = _chance_purity(clusters, truth)
            for member, cluster in zip(covered, clusters.tolist(), strict=True):
                placed[member] = [cluster + 1, str(names[table[cluster].argmax()])]
        elif covered:
            notes.append("clustering needs two categories or more, and more words than categories")
        details = Table(
            ["word", "category", "cluster", "cluster's category"],
            [[*member, *placed.get(member, [None, None])] for member in self.members],
        )
        figures = {"purity": Estimate(purity), "chance": Estimate(chance)}
        return Score(figures, len(covered), len(self.members), "words", details, notes=notes)


def _columns(sheet: Spreadsheet) -> tuple[int, int]:
    word, category = sheet.column(*headings.WORD), sheet.column(*headings.CATEGORY)
    if word is not None and category is not None:
        return word, category
    texts = headings.text_columns(sheet)
    variety = Counter({at: len(set(sheet.columns[at])) for at in texts})
    if len(texts) == 2:
        (word, words), (category, categories) = variety.most_common()
        if words >= 2 * categories:
            return word, category
    raise sheet.fault("expected the columns word,category, or word1,word2,score for pairs")


def _clustered(points: Floats, count: int) -> Indices:
    """Ward's method has no random start, so a score does not hang on a seed."""
    from scipy.cluster.hierarchy import fcluster, ward

    clusters: Indices = fcluster(ward(points), count, "maxclust") - 1
    return clusters


def _contingency(clusters: Indices, truth: Indices) -> Indices:
    table = np.zeros((clusters.max() + 1, truth.max() + 1), np.intp)
    np.add.at(table, (clusters, truth), 1)
    return table


def _chance_purity(clusters: Indices, truth: Indices) -> float:
    """What clusters of these sizes get by luck, which is a lot when few words are covered."""
    random = np.random.default_rng(0)
    tables = (_contingency(clusters, random.permutation(truth)) for _ in range(_SHUFFLES))
    return float(np.mean([table.max(axis=1).sum() for table in tables]) / len(truth))
