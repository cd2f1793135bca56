import json
from dataclasses import replace

import numpy as np
import pytest

from briscola_env import BriscolaError, IllegalActionError, View
from briscola_env.agents import Agent, evaluate, load
from briscola_env.agents.arena.duel import play_one


class Watcher(Agent):
    """Plays as `greedy`, but through `View`s, which it keeps."""

    def __init__(self):
        self.views, self._greedy = [], load("greedy")

    def act(self, view):
        self.views.append(view)
        return self._greedy.act(view)


class Lowest:
    def act(self, view):
        return view.hand[0]


class Stubborn:
    name = "mule"

    def __init__(self, answer):
        self.act = lambda view: answer


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("best_of", [None, 1, 5])
def test_an_agent_against_itself_ties_exactly_because_each_deal_is_played_from_both_sides(players, best_of):
    result = evaluate(
        "greedy", "greedy", hands=1200, num_players=players, best_of=best_of, trump_exchange=True
    )
    assert (result.score, result.mean_lead, result.wins) == (0.5, 0, result.losses)
    assert result.wins + result.draws + result.losses == 1200
    assert (result.draws == 0) == (best_of is not None)


def test_swapping_the_agents_mirrors_the_result():
    one, other = evaluate("heuristic", "greedy", seed=3), evaluate("greedy", "heuristic", seed=3)
    assert (one.wins, one.draws, one.mean_lead) == (other.losses, other.draws, -other.mean_lead)
    assert one.score == pytest.approx((one.wins + one.draws / 2) / one.hands)


def test_a_seed_repeats_and_another_differs():
    first, again, other = (evaluate("random", "random", seed=seed) for seed in (1, np.int64(1), 2))
    assert first == again
    assert first.mean_lead != other.mean_lead


def test_a_result_has_the_score_of_each_deal_and_is_still_plain_data():
    result = evaluate("heuristic", "greedy", hands=1200)
    assert (result.scores.shape, result.scores.mean()) == ((600,), result.score)
    assert (evaluate("heuristic", "greedy", hands=200).scores == result.scores[:100]).all()
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
    assert "scores" not in f"{result.to_dict()} {result!r}"
    assert result in {result}
    assert " ".join(result.to_dict()) == (
        "agent opponent partner num_players trump_exchange best_of seed hands wins draws losses score "
        "interval mean_lead versions partial"
    )


def test_a_result_names_the_versions_that_played():
    result = evaluate("expert:0", load("greedy"), partner=Watcher(), num_players=4, hands=2)
    assert (result.agent, result.opponent) == ("expert:0", "GreedyAgent")
    assert result.versions == {"agent": "expert-v2:0", "opponent": "greedy-v1", "partner": None}


def test_progress_counts_hands_and_moves_come_a_hand_at_a_time():
    hands, moves = [], []
    play_one(Lowest(), "greedy", hands=1100, progress=hands.append, on_moves=moves.append)
    assert (hands, moves) == ([500, 50] * 2, [40] * 1100)


def test_ctrl_c_keeps_the_blocks_finished():
    def press_ctrl_c(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        evaluate("greedy", "random", hands=3000, progress=press_ctrl_c)
    assert stop.value.results == [replace(evaluate("greedy", "random", hands=1000), partial=True)]
    assert str(stop.value.results[0]).startswith("partial: greedy against random")


def test_a_users_agent_gets_the_same_result_as_the_bot_it_copies():
    own, built_in = (evaluate(agent, "heuristic", hands=20) for agent in (Watcher(), "greedy"))
    assert (own.score, own.mean_lead) == (built_in.score, built_in.mean_lead)


def test_a_partner_sits_opposite():
    agent, partner = Watcher(), Watcher()
    evaluate(agent, "random", partner=partner, num_players=4, hands=2)
    assert sorted(view.seat for view in agent.views) == [0] * 10 + [1] * 10
    assert sorted(view.seat for view in partner.views) == [2] * 10 + [3] * 10


@pytest.mark.parametrize(
    ("answer", "error"),
    [(41, IllegalActionError), (-1, IllegalActionError), (10**30, IllegalActionError)]
    + [(answer, TypeError) for answer in (None, True, 1.0)]
    + [("x2", IllegalActionError), ("the ace, I think", IllegalActionError)],
)
def test_an_illegal_answer_names_the_agent_and_shows_the_view(answer, error):
    with pytest.raises(error, match="agent 'mule'") as raised:
        evaluate(Stubborn(answer), "greedy", hands=2)
    assert View.from_dict(json.loads(str(raised.value).split("Its view was ")[1])).legal_actions


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hands": 0}, "hands must be from 2"),
        ({"hands": 10**9}, "hands must be from 2"),
        ({"hands": 7}, "even"),
        ({"partner": "greedy"}, "four players"),
        ({"num_players": 3}, "2 or 4"),
        ({"seed": -1}, "seed"),
        ({"jobs": 0}, "jobs must be from 1"),
        ({"records": 3}, "must be a path"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(BriscolaError, match=message):
        evaluate("greedy", "random", **options)
