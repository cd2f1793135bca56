"""The checkpoint file: one safetensors file of weights and metadata, with no pickle and no code."""

import json
import stat
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from briscola_env.agents.networks.variants import NETWORKS, Encoding, encoding_for, input_sizes
from briscola_env.encoding import v1
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.files import write_atomically
from briscola_env.formats.inputs import shown
from briscola_env.formats.versions import refuse_newer
from briscola_env.game.variants import CLASSIC, GAMES, table_name, table_sizes, variant_for

FORMAT = "briscola-checkpoint"
FORMAT_VERSION = 3
MASK = "never-right"
MAX_BYTES = 1 << 30

Layer = tuple[NDArray[np.float32], NDArray[np.float32]]
"""A weight of shape (outputs, inputs), and a bias."""
Tensors = dict[str, NDArray[Any]]


def wrong_table(name: str, trained_for: int, players: int) -> BriscolaError:
    wanted = players if players in table_sizes(variant_for(trained_for)) else table_name(players)
    return BriscolaError(f"{name} was trained for {table_name(trained_for)}, not {wanted}")


@dataclass(frozen=True)
class Checkpoint:
    """Our own architecture, which NumPy runs."""

    kind: ClassVar[str] = "residual-mlp"

    num_players: int
    actor: list[Layer]
    critic: list[Layer]
    """Empty if it has none."""
    config: dict[str, Any]
    decisions: int
    """How many decisions these weights were trained on, over all the runs that led to them."""
    encoding_version: int = v1.ENCODING_VERSION
    masked: bool = False
    """Whether it plays behind the mask of `never_right`."""

    @property
    def encoding(self) -> Encoding:
        return encoding_for(self.num_players, self.encoding_version)


@dataclass(frozen=True)
class ActorState:
    class_name: str
    """As "package.module:Class". It is only shown and compared: a file must not choose what is imported."""
    relabel_suits: bool | str
    tensors: Tensors
    """The module's `state_dict`."""


@dataclass(frozen=True)
class CustomCheckpoint:
    """An actor of a user's own class, with our critic or none."""

    kind: ClassVar[str] = "custom"

    num_players: int
    actor: ActorState
    critic: list[Layer]
    config: dict[str, Any]
    decisions: int
    encoding_version: int = v1.ENCODING_VERSION

    @property
    def encoding(self) -> Encoding:
        return encoding_for(self.num_players, self.encoding_version)

    def renamed(self, old: str, new: str) -> "CustomCheckpoint":
        """For the class `new`, on the user's word that it was called `old`."""
        if not is_same_class(self.actor.class_name, old):
            raise BriscolaError(f"the checkpoint's class is {self.actor.class_name}, not {old}")
        return replace(self, actor=replace(self.actor, class_name=new))


def is_same_class(stored: str, given: str) -> bool:
    """Modules are not compared: a script's `__main__:Net` is `mine:Net` once it is imported.

    A stored name that tells nothing of the class fits any.
    """
    name = stored.rpartition(":")[2]
    return name in (given.rpartition(":")[2], "<lambda>") or stored == "functools:partial"


def shape_of(layers: list[Layer]) -> dict[str, int]:
    return {"width": len(layers[0][1]), "depth": len(layers) - 1} if layers else {}


def checkpoint_bytes(checkpoint: Checkpoint | CustomCheckpoint) -> bytes:
    actor = checkpoint.actor
    if isinstance(actor, ActorState):
        about_actor: dict[str, object] = {"class": actor.class_name, "relabel_suits": actor.relabel_suits}
        tensors = {f"actor.{name}": array for name, array in actor.tensors.items()}
    else:
        about_actor, tensors = {"actor": shape_of(actor)}, _named_layers("actor", actor)
    architecture = {"kind": checkpoint.kind, **about_actor, "critic": shape_of(checkpoint.critic) or None}
    metadata = {
        "format": FORMAT,
        "format_version": str(_oldest_version_for(checkpoint)),
        "encoding_version": str(checkpoint.encoding_version),
        "table_sizes": json.dumps([checkpoint.num_players]),
        "architecture": json.dumps(architecture),
        "config": json.dumps(checkpoint.config),
        "decisions": str(checkpoint.decisions),
        **NETWORKS[variant_for(checkpoint.num_players)].metadata,
    }
    if isinstance(checkpoint, Checkpoint) and checkpoint.masked:
        metadata["mask"] = MASK
    return _in_order(safetensors.numpy.save(tensors | _named_layers("critic", checkpoint.critic), metadata))


