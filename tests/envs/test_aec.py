import copy
import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pettingzoo
import pytest
from envs.playing import EPISODES, TABLES, any_legal, assert_same, options_id, play_aec
from naive_rules import NaiveMatch
from pettingzoo import test as pettingzoo_test

import briscola_env
from briscola_env import BriscolaError, IllegalActionError, parse_action

pytestmark = pytest.mark.filterwarnings("error")

DECK = list(range(40))


def started(seed=0, **options):
    env = briscola_env.env(**options)
    env.reset(seed=seed)
    return env


@pytest.mark.parametrize("relabel_suits", [False, True])
@pytest.mark.parametrize("options", [*EPISODES, {"best_of": 1}, {"best_of": 5}], ids=options_id)
def test_it_passes_pettingzoos_tests(options, relabel_suits):
    def make(**more):
        return briscola_env.env(**options, relabel_suits=relabel_suits, **more)

    pettingzoo_test.api_test(make())
    pettingzoo_test.seed_test(make, num_cycles=20)
    pettingzoo_test.render_test(make)


def test_it_is_registered():
    assert pettingzoo.make("aec", "briscola_v0", num_players=4).possible_agents[-1] == "player_3"


def test_it_loads_neither_numba_nor_torch():
    script = (
        "import sys, briscola_env; env = briscola_env.env(render_mode='rgb_array'); env.reset();"
        "env.step(env.last()[0]['action_mask'].argmax()); env.state(); env.render(); env.record();"
        "assert not {'numba', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def replayed_naively(record):
    match = NaiveMatch(record["hands"][0]["dealer"], **record["options"])
    for deal in record["hands"]:
        hand = match.deal([parse_action(card) for card in deal["deck"]])
        for move in deal["moves"]:
            hand.step(parse_action(move))
    assert match.over
    return match


@pytest.mark.parametrize("options", EPISODES, ids=options_id)
def test_every_seats_rewards_add_up(options):
    env = started(**options)
    seen = play_aec(env, np.random.default_rng(0))
    match = replayed_naively(json.loads(json.dumps(env.record())))
    lead = sum(hand.points[0] - hand.points[1] for hand in match.hands) / 120
    expected = lead if options["reward"] == "points" else {0: 1, 1: -1, None: 0}[match.winner]

    movers = [agent for agent, _, _, terminated, _ in seen if not terminated]
    assert any(map(str.__eq__, movers, movers[1:])), "no seat acted twice in a row"
    for seat, name in enumerate(env.possible_agents):
        rewards = [reward for agent, _, reward, *_ in seen if agent == name]
        assert sum(rewards) == pytest.approx(-expected if seat % 2 else expected)
        assert options["reward"] == "points" or not any(rewards[:-1])


@pytest.mark.parametrize(("best_of", "replayed"), [(None, False), (1, True)])
def test_a_draw_ends_a_lone_deal_but_is_replayed_in_a_match(best_of, replayed):
    for seed in range(1000):
        env = started(seed, best_of=best_of)
        for agent in env.agent_iter(40):
            env.step(env.view(agent).legal_actions[0])
        if not any(env.rewards.values()):
            break
    assert not any(env.rewards.values())
    assert all(env.terminations.values()) != replayed
    assert len(env.record()["hands"]) == 1 + replayed


@pytest.mark.parametrize("relabel_suits", [False, True])
@pytest.mark.parametrize("table", TABLES, ids=options_id)
def test_masks_are_the_legal_actions_on_turn_and_zero_off_it(table, relabel_suits):
    env, rng = started(3, **table, relabel_suits=relabel_suits), np.random.default_rng(0)
    for mover in env.agent_iter(40):
        for agent in env.agents:
            env.observe(agent)["action_mask"][:] = 1  # which must not show in the next one
            actions = np.flatnonzero(env.observe(agent)["action_mask"])
            assert tuple(sorted(map(env.real_action, actions))) == env.view(agent).legal_actions
        action = any_legal(env.observe(mover)["action_mask"], rng)
        real = env.real_action(action)
        env.step(action)
        assert env.view(mover).moves[-1] == real
        assert relabel_suits or real == action


def test_a_seed_fixes_later_episodes_too_and_touches_no_global_state():
    def three_episodes(seed, options=None):
        env, records = briscola_env.env(), []
        for number in range(3):
            env.reset(*(() if number else (seed, options)))
            records.append(json.dumps(env.record()))
        return records

    before = pickle.dumps((random.getstate(), np.random.get_state()))  # noqa: NPY002
    assert three_episodes(5) == three_episodes(np.uint8(5))
    assert len({*three_episodes(5), *three_episodes(6)}) == 6
    assert three_episodes(5, {"deck": DECK, "dealer": 0})[1:] == three_episodes(5)[1:]
    assert pickle.dumps((random.getstate(), np.random.get_state())) == before  # noqa: NPY002


def test_reset_options_fix_the_deal():
    env = briscola_env.env(num_players=4)
    env.reset(options={"deck": np.arange(40), "dealer": 2, "for_a_wrapper": True})
    assert env.agent_selection == "player_3"
    assert (env.view("player_3").hand, env.view("player_3").turned_up) == ((0, 4, 8), 12)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_hand_plays_on_alike_and_apart(clone):
    env = started(num_players=4, best_of=3, reward="points")
    play_aec(env, np.random.default_rng(0), 13)
    twin = clone(env)
    assert_same(play_aec(twin, np.random.default_rng(1)), play_aec(env, np.random.default_rng(1)))


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
@pytest.mark.parametrize("table", TABLES, ids=options_id)
def test_shuffling_the_cards_that_a_seat_cannot_see_changes_nothing_for_it(table, mode):
    rng = np.random.default_rng(0)
    for moves in range(0, 40, 3):
        seat = int(rng.integers(table["num_players"]))
        agent = f"player_{seat}"
        options = {**table, "relabel_suits": moves % 2 == 0, "render_mode": mode, "render_seat": seat}
        env, other = started(moves, **options), briscola_env.env(**options)
        play_aec(env, rng, moves)
        view, deck = env.view(agent), map(parse_action, env.record()["hands"][0]["deck"])
        swaps = dict(zip(view.unseen, np.roll(view.unseen, 1), strict=True))
        other.reset(options={"deck": [swaps.get(card, card) for card in deck], "dealer": view.dealer})
        for move in view.moves:
            legal = np.flatnonzero(other.last()[0]["action_mask"])
            other.step(next(action for action in legal if other.real_action(action) == move))

        assert_same(*([e.observe(agent), e.infos[agent], e.view(agent), e.render()] for e in (env, other)))
        assert moves > 30 or not np.array_equal(env.state(), other.state())


@pytest.mark.parametrize("relabel_suits", [False, True])
@pytest.mark.parametrize(
    ("action", "error"),
    [
        *((action, IllegalActionError) for action in (39, 40, -1, 42, 10**30)),
        *((action, TypeError) for action in (None, True, 0.0, "2D", [0], np.float32(0), np.True_)),
    ],
    ids=repr,
)
def test_a_bad_action_changes_nothing(action, error, relabel_suits):
    env = started(reward="points", relabel_suits=relabel_suits)
    env.reset(options={"deck": DECK, "dealer": 1})
    play_aec(env, np.random.default_rng(0), 10)
    before = pickle.dumps(env)
    with pytest.raises(error, match="action"):
        env.step(action)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"options": {"deck": DECK[:39]}}, "all 40 cards"),
        ({"options": {"deck": [0, *DECK[:39]]}}, "2D twice"),
        ({"options": {"dealer": 2}}, "dealer must be from 0 to 1"),
        ({"options": {"dekc": DECK}}, "did you mean 'deck'"),
        ({"options": {"Dealer": 0}}, "did you mean 'dealer'"),
        ({"options": DECK}, "options must be a dict"),
        ({"seed": -1}, "seed must be at least 0"),
        ({"seed": 1.5}, "seed must be an integer"),
    ],
)
def test_a_bad_reset_changes_nothing(arguments, message):
    env = started()
    before = pickle.dumps(env)
    with pytest.raises(BriscolaError, match=message):
        env.reset(**{"seed": 9, **arguments})
    assert pickle.dumps(env) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_players": 3}, "2 or 4"),
        ({"reward": "point"}, "did you mean 'points'"),
        ({"render_mode": "rgb"}, "unknown render_mode 'rgb'"),
        ({"render_seat": 2}, "render_seat must be from 0 to 1"),
        ({"relabel_suits": "no"}, "relabel_suits must be true, false or 'trump'"),
        ({"render_hidden": "no"}, "render_hidden must be true or false"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(BriscolaError, match=message):
        briscola_env.env(**options)


def test_calls_out_of_order_say_what_to_do():
    env = briscola_env.env()
    for call in (env.last, env.state, env.render, lambda: env.step(0), lambda: next(env.agent_iter())):
        with pytest.raises(BriscolaError, match=r"call reset\(\)"):
            call()
    env.reset(seed=0)
    with pytest.raises(BriscolaError, match="unknown agent 'player_2'"):
        env.view("player_2")
    play_aec(env, np.random.default_rng(0), 40)
    with pytest.raises(IllegalActionError, match="the only action is None"):
        env.step(0)
    play_aec(env, None)
    with pytest.raises(BriscolaError, match=r"call reset\(\)"):
        env.step(None)
