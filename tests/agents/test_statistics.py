import numpy as np
import pytest

from sbg_agents._common.statistics import bradley_terry, over_seeds


def test_the_interquartile_mean_ignores_a_seed_that_failed():
    scores = [0.70, 0.0, 0.72, 0.74, 0.76]
    result = over_seeds(scores)
    assert (result.mean, result.iqm) == pytest.approx((0.584, 0.72))
    assert result.mean_interval[0] < result.mean < result.mean_interval[1]
    assert result.iqm_interval[0] < result.iqm < result.iqm_interval[1]
    assert result == over_seeds(sorted(scores))


def test_over_many_seeds_the_bootstrap_agrees_with_the_normal_interval():
    scores = np.random.default_rng(1).normal(0.6, 0.05, 100)
    reach = 1.96 * scores.std() / 10
    expected = scores.mean() - reach, scores.mean() + reach
    assert over_seeds(scores).mean_interval == pytest.approx(expected, abs=reach / 20)


def test_one_seed_is_its_own_summary():
    assert over_seeds([0.5]) == (0.5, (0.5, 0.5), 0.5, (0.5, 0.5))


def test_ratings_recover_the_strengths_that_made_the_scores():
    true = np.array([400, 1000, 1200, 1400])
    chances = 1 / (1 + 10 ** ((true - true[:, None]) / 400))
    np.fill_diagonal(chances, 0)
    assert bradley_terry(1e7 * chances) == pytest.approx(true, abs=0.01)


def test_a_perfect_score_has_a_finite_rating():
    winner, loser = bradley_terry(np.array([[0, 100], [0, 0]]))
    assert winner - loser == pytest.approx(400 * np.log10(100.5 / 0.5))


def test_ratings_explain_a_ladder_of_perfect_scores():
    points = np.triu(np.full((12, 12), 1e7), 1)
    ratings = np.array(bradley_terry(points))
    expected = (1e7 + 1) / (1 + 10 ** ((ratings - ratings[:, None]) / 400))
    np.fill_diagonal(expected, 0)
    assert expected.sum(axis=1) == pytest.approx(points.sum(axis=1) + 11 / 2, abs=1e-3)
