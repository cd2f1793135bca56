"""A run's state, from which it resumes, and the files that it exports."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import safetensors
import safetensors.torch
from torch import Tensor

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.files import staged, write_atomically
from briscola_env.formats.versions import refuse_newer
from briscola_env.train.config import Config, checked_settings
from briscola_env.train.curve import Point, curve_text
from briscola_env.train.folder import CONFIG, CURVE, POLICY, RUN_FORMAT, STATE, describes

RUN_VERSION = 3  # the earlier ones lack what has a default here, in `Point` and in `Config`


@dataclass
class Progress:
    rounds: int = 0
    decisions: int = 0
    inherited: int = 0
    """The decisions behind the checkpoint that the run started from."""
    curve: list[Point] = field(default_factory=list)
    hashes: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of the files that the settings named, by the keys of `Plan.hashes`."""
    versions: dict[str, int] = field(default_factory=dict)
    """What each bare name in the pools meant when the run began. One that is missing meant version 1."""


@dataclass(frozen=True)
class SavedRun:
    config: Config
    progress: Progress
    tensors: dict[str, Tensor]


def save_run(folder: Path, run: SavedRun, policy: bytes, warn: Callable[[str], None]) -> bool:
    """Replace each file whole, and tell whether the policy's could be. Resuming needs the state alone.

    Once that is saved, a failure is only a warning: Windows cannot replace a file that is open.
    """
    metadata = {
        "format": RUN_FORMAT,
        "format_version": str(RUN_VERSION),
        "config": json.dumps(asdict(run.config)),
        "progress": json.dumps(asdict(run.progress)),
    }
    # Copies, since safetensors refuses tensors that share memory, as tied weights do.
    tensors = {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in run.tensors.items()}
    state_saved = policy_saved = False
    try:
        with staged(folder / POLICY, policy):  # so a full disk leaves both files as they were
            write_atomically(folder / STATE, safetensors.torch.save(tensors, metadata))
            state_saved = True
        policy_saved = True
    except BriscolaError as error:
        if not state_saved:
            raise
        warn(str(error))

    texts = {} if describes(folder / CONFIG, run.config) else {CONFIG: run.config.to_toml()}
    for name, text in (texts | {CURVE: curve_text(run.progress.curve)}).items():
        try:
            write_atomically(folder / name, text.encode())
        except BriscolaError as error:
            warn(str(error))
    return policy_saved


def load_run(folder: Path) -> SavedRun:
    path = folder / STATE
    try:
        with safetensors.safe_open(state_of(folder), "pt") as file:
            metadata = file.metadata() or {}
            if metadata.get("format") != RUN_FORMAT:
                raise BriscolaError(f"{path} is not the state of a training run")
            refuse_newer(str(path), int(metadata["format_version"]), RUN_VERSION)
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118 (not a dict)
        config = Config(**checked_settings(json.loads(metadata["config"]), str(path)))
        progress = Progress(**json.loads(metadata["progress"]))
        progress.curve = [Point(*point) for point in progress.curve]
        return SavedRun(config, progress, tensors)
    except BriscolaError:
        raise
    except (safetensors.SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        raise BriscolaError(f"{path} is truncated or damaged ({error})") from None


def state_of(folder: Path) -> Path:
    if not (folder / STATE).is_file():
        raise BriscolaError(f"there is no run to resume in {folder}: it has no {STATE}")
    return folder / STATE
