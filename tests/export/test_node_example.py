import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
from untrained_network import our_probabilities, untrained

from briscola_env import parse_action
from briscola_env.app.export.model import build_model
from briscola_env.game.match import Match
from briscola_env.game.options import Options

EXAMPLE = Path(__file__).parents[2] / "examples" / "node"


@pytest.mark.skipif(
    not (shutil.which("node") and (EXAMPLE / "node_modules" / "onnxruntime-web").is_dir()),
    reason="needs Node, and `npm install` in examples/node",
)
@pytest.mark.parametrize("players", [2, 4])
def test_the_example_plays_a_whole_hand_with_our_moves(tmp_path, players):
    checkpoint = untrained(players)
    onnx.save(build_model(checkpoint), tmp_path / "model.onnx")
    # One hand is over long before V8 could optimise the runtime, which takes it seconds.
    command = ["node", "--liftoff-only", EXAMPLE / "play.js", tmp_path / "model.onnx", str(players)]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=120).stdout
    print(printed)  # the deal is random, so a failure must show it

    match = Match(Options(players), re.search("Deck: (.*)", printed)[1].split(), dealer=players - 1)
    for card in " ".join(re.findall("(.*) goes to seat", printed)).split():
        (probabilities,) = our_probabilities(checkpoint, [match.view(match.turn)])
        assert np.isclose(probabilities[parse_action(card)], probabilities.max(), atol=1e-4)
        match.play(parse_action(card))
    assert match.over
    assert printed.endswith("Points: {} to {}\n".format(*match.points))
