"""Single views are answered without Numba, and just as the kernels answer them."""

import json
import subprocess
import sys

import numpy as np
from random_play import TABLES, movers_views

from briscola_env.agents import load
from briscola_env.agents.networks.network import Network, action_logits, lone_action_logits
from briscola_env.agents.networks.variants import encoding_for
from briscola_env.agents.registry import checkpoint_of, level_path
from briscola_env.engine.asking import as_rows

VIEWS = [view for options in TABLES for view in movers_views(options, 3)]
IN_A_NEW_PROCESS = """
import json, sys
from briscola_env import View
from briscola_env.agents import load
from briscola_env.app import cli
from briscola_env.app.advice import advice

views, specs = json.load(sys.stdin)
views = [View.from_dict(view) for view in views]
moves = {}
for spec, count in specs.items():
    agent = load(spec, seed=1)
    moves[spec] = [advice(agent, spec, view)["action"] for view in views[:count]]
print(json.dumps([moves, sorted({"numba", "llvmlite", "torch"} & sys.modules.keys())]))
"""


def test_single_views_get_the_kernels_moves_with_no_compiler():
    names = ["random", "greedy", "heuristic", "easy", "standard", "expert:0", "easy:temperature=2"]
    specs = {**dict.fromkeys(names, len(VIEWS)), str(level_path("standard", 2)): 40}
    given = json.dumps([[view.to_dict() for view in VIEWS], specs])
    printed = subprocess.check_output([sys.executable, "-c", IN_A_NEW_PROCESS], input=given, text=True)
    moves, heavy_modules = json.loads(printed)
    assert heavy_modules == []
    for spec, count in specs.items():
        assert moves[spec] == load(spec, seed=1).act_many(VIEWS[:count]), spec


def test_the_interpreted_network_rounds_as_the_compiled_one():
    actors = {players: Network(checkpoint_of("expert", players).actor) for players in (2, 4)}
    load("greedy").act_many(VIEWS[:2])  # from here on, a lone row is compiled too
    for view, row in zip(VIEWS, as_rows(VIEWS), strict=True):
        actor = actors[view.num_players]
        (by_kernels,) = action_logits(actor, encoding_for(view.num_players), row[None], np.arange(1))
        assert np.array_equal(
            lone_action_logits(actor, encoding_for(view.num_players), row.tolist()), by_kernels
        )
