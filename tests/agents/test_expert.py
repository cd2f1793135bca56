import itertools
import multiprocessing
import random
import threading
from collections import Counter
from functools import partial

import numpy as np
import pytest
from random_play import TABLES, movers_views, options_id, random_deck

from briscola_env import Game, GameBatch, View
from briscola_env.agents import evaluate, load
from briscola_env.agents.bots import rules_of_thumb
from briscola_env.agents.registry import level_path
from briscola_env.agents.search import rounds as search
from briscola_env.agents.search.classic import belief, styles
from briscola_env.agents.search.classic.playout import play_out
from briscola_env.agents.search.classic.settings import SEARCH_V1
from briscola_env.agents.search.evaluator import NetworkEvaluator
from briscola_env.engine.asking import as_rows
from briscola_env.engine.shuffle import new_streams
from briscola_env.engine.worlds import public_history
from briscola_env.game import rules
from briscola_env.game.bits import members
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.replay import from_record
from briscola_env.game.view import view_of

NETWORK, STYLES = load("expert:0"), SEARCH_V1.belief.styles
EVALUATORS = {players: NetworkEvaluator(NETWORK.checkpoint(players)) for players in (2, 4)}


def worlds_for(view, number, moves=4):
    evaluator, row = EVALUATORS[view.num_players], as_rows([view])[0]
    return belief.sample_worlds(
        evaluator, SEARCH_V1.belief, row, view.seat, number, moves, new_streams(0, 1)
    ).tolist()


def self_play(options, seed, others=NETWORK):
    """The game before each move of a hand that the network plays, or plays in seat 0."""
    match = Match(options, random_deck(random.Random(seed)), seed % 2)
    while not match.over:
        yield match
        match.play((others if match.turn else NETWORK).act(match.view(match.turn)))


def late_views(players, others):
    """Seat 0's view late in each of 30 hands that it plays with `others` in all other seats."""
    for seed in range(30):
        views = (match.view(0) for match in self_play(Options(players), seed, others) if match.turn == 0)
        yield next(view for view in views if len(view.moves) >= 28)


def raters_supposed(players, others):
    """By world and seat, at the `late_views`."""
    worlds = np.concatenate([worlds_for(view, 20, moves=9) for view in late_views(players, others)])
    return STYLES.playout_raters[worlds[:, belief.STYLE : belief.STYLE + 4]]


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_every_sampled_world_gives_the_same_view_and_holds_each_card_once(options):
    for view in movers_views(options, 4):
        for world in worlds_for(view, 4):
            assert view_of(world, view.seat) == view
            hands = world[rules.HANDS : rules.HANDS + view.num_players]
            for seat, hand in enumerate(hands):
                assert hand.bit_count() == rules.hand_size(world, seat)
                assert hand & world[rules.SHOWN + seat] == world[rules.SHOWN + seat]
            stock = [rules.next_draw(world, position) for position in range(view.stock_size)]
            held = [card for hand in hands for card in members(hand)]
            assert sorted([*held, *stock, *members(world[rules.PLAYED])]) == list(range(40))


def test_an_opponent_who_let_an_ace_go_is_believed_to_be_short_of_trumps():
    def trumps_held(moves):
        worlds = worlds_for(View(2, False, 1, 0, "6S", ["2D", "5C", "6C"], moves), 500)
        return np.mean([(world[rules.HANDS + 1] >> 30).bit_count() for world in worlds])

    assert trumps_held(["AH", "4D"]) < 0.75 * trumps_held(["2H", "4D"])


