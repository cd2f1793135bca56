"""A run's folder: nothing is lost, whatever stops the run."""

import errno
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from release import second
from training import FLAGS, SAMPLES, SHORT, TINY, after_round, assert_same_run, command, contents

from briscola_env import BriscolaError
from briscola_env.agents import versions
from briscola_env.agents.networks.checkpoint import load_checkpoint, save_checkpoint
from briscola_env.agents.registry import checkpoint_of, level_path
from briscola_env.agents.versions import BUILDERS, CLASSIC
from briscola_env.train import folder, loop, ppo, run, train
from briscola_env.train.folder import CONFIG, CURVE, LOGS, POLICY, STATE


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return train(SHORT, out=tmp_path_factory.mktemp("whole")).parent


@pytest.fixture
def old(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "old")


def failing_with(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize(
    ("number", "extra"),
    [
        (signal.SIGINT, {}),
        (signal.SIGTERM, {"players": 4, "league_share": 0.5}),
        (signal.SIGINT, {"opponent": "random"}),
    ],
)
def test_a_stopped_run_resumes_to_the_same_result_as_an_unbroken_one(tmp_path, monkeypatch, number, extra):
    loop.train(tmp_path / "whole", SHORT | extra)
    after_round(monkeypatch, 3, lambda: signal.raise_signal(number))
    assert loop.train(tmp_path / "broken", SHORT | extra).stopped_by == number
    assert run.load_run(tmp_path / "broken").progress.rounds == 3
    assert loop.train(tmp_path / "broken", {}, resume=True).stopped_by == 0
    assert_same_run(tmp_path / "whole", tmp_path / "broken")


def test_from_python_ctrl_c_saves_and_then_interrupts(tmp_path, monkeypatch):
    after_round(monkeypatch, 2, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        train(SHORT, out=tmp_path)
    assert run.load_run(tmp_path).progress.rounds == 2


def test_a_full_disk_leaves_the_last_save_whole(whole, tmp_path, monkeypatch):
    no_space = failing_with(OSError(errno.ENOSPC, "No space left on device"))
    with monkeypatch.context() as patch:
        patch.setattr(loop, "SAVE_SECONDS", -1)
        after_round(patch, 4, lambda: patch.setattr(os, "fsync", no_space))
        with pytest.raises(BriscolaError, match="No space left"):
            train(SHORT, out=tmp_path)
    assert run.load_run(tmp_path).progress.rounds == 3
    assert set(os.listdir(tmp_path)) == set(os.listdir(whole))  # noqa: PTH208
    train(out=tmp_path, resume=True)
    assert_same_run(whole, tmp_path)


@pytest.mark.parametrize(
    ("settings", "flags", "message"),
    [
        (SHORT, {}, "holds a run"),
        ({"width": 16}, {"resume": True}, "width = 8, which cannot change"),
        ({"decisions": "1k"}, {"resume": True}, "has made 3,.* cannot end at 1,000"),
        (SHORT | {"init": "exprt"}, {"overwrite": True}, "did you mean 'expert'"),
        (SHORT | {"opponent": "nobody"}, {"overwrite": True}, "unknown agent"),
        (SHORT | {"opponent": level_path("easy", 4)}, {"overwrite": True}, "trained for 4 players"),
        ({"init": "easy", "width": 8}, {"overwrite": True}, "not shrink"),
        ({"relabel_suits": "trump"}, {"overwrite": True}, "add --actor"),
        ({"opponent": "random", "league_share": 0.5}, {"overwrite": True}, "leave out league_share"),
        ({"init": "expert:16"}, {"overwrite": True}, "weights alone"),
        ({"init": f"{level_path('easy', 2)}:temperature=1"}, {"overwrite": True}, "weights alone"),
        ({"actor": "mine:Net"}, {"overwrite": True, "actor": "training:Small"}, "two actors"),
        (
            {"init": f"{SAMPLES}/run-v2/{POLICY}:actor=a:Small", "actor": "a:B"},
            {"overwrite": True},
            "two actors",
        ),
        ({}, {"resume": True, "overwrite": True}, "choose one"),
    ],
)
def test_a_refused_command_leaves_the_run_as_it_was(old, settings, flags, message):
    before = contents(old)
    with pytest.raises(BriscolaError, match=message):
        train(settings, out=old, **flags)
    assert contents(old) == before


@pytest.mark.parametrize("allocate", [lambda *_: np.empty(1 << 58, "i1"), lambda *_: torch.empty(1 << 58)])
def test_the_old_run_outlives_a_new_one_that_runs_out_of_memory(old, monkeypatch, allocate):
    before = contents(old)
    monkeypatch.setattr(ppo.Learner, "_loss", allocate)
    with pytest.raises(BriscolaError, match="ran out of memory"):
        train(SHORT, out=old, overwrite=True)
    assert contents(old) == before


@pytest.mark.parametrize("writes_that_fit", [0, 1])
def test_the_old_run_outlives_a_new_one_that_cannot_save(old, monkeypatch, writes_that_fit):
    before, room = contents(old), [None] * writes_that_fit
    no_space = failing_with(OSError(errno.ENOSPC, "No space left on device"))
    monkeypatch.setattr(os, "fsync", lambda _: room.pop() if room else no_space())
    with pytest.raises(BriscolaError, match="No space left"):
        train(SHORT | {"seed": 1}, out=old, overwrite=True)
    assert contents(old) == before


def test_the_old_run_outlives_a_new_one_that_is_stopped_at_once(old, monkeypatch):
    before = contents(old)
    monkeypatch.setattr(loop.Report, "point", lambda *_: signal.raise_signal(signal.SIGINT))
    stopped = command("train", "--out", old, "--overwrite", *FLAGS, "--decisions=3000")
    assert (stopped.exit_code, contents(old)) == (130, before)
    assert "nothing was saved or replaced" in stopped.stderr


def test_overwrite_replaces_the_runs_own_files_and_no_others(old):
    theirs = [
        "notes.txt",
        ".draft.partial",
        f"{LOGS}/sb3/events.out.tfevents.1",
        f"{LOGS}/events.out.tfevents.2",
    ]
    (old / LOGS / "sb3").mkdir()
    for name in [*theirs, ".0123.partial"]:
        (old / name).write_text(name)
    old_log = next((old / LOGS).glob(f"*{folder.LOG_SUFFIX}"))
    train(SHORT | {"seed": 1}, out=old, overwrite=True)
    assert run.load_run(old).config.seed == 1
    assert [(old / name).read_text() for name in theirs] == theirs
    assert not old_log.exists()
    assert not (old / ".0123.partial").exists()


@pytest.mark.parametrize("overwrite", [False, True])
@pytest.mark.parametrize("name", [CONFIG, POLICY, STATE, CURVE, folder.LOCK])
def test_someone_elses_file_under_one_of_our_names_is_never_replaced(tmp_path, name, overwrite):
    (tmp_path / name).write_text("seed = 3\n")
    with pytest.raises(BriscolaError, match=f"{name} is not the file of a whole training run"):
        train(SHORT, out=tmp_path, overwrite=overwrite)
    assert contents(tmp_path) == {name: b"seed = 3\n"}


@pytest.mark.parametrize("name", [CONFIG, CURVE])
def test_nor_is_it_beside_a_real_run(old, name):
    (old / name).write_text('[tool]\nname = "mine"\n')
    before = contents(old)
    with pytest.raises(BriscolaError, match="will not be replaced"):
        train(SHORT, out=old, overwrite=True)
    assert contents(old) == before


@pytest.mark.parametrize(
    "arguments",
    [
        "exploit old/policy.safetensors",
        "exploit old/../old/policy.safetensors:temperature=1",
        "exploit link.safetensors",
        "train --init old/policy.safetensors",
        "train --config old/config.toml --seed 1",
    ],
)
def test_an_input_of_the_command_is_never_replaced(old, monkeypatch, arguments):
    monkeypatch.chdir(old.parent)
    Path("link.safetensors").symlink_to(old / POLICY)
    before = contents(old)
    with pytest.raises(BriscolaError, match="is an input of this command"):
        command(*arguments.split(), "--out", old, "--overwrite")
    assert contents(old) == before


def test_a_runs_own_edited_config_serves_and_is_left_as_written(old):
    edited = "# longer\n" + (old / CONFIG).read_text().replace("decisions = 3000", 'decisions = "4k"')
    (old / CONFIG).write_text(edited)
    command("train", "--config", old / CONFIG, "--out", old, "--resume")
    assert run.load_run(old).progress.decisions >= 4000
    assert (old / CONFIG).read_text() == edited


def test_of_two_runs_started_together_the_later_is_refused(whole, tmp_path, monkeypatch):
    locked = folder.locked

    def once_the_other_has_finished(path):
        shutil.copytree(whole, path)
        return locked(path)

    monkeypatch.setattr(folder, "locked", once_the_other_has_finished)
    with pytest.raises(BriscolaError, match="holds a run"):
        train(SHORT | {"seed": 1}, out=tmp_path / "new")
    assert contents(tmp_path / "new") == contents(whole)


HOLD_WITHOUT_FLOCK = """
import errno, fcntl, pathlib, sys
from unittest import mock
from briscola_env.train import folder
fcntl.flock = mock.Mock(side_effect=OSError(errno.ENOSYS, "Function not implemented"))
with folder.locked(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


@pytest.mark.filterwarnings("ignore:flock not supported")
def test_without_flock_a_live_run_keeps_others_out_and_a_killed_one_resumes(old, monkeypatch):
    monkeypatch.setattr("fcntl.flock", failing_with(OSError(errno.ENOSYS, "Function not implemented")))
    (old / folder.LOCK).unlink(missing_ok=True)
    holding = [sys.executable, "-c", HOLD_WITHOUT_FLOCK, old]
    with subprocess.Popen(holding, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(BriscolaError, match="another run is writing"):
            train(out=old, resume=True)
        holder.kill()
    train({"decisions": 3500}, out=old, resume=True)
    assert run.load_run(old).progress.decisions >= 3500


def test_an_opponents_file_stays_frozen_and_is_checked_on_resume(tmp_path, monkeypatch):
    rival = Path(shutil.copy(level_path("easy", 2), tmp_path / "rival.safetensors"))
    attack = ["exploit", rival, *FLAGS, "--decisions=1500", "--hands=100", "--json"]
    undisturbed = command(*attack, "--out", tmp_path / "whole").stdout
    after_round(monkeypatch, 2, lambda: shutil.copy(level_path("standard", 2), rival))
    swapped = command(*attack, "--out", tmp_path / "swapped").stdout
    assert swapped.replace("swapped", "whole") == undisturbed
    assert_same_run(tmp_path / "whole", tmp_path / "swapped")
    with pytest.raises(BriscolaError, match="is not the file that the run"):
        train({"decisions": 5000}, out=tmp_path / "swapped", resume=True)


@pytest.mark.parametrize("version", [1, 2])
def test_a_bare_name_keeps_its_version_on_resume(version, tmp_path, monkeypatch):
    with monkeypatch.context() as then:
        if version == 1:
            then.setattr(
                versions,
                "BUILDERS",
                {key: each for key, each in BUILDERS.items() if key != (CLASSIC, "easy", 2)},
            )
        train(SHORT | {"opponent": "easy", "decisions": 1}, out=tmp_path / "bare")
    if version == 1:  # that release stored no versions
        saved = run.load_run(tmp_path / "bare")
        saved.progress.versions.clear()
        run.save_run(tmp_path / "bare", saved, (tmp_path / "bare" / POLICY).read_bytes(), pytest.fail)
    monkeypatch.setitem(BUILDERS, (CLASSIC, "easy", 3), BUILDERS[CLASSIC, "greedy", 1])
    train(SHORT | {"opponent": f"easy-v{version}", "decisions": 1}, out=tmp_path / "pinned")
    bare, pinned = (
        train({"decisions": 1500}, out=tmp_path / name, resume=True) for name in ("bare", "pinned")
    )
    np.testing.assert_equal(load_checkpoint(bare).actor, load_checkpoint(pinned).actor)


def test_a_checkpoint_names_its_sources_by_name_and_hash_alone(whole, tmp_path):
    rival = level_path("easy", 2)
    path = train(SHORT | {"decisions": 1, "init": whole / POLICY, "opponent": f"{rival}:0"}, out=tmp_path)
    settings = load_checkpoint(path).config
    assert (settings["init"], settings["opponent"]) == (POLICY, "easy-2p.safetensors:0")
    assert settings["init_sha256"] == hashlib.sha256((whole / POLICY).read_bytes()).hexdigest()
    assert settings["opponent_sha256"] == hashlib.sha256(rival.read_bytes()).hexdigest()
    assert whole.name.encode() not in path.read_bytes()


@pytest.mark.parametrize("name", [CURVE, CONFIG, POLICY])
def test_a_file_that_windows_holds_open_does_not_end_the_run(whole, tmp_path, monkeypatch, capsys, name):
    rename, in_use = os.replace, failing_with(PermissionError(errno.EACCES, "Access is denied"))
    monkeypatch.setattr(loop, "SAVE_SECONDS", -1)
    with monkeypatch.context() as patch:
        patch.setattr(
            os, "replace", lambda old, new: (in_use if Path(new).name == name else rename)(old, new)
        )
        after_round(monkeypatch, 4, patch.undo)
        train(SHORT, out=tmp_path)
    assert capsys.readouterr().err.count(f"warning: cannot write {tmp_path / name}") == 1
    assert_same_run(whole, tmp_path)
    assert (tmp_path / CURVE).read_text() == (whole / CURVE).read_text()


def test_the_same_run_gives_the_same_checkpoint_byte_for_byte(whole, tmp_path):
    assert train(SHORT, out=tmp_path).read_bytes() == (whole / POLICY).read_bytes()


def test_a_run_logs_to_tensorboard(whole):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    events = EventAccumulator(str(whole / LOGS)).Reload()
    points = run.load_run(whole).progress.curve
    assert [event.step for event in events.Scalars("score")] == [point.decisions for point in points]
    assert {"kl", "clip_fraction", "explained_variance", "entropy"} <= set(events.Tags()["scalars"])


def test_init_goes_on_from_a_shipped_level(tmp_path):
    path = train({"init": "expert", "decisions": 1000, "hands_per_round": 32}, out=tmp_path)
    tuned, expert = load_checkpoint(path), checkpoint_of("expert")
    assert tuned.decisions > expert.decisions
    np.testing.assert_allclose(tuned.actor[0][0], expert.actor[0][0], atol=0.01)


def test_init_takes_a_critic_that_is_larger_than_its_actor(whole, tmp_path):
    uneven = replace(load_checkpoint(whole / POLICY), critic=checkpoint_of("easy-v1").critic)
    save_checkpoint(uneven, tmp_path / "uneven.safetensors")
    settings = {"init": tmp_path / "uneven.safetensors", "decisions": 1, "hands_per_round": 8}
    assert load_checkpoint(train(settings, out=tmp_path)).config["width"] == 64


@pytest.mark.parametrize("name", second.RUNS)
def test_released_settings_train_as_they_did(tmp_path, name):
    stored = run.load_run(SAMPLES / name)
    ignored = {"league_share": 0} if stored.config.opponent else {}
    train(second.RUNS[name] | ignored, out=tmp_path)
    now = run.load_run(tmp_path)
    assert [point.decisions for point in now.progress.curve] == [p.decisions for p in stored.progress.curve]
    gaps = torch.cat([(tensor - stored.tensors[key]).abs().ravel() for key, tensor in now.tensors.items()])
    assert gaps.mean() < 1e-4  # processors round differently; with another seed it is over 0.005


@pytest.mark.parametrize("version", [1, 2, 3, "3-chiamata"])
def test_a_stored_run_of_each_version_still_resumes(tmp_path, monkeypatch, version):
    monkeypatch.chdir(SAMPLES)  # a partner of version 3 is a file there
    stored = shutil.copytree(SAMPLES / f"run-v{version}", tmp_path / "run")
    before = run.load_run(stored).progress
    train({"decisions": before.decisions + 1}, out=stored, resume=True)
    after = run.load_run(stored).progress
    assert after.rounds == before.rounds + 1
    assert after.curve[:-1] == before.curve
    assert (after.curve[0].hands is None, after.curve[-1].hands is None) == (version == 1, False)


def test_a_damaged_or_missing_state_is_named(tmp_path):
    with pytest.raises(BriscolaError, match="no run to resume"):
        train(out=tmp_path, resume=True)
    (tmp_path / STATE).write_bytes((SAMPLES / "run-v1" / STATE).read_bytes()[:-10])
    with pytest.raises(BriscolaError, match=r"state\.safetensors is truncated"):
        train(out=tmp_path, resume=True)


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_cuda_without_a_gpu_is_refused(tmp_path):
    with pytest.raises(BriscolaError, match="finds 0 GPUs"):
        train({"device": "cuda"}, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("extra", [{}, {"precision": "auto"}, {"actor": "training:Awkward"}])
def test_a_run_on_cuda_resumes_on_the_processor(tmp_path, extra):
    train(TINY | {"decisions": 6000, "device": "cuda", "league_share": 0.5} | extra, out=tmp_path)
    train({"device": "cpu", "decisions": 8000}, out=tmp_path, resume=True)
    assert run.load_run(tmp_path).progress.decisions >= 8000


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_computes_the_same_network():
    actor = ppo.MlpActor(4)
    words = np.random.default_rng(0).integers(1 << 40, size=(50, 23))
    expected = actor.reader(torch.float32)(words)
    torch.testing.assert_close(actor.cuda().reader(torch.float32)(words).cpu(), expected, atol=1e-4, rtol=0)
