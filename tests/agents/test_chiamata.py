import functools
import runpy
import tomllib
from pathlib import Path

import numpy as np
import pytest

from briscola_env import BriscolaError, Game, GameBatch, View, parse_action
from briscola_env.agents import evaluate, load
from briscola_env.agents.bots import chiamata as bots
from briscola_env.agents.networks.checkpoint import load_checkpoint
from briscola_env.agents.registry import level_path
from briscola_env.agents.search.chiamata import belief
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import new_streams
from briscola_env.game import read
from briscola_env.game.bits import members
from briscola_env.game.options import Options
from briscola_env.game.view import row_of, view_of
from briscola_env.train.config import checked_settings

NAMES = ("random", "greedy", "heuristic", "easy", "standard", "expert:0")
ODDITIES = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "chiamata_oddities.py")
watch = ODDITIES["watch"]
MOST_IN_1000_HANDS = dict(zip(ODDITIES["KINDS"], (0, 0, 10, 10, 10, 1, 500), strict=True))


def played(agent, hands, seed=0):
    games = GameBatch(hands, variant="chiamata", seed=seed)
    while not games.over.all():
        games.step(games.actions_of(agent))
    return [record["hands"][0] for record in games.records()]


@functools.cache
def self_play(name):
    return played(load(name, 0), 300)


def positions(hand):
    game = Game(variant="chiamata", deck=hand["deck"], dealer=hand["dealer"])
    for move in hand["moves"]:
        yield game
        game.play(parse_action(move))


def ended(hand):
    *_, game = positions(hand)
    return game


def score(agent, others, hands=2500):
    return evaluate(agent, others, variant="chiamata", hands=hands)


@pytest.mark.parametrize("name", NAMES)
def test_hands_are_worth_playing(name):
    views = [ended(hand).view(0) for hand in self_play(name)]
    assert np.mean([view.caller is None for view in views]) < (0.02 if name in NAMES[2:] else 0.3)
    assert np.mean([view.target > 75 for view in views]) < 0.1


@pytest.mark.parametrize("name", NAMES[1:])
def test_a_caller_holds_the_suit_that_it_names(name):
    for hand in self_play(name):
        if call := next((move for move in hand["moves"] if move.startswith("call")), None):
            first = (ended(hand).view(0).caller - hand["dealer"] - 1) % 5
            assert call[-1] in {card[1] for card in hand["deck"][first::5]}


@pytest.mark.parametrize("name", NAMES[3:])
def test_each_level_makes_few_odd_moves(name):
    _, rates = watch(name, 600)
    noise = {kind: 2 * (1000 * most / 600) ** 0.5 for kind, most in MOST_IN_1000_HANDS.items()}
    assert {kind: rate for kind, rate in rates.items() if rate > MOST_IN_1000_HANDS[kind] + noise[kind]} == {}


def test_the_count_finds_the_first_versions_habits():
    _, rates = watch("easy-v1", 300)
    assert min(rates["concedes"], rates["spurns the win"], rates["gives a carico"]) > 10
    assert rates["the auction passes 61"] > 900


def test_the_agents_rank_as_named():
    scores = {name: score(name, "heuristic").score for name in NAMES}
    assert scores["random"] < scores["greedy"] < scores["heuristic"] == 0 < scores["expert:0"]
    assert scores["random"] < scores["easy"] < scores["standard"] < scores["expert:0"]


@pytest.mark.parametrize("name", ["greedy", "heuristic", "standard", "expert:2"])
def test_one_view_is_answered_as_in_a_batch_and_beside_the_other_game(name):
    agent = load(name, 0)
    views = [game.view(game.turn) for game in positions(self_play("heuristic")[0])]
    views.append(Game(seed=0, dealer=1).view(0))
    assert agent.act_many(views) == [agent.act(view) for view in views]


def test_each_temperament_does_what_it_is_named_for():
    def habits(temperament):
        games = [ended(hand) for hand in played(bots.HeuristicAgent(temperament), 150)]
        views = [game.view(0) for game in games if game.view(0).caller is not None]
        return {
            "bids": np.mean([sum(42 < move < 112 for move in view.moves) for view in views]),
            "last bid": np.mean([view.bid for view in views]),
            "alone": np.mean([view.partner == view.caller for view in views]),
            "called card falls": np.mean([view.moves[-40:].index(view.called_card) for view in views]),
        }

    plain = habits(bots.PLAIN)
    assert habits(bots.JUMPING)["bids"] < plain["bids"] / 2
    assert habits(bots.TIMID)["last bid"] < plain["last bid"] - 2
    assert habits(bots.LONE)["alone"] > plain["alone"] + 0.02
    assert habits(bots.SLY)["called card falls"] > plain["called card falls"] + 2


