"""The partner at a table of four: the cards that it shows, and which one was drawn."""

import gymnasium
import numpy as np
import pytest
from envs.playing import ENV_IDS, Spy, any_legal, assert_same, chaotic, play_single
from pettingzoo import test as pettingzoo_test

import briscola_env
from briscola_env import BriscolaError, policy_agent

pytestmark = pytest.mark.filterwarnings("error")

WORD = briscola_env.observation_layout(4, partners_show=True)["partner_hand"]


def test_it_passes_pettingzoos_tests():
    pettingzoo_test.api_test(briscola_env.env(4, True, 3, partners_show=True))


@pytest.mark.parametrize("relabel_suits", [False, True, "trump"])
def test_pettingzoos_observation_gains_the_partners_cards_and_nothing_else(relabel_suits):
    shown, plain = (
        briscola_env.env(4, partners_show=show, relabel_suits=relabel_suits) for show in (True, False)
    )
    shown.reset(seed=0), plain.reset(seed=0)
    for moves, mover in enumerate(plain.agent_iter(40)):
        for agent in plain.agents:
            seen, usual = shown.observe(agent)["observation"], plain.observe(agent)["observation"]
            assert np.array_equal(seen[: WORD.start], usual)
            assert seen[WORD].sum() == len(shown.view(agent).partner_hand or ())
        # The state's planes are the other hands, by offset.
        assert np.array_equal(shown.last()[0]["observation"][WORD], plain.state()[800:840] * (moves >= 28))
        assert np.array_equal(shown.state(), plain.state())
        action = plain.observe(mover)["action_mask"].argmax()
        shown.step(action), plain.step(action)


@pytest.mark.parametrize("env_id", ENV_IDS)
def test_gymnasiums_observation_and_a_policy_agents_gain_the_same_word(env_id):
    def vector(observation):
        return observation["observation"] if isinstance(observation, dict) else observation

    options, spy = {"num_players": 4, "seat": 1}, Spy()
    shown = gymnasium.make(env_id, **options, partners_show=True, opponent=spy)
    plain = gymnasium.make(env_id, **options, opponent=Spy())
    aware, unaware = policy_agent(chaotic, env_id, partners_show=True), policy_agent(chaotic, env_id)
    seen, usual = shown.reset(seed=0)[0], plain.reset(seed=0)[0]
    for trick in range(10):
        assert seen in shown.observation_space
        assert np.array_equal(np.delete(vector(seen), WORD), vector(usual))
        in_batch = briscola_env.GameBatch.from_views([shown.view()]).observe()["observation"][0, WORD]
        assert np.array_equal(vector(seen)[WORD], in_batch if trick >= 7 else np.zeros(40))
        action = chaotic(seen, shown.action_masks())
        assert aware.act(shown.view()) == shown.real_action(action)
        assert unaware.act(shown.view()) == unaware.act(plain.view())
        seen, usual = shown.step(action)[0], plain.step(action)[0]
    assert [view.partner_hand is not None for view in spy.views] == [False] * 21 + [True] * 9


def test_a_rendering_shows_the_partners_cards_to_the_partner_alone():
    env = briscola_env.env(4, partners_show=True, render_mode="ansi", render_seat=0)
    env.reset(seed=0)
    for moves, _ in enumerate(env.agent_iter(29)):
        is_open = ["??" not in line for line in env.render().splitlines()[1:]]
        assert is_open == [True, False, moves >= 28, False]
        env.step(env.last()[0]["action_mask"].argmax())


def test_showing_needs_a_table_of_four():
    for call in (
        lambda: briscola_env.env(partners_show=True),
        lambda: gymnasium.make("Briscola-v0", partners_show=True),
        lambda: gymnasium.make("Briscola-v0", opponent=policy_agent(chaotic, partners_show=True)),
    ):
        with pytest.raises(BriscolaError, match=r"(four|4) players"):
            call()


def test_the_info_says_which_partner_was_drawn():
    pool, rng, drawn = [Spy(), Spy(), Spy()], np.random.default_rng(0), set()
    env = gymnasium.make("Briscola-v0", num_players=4, partner=pool)
    for seed in range(12):
        (place,) = {step[-1]["partner"] for step in play_single(env, rng, seed=seed)}
        assert [len(spy.views) for spy in pool] == [10 * (at == place) for at in range(3)]
        pool[place].views.clear()
        drawn.add(place)
    assert drawn == {0, 1, 2}


def test_a_partner_that_is_the_episodes_opponent_has_no_place_and_a_table_of_two_no_partner():
    env = gymnasium.make("Briscola-v0", num_players=4)
    assert env.reset(seed=0)[1]["partner"] == -1
    env.set_partner("greedy")
    assert env.step(any_legal(env.action_masks(), np.random.default_rng(0)))[-1]["partner"] == -1
    assert env.reset()[1]["partner"] == 0
    assert "partner" not in gymnasium.make("Briscola-v0").reset()[1]


def test_who_was_drawn_tells_nothing_of_the_cards():
    env, infos = gymnasium.make("Briscola-v0", num_players=4, partner=["greedy", "random"]), []
    for deck in (range(40), range(39, -1, -1)):
        infos.append([env.reset(seed=seed, options={"deck": deck})[1] for seed in range(10)])
    assert_same(*infos)
