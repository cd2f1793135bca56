import copy
import gc
import pickle
import random
import weakref
from collections import Counter

import gymnasium
import numpy as np
import pytest
from envs.playing import (
    ENV_IDS,
    EPISODES,
    TABLES,
    Spy,
    any_legal,
    assert_same,
    on_read_only_buffers,
    options_id,
    play_single,
)
from gymnasium.utils.env_checker import check_env
from untrained_network import untrained

import briscola_env
from briscola_env import BriscolaError, IllegalActionError
from briscola_env.agents import Agent, load
from briscola_env.agents.networks.network import NetworkAgent

pytestmark = pytest.mark.filterwarnings("error")


class Dice(Agent):
    """A user's agent with randomness of its own."""

    def __init__(self, seed=None):
        self._rng = random.Random(seed)

    def act(self, view):
        return self._rng.choice(view.legal_actions)


@pytest.mark.parametrize("relabel_suits", [True, False])
@pytest.mark.parametrize("table", TABLES, ids=options_id)
def test_it_is_the_pettingzoo_environment_with_a_bot_in_the_other_seats(table, relabel_suits):
    options = {**table, "reward": "points", "relabel_suits": relabel_suits, "render_mode": "ansi"}
    env, bot = gymnasium.make("Briscola-v0", opponent="heuristic", **options), load("heuristic")
    rng = np.random.default_rng(0)
    for seat in range(table["num_players"]):
        deal = {"deck": rng.permutation(40), "dealer": 1}
        aec = briscola_env.env(**options, render_seat=seat)
        aec.reset(options=deal)
        (observation, info), reward, terminated = env.reset(options={**deal, "seat": seat}), 0, False
        for agent in aec.agent_iter():
            expected, expected_reward, over, _, _ = aec.last()
            legal, view = np.flatnonzero(expected["action_mask"]), aec.view(agent)
            if view.seat != seat:
                aec.step(None if over else next(a for a in legal if aec.real_action(a) == bot.act(view)))
                continue
            expected["action_mask"] |= over
            assert_same([observation, env.action_masks()], [expected, expected["action_mask"]])
            assert (reward, terminated) == (pytest.approx(expected_reward), over)
            assert (env.view(), env.render()) == (view, aec.render())
            assert (info["seat"], info["points"], info["opponent_points"]) == (seat, *view.points)
            if over:
                break
            action = rng.choice(legal)
            assert env.real_action(action) == aec.real_action(action)
            aec.step(action)
            observation, reward, terminated, _, info = env.step(action)
        assert terminated


@pytest.mark.parametrize("env_id", ENV_IDS)
@pytest.mark.parametrize("options", EPISODES, ids=options_id)
def test_an_episode_keeps_to_the_spaces_and_ends_with_its_outcome(env_id, options):
    env = gymnasium.make(env_id, **options)
    seen = play_single(env, np.random.default_rng(0), seed=1)
    rewards, last = [step[1] for step in seen[1:]], seen[-1][-1]
    for observation, *_, info in seen:
        assert observation in env.observation_space
        assert {key: type(value) for key, value in info.items()} == dict.fromkeys(last, int)
        assert info["outcome"] == 0 or info is last
    assert env.action_masks().all()
    assert last["outcome"] == np.sign(last["points"] - last["opponent_points"])
    if options["reward"] == "win":
        assert rewards == [0] * (len(rewards) - 1) + [last["outcome"]]
    if options["best_of"]:
        vector = seen[-1][0] if "Slots" in env_id else seen[-1][0]["observation"]
        winners = briscola_env.observation_layout()["our_wins" if last["outcome"] > 0 else "their_wins"]
        assert vector[winners].sum() == 2


@pytest.mark.parametrize("table", TABLES, ids=options_id)
def test_slots_pass_gymnasiums_check(table):
    check_env(gymnasium.make("BriscolaSlots-v0", **table))


@pytest.mark.parametrize("relabel_suits", [True, False])
@pytest.mark.parametrize("players", [2, 4])
def test_slots_hold_the_hand_from_its_cheapest_card(players, relabel_suits):
    env = gymnasium.make("BriscolaSlots-v0", num_players=players, relabel_suits=relabel_suits)
    layout, rng = briscola_env.observation_layout(players), np.random.default_rng(0)
    for seed in range(5):
        (observation, _), terminated = env.reset(seed=seed), False
        while not terminated:
            trump, hand = observation[layout["trump"]].argmax(), np.flatnonzero(observation[layout["hand"]])
            in_order = sorted(hand, key=lambda card: (card // 10 == trump, card % 10, card // 10))
            shown = np.nonzero(observation[-120:].reshape(3, 40))[1]
            assert list(shown) == (in_order * 3)[:3]
            real = [env.real_action(slot) for slot in range(3)]
            assert set(real) == set(env.view().hand)
            assert np.array_equal(*((np.mod(real, 10), shown % 10) if relabel_suits else (real, shown)))
            slot = rng.integers(3)
            observation, _, terminated, _, _ = env.step(slot)
            assert real[slot] in env.view().moves


def test_slots_make_both_exchanges_for_the_learner():
    env = gymnasium.make("BriscolaSlots-v0", trump_exchange=True)
    env.reset(options={"deck": range(40), "dealer": 1, "seat": 0})  # holding 2D 5D 7D, with QD face up
    assert (env.view().moves, env.view().hand) == ((41, 40), (2, 4, 6))


@pytest.mark.parametrize("opponent", ["random", "easy", f"{__name__}:Dice", ("random", "greedy")])
def test_a_seed_repeats_the_episodes(opponent):
    env = gymnasium.make("Briscola-v0", opponent=opponent)

    def two_episodes(seed):
        rng = np.random.default_rng(0)
        return [play_single(env, rng, seed=seed), play_single(env, rng)]

    first = two_episodes(4)
    assert pickle.dumps(two_episodes(5)) != pickle.dumps(first)
    assert_same(two_episodes(np.int32(4)), first)


def test_unseeded_environments_differ():
    envs = [gymnasium.make("Briscola-v0") for _ in range(4)]
    assert len({(env.reset(), env.view())[1] for env in envs}) > 1


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env)), on_read_only_buffers]
)
def test_a_copy_plays_on_alike(clone):
    env = gymnasium.make("BriscolaSlots-v0", opponent=["random", "heuristic"])
    env.reset(seed=0)
    env.step(0)
    twin = clone(env)
    assert_same([twin.step(1) for _ in range(19)], [env.step(1) for _ in range(19)])


