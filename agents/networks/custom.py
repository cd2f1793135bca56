"""Actors of a user's own class, which PyTorch runs. Training and play feed them through the same code."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any, NamedTuple, NoReturn, TypeAlias, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.importing import import_named
from briscola_env.agents.networks.checkpoint import (
    ActorState,
    CustomCheckpoint,
    is_same_class,
    wrong_table,
)
from briscola_env.agents.networks.network import by_real_action
from briscola_env.encoding import suits, v1
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine import encode
from briscola_env.engine.asking import as_rows
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.game import read
from briscola_env.game.game import Game
from briscola_env.game.variants import GAMES, variant_for

ActorClass: TypeAlias = Callable[[int], nn.Module] | str
"""The class itself, or "package.module:Class"."""

LOWEST_LOGIT = -1e4
_CHUNK = 1024  # views at a time, which bounds the memory that play takes


class Seen(NamedTuple):
    """What an actor is shown, a row for each move. The observation is still packed in words."""

    words: Ints
    history: NDArray[np.int8]


def class_name(actor: ActorClass) -> str:
    if isinstance(actor, str):
        return actor
    if isinstance(actor, functools.partial):
        return class_name(actor.func)
    if not callable(actor) or isinstance(actor, nn.Module):
        raise WrongTypeError(f"the actor must be a class that takes num_players, not {_described(actor)}")
    named = actor if hasattr(actor, "__name__") else type(actor)
    return f"{named.__module__}:{named.__name__}"


class CustomActor(nn.Module):
    """A user's module. Whatever it does wrong becomes one line that names it."""

    def __init__(self, actor: ActorClass, players: int, relabel_suits: bool | str) -> None:
        super().__init__()
        self.name, self.players, self.relabel_suits = class_name(actor), players, relabel_suits
        self.naming = suits.as_naming(relabel_suits)
        with self.blamed("cannot be imported"):
            build = import_named(actor, "actor") if isinstance(actor, str) else actor
        with self.blamed("cannot be built as Class(num_players)"):
            module = build(players)
        if not isinstance(module, nn.Module):
            raise WrongTypeError(f"the actor {self.name} must be a torch.nn.Module, not {_described(module)}")
        self.module, self.has_extra_loss = module, hasattr(module, "extra_loss")
        # A spec may name an alias or a function that builds the class, and a lambda has no name at all.
        names = self.name, class_name(build), class_name(type(module))
        self._names = [name for name in names if not name.endswith("<lambda>")]
        self.register_buffer("_here", torch.empty(0), persistent=False)  # it follows the module's device

    def see(self, views: Ints) -> Seen:
        words, _, _ = encode.encode_movers(views, np.arange(len(views)), False, self.naming)
        return Seen(words, encode.histories(views, self.naming))

    def evaluator(self, _: torch.dtype) -> Callable[[Seen], Tensor]:
        """It always gets float32, whatever the trainer's precision."""
        return self

    def agent(self, name: str) -> "CustomAgent":
        return CustomAgent(name, self.eval())

    def forward(self, seen: Seen) -> Tensor:
        device = self.get_buffer("_here").device
        if len(seen.words) == 0:
            return torch.zeros(0, GAMES[self.players].NUM_ACTIONS, device=device)
        observation, history = self._inputs(seen)
        with self.blamed("cannot be called as actor(observation, history)"):
            logits = self.module(observation, history)
        shape = len(observation), GAMES[self.players].NUM_ACTIONS
        if not (isinstance(logits, Tensor) and logits.is_floating_point() and logits.shape == shape):
            raise BriscolaError(
                f"the actor {self.name} must return logits of shape {shape}, not {_described(logits)}"
            )
        if not (logits < torch.inf).all():
            raise BriscolaError(f"the actor {self.name} returned NaN or infinity")
        if torch.is_grad_enabled() and not logits.requires_grad:
            raise BriscolaError(f"the actor {self.name} cannot learn: its logits have no gradient")
        return logits.float().clamp(min=LOWEST_LOGIT)  # it may rule an action out with minus infinity

    def extra_loss(self, seen: Seen, states: Ints) -> Tensor:
        """The module's own loss for these rows, whose whole games are `states`."""
        device = self.get_buffer("_here").device
        if len(states) == 0:
            return torch.zeros((), device=device)
        state = torch.from_numpy(encode.whole_states(states, self.naming)).to(device)
        with self.blamed("cannot be called as actor.extra_loss(observation, history, state)"):
            loss = cast(Any, self.module).extra_loss(*self._inputs(seen), state)
        if not (isinstance(loss, Real) or (isinstance(loss, Tensor) and loss.numel() == 1)):
            raise BriscolaError(
                f"the actor {self.name} must return one number from extra_loss, not {_described(loss)}"
            )
        return torch.as_tensor(loss, device=device).float().reshape(())

    def _inputs(self, seen: Seen) -> tuple[Tensor, Tensor]:
        device = self.get_buffer("_here").device
        return unpacked(seen.words, device).float(), torch.from_numpy(seen.history).to(device).long()

    def export(self) -> ActorState:
        tensors = {}
        with self.blamed("cannot be saved"):
            for name, tensor in self.module.state_dict().items():
                storable = tensor.float() if tensor.dtype == torch.bfloat16 else tensor
                tensors[name] = storable.cpu().numpy().copy()
        return ActorState(self._names[0], self.relabel_suits, tensors)

    def start_from(self, state: ActorState) -> None:
        stored = state.class_name
        if not any(is_same_class(stored, name) for name in self._names):
            raise BriscolaError(
                f"the actor {self.name} does not fit a checkpoint of the class {stored}: "
                f"if that class was only renamed, add the option renamed_from={stored}"
            )
        with self.blamed(f"does not fit the checkpoint's weights, which are of {stored}"), torch.no_grad():
            tensors = {name: torch.tensor(array) for name, array in state.tensors.items()}
            if tensors.keys() - self.module.state_dict().keys():  # it may make those in its first call
                self(self.see(trial_views(self.players)))
            for name, tensor in tensors.items():
                self._make_room(name, tensor)
            self.module.load_state_dict(tensors)

    def _make_room(self, name: str, stored: Tensor) -> None:
        """Nothing can be copied into a buffer that is None or empty, or that `expand` made."""
        try:
            buffer: Tensor | None = self.module.get_buffer(name)
        except AttributeError:  # it is a parameter
            return
        path, _, attribute = name.rpartition(".")
        owner = self.module.get_submodule(path)
        if buffer is None or (not nn.parameter.is_lazy(buffer) and buffer.numel() == 0):
            setattr(owner, attribute, stored.to(self.get_buffer("_here").device))
        elif not nn.parameter.is_lazy(buffer):
            setattr(owner, attribute, buffer.contiguous())

    @contextlib.contextmanager
    def blamed(self, failure: str) -> Iterator[None]:
        try:
            yield
        except BriscolaError:
            raise
        except Exception as error:  # the traceback stays attached, for a caller in Python
            cause = " ".join(f"{type(error).__name__}: {error}".split())[:400]
            raise BriscolaError(f"the actor {self.name} {failure}: {cause}") from error


