"""Chiamata in the PettingZoo and Gymnasium environments."""

import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from envs.playing import Spy, any_legal, assert_same, chaotic, chiamata_after, play_single
from gymnasium.utils import passive_env_checker
from naive_chiamata import CARDS, NaiveChiamata, random_hand
from pettingzoo import test as pettingzoo_test
from pettingzoo.test.state_test import test_state_space as check_state_space

import briscola_env
from briscola_env import (
    BriscolaError,
    Game,
    IllegalActionError,
    View,
    action_text,
    parse_action,
    policy_agent,
)
from briscola_env.agents import Agent, load
from briscola_env.agents.registry import level_path
from briscola_env.engine.asking import as_rows
from briscola_env.envs.advance import _random_action
from briscola_env.game import chiamata
from briscola_env.game.view import row_of

pytestmark = pytest.mark.filterwarnings("error")

every_naming = pytest.mark.parametrize("relabel_suits", [False, True, "trump"])
CALLED = ["bid K", "pass", "pass", "pass", "pass", "call D"]


class Script(Agent):
    """Makes whichever move of these comes next."""

    def __init__(self, moves):
        self.moves = moves

    def act(self, view):
        return self.moves[len(view.moves)] if len(view.moves) < len(self.moves) else view.legal_actions[0]


@every_naming
def test_it_passes_pettingzoos_tests(relabel_suits):
    def make(**more):
        return briscola_env.env(variant="chiamata", relabel_suits=relabel_suits, **more)

    pettingzoo_test.api_test(make())
    pettingzoo_test.seed_test(make, num_cycles=20)
    pettingzoo_test.render_test(make)
    check_state_space(make())


def test_it_passes_gymnasiums_checks_that_respect_a_mask():
    env = gymnasium.make("Chiamata-v0", render_mode="rgb_array")
    passive_env_checker.env_reset_passive_checker(env, seed=0)
    passive_env_checker.env_step_passive_checker(env, env.action_space.sample(env.action_masks()))
    passive_env_checker.env_render_passive_checker(env)
    assert env.action_space == gymnasium.spaces.Discrete(116)


@every_naming
def test_pettingzoos_masks_and_rewards_are_the_naive_rules(relabel_suits):
    results = set()
    for seed in range(25):
        deck, played = random_hand(seed)
        env = chiamata_after([], deck, played.dealer, relabel_suits=relabel_suits)
        oracle, moves = NaiveChiamata(deck, played.dealer), iter(played.moves)
        for agent in env.agent_iter():
            (observation, reward, terminated, _, info), seat = env.last(), int(agent[-1])
            assert (reward, terminated, info) == (oracle.returns()[seat], oracle.over, {})
            legal = {env.real_action(action): action for action in observation["action_mask"].nonzero()[0]}
            assert [action_text(real) for real in sorted(legal)] == oracle.legal()
            if not terminated:
                assert not env.observe(f"player_{(seat + 1) % 5}")["action_mask"].any()
                oracle.play(move := next(moves))
                assert env.action_of(Script(oracle.moves)) == legal[parse_action(move)]
            env.step(None if terminated else legal[parse_action(move)])
        results.add(max(map(abs, oracle.returns())))
    assert {0, 2, 4} <= results


