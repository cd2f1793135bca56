"""Networks in and out: between checkpoints and plain PyTorch modules."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import nn

from briscola_env.agents.networks import checkpoint as stored
from briscola_env.agents.networks.checkpoint import Checkpoint, CustomCheckpoint, Layer, shape_of, wrong_table
from briscola_env.agents.networks.custom import (
    LOWEST_LOGIT,
    ActorClass,
    CustomActor,
    CustomAgent,
    class_name,
    trial_views,
)
from briscola_env.agents.networks.network import Network
from briscola_env.agents.registry import Spec, as_recipe, check_table_size, checkpoint_of, load, name_of
from briscola_env.agents.specs import Recipe
from briscola_env.encoding import suits
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_int, shown
from briscola_env.game.options import Options
from briscola_env.train.model import MlpActor


def load_actor(
    spec: Spec,
    num_players: int | None = None,
    *,
    variant: str | None = None,
    actor: ActorClass | None = None,
    renamed_from: str | None = None,
) -> nn.Module:
    """A new module with the weights of a level, by default for two players, or of a checkpoint's path.

    It is an `MlpActor`, or else of the checkpoint's own class, which is named as for `load`.
    """
    players, recipe = _table_size(num_players, variant), _network_alone(spec)
    agent = load(recipe, actor=actor, renamed_from=renamed_from)
    if isinstance(agent, CustomAgent):
        check_table_size(agent, players or agent.actor.players)
        return agent.actor.module
    checkpoint = checkpoint_of(agent, players)
    with torch.random.fork_rng(devices=[]):  # building draws weights, which must not disturb the caller
        module = MlpActor(checkpoint.num_players, **shape_of(checkpoint.actor))
    module.start_from(checkpoint.actor)
    return module.eval()


def save_checkpoint(
    module: nn.Module,
    path: str | os.PathLike[str],
    num_players: int | None = None,
    *,
    variant: str | None = None,
    critic: Spec | None = None,
    relabel_suits: suits.RelabelSuits = True,
) -> Path:
    """Write any actor as a checkpoint, once a trial call has shown that it fits the table.

    Args:
        module: It is called as `module(observation, history)`. An `MlpActor` is saved as the built-in
            network, which needs no PyTorch; any other by its `state_dict` and its class's name.
        path: The file to write or replace, which is also returned.
        num_players: By default 2, or an `MlpActor`'s own.
        variant: "classic" or "chiamata".
        critic: A level or a checkpoint's path, whose critic is saved with it.
        relabel_suits: How the observations that it was trained on named the suits.
    """
    if not isinstance(module, nn.Module):
        raise WrongTypeError(f"the actor to save must be a torch.nn.Module, not {shown(module)}")
    if not isinstance(path, str | os.PathLike):
        raise WrongTypeError(f"the path must be text or a Path, not {shown(path)}")
    own = module.players if isinstance(module, MlpActor) else None
    players = _table_size(num_players, variant) or own or Options().num_players
    if own and own != players:
        raise wrong_table("this MlpActor", own, players)
    naming = {suits.SORTED: True, suits.REAL: False}.get(suits.as_naming(relabel_suits), "trump")
    critics_layers = [] if critic is None else _critic_of(critic, players)

    actor = CustomActor(lambda _: module, players, naming)
    actor.name = class_name(type(module))
    if (weight := next(module.parameters(), None)) is not None:
        actor.to(weight.device)
    seen = actor.see(trial_views(players))
    with _evaluating(module):
        logits = actor(seen).cpu().numpy()

    checkpoint: Checkpoint | CustomCheckpoint
    if type(module) is MlpActor and naming is True:
        with actor.blamed("is no longer the built-in network"):
            layers = module.export()
            expected = Network(layers)(seen.words).clip(min=LOWEST_LOGIT)
            if not np.allclose(expected, logits, atol=0.02 * (1 + abs(logits).max())):
                raise ValueError("its logits are not those that its layers' weights give")
        if not all((abs(array) <= np.finfo(np.float16).max).all() for layer in layers for array in layer):
            raise BriscolaError(f"the actor {actor.name} has weights that float16 cannot hold")
        checkpoint = Checkpoint(players, layers, critics_layers, {}, 0)
    else:
        checkpoint = CustomCheckpoint(players, actor.export(), critics_layers, {}, 0)
    stored.save_checkpoint(checkpoint, file := Path(path).expanduser())
    return file


def _table_size(num_players: int | None, variant: str | None) -> int | None:
    """None if neither tells it."""
    if variant is not None:
        return Options(num_players, variant=variant).num_players
    return None if num_players is None else Options.for_size(as_int(num_players, "num_players")).num_players


def _network_alone(spec: Spec) -> Recipe:
    if (recipe := as_recipe(spec)) is None or recipe.kind == "factory":
        raise WrongTypeError(f"a network is named by a level or a checkpoint's path, not {name_of(spec)}")
    return replace(recipe, effort=0, temperature=None)


def _critic_of(spec: Spec, players: int) -> list[Layer]:
    recipe = _network_alone(spec)
    is_file = recipe.kind == "checkpoint"
    lender = (
        stored.read_checkpoint(Path(recipe.source).expanduser())
        if is_file
        else checkpoint_of(recipe, players)
    )
    if lender.num_players != players:
        raise wrong_table(name_of(spec), lender.num_players, players)
    if not lender.critic:
        raise BriscolaError(f"{name_of(spec)} has no critic")
    return lender.critic


@contextlib.contextmanager
def _evaluating(module: nn.Module) -> Iterator[None]:
    """So that saving in mid-training moves no running mean, and draws no dropout."""
    modes = {part: part.training for part in module.modules()}
    try:
        with torch.no_grad():
            module.eval()
            yield
    finally:
        for part, mode in modes.items():
            part.training = mode
