"""`dial` in js/briscola.js, and the second version of each level."""

import numpy as np
import pytest
from in_javascript import in_node
from random_play import movers_views

from briscola_env.agents import load
from briscola_env.game.options import Options

LEVELS = """
    const level = (name, players) => loadAgent(`checkpoints/${name}-v2-${players}p.safetensors`);
    const names = ["easy", "standard", "expert"];
    const levels = await Promise.all(names.map((name) => level(name, given.players)));
"""


@pytest.mark.parametrize("players", [2, 4])
def test_the_dial_has_pythons_levels_and_draws_between_them(players):
    views = movers_views(Options(players, True), 25)
    body = """return [[0, 1], [0.5, 1], [1, 1], [0.6, 1], [0.6, 1], [0.6, 2]].map(([strength, seed]) => {
        const agent = dial(levels, strength, { seed });
        return given.views.map((view) => agent.act(view).action);
    });"""
    *ends, moves, again, other = in_node(
        LEVELS + body, {"players": players, "views": [v.to_dict() for v in views]}
    )
    assert ends == [load(level).act_many(views) for level in ("easy", "standard", "expert:0")]
    assert moves == again != other
    _, lower, upper, moves = np.array([*ends, moves])
    assert ((moves == lower) | (moves == upper)).all()
    assert (moves == upper)[lower != upper].mean() == pytest.approx(0.2, abs=0.08)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("levels, 1.5", "from 0 to 1"),
        ("levels, '0.5'", "from 0 to 1"),
        ("levels[0], 0.5", "a list of at least 2"),
        ("[levels[0], level('easy', 2)], 0.5", "loaded agents"),
        ("[levels[0], four], 0.5", "one table size"),
        ("levels, 0.5, { temperature: 1 }", "temperature"),
    ],
)
def test_a_bad_dial_is_refused(arguments, message):
    body = f"const four = await level('easy', 4); return refusal(() => dial({arguments}));"
    assert message in in_node(LEVELS + body, {"players": 2})
