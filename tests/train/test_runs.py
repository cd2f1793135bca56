"""A run's folder: nothing is lost, whatever stops the run."""

import errno
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch
from command_line import BRISCOLA, briscola, refusal

from briscola_env import BriscolaError
from briscola_env.agents.networks.checkpoint import load_checkpoint
from briscola_env.agents.registry import checkpoint_of
from briscola_env.train import loop, run
from briscola_env.train.ppo import Learner

TINY = {"width": 8, "depth": 2, "hands_per_round": 16, "minibatches": 2, "precision": "float32"}
SHORT = TINY | {"decisions": 6000}
FLAGS = [f"--set={key}={value}" for key, value in TINY.items()]
SAMPLE = Path(__file__).parents[1] / "samples" / "run-v1"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def assert_same_run(folder, other):
    first, second = run.load_run(folder), run.load_run(other)
    assert first.progress == second.progress
    assert all(torch.equal(tensor, second.tensors[name]) for name, tensor in first.tensors.items())


def after_round(monkeypatch, number, action):
    train_round = Learner.train_round

    def interrupted(learner):
        measures = train_round(learner)
        if learner.progress.rounds == number:
            action()
        return measures

    monkeypatch.setattr(Learner, "train_round", interrupted)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("extra", [{}, {"players": 4, "league_share": 0.5}, {"opponent": "random"}])
def test_a_stopped_run_resumes_to_the_same_result_as_an_unbroken_one(tmp_path, monkeypatch, number, extra):
    loop.train(tmp_path / "whole", SHORT | extra)
    after_round(monkeypatch, 4, lambda: signal.raise_signal(number))
    assert loop.train(tmp_path / "broken", SHORT | extra).stopped_by == number
    assert run.load_run(tmp_path / "broken").progress.rounds == 4
    assert loop.train(tmp_path / "broken", {}, resume=True).stopped_by == 0
    assert_same_run(tmp_path / "whole", tmp_path / "broken")


