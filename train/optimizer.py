"""Muon for the hidden matrices and Adam for the rest.

PyTorch's own Muon always orthogonalises in bfloat16, which crawls on processors without it.
"""

import torch
from torch import Tensor, nn

from briscola_env.game.variants import GAMES
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import Config
from briscola_env.train.model import Mlp

MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
_LINEAR_MAPS = (nn.Linear, nn.Conv1d, nn.Conv2d, nn.RNNBase, nn.RNNCellBase, nn.MultiheadAttention)
_NARROWEST = 8  # a layer with fewer outputs is taken for a head


class Optimizer:
    def __init__(self, model: nn.Module, config: Config, dtype: torch.dtype, cluster: Cluster) -> None:
        self._config, self._dtype, self._cluster = config, dtype, cluster
        self._parameters = [tensor for tensor in model.parameters() if tensor.requires_grad]
        hidden = hidden_matrices(model, GAMES[config.players].NUM_ACTIONS)
        self._matrices = [tensor for tensor in self._parameters if tensor in hidden]
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices]
        rest = [tensor for tensor in self._parameters if tensor not in hidden]
        self._adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)
        for tensor in rest:  # Adam would make these at its first step, but a resumed run fills them before
            self._adam.state[tensor] = {
                "step": tensor.new_zeros((), dtype=torch.float32),
                "exp_avg": torch.zeros_like(tensor),
                "exp_avg_sq": torch.zeros_like(tensor),
            }

    def state(self) -> dict[str, Tensor]:
        """The live tensors: copy into them to restore."""
        tensors = {f"muon.{index}": momentum for index, momentum in enumerate(self._momenta)}
        for index, moments in enumerate(self._adam.state.values()):
            tensors |= {f"adam.{index}.{name}": tensor for name, tensor in moments.items()}
        return tensors

    @torch.no_grad()
    def step(self, scale: float) -> None:
        """Apply the processes' mean gradients, with the learning rates times `scale`, and clear them.

        A weight with no gradient stays as it is.
        """
        self._cluster.average_gradients(self._parameters)
        matrices, directions = [], []
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            gradient, matrix.grad = matrix.grad, None
            if gradient is not None:
                momentum.lerp_(gradient, 1 - MOMENTUM)
                matrices.append(matrix)
                directions.append(gradient.lerp(momentum, MOMENTUM).flatten(1).contiguous())
        self._cluster.share_out(lambda matrix: matrix.copy_(_orthogonalise(matrix, self._dtype)), directions)
        rate = scale * self._config.learning_rate
        for matrix, direction in zip(matrices, directions, strict=True):
            matrix.mul_(1 - rate * self._config.weight_decay).add_(direction.view_as(matrix), alpha=-rate)
        self._adam.param_groups[0]["lr"] = scale * self._config.adam_learning_rate
        self._adam.step()
        self._adam.zero_grad()


def hidden_matrices(module: nn.Module, actions: int) -> set[Tensor]:
    """The weights between layers. Embeddings, norms, biases and heads do badly when orthogonalised."""
    if isinstance(module, Mlp):
        known, others = {layer.weight for layer in module.linears[:-1]}, set(module.children())
        return known.union(*(hidden_matrices(child, actions) for child in others - {module.layers}))
    own = module.named_parameters(recurse=False) if isinstance(module, _LINEAR_MAPS) else ()
    matrices: set[Tensor] = {
        tensor
        for name, tensor in own
        if "weight" in name and tensor.ndim >= 2 and _NARROWEST <= len(tensor) != actions
    }
    return matrices.union(*(hidden_matrices(child, actions) for child in module.children()))


def _orthogonalise(matrix: Tensor, dtype: torch.dtype) -> Tensor:
    """Bring all singular values near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalise(matrix.T, dtype).T
    a, b, c = _NEWTON_SCHULZ
    x: Tensor = (matrix / (matrix.norm() + 1e-12)).to(dtype)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x