@every_naming
def test_chiamata_v0_is_the_pettingzoo_environment_with_a_bot_in_the_other_seats(relabel_suits):
    options, bot = {"relabel_suits": relabel_suits, "render_mode": "ansi"}, load("heuristic")
    env, rng = gymnasium.make("Chiamata-v0", opponent="heuristic", **options), np.random.default_rng(0)
    for seat in range(5):
        deck = rng.permutation(40)
        aec = chiamata_after([], deck, 1, **options, render_seat=seat)
        observation, info = env.reset(options={"deck": deck, "dealer": 1, "seat": seat})
        reward, terminated = 0, False
        for agent in aec.agent_iter():
            (expected, expected_reward, over, _, _), view = aec.last(), aec.view(agent)
            if view.seat != seat:
                aec.step(None if over else aec.action_of(bot))
                continue
            expected["action_mask"] |= over
            assert_same([observation, env.action_masks()], [expected, expected["action_mask"]])
            assert (reward, terminated, env.view(), env.render()) == (
                expected_reward,
                over,
                view,
                aec.render(),
            )
            own, others = view.points[seat], sum(view.points) - view.points[seat]
            assert info == {"seat": seat, "opponent": 0, "points": own, "opponent_points": others} | {
                "outcome": np.sign(reward)
            }
            if over:
                break
            action = env.action_of(bot) if seat % 2 else any_legal(expected["action_mask"], rng)
            assert env.real_action(action) == aec.real_action(action)
            aec.step(action)
            observation, reward, terminated, _, info = env.step(action)
        assert terminated


@pytest.mark.parametrize("seat", range(5))
def test_a_hand_that_is_thrown_in_is_an_episode_of_one_step(seat):
    env = gymnasium.make("Chiamata-v0", opponent=Spy(), seat=seat)
    env.reset(seed=0)
    observation, reward, terminated, truncated, info = env.step(parse_action("pass"))
    assert (reward, terminated, truncated, info["outcome"]) == (0, True, False, 0)
    assert observation in env.observation_space
    assert observation["action_mask"].all()
    assert env.record()["hands"][0]["moves"] == ["pass"] * 5


def test_one_agent_of_the_pool_takes_all_four_other_seats():
    pool = [Spy(), Spy()]
    env, rng = gymnasium.make("Chiamata-v0", opponent=pool), np.random.default_rng(0)
    for seed in range(6):
        info = play_single(env, rng, seed=seed)[-1][-1]
        seats = [{view.seat for view in spy.views} for spy in pool]
        assert (seats.pop(info["opponent"]), seats) == (set(range(5)) - {info["seat"]}, [set()])
        pool[info["opponent"]].views.clear()


@pytest.mark.parametrize("moves", [[], ["bid 2 at 119"], ["bid 2 at 120"], CALLED[:-1], CALLED])
def test_the_environments_random_opponent_draws_as_the_agent_does(moves):
    env = chiamata_after(moves)
    view = env.view(env.agent_selection)
    expected, streams = load("random").chances(as_rows([view]))[0], np.arange(1, dtype=np.uint64)
    legal = chiamata.legal_actions(row_of(view))
    with np.errstate(over="ignore"):
        drawn = [_random_action(legal, streams, 0) for _ in range(2000)]
    shares = np.bincount(drawn, minlength=116) / 2000
    assert np.array_equal(shares > 0, expected > 0)
    assert np.abs(shares - expected).max() < 0.04


def worlds_by_holder(view):
    """A deck that gives this view for each seat that could hold the called card, or else a few decks."""
    decks = {}
    for seed in range(40):
        deck = Game.from_view(view, seed).record()["hands"][0]["deck"]
        place = seed if view.called_card is None else deck.index(action_text(view.called_card))
        decks[(view.dealer + 1 + place) % 5] = deck
    return decks


@every_naming
@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_deals_that_give_a_seat_one_view_tell_it_the_same_whoever_holds_the_called_card(mode, relabel_suits):
    options, secrets = {"relabel_suits": relabel_suits, "render_mode": mode}, Counter()
    for seed in range(16):
        _, oracle = random_hand(seed, moves=3 + 2 * seed)
        if oracle.over:
            continue
        for seat in (oracle.turn, (oracle.turn + 2) % 5):
            view, agent, told = View.from_dict(oracle.view(seat)), f"player_{seat}", []
            decks = worlds_by_holder(view)
            for deck in decks.values():
                aec = chiamata_after(oracle.moves, deck, view.dealer, **options, render_seat=seat)
                assert aec.view(agent) == view
                told.append([aec.observe(agent), aec.rewards, aec.infos, aec.terminations, aec.render()])
                if seat == oracle.turn:
                    told[-1].append(told_by_gymnasium(view, deck, options))
                assert_same(told[-1], told[0])
            if view.called_card is not None and view.partner is None:
                secrets.update(seats=len(decks) - 1, callers=view.caller in decks)
    assert secrets["seats"] > 20
    assert secrets["callers"] > 4


