"""What Gymnasium and PettingZoo document for every environment, and agents that keep a memory."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from envs.playing import ENV_IDS, Spy, any_legal, assert_same, play_single
from pettingzoo.test.state_test import test_state_space as check_state_space

import briscola_env
from briscola_env import BriscolaError, policy_agent
from briscola_env.agents import Agent

MAKERS = [lambda: gymnasium.make("Briscola-v0"), lambda: gymnasium.make_vec("Briscola-v0", 3)]


def two_deals(env, **first):
    return [env.reset(**first)[0], env.reset()[0]]


@pytest.mark.parametrize("make", MAKERS)
def test_np_random_seed_replays_an_unseeded_environment(make):
    env = make()
    assert_same(two_deals(env), two_deals(make(), seed=env.np_random_seed))


@pytest.mark.parametrize("make", MAKERS)
def test_setting_np_random_fixes_the_episodes_that_follow(make):
    fresh, used = make(), make()
    used.reset(seed=5)
    fresh.np_random, used.np_random = np.random.default_rng(1), np.random.default_rng(1)
    assert_same(first := two_deals(fresh), two_deals(used))
    assert not np.array_equal(first[0]["observation"], first[1]["observation"])


@pytest.mark.parametrize("env_id", ENV_IDS)
def test_call_and_get_attr_answer_as_gymnasiums_own_vector_environment(env_id):
    ours, theirs = (
        gymnasium.make_vec(env_id, 3, vectorization_mode=mode, render_mode="ansi")
        for mode in ("vector_entry_point", "sync")
    )
    for envs in (ours, theirs):
        envs.set_attr("opponent", "greedy")
        envs.set_attr("label", ["a", "b", "c"])
        envs.reset(seed=0)
        envs.step(np.array(envs.call("action_of", Spy())))
    for name in (
        "action_masks",
        "view",
        "record",
        "render",
        "render_mode",
        "action_space",
        "opponent",
        "label",
    ):
        assert isinstance(ours.get_attr(name), tuple)
        assert_same(ours.get_attr(name), theirs.get_attr(name))
    with pytest.raises(AttributeError):
        ours.get_attr("nothing")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda envs: envs.set_attr("opponent", ["greedy", "random"]), "set_opponent"),
        (lambda envs: envs.set_attr("reward", "points"), "fixed when the environment is made"),
        (lambda envs: envs.set_attr("label", [1, 2, 3]), "2 entries, not 3"),
        (lambda envs: envs.call("reset"), "own reset"),
    ],
)
def test_what_cannot_be_done_row_by_row_is_refused(call, cause):
    with pytest.raises(BriscolaError, match=cause):
        call(gymnasium.make_vec("Briscola-v0", 2))


def test_a_lambda_reaches_gymnasiums_worker_processes_as_the_opponent():
    agent, rng = policy_agent(lambda _, mask: mask.nonzero()[0][-1]), np.random.default_rng(0)
    ours, workers = gymnasium.make_vec("Briscola-v0", 1), gymnasium.make_vec("Briscola-v0", 1, "async")
    try:
        ours.call("set_opponent", agent), workers.call("set_opponent", agent)
        assert_same(workers.reset(seed=0), ours.reset(seed=0))
        for _ in range(20):
            actions = any_legal(ours.action_masks(), rng)
            assert_same(workers.step(actions), ours.step(actions))
    finally:
        workers.close()


def test_a_policy_agent_is_frozen_by_pickling_but_not_by_copying():
    place, view = [0], briscola_env.Game(deck=range(40), dealer=1).view(0)
    agent = policy_agent(lambda _, mask: mask.nonzero()[0][place[0]], relabel_suits=False)
    pickled, copied = pickle.loads(pickle.dumps(agent)), copy.deepcopy(agent)
    place[0] = 2
    assert (pickled.act(view), copied.act(view)) == (0, 4)


def test_each_seat_of_each_hand_gets_a_player_of_its_own():
    class Remembers(Agent):
        def act(self, view):
            pytest.fail("its players are to be asked")

        def new_hand(self):
            players.append(Spy())
            return players[-1]

    players, env = [], gymnasium.make("Briscola-v0", num_players=4, best_of=3, opponent=Remembers())
    play_single(env, np.random.default_rng(0), seed=0)
    assert len(players) == 3 * len(env.record()["hands"])
    for player in players:
        assert [len(view.moves) // 4 for view in player.views] == list(range(10))
        assert len({(view.seat, view.dealer) for view in player.views}) == 1


def test_pettingzoos_older_import_and_its_check_of_the_state_space():
    from briscola_env import briscola_v0

    for make in (briscola_v0.env, briscola_v0.raw_env):
        env = make(num_players=4)
        env.reset(seed=0)
        check_state_space(env)
        assert env.state_space.contains(env.state())
