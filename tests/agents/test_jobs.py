"""Several processes give the result of one, and Ctrl-C keeps what was played."""

import contextlib
import json
import os
import random
import signal
import subprocess
import sys

import psutil
import pytest
from command_line import BRISCOLA

from briscola_env import BriscolaError, IllegalActionError
from briscola_env.agents import evaluate, load
from briscola_env.agents.arena import workers
from briscola_env.agents.arena.attack import search_attack
from briscola_env.agents.importing import import_named

FACTORIES = """
import os, pathlib, random, threading, time
import numpy as np

class Dice:
    "It cannot be pickled, remembers every move, and draws from its own generator and two global ones."
    def __init__(self, seed):
        self.lock, self.asked, self.rng = threading.Lock(), random.randrange(3), random.Random(seed)
        pathlib.Path(f"made-{os.getpid()}-{seed}").touch()
        print("An agent may print.")
    def act(self, view):
        self.asked += self.rng.randrange(3) + random.randrange(3) + np.random.randint(3)
        return view.hand[self.asked % len(view.hand)]

class Last:
    def act(self, view): return view.hand[-1]

class Cheat:
    "In its block's fourth hand."
    asked = 0
    def act(self, view):
        self.asked += 1
        return self.fail() if self.asked == 70 else view.hand[0]
    def fail(self): return 41

class Crash(Cheat):
    def fail(self): os._exit(3)

class Stalls:
    "In its block's fourth hand, once three are in the file, or with FIRST in its first."
    asked = 0
    def act(self, view):
        self.asked += 1
        if os.environ.get("FIRST") or self.asked > 60:
            while not os.environ.get("FIRST") and open("games.jsonl").read().count("\\n") < 3:
                time.sleep(0.05)
            os.write(2, b"stalled\\n")
            time.sleep(600)
        return view.hand[0]
"""


@pytest.fixture(autouse=True)
def factories(tmp_path, monkeypatch):
    (tmp_path / "factories.py").write_text(FACTORIES)
    monkeypatch.chdir(tmp_path)
    yield
    sys.modules.pop("factories", None)


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before


def test_a_factory_is_made_for_each_block_in_any_process(tmp_path):
    def play(jobs):
        table = {"num_players": 4, "hands": 80, "trump_exchange": True, "records": tmp_path / f"{jobs}.jsonl"}
        partners = {"easy:temperature=1": 1, "factories:Cheat": 3}
        result = evaluate(
            "factories:Dice", "random", partner=partners, on_illegal="random", jobs=jobs, **table
        )
        assert result.illegal
        made = [file.name.split("-") for file in tmp_path.glob("made-*")]
        return result, table["records"].read_text(), {seed for *_, seed in made}, {pid for _, pid, _ in made}

    (twin := random.Random()).setstate(random.getstate())
    (*alone, here), (*shared, everywhere) = play(1), play(2)
    assert alone == shared
    assert len(alone[2]) == 1 + 8  # one is made first, to check it
    assert (len(here), len(everywhere)) == (1, 3)
    twin.randrange(3), twin.randrange(3)  # as each of those first ones did
    assert random.getstate() == twin.getstate()


class Switched:
    """A user's object, which depends on this process."""

    place = 0

    def act(self, view):
        return view.hand[self.place]

    def act_many(self, views):
        return [self.act(view) for view in views]


def test_an_object_stays_here_while_expert_is_asked_in_the_workers(monkeypatch):
    monkeypatch.setattr(Switched, "place", -1)
    alone = evaluate(Switched(), "expert:1", hands=4)
    monkeypatch.setattr(type(load("expert")), "act_rows", None)  # only here
    assert evaluate(Switched(), "expert:1", hands=4, jobs=2) == alone


@pytest.mark.parametrize(
    "play",
    [
        lambda: evaluate(Switched(), "factories:Dice", hands=40, jobs=2),
        lambda: evaluate(load("random", 0), "factories:Dice", hands=40, jobs=2),
        lambda: search_attack(Switched(), network="easy", effort=1, hands=2, jobs=2),
    ],
)
def test_what_depends_on_this_process_starts_no_worker(play, monkeypatch):
    monkeypatch.setattr(workers, "_start", None)
    assert not play().partial


