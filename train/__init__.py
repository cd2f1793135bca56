"""Self-play PPO, for the built-in network or one of your own. It needs the extra `train`."""

import importlib
import os
import signal
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from briscola_env.train.config import checked_settings
from briscola_env.train.folder import POLICY
from briscola_env.train.pools import Objects

if TYPE_CHECKING:
    from torch import nn

    from briscola_env.train.conversion import load_actor, save_checkpoint
    from briscola_env.train.model import MlpActor
else:

    def __getattr__(name):
        # Imported on first use, because they load PyTorch.
        modules = {"MlpActor": "model", "load_actor": "conversion", "save_checkpoint": "conversion"}
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{modules[name]}"), name)


__all__ = ["MlpActor", "load_actor", "save_checkpoint", "train"]


def train(
    settings: Mapping[str, Any] | None = None,
    actor: "Callable[[int], nn.Module] | str | None" = None,
    *,
    out: str | os.PathLike[str] = "runs/briscola",
    resume: bool = False,
    overwrite: bool = False,
) -> Path:
    """Do what `briscola train` does, and return the checkpoint's path.

    `settings` has the keys of a run's config.toml. `actor` is a `torch.nn.Module` class, built as
    `actor(num_players)`. Ctrl-C saves the run, and then raises `KeyboardInterrupt` as usual.
    """
    from briscola_env.train import loop

    objects: Objects = {}
    checked = checked_settings({} if settings is None else settings, "settings", objects)
    outcome = loop.train(Path(out), checked, actor=actor, objects=objects, resume=resume, overwrite=overwrite)
    if outcome.stopped_by:
        raise (
            KeyboardInterrupt if outcome.stopped_by == signal.SIGINT else SystemExit(128 + outcome.stopped_by)
        )
    return Path(out, POLICY)
