"""The shipped checkpoints: how strong they are, and that they play sensibly."""

import functools
import tomllib

import numpy as np
import pytest

from briscola_env import GameBatch
from briscola_env.agents import evaluate, load
from briscola_env.agents.networks.checkpoint import load_checkpoint
from briscola_env.agents.registry import level_path
from briscola_env.agents.specs import LEVELS
from briscola_env.game import rules
from briscola_env.train.config import checked_settings

NETWORKS = ["easy", "standard", "expert:0"]
pytestmark = pytest.mark.parametrize("players", [2, 4])


@functools.cache
def self_play(spec, players):
    """Each view and action of 800 hands with the exchange."""
    agent, games, moves = load(spec), GameBatch(800, players, True, seed=7, relabel_suits=False), []
    while not games.over.all():
        actions = games.actions_of(agent)
        moves += [(view, action) for view, action in zip(games.views(), actions, strict=True) if view]
        games.step(actions)
    return moves


def thrown_aces(moves):
    """For each last card of a trick that an opponent has trumped, with an ace or three and a worthless
    card to choose from: whether it was the ace or three."""
    thrown = []
    for view, action in moves:
        trumps = [card for card in view.trick if card // 10 == view.trump]
        if len(view.trick) < view.num_players - 1 or not trumps or not view.stock_size:
            continue
        plain = [rules.points(card) for card in view.hand if card // 10 != view.trump]
        if view.trick.index(max(trumps)) % 2 == 0 and 0 in plain and max(plain) >= 10:
            thrown.append((view, action // 10 != view.trump and rules.points(action) >= 10))
    return thrown


@pytest.mark.parametrize("exchange", [False, True])
@pytest.mark.parametrize(("better", "worse"), [("standard", "easy"), ("expert:0", "standard")])
def test_each_level_beats_the_one_below(better, worse, players, exchange):
    assert evaluate(better, worse, hands=4000, num_players=players, trump_exchange=exchange).score > 0.62


@pytest.mark.parametrize("spec", NETWORKS)
def test_no_level_throws_an_ace_under_a_trump(spec, players):
    thrown = [was_thrown for _, was_thrown in thrown_aces(self_play(spec, players))]
    assert len(thrown) > 100
    assert np.mean(thrown) <= (0 if spec == "easy" else 0.01)


@pytest.mark.parametrize("spec", NETWORKS)
def test_every_level_goes_on_taking_points_once_the_hand_is_decided(spec, players):
    thrown = [was for view, was in thrown_aces(self_play(spec, players)) if max(view.points) > 60]
    taken = []  # by the last to play, when the other side is winning an ace or a three
    for view, action in self_play(spec, players):
        if max(view.points) <= 60 or len(view.trick) < players - 1:
            continue
        best = functools.reduce(lambda a, b: b if rules.beats(b, a, view.trump) else a, view.trick)
        takers = [card for card in view.hand if rules.beats(card, best, view.trump)]
        if takers and view.trick.index(best) % 2 == 0 and max(map(rules.points, view.trick)) >= 10:
            taken.append(action in takers)
    assert set(thrown) == {False}
    assert len(taken) > 10
    assert np.mean(taken) > 0.85


@pytest.mark.parametrize("spec", NETWORKS)
def test_every_level_exchanges_for_an_ace_three_or_king(spec, players):
    taken = [
        action >= 40
        for view, action in self_play(spec, players)
        if max(view.legal_actions) >= 40 and rules.points(view.face_up) >= 4 and max(view.points) <= 60
    ]
    assert len(taken) > 100
    assert np.mean(taken) > 0.97


@pytest.mark.parametrize("level", LEVELS)
def test_each_checkpoint_was_made_by_the_config_beside_it(level, players):
    path = level_path(level, players)
    settings = checked_settings(tomllib.loads(path.with_suffix(".toml").read_text()), "the config")
    checkpoint = load_checkpoint(path)
    assert checkpoint.num_players == players
    assert settings.items() <= checkpoint.config.items()
    assert checkpoint.decisions >= settings["decisions"]
