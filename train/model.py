"""The actor and the critic in PyTorch. `agents.network` runs the same networks in NumPy."""

import itertools
import time
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from briscola_env.agents.networks import sparse
from briscola_env.agents.networks.checkpoint import CRITIC_OUTPUTS, Checkpoint, Layer, input_sizes
from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.engine.batch import FLOAT_TABLE, Ints, unpack, unpacking_table
from briscola_env.game.cards import NUM_ACTIONS

Weights = list[tuple[Tensor, Tensor]]

_BFLOAT16_TABLE = unpacking_table(np.int16(0x3F80))  # the bits of 1.0; NumPy has no bfloat16


class Mlp(nn.Module):
    def __init__(self, inputs: int, width: int, depth: int, outputs: int) -> None:
        super().__init__()
        sizes = itertools.pairwise([inputs, *[width] * depth, outputs])
        self.linears = [nn.Linear(*size) for size in sizes]
        self.layers = nn.ModuleList(self.linears)
        with torch.no_grad():  # start with an even policy and values near zero
            self.linears[-1].weight.mul_(0.05)
            self.linears[-1].bias.zero_()

    def weights(self, dtype: torch.dtype) -> Weights:
        """The float32 parameters in the precision of the arithmetic, for `forward`."""
        return [(layer.weight.to(dtype), layer.bias.to(dtype)) for layer in self.linears]

    def to_layers(self) -> list[Layer]:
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


class ActorCritic(nn.Module):
    """The critic also sees the other hands, and last a word that says where the league's guests sit."""

    def __init__(self, players: int, width: int, depth: int) -> None:
        super().__init__()
        self.players = players
        actor_inputs, critic_inputs = input_sizes(players)
        self.actor = Mlp(actor_inputs, width, depth, NUM_ACTIONS)
        self.critic = Mlp(critic_inputs + WORD_BITS, width, depth, CRITIC_OUTPUTS)

    def start_from(self, checkpoint: Checkpoint) -> None:
        self.actor.start_from(checkpoint.actor)
        self.critic.start_from(checkpoint.critic)

    def to_checkpoint(self, config: dict[str, object], decisions: int) -> Checkpoint:
        (first, bias), *rest = self.critic.to_layers()
        without_guests = [(first[:, :-WORD_BITS], bias), *rest]
        return Checkpoint(self.players, self.actor.to_layers(), without_guests, config, decisions)


def forward(weights: Weights, words: Ints, rows: int | None = None) -> Tensor:
    """A network's float32 outputs for observations given as words.

    A dense batch is padded to `rows`, since the CPU's bfloat16 backend compiles code for each shape.
    """
    first, *hidden, last = weights
    if first[0].is_cpu and first[0].dtype == torch.float32:
        stream: Tensor = SparseInputLayer.apply(words, *first)  # type: ignore[no-untyped-call]
    else:
        stream = functional.linear(_inputs(words, rows or len(words), first[0]), *first).relu_()
    for layer in hidden:
        stream = stream + functional.linear(stream, *layer).relu_()
    return functional.linear(stream, *last)[: len(words)].float()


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


def _inputs(words: Ints, rows: int, like: Tensor) -> Tensor:
    table, raw = (_BFLOAT16_TABLE, np.int16) if like.dtype == torch.bfloat16 else (FLOAT_TABLE, np.float32)
    inputs = np.empty((rows, like.shape[1]), raw)
    inputs[len(words) :] = 0
    unpack(words, inputs, table)
    return torch.from_numpy(inputs).view(like.dtype).to(like.device)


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
