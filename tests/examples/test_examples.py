"""A short form of each example. One whose library is missing is skipped."""

import re
import runpy
import sys
from pathlib import Path

import pytest

from briscola_env.agents import evaluate

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("script", "library", "steps"),
    [
        ("self_play_ppo.py", "torch", 102_400),
        ("sb3_maskable_ppo.py", "sb3_contrib", 16_384),
        ("tianshou_dqn.py", "tianshou", 8_000),
        ("torchrl_ppo.py", "torchrl", 10_240),
        ("rllib_self_play.py", "ray.rllib", 6_000),
    ],
)
def test_an_example_learns(script, library, steps, monkeypatch, capsys):
    monkeypatch.setenv("RAY_ENABLE_AUTO_CONNECT", "0")
    pytest.importorskip(library)
    if library == "ray.rllib":
        monkeypatch.setattr("ray.init", lambda *_, **__: pytest.fail("it must not start a Ray cluster"))
    monkeypatch.setattr(sys, "argv", [script, "--steps", str(steps)])
    runpy.run_path(str(EXAMPLES / script), run_name="__main__")
    assert float(re.findall(r"against random: ([\d.]+)%", capsys.readouterr().out)[-1]) > 60


def test_maskable_ppo_learns_chiamata(monkeypatch, capsys):
    pytest.importorskip("sb3_contrib")
    monkeypatch.setattr(sys, "argv", ["sb3_maskable_ppo.py", "--variant", "chiamata", "--steps", "16384"])
    runpy.run_path(str(EXAMPLES / "sb3_maskable_ppo.py"), run_name="__main__")
    before, after = map(float, re.findall(r"against random: ([+-][\d.]+)", capsys.readouterr().out))
    assert after > before + 1


def test_the_determinised_search_beats_greedy():
    search = runpy.run_path(str(EXAMPLES / "determinised_search.py"))["Search"]
    assert evaluate(search(seed=0), "greedy", hands=120).interval[0] > 0.5


def test_nfsp_trains_and_is_scored(monkeypatch, capsys):
    """It needs minutes to learn, so this holds only that it runs."""
    pytest.importorskip("open_spiel.python.pytorch.nfsp")
    monkeypatch.setattr(sys, "argv", ["openspiel_nfsp.py", "--steps", "3000", "--hands", "4"])
    learners = runpy.run_path(str(EXAMPLES / "openspiel_nfsp.py"), run_name="__main__")["learners"]
    assert all(learner.loss[1] is not None for learner in learners)
    assert "in 4 hands" in capsys.readouterr().out
