import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from denota.evaluation.statistics import holm, mean, proportion, spearman, spearman_difference


def noisy(size, *noises, seed=0):
    random = np.random.default_rng(seed)
    truth = random.normal(size=size)
    return [truth, *(truth + random.normal(size=size) * noise for noise in noises)]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(-3, 3)), max_size=25))
def test_rho_is_scipys_with_ties_and_none_where_undefined(pairs):
    human, model = [a for a, _ in pairs], [b / 7 for _, b in pairs]
    if len(pairs) < 3 or len(set(human)) == 1 or len(set(model)) == 1:
        assert spearman(human, model) == (None, None)
    else:
        assert spearman(human, model).value == pytest.approx(stats.spearmanr(human, model)[0])


def test_rounding_error_breaks_no_tie():
    human, model = np.arange(40), np.repeat([0, 0.25, 0.5, 1], 10)
    error = np.random.default_rng(0).normal(size=40) * 1e-13
    assert spearman(human, model + error) == spearman(human, model)


def test_small_values_are_not_taken_for_error():
    assert spearman([1, 2, 3, 4], [1e-15, 2e-15, 3e-15, 4e-15]).value == pytest.approx(1)


def test_the_interval_is_scipys_percentile_bootstrap():
    human, model = noisy(150, 1.5)
    human = human.round()
    expected = stats.bootstrap(
        (human, model),
        lambda a, b: np.corrcoef(stats.rankdata(a), stats.rankdata(b))[0, 1],
        paired=True,
        method="percentile",
        n_resamples=2000,
        random_state=1,
    )
    assert spearman(human, model).interval == pytest.approx(expected.confidence_interval, abs=0.02)


def test_the_order_of_the_pairs_changes_nothing():
    human, model = noisy(80, 1)
    assert spearman(human, model) == spearman(human[::-1], model[::-1])


def test_pairing_finds_a_difference_that_separate_intervals_hide():
    human, worse = noisy(300, 1.2)
    better = worse + 0.15 * human
    assert spearman(human, worse).interval[1] > spearman(human, better).interval[0]
    (difference, (low, _)), p = spearman_difference(human, worse, better)
    expected = stats.spearmanr(human, better)[0] - stats.spearmanr(human, worse)[0]
    assert difference == pytest.approx(expected)
    assert low > 0
    assert p < 0.01


def test_holms_correction_of_a_worked_example():
    corrected = holm([0.01, None, 0.04, 0.03, 0.005, 0.9])
    assert corrected == pytest.approx([0.04, None, 0.09, 0.09, 0.025, 0.9])
    assert holm([0.6, 0.7]) == [1, 1]


def test_a_plain_difference_survives_many_tests():
    human, worse, better = noisy(300, 3, 0.5)
    assert holm([spearman_difference(human, worse, better)[1]] * 100)[0] < 0.001


def test_p_is_about_uniform_where_there_is_no_difference():
    ps = [spearman_difference(*noisy(60, 1, 1, seed=seed))[1] for seed in range(100)]
    assert stats.kstest(ps, "uniform").pvalue > 0.01


def test_a_space_does_not_differ_from_itself():
    human, model = noisy(50, 1)
    assert spearman_difference(human, model, model) == ((0, (0, 0)), 1)


def test_a_mean_of_copies_is_no_surer_than_that_of_the_originals():
    (values,) = noisy(100)
    reach = 1.96 * values.std() / 10
    expected = pytest.approx((values.mean() - reach, values.mean() + reach), abs=0.03)
    assert mean(values).interval == expected
    assert mean(np.tile(values, 9), np.tile(np.arange(100), 9)).interval == expected


@pytest.mark.parametrize("hits", [0, 7, 20])
def test_a_proportion_has_wilsons_interval(hits):
    expected = stats.binomtest(hits, 20).proportion_ci(method="wilson")
    assert proportion(hits, 20).interval == pytest.approx(tuple(expected), abs=1e-6)
