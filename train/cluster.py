"""The processes that train one model together. A lone process is a cluster of one."""

import contextlib
import importlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import cloudpickle
import torch
from torch import Tensor, distributed

from briscola_env.formats.errors import BriscolaError

Shared = TypeVar("Shared")

INTERFACE = "GLOO_SOCKET_IFNAME"


class LostProcessError(BriscolaError):
    def __init__(self, cause: str = "another process of the run has stopped") -> None:
        super().__init__(f"{cause}. What was last saved is whole: continue with --resume")


@dataclass(frozen=True)
class Cluster:
    rank: int = 0
    size: int = 1

    @property
    def is_main(self) -> bool:
        """The main process alone reads and writes files."""
        return self.rank == 0

    def device(self, name: str) -> torch.device:
        if name == "cpu":
            return torch.device("cpu")
        index = int(os.environ.get("LOCAL_RANK", 0))
        require_gpus(index + 1)
        torch.cuda.set_device(index)
        return torch.device("cuda", index)

    def from_main(self, make: Callable[[], Shared] | None = None) -> Shared:
        """What `make` gives in the main process. If it refuses there, every process does."""
        if make and self.size == 1:
            return make()
        box = [b""]
        made: Shared | BriscolaError
        if make and self.is_main:
            try:
                made = make()
            except BriscolaError as error:
                made = error
            box = [cloudpickle.dumps(made)]  # unlike pickle, it can carry a class from a notebook
        with _together():
            distributed.broadcast_object_list(box, device=torch.device("cpu"))
        if not self.is_main:
            made = cloudpickle.loads(box[0])
        if isinstance(made, BriscolaError):
            raise made
        return made

    def totals(self, *numbers: int) -> list[int]:
        tensor = torch.tensor(numbers)
        if self.size > 1:
            with _together():
                distributed.all_reduce(tensor)
        return [int(total) for total in tensor]

    def average_gradients(self, parameters: Sequence[Tensor]) -> None:
        """Make them dense and equal in all processes. One that none of them has stays None."""
        for tensor in parameters:
            tensor.grad = None if tensor.grad is None else tensor.grad.to_dense()
        if self.size == 1:
            return
        used = parameters[0].new_tensor([tensor.grad is not None for tensor in parameters])
        own = [torch.zeros_like(tensor) if tensor.grad is None else tensor.grad for tensor in parameters]
        flat = torch.cat([*(gradient.ravel() for gradient in own), used]).div_(self.size)
        with _together():
            distributed.all_reduce(flat)
        anywhere = flat[-len(used) :].tolist()
        for tensor, (gradient, mean), share in zip(parameters, _laid_out(own, flat), anywhere, strict=True):
            tensor.grad = gradient.copy_(mean) if share else None

    def share_out(self, change: Callable[[Tensor], object], tensors: list[Tensor]) -> None:
        """Change in place tensors that are equal in all processes, with each doing a part of the work."""
        largest_first = sorted(tensors, key=Tensor.numel, reverse=True)
        shares = [largest_first[rank :: self.size] for rank in range(self.size)]
        for tensor in shares[self.rank]:
            change(tensor)
        if self.size == 1 or not tensors:
            return
        # One exchange for all of them, since it is the waiting that costs, more than the bytes.
        parcels = tensors[0].new_empty(self.size, sum(map(Tensor.numel, shares[0])))
        for tensor, place in _laid_out(shares[self.rank], parcels[self.rank]):
            place.copy_(tensor)
        with _together():
            distributed.all_gather(list(parcels), parcels[self.rank].clone())
        for share, parcel in zip(shares, parcels, strict=True):
            for tensor, place in _laid_out(share, parcel):
                tensor.copy_(place)


def _laid_out(tensors: list[Tensor], flat: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
    """Each tensor with its place, when they lie end to end from the start of `flat`."""
    start = 0
    for tensor in tensors:
        yield tensor, flat[start : start + tensor.numel()].view_as(tensor)
        start += tensor.numel()


def require_gpus(number: int) -> None:
    found = torch.cuda.device_count()
    if found < number:
        raise BriscolaError(
            f"the device is cuda, with a GPU for each process, but PyTorch finds {found} GPUs here"
        )


def under_torchrun() -> bool:
    return int(os.environ.get("WORLD_SIZE", 1)) > 1


@contextlib.contextmanager
def joined(**meeting: Any) -> Iterator[Cluster]:
    """Join the other processes: torchrun's, unless `meeting` tells `init_process_group` of others."""
    # An optimiser imports this. Imported later, it would keep the group's threads alive for ever, and
    # one of them can abort the process as it exits.
    importlib.import_module("torch.distributed.nn")
    with_gpus = torch.cuda.is_available() and distributed.is_nccl_available()
    try:
        distributed.init_process_group("cpu:gloo,cuda:nccl" if with_gpus else "gloo", **meeting)
    except (RuntimeError, ValueError) as error:
        interface = f", with {INTERFACE}={os.environ[INTERFACE]}" if INTERFACE in os.environ else ""
        cause = str(error).partition("\n")[0]
        raise BriscolaError(f"the run's processes cannot connect{interface}: {cause}") from error
    try:
        yield Cluster(distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()


@contextlib.contextmanager
def _together() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:  # which is all that the backends say of a broken connection
        raise LostProcessError from error
