"""The scripts that use the arena, and those that make the levels."""

import re
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

from briscola_env.agents import evaluate
from briscola_env.agents.registry import checkpoint_of, level_path
from briscola_env.encoding import chiamata_v1, v1

CHECKOUT = Path(__file__).parents[2]


def run(script, argument, monkeypatch, *more):
    monkeypatch.setattr(sys, "argv", [script, *map(str, [argument, *more])])
    monkeypatch.syspath_prepend((CHECKOUT / script).parent)
    runpy.run_path(str(CHECKOUT / script), run_name="__main__")


@pytest.mark.slow
def test_a_clone_of_standard_learns_from_its_records(monkeypatch, capsys):
    run("examples/clone_standard.py", 1000, monkeypatch)
    printed = capsys.readouterr().out
    assert "Learned from 18,000 moves" in printed  # a tenth of the deals are held out
    score = re.search(r"clone against heuristic: ([\d.]+)%", printed)[1]
    assert float(score) > 25  # random play scores 7


@pytest.mark.slow
def test_in_chiamata_the_clone_guesses_the_partner_as_expert_does(monkeypatch, capsys):
    run("examples/clone_standard.py", 4000, monkeypatch, "--variant", "chiamata")
    shares = re.search(r"right in ([\d.]+)%.* Expert's in ([\d.]+)%", capsys.readouterr().out).groups()
    assert min(map(float, shares)) > 35  # a blind guess among the other four is right in 25


def test_another_file_is_not_taken_for_briscolabot(tmp_path, monkeypatch):
    with pytest.raises(SystemExit, match=r"error: .*No such file"):
        run("benchmarks/briscolabot.py", tmp_path / "bot.onnx", monkeypatch)
    (tmp_path / "bot.onnx").write_bytes(b"another network")
    with pytest.raises(SystemExit, match="is not BriscolaBot v3, whose SHA-256 is"):
        run("benchmarks/briscolabot.py", tmp_path / "bot.onnx", monkeypatch)


@pytest.mark.parametrize("players", [2, 4])
def test_the_script_makes_experts_network_exactly(players, tmp_path, monkeypatch):
    run("scripts/add_manners.py", f"--players={players}", monkeypatch, "--out", tmp_path / "made")
    np.testing.assert_equal(checkpoint_of(tmp_path / "made").actor, checkpoint_of("expert", players).actor)


@pytest.mark.slow
def test_a_short_distillation_already_plays_well(tmp_path, monkeypatch):
    run("scripts/distil.py", "--rounds=5", monkeypatch, "--out", tmp_path / "made")
    assert evaluate(tmp_path / "made", "greedy", hands=1000).score > 0.55


@pytest.mark.slow
def test_a_person_learns_to_play_and_reads_no_past_trick(tmp_path, monkeypatch):
    run("scripts/train_person.py", "standard", monkeypatch, "--rounds=12", "--out", tmp_path / "made")
    assert evaluate(tmp_path / "made", "random", hands=1000).score > 0.7
    for spec in (tmp_path / "made", "easy", "standard"):
        (weight, _), *_ = checkpoint_of(spec).actor
        read = {name for name, place in v1.layout(2).items() if weight[:, place].any()}
        assert {"hand", "table_1", "our_points"} <= read
        assert not read & {"unseen", "unseen_trumps", "last_trick_1", "earlier_tricks_1", "own_last_card"}


@pytest.mark.slow
def test_a_person_learns_chiamata_and_reads_no_past_trick(tmp_path, monkeypatch):
    run("scripts/train_chiamata_person.py", "standard", monkeypatch, "--rounds=6", "--out", tmp_path / "made")
    assert evaluate(tmp_path / "made", "random", variant="chiamata", hands=1000).interval[0] > 0
    for spec in (tmp_path / "made", "easy", "standard"):
        (weight, _), *_ = (checkpoint := checkpoint_of(spec, 5)).actor
        read = {name for name, place in chiamata_v1.layout(5).items() if weight[:, place].any()}
        assert checkpoint.masked
        assert {"hand", "takers", "callers_need"} <= read
        assert not read & {"unseen", "unseen_trumps", "played_1", "dealings_1", "to_caller_1"}


@pytest.mark.slow
def test_a_short_training_of_the_belief_already_beats_a_coin(tmp_path, monkeypatch, capsys):
    run("scripts/train_belief.py", tmp_path / "made", monkeypatch, "--rounds=4")
    assert float(re.search(r"([\d.]+) for a swap", capsys.readouterr().out)[1]) < 0.69


def test_adding_the_mask_keeps_the_weights(tmp_path, monkeypatch):
    run("scripts/add_mask.py", level_path("easy", 5), monkeypatch, tmp_path / "made")
    assert checkpoint_of(tmp_path / "made").masked
    np.testing.assert_equal(checkpoint_of(tmp_path / "made").actor, checkpoint_of("easy-v1", 5).actor)
