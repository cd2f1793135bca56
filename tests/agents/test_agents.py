"""What every built-in agent promises."""

import random
import zlib

import numpy as np
import pytest
from random_play import TABLES, movers_views, options_id, positions

from briscola_env import BriscolaError, GameBatch, View
from briscola_env.agents import load
from briscola_env.agents.base import ArrayAgent
from briscola_env.agents.registry import name_of
from briscola_env.game import rules
from briscola_env.game.bits import members
from briscola_env.game.options import Options

SPECS = ["random", "greedy", "heuristic", "easy", "standard", "expert:0", "expert:2"]


class Peeker(ArrayAgent):
    """Its move depends on every number that it is handed."""

    def act_rows(self, views):
        legal = [members(rules.legal_actions(view)) for view in views.tolist()]
        return np.array([own[zlib.crc32(view) % len(own)] for own, view in zip(legal, views, strict=True)])


@pytest.mark.parametrize("options", TABLES, ids=options_id)
@pytest.mark.parametrize("spec", SPECS)
def test_choices_are_legal_and_the_same_singly_in_a_list_and_as_arrays(spec, options):
    games = GameBatch(3, options.num_players, options.trump_exchange, seed=1, relabel_suits=False)
    single, listed, arrayed = (load(spec, seed=5) for _ in range(3))
    while not games.over.all():
        views = [View.from_dict(view.to_dict()) for view in games.views() if view]
        actions = games.actions_of(arrayed)
        assert [single.act(view) for view in views] == listed.act_many(views) == actions[~games.over].tolist()
        games.step(actions)  # which refuses an illegal one


@pytest.mark.parametrize("options", TABLES, ids=options_id)
@pytest.mark.parametrize("spec", [*SPECS[1:], Peeker()], ids=name_of)
def test_hidden_cards_change_no_choice(spec, options):
    views = movers_views(options, 1)
    worlds = GameBatch.from_views(views, 3, seed=0, relabel_suits=False)
    states = worlds.state().reshape(len(views), 3, -1)
    assert (states != states[:, :1]).any(axis=(1, 2)).sum() > 25
    assert (worlds.actions_of(load(spec, seed=1)) == np.repeat(load(spec, seed=1).act_many(views), 3)).all()


@pytest.mark.parametrize("spec", SPECS)
def test_one_list_may_mix_table_sizes(spec):
    views = [view for options in TABLES for view in movers_views(options, 1)[::9]]
    random.Random(0).shuffle(views)
    actions = load(spec, seed=0).act_many(views)
    assert all(type(a) is int and a in view.legal_actions for a, view in zip(actions, views, strict=True))
    assert load(spec).act_many([]) == []


@pytest.mark.parametrize("spec", SPECS)
def test_only_the_seat_on_turn_has_a_move(spec):
    agent, hand = load(spec), positions(Options(4), 0)
    match, _ = next(hand)
    with pytest.raises(BriscolaError, match="not on turn"):
        agent.act(match.view((match.turn + 1) % 4))
    with pytest.raises(TypeError, match="takes a View"):
        agent.act(match.view(match.turn).to_dict())
    *_, (match, _) = hand
    with pytest.raises(BriscolaError, match="the hand is over"):
        agent.act(match.view(0))
