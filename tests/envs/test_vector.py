import itertools
import pickle
import tracemalloc

import gymnasium
import numpy as np
import pytest
from envs.playing import ENV_IDS, Spy, any_legal, assert_same
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from briscola_env import BriscolaError, IllegalActionError

pytestmark = pytest.mark.filterwarnings("error")

SETTINGS = [
    {},
    {"trump_exchange": True, "best_of": 3, "reward": "points", "opponent": ["random", "heuristic"]},
    {"num_players": 4, "trump_exchange": True, "opponent": "greedy", "partner": ["random", "heuristic"]},
    {"num_players": 4, "best_of": 3, "relabel_suits": False, "seat": 2, "partners_show": True},
]
CASES = [
    *itertools.product(ENV_IDS, SETTINGS),
    ("Chiamata-v0", {"opponent": ["random", "heuristic", Spy()]}),  # the last throws hands in
]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("env_id", "options"), CASES)
def test_it_plays_exactly_as_single_environments_do(env_id, mode, options):
    native = gymnasium.make_vec(env_id, 5, autoreset_mode=mode, **options)
    singles = gymnasium.make_vec(env_id, 5, "sync", {"autoreset_mode": mode}, **options)
    assert not isinstance(native, SyncVectorEnv)
    assert (native.observation_space, native.action_space) == (
        singles.observation_space,
        singles.action_space,
    )
    assert native.metadata["autoreset_mode"] is native.autoreset_mode is mode

    assert_same(native.reset(seed=7), singles.reset(seed=7))
    rng, episodes = np.random.default_rng(0), 0
    while episodes < 10:
        assert_same(native.action_masks(), np.stack(singles.call("action_masks")))
        actions = any_legal(native.action_masks(), rng)
        actions[::2] = native.action_masks()[::2].argmax(axis=1)  # in an auction, a pass
        assert_same(result := native.step(actions), singles.step(actions))
        episodes += result[2].sum()
        if mode is AutoresetMode.DISABLED and result[2].any():
            assert_same(*(env.reset(options={"reset_mask": result[2]}) for env in (native, singles)))


def test_a_large_batch_plays_as_a_small_one_does():
    options = {"trump_exchange": True, "autoreset_mode": "SameStep", "opponent": ["random", "greedy"]}
    large, small = (gymnasium.make_vec("Briscola-v0", size, **options) for size in (5000, 10))
    large.reset(seed=0)
    small.reset(seed=4990)
    for _ in range(25):
        actions = large.action_masks().argmax(axis=1)
        (ours, rewards, *_), (theirs, expected, *_) = large.step(actions), small.step(actions[-10:])
        assert_same([ours["observation"][-10:], rewards[-10:]], [theirs["observation"], expected])


def test_seeds_may_be_given_row_by_row():
    native, singles = (gymnasium.make_vec("Briscola-v0", 3, mode) for mode in (None, "sync"))
    for seeds in ([5, 1, 5], [None, 2, None]):
        assert_same(native.reset(seed=seeds), singles.reset(seed=seeds))


def test_unseeded_rows_differ():
    observations, _ = gymnasium.make_vec("BriscolaSlots-v0", 50, relabel_suits=False).reset()
    assert len(np.unique(observations, axis=0)) > 40


def test_an_opponent_is_asked_for_all_rows_at_once():
    env = gymnasium.make_vec("Briscola-v0", 100, opponent="greedy", seat=1)
    env.set_opponent(spy := Spy())
    env.reset(options={"dealer": 1})
    assert spy.batches == [100]


@pytest.mark.parametrize("size", [4, 3000])
def test_what_a_step_returned_is_never_overwritten(size):
    env = gymnasium.make_vec("BriscolaSlots-v0", size)
    env.reset(seed=0)
    first, second = env.step(np.zeros(size, int)), env.step(np.zeros(size, int))[0][1:]
    before = pickle.dumps((first, second))
    for _ in range(20):
        env.step(np.zeros(size, int))
    assert pickle.dumps((first, second)) == before


