"""A run's folder: its state, from which it resumes, and what it exports."""

import contextlib
import json
import shutil
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import filelock
import safetensors
import safetensors.torch
import torch
from torch import Tensor

from briscola_env.agents.networks.checkpoint import save_checkpoint
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.files import write_atomically
from briscola_env.train.config import Config, checked_settings
from briscola_env.train.ppo import Learner, Progress

RUN_FORMAT = "briscola-run"
RUN_VERSION = 1

STATE = "state.safetensors"
POLICY = "policy.safetensors"
CONFIG = "config.toml"
CURVE = "curve.csv"
LOGS = "tensorboard"


@dataclass(frozen=True)
class SavedRun:
    path: Path
    config: Config
    progress: Progress
    tensors: dict[str, Tensor]

    @torch.no_grad()
    def restore(self, learner: Learner) -> None:
        live = learner.state()
        if {name: t.shape for name, t in live.items()} != {name: t.shape for name, t in self.tensors.items()}:
            raise BriscolaError(f"{self.path} is damaged: its tensors do not fit its settings")
        for name, tensor in live.items():
            tensor.copy_(self.tensors[name])
        learner.progress = self.progress


def holds_a_run(folder: Path) -> bool:
    return any((folder / name).exists() for name in (STATE, POLICY, CONFIG, CURVE, LOGS))


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keep other runs out of the folder. The system drops the lock if the process is killed."""
    lock = filelock.FileLock(folder / ".lock", blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise BriscolaError(f"another run is writing to {folder}") from None
    except OSError as error:
        raise BriscolaError(f"cannot write to {folder}: {error.strerror}") from None
    try:
        for leftover in folder.glob(".*.partial"):  # from a run that was killed while it saved
            leftover.unlink()
        yield
    finally:
        lock.release()


def clear_logs(folder: Path) -> None:
    shutil.rmtree(folder / LOGS, ignore_errors=True)


def save_run(folder: Path, learner: Learner) -> None:
    """Each file is replaced whole. Resuming needs the state alone."""
    metadata = {
        "format": RUN_FORMAT,
        "format_version": str(RUN_VERSION),
        "config": json.dumps(asdict(learner.config)),
        "progress": json.dumps(asdict(learner.progress)),
    }
    tensors = {name: tensor.cpu() for name, tensor in learner.state().items()}
    write_atomically(folder / STATE, safetensors.torch.save(tensors, metadata))
    save_checkpoint(learner.checkpoint(), folder / POLICY)
    write_atomically(folder / CONFIG, learner.config.to_toml().encode())
    points = "".join(f"{decisions},{score:.4f}\n" for decisions, score in learner.progress.curve)
    write_atomically(folder / CURVE, f"decisions,score\n{points}".encode())


def load_run(folder: Path) -> SavedRun:
    path = folder / STATE
    if not path.is_file():
        raise BriscolaError(f"there is no run to resume in {folder}: it has no {STATE}")
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
            if metadata.get("format") != RUN_FORMAT:
                raise BriscolaError(f"{path} is not the state of a training run")
            version = int(metadata["format_version"])
            if version > RUN_VERSION:
                raise BriscolaError(
                    f"{path} has version {version}, newer than this package's {RUN_VERSION}: "
                    "upgrade briscola-env"
                )
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118 (not a dict)
        config = Config(**checked_settings(json.loads(metadata["config"]), str(path)))
        return SavedRun(path, config, Progress(**json.loads(metadata["progress"])), tensors)
    except BriscolaError:
        raise
    except (safetensors.SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        raise BriscolaError(f"{path} is truncated or damaged ({error})") from None
