from collections import Counter

import pytest

from briscola_env import View, action_text
from briscola_env.agents import evaluate, load


def move(spec, hand, moves, players=2, turned_up="6S", exchange=False):
    """What `spec` plays in the first trick, which seat 0 leads."""
    view = View(players, exchange, players - 1, len(moves.split()), turned_up, hand.split(), moves.split())
    return action_text(load(spec, seed=0).act(view))


@pytest.mark.parametrize(
    ("hand", "moves", "expected"),
    [
        ("AH JH 2S", "5H", "JH"),  # the cheapest that takes it, and no trump where the suit will do
        ("AS 2S 4D", "5H", "2S"),
        ("AD 4C KC", "5H", "4C"),  # it cannot take it
        ("2S KD 5C", "", "5C"),
    ],
)
def test_greedy_takes_a_trick_as_cheaply_as_it_can(hand, moves, expected):
    assert move("greedy", hand, moves) == expected


def test_greedy_leaves_a_trick_to_its_partner():
    assert move("greedy", "AH 2S 4D", "2H KH 4H", players=4) == "4D"


def test_heuristic_saves_a_trump_for_a_trick_with_points():
    assert move("heuristic", "2S 4D KC", "5H") == "4D"
    assert move("heuristic", "2S 4D AS", "AH") == "2S"


def test_heuristic_feeds_a_partner_only_when_the_trick_is_safe():
    assert move("heuristic", "AD 2C 4C", "AS 2H", players=4) == "AD"
    assert move("heuristic", "AD 2C 4C", "2H KH 4H", players=4) == "AD"
    assert move("heuristic", "AD 2C 4C", "4H 2H", players=4) != "AD"


@pytest.mark.parametrize("spec", ["greedy", "heuristic"])
def test_the_seven_is_exchanged_before_the_two(spec):
    assert move(spec, "2S 7S 4D", "", turned_up="AS", exchange=True) == "x7"
    assert move(spec, "2S 7S 4D", "", turned_up="5S", exchange=True) == "x2"


def test_random_spreads_evenly_over_the_legal_actions():
    view = View(2, True, 1, 0, "AS", ["2S", "7S", "4D"], [])
    counts = Counter(load("random", seed=0).act_many([view] * 5000))
    assert sorted(counts) == list(view.legal_actions)
    assert all(900 < count < 1100 for count in counts.values())


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(("better", "worse"), [("greedy", "random"), ("heuristic", "greedy")])
def test_each_bot_beats_the_one_before(better, worse, players):
    assert evaluate(better, worse, num_players=players).interval[0] > 0.6
