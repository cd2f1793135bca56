import pytest
from typer.testing import CliRunner

from briscola_env.agents import load
from briscola_env.app.cli import app


def test_the_demo_trains_an_agent_and_seats_it_against_every_opponent(tmp_path):
    arguments = ["demo", "--out", str(tmp_path), "--decisions", "1k", "--hands", "2"]
    printed = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
    assert load(tmp_path / "policy.safetensors").checkpoint().decisions >= 1000
    for opponent in ("random", "greedy", "heuristic", "easy", "standard", "against expert"):
        assert opponent in printed


@pytest.mark.parametrize("hands", ["3", "0"])
def test_bad_hands_are_refused_before_the_training(tmp_path, hands):
    assert CliRunner().invoke(app, ["demo", "--out", str(tmp_path / "run"), "--hands", hands]).exit_code == 2
    assert not (tmp_path / "run").exists()