def test_heuristic_takes_whoever_gave_the_caller_a_carico_for_the_partner():
    auction = ["bid K", "pass", "pass", "pass", "pass", "call D"]
    view = {"variant": "chiamata", "dealer": 4, "seat": 4, "hand": ["3S", "2H", "4H", "5H", "6H", "7H", "JH"]}

    def on_seat_2s_trump(first_trick):
        moves = [*auction, *first_trick, "4C", "2C", "3D", "5C"]
        return load("heuristic").act(View.from_dict(view | {"moves": moves}))

    assert on_seat_2s_trump(["AD", "AH", "2S", "4S", "5S"]) == parse_action("3S")
    assert on_seat_2s_trump(["AD", "2S", "AH", "4S", "5S"]) != parse_action("3S")


@pytest.mark.parametrize("table", ["expert:0", "heuristic"])
def test_the_partners_chances_are_calibrated_and_tell_something(table):
    expert, chances, truths = load("expert:16", 0), [], []
    for number, hand in enumerate(self_play(table)):
        for move, game in enumerate(positions(hand)):
            view = game.view((number + move) % 5) if move % 4 == 0 else None
            if view and view.turn != view.seat and view.called_card is not None and view.partner is None:
                chances += expert.analyse(view).partner_chances
                truths += [game.view(seat).partner == seat for seat in range(5)]
    chances, truths = np.array(chances), np.array(truths)
    for fifth in range(5):
        within = np.minimum(chances // 0.2, 4) == fifth
        assert within.sum() > 20
        assert abs(chances[within].mean() - truths[within].mean()) < 0.04 + 1 / within.sum() ** 0.5
    assert chances[truths].mean() > 0.36


def test_an_analysis_values_every_action_and_depends_on_the_view_alone():
    expert = load("expert:8", 0)
    for game in positions(self_play("expert:0")[0]):
        view = game.view(game.turn)
        analysis = expert.analyse(view)
        assert analysis == expert.analyse(View.from_dict(view.to_dict()))
        assert analysis.action == expert.act(view)
        assert tuple(analysis.values) == tuple(analysis.margins) == view.legal_actions
        assert tuple(analysis.holders) == view.unseen
        if view.called_card is None:
            assert analysis.partner_chances is None
        else:
            assert sum(analysis.partner_chances) == pytest.approx(1, abs=1e-5)
            assert view.partner is None or analysis.partner_chances[view.partner] == 1
    assert list(analysis.values.values()) == [game.returns[view.seat]]


def test_the_searchs_worlds_are_whole_deals_that_give_any_seat_its_view():
    for number, game in enumerate(positions(self_play("heuristic")[0])):
        view = game.view(number % 5)
        for world in belief.sample_worlds(
            belief.shipped(), np.array(row_of(view)), view.seat, 5, new_streams(0, 1)
        ):
            hands = [members(read.hand(world.tolist(), seat)) for seat in range(5)]
            assert [len(hand) for hand in hands] == [len(game.view(seat).hand) for seat in range(5)]
            assert sorted(sum(hands, ())) == sorted(view.hand + view.unseen)
            assert view_of(world.tolist(), view.seat) == view


@pytest.mark.parametrize("auction", [[], ["bid 2 at 64"]], ids=["at first", "after a high bid"])
def test_a_bidder_is_believed_to_hold_a_long_suit(auction):
    game = Game(variant="chiamata", seed=3, dealer=4)
    for move in auction:
        game.play(parse_action(move))
    worlds = belief.sample_worlds(
        belief.shipped(), np.array(row_of(game.view(1))), 1, 1000, new_streams(0, 1)
    )
    evenly = RawBatch(Options.for_size(5), new_streams(0, 1000), [game.view(1)]).states

    def longest(states):
        return np.max(
            [np.bitwise_count(read.hand(states.T, 0) >> 10 * suit & 1023) for suit in range(4)], 0
        ).mean()

    assert (
        longest(worlds) - longest(evenly) > 0.4 if auction else abs(longest(worlds) - longest(evenly)) < 0.12
    )


@pytest.mark.parametrize(("level", "version"), [("easy", 1), ("standard", 1), ("expert", 1), ("expert", 2)])
def test_each_checkpoint_was_made_by_the_config_beside_it(level, version):
    path = level_path(level, 5, version)
    settings = checked_settings(tomllib.loads(path.with_suffix(".toml").read_text()), "the config")
    assert settings.items() <= load_checkpoint(path).config.items()


def test_a_checkpoint_of_the_other_game_is_refused_by_name():
    with pytest.raises(BriscolaError, match="trained for Chiamata, not 2 players"):
        load(level_path("easy", 5)).act(Game(seed=0, dealer=1).view(0))
    with pytest.raises(BriscolaError, match="trained for 4 players, not Chiamata"):
        score(level_path("easy", 4), "greedy")
