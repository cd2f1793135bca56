"""The checkpoint file: one safetensors file of weights and metadata, with no pickle and no code."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from briscola_env.encoding.v1 import ENCODING_VERSION, WORD_BITS, observation_words
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.files import write_atomically
from briscola_env.game.cards import NUM_ACTIONS

FORMAT = "briscola-checkpoint"
FORMAT_VERSION = 1
ARCHITECTURE = "residual-mlp"
CRITIC_OUTPUTS = 2  # for the mover's side: the result in [-1, 1], and the lead still to come over 60
MAX_BYTES = 1 << 30

Layer = tuple[NDArray[np.float32], NDArray[np.float32]]
"""A weight of shape (outputs, inputs), and a bias."""


@dataclass(frozen=True)
class Checkpoint:
    num_players: int
    actor: list[Layer]
    critic: list[Layer]
    config: dict[str, Any]
    decisions: int
    """How many decisions these weights were trained on, over all the runs that led to them."""


def input_sizes(players: int) -> tuple[int, int]:
    """The widths of the actor's and of the critic's input, which adds the other hands."""
    seen = observation_words(players)
    return WORD_BITS * seen, WORD_BITS * (seen + players - 1)


def save_checkpoint(checkpoint: Checkpoint, path: Path) -> None:
    networks = {"actor": checkpoint.actor, "critic": checkpoint.critic}
    tensors = {
        f"{network}.{index}.{part}": np.ascontiguousarray(array, np.float16)
        for network, layers in networks.items()
        for index, layer in enumerate(layers)
        for part, array in zip(("weight", "bias"), layer, strict=True)
    }
    shapes = {
        name: {"width": len(layers[0][1]), "depth": len(layers) - 1} for name, layers in networks.items()
    }
    metadata = {
        "format": FORMAT,
        "format_version": str(FORMAT_VERSION),
        "encoding_version": str(ENCODING_VERSION),
        "table_sizes": json.dumps([checkpoint.num_players]),
        "architecture": json.dumps({"kind": ARCHITECTURE, **shapes}),
        "config": json.dumps(checkpoint.config),
        "decisions": str(checkpoint.decisions),
    }
    write_atomically(path, safetensors.numpy.save(tensors, metadata))


def load_checkpoint(path: Path) -> Checkpoint:
    try:
        if not path.is_file():
            raise BriscolaError(
                f"the checkpoint {path} {'is not a file' if path.exists() else 'does not exist'}"
            )
        if path.stat().st_size > MAX_BYTES:
            raise BriscolaError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes for a checkpoint")
        with safetensors.safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            _check_versions(path, metadata)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
        return _assemble(metadata, tensors)
    except BriscolaError:
        raise
    except OSError as error:
        raise BriscolaError(f"cannot read the checkpoint {path}: {error.strerror or error}") from None
    except safetensors.SafetensorError as error:
        raise BriscolaError(f"{path} is truncated, or is not a safetensors file ({error})") from None
    except KeyError as error:
        raise BriscolaError(f"the checkpoint {path} is damaged: it lacks {error}") from None
    except (TypeError, ValueError, RecursionError) as error:
        raise BriscolaError(f"the checkpoint {path} is damaged: {error}") from None


def _check_versions(path: Path, metadata: dict[str, str]) -> None:
    if metadata.get("format") != FORMAT:
        raise BriscolaError(f"{path} is a safetensors file, but not a Briscola checkpoint")
    for key, newest in (("format_version", FORMAT_VERSION), ("encoding_version", ENCODING_VERSION)):
        version = int(metadata[key])
        if version < 1:
            raise ValueError(f"its {key} is {version}")
        if version > newest:
            raise BriscolaError(
                f"{path} has {key} {version}, newer than this package's {newest}: upgrade briscola-env"
            )


def _assemble(metadata: dict[str, str], tensors: dict[str, NDArray[Any]]) -> Checkpoint:
    table_sizes, architecture = json.loads(metadata["table_sizes"]), json.loads(metadata["architecture"])
    if table_sizes not in ([2], [4]):
        raise ValueError(f"its table sizes are {table_sizes}")
    if architecture["kind"] != ARCHITECTURE:
        raise ValueError(f"its architecture is {architecture['kind']!r}")
    players = int(table_sizes[0])
    actor_inputs, critic_inputs = input_sizes(players)
    return Checkpoint(
        players,
        _layers(tensors, "actor", actor_inputs, NUM_ACTIONS, **architecture["actor"]),
        _layers(tensors, "critic", critic_inputs, CRITIC_OUTPUTS, **architecture["critic"]),
        dict(json.loads(metadata["config"])),
        int(metadata["decisions"]),
    )


def _layers(
    tensors: dict[str, NDArray[Any]], network: str, inputs: int, outputs: int, width: int, depth: int
) -> list[Layer]:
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
