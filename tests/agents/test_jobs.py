"""Several processes give the result of one, and Ctrl-C keeps what was played."""

import json
import os
import random
import signal
import subprocess
import sys
import threading

import psutil
import pytest
from command_line import BRISCOLA

from briscola_env import BriscolaError, IllegalActionError
from briscola_env.agents import evaluate


def agents_of_ones_own():
    """Classes that no worker can import, like those of a notebook."""

    class Counter:
        """Its move depends on how often it was asked, so it needs one unbroken thread for each seat."""

        def __init__(self):
            self.asked = 0

        def act(self, view):
            self.asked += 1
            return view.hand[self.asked % len(view.hand)]

    class Counters:
        def __init__(self, folder):
            self.folder = folder

        def new_hand(self):
            (self.folder / str(os.getpid())).touch()
            print("An agent may print.")
            return Counter()

        def act(self, view):
            raise AssertionError

    class LateDice:
        """Its players share a generator, and first draw from it in mid-hand."""

        def __init__(self):
            self.rng = random.Random(0)

        def new_hand(self):
            player, rng = Counter(), self.rng
            counted = player.act
            player.act = lambda view: rng.choice(view.hand) if len(view.moves) == 11 else counted(view)
            return player

        def act(self, view):
            raise AssertionError

    return Counters, LateDice


Counters, LateDice = agents_of_ones_own()


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


def test_two_jobs_give_the_result_and_the_records_of_one(tmp_path):
    def play(jobs):
        (folder := tmp_path / str(jobs)).mkdir()
        table = {"num_players": 4, "hands": 40, "trump_exchange": True, "records": tmp_path / f"{jobs}.jsonl"}
        result = evaluate(Counters(folder), "random", partner="expert:2", jobs=jobs, **table)
        return result, table["records"].read_text(), {int(file.name) for file in folder.iterdir()}

    (*alone, here), (*shared, workers) = play(1), play(2)
    assert alone == shared
    assert here == {os.getpid()}
    assert len(workers - here) == 2


def test_quick_agents_share_whole_blocks():
    alone, shared = (evaluate("greedy", "heuristic", hands=10_100, jobs=jobs) for jobs in (1, 2))
    assert alone == shared
    assert (alone.scores == shared.scores).all()


def test_an_agent_that_draws_from_a_stream_comes_back_to_one_core():
    with pytest.warns(UserWarning, match="'LateDice' plays on one core: it changes rng"):
        shared = evaluate(LateDice(), "greedy", hands=40, jobs=2)
    assert shared == evaluate(LateDice(), "greedy", hands=40)


def test_an_agent_that_cannot_be_sent_is_refused_with_the_remedy_which_works(tmp_path, monkeypatch):
    (tmp_path / "locked_bots.py").write_text(
        "import threading\n"
        "class Locked:\n"
        "    def __init__(self): self.lock = threading.Lock()\n"
        "    def act(self, view): return 41 if len(view.moves) > 4 else view.hand[0]\n"
    )
    monkeypatch.chdir(tmp_path)
    locked = Counters(threading.Lock())
    with pytest.raises(BriscolaError, match=r"cannot be sent to a worker .* package\.module:factory"):
        evaluate(locked, jobs=2)
    with pytest.raises(IllegalActionError, match="agent 'locked_bots:Locked': action 41"):
        evaluate("locked_bots:Locked", hands=4, jobs=2)


def test_jobs_work_from_standard_input_with_no_guard():
    script = (
        "from briscola_env.agents import evaluate\n"
        "class Last:\n"
        "    def act(self, view): return view.hand[-1]\n"
        "print(evaluate(Last(), 'random', hands=8, jobs=2) == evaluate(Last(), 'random', hands=8))\n"
    )
    finished = subprocess.run([sys.executable, "-"], input=script, capture_output=True, text=True)
    assert (finished.stdout, finished.stderr) == ("True\n", "")


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_prints_the_blocks_finished_and_leaves_whole_lines_and_no_process(tmp_path):
    (tmp_path / "stalling.py").write_text(
        "import os, sys, time\n"
        "class Stalls:\n"
        "    def act(self, view):\n"
        "        if not view.moves and os.path.getsize('games.jsonl'):\n"
        "            print('stalled', file=sys.stderr, flush=True)\n"
        "            time.sleep(600)\n"
        "        return view.hand[0]\n"
    )
    arguments = [
        "arena",
        "stalling:Stalls",
        "random",
        "--hands",
        "4000",
        "--jobs",
        "2",
        "--records",
        "games.jsonl",
        "--json",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*BRISCOLA, *arguments], cwd=tmp_path, process_group=0, **pipes) as command:
        assert "stalled" in command.stderr.readline()
        workers = psutil.Process(command.pid).children()
        os.killpg(command.pid, signal.SIGINT)  # as a terminal does
        try:
            printed, errors = command.communicate(timeout=120)
        finally:
            command.kill()
    result = json.loads(printed)
    assert (command.returncode, result["partial"], result["hands"]) == (130, True, 1000)
    assert "Traceback" not in errors
    assert len([json.loads(line) for line in (tmp_path / "games.jsonl").read_text().splitlines()]) == 1000
    assert [worker.is_running() for worker in workers] == [False, False]
