"""Weights, measures and reductions, against their formulas and scikit-learn."""

from math import hypot, log, log2

import numpy as np
import pytest
from scipy.stats import chi2_contingency
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from denota import DenotaError, Space
from denota.space import svd
from denota.space.matrices import dense
from denota.space.settings import MEASURES, WEIGHTS, Settings

COUNTS = np.array([[10, 0, 3, 1], [2, 8, 0, 1], [0, 0, 0, 0], [1, 1, 7, 1]])


def pmi(n, row, column, smoothing=1, shift=1):
    context = COUNTS[:, column].sum() ** smoothing / (COUNTS.sum(0) ** smoothing).sum()
    return log2(n / COUNTS[row].sum() / context) - log2(shift)


def g2(n, row, column):
    across, down = COUNTS[row].sum() - n, COUNTS[:, column].sum() - n
    table = [[n, across], [down, COUNTS.sum() - n - across - down]]
    test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
    return test.statistic * np.sign(n - test.expected_freq[0, 0])


FORMULAS = {
    "count": lambda n, row, column: n,
    "binary": lambda n, row, column: 1,
    "probability": lambda n, row, column: n / COUNTS[row].sum(),
    "log": lambda n, row, column: log(1 + n),
    "tfidf": lambda n, row, column: n * log(3 / np.count_nonzero(COUNTS[:, column])),
    "pmi": pmi,
    "ppmi": lambda *cell: max(0, pmi(*cell)),
    "lmi": lambda n, *place: n * pmi(n, *place),
    "npmi": lambda n, *place: pmi(n, *place) / -log2(n / COUNTS.sum()),
    "loglikelihood": g2,
}


def by_formula(formula):
    rows = [0, 1, 3]
    return [[n and formula(n, row, at) for at, n in enumerate(COUNTS[row])] for row in rows]


@pytest.mark.parametrize("weight", [weight for weight in WEIGHTS if weight != "share"])
def test_each_weight_matches_its_formula(space_of, weight):
    vectors = dense(space_of(COUNTS, weight=weight).vectors)
    np.testing.assert_allclose(vectors, by_formula(FORMULAS[weight]), atol=1e-12)


def test_ppmi_with_smoothing_and_shift(space_of):
    space = space_of(COUNTS, weight="ppmi", smoothing=0.75, shift=2)
    expected = by_formula(lambda *cell: max(0, pmi(*cell, smoothing=0.75, shift=2)))
    np.testing.assert_allclose(dense(space.vectors), expected)


@pytest.mark.parametrize("norm", ["l1", "l2"])
def test_rows_are_normalised(space_of, norm):
    vectors = dense(space_of(COUNTS, weight="pmi", normalise=norm).vectors)
    np.testing.assert_allclose(vectors, normalize(by_formula(pmi), norm))


@pytest.mark.parametrize("measure", MEASURES)
def test_a_row_weighted_to_zero_gives_no_nan(space_of, measure):
    space = space_of([[2, 0], [1, 3]], weight="tfidf", normalise="l2")
    assert space.similarity("w0", "w1", measure) == (measure == "euclidean")
    assert space.neighbours("w0", measure=measure) == []


def test_moon_sun_and_dog(space_of):
    space = space_of([[16, 29], [15, 45], [10, 0]], ["moon", "sun", "dog"])
    cosine = (16 * 15 + 29 * 45) / hypot(16, 29) / hypot(15, 45)
    assert space.similarity("moon", "sun") == pytest.approx(cosine)
    assert space.similarity("moon", "dog") == pytest.approx(16 / hypot(16, 29))
    assert space.similarity("moon", "sun", "euclidean") == pytest.approx(hypot(1, 16))
    assert space.similarity("sun", "dog", "euclidean") == pytest.approx(hypot(5, 45))
    assert space.similarity("moon", "dog", "dot") == 160
    assert [word for word, _ in space.neighbours("moon", measure="euclidean")] == ["sun", "dog"]


MEASURE_FORMULAS = {
    "cosine": lambda a, b: a @ b / np.linalg.norm(a) / np.linalg.norm(b),
    "euclidean": lambda a, b: np.linalg.norm(a - b),
    "dot": np.dot,
    "jaccard": lambda a, b: np.minimum(a, b).sum() / np.maximum(a, b).sum(),
    "lin": lambda a, b: (a + b)[a * b > 0].sum() / (a + b).sum(),
    "inclusion": lambda a, b: a[b > 0].sum() / a.sum(),
}


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("sparse", [True, False])
def test_each_measure_matches_its_formula(space_of, random_counts, measure, sparse):
    space = space_of(random_counts)
    space = space if sparse else Space.from_vectors(random_counts, space.rows)
    expected = np.array([MEASURE_FORMULAS[measure](random_counts[0], b) for b in random_counts])
    closeness = -expected if measure == "euclidean" else expected
    np.testing.assert_allclose(space.closeness([0] * 40, range(40), measure), closeness, atol=1e-9)
    assert space.similarity("w0", "w7", measure) == pytest.approx(expected[7])
    found = space.neighbours("w0", 39, measure)
    assert dict(found) == pytest.approx({f"w{at}": expected[at] for at in range(1, 40)})
    assert closeness[int(found[0].word[1:])] == pytest.approx(closeness[1:].max())
    assert len(space.closeness([], [], measure)) == 0


