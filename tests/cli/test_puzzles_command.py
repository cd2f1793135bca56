"""`briscola puzzles`."""

import json
import re
import signal
import subprocess
import sys
import time

import pytest
from command_line import BRISCOLA

from briscola_env.agents import puzzles, solve
from briscola_env.app.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    """It gives the status or the error, and what was printed."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["briscola", "puzzles", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().out

    return run


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    puzzles(9, out=(path := tmp_path_factory.mktemp("puzzles") / "nine.jsonl"))
    return path


def test_agents_are_ranked_by_cost_with_paired_differences(run, file):
    best, worst = solve("expert:0", file), solve("random", file)
    status, said = run("random", "expert:0", "--file", file)
    assert not status
    assert re.search(
        rf"expert:0 +{best.solved:.0%} .* {best.cost:.1%} .*\nrandom .* \+{worst.cost - best.cost:.1%} ", said
    )
    assert re.search("solved in +opening +middle +ending", said)
    data = json.loads(run("random", "expert:0", "--make", 9, "--out", file, "--json")[1])
    assert data["results"] == [best.to_dict(), worst.to_dict()]
    assert data["differences"][0]["interval"] == list(worst.less(best)[1])


def test_by_default_the_pinned_set_is_asked(run):
    status, said = run("easy", "heuristic", "--players", 4, "--json")
    assert not status
    assert json.loads(said)["results"][0] == solve("heuristic", puzzles(num_players=4)).to_dict()


def test_a_stopped_ranking_prints_what_was_finished(run, file, tmp_path, monkeypatch):
    source = "class Tires:\n    left = [0, 0]\n    def act(self, view):\n"
    source += "        if not self.left: raise KeyboardInterrupt\n        return view.hand[self.left.pop()]"
    (tmp_path / "tiring.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    status, said = run("greedy", "tiring:Tires", "--file", file)
    assert status == 130
    assert re.search("Stopped.*\ngreedy solved .* of 9 puzzles.*\ntiring:Tires solved .* of 2 puzzles", said)


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot catch a request to end")
def test_stopped_making_goes_on_to_the_same_file(run, file, tmp_path):
    path = tmp_path / "stopped.jsonl"
    command = [*BRISCOLA, "puzzles", "--make", "1000", "--out", str(path)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as making:
        while making.poll() is None and not (path.exists() and path.stat().st_size):
            time.sleep(0.02)
        making.send_signal(signal.SIGTERM)
        assert "the same command goes on from there" in making.communicate()[1]
    assert making.returncode == 130
    assert run("--make", 9, "--out", path) == (0, f"{path} has the 9 puzzles.\n")
    assert path.read_text().splitlines()[:9] == file.read_text().splitlines()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name the agents"),
        ("--make 5", "name the agents"),
        ("easy --out x.jsonl", "say how many"),
        ("easy --file x.jsonl --variant chiamata", "--file tells the puzzles"),
        ("easy easy --make 5", "twice"),
        ("easy heurstic --make 100000", "did you mean 'heuristic'"),
        ("easy --make 5 --jobs 0", "jobs must be from 1"),
    ],
)
def test_bad_options_are_refused_before_any_work(run, arguments, cause):
    assert cause in run(*arguments.split())[0]
