"""Agents that remember the hand."""

import random

import pytest
from random_play import TABLES, movers_views, options_id, random_deck

from briscola_env import BriscolaError
from briscola_env.agents import evaluate, load
from briscola_env.agents.base import Seats, ask
from briscola_env.game.match import Match
from briscola_env.game.options import Options


class Diarists:
    """Gives out players that keep every view that they are shown."""

    def __init__(self):
        self.diaries = []

    def act(self, view):
        raise AssertionError("its players are to be asked")

    def new_hand(self):
        self.diaries.append(Diarist())
        return self.diaries[-1]


class Diarist(list):
    def act(self, view):
        self.append(view)
        return view.legal_actions[-1]


def play(seats, options, deck):
    """The views of a hand in which the agent sits everywhere."""
    match, views = Match(options, deck, 0), []
    while not match.over:
        views.append(match.view(match.turn))
        match.play(seats.act(views[-1]))
    return views


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_each_seat_of_each_hand_has_one_player_who_is_asked_in_order(options):
    agent = Diarists()
    seats = Seats(load(agent), "diarists")
    hands = [play(seats, options, random_deck(random.Random(seed))) for seed in (0, 0, *range(1, 9))]
    order = [*range(1, options.num_players), 0]
    assert agent.diaries == [[v for v in views if v.seat == seat] for views in hands for seat in order]
    assert any(max(views[-1].moves) >= 40 for views in hands) == options.trump_exchange


def test_a_broken_thread_gets_a_fresh_player():
    agent = Diarists()
    seats = Seats(load(agent), "diarists")
    own = [view for view in play(seats, Options(2), list(range(40))) if view.seat == 0]
    agent.diaries.clear()
    for view in (own[5], own[6], own[6], own[7]):  # as after two Undos
        seats.act(view)
    assert agent.diaries == [[own[5], own[6]], [own[6], own[7]]]


def test_a_lone_view_gets_a_fresh_player():
    agent, views = Diarists(), movers_views(Options(2), 1)[:6]
    assert [ask(load(agent), "diarists", view) for view in views] == [view.hand[-1] for view in views]
    assert agent.diaries == [[view] for view in views]


def test_new_hand_must_return_a_player():
    agent = Diarists()
    agent.new_hand = lambda: 3
    with pytest.raises(BriscolaError, match=r"'diarists': new_hand\(\) must return an object"):
        ask(load(agent), "diarists", movers_views(Options(2), 1)[0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("table", [{}, {"num_players": 4, "best_of": 3, "trump_exchange": True}])
def test_in_the_arena_each_player_sees_all_of_its_seats_hand(table):
    agent = Diarists()
    evaluate(agent, "greedy", hands=10, **table)
    assert len(agent.diaries) >= 10
    for diary in agent.diaries:
        moves = diary[-1].moves
        assert len({(view.seat, view.dealer, view.turned_up) for view in diary}) == 1
        assert all(moves[: len(view.moves)] == view.moves for view in diary)
        assert sum(view.legal_actions[-1] < 40 for view in diary) == 40 // diary[0].num_players


def test_the_arena_warns_of_a_memory_without_new_hand():
    class Forgetful:
        def __init__(self):
            self.seen = set()

        def act(self, view):
            self.seen.update(view.hand)
            return view.hand[0]

    with pytest.warns(UserWarning, match=r"'Forgetful' changes seen as it plays.*give it new_hand\(\)"):
        evaluate(Forgetful(), hands=2)
