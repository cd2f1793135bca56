"""`expert:strength=S`."""

import numpy as np
import pytest
from random_play import movers_views

from briscola_env import BriscolaError
from briscola_env.agents import evaluate, load
from briscola_env.agents.registry import checkpoint_of, level_path
from briscola_env.game.options import Options

VIEWS = movers_views(Options(2, True), 50)


@pytest.mark.parametrize(("strength", "level"), [(0, "easy"), (0.5, "standard"), (1, "expert:0")])
def test_the_levels_lie_on_the_dial(strength, level):
    assert load(f"expert:strength={strength}").act_many(VIEWS) == load(level).act_many(VIEWS)


@pytest.mark.parametrize(
    ("spec", "below", "above", "share"),
    [
        ("expert:strength=0.1", "easy", "standard", 0.2),
        ("expert-v1:strength=.9", "standard-v1", "expert-v1:0", 0.8),
    ],
)
def test_each_move_is_one_of_the_two_nearest_levels(spec, below, above, share):
    moves, lower, upper = (np.array(load(each, seed=1).act_many(VIEWS)) for each in (spec, below, above))
    assert ((moves == lower) | (moves == upper)).all()
    assert (moves == upper)[lower != upper].mean() == pytest.approx(share, abs=0.06)
    assert load(spec, seed=1).act_many(VIEWS) == moves.tolist() != load(spec, seed=2).act_many(VIEWS)


@pytest.mark.parametrize("table", [{"num_players": 2}, {"num_players": 4}, {"variant": "chiamata"}], ids=str)
def test_strength_rises_along_the_dial(table):
    scores = [
        evaluate(f"expert:strength={s}", "heuristic", hands=2000, **table).score for s in (0, 0.3, 0.7, 1)
    ]
    assert scores == sorted(scores)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        *((f"expert:strength={bad}", "from 0 to 1") for bad in ("1.5", "-0.1", "nan", "high", "")),
        ("easy:strength=0.5", "only expert takes a strength"),
        (f"{level_path('easy', 2)}:strength=0.5", "only expert takes a strength"),
        ("expert:strength=0.5,temperature=1", "cannot go with"),
        ("expert:64,strength=0.5", "cannot go with"),
    ],
)
def test_a_bad_strength_is_refused(spec, message):
    with pytest.raises(BriscolaError, match=message):
        load(spec)


def test_a_dial_has_no_one_network_to_export():
    with pytest.raises(BriscolaError, match="plays by several"):
        checkpoint_of("expert:strength=0.3")
