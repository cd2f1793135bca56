"""The exported model, run by onnxruntime, against the package's own encoding and network."""

import functools
from dataclasses import replace

import numpy as np
import onnx
import onnxruntime
import pytest
from random_play import TABLES, movers_views, options_id, positions
from untrained_network import our_probabilities, untrained

from briscola_env import ENCODING_VERSION, observation_layout
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.registry import LEVELS, checkpoint_of
from briscola_env.app.export.model import build_model
from briscola_env.engine.asking import as_rows
from briscola_env.engine.encode import as_floats, encode_movers
from briscola_env.game.options import Options

every_table = pytest.mark.parametrize("options", TABLES, ids=options_id)


@functools.cache
def views_at(options):
    return movers_views(options, hands=40)


def padded(rows, width):
    return np.array([[*row, *[-1] * (width - len(row))] for row in rows], np.int32).reshape(-1, width)


def run(model, views, outputs=("action", "probabilities")):
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    inputs = {
        name: np.array([getattr(view, name) for view in views], np.int32)
        for name in ("dealer", "seat", "turned_up", "trump_exchange")
    }
    inputs["hand"] = padded([view.hand[::-1] for view in views], 3)  # in any order
    inputs["moves"] = padded([view.moves for view in views], 42)
    return onnxruntime.InferenceSession(model.SerializeToString(), settings).run(outputs, inputs)


def check_same_moves(checkpoint, views):
    actions, probabilities = run(build_model(checkpoint), views)
    expected = our_probabilities(checkpoint, views)
    np.testing.assert_allclose(probabilities, expected, atol=1e-4)
    assert all(
        set(np.flatnonzero(row)) <= set(view.legal_actions)
        for row, view in zip(probabilities, views, strict=True)
    )
    ours, rows = NetworkAgent("ours", checkpoint).act_many(views), np.arange(len(views))
    # The same move, or one that ties with it within the error of float32.
    np.testing.assert_allclose(expected[rows, actions], expected[rows, ours], atol=1e-4)


@every_table
def test_the_graph_builds_our_observation_bit_for_bit(options):
    model, views = build_model(untrained(options.num_players)), views_at(options)
    model.graph.output.append(onnx.ValueInfoProto(name="observation"))
    (observations,) = run(model, views, ["observation"])
    expected = as_floats(encode_movers(as_rows(views), np.arange(len(views)), False)[0])
    assert observations.shape == expected.shape
    for name, field in observation_layout(options.num_players).items():
        np.testing.assert_array_equal(observations[:, field], expected[:, field], err_msg=name)


@every_table
def test_any_network_gives_our_probabilities_and_moves(options):
    views = views_at(options)
    legal_somewhere = {action for view in views for action in view.legal_actions}
    assert legal_somewhere == set(range(42 if options.trump_exchange else 40))
    check_same_moves(untrained(options.num_players), views)


@every_table
@pytest.mark.parametrize("level", LEVELS)
def test_each_level_plays_our_moves(level, options):
    check_same_moves(checkpoint_of(level, options.num_players), views_at(options)[:200])


def test_where_partners_show_their_cards_it_plays_as_without():
    shown, plain = (movers_views(Options(4, partners_show=show), hands=5) for show in (True, False))
    assert sum(view.partner_hand is not None for view in shown) == 5 * 12
    model = build_model(untrained(4))
    np.testing.assert_equal(run(model, shown), run(model, plain))
    check_same_moves(untrained(4), shown)


def test_a_network_of_one_hidden_layer_and_a_batch_of_one():
    check_same_moves(untrained(2, depth=1), views_at(Options(2))[:1])


def test_an_exact_tie_goes_to_the_lowest_action_as_ours_does():
    checkpoint, views = untrained(2), views_at(Options(2, True))[:200]
    indifferent = replace(checkpoint, actor=[(weight * 0, bias * 0) for weight, bias in checkpoint.actor])
    actions, _ = run(build_model(indifferent), views)
    assert list(actions) == NetworkAgent("ours", indifferent).act_many(views)


@every_table
def test_a_seat_that_is_not_on_turn_gets_no_move(options):
    views = [match.view(seat) for match, _ in positions(options, 0) for seat in range(options.num_players)]
    actions, probabilities = run(build_model(untrained(options.num_players)), views)
    on_turn = np.array([view.turn == view.seat for view in views])
    assert (actions[on_turn] >= 0).all()
    assert (actions[~on_turn] == -1).all()
    assert not probabilities[~on_turn].any()


@pytest.mark.parametrize("players", [2, 4])
def test_the_model_is_valid_and_keeps_to_plain_operators_and_32_bits(players):
    model = build_model(untrained(players))
    onnx.checker.check_model(model, full_check=True)
    assert (model.ir_version, [(each.domain, each.version) for each in model.opset_import]) == (7, [("", 13)])
    assert {node.op_type for node in model.graph.node} == {
        *("Add", "Cast", "Concat", "Equal", "Floor", "Gemm", "Greater", "Identity", "MatMul", "Mul"),
        *("ReduceMax", "ReduceSum", "Relu", "Reshape", "Slice", "Softmax", "Sub", "Transpose", "Where"),
    }
    graph = onnx.shape_inference.infer_shapes(model, strict_mode=True).graph
    types = {value.type.tensor_type.elem_type for value in (*graph.input, *graph.value_info, *graph.output)}
    assert types == {onnx.TensorProto.INT32, onnx.TensorProto.FLOAT, onnx.TensorProto.BOOL}


def test_the_model_says_what_it_is():
    metadata = {entry.key: entry.value for entry in build_model(untrained(4)).metadata_props}
    assert metadata.pop("actions").split()[::13] == ["2D", "6H", "QC", "AS"]
    assert metadata == {
        "format": "briscola-onnx",
        "format_version": "1",
        "encoding_version": str(ENCODING_VERSION),
        "num_players": "4",
        "decisions": "123",
    }
