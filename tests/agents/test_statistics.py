"""Comparisons, pools, ratings and cross-play, and how often their intervals hold the truth."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from briscola_env import BriscolaError, parse_action
from briscola_env.agents import compare, evaluate, load, pool
from briscola_env.agents.arena.intervals import pooled_interval, skewed_interval, student_quantile
from briscola_env.agents.arena.tournament import cross_play, rated, round_robin
from briscola_env.agents.base import ArrayAgent


def assert_about_95_in_100(intervals, truth):
    low, high = np.moveaxis(np.array(intervals), -1, 0)
    assert 0.92 < np.mean((low < truth) & (truth < high)) < 0.985


def test_a_scores_interval_covers_the_truth():
    truth = evaluate("heuristic", "greedy", hands=100_000, seed=999).score
    intervals = [evaluate("heuristic", "greedy", hands=200, seed=seed).interval for seed in range(300)]
    assert_about_95_in_100(intervals, truth)


def test_a_comparison_is_two_duels_on_the_same_deals():
    gap = compare("heuristic", "standard", against="greedy", hands=1000, seed=4)
    first, second = (evaluate(agent, "greedy", hands=1000, seed=4) for agent in ("heuristic", "standard"))
    assert gap.results == (first, second)
    assert gap.difference == pytest.approx((first.scores - second.scores).mean())
    assert np.ptp(gap.interval) < np.hypot(np.ptp(first.interval), np.ptp(second.interval))


def test_an_agent_compared_with_itself_differs_by_nothing():
    gap = compare("greedy", "greedy-v1", against="random", hands=600)
    assert (gap.difference, gap.interval) == (0, pytest.approx((-0.01, 0.01)))


def test_a_differences_interval_covers_the_truth():
    def gap(hands, seed):
        return compare("greedy", "heuristic", against="random", hands=hands, seed=seed)

    assert_about_95_in_100([gap(200, seed).interval for seed in range(200)], gap(100_000, 999).difference)


@pytest.mark.parametrize("seeds", [3, 5, 10])
@pytest.mark.parametrize("spread", [0.02, 0.05])
def test_a_pools_interval_covers_the_methods_mean(seeds, spread):
    rng, intervals = np.random.default_rng(0), []
    for _ in range(400):
        chances = 0.6 + rng.normal(0, spread, (seeds, 1)) + rng.uniform(-0.25, 0.25, 500)
        intervals.append(pooled_interval(rng.binomial(2, chances.clip(0, 1)) / 2))
    assert_about_95_in_100(intervals, 0.6)


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (2, 4.303), (4, 2.776), (30, 2.042), (1e7, 1.960)]
)
def test_students_quantile_is_the_tabled_one(freedom, tabled):
    assert student_quantile(freedom) == pytest.approx(tabled, abs=0.001)


def test_a_pool_of_unlike_agents_is_less_sure_than_any_of_them():
    pooled = pool(["easy", "greedy", "standard"], "random", hands=2000)
    assert pooled.score == pytest.approx(np.mean([result.score for result in pooled.results]))
    assert np.ptp(pooled.interval) > 3 * max(np.ptp(result.interval) for result in pooled.results)


@pytest.mark.parametrize(
    ("agents", "message"), [(["easy"], "at least two"), (["easy"] * 2, "twice"), ("easy", "list")]
)
def test_a_bad_pool_is_refused(agents, message):
    with pytest.raises(BriscolaError, match=message):
        pool(agents)


def test_ratings_order_the_agents_and_predict_their_scores():
    played = round_robin(["greedy", "random", "heuristic"])
    assert list(played.ratings) == list(played.rating_intervals) == ["heuristic", "greedy", "random"]
    assert sum(played.ratings.values()) == pytest.approx(0, abs=1e-6)
    for result in played.results:
        gap = played.ratings[result.agent] - played.ratings[result.opponent]
        assert 1 / (1 + 10 ** (-gap / 400)) == pytest.approx(result.score, abs=0.04)


def test_ratings_intervals_cover_the_truth():
    names, intervals = ["heuristic", "greedy", "random"], []
    whole = round_robin(names, hands=60_000)
    for part in np.arange(30_000).reshape(150, -1):  # each is a round robin of 400 hands
        results = [
            replace(result, hands=400, score=result.scores[part].mean(), scores=result.scores[part])
            for result in whole.results
        ]
        own = rated(results).rating_intervals
        intervals.append([own[name] for name in names])
    assert_about_95_in_100(intervals, [whole.ratings[name] for name in names])


def test_cross_play_seats_every_agent_with_every_partner():
    names, table = ["greedy", "random"], {"num_players": 4, "hands": 200}
    scores = cross_play(names, "heuristic", **table).to_dict()["cross_play"]
    for agent, partner in itertools.product(names, names):
        assert scores[agent][partner] == evaluate(agent, "heuristic", partner=partner, **table).score


class Rash(ArrayAgent):
    """`heuristic`, but one bid in a hundred is the highest there is."""

    def __init__(self):
        self.bot, self.rng = load("heuristic"), np.random.default_rng(0)

    def act_rows(self, views):
        actions = self.bot.act_rows(views)
        bids = (actions >= parse_action("bid A")) & (actions < parse_action("call D"))
        return np.where(bids & (self.rng.random(len(views)) < 0.01), parse_action("bid 2 at 120"), actions)


@pytest.fixture(scope="module")
def game_points():
    """Samples are drawn from these deals, so their means are the truth."""
    gap = compare(Rash(), "greedy", variant="chiamata", hands=15_000)
    rash, greedy = (result.scores for result in gap.results)
    assert gap.results[0].interval == skewed_interval(rash, -48, 48)
    assert gap.interval == skewed_interval(rash - greedy, -96, 96)
    assert np.mean((rash - rash.mean()) ** 4) / rash.var() ** 2 > 10  # 3 for a normal variable
    return {"rash": rash, "greedy": greedy, "difference": rash - greedy}


@pytest.mark.parametrize(("of", "deals"), [("rash", 100), ("rash", 400), ("greedy", 20), ("difference", 100)])
def test_an_interval_of_game_points_covers_the_truth_despite_a_heavy_tail(game_points, of, deals):
    samples = np.random.default_rng(0).choice(game_points[of], (600, deals))
    assert_about_95_in_100([skewed_interval(sample, -48, 48) for sample in samples], game_points[of].mean())


def test_a_pools_interval_covers_the_truth_in_game_points(game_points):
    rng, (rash, greedy, _) = np.random.default_rng(0), game_points.values()
    tables = (
        rng.normal(0, 0.1, (3, 1)) + rng.choice(rash, (3, 400)) + rng.choice(greedy, 400) for _ in range(400)
    )
    assert_about_95_in_100([pooled_interval(table, -48, 48) for table in tables], rash.mean() + greedy.mean())
