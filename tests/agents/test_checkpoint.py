import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from random_play import movers_views
from safetensors import safe_open

from briscola_env import BriscolaError, Game
from briscola_env.agents import load
from briscola_env.agents.networks.checkpoint import checkpoint_bytes, load_checkpoint, save_checkpoint
from briscola_env.game.options import Options

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLES / "run-v1" / "policy.safetensors"


def altered(folder, metadata=None, tensors=None):
    with safe_open(SAMPLE, "numpy") as file:
        metadata = file.metadata() | (metadata or {})
    tensors = safetensors.numpy.load_file(SAMPLE) | (tensors or {})
    path = folder / "altered.safetensors"
    safetensors.numpy.save_file({k: v for k, v in tensors.items() if v is not None}, path, metadata)
    return path


def test_a_version_1_checkpoint_still_plays_the_same_moves():
    expected = json.loads((SAMPLES / "run-v1-moves.json").read_text())
    assert load(SAMPLE).act_many(movers_views(Options(2, True), 3)) == expected


def test_a_version_2_checkpoint_of_chiamata_still_plays_the_same_hand():
    path, game, moves = (
        SAMPLES / "chiamata-v2.safetensors",
        Game(variant="chiamata", deck=range(40), dealer=0),
        [],
    )
    agent = load(path)
    while not game.over:
        moves.append(agent.act(game.view(game.turn)))
        game.play(moves[-1])
    assert moves == json.loads((SAMPLES / "chiamata-v2-moves.json").read_text())
    assert checkpoint_bytes(load_checkpoint(path)) == path.read_bytes()


def test_saving_and_loading_changes_nothing(tmp_path):
    first = load_checkpoint(SAMPLE)
    save_checkpoint(first, tmp_path / "copy.safetensors")
    second = load_checkpoint(tmp_path / "copy.safetensors")
    assert (second.num_players, second.config, second.decisions) == (2, first.config, first.decisions)
    assert (second.kind, second.encoding_version) == ("residual-mlp", 1)
    np.testing.assert_equal((second.actor, second.critic), (first.actor, first.critic))


def test_the_same_weights_give_the_same_bytes():
    assert len({checkpoint_bytes(load_checkpoint(SAMPLE)) for _ in range(5)}) == 1


@pytest.mark.parametrize("kept", [0, 5, 200, -1])
def test_a_truncated_file_is_refused_by_name(tmp_path, kept):
    path = tmp_path / "cut.safetensors"
    path.write_bytes(SAMPLE.read_bytes()[:kept])
    with pytest.raises(BriscolaError, match=r"cut\.safetensors is truncated"):
        load(path)


@pytest.mark.parametrize(
    ("metadata", "tensors", "message"),
    [
        ({"format": "pt"}, {}, "not a Briscola checkpoint"),
        ({"format_version": "4"}, {}, "format_version 4, newer"),
        ({"mask": "polite"}, {}, "cannot have the mask .polite"),
        ({"encoding_version": "9"}, {}, "encoding_version 9, newer"),
        ({"format_version": "one"}, {}, "damaged"),
        ({"variant": "scoperta"}, {}, "variant 'scoperta'.*upgrade"),
        ({"variant": "chiamata"}, {}, "table sizes"),
        ({"table_sizes": "[3]"}, {}, "table sizes"),
        ({"table_sizes": "[4]"}, {}, "shape"),
        ({"architecture": "[]"}, {}, "damaged"),
        ({"architecture": '{"kind": "transformer"}'}, {}, "has the architecture 'transformer'.*upgrade"),
        ({}, {"actor.1.bias": None}, "lacks 'actor.1.bias'"),
        ({}, {"actor.0.bias": np.full(8, np.nan, "f2")}, "not finite"),
    ],
)
def test_a_foreign_newer_or_damaged_file_is_refused_by_name(tmp_path, metadata, tensors, message):
    with pytest.raises(BriscolaError, match=rf"altered\.safetensors.*{message}"):
        load(altered(tmp_path, metadata, tensors))


def test_loading_runs_no_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    (tmp_path / "model.pt").write_bytes(pickle.dumps(Trap()))
    with pytest.raises(BriscolaError, match="not a safetensors file"):
        load(tmp_path / "model.pt")
    assert not (tmp_path / "ran").exists()
