"""`Game`, the door for a search of one's own."""

import copy
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from naive_rules import NaiveMatch
from random_play import TABLES, options_id

import briscola_env
from briscola_env import BriscolaError, Game, IllegalActionError, parse_action, replay

EPISODES = [replace(table, best_of=best_of) for table in TABLES for best_of in (None, 3)]


def last_deck(game):
    return [parse_action(card) for card in game.record()["hands"][-1]["deck"]]


def played_out(game, seed=0):
    rng = random.Random(seed)
    while not game.over:
        game.play(rng.choice(game.legal_actions))
    return game


@pytest.mark.parametrize("options", EPISODES, ids=options_id)
def test_it_agrees_with_the_naive_rules_and_with_pettingzoo(options):
    players, rng = options.num_players, random.Random(0)
    for seed in range(8):
        game, env = Game(**options.keywords(), seed=seed), briscola_env.env(**options.keywords())
        env.reset(seed=seed)
        oracle = NaiveMatch(game.view(0).dealer, *options.keywords().values())
        while not oracle.over:
            hand = oracle.deal(last_deck(game))
            while not hand.over:
                assert (game.over, game.turn, game.returns) == (False, hand.turn, (0,) * players)
                assert list(game.legal_actions) == hand.legal_actions()
                assert env.agent_selection == f"player_{game.turn}"
                for seat in range(players):
                    assert game.view(seat) == env.view(f"player_{seat}")
                    assert list(game.view(seat).hand) == sorted(hand.hands[seat])
                action = rng.choice(game.legal_actions[-2:])
                game.play(action), hand.step(action), env.step(action)
        assert (game.over, game.turn, game.legal_actions) == (True, None, ())
        signs = {0: (1, -1), 1: (-1, 1), None: (0, 0)}[oracle.winner]
        assert game.returns == signs * (players // 2) == tuple(env.rewards.values())
        assert game.record() == env.record()


def test_a_deck_and_a_dealer_fix_the_first_deal_alone():
    deck = [briscola_env.action_text(card) for card in reversed(range(40))]
    fixed, drawn = Game(best_of=5, seed=1, deck=deck, dealer=1), Game(best_of=5, seed=1)
    assert (fixed.turn, fixed.legal_actions) == (0, (35, 37, 39))
    first, second = (played_out(game).record()["hands"] for game in (fixed, drawn))
    assert first[0]["deck"] == deck
    assert first[1]["deck"] == second[1]["deck"]


def test_a_generator_serves_as_the_seed_and_moves_on():
    rng = np.random.default_rng(3)
    assert Game(seed=rng).record() == Game(seed=3).record() != Game(seed=rng).record()


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_on_by_itself_and_is_dealt_the_same_hands(clone):
    game = Game(4, True, 3, seed=2)
    for _ in range(45):
        game.play(game.legal_actions[-1])
    before, twin = game.record(), played_out(clone(game))
    assert game.record() == before != twin.record()
    assert played_out(game).record() == twin.record()
    assert len(list(replay(twin.record()))) >= 80


@pytest.mark.parametrize("action", [-1, 40, 42, 2**70, 1.0, True, "AS", None])
def test_a_bad_move_changes_nothing(action):
    game = Game(deck=range(40), dealer=1)
    with pytest.raises(BriscolaError, match="action"):
        game.play(action)
    assert game.record() == Game(deck=range(40), dealer=1).record()


@pytest.mark.parametrize("best_of", [None, 3])
def test_a_finished_game_takes_no_move(best_of):
    game = played_out(Game(best_of=best_of, seed=0))
    record = game.record()
    with pytest.raises(IllegalActionError, match="is over"):
        game.play(0)
    assert game.record() == record


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Game(3), "2 or 4"),
        (lambda: Game(seed=-1), "seed must be at least 0"),
        (lambda: Game(seed=random.Random()), "seed must be an integer"),
        (lambda: Game(deck=range(39)), "all 40 cards"),
        (lambda: Game(dealer=2), "dealer must be from 0 to 1"),
        (lambda: Game().view(None), "seat must be an integer"),
        (lambda: Game.from_view(Game().view(0).to_dict()), "View.from_dict"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(BriscolaError, match=cause):
        call()


def test_it_loads_neither_numba_nor_torch():
    script = (
        "import sys; from briscola_env import Game; game = Game(4, seed=1);"
        "world = Game.from_view(game.view(0)).copy(); world.play(world.legal_actions[0]); world.record();"
        "assert not {'numba', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