def drawn(key, resets=400, **options):
    env = gymnasium.make("Briscola-v0", **options)
    return Counter(env.reset(seed=seed)[1][key] for seed in range(resets))


def test_the_seat_is_random_unless_fixed():
    assert all(70 < drawn("seat", num_players=4)[seat] < 130 for seat in range(4))
    assert set(drawn("seat", num_players=4, seat=3)) == {3}


def test_a_pool_is_drawn_from_by_weight():
    assert 170 < drawn("opponent", opponent=["random", "greedy"])[0] < 230
    weighted = drawn("opponent", opponent={"heuristic": 0, "random": 1, "greedy": 3})
    assert weighted[0] == 0
    assert 70 < weighted[1] < 130


def test_each_agent_is_asked_for_its_own_seats_only():
    opponent, partner, rng = Spy(), Spy(), np.random.default_rng(0)
    play_single(gymnasium.make("Briscola-v0", num_players=4, seat=1, opponent=opponent, partner=partner), rng)
    assert ({view.seat for view in opponent.views}, {view.seat for view in partner.views}) == ({0, 2}, {3})


@pytest.mark.parametrize(("method", "moves"), [("set_opponent", 30), ("set_partner", 10)])
def test_a_new_agent_sits_down_at_the_next_episode(method, moves):
    old, new, rng = Spy(), Spy(), np.random.default_rng(0)
    env = gymnasium.make("Briscola-v0", num_players=4, opponent=old)
    env.reset(seed=0)
    getattr(env, method)(new)
    for _ in range(10):
        env.step(any_legal(env.action_masks(), rng))
    assert (len(old.views), len(new.views)) == (30, 0)
    play_single(env, rng)
    assert (len(old.views), len(new.views)) == (60 - moves, moves)


def test_replaced_opponents_are_let_go():
    env, kept = gymnasium.make("Briscola-v0"), weakref.WeakSet()
    for _ in range(10):
        kept.add(opponent := Spy())
        env.set_opponent(opponent)
        env.reset()
    gc.collect()
    assert len(kept) <= 2


@pytest.mark.parametrize("env_id", ENV_IDS)
@pytest.mark.parametrize("action", [39, -1, 42, 10**30, None, True, 1.0, np.array([1, 2])], ids=repr)
def test_a_bad_action_changes_nothing(env_id, action):
    env = gymnasium.make(env_id)
    env.reset(seed=0, options={"deck": range(40)})
    before = pickle.dumps(env)
    with pytest.raises(IllegalActionError if type(action) is int else TypeError, match="action"):
        env.step(action)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda env: env.reset(seed=1, options={"seta": 0}), "did you mean 'seat'"),
        (lambda env: env.reset(seed=1, options={"seat": 2}), "seat must be from 0 to 1"),
        (lambda env: env.reset(seed=1, options={"deck": [1]}), "all 40 cards"),
        (lambda env: env.reset(seed=-1), "seed must be at least 0"),
        (lambda env: env.set_opponent(["greedy", "expret"]), "did you mean 'expert'"),
        (lambda env: env.set_opponent([]), "at least one agent"),
        (lambda env: env.set_opponent({"greedy": -1}), "weight of greedy"),
        (lambda env: env.set_opponent({"greedy": float("nan")}), "weight of greedy"),
        (lambda env: env.set_opponent({"greedy": "1"}), "must be a number"),
        (lambda env: env.set_opponent(None), "an agent must be"),
        (lambda env: env.set_opponent(NetworkAgent("mine", untrained(4))), "trained for 4 players"),
        (lambda env: env.set_partner("greedy"), "table of four"),
        (lambda _: gymnasium.make("Briscola-v0", oponent="easy"), "did you mean 'opponent'"),
        (lambda _: gymnasium.make("Briscola-v0", reward=1), "reward must be"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, message):
    env = gymnasium.make("Briscola-v0")
    env.reset(seed=0)
    before = pickle.dumps(env)
    with pytest.raises(BriscolaError, match=message):
        call(env)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize("env_id", ENV_IDS)
def test_stepping_outside_an_episode_asks_for_a_reset(env_id):
    env = gymnasium.make(env_id)
    for _ in range(2):
        with pytest.raises(BriscolaError, match=r"call reset\(\)"):
            env.step(0)
        play_single(env, np.random.default_rng(0))


def test_after_an_opponents_illegal_move_the_learner_is_not_left_in_its_seat():
    cheat = Spy()
    cheat.act = lambda view: 41
    env = gymnasium.make("BriscolaSlots-v0", opponent=cheat)
    env.reset(options={"seat": 0, "dealer": 1})
    with pytest.raises(IllegalActionError, match="agent 'Spy'"):
        env.step(0)
    with pytest.raises(BriscolaError, match=r"call reset\(\)"):
        env.action_masks()
