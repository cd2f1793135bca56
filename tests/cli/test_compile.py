"""`briscola compile`, on the cache that all the tests share."""

import subprocess
import sys

import pytest
from command_line import briscola

from briscola_env import BriscolaError
from briscola_env.app import warm_up
from briscola_env.app.commands.compile import compile_ahead
from briscola_env.engine import numba_cache

USE_AFTER_COMPILING = """
import gymnasium
from briscola_env import Game, GameBatch
from briscola_env.agents import evaluate, load
from briscola_env.app.commands.compile import compile_ahead
from briscola_env.engine import numba_cache

compile_ahead()
numba_cache._KernelCache.load_overload = None  # any kernel that is still wanted now raises
for table in ({"num_players": 4, "partners_show": True}, {"variant": "chiamata"}):
    games, game = GameBatch(3, seed=0, **table), Game(seed=0, **table)
    games.step(games.named_actions(games.real_actions(games.observe()["action_mask"].argmax(1))))
    envs = gymnasium.make_vec("Briscola-v0", 3, opponent=["random", "heuristic", "standard"], **table)
    envs.reset(seed=0)
    envs.step(envs.actions_of(load("greedy")))
    evaluate("expert:2", "standard", hands=10, **table)
    load("expert").analyse(game.view(game.turn))
"""


def test_nobody_waits_for_the_compiler_afterwards():
    assert briscola("compile").returncode == 0
    used = subprocess.run([sys.executable, "-c", USE_AFTER_COMPILING], capture_output=True, text=True)
    assert used.returncode == 0, used.stderr
    assert "Compiling" not in used.stderr


def test_it_fails_if_the_code_cannot_be_kept(monkeypatch):
    monkeypatch.setattr(numba_cache, "failures", [])
    monkeypatch.setattr(numba_cache.log, "setLevel", lambda _: None)
    monkeypatch.setattr(warm_up, "agents", lambda: numba_cache.failures.append("No space left on device"))
    with pytest.raises(BriscolaError, match=r"No space left on device\. Set NUMBA_CACHE_DIR"):
        compile_ahead()
