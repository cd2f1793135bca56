"""The actor and the critic in PyTorch. `agents.networks.network` runs the same networks in NumPy."""

import itertools
import time
from collections.abc import Callable, Mapping
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from briscola_env.agents.networks import sparse
from briscola_env.agents.networks.checkpoint import Checkpoint, CustomCheckpoint, Layer
from briscola_env.agents.networks.custom import CustomActor, Seen, unpacked
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.networks.variants import encoding_for, input_sizes
from briscola_env.encoding import suits
from briscola_env.encoding.arrays import Ints
from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.engine.encode import encode_movers, spread
from briscola_env.game.variants import GAMES, has_partners
from briscola_env.train.config import Config

Weights = list[tuple[Tensor, Tensor]]

_BFLOAT16_ONE = 0x3F80  # as bits, since NumPy has no bfloat16
_ROWS_MULTIPLE = 64  # the CPU's bfloat16 backend compiles code for each shape, so batches are padded


class Layers(nn.Sequential):
    """Each is called as a module, so that its hooks fire. The trainer takes the quicker `Mlp.reader`."""

    def forward(self, inputs: Tensor) -> Tensor:
        first, *hidden, last = self
        stream = first(inputs).relu()
        for layer in hidden:
            stream = stream + layer(stream).relu()
        outputs: Tensor = last(stream)
        return outputs


class Mlp(nn.Module):
    def __init__(self, inputs: int, width: int, depth: int, outputs: int) -> None:
        super().__init__()
        sizes = itertools.pairwise([inputs, *[width] * depth, outputs])
        self.layers = Layers(*[nn.Linear(*size) for size in sizes])
        with torch.no_grad():  # start with an even policy and values near zero
            self.linears[-1].weight.mul_(0.05)
            self.linears[-1].bias.zero_()

    @property
    def linears(self) -> list[nn.Linear]:
        return cast(list[nn.Linear], list(self.layers))

    def weights(self, dtype: torch.dtype) -> Weights:
        """The float32 parameters in the precision of the arithmetic."""
        return [(layer.weight.to(dtype), layer.bias.to(dtype)) for layer in self.linears]

    def reader(self, dtype: torch.dtype) -> Callable[[Ints], Tensor]:
        """A function from observations, as words, to float32 outputs. It serves until the weights change."""
        first, *rest = self.weights(dtype)
        return lambda words: _upper_layers(rest, _input_layer(words, *first))[: len(words)].float()

    def export(self) -> list[Layer]:
        return [(_array(layer.weight), _array(layer.bias)) for layer in self.linears]

    @torch.no_grad()
    def start_from(self, layers: list[Layer]) -> None:
        """Compute what `layers` do. This network may be wider, deeper or have more inputs."""
        *kept, last = self.linears
        width = len(layers[0][1])
        for added in kept[len(layers) - 1 :]:  # not zero, or its rectifiers would pass no gradient
            added.weight.mul_(1e-4)
            added.bias.zero_()
        for layer, (weight, bias) in [*zip(kept, layers[:-1], strict=False), (last, layers[-1])]:
            rows = slice(None) if layer is last else slice(width)
            layer.weight[rows] = 0
            layer.weight[rows, : weight.shape[1]] = torch.from_numpy(weight)
            layer.bias[rows] = torch.from_numpy(bias)


class MlpActor(Mlp):
    """The built-in actor. It ignores the history: the observation holds the last three tricks."""

    naming = suits.SORTED

    def __init__(self, num_players: int, width: int = Config.width, depth: int = Config.depth) -> None:
        super().__init__(input_sizes(num_players)[0], width, depth, GAMES[num_players].NUM_ACTIONS)
        self.players = num_players

    def forward(self, observation: Tensor, history: Tensor | None = None) -> Tensor:
        if has_partners(self.players) and observation.shape[-1] == input_sizes(self.players)[0] + WORD_BITS:
            observation = observation[..., :-WORD_BITS]  # the cards that a partner shows
        logits: Tensor = self.layers(observation.to(next(self.parameters()).dtype))
        return logits

    # The rest is what the trainer asks of a `CustomActor` too. It computes `forward` without unpacking.

    def see(self, views: Ints) -> Seen:
        words, _, _ = encode_movers(views, np.arange(len(views)), False)
        return Seen(words, np.empty((len(views), 0), np.int8))

    def evaluator(self, dtype: torch.dtype) -> Callable[[Seen], Tensor]:
        read = self.reader(dtype)
        return lambda seen: read(seen.words)

    def agent(self, name: str) -> NetworkAgent:
        return NetworkAgent(name, Checkpoint(self.players, self.export(), [], {}, 0))


Actor = MlpActor | CustomActor


