"""Salient properties: whether a space puts a concept's properties above random words."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from denota.errors import DenotaError
from denota.evaluation.lookup import Lookup, untagged
from denota.evaluation.relations import Relations
from denota.evaluation.score import Score
from denota.evaluation.statistics import Floats, levels, mean
from denota.files.spreadsheet import Spreadsheet
from denota.files.tables import Cell, Table
from denota.space.labels import label_parts

_TAXONOMIC = re.compile(r"(?:coord|co-?hypo|hyper|hypo|syn|ant).*")
_SHOWN = 5


@dataclass(frozen=True)
class Properties:
    offered: dict[str, dict[str, bool]]
    """For each concept, some words and whether each is a property of it."""

    @classmethod
    def read(cls, sheet: Spreadsheet) -> "Properties":
        """A file of relations. Any relatum that is neither random nor taxonomic is a property."""
        offered: dict[str, dict[str, bool]] = defaultdict(dict)
        for link in Relations.read(sheet).links:
            if not _TAXONOMIC.fullmatch(link.relation):
                words = offered[link.concept]
                words[link.relatum] = words.get(link.relatum, False) or link.kind != "random"
        if len({true for words in offered.values() for true in words.values()}) < 2:
            cause = "this task needs properties, and words whose relation is `random`"
            raise DenotaError(cause, sheet.path)
        return cls(dict(offered))

    def score(self, lookup: Lookup) -> Score:
        """The mean over concepts of average precision, beside that of a ranking that ties all."""
        from sklearn.metrics import average_precision_score

        lookup.strict_pos = True
        named = {label: _named_words(label) for part in lookup.counted for label in part.dimensions}
        nameable = set().union(*named.values())
        rows: list[list[Cell]] = []
        precisions, chances = [], []
        for concept, offered in self.offered.items():
            if named:
                salience = _weights(lookup, concept, list(offered), named, nameable)
            else:
                salience = lookup.closeness([(concept, word) for word in offered])
            found = ~np.isnan(salience)
            words, truth = np.array(list(offered))[found], np.array(list(offered.values()))[found]
            if truth.all() or not truth.any():
                rows.append([concept, None, None, None])
                continue
            level = levels(salience[found])
            precisions.append(float(average_precision_score(truth, level)))
            chances.append(float(truth.mean()))
            top = [
                words[at]
                for at in np.argsort(-level, kind="stable")[:_SHOWN]
                if salience[found][at] > 0
            ]
            rows.append([concept, precisions[-1], chances[-1], ", ".join(top)])
        details = Table(["concept", "precision", "chance", "most salient"], rows)
        figures = {"precision": mean(precisions), "chance": mean(chances)}
        fallback = "the space has no named dimensions: words are ranked by closeness"
        notes = [] if named else [fallback]
        return Score(figures, len(precisions), len(rows), "concepts", details, notes=notes)


def _named_words(dimension: str) -> set[str]:
    """`has(-,tail)` names `has` and `tail`; `sit(tree)` only wraps `tree`."""
    parts = label_parts(dimension)
    return {untagged(word) for word in (parts[1:] if len(parts) == 2 else parts)}


def _weights(
    lookup: Lookup, concept: str, words: list[str], named: dict[str, set[str]], nameable: set[str]
) -> Floats:
    """For each word, the concept's greatest weight on a dimension that names it."""
    row = lookup.row(concept)
    if row is None:
        return np.full(len(words), np.nan)
    strongest: dict[str, float] = {}
    for cell in lookup.space.salient(lookup.space.rows[row], len(named)):
        for word in named.get(cell.dimension, ()):
            strongest.setdefault(word, cell.weight)
    plain = map(untagged, words)
    return np.array([strongest.get(word, 0.0) if word in nameable else np.nan for word in plain])