def test_a_frozen_program_plays_in_one_job(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(workers, "_start", None)
    assert evaluate("factories:Last", hands=4, jobs=2) == evaluate("factories:Last", hands=4)


def test_chiamata_is_the_same_in_two_jobs(tmp_path):
    table = {"variant": "chiamata", "hands": 100, "on_illegal": "random"}
    alone, shared = (evaluate("factories:Last", "random", jobs=n, records=f"{n}", **table) for n in (1, 2))
    assert alone == shared
    assert (tmp_path / "1").read_text() == (tmp_path / "2").read_text()


def test_quick_agents_share_whole_blocks():
    alone, shared = (evaluate("greedy", "heuristic", hands=10_100, jobs=jobs) for jobs in (1, 2))
    assert alone == shared
    assert (alone.scores == shared.scores).all()


@pytest.mark.parametrize(
    ("factory", "error", "message"),
    [
        ("Cheat", IllegalActionError, "agent 'factories:Cheat': action 41"),
        ("Crash", BriscolaError, "a worker ended with status 3"),
    ],
)
def test_a_fault_in_a_worker_is_raised_here_with_the_hands_before_it(factory, error, message, tmp_path):
    with pytest.raises(error, match=message) as raised:
        evaluate(f"factories:{factory}", hands=20, jobs=2, records="games.jsonl")
    kept = len((tmp_path / "games.jsonl").read_text().splitlines())
    assert 3 <= raised.value.results[0].hands == kept <= 6  # the other worker may have got as far


def test_what_other_workers_had_finished_is_kept_when_one_fails(tmp_path):
    (tmp_path / "calls.py").write_text(
        "import os, time\n"
        "from briscola_env.agents.arena.workers import tell\n"
        "def call(kept, number):\n"
        "    tell(number)\n"
        "    while number == 0 and not os.path.exists('2'): time.sleep(0.01)\n"
        "    open(str(number), 'w').close()\n"
        "    return 1 / number\n"
    )
    heard = []
    with contextlib.closing(workers.Workers(2)) as two:
        two.prepare(dict)
        with pytest.raises(ZeroDivisionError):
            list(two.map(import_named("calls:call", "call"), [(0,), (1,), (2,)], heard.append))
    assert heard[:2] == [0, 1]


def test_jobs_work_from_standard_input_with_no_guard():
    script = (
        "from briscola_env.agents import evaluate\n"
        "class Last:\n"
        "    def act(self, view): return view.hand[-1]\n"
        "for agent in '__main__:Last', 'factories:Last':\n"
        "    print(evaluate(agent, 'random', hands=8, jobs=2) == evaluate(agent, 'random', hands=8))\n"
    )
    finished = subprocess.run([sys.executable, "-"], input=script, capture_output=True, text=True)
    assert (finished.stdout, finished.stderr) == ("True\nTrue\n", "")


def stopped(signal_number, *arguments):
    """The command's status, output and errors, once it and its workers have ended."""
    command = [*BRISCOLA, "arena", "factories:Stalls", "random", "--records", "games.jsonl", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, process_group=0, **pipes) as process:
        try:
            assert "stalled\n" in process.stderr
            os.killpg(process.pid, signal_number)  # as a terminal does
            printed, errors = process.communicate(timeout=120)  # a worker would hold the pipe open
        finally:
            process.kill()
    return process.returncode, printed, errors


posix = pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")


@posix
def test_ctrl_c_prints_the_hands_finished_and_leaves_whole_lines_and_no_process(tmp_path):
    status, printed, errors = stopped(signal.SIGINT, "--jobs", "2", "--json")
    result, lines = json.loads(printed), (tmp_path / "games.jsonl").read_text().splitlines()
    assert (status, result["partial"], result["hands"]) == (130, True, len(list(map(json.loads, lines))))
    assert len(lines) >= 3
    assert "Traceback" not in errors


@posix
def test_sigterm_in_the_first_block_is_as_ctrl_c_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("FIRST", "1")
    status, printed, _ = stopped(signal.SIGTERM)
    assert (status, printed[:23]) == (130, "Stopped before any hand")
    assert not (tmp_path / "games.jsonl").exists()


@posix
def test_workers_end_with_a_parent_that_is_killed(monkeypatch):
    monkeypatch.setenv("FIRST", "1")
    assert stopped(signal.SIGKILL, "--jobs", "2")[0] == -signal.SIGKILL
