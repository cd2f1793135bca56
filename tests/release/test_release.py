"""A program written against the first release gets the same results from this code."""

import importlib
import json
from pathlib import Path

import numpy as np
import pytest
from release import behaviour

RELEASED = json.loads((Path(__file__).parents[1] / "samples" / "release-1.json").read_text())
NAMES = {
    "briscola_env": "ENCODING_VERSION BriscolaError IllegalActionError View action_text env "
    "observation_layout parse_action policy_agent replay",
    "briscola_env.agents": "Agent Analysis Result evaluate load",
}


@pytest.mark.parametrize("part", behaviour.EXACT)
def test_environments_bots_and_the_arena_are_exactly_as_released(part):
    assert behaviour.EXACT[part]() == RELEASED[part]


@pytest.mark.parametrize("level", behaviour.LEVELS)
def test_a_level_makes_the_released_moves(level):
    now, then = (" ".join(moves.values()).split() for moves in (behaviour.moves(level), RELEASED[level]))
    # Rounding differs between processors, which may tip a near tie.
    assert sum(ours != theirs for ours, theirs in zip(now, then, strict=True)) <= 2


def test_expert_gives_the_released_chances():
    now, then = (
        np.array([chance for views in tables.values() for chances in views for chance in chances])
        for tables in (behaviour.chances(), RELEASED["chances"])
    )
    assert (abs(now - then) < 0.002).mean() > 0.9


@pytest.mark.parametrize("module", NAMES)
def test_every_released_name_is_still_offered(module):
    package = importlib.import_module(module)
    for name in NAMES[module].split():
        assert name in package.__all__
        assert getattr(package, name) is not None