def _oldest_version_for(checkpoint: Checkpoint | CustomCheckpoint) -> int:
    """So an older package opens all that it can, and asks for an upgrade for the rest."""
    if isinstance(checkpoint, Checkpoint) and checkpoint.masked:
        return 3
    has_real_suits = isinstance(checkpoint, CustomCheckpoint) and not checkpoint.actor.relabel_suits
    oldest = NETWORKS[variant_for(checkpoint.num_players)].oldest_format
    return oldest if checkpoint.critic and not has_real_suits else 2


def _in_order(data: bytes) -> bytes:
    """safetensors writes the metadata in a new order each time, which would change the file's hash."""
    end = 8 + int.from_bytes(data[:8], "little")
    header = json.dumps(json.loads(data[8:end]), sort_keys=True, separators=(",", ":")).encode()
    header += b" " * (-len(header) % 8)  # the tensors stay aligned
    return len(header).to_bytes(8, "little") + header + data[end:]


def save_checkpoint(checkpoint: Checkpoint | CustomCheckpoint, path: Path) -> None:
    if len(data := checkpoint_bytes(checkpoint)) > MAX_BYTES:
        raise BriscolaError(f"{path} would be larger than the limit of {MAX_BYTES:,} bytes for a checkpoint")
    write_atomically(path, data)


def load_checkpoint(path: Path) -> Checkpoint:
    """For whatever runs our own architecture alone."""
    checkpoint = read_checkpoint(path)
    if isinstance(checkpoint, CustomCheckpoint):
        needed = checkpoint.actor.class_name
        raise BriscolaError(
            f"{path} has an actor of the class {needed}, so it cannot be exported. "
            f"To play it, name the class: {path}:actor={needed}"
        )
    return checkpoint


def read_checkpoint(path: Path) -> Checkpoint | CustomCheckpoint:
    try:
        status = path.stat()  # from Python 3.14 on, `is_file` hides why a path cannot be reached
        if not stat.S_ISREG(status.st_mode):
            raise BriscolaError(f"the checkpoint {path} is not a file")
        if status.st_size > MAX_BYTES:
            raise BriscolaError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes for a checkpoint")
        with safetensors.safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            _check_that_we_read(path, metadata)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
        return _assemble(metadata, tensors)
    except BriscolaError:
        raise
    except (FileNotFoundError, NotADirectoryError):
        raise BriscolaError(f"the checkpoint {path} does not exist") from None
    except OSError as error:
        raise BriscolaError(f"cannot read the checkpoint {path}: {error.strerror or error}") from None
    except safetensors.SafetensorError as error:
        raise BriscolaError(f"{path} is truncated, or is not a safetensors file ({error})") from None
    except KeyError as error:
        raise BriscolaError(f"the checkpoint {path} is damaged: it lacks {error}") from None
    except (TypeError, ValueError, RecursionError) as error:
        raise BriscolaError(f"the checkpoint {path} is damaged: {error}") from None


def _check_that_we_read(path: Path, metadata: dict[str, str]) -> None:
    if metadata.get("format") != FORMAT:
        raise BriscolaError(f"{path} is a safetensors file, but not a Briscola checkpoint")
    networks = NETWORKS.get(metadata.get("variant", CLASSIC))
    if networks is None:
        raise BriscolaError(f"{path} is for the variant {shown(metadata['variant'])}: upgrade briscola-env")
    for key, newest in (("format_version", FORMAT_VERSION), ("encoding_version", max(networks.encodings))):
        version = int(metadata[key])
        if version < 1:
            raise ValueError(f"its {key} is {version}")
        refuse_newer(str(path), version, newest, key)
    kind = json.loads(metadata["architecture"])["kind"]
    if kind not in _KINDS:
        raise BriscolaError(
            f"{path} has the architecture {shown(kind)}, and this package knows only "
            f"{' and '.join(_KINDS)}: upgrade briscola-env"
        )