def test_overlap_measures_refuse_negative_vectors(space_of, random_counts):
    with pytest.raises(DenotaError, match="no negative value"):
        space_of(random_counts, dim=5).similarity("w0", "w1", "lin")


@pytest.mark.parametrize("exponent", [1, 0.5, 0])
@pytest.mark.parametrize("method", ["precise", "single", "iterated"])
def test_svd_is_pca_of_unit_rows(space_of, random_counts, monkeypatch, method, exponent):
    if method != "precise":
        monkeypatch.setattr(svd, "_PRECISE_ROWS", 0)
    if method == "iterated":
        monkeypatch.setattr(svd, "_EXACT_ROWS", 0)
    pca = PCA(5, svd_solver="full")
    expected = pca.fit_transform(normalize(random_counts)) * pca.singular_values_ ** (exponent - 1)
    vectors = space_of(random_counts, dim=5, exponent=exponent).vectors
    np.testing.assert_allclose(vectors @ vectors.T, expected @ expected.T, atol=1e-4)


def test_iteration_approximates_a_large_matrix(space_of, monkeypatch):
    random = np.random.default_rng(1)
    counts = random.poisson(random.gamma(0.2, size=(400, 9)) @ random.gamma(0.2, size=(9, 900)))
    exact = space_of(counts, dim=8, centre=False).vectors
    monkeypatch.setattr(svd, "_EXACT_ROWS", 0)
    np.testing.assert_allclose(space_of(counts, dim=8, centre=False).vectors, exact, atol=1e-3)


@pytest.mark.parametrize("exact_rows", [0, 2000])
def test_svd_keeps_no_noise_from_a_matrix_of_low_rank(space_of, monkeypatch, exact_rows):
    monkeypatch.setattr(svd, "_EXACT_ROWS", exact_rows)
    counts = np.tile([[1, 2, 0, 0], [0, 1, 5, 0], [3, 0, 0, 1]], (200, 1))
    space = space_of(counts, dim=50, exponent=0)
    assert space.shape == (600, 2)
    assert space.similarity("w0", "w3") == pytest.approx(1)


def test_a_tiny_space_keeps_its_cosines(space_of):
    counts = [[16, 29], [15, 45], [10, 0]]
    space = space_of(counts, dim=300)
    assert space.notes == ["the counts fill only 2 of the 300 dimensions"]
    np.testing.assert_allclose(cosine_similarity(space.vectors), cosine_similarity(counts), 1e-5)
    assert space_of([[1, 2]], dim=5).shape == (1, 1)


@pytest.mark.parametrize("reduction", ["svd", "nmf", "random"])
def test_a_reduction_is_the_same_on_every_run(space_of, random_counts, reduction):
    first, second = (space_of(random_counts, dim=4, reduction=reduction) for _ in "12")
    assert np.array_equal(first.vectors, second.vectors)


def test_nmf_finds_the_themes(space_of):
    counts = np.kron(np.eye(3, dtype=int), [[3, 1], [2, 1], [5, 2]])
    vectors = space_of(counts, dim=3, reduction="nmf").vectors
    assert vectors.min() >= 0
    expected = np.kron(np.eye(3), np.ones((3, 3)))
    np.testing.assert_allclose(cosine_similarity(vectors), expected, atol=0.01)
    with pytest.raises(DenotaError, match="never negative"):
        space_of(COUNTS, weight="pmi", dim=2, reduction="nmf")


def test_random_indexing_keeps_cosines_roughly(space_of, random_counts):
    vectors = space_of(random_counts, dim=2000, reduction="random").vectors
    assert abs(cosine_similarity(vectors) - cosine_similarity(random_counts)).max() < 0.1


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"weight": "pppmi"}, "Did you mean ppmi"),
        ({"dims": 3}, "Did you mean dim"),
        ({"dim": 0}, "whole number"),
        ({"min_count": 2.5}, "whole number"),
        ({"weight": "ppmi", "smoothing": float("nan")}, "from 0 to 1"),
        ({"smoothing": 0.75}, "go with the weights"),
        ({"reduction": "nmf"}, "needs dim"),
        ({"exponent": 0.5}, "go with SVD"),
    ],
)
def test_bad_settings_are_refused(given, message):
    with pytest.raises(DenotaError, match=message):
        Settings.of(given)
