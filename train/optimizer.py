"""Muon for the hidden matrices and Adam for the rest.

PyTorch's own Muon always orthogonalises in bfloat16, which crawls on processors without it.
"""

import torch
from torch import Tensor

from briscola_env.train.cluster import Cluster
from briscola_env.train.config import Config
from briscola_env.train.model import ActorCritic

MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class Optimizer:
    def __init__(self, model: ActorCritic, config: Config, dtype: torch.dtype, cluster: Cluster) -> None:
        self._config, self._dtype, self._cluster = config, dtype, cluster
        self._matrices = [layer.weight for mlp in (model.actor, model.critic) for layer in mlp.linears[:-1]]
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices]
        rest = [tensor for tensor in model.parameters() if all(tensor is not m for m in self._matrices)]
        self._adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)
        for tensor in rest:  # Adam would make these at its first step, but a resumed run fills them before
            self._adam.state[tensor] = {
                "step": tensor.new_zeros(()),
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
        """Apply the gradients, with the learning rates times `scale`, and clear them."""
        directions = []
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 1 - MOMENTUM)
            directions.append(matrix.grad.lerp(momentum, MOMENTUM).contiguous())
            matrix.grad = None
        self._cluster.share_out(lambda matrix: matrix.copy_(_orthogonalise(matrix, self._dtype)), directions)
        rate = scale * self._config.learning_rate
        for matrix, direction in zip(self._matrices, directions, strict=True):
            matrix.mul_(1 - rate * self._config.weight_decay).add_(direction, alpha=-rate)
        self._adam.param_groups[0]["lr"] = scale * self._config.adam_learning_rate
        self._adam.step()
        self._adam.zero_grad()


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
