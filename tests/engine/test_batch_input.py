"""Bad input to a `GameBatch` is named, changes nothing, and never reaches a kernel."""

import contextlib
import copy
import os
import subprocess
import sys

import numpy as np
import pytest
from envs.playing import assert_same
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from briscola_env import BriscolaError, GameBatch, IllegalActionError
from briscola_env.agents import Agent


class Cheat(Agent):
    def act(self, view):
        return view.unseen[0] if view.unseen else 99


def about_to_shuffle():
    games = GameBatch(4, best_of=3, seed=0)
    for _ in range(39):
        games.step(games.action_masks().argmax(1))
    return games


def future(games):
    return [[games.step(games.action_masks().argmax(1)) for _ in range(45)], games.records()]


def buffers(**changes):
    return {"observation": np.zeros((4, 520), "f"), "action_mask": np.zeros((4, 42), "b")} | changes


def read_only(array):
    array.flags.writeable = False
    return array


def overlapping():
    vectors = np.zeros((4, 520), "f")
    return {"observation": vectors, "action_mask": vectors.view("b").ravel()[:168].reshape(4, 42)}


@pytest.mark.parametrize("bad", ["a card not held", -1, 40, 42, 43, 64, -(2**63), 2**62])
def test_an_illegal_action_names_its_row_and_leaves_every_game_as_it_was(bad):
    games = about_to_shuffle()
    twin, actions = copy.copy(games), games.action_masks().argmax(1)
    actions[2] = (actions[2] + 1) % 40 if isinstance(bad, str) else bad
    with pytest.raises(IllegalActionError, match=f"row 2: action {actions[2]} .*actions_of"):
        games.step(actions)
    assert_same(future(games), future(twin))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda games: games.step([0] * 3), r"shape \(4,\), not \(3,\)"),
        (lambda games: games.step(np.zeros((4, 1), int)), r"not \(4, 1\)"),
        (lambda games: games.step([[0], [0, 1], 0, 0]), "shape"),
        (lambda games: games.step(np.zeros(4)), "integers, not float64"),
        (lambda games: games.step([True, 1, 1, 1]), "not bool"),
        (lambda games: games.step(None), "integers"),
        (lambda games: games.step([2**70] * 4), "integers"),
        (lambda games: games.step(np.full(4, 2**64 - 1, np.uint64)), f"row 0: action {2**64 - 1}"),
        (lambda games: games.reset([0, 4]), "no row 4"),
        (lambda games: games.reset([0, -1]), "no row -1"),
        (lambda games: games.reset([0.0]), "integers"),
        (lambda games: games.reset([True, False]), r"shape \(4,\)"),
        (lambda games: games.reset([[0]]), "flat list"),
        (lambda games: games.reset(0), "flat list"),
        (lambda games: games.take([4]), "no row 4"),
        (lambda games: games.take([]), "from 1 to 1000000, not 0"),
        (lambda games: games.take(np.zeros(1_000_001, int)), "from 1 to 1000000"),
        (lambda games: games.observe("float64"), "'float32' or 'uint8'"),
        (lambda games: games.observe("bytes please"), "'float32' or 'uint8'"),
        (lambda games: games.observe(out=[]), "NumPy array"),
        (lambda games: games.observe(out={"obs": None}), "keys observation and action_mask"),
        (lambda games: games.observe("uint8", out=buffers()), "dtype uint8, not float32"),
        (lambda games: games.observe(out=np.zeros((4, 520), ">f4")), "dtype"),
        (lambda games: games.observe(out=np.zeros((3, 520), "f")), r"shape \(4, 520\)"),
        (lambda games: games.observe(out=np.zeros((4, 1040), "f")[:, ::2]), "C-contiguous"),
        (lambda games: games.observe(out=read_only(np.zeros((4, 520), "f"))), "writable"),
        (lambda games: games.observe(out=buffers(action_mask=np.zeros((4, 41), "b"))), "action_mask must"),
        (lambda games: games.observe(out=overlapping()), "overlap"),
        (lambda games: games.actions_of("greedy"), "agents.load"),
        (lambda games: games.actions_of(Cheat()), "agent 'Cheat': .* Its view was"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, cause):
    games = about_to_shuffle()
    twin = copy.copy(games)
    with pytest.raises(BriscolaError, match=cause):
        call(games)
    assert_same(future(games), future(twin))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 0}, "size must be from 1 to 1000000"),
        ({"size": 10**12}, "size must be from 1 to 1000000"),
        ({"size": 2.0}, "size must be an integer"),
        ({"num_players": 3}, "2 or 4"),
        ({"reward": "point"}, "did you mean 'points'"),
        ({"relabel_suits": "yes"}, "true, false or 'trump'"),
        ({"autoreset": 1}, "true or false"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(BriscolaError, match=cause):
        GameBatch(**{"size": 2} | options)


@given(arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, max_side=4)), st.integers(0, 3))
def test_any_array_is_either_used_or_refused_and_the_games_stay_whole(array, method):
    games = GameBatch(4, seed=0)
    with contextlib.suppress(BriscolaError):
        (games.step, games.reset, games.take, lambda out: games.observe(out=out))[method](array)
    assert (abs(sum(future(games)[0])).sum(axis=1) % 2 == 0).all()
    assert games.over.all()


def test_no_kernel_leaves_its_arrays():
    """Interpreted, NumPy checks every index."""
    script = """
import numpy as np
from briscola_env import GameBatch
for players, best_of in ((2, 1), (4, 3)):
    games = GameBatch(2, players, True, best_of, seed=0, relabel_suits=players == 2 or "trump")
    for step in range(135):
        seen = games.observe("uint8")
        if step % 9 == 0:
            games.history(), games.state(), games.records()
            if views := [view for view in games.views() if view]:
                GameBatch.from_views(views, 2, seed=step)
        games.step(np.where(games.over, 2**40, 41 - seen["action_mask"][:, ::-1].argmax(1)))
    assert games.over.all()
"""
    subprocess.run([sys.executable, "-c", script], env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)
