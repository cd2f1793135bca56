"""The whole exported model: from a view, through the network, to a real action."""

from importlib.metadata import version

import numpy as np
from onnx import ModelProto, TensorProto, helper

from briscola_env.agents.networks.checkpoint import Checkpoint, Layer
from briscola_env.app.export.graph import OPSET, Graph, Tensor
from briscola_env.app.export.observation import observation, relabelling
from briscola_env.app.export.position import Position
from briscola_env.app.variants import GAMES
from briscola_env.encoding.v1 import ENCODING_VERSION
from briscola_env.formats.errors import BriscolaError
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS
from briscola_env.game.variants import variant_for

FORMAT = "briscola-onnx"
FORMAT_VERSION = 1
"""Changes when the inputs or the outputs do."""


def build_model(checkpoint: Checkpoint) -> ModelProto:
    if why := GAMES[variant_for(checkpoint.num_players)].why_no_onnx:
        raise BriscolaError(why)
    graph = Graph()
    position = Position(graph, checkpoint.num_players)
    permutation = relabelling(position)
    logits = _network(checkpoint.actor, observation(position, permutation))
    real_logits = (permutation @ logits.reshape(NUM_ACTIONS, 1)).reshape(NUM_ACTIONS)

    legal = position.legal_actions()
    masked = legal.apply("Greater", 0).apply("Where", real_logits, np.finfo(np.float32).min)
    graph.output("action", _first(masked.equals(masked.max()) * legal), TensorProto.INT32)
    graph.output("probabilities", masked.apply("Softmax", axis=-1) * legal, TensorProto.FLOAT, NUM_ACTIONS)

    # The oldest file format that has this operator set, since a runtime refuses any newer than itself.
    model = helper.make_model_gen_version(
        graph.to_proto("briscola"),
        opset_imports=[helper.make_opsetid("", OPSET)],
        producer_name="briscola-env",
        producer_version=version("briscola-env"),
    )
    metadata = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "encoding_version": ENCODING_VERSION,
        "num_players": checkpoint.num_players,
        "decisions": checkpoint.decisions,
        "actions": " ".join(ACTION_TEXTS[:NUM_ACTIONS]),
    }
    helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
    return model


def _network(layers: list[Layer], inputs: Tensor) -> Tensor:
    """The same sums as `agents.network.Network`."""
    first, *hidden, last = layers
    stream = inputs.apply("Gemm", *first, transB=1).apply("Relu")
    for layer in hidden:
        stream += stream.apply("Gemm", *layer, transB=1).apply("Relu")
    return stream.apply("Gemm", *last, transB=1)


def _first(actions: Tensor) -> Tensor:
    """The lowest of a set of actions, or -1 if it is empty. ArgMax would bring in int64."""
    from_the_end = (actions * (NUM_ACTIONS - np.arange(NUM_ACTIONS))).max()
    return (NUM_ACTIONS + 1 - from_the_end) * (from_the_end > 0) - 1