def test_the_belief_is_bayes_rule_over_every_order_of_the_deck():
    """After two tricks seat 1's first hand and its draws can be listed, for a few hands that it may hold."""
    match = next(m for m in self_play(Options(2), 3) if len(m.view(0).moves) >= 4 and m.turn == 0)
    view = match.view(0)
    history = public_history(as_rows([view])[0])
    explain = partial(styles.chances_of_action, EVALUATORS[2], STYLES)
    turns = [move for move in range(len(view.moves)) if history[move, rules.TURN] == 1]
    played = [view.moves[move] for move in turns]

    def by_brute_force(hand):
        total = 0.0
        for order in itertools.permutations([*hand, *played]):
            held, chance = set(order[:3]), 1.0
            for move, card, drawn in zip(turns, played, [*order[3:], None], strict=False):
                if card not in held:
                    chance = 0.0
                    break
                mask = np.array([sum(1 << c for c in held)])
                chance *= explain(belief.views_with(history[move], mask), card)[:, 0]
                held = held - {card} | {drawn}
            total += chance
        return total

    size = rules.hand_size(match.state, 1)
    hands = [random.Random(seed).sample(view.unseen, size) for seed in range(5)]
    masks = np.array([sum(1 << card for card in hand) for hand in hands])
    ours = belief.likelihoods(explain, history, 1, masks, 9, SEARCH_V1.belief.rarest_tried)
    expected = np.array([by_brute_force(hand) for hand in hands]).T
    assert ours / ours.sum() == pytest.approx(expected / expected.sum(), rel=1e-3)
    assert np.ptp(expected) > 0.01 * expected.max()


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("others", "rater"),
    [
        (NETWORK, styles.Rater.NETWORK),
        (load("heuristic"), styles.Rater.HEURISTIC),
        (rules_of_thumb.RuleOfThumbAgent(rules_of_thumb.CAUTIOUS), styles.Rater.CAUTIOUS),
        (rules_of_thumb.RuleOfThumbAgent(rules_of_thumb.EAGER), styles.Rater.EAGER),
    ],
    ids=["network", "heuristic", "cautious", "eager"],
)
def test_a_seats_moves_give_away_its_style(players, others, rater):
    chance = np.mean(raters_supposed(players, others)[:, 1] == rater)
    prior = STYLES.priors[rater == STYLES.raters].sum()
    assert chance / (1 - chance) > 2 * prior / (1 - prior)


def test_a_whole_hands_moves_single_out_our_own_network():
    worlds = np.concatenate([worlds_for(view, 50, belief.ALL_MOVES) for view in late_views(2, NETWORK)])
    assert np.mean(worlds[:, belief.STYLE + 1] == styles.Playing.OWN) > 2 * STYLES.priors[0]


def test_each_opponents_moves_also_tell_of_the_other():
    _, left, partner, right = np.mean(raters_supposed(4, load("heuristic")) == styles.Rater.HEURISTIC, axis=0)
    assert min(left, right) > partner + 0.05


@pytest.mark.parametrize("style", range(len(STYLES.priors)))
def test_a_playout_treats_every_world_as_it_would_alone(style):
    view = next(m.view(m.turn) for m in self_play(Options(4), 5) if len(m.deals[0].moves) == 17)
    worlds = np.array(worlds_for(view, 12) * 2)
    worlds[:, belief.STYLE : belief.STYLE + 4] = styles.Playing.OWN + style
    actions, until = np.resize(view.legal_actions, 24), np.resize([5, 6, 7, 20], 24)
    play, seats = partial(play_out, EVALUATORS[4], STYLES), np.full(24, view.seat)
    alone = [play(worlds[[row]], actions[[row]], until[[row]], seats[[row]])[0] for row in range(24)]
    assert play(worlds.copy(), actions, until, seats) == pytest.approx(alone, abs=1e-4)
    assert 1 - play(worlds, actions, until, (seats + 1) % 4) == pytest.approx(alone, abs=1e-4)
    assert np.ptp(alone) > 0.1


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_searches_in_a_batch_choose_as_they_do_alone(options):
    views, expert = movers_views(options, 2), load("expert:8", seed=3)
    assert expert.act_many(views) == [expert.act(view) for view in views] != NETWORK.act_many(views)


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_an_analysis_covers_every_legal_action_and_agrees_with_act(options):
    views = movers_views(options, 1)
    expert = load("expert:4", seed=1)
    for view, analysis in zip(views, expert.analyse_many(views), strict=True):
        assert analysis.action == load("expert:4", seed=1).act(view)
        assert tuple(analysis.chances) == tuple(analysis.margins) == view.legal_actions
        assert all(0 <= chance <= 1 for chance in analysis.chances.values())
        assert analysis.margins[analysis.action] == 0
        assert tuple(analysis.holders) == view.unseen
        held = np.reshape(list(analysis.holders.values()), (-1, view.num_players))
        assert not held[:, view.seat].any()
        assert held.sum() == pytest.approx(len(view.unseen) - max(0, view.stock_size - 1))


def test_the_seed_alone_sets_the_worlds():
    view = movers_views(Options(2), 1)[10]
    first, again, other = (load("expert:4", seed=seed).analyse(view) for seed in (1, 1, 2))
    assert first == again != other


def test_the_two_player_ending_is_exact():
    expert, kinds = load("expert"), Counter()
    for seed in range(40):
        match = next(m for m in self_play(Options(2), seed) if m.view(0).stock_size == 0)
        leader, analysis = match.turn, expert.analyse(match.view(match.turn))
        while not match.over:
            match.play(expert.act(match.view(match.turn)))
        result = (1 + np.sign(match.points[leader] - 60)) / 2
        assert analysis.chances[analysis.action] == max(analysis.chances.values()) == result
        kinds[result] += 1
    assert kinds[0] and kinds[1]