def told_by_gymnasium(view, deck, options):
    """All that the environment says, up to this view."""
    script = Script(view.moves)
    env = gymnasium.make("Chiamata-v0", opponent=script, **options)
    told = [env.reset(options={"deck": deck, "dealer": view.dealer, "seat": view.seat})]
    while env.view() != view:
        told.append(env.step(env.action_of(script)))
    return [*told, env.action_masks(), env.render()]


@every_naming
@pytest.mark.parametrize("env_id", ["Chiamata-v0", "Briscola-v0"])
def test_a_policy_agent_plays_what_its_policy_plays_in_the_environment(env_id, relabel_suits):
    env = gymnasium.make(env_id, variant="chiamata", relabel_suits=relabel_suits)
    agent = policy_agent(chaotic, env_id, relabel_suits=relabel_suits)
    for seed in range(6):
        (observation, _), terminated = env.reset(seed=seed), False
        while not terminated:
            action = chaotic(observation, env.action_masks())
            assert (agent.act(env.view()), env.action_of(agent)) == (env.real_action(action), action)
            observation, _, terminated, _, _ = env.step(action)


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        (["bid K"], "bid 3", "a bid must go beyond the last"),
        ([], "2D", "no card is played until the auction has ended"),
        (["bid K"], "call D", "a suit is called only once the other four have passed"),
        (CALLED, "pass", "the auction is over"),
    ],
)
@every_naming
def test_a_move_out_of_place_is_named_and_changes_nothing(moves, move, cause, relabel_suits):
    aec = chiamata_after(moves, relabel_suits=relabel_suits)
    view, script = aec.view(aec.agent_selection), Script(moves)
    env = gymnasium.make("Chiamata-v0", opponent=script, relabel_suits=relabel_suits)
    env.reset(options={"deck": CARDS, "dealer": 4, "seat": view.seat})
    while env.view() != view:
        env.step(env.action_of(script))
    for each in (aec, env):
        before = each.record(), pickle.dumps(aec)
        with pytest.raises(IllegalActionError, match=cause):
            each.step(parse_action(move))
        assert (each.record(), pickle.dumps(aec)) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"trump_exchange": True}, "no trump_exchange"),
        ({"best_of": 3}, "no best_of"),
        ({"partners_show": True}, "no partners_show"),
        ({"num_players": 4}, "for 5 players, not 4"),
        ({"reward": "points"}, "would tell who the partner is"),
    ],
)
def test_an_option_that_chiamata_lacks_is_refused(options, cause):
    with pytest.raises(BriscolaError, match=cause):
        briscola_env.env(variant="chiamata", **options)
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(BriscolaError, match=cause):
            make("Chiamata-v0", **options)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gymnasium.make("Chiamata-v0", partner="greedy"), "the call picks one"),
        (lambda: gymnasium.make_vec("Chiamata-v0").set_partner("greedy"), "the call picks one"),
        (lambda: gymnasium.make("BriscolaSlots-v0", variant="chiamata"), "use Chiamata-v0"),
        (lambda: gymnasium.make("Chiamata-v0", opponent=level_path("easy", 4)), "4 players, not Chiamata"),
        (
            lambda: gymnasium.make("Chiamata-v0", opponent=policy_agent(chaotic, "BriscolaSlots-v0")),
            "not Chiamata",
        ),
        (lambda: policy_agent(chaotic, "Chiamata-v0").act(Game(dealer=1).view(0)), "trained for Chiamata"),
        (lambda: policy_agent(chaotic, "Chiamata-v0", best_of=3), "no best_of"),
    ],
)
def test_what_belongs_to_the_other_game_is_refused(call, cause):
    with pytest.raises(BriscolaError, match=cause):
        call()
