"""Networks in and out: between checkpoints and plain PyTorch modules."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel

from briscola_env.agents.networks import checkpoint as stored
from briscola_env.agents.networks.checkpoint import Checkpoint, CustomCheckpoint, Layer, shape_of, wrong_table
from briscola_env.agents.networks.custom import ActorClass, CustomActor, CustomAgent, class_name, custom_agent
from briscola_env.agents.registry import Spec, as_recipe, check_table_size, checkpoint_of, load, name_of
from briscola_env.agents.seeding import global_generators_seeded
from briscola_env.agents.specs import Recipe
from briscola_env.encoding import suits
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.asking import choose
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import new_streams
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_int, shown
from briscola_env.game.options import Options
from briscola_env.train.model import MlpActor
from briscola_env.train.suit_order import SortingActor, TrainedOn

_TRAINED_ON = "_briscola_trained_on"  # an attribute of a loaded module, so that its copies have it too
_WRAPPERS = (nn.DataParallel, nn.parallel.DistributedDataParallel, AveragedModel)
_TRIAL_HANDS = 24


def load_actor(
    spec: Spec,
    num_players: int | None = None,
    *,
    variant: str | None = None,
    actor: ActorClass | None = None,
    renamed_from: str | None = None,
) -> nn.Module:
    """A new module with the weights of a level, by default for two players, or of a checkpoint's path.

    It is an `MlpActor`, which takes observations of any `relabel_suits`. Or else it is of the checkpoint's
    own class, which is named as for `load`, and refuses suits that are not as it learnt them.
    """
    players, recipe = _table_size(num_players, variant), _network_alone(spec)
    agent = load(recipe, actor=actor, renamed_from=renamed_from)
    if isinstance(agent, CustomAgent):
        check_table_size(agent, players or agent.actor.players)
        trained_on = TrainedOn(agent.actor.players, agent.actor.relabel_suits)
        agent.actor.module.register_forward_pre_hook(trained_on)
        setattr(agent.actor.module, _TRAINED_ON, trained_on)
        return agent.actor.module
    checkpoint = checkpoint_of(agent, players)
    with torch.random.fork_rng(devices=[]):  # building draws weights, which must not disturb the caller
        module = SortingActor(checkpoint.num_players, **shape_of(checkpoint.actor))
    module.start_from(checkpoint.actor)
    module.masked = checkpoint.masked
    return module.eval()


def save_checkpoint(
    module: nn.Module,
    path: str | os.PathLike[str],
    num_players: int | None = None,
    *,
    variant: str | None = None,
    critic: Spec | None = None,
    relabel_suits: suits.RelabelSuits | None = None,
    actor: ActorClass | None = None,
) -> Path:
    """Write any actor as a checkpoint, once a trial has shown that the checkpoint plays as it does.

    Args:
        module: It is called as `module(observation, history)`. An `MlpActor` is saved as the built-in
            network, which needs no PyTorch; any other by its `state_dict` and its class's name.
        path: The file to write or replace, which is also returned.
        num_players: By default 2, or what it was built or loaded for.
        variant: "classic" or "chiamata".
        critic: A level or a checkpoint's path, whose critic is saved with it.
        relabel_suits: How the observations that it was trained on named the suits. By default True, or
            what it was loaded with.
        actor: What builds it when it is loaded, if that is not its class called with `num_players`.
    """
    if not isinstance(module, nn.Module):
        raise WrongTypeError(f"the actor to save must be a torch.nn.Module, not {shown(module)}")
    if not isinstance(path, str | os.PathLike):
        raise WrongTypeError(f"the path must be text or a Path, not {shown(path)}")
    module = _unwrapped(module)
    own = module.players if isinstance(module, MlpActor) else None
    known = getattr(module, _TRAINED_ON, TrainedOn(own or Options().num_players, True))
    players = _table_size(num_players, variant) or known.players
    if own and own != players:
        raise wrong_table("this MlpActor", own, players)
    naming = suits.as_naming(known.relabel_suits if relabel_suits is None else relabel_suits)
    critics_layers = [] if critic is None else _critic_of(critic, players)

    checkpoint: Checkpoint | CustomCheckpoint
    if type(module) is SortingActor or (type(module) is MlpActor and naming == suits.SORTED):
        masked = isinstance(module, SortingActor) and module.masked
        checkpoint = Checkpoint(players, _checked_layers(module), critics_layers, {}, 0, masked=masked)
    else:
        tried = _as_actor(module, players, {suits.SORTED: True, suits.REAL: False}.get(naming, "trump"))
        logits = _trial(tried)  # this also gives lazy layers their weights
        checkpoint = CustomCheckpoint(players, tried.export(), critics_layers, {}, 0)
        _check_that_it_loads(checkpoint, actor or type(module), logits)
    stored.save_checkpoint(checkpoint, file := Path(path).expanduser())
    return file


def _unwrapped(module: nn.Module) -> nn.Module:
    """The actor within `torch.compile` and the like, unless a hook on the wrapper may change its moves."""
    inner = module.module if type(module) in _WRAPPERS else getattr(module, "_orig_mod", None)
    has_hooks = module._forward_hooks or module._forward_pre_hooks
    return _unwrapped(inner) if isinstance(inner, nn.Module) and not has_hooks else module


def _checked_layers(module: MlpActor) -> list[Layer]:
    """Its weights, if the built-in network computes the same from them."""
    tried = _as_actor(module, module.players, True)
    logits, weight = _trial(tried), next(module.parameters())
    with tried.blamed("is no longer the built-in network"), torch.random.fork_rng(devices=[]):
        plain = MlpActor(module.players, len(module.linears[0].bias), len(module.linears) - 1)
        for own, theirs in zip(plain.linears, module.linears, strict=True):
            own.load_state_dict({"weight": theirs.weight, "bias": theirs.bias})
        layers = plain.export()
        if not _alike(logits, _trial(_as_actor(plain.to(weight), module.players, True))):
            raise ValueError("its logits are not those that its layers' weights give")
        # A unit that seldom fires may not have shown in those.
        for number, (own, theirs) in enumerate(zip(plain.linears, module.linears, strict=True)):
            inputs = torch.ones(1, own.in_features).to(weight)
            if not _alike(own(inputs), theirs(inputs)):
                raise ValueError(f"layer {number} does not give what its weights do")
    if not all((abs(array) <= np.finfo(np.float16).max).all() for layer in layers for array in layer):
        raise BriscolaError(f"the actor {tried.name} has weights that float16 cannot hold")
    return layers


def _check_that_it_loads(checkpoint: CustomCheckpoint, actor: ActorClass, logits: Tensor) -> None:
    name = checkpoint.actor.class_name
    try:
        again = _trial(custom_agent(name, checkpoint, actor, None).actor.to(logits.device))
    except BriscolaError as error:
        raise BriscolaError(
            f"it is not saved, since it would not load: {error}. If it is built in another way, give that "
            "as actor="
        ) from error
    if not _alike(logits, again):
        raise BriscolaError(
            f"the actor {name} is not saved, since it would play otherwise once loaded: a hook, or "
            "something else that is not in its state_dict, changes its logits"
        )


def _as_actor(module: nn.Module, players: int, relabel_suits: bool | str) -> CustomActor:
    actor = CustomActor(lambda _: module, players, relabel_suits)
    actor.name = class_name(type(module))
    weight = next(module.parameters(), None)
    return actor if weight is None else actor.to(weight.device)


def _trial(actor: CustomActor) -> Tensor:
    """Its logits at every move of some random hands, with the same draws if it makes any."""
    games, bot = RawBatch(Options.for_size(actor.players), new_streams(0, _TRIAL_HANDS)), load("random-v1", 0)
    views: list[Ints] = []
    while len(rows := np.flatnonzero(games.turn >= 0)):
        views.append(games.view_rows(rows))
        games.play(rows, choose(bot, "random", views[-1]))
    with _evaluating(actor.module), global_generators_seeded(0):
        logits: Tensor = actor(actor.see(np.concatenate(views)))
    return logits


def _alike(logits: Tensor, others: Tensor) -> bool:
    return torch.allclose(logits, others, rtol=1e-4, atol=1e-4)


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
    lender = stored.read_checkpoint(recipe.path) if is_file else checkpoint_of(recipe, players)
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