class ActorCritic(nn.Module):
    """The critic also sees the other hands, and last a word that says where the fixed players sit."""

    def __init__(self, actor: Actor, width: int, depth: int) -> None:
        super().__init__()
        self.actor = actor
        inputs, outputs = input_sizes(actor.players)[1], encoding_for(actor.players).critic_outputs
        self.critic = Mlp(inputs + WORD_BITS, width, depth, outputs)

    def start_from(self, checkpoint: Checkpoint | CustomCheckpoint) -> None:
        self.actor.start_from(checkpoint.actor)  # type: ignore[arg-type]  # the plan has matched their kinds
        if checkpoint.critic:
            self.critic.start_from(checkpoint.critic)

    def to_checkpoint(self, config: dict[str, object], decisions: int) -> Checkpoint | CustomCheckpoint:
        (first, bias), *rest = self.critic.export()
        without_seats = [(first[:, :-WORD_BITS], bias), *rest]
        if isinstance(self.actor, CustomActor):
            return CustomCheckpoint(self.actor.players, self.actor.export(), without_seats, config, decisions)
        return Checkpoint(self.actor.players, self.actor.export(), without_seats, config, decisions)


@torch.no_grad()
def fill(module: nn.Module, tensors: Mapping[str, Tensor], device: torch.device) -> None:
    """Set weights and buffers by name. A name that the module has no place for is an `AttributeError`.

    Unlike `load_state_dict`, it also takes a buffer that is expanded, or that has not been filled yet.
    """
    live = dict(module.named_buffers()) | module.state_dict()
    alike = {name for name in live if name in tensors and live[name].shape == tensors[name].shape}
    copied = {name for name in alike if 0 not in live[name].stride()}
    for name in copied:
        live[name].copy_(tensors[name])
    for name in tensors.keys() - copied:
        value = tensors[name].to(device, copy=True)
        if not (name in alike and live[name].equal(value)):  # else it may be a view, and should stay one
            module.get_buffer(name)
            owner, _, buffer = name.rpartition(".")
            setattr(module.get_submodule(owner), buffer, value)


def _input_layer(words: Ints, weight: Tensor, bias: Tensor) -> Tensor:
    if not weight.is_cpu:
        inputs = unpacked(words, weight.device)[:, : weight.shape[1]].to(weight.dtype)
    elif weight.dtype == torch.bfloat16:
        bits = np.zeros((len(words) + -len(words) % _ROWS_MULTIPLE, weight.shape[1]), np.int16)
        spread(words, bits)
        inputs = torch.from_numpy(bits).mul_(_BFLOAT16_ONE).view(torch.bfloat16)
    else:
        stream: Tensor = SparseInputLayer.apply(words, weight, bias)  # type: ignore[no-untyped-call]
        return stream
    return functional.linear(inputs, weight, bias).relu_()


def _upper_layers(weights: Weights, stream: Tensor) -> Tensor:
    *hidden, last = weights
    for layer in hidden:
        stream = stream + functional.linear(stream, *layer).relu_()
    return functional.linear(stream, *last)


class SparseInputLayer(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, words: Ints, weight: Tensor, bias: Tensor) -> Tensor:
        by_input = weight.detach().T.contiguous().numpy()
        stream = torch.from_numpy(sparse.input_layer(words, by_input, bias.detach().numpy()))
        context.words, context.inputs = words, len(by_input)
        context.save_for_backward(stream)
        return stream

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor, Tensor]:
        passed = torch.ops.aten.threshold_backward(*gradients, *context.saved_tensors, 0).contiguous()
        by_input = sparse.weight_gradient(context.words, passed.numpy(), context.inputs)
        return None, torch.from_numpy(by_input).T, passed.sum(0)


def _array(parameter: Tensor) -> np.ndarray:
    return parameter.detach().cpu().numpy().copy()


def matmul_rate(dtype: torch.dtype, device: torch.device, size: int = 256, repeats: int = 5) -> float:
    """The best rate of a bare matrix product, in floating-point operations a second."""
    left, right = (torch.ones(rows, size, dtype=dtype, device=device) for rows in (4 * size, size))
    best = float("inf")
    for _ in range(repeats):
        began = time.perf_counter()
        (left @ right)[0, 0].item()
        best = min(best, time.perf_counter() - began)
    return 8 * size**3 / best


def choose_precision(name: str, device: torch.device) -> torch.dtype:
    """bfloat16 is five times faster than float32 on some processors, and sixty times slower on others."""
    if name != "auto":
        return torch.bfloat16 if name == "bfloat16" else torch.float32
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32
    faster = matmul_rate(torch.bfloat16, device) > 1.3 * matmul_rate(torch.float32, device)
    return torch.bfloat16 if faster else torch.float32
