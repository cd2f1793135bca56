"""A short form of each example. One whose library is missing is skipped."""

import re
import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("script", "library", "steps"),
    [
        ("self_play_ppo.py", "torch", 20_480),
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
    assert float(re.search(r"against random: ([\d.]+)%", capsys.readouterr().out)[1]) > 60
