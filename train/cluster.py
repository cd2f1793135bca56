"""The processes that train one model together under torchrun. A lone process is a cluster of one."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor, distributed

from briscola_env.formats.errors import BriscolaError

Shared = TypeVar("Shared")


@dataclass(frozen=True)
class Cluster:
    rank: int = 0
    size: int = 1

    @property
    def is_main(self) -> bool:
        """The main process alone reads and writes the run's files."""
        return self.rank == 0

    def device(self, name: str) -> torch.device:
        if name == "cpu":
            return torch.device("cpu")
        index = int(os.environ.get("LOCAL_RANK", 0))
        if index >= torch.cuda.device_count():
            raise BriscolaError(
                f"the device is cuda, but PyTorch finds {torch.cuda.device_count()} GPUs here"
            )
        torch.cuda.set_device(index)
        return torch.device("cuda", index)

    def from_main(self, value: Shared | None) -> Shared:
        box = [value]
        if self.size > 1:
            distributed.broadcast_object_list(box, device=torch.device("cpu"))
        assert box[0] is not None
        return box[0]

    def totals(self, *numbers: int) -> list[int]:
        tensor = torch.tensor(numbers)
        if self.size > 1:
            distributed.all_reduce(tensor)
        return [int(total) for total in tensor]

    def average_gradients(self, parameters: Iterable[Tensor]) -> None:
        if self.size == 1:
            return
        gradients = [parameter.grad for parameter in parameters if parameter.grad is not None]
        flat = torch.cat([gradient.ravel() for gradient in gradients]).div_(self.size)
        distributed.all_reduce(flat)
        means = torch.split(flat, [gradient.numel() for gradient in gradients])
        for gradient, mean in zip(gradients, means, strict=True):
            gradient.copy_(mean.view_as(gradient))

    def share_out(self, change: Callable[[Tensor], object], tensors: list[Tensor]) -> None:
        """Change in place tensors that are equal in all processes, with each doing a part of the work."""
        largest_first = sorted(tensors, key=Tensor.numel, reverse=True)
        for tensor in largest_first[self.rank :: self.size]:
            change(tensor)
        if self.size > 1:
            for index, tensor in enumerate(largest_first):
                distributed.broadcast(tensor, index % self.size)


@contextlib.contextmanager
def joined() -> Iterator[Cluster]:
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        yield Cluster()
        return
    with_gpus = torch.cuda.is_available() and distributed.is_nccl_available()
    distributed.init_process_group("cpu:gloo,cuda:nccl" if with_gpus else "gloo")
    try:
        yield Cluster(distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
