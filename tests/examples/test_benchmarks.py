"""The speed benchmarks run, and count what they say that they count. Nothing here is timed."""

import importlib
from pathlib import Path

import pytest

import briscola_env


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module


def test_our_loops_count_their_moves(script):
    assert script("plain_loop").first_legal_play(3, "uint8")() == 3 * 40
    assert script("learner").random_play(3)() == 3 * 20
    assert script("aec_env").random_play(briscola_env.env())() == 40
    assert script("chiamata_speed").batch_play(3, "uint8", variant="chiamata")() == 3 * 50


@pytest.mark.parametrize("argmax", ["JAX", "NumPy"])
def test_only_the_moves_of_pgxs_live_games_are_counted(script, argmax):
    pytest.importorskip("pgx")
    assert script("leduc").to_the_end(3, argmax)() == 3 * 4  # both players check, in each of two rounds


def test_a_ratio_is_the_median_of_the_rounds(script):
    assert script("timing").ratio([2, 6, 40], [1, 2, 4]).startswith("3.00 times")
