"""Concepts and their relata, as in BLESS: whether a space tells their relations apart."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.evaluation import headings
from denota.evaluation.lookup import Lookup, coordinates
from denota.evaluation.score import GroupScore, Score, known
from denota.evaluation.statistics import Estimate, Floats, Indices, levels, mean
from denota.files.spreadsheet import Spreadsheet
from denota.files.tables import Table

_RANDOM = re.compile(r"random(?:[-_ ].*)?|unrelated")
_FOLDS = 5
_AXES = 50


class Link(NamedTuple):
    concept: str
    relation: str
    relatum: str

    @property
    def kind(self) -> str:
        """BLESS divides its random words by part of speech, which is no relation."""
        return "random" if _RANDOM.fullmatch(self.relation) else self.relation


@dataclass(frozen=True)
class Relations:
    links: list[Link]
    """Sorted, so that their order changes no fold."""

    @classmethod
    def read(cls, sheet: Spreadsheet) -> "Relations":
        """Columns headed `concept,relation,relatum`, or BLESS's four without a header."""
        if sheet.header is None and len(texts := headings.text_columns(sheet)) == 4:
            concept, _, relation, relatum = texts
        else:
            concept = headings.needed(sheet, ["concept", *headings.FIRST_WORD])
            relation = headings.needed(sheet, ["relation", *headings.CONDITION])
            relatum = headings.needed(sheet, ["relatum", *headings.SECOND_WORD])
        concepts, relata = headings.words(sheet, concept), headings.words(sheet, relatum)
        return cls(
            sorted(map(Link, concepts, headings.labels(sheet, relation, "a relation"), relata))
        )

    def score(self, lookup: Lookup) -> Score:
        """Name each pair's relation with a classifier that was trained on other concepts."""
        # A noun's vector says nothing of the event `fly-v`, and would pass for knowing events.
        lookup.strict_pos = True
        closeness = lookup.closeness([(link.concept, link.relatum) for link in self.links])
        covered = ~np.isnan(closeness)
        links = [link for link, found in zip(self.links, covered, strict=True) if found]
        kinds = np.array([link.kind for link in links], str)
        concepts = np.unique([link.concept for link in links], return_inverse=True)[1]
        guesses: dict[Link, str] = {}
        figures = dict.fromkeys(("accuracy", "majority", "macro_f1"), Estimate(None))
        parts, notes = [], []
        if len(set(concepts)) > 1 and len(set(kinds)) > 1:
            guessed = _classified(_features(lookup, links, closeness[covered]), kinds, concepts)
            guesses = dict(zip(links, guessed.tolist(), strict=True))
            f1 = _f1_by_kind(kinds, guessed)
            figures["accuracy"] = mean(guessed == kinds, concepts)
            figures["majority"] = Estimate(max(Counter(kinds).values()) / len(kinds))
            figures["macro_f1"] = Estimate(float(np.mean(list(f1.values()))))
            found, listed = Counter(kinds.tolist()), Counter(link.kind for link in self.links)
            scored = {kind: Estimate(value) for kind, value in f1.items()}
            by_kind = {"f1": scored, "nearest": _profile(links, closeness[covered])}
            parts = [
                GroupScore(figure, kind, estimates[kind], found[kind], listed[kind])
                for figure, estimates in by_kind.items()
                for kind in f1
            ]
        elif links:
            notes.append("classifying needs two concepts and two relations or more")
        rows = [
            [*link, known(value), guesses.get(link)]
            for link, value in zip(self.links, closeness, strict=True)
        ]
        details = Table([*Link._fields, "model", "guess"], rows)
        return Score(figures, len(links), len(rows), "pairs", details, parts, notes)


def _features(lookup: Lookup, links: list[Link], closeness: Floats) -> Floats:
    rows, places = np.unique(
        lookup.rows(word for link in links for word in (link.concept, link.relatum)),
        return_inverse=True,
    )
    points = coordinates(lookup.space.take(rows), _AXES)
    concepts, relata = points[places[::2]], points[places[1::2]]
    return np.column_stack([closeness, concepts * relata, relata - concepts])


def _classified(features: Floats, kinds: NDArray[np.str_], concepts: Indices) -> NDArray[np.str_]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from threadpoolctl import threadpool_limits

    guessed = kinds.copy()
    for fold in np.unique(concepts % _FOLDS):
        held_out = concepts % _FOLDS == fold
        taught = kinds[~held_out]
        if len(set(taught)) == 1:
            guessed[held_out] = taught[0]
            continue
        model = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000))
        with threadpool_limits(1):
            guessed[held_out] = model.fit(features[~held_out], taught).predict(features[held_out])
    return guessed


def _f1_by_kind(kinds: NDArray[np.str_], guessed: NDArray[np.str_]) -> dict[str, float]:
    from sklearn.metrics import f1_score

    names = np.unique(kinds).tolist()
    scores = f1_score(kinds, guessed, labels=names, average=None)
    return dict(zip(names, scores.tolist(), strict=True))


def _profile(links: list[Link], closeness: Floats) -> dict[str, Estimate]:
    """BLESS's own view: each concept's nearest relatum of each relation, as z-scores."""
    nearest: dict[str, dict[str, float]] = defaultdict(dict)
    for link, value in zip(links, closeness.tolist(), strict=True):
        nearest[link.concept][link.kind] = max(value, nearest[link.concept].get(link.kind, value))
    standard = defaultdict(list)
    for of_concept in nearest.values():
        values = np.array(list(of_concept.values()))
        if levels(values).any():
            for kind, z in zip(of_concept, (values - values.mean()) / values.std(), strict=True):
                standard[kind].append(z)
    return {kind: mean(standard[kind]) for kind in {link.kind for link in links}}
