"""Several processes, and several machines."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import torch
from command_line import BRISCOLA
from training import FLAGS, SHORT, TINY, Small

from briscola_env import BriscolaError
from briscola_env.agents.registry import level_path
from briscola_env.train import run, train
from briscola_env.train.folder import CURVE, STATE

TESTS = str(Path(__file__).parents[1])
ENVIRONMENT = os.environ | {"PYTHONPATH": os.pathsep.join([TESTS, os.environ.get("PYTHONPATH", "")])}


@contextlib.contextmanager
def endless_run(folder):
    """Two processes, once they have saved. Whatever the test does, neither may be left."""
    command = [*BRISCOLA, "train", "--out", folder, "--decisions=1M", "--processes=2", *FLAGS]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as main:
        try:
            while not (folder / CURVE).exists():
                assert main.poll() is None, main.stderr.read()
                time.sleep(0.05)
            (worker,) = psutil.Process(main.pid).children()
            yield main, worker
            with contextlib.suppress(psutil.NoSuchProcess):
                while worker.status() != psutil.STATUS_ZOMBIE:  # it has closed its output, so it is ending
                    time.sleep(0.01)
        except BaseException:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(main.pid, signal.SIGKILL)
            raise


def test_ctrl_c_saves_once_and_leaves_no_process(tmp_path):
    with endless_run(tmp_path) as (main, worker):
        with pytest.raises(BriscolaError, match="another run is writing"):
            train(out=tmp_path, resume=True)
        os.killpg(main.pid, signal.SIGINT)  # as a terminal does
        errors = main.communicate(timeout=120)[1]
        assert not worker.is_running()
    assert (main.returncode, errors.count("Stopped and saved"), "Traceback" in errors) == (130, 1, False)
    assert run.load_run(tmp_path).config.processes == 2


@pytest.mark.parametrize("victim", ["main", "worker"])
def test_if_one_process_dies_the_other_stops_with_a_line_and_the_run_resumes(tmp_path, victim):
    with endless_run(tmp_path) as (main, worker):
        (main if victim == "main" else worker).kill()
        errors = main.communicate(timeout=120)[1]
    assert main.returncode != 0
    assert "Traceback" not in errors
    assert errors.splitlines()[-1].endswith(
        "has stopped. What was last saved is whole: continue with --resume"
    )
    saved = run.load_run(tmp_path).progress
    train({"decisions": saved.decisions + 1, "processes": 1}, out=tmp_path, resume=True)
    assert run.load_run(tmp_path).progress.rounds == saved.rounds + 1


def test_a_class_that_no_module_holds_reaches_the_workers_and_their_faults_come_back(tmp_path):
    main = os.getpid()

    class Homesick(Small):
        def forward(self, observation, history):
            assert os.getpid() == main or not self.training, "far from home"
            return super().forward(observation, history)

    with pytest.raises(BriscolaError, match=r"Homesick cannot be called .*far from home"):
        train(SHORT | {"processes": 2}, Homesick, out=tmp_path)
    assert not (tmp_path / STATE).exists()


def test_an_interface_that_does_not_exist_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "absent0")
    with pytest.raises(BriscolaError, match="cannot connect, with GLOO_SOCKET_IFNAME=absent0"):
        train(SHORT | {"processes": 2}, out=tmp_path)


@pytest.mark.slow
def test_two_torchrun_nodes_with_no_shared_folder_train_one_model(tmp_path):
    script = tmp_path / "keep_weights.py"
    script.write_text(
        "from pathlib import Path\n"
        "import torch\n"
        "from briscola_env.app.cli import main\n"
        "from briscola_env.train.ppo import Learner\n"
        "train_round = Learner.train_round\n"
        "def keeping(learner):\n"
        "    measures = train_round(learner)\n"
        "    torch.save((learner.model.state_dict(), measures), 'weights.pt')\n"
        "    return measures\n"
        "Learner.train_round = keeping\n"
        "try:\n"
        "    main()\n"
        "finally:\n"
        "    threads = [path.read_text() for path in Path('/proc/self/task').glob('*/comm')]\n"
        "    assert not any('gloo' in name for name in threads), threads\n"
    )
    homes = [tmp_path / "first", tmp_path / "second"]
    for home in homes:
        home.mkdir()
    shutil.copy(level_path("easy", 2), homes[0] / "rival.safetensors")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nnodes=2", "--nproc-per-node=1"]
    torchrun += ["--master-addr=127.0.0.1", f"--master-port={port}"]
    attack = [script, "exploit", "rival.safetensors", "--out=run", "--decisions=3000", "--hands=20", *FLAGS]
    attack += ["--actor=training:Awkward"]
    loopback = ENVIRONMENT | {"GLOO_SOCKET_IFNAME": "lo" if sys.platform == "linux" else "lo0"}
    nodes = [
        subprocess.Popen([*torchrun, f"--node-rank={rank}", *attack], cwd=home, env=loopback)
        for rank, home in enumerate(homes)
    ]
    try:
        assert [node.wait(timeout=300) for node in nodes] == [0, 0]
    finally:
        for node in nodes:
            node.terminate()

    (weights, measures), (other_weights, other_measures) = (torch.load(home / "weights.pt") for home in homes)
    assert all(torch.equal(tensor, other_weights[name]) for name, tensor in weights.items())
    assert measures != other_measures  # each played its own hands
    assert [path.name for path in homes[1].iterdir()] == ["weights.pt"]
    progress = run.load_run(homes[0] / "run").progress
    assert progress.decisions == progress.rounds * 2 * TINY["hands_per_round"] * 19
