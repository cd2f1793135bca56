"""Seating an agent in the learner's place, and suits that are only rotated."""

import gymnasium
import numpy as np
import pytest
from envs.playing import ENV_IDS, TABLES, any_legal, options_id

import briscola_env
from briscola_env import BriscolaError, IllegalActionError, policy_agent, replay
from briscola_env.agents import evaluate, load

every_naming = pytest.mark.parametrize("relabel_suits", [False, True, "trump"])
every_table = pytest.mark.parametrize("table", TABLES, ids=options_id)


@every_naming
@every_table
def test_pettingzoos_action_of_is_the_inverse_of_real_action(table, relabel_suits):
    env, bot = briscola_env.env(**table, relabel_suits=relabel_suits), load("heuristic")
    env.reset(seed=4)
    while not env.terminations[env.agent_selection]:
        action = env.action_of(bot)
        assert env.real_action(action) == bot.act(env.view(env.agent_selection))
        env.step(action)
    with pytest.raises(BriscolaError, match="the episode is over"):
        env.action_of(bot)


@every_naming
@every_table
@pytest.mark.parametrize("env_id", ENV_IDS)
def test_gymnasiums_action_of_is_the_inverse_of_real_action(env_id, table, relabel_suits):
    options, bot = table | {"relabel_suits": relabel_suits, "best_of": 3}, load("heuristic")
    env, envs = gymnasium.make(env_id, **options), gymnasium.make_vec(env_id, 3, **options)
    env.reset(seed=1), envs.reset(seed=0)
    terminated, asked = False, []
    while not terminated:
        asked.append((env.view(), bot.act(env.view())))
        action, actions = env.action_of(bot), envs.actions_of(bot)
        assert (env.real_action(action), actions[1]) == (asked[-1][1], action)
        terminated = env.step(action)[2]
        envs.step(actions)
    assert env.record() == envs.call("record")[1]
    assert set(asked) <= set(replay(env.record()))
    with pytest.raises(BriscolaError, match="the episode is over"):
        env.action_of(bot)


def test_a_real_card_in_a_relabelled_environment_gets_the_remedy():
    env, bot = gymnasium.make("Briscola-v0"), load("greedy")
    with pytest.raises(IllegalActionError, match=r"relabelled.*action_of\(agent\)"):
        for seed in range(20):
            env.reset(seed=seed)
            env.step(bot.act(env.view()))


@every_table
def test_rotated_suits_keep_a_cards_number_through_the_hand(table):
    real, rotated = (briscola_env.env(**table, relabel_suits=naming) for naming in (False, "trump"))
    rng, layout = np.random.default_rng(0), briscola_env.observation_layout(table["num_players"])
    planes = slice(layout["hand"].start, None)
    for seed in range(4):
        real.reset(seed=seed), rotated.reset(seed=seed)
        shift = 10 * real.view("player_0").trump
        while not real.terminations[real.agent_selection]:
            theirs, ours = real.last()[0], rotated.last()[0]
            expected = theirs["observation"].copy()
            expected[planes] = np.roll(expected[planes].reshape(-1, 40), -shift, axis=1).ravel()
            expected[layout["trump"]] = 1, 0, 0, 0
            assert np.array_equal(ours["observation"], expected)
            action = any_legal(theirs["action_mask"], rng)
            real.step(action), rotated.step(action if action >= 40 else (action - shift) % 40)
        assert real.record() == rotated.record()


def test_a_policy_agent_sees_rotated_suits_as_its_environment_shows_them():
    env, seen = gymnasium.make("Briscola-v0", relabel_suits="trump"), []

    def highest(observation, mask):
        seen.append(observation["observation"])
        return mask.nonzero()[0][-1]

    agent, (observation, _) = policy_agent(highest, relabel_suits="trump"), env.reset(seed=2)
    for _ in range(20):
        action = env.action_of(agent)
        assert action == observation["action_mask"].nonzero()[0][-1]
        assert np.array_equal(seen[-1], observation["observation"])
        observation, *_ = env.step(action)
    assert evaluate(agent, "random", hands=10).hands == 10