def positions_in_self_play(players, hands):
    """One view from each hand, that hand's record as it stood, and the result for the view's seat."""
    games, found = GameBatch(hands, players, seed=0, relabel_suits=False), {}
    for move in range(40):
        if len(rows := np.flatnonzero(8 + np.arange(hands) % 22 == move)):
            some = games.take(rows)
            found |= zip(rows, zip(some.views(), some.records(), strict=True), strict=True)
        rewards = games.step(games.actions_of(NETWORK))
    return [(view, record, (1 + rewards[row, view.seat]) / 2) for row, (view, record) in found.items()]


@pytest.mark.parametrize("players", [2, 4])
def test_a_seat_holds_a_card_as_often_as_expert_says(players):
    expert, forecasts, evenly, held = load("expert:12", seed=0), [], [], []
    for view, record, _ in positions_in_self_play(players, 110):
        game, holders = from_record(record), expert.analyse(view).holders
        for seat in set(range(players)) - {view.seat}:
            hand = set(game.view(seat).hand) & set(holders)
            forecasts += [chances[seat] for chances in holders.values()]
            evenly += [len(hand) / len(holders)] * len(holders)
            held += [card in hand for card in holders]
    forecasts, held = np.array(forecasts), np.array(held)
    for low, high in itertools.pairwise([0, 0.1, 0.2, 0.4, 1.01]):
        band = (low <= forecasts) & (forecasts < high)
        assert band.sum() > 50
        assert held[band].mean() == pytest.approx(forecasts[band].mean(), abs=0.02 + band.sum() ** -0.5)
    assert np.mean((forecasts - held) ** 2) < np.mean((np.array(evenly) - held) ** 2)


@pytest.mark.parametrize("players", [2, 4])
def test_seventy_percent_means_about_seventy_percent(players):
    expert, (views, _, results) = (
        load("expert:4", seed=0),
        zip(*positions_in_self_play(players, 900), strict=True),
    )
    forecasts = np.array([expert.analyse(view).chances[NETWORK.act(view)] for view in views])
    results = np.array(results)
    for low in (0, 0.2, 0.4, 0.6, 0.8):
        band = (low <= forecasts) & (forecasts <= low + 0.2)
        assert band.sum() > 80
        assert results[band].mean() == pytest.approx(forecasts[band].mean(), abs=0.1)


def test_the_search_beats_the_bare_network():
    """With four players, where no exact ending helps it. A small network keeps the test short."""
    path = level_path("standard", 4)
    assert evaluate(f"{path}:4", path, num_players=4, hands=400).interval[0] > 0.5


def test_playouts_in_small_batches_give_the_same_analysis(monkeypatch):
    view, expert = movers_views(Options(2), 1)[20], load("expert:4", seed=0)
    whole = expert.analyse(view)
    monkeypatch.setattr(search, "PLAYOUTS_AT_ONCE", 7)
    assert expert.analyse(view).chances == pytest.approx(whole.chances, abs=1e-4)


def test_chiamatas_outlook_before_the_last_card_is_the_game_points():
    game, bot = Game(variant="chiamata", seed=1), load("greedy")
    while game.view(game.turn).unseen:
        game.play(bot.act(game.view(game.turn)))
    view = game.view(game.turn)
    game.play(view.hand[0])
    assert load("expert:4", seed=0).outlook([view], 2).tolist() == [game.returns[view.seat]] != [0]


def test_an_outlook_is_for_the_views_own_seat():
    match = next(m for m in self_play(Options(2), 1) if m.view(0).stock_size == 0)
    expert, views = load("expert:4", seed=0), [match.view(match.turn), match.view(1 - match.turn)]
    best = max(expert.analyse(views[0]).chances.values())
    assert best in (0, 1)
    assert expert.outlook(views, 4).tolist() == [best, 1 - best]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_while_another_thread_samples_worlds_can_search(monkeypatch):
    view, expert = movers_views(Options(2), 1)[20], load("expert:4", seed=0)
    expert.analyse(view)
    sample, sampling, forked = belief.sample_worlds, threading.Event(), threading.Event()

    def stalling(*arguments):
        if not sampling.is_set():
            sampling.set()
            forked.wait()
        return sample(*arguments)

    monkeypatch.setattr(belief, "sample_worlds", stalling)
    searcher = threading.Thread(target=expert.analyse, args=(view,))
    searcher.start()
    sampling.wait()
    child = multiprocessing.get_context("fork").Process(target=expert.analyse, args=(view,), daemon=True)
    child.start()
    forked.set()
    searcher.join()
    child.join(120)
    assert child.exitcode == 0
