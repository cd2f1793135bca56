"""The search that knows how its opponent plays."""

import numpy as np
import pytest

from briscola_env import BriscolaError, Game
from briscola_env.agents import evaluate, load
from briscola_env.agents.arena.attack import search_attack
from briscola_env.agents.registry import checkpoint_of
from briscola_env.agents.search.classic.told import ToldExpert


class Highest:
    def act(self, view):
        return view.hand[-1]


def test_its_worlds_fit_what_the_target_did():
    told = ToldExpert("told", checkpoint_of("expert"), load(Highest()), "highest", effort=16, seed=0)
    misfits = []
    for seed in range(10):
        game = Game(seed=seed, dealer=0)
        game.play(led := Highest().act(game.view(1)))
        holders = told.analyse(game.view(0)).holders
        misfits.append(sum(chances[1] for card, chances in holders.items() if card > led))
    assert np.mean(misfits) < 0.02


def test_it_beats_its_own_network_at_exploiting_the_target():
    table = {"hands": 200, "num_players": 4}
    told = search_attack("greedy", network="standard", effort=4, **table)
    gains = told.scores - evaluate("standard", "greedy", **table).scores
    assert gains.mean() > 2 * gains.std() / len(gains) ** 0.5


@pytest.mark.parametrize("target", ["random", "easy:temperature=2"])
def test_it_takes_targets_that_draw_their_moves(target):
    assert search_attack(target, network="standard", effort=1, hands=30).score > 0.6


def test_a_target_that_searches_is_refused():
    with pytest.raises(BriscolaError, match="attack its network alone"):
        search_attack("expert")