def _assemble(metadata: dict[str, str], tensors: Tensors) -> Checkpoint | CustomCheckpoint:
    sizes, architecture = json.loads(metadata["table_sizes"]), json.loads(metadata["architecture"])
    if sizes not in [[players] for players in table_sizes(metadata.get("variant", CLASSIC))]:
        raise ValueError(f"its table sizes are {sizes}")
    players, encoding_version = int(sizes[0]), int(metadata["encoding_version"])
    actor_inputs, critic_inputs = input_sizes(players, encoding_version)
    critic_outputs = encoding_for(players, encoding_version).critic_outputs
    holder, read_actor = _KINDS[architecture["kind"]]
    critic = architecture.get("critic")
    checkpoint = holder(
        players,
        read_actor(architecture, tensors, actor_inputs, GAMES[players].NUM_ACTIONS),
        _layers(tensors, "critic", critic_inputs, critic_outputs, **critic) if critic else [],
        dict(json.loads(metadata["config"])),
        int(metadata["decisions"]),
        encoding_version,
    )
    if "mask" not in metadata:
        return checkpoint
    if metadata["mask"] != MASK or not isinstance(checkpoint, Checkpoint):
        raise ValueError(f"it cannot have the mask {shown(metadata['mask'])}")
    return replace(checkpoint, masked=True)


def _actor_layers(architecture: dict[str, Any], tensors: Tensors, inputs: int, outputs: int) -> list[Layer]:
    return _layers(tensors, "actor", inputs, outputs, **architecture["actor"])


def _actor_state(architecture: dict[str, Any], tensors: Tensors, *_: int) -> ActorState:
    class_name, relabel_suits = architecture["class"], architecture["relabel_suits"]
    if not (isinstance(class_name, str) and class_name.isprintable()):
        raise ValueError(f"its class is {shown(class_name)}")
    if not isinstance(relabel_suits, bool) and relabel_suits != "trump":
        raise ValueError(f"its relabel_suits is {shown(relabel_suits)}")
    own = {name.removeprefix("actor."): array for name, array in tensors.items() if name.startswith("actor.")}
    return ActorState(class_name, relabel_suits, own)


# For each kind of architecture: the class that holds it, and the function that reads its actor.
_KINDS: dict[str, tuple[type[Checkpoint | CustomCheckpoint], Callable[..., Any]]] = {
    Checkpoint.kind: (Checkpoint, _actor_layers),
    CustomCheckpoint.kind: (CustomCheckpoint, _actor_state),
}


def _named_layers(network: str, layers: list[Layer]) -> Tensors:
    return {
        f"{network}.{index}.{part}": np.ascontiguousarray(array, np.float16)
        for index, layer in enumerate(layers)
        for part, array in zip(("weight", "bias"), layer, strict=True)
    }


def _layers(tensors: Tensors, network: str, inputs: int, outputs: int, width: int, depth: int) -> list[Layer]:
    if depth < 1:
        raise ValueError(f"its {network} has depth {depth}")
    layers = []
    for index in range(depth + 1):
        weight, bias = (
            tensors[f"{network}.{index}.{part}"].astype(np.float32) for part in ("weight", "bias")
        )
        shape = (outputs if index == depth else width, width if index else inputs)
        if weight.shape != shape or bias.shape != shape[:1]:
            raise ValueError(f"layer {index} of its {network} does not have the shape {shape}")
        if not (np.isfinite(weight).all() and np.isfinite(bias).all()):
            raise ValueError(f"layer {index} of its {network} holds numbers that are not finite")
        layers.append((weight, bias))
    return layers
