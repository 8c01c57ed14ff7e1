"""Choosing the words for a map."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from denota.api.scores import SpaceSource, named_space
from denota.checks import check_choice, whole_number
from denota.errors import DenotaError, LimitError
from denota.evaluation.categories import Categories
from denota.evaluation.datasets import Judgments, read_dataset
from denota.evaluation.lookup import Lookup
from denota.evaluation.maps import LAYOUTS, Point, WordMap, flattened, positions
from denota.space.measures import Measure, check_measure
from denota.space.space import Space

MOST_WORDS = 1000


def word_map(
    space: SpaceSource,
    words: Sequence[str] = (),
    *,
    around: str | None = None,
    categories: Judgments | None = None,
    count: int = 50,
    layout: str | None = None,
    measure: Measure = "cosine",
) -> WordMap:
    """Place `words` (or formulas) on a plane, with `around` and its `count` neighbours, or else the
    words in a file of `categories`. With none of these, the `count` most frequent words.

    The `layout` is `pca` or `tsne`: by default the first for a few words, the second for many.
    Neighbours and distances go by `measure`.

    >>> space = denota.load_world("example").space("rel", weight="ppmi")
    >>> [point.word for point in denota.word_map(space, around="dog", count=1).points]
    ['dog', 'cat']
    """
    loaded, layout = named_space(space)[1], layout and check_choice("layout", layout, LAYOUTS)
    chosen = [words] if isinstance(words, str) else list(words)
    count = whole_number("count", count)
    if categories is not None and (chosen or around is not None):
        raise DenotaError("give words or a file of categories, not both")
    if around is not None:
        chosen += [around, *(near.word for near in loaded.neighbours(around, count, measure))]
    groups, notes = ({}, []) if categories is None else _grouped(loaded, categories)
    chosen = list(dict.fromkeys(chosen or groups or _most_frequent(loaded, count)))
    if len(chosen) > MOST_WORDS:
        raise LimitError(f"a map holds {MOST_WORDS:,} words at most, not {len(chosen):,}")
    vectors = [loaded.vector(word) for word in chosen]
    stacked = vstack([csr_array(vector.values) for vector in vectors], "csr")
    plane = flattened(positions(stacked, check_measure(measure)), layout).tolist()
    points = [
        Point(word, x, y, groups.get(word)) for word, (x, y) in zip(chosen, plane, strict=True)
    ]
    return WordMap(points, notes + [note for vector in vectors for note in vector.notes])


def _grouped(space: Space, source: Judgments) -> tuple[dict[str, str], list[str]]:
    dataset, lookup = read_dataset(source, "categories"), Lookup(space)
    assert isinstance(dataset.items, Categories)
    members = dataset.items.members
    rows = ((lookup.row(word), category) for word, category in members)
    groups = {space.rows[row]: category for row, category in rows if row is not None}
    if not groups:
        raise DenotaError("the space has none of its words", dataset.name)
    lacking = f"{dataset.name}: the space lacks {len(lookup.missing)} of its {len(members)} words"
    return groups, dataset.notes + [lacking] * bool(lookup.missing)


def _most_frequent(space: Space, count: int) -> list[str]:
    """Without counts, the first rows: word2vec's files list the commonest words first."""
    counted = Lookup(space).counted
    if not counted:
        return space.rows[:count]
    rows, order = counted[0].rows, np.argsort(-counted[0].counts.sum(axis=1), kind="stable")
    return [rows[at] for at in order[:count].tolist()]
