"""`GameBatch`, the door for many games with every seat learning."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from envs.playing import Spy, any_legal, assert_same, on_read_only_buffers
from naive_rules import NaiveHand
from random_play import TABLES, options_id

import briscola_env
from briscola_env import GameBatch, parse_action, replay
from briscola_env.agents import load
from briscola_env.engine import natives

NAMINGS = [False, True, "trump"]


def everything(games):
    return [games.observe(), games.history(), games.state(), games.turn, games.over, games.records()]


def play(games, steps, seed=0):
    rng = np.random.default_rng(seed)
    return [games.step(any_legal(games.action_masks(), rng)) for _ in range(steps)]


def deal_like(env, hand):
    env.reset(options={"deck": hand["deck"], "dealer": hand["dealer"]})


@pytest.mark.parametrize("relabel_suits", NAMINGS)
@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_it_agrees_with_pettingzoo_move_by_move(options, relabel_suits):
    settings = options.keywords() | {
        "relabel_suits": relabel_suits,
        "reward": "points" if relabel_suits else "win",
    }
    games, rng = GameBatch(6, **settings, seed=1), np.random.default_rng(0)
    envs = [briscola_env.env(**settings) for _ in range(6)]
    for env, record in zip(envs, games.records(), strict=True):
        deal_like(env, record["hands"][0])
    while not games.over.all():
        seen, in_bytes, states, views = games.observe(), games.observe("uint8"), games.state(), games.views()
        assert_same(in_bytes, seen | {"observation": seen["observation"].astype(np.uint8)})
        assert_same(games.action_masks(), seen["action_mask"])
        turns, actions = games.turn, any_legal(seen["action_mask"] * np.arange(1, 43) ** 2, rng)
        rewards = games.step(actions)
        assert (rewards.dtype, rewards.shape) == (np.float32, (6, options.num_players))
        for row, env in enumerate(envs):
            observation, _, over, *_ = env.last()
            assert_same(seen["observation"][row], observation["observation"])
            assert_same(states[row], env.state())
            if over:
                assert (turns[row], views[row], rewards[row].any()) == (-1, None, False)
                assert seen["action_mask"][row].all()
                continue
            assert_same(seen["action_mask"][row], observation["action_mask"])
            assert (views[row], env.agent_selection) == (
                env.view(env.agent_selection),
                f"player_{turns[row]}",
            )
            env.step(actions[row])
            assert_same(rewards[row], np.array(list(env.rewards.values()), np.float32))
    assert games.records() == [env.record() for env in envs]


@pytest.mark.parametrize("options", [replace(table, best_of=3) for table in TABLES], ids=options_id)
def test_a_match_shows_its_score_pays_at_its_end_and_is_recorded_whole(options):
    games, layout = GameBatch(20, **options.keywords(), seed=0), briscola_env.observation_layout()
    rewards = np.array(play(games, 42 * 6))
    assert games.over.all()
    assert (abs(rewards).sum(axis=0) == 1).all()
    assert {len(record["hands"]) for record in games.records()} >= {2, 3}
    seen = games.observe()["observation"]
    wins = [seen[:, layout[name]].sum(axis=1) for name in ("our_wins", "their_wins")]
    assert (np.maximum(*wins) == 2).all()
    for record, paid in zip(games.records(), rewards.sum(axis=0), strict=True):
        last = record["hands"][-1]
        hand = NaiveHand(
            map(parse_action, last["deck"]), last["dealer"], *list(options.keywords().values())[:2]
        )
        for move in last["moves"]:
            hand.step(parse_action(move))
        assert paid[hand.winner] == 1
        assert len(list(replay(record))) >= 80


@pytest.mark.parametrize("relabel_suits", NAMINGS)
@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_the_history_is_the_oracles_with_suits_named_as_in_the_observation(options, relabel_suits):
    games = GameBatch(8, **options.keywords(), seed=2, relabel_suits=relabel_suits)
    unseen = briscola_env.observation_layout(options.num_players)["unseen"]
    assert (games.history().dtype, games.history().shape) == (np.int8, (8, 42, 3))
    while not games.over.all():
        parts = games.records(), games.history(), games.observe()["observation"]
        for record, history, observation in zip(*parts, strict=True):
            (deal,) = record["hands"]
            hand = NaiveHand(
                map(parse_action, deal["deck"]), deal["dealer"], *list(options.keywords().values())[:2]
            )
            moves = []
            for action in map(parse_action, deal["moves"]):
                moves.append((action, hand.turn, len(hand.trick)))
                hand.step(action)
            assert (history[len(moves) :] == -1).all()
            named = {}
            for (real, seat, place), (action, *rest) in zip(moves, history.tolist(), strict=False):
                assert rest == [(seat - hand.turn) % options.num_players, place]
                assert (action % 10, action // 10) == (real % 10, named.setdefault(real // 10, action // 10))
                assert action >= 40 or not observation[unseen][action]
            assert len(set(named.values())) == len(named)
            if relabel_suits is not True:
                shift = hand.trump if relabel_suits else 0
                assert all(new == (real - shift) % 4 for real, new in named.items() if real < 4)
        games.step(41 - games.action_masks()[:, ::-1].argmax(1))


@pytest.mark.parametrize("relabel_suits", NAMINGS)
@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_no_hidden_card_shows_in_what_a_policy_gets(options, relabel_suits):
    games, differed = GameBatch(6, **options.keywords(), seed=3, relabel_suits=relabel_suits), 0
    for step in range(39):
        worlds = GameBatch.from_views(games.views(), seed=step, relabel_suits=relabel_suits)
        assert_same([worlds.observe(), worlds.history()], [games.observe(), games.history()])
        assert [vars(view) for view in worlds.views()] == [vars(view) for view in games.views()]
        differed += (worlds.state() != games.state()).any()
        play(games, 1, seed=step)
    assert differed > 30


def test_autoreset_deals_again_in_the_step_that_ends_a_game():
    eager, patient = (GameBatch(30, trump_exchange=True, seed=4, autoreset=flag) for flag in (True, False))
    ended = []
    for _ in range(130):
        actions = 41 - eager.action_masks()[:, ::-1].argmax(1)
        assert_same([eager.step(actions), eager.over], [patient.step(actions), patient.over])
        ended.append(eager.over.sum())
        patient.reset(patient.over)
        assert_same([eager.observe(), eager.records()], [patient.observe(), patient.records()])
        assert (eager.turn >= 0).all()
    assert sum(ended) == 90 and 0 < max(ended) < 30


def test_reset_deals_again_only_the_rows_named_and_each_once():
    games, twin = GameBatch(4, seed=0), GameBatch(4, seed=0)
    play(games, 3), play(twin, 3)
    before = games.records()
    games.reset([]), games.reset([2, 2, 1]), twin.reset(np.array([False, True, True, False]))
    assert [new == old for new, old in zip(games.records(), before, strict=True)] == [
        True,
        False,
        False,
        True,
    ]
    assert_same(everything(games), everything(twin))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda games: pickle.loads(pickle.dumps(games)), on_read_only_buffers]
)
def test_a_copy_goes_on_by_itself(clone):
    games = GameBatch(3, 4, best_of=3, seed=5, reward="points", relabel_suits="trump")
    play(games, 50)
    before, twin = everything(games), clone(games)
    rewards = play(twin, 60)
    assert_same(everything(games), before)
    assert_same([play(games, 60), everything(games)], [rewards, everything(twin)])


def test_take_copies_rows_that_may_repeat():
    games = GameBatch(3, best_of=3, seed=5)
    play(games, 50)
    records, taken = games.records(), games.take([2, 0, 2])
    assert (len(taken), taken.records()) == (3, [records[2], records[0], records[2]])
    play(taken, 4)
    assert games.records() == records
    assert taken.records()[0] != taken.records()[2]


@pytest.mark.parametrize("relabel_suits", NAMINGS)
def test_actions_of_plays_an_agents_cards_and_skips_finished_rows(relabel_suits):
    games, spy = GameBatch(12, 4, True, seed=6, relabel_suits=relabel_suits), Spy()
    bot, mixed = load("heuristic"), 0
    while not games.over.all():
        live = [view for view in games.views() if view]
        spy.views.clear(), games.actions_of(spy)
        assert spy.views == live
        mixed += len(live) < 12
        was_over = games.over
        games.step(games.actions_of(bot))
        last = [parse_action(record["hands"][0]["moves"][-1]) for record in games.records()]
        assert np.array(last)[~was_over].tolist() == bot.act_many(live)
    assert mixed
    assert games.actions_of(spy).tolist() == [0] * 12


def test_actions_of_asks_a_fresh_player_about_each_view():
    class Remembers:
        def act(self, view):
            pytest.fail("its players are to be asked")

        def new_hand(self):
            players.append(Spy())
            return players[-1]

    games, players = GameBatch(3, seed=0), []
    games.step(games.actions_of(Remembers()))
    assert [len(player.views) for player in players] == [1, 1, 1]


@pytest.mark.parametrize("dtype", ["float32", np.uint8])
def test_out_is_filled_and_observations_that_are_kept_stay_as_they_were(dtype):
    games, kept = GameBatch(5, seed=0), []
    out = {key: np.full_like(array, 7) for key, array in games.observe(dtype).items()}
    for _ in range(6):
        kept.append((seen := games.observe(dtype), copy.deepcopy(seen)))
        games.observe(dtype, out)
        assert_same(out, seen)
        vectors = np.full_like(out["observation"], 7)
        assert games.observe(dtype, out=vectors)["observation"] is vectors
        assert_same(vectors, seen["observation"])
        play(games, 1)
    for seen, then in kept:
        assert_same(seen, then)


@pytest.mark.parametrize("offset", [0, 1])
@pytest.mark.parametrize("players", [2, 4])
def test_a_batch_too_large_for_the_cache_is_observed_alike_at_any_alignment(players, offset):
    games = GameBatch(3200, players, seed=0)
    play(games, 5)
    expected = games.observe("uint8")["observation"]
    memory = np.full(expected.size + 16, 7, np.float32)
    start = -memory.ctypes.data % 32 // 4 + offset
    games.observe(out=memory[start : start + expected.size].reshape(expected.shape))
    assert np.array_equal(memory[start : start + expected.size], expected.ravel())
    assert (memory == 7).sum() == 16


def test_the_native_steps_do_what_their_python_says():
    games = GameBatch(1, relabel_suits=False, seed=0)
    held, seen = sum(1 << card for card in games.views()[0].hand), games.observe()
    mask, plane = np.full(42, 7, np.int8), np.full(40, 7, np.float32)
    natives.spread_actions(held, mask, 0), natives.stream_word(held, plane, 0)
    hand = briscola_env.observation_layout()["hand"]
    assert_same([mask, plane], [seen["action_mask"][0], seen["observation"][0, hand]])


def test_threads_with_a_batch_each_play_as_one_thread_does():
    def run(seed):
        games = GameBatch(200, seed=seed, autoreset=True)
        return [play(games, 90), games.observe()]

    with ThreadPoolExecutor(2) as pool:
        assert_same(list(pool.map(run, range(4))), [run(seed) for seed in range(4)])


def test_a_seed_fixes_a_row_whatever_the_size_and_may_be_a_generator():
    assert GameBatch(2, seed=7).records() == GameBatch(9, seed=7).records()[:2]
    first, again = np.random.default_rng(0), np.random.default_rng(0)
    assert GameBatch(2, seed=first).records() == GameBatch(2, seed=again).records()
    assert GameBatch(2, seed=first).records() != GameBatch(2, seed=np.random.default_rng(0)).records()
