"""A run's folder. The trainer touches only files that a run wrote, and never an input of the command."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import safetensors

from briscola_env.formats.errors import BriscolaError
from briscola_env.train.config import Config, read_settings, with_defaults
from briscola_env.train.curve import read_curve

RUN_FORMAT = "briscola-run"

STATE = "state.safetensors"
POLICY = "policy.safetensors"
CONFIG = "config.toml"
CURVE = "curve.csv"
LOGS = "tensorboard"
LOG_SUFFIX = ".briscola"  # it tells our logs from any others in their folder
LOCK = ".lock"

_WRITTEN = (STATE, POLICY, CONFIG, CURVE)
_PARTIAL = re.compile(r"\.[0-9a-f]+\.partial")
# A lock's file is empty or, on a file system with no flock, names its holder's process and host.
_LOCK_CONTENTS = re.compile(rb"|[0-9]+\n.+\n(?s:.*)")


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs out of the folder. The lock of a process that was killed does not count."""
    import filelock

    lock = filelock.FileLock(folder / LOCK, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / LOCK).exists() and not _LOCK_CONTENTS.fullmatch((folder / LOCK).read_bytes()):
            raise _not_ours(folder / LOCK)
        lock.acquire()
    except filelock.Timeout:
        raise BriscolaError(
            f"another run is writing to {folder}; if none is, delete {folder / LOCK}"
        ) from None
    except OSError as error:
        raise BriscolaError(f"cannot write to {folder}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def check_replaceable(folder: Path, may_replace_a_run: bool) -> None:
    """Refuse a folder in which saving would destroy anything, but for a run that may go."""
    holds_a_run = _is_a_runs_state(folder / STATE)
    if holds_a_run and not may_replace_a_run:
        raise BriscolaError(
            f"{folder} holds a run: add --resume to continue it, or --overwrite to replace it"
        )
    for name in _WRITTEN:
        if os.path.lexists(folder / name) and not (holds_a_run and _reads_as_ours(folder / name)):
            raise _not_ours(folder / name)


def check_spared(folder: Path, inputs: Iterable[Path]) -> None:
    for path in inputs:
        if any((folder / name).exists() and path.samefile(folder / name) for name in _WRITTEN):
            raise BriscolaError(
                f"{path} is an input of this command, and a run in {folder} would replace it: "
                "choose another --out"
            )


def describes(path: Path, config: Config) -> bool:
    """Whether a file holds these very settings, so that a run need not write it."""
    with contextlib.suppress(BriscolaError):
        return with_defaults(read_settings(path)) == config
    return False


def clear_leftovers(folder: Path, old_logs: bool) -> None:
    """Remove what a run was writing when it was killed and, if asked, the logs of the run replaced."""
    leftovers = [path for path in folder.iterdir() if _PARTIAL.fullmatch(path.name)]
    if old_logs:
        leftovers += (folder / LOGS).glob(f"events.out.tfevents.*{LOG_SUFFIX}")
    for path in leftovers:
        with contextlib.suppress(OSError):
            path.unlink()


def _is_a_runs_state(path: Path) -> bool:
    with contextlib.suppress(safetensors.SafetensorError, OSError):
        if path.is_file():
            with safetensors.safe_open(path, "numpy") as file:
                return bool((file.metadata() or {}).get("format") == RUN_FORMAT)
    return False


def _reads_as_ours(path: Path) -> bool:
    """For the two names that other programs use too. A file that is locked will not be replaced either."""
    try:
        if path.name in (CONFIG, CURVE) and path.is_file() and path.read_bytes():
            (read_settings if path.name == CONFIG else read_curve)(path)
    except OSError:
        return True
    except BriscolaError:
        return False
    return True


def _not_ours(path: Path) -> BriscolaError:
    return BriscolaError(
        f"{path} is not the file of a whole training run, so it will not be replaced: "
        "move it, or choose another --out"
    )