class CustomAgent(BuiltInAgent):
    """Such an actor, playing its likeliest move."""

    def __init__(self, name: str, actor: CustomActor) -> None:
        self.name, self.table_sizes, self.actor = name, (actor.players,), actor

    def checkpoint(self, players: int | None = None) -> NoReturn:
        raise BriscolaError(f"{self.name} has an actor of its own class, which only PyTorch runs")

    @torch.no_grad()
    def logits(self, views: Ints) -> Floats:
        """By real action; -inf where illegal."""
        if (players := read.players(views[0])) not in self.table_sizes:
            raise wrong_table(self.name, self.table_sizes[0], players)
        actor = self.actor
        named = [actor(actor.see(views[at : at + _CHUNK])) for at in range(0, len(views), _CHUNK)]
        _, legal, orders = encode.encode_movers(views, np.arange(len(views)), False, actor.naming)
        return by_real_action(torch.cat(named).cpu().numpy(), legal, orders)

    def act_rows(self, views: Ints) -> Ints:
        actions: Ints = self.logits(views).argmax(axis=1)
        return actions


def custom_agent(
    name: str, checkpoint: CustomCheckpoint, actor: ActorClass, renamed_from: str | None
) -> CustomAgent:
    if renamed_from:
        checkpoint = checkpoint.renamed(renamed_from, class_name(actor))
    with torch.random.fork_rng(devices=[]):  # building draws weights, which must not disturb the caller
        built = CustomActor(actor, checkpoint.num_players, checkpoint.actor.relabel_suits).eval()
        built.start_from(checkpoint.actor)
    return built.agent(name)


def trial_views(players: int) -> Ints:
    """A few rows to call an actor with."""
    games = [Game(players, variant=variant_for(players), seed=seed, dealer=0) for seed in range(3)]
    return as_rows([game.view(1) for game in games])


def unpacked(words: Ints, device: torch.device) -> Tensor:
    """A column for each bit. A GPU unpacks them itself, since the words are a twentieth of the bytes."""
    if device.type == "cpu":
        return torch.from_numpy(encode.as_floats(words))
    packed = torch.from_numpy(words).to(device)[..., None]
    return (packed >> torch.arange(v1.WORD_BITS, device=device) & 1).flatten(1)


def _described(value: Any) -> str:
    if isinstance(value, Tensor):
        return f"{str(value.dtype).removeprefix('torch.')} of shape {tuple(value.shape)}"
    return f"a {type(value).__name__}"