def test_gymnasiums_wrappers_and_rendering_work_on_it():
    env = RecordEpisodeStatistics(gymnasium.make_vec("BriscolaSlots-v0", 3, render_mode="ansi"))
    env.reset(seed=0)
    for _ in range(20):
        *_, infos = env.step(np.zeros(3, np.uint8))
    assert np.array_equal(infos["episode"]["r"], infos["outcome"])
    assert len(set(env.render())) == 3


def test_memory_does_not_grow_with_the_steps():
    env = gymnasium.make_vec("BriscolaSlots-v0", 16, autoreset_mode="SameStep")
    env.reset(seed=0)
    used = []
    try:
        for _ in range(3):
            for _ in range(400):
                env.step(np.zeros(16, int))
            used.append(tracemalloc.get_traced_memory()[0])
            tracemalloc.start()  # after a first round, in which the kernels are loaded
    finally:
        tracemalloc.stop()
    assert used[2] - used[1] < 10_000


@pytest.mark.parametrize("size", [4, 5000])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_one_illegal_action_names_its_row_and_changes_no_hand(mode, size):
    env = gymnasium.make_vec("Briscola-v0", size, autoreset_mode=mode)
    actions = env.reset(seed=0)[0]["action_mask"].argmax(axis=1)
    assert np.array_equal(env.real_actions(actions) % 10, actions % 10)
    actions[-1] = 41
    before = pickle.dumps(env)
    with pytest.raises(IllegalActionError, match=f"row {size - 1}: action 41 is illegal"):
        env.step(actions)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda env: env.step([0, 0]), r"shape \(3,\), not \(2,\)"),
        (lambda env: env.step(np.zeros((3, 1), int)), r"shape \(3,\), not \(3, 1\)"),
        (lambda env: env.step([0, [0], 0]), r"shape \(3,\)"),
        (lambda env: env.step(np.zeros(3)), "integers, not float64"),
        (lambda env: env.step([0, True, 0]), "integers, not bool"),
        (lambda env: env.step(None), "integers"),
        (lambda env: env.step([0, 3, 0]), "row 1: action 3 is not a slot"),
        (lambda env: env.reset(seed=[1, 2]), "must have 3 entries"),
        (lambda env: env.reset(seed=1.0), "seed must be an integer"),
        (lambda env: env.reset(seed=1, options={"reset_mask": [1, 0, 1]}), "array of bool"),
        (lambda env: env.reset(options={"reset_mask": np.ones(2, bool)}), r"shape \(3,\)"),
        (lambda env: env.reset(options={"reset_masks": np.ones(3, bool)}), "did you mean 'reset_mask'"),
        (lambda _: gymnasium.make_vec("Briscola-v0", 0), "num_envs must be from 1 to"),
        (lambda _: gymnasium.make_vec("Briscola-v0", autoreset_mode="same_step"), "did you mean 'SameStep'"),
        (lambda _: gymnasium.make_vec("Briscola-v0", 2).step([0, 0]), r"call reset\(\)"),
        (
            lambda _: gymnasium.make_vec("Briscola-v0", 2).reset(options={"reset_mask": np.eye(2)[0] > 0}),
            "every",
        ),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, message):
    env = gymnasium.make_vec("BriscolaSlots-v0", 3)
    env.reset(seed=0)
    before = pickle.dumps(env)
    with pytest.raises(BriscolaError, match=message):
        call(env)
    assert pickle.dumps(env) == before


def test_with_autoreset_disabled_a_finished_row_must_be_reset():
    env = gymnasium.make_vec("BriscolaSlots-v0", 2, autoreset_mode="Disabled")
    env.reset(seed=0)
    for _ in range(20):
        env.step([0, 0])
    env.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(IllegalActionError, match="row 1: the episode is over"):
        env.step([0, 0])
