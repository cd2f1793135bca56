"""Expert's search where partners show their last cards."""

from dataclasses import replace

import numpy as np
import pytest

from briscola_env import Game, GameBatch, View
from briscola_env.agents import load
from briscola_env.agents.registry import checkpoint_of
from briscola_env.agents.search.classic import belief, model
from briscola_env.agents.search.classic.playout import play_out, team_up
from briscola_env.agents.search.classic.settings import SEARCH_V1
from briscola_env.agents.search.classic.told import ToldExpert
from briscola_env.agents.search.evaluator import NetworkEvaluator
from briscola_env.agents.search.model import ALL_TRICKS
from briscola_env.engine.asking import as_rows
from briscola_env.engine.shuffle import new_streams
from briscola_env.engine.worlds import deal_hands
from briscola_env.game.view import view_of

NETWORK, EXPERT = load("easy-v1"), load("expert:2", seed=0)


def undecided_views(moves, deals=12):
    games = GameBatch(deals, 4, partners_show=True, seed=moves, relabel_suits=False)
    for _ in range(moves):
        games.step(games.actions_of(NETWORK))
    return [view for view in games.views() if max(view.points) <= 60]


@pytest.fixture(scope="module")
def views():
    return [view for moves in range(28, 36) for view in undecided_views(moves, 4)]


def told_about(target):
    return ToldExpert("told", checkpoint_of("easy", 4), load(target), "target", effort=2, seed=0)


@pytest.mark.parametrize(
    "ask",
    [
        lambda view: EXPERT.act(view),
        lambda view: EXPERT.analyse(view),
        lambda view: EXPERT.outlook([view], 8),
        lambda view: told_about("greedy").act(view),
    ],
    ids=["act", "analyse", "outlook", "attack"],
)
def test_every_world_keeps_the_cards_with_the_partner(ask, views, monkeypatch):
    seen = []

    def spy(evaluator, styles, worlds, *others):
        seen.extend(view_of(world, view.seat) == view for world in worlds.tolist())
        return play_out(evaluator, styles, worlds, *others)

    monkeypatch.setattr(model, "play_out", spy)
    for view in views:
        assert view.partner_hand
        ask(view)
    assert len(seen) > 100
    assert all(seen)


def test_the_unseen_cards_are_with_the_opponents(views):
    for view in views:
        holders = EXPERT.analyse(view).holders
        assert tuple(holders) == view.unseen
        assert all(sum(chances[1 - view.seat % 2 :: 2]) == pytest.approx(1) for chances in holders.values())


def test_no_answer_depends_on_the_other_views_of_a_batch():
    game, views = Game.from_view(undecided_views(28)[0], 0), []
    while not game.over:
        views += [view := game.view(game.turn), replace(view, partner_hand=None)]
        game.play(EXPERT.act(view))
    assert EXPERT.act_many(views) == [EXPERT.act(view) for view in views]
    assert EXPERT.outlook(views[1::-1], 8)[0] == EXPERT.outlook(views[1:2], 8)[0]


def best_result(game, seat):
    """If this seat's side knows the deal, and the network plays the other."""
    if game.over:
        return (1 + game.returns[seat]) / 2
    results = []
    for action in game.legal_actions if game.turn % 2 == seat % 2 else [NETWORK.act(game.view(game.turn))]:
        (after := game.copy()).play(action)
        results.append(best_result(after, seat))
    return max(results)


def chances_of_first_card(view, worlds, as_team):
    worlds, same = worlds.copy(), np.ones(len(worlds), np.int64)
    if as_team:
        team_up(worlds, view.seat)
    evaluator = NetworkEvaluator(checkpoint_of("easy-v1", 4))
    return play_out(
        evaluator, SEARCH_V1.belief.styles, worlds, same * view.hand[0], same * ALL_TRICKS, same * view.seat
    )


def test_partners_plan_together_and_see_no_more_than_their_own_cards():
    totals = np.zeros(3)
    for view in undecided_views(28, 80):
        row, streams = as_rows([view])[0], new_streams(0, 1)
        worlds = belief.complete(
            row, view.seat, np.unique(deal_hands(row, view.seat, 200, streams), axis=0), streams
        )
        apart, together = (chances_of_first_card(view, worlds, as_team).sum() for as_team in (False, True))
        knowing = [chances_of_first_card(view, world[None], True)[0] for world in worlds]
        assert apart <= together <= sum(knowing)
        totals += apart, together, sum(knowing)

        game = Game.from_view(view, 0)
        hands = [game.view(seat).hand for seat in range(4)]
        dealt = [[view_of(world, seat).hand for seat in range(4)] for world in worlds.tolist()]
        game.play(view.hand[0])
        assert knowing[dealt.index(hands)] == best_result(game, view.seat)
    assert totals[0] < totals[1] < totals[2]


def test_an_attack_shows_its_target_what_the_table_would(views):
    class Target:
        def act(self, view):
            asked.append(view)
            return view.hand[0]

    asked, attacker = [], told_about(Target())
    for view in views[::3]:
        attacker.act(view)
    assert {view.stock_size > 0 for view in asked} == {False, True}
    for view in set(asked[::5]):
        assert (view.partner_hand is None) == (view.stock_size > 0)
        assert View.from_dict(view.to_dict()) == view  # which checks that a deal could give it
