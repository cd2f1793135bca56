"""The scripts that use the arena."""

import re
import runpy
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def run(script, argument, monkeypatch):
    monkeypatch.setattr(sys, "argv", [script, str(argument)])
    runpy.run_path(str(CHECKOUT / script), run_name="__main__")


def test_a_clone_of_standard_learns_from_its_records(monkeypatch, capsys):
    run("examples/clone_standard.py", 1000, monkeypatch)
    printed = capsys.readouterr().out
    assert "Learned from 18,000 moves" in printed  # a tenth of the deals are held out
    score = re.search(r"clone against heuristic: ([\d.]+)%", printed)[1]
    assert float(score) > 25  # random play scores 7


def test_another_file_is_not_taken_for_briscolabot(tmp_path, monkeypatch):
    with pytest.raises(SystemExit, match=r"error: .*No such file"):
        run("benchmarks/briscolabot.py", tmp_path / "bot.onnx", monkeypatch)
    (tmp_path / "bot.onnx").write_bytes(b"another network")
    with pytest.raises(SystemExit, match="is not BriscolaBot v3, whose SHA-256 is"):
        run("benchmarks/briscolabot.py", tmp_path / "bot.onnx", monkeypatch)