def test_a_full_disk_leaves_the_last_save_whole(tmp_path, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    loop.train(tmp_path / "whole", SHORT)
    with monkeypatch.context() as patch:
        patch.setattr(loop, "SAVE_SECONDS", -1)
        after_round(patch, 4, lambda: patch.setattr(os, "fsync", no_space))
        with pytest.raises(BriscolaError, match="No space left"):
            loop.train(tmp_path / "full", SHORT)
    assert run.load_run(tmp_path / "full").progress.rounds == 3
    assert contents(tmp_path / "full").keys() == contents(tmp_path / "whole").keys()
    loop.train(tmp_path / "full", {}, resume=True)
    assert_same_run(tmp_path / "whole", tmp_path / "full")


def test_a_killed_run_resumes_and_no_other_can_write_there_meanwhile(tmp_path):
    command = [*BRISCOLA, "train", "--out", tmp_path, "--decisions", "1B", *FLAGS]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            while not (tmp_path / run.CURVE).exists():
                assert process.poll() is None
                time.sleep(0.05)
            with pytest.raises(BriscolaError, match="another run is writing"):
                loop.train(tmp_path, {}, resume=True)
        finally:
            process.kill()
    (tmp_path / ".0123.partial").write_bytes(b"half a file")
    loop.train(tmp_path, {"decisions": run.load_run(tmp_path).progress.decisions + 1000}, resume=True)
    assert load_checkpoint(tmp_path / run.POLICY).decisions >= 1000
    assert not list(tmp_path.glob(".*.partial"))


def test_a_run_is_replaced_only_when_asked(tmp_path):
    loop.train(tmp_path, SHORT)
    before = contents(tmp_path)
    for settings, flags, message in [
        (SHORT, {}, "holds a run"),
        ({"width": 16}, {"resume": True}, "width = 8, which cannot change"),
        (SHORT | {"init": "exprt"}, {"overwrite": True}, "did you mean 'expert'"),
        (SHORT | {"opponent": "nobody"}, {"overwrite": True}, "unknown agent"),
        ({"init": "easy", "width": 8}, {"overwrite": True}, "not shrink"),
        ({}, {"resume": True, "overwrite": True}, "choose one"),
    ]:
        with pytest.raises(BriscolaError, match=message):
            loop.train(tmp_path, settings, **flags)
        assert contents(tmp_path) == before
    loop.train(tmp_path, SHORT | {"seed": 1}, overwrite=True)
    assert run.load_run(tmp_path).config.seed == 1
    assert len(list((tmp_path / run.LOGS).iterdir())) == 1


def test_a_run_logs_to_tensorboard(tmp_path):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    curve = loop.train(tmp_path, SHORT).curve
    events = EventAccumulator(str(tmp_path / run.LOGS)).Reload()
    assert [event.step for event in events.Scalars("score")] == [decisions for decisions, _ in curve]
    assert {"kl", "clip_fraction", "explained_variance", "entropy"} <= set(events.Tags()["scalars"])


def test_init_goes_on_from_a_shipped_level(tmp_path):
    curve = loop.train(tmp_path, {"init": "expert", "decisions": 2000, "hands_per_round": 32}).curve
    assert curve[-1][1] > 0.55
    assert load_checkpoint(tmp_path / run.POLICY).decisions > checkpoint_of("expert").decisions


def test_a_version_1_run_still_resumes(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "run")
    before = run.load_run(folder).progress
    loop.train(folder, {"decisions": before.decisions + 1}, resume=True)
    after = run.load_run(folder).progress
    assert after.rounds == before.rounds + 1
    assert after.curve[: len(before.curve)] == before.curve


def test_a_damaged_or_missing_state_is_named(tmp_path):
    with pytest.raises(BriscolaError, match="no run to resume"):
        loop.train(tmp_path, {}, resume=True)
    (tmp_path / run.STATE).write_bytes((SAMPLE / run.STATE).read_bytes()[:-10])
    with pytest.raises(BriscolaError, match=r"state\.safetensors is truncated"):
        loop.train(tmp_path, {}, resume=True)


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_cuda_without_a_gpu_is_refused(tmp_path):
    assert "finds 0 GPUs" in refusal(briscola("train", "--device", "cuda", "--out", tmp_path / "run"))
    assert not (tmp_path / "run").exists()


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_run_on_cuda_resumes_on_the_processor(tmp_path):
    loop.train(tmp_path, SHORT | {"device": "cuda"})
    loop.train(tmp_path, {"device": "cpu", "decisions": 8000}, resume=True)
    assert load_checkpoint(tmp_path / run.POLICY).decisions >= 8000


def test_two_processes_train_one_model(tmp_path):
    script = tmp_path / "keep_weights.py"
    script.write_text(
        "import os, torch\n"
        "from briscola_env.app.cli import main\n"
        "from briscola_env.train.ppo import Learner\n"
        "train_round = Learner.train_round\n"
        "def keeping(learner):\n"
        "    measures = train_round(learner)\n"
        "    torch.save((learner.model.state_dict(), measures), f'rank{os.environ[\"RANK\"]}.pt')\n"
        "    return measures\n"
        "Learner.train_round = keeping\n"
        "main()\n"
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    loopback = ["--master-addr=127.0.0.1", f"--master-port={port}"]
    train = [script, "train", "--out=run", "--decisions=6000", *FLAGS, "--set=exchange_share=0"]
    interface = {"GLOO_SOCKET_IFNAME": "lo" if sys.platform == "linux" else "lo0"}
    subprocess.run([*torchrun, *loopback, *train], cwd=tmp_path, env=os.environ | interface, check=True)

    (weights, measures), (other_weights, other_measures) = (
        torch.load(tmp_path / f"rank{r}.pt") for r in (0, 1)
    )
    assert all(torch.equal(tensor, other_weights[name]) for name, tensor in weights.items())
    assert measures != other_measures  # each played its own hands
    progress = run.load_run(tmp_path / "run").progress
    assert progress.decisions == progress.rounds * 2 * TINY["hands_per_round"] * 38
