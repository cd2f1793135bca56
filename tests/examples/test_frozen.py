"""A game that is frozen by the recipe in docs/opponent.md has no source files, and still plays."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from briscola_env import Game, action_text
from briscola_env.agents import load

pytest.importorskip("PyInstaller")  # it takes two minutes, so only `make test-libraries` installs it
pytestmark = pytest.mark.install

RECIPE = "--collect-data briscola_env.checkpoints --collect-all pettingzoo --exclude-module torch game.py"
GAME = """
from briscola_env import Game, action_text
from briscola_env.agents import load

print(action_text(load("expert", seed=0).act(Game(seed=0, dealer=1).view(0))))
"""


def test_expert_moves_in_a_frozen_game(tmp_path):
    (tmp_path / "game.py").write_text(GAME)
    bare = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    bare["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    checkout = {"PYTHONPATH": str(Path(__file__).parents[2])}  # PyInstaller cannot follow an editable install
    freeze = [sys.executable, "-m", "PyInstaller", *RECIPE.split()]
    subprocess.run(freeze, env=bare | checkout, cwd=tmp_path, check=True)
    move = subprocess.check_output(tmp_path / "dist" / "game" / "game", env=bare, cwd=tmp_path, text=True)
    assert move.strip() == action_text(load("expert", seed=0).act(Game(seed=0, dealer=1).view(0)))
