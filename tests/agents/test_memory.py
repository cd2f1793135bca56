"""Agents that remember the hand."""

import random

import pytest
from random_play import TABLES, movers_views, options_id, random_deck

from briscola_env import BriscolaError
from briscola_env.agents import load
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
    with pytest.raises(BriscolaError, match=r"'diarists': new_hand\(\) must return None or an object"):
        ask(load(agent), "diarists", movers_views(Options(2), 1)[0])
