"""Partners who show their cards, in JavaScript's views, game and analysis."""

import random

import numpy as np
import pytest
from in_javascript import in_node

from briscola_env import BriscolaError, Game, View, action_text


def positions(seed):
    """A game at every point of one random hand, its end included."""
    game, rng = Game(4, trump_exchange=True, partners_show=True, seed=seed), random.Random(seed)
    yield game
    while not game.over:
        game.play(rng.choice(game.legal_actions))
        yield game


def late_views(hands):
    views = (game.view(game.turn) for seed in range(hands) for game in positions(seed) if not game.over)
    return [view for view in views if view.stock_size == 0]


def test_views_and_records_are_pythons_after_every_move():
    expected = [
        [game.record(), *(game.view(seat).to_dict() for seat in range(4))]
        for seed in range(4)
        for game in positions(seed)
    ]
    body = """return given.map((record) => Game.fromRecord(record)).map((game) => {
        const views = [0, 1, 2, 3].map((seat) => game.view(seat));
        views.forEach(checkView);
        return [game.record(), ...views];
    });"""
    assert in_node(body, [record for record, *_ in expected]) == expected
    assert expected[-1][1]["partner_hand"] == []


def test_the_network_ignores_the_partners_cards():
    body = """
        const agent = await loadAgent("checkpoints/standard-4p.safetensors");
        const without = given.map(({ partner_hand, ...view }) => view);
        return [given.map(agent.act), without.map(agent.act)];"""
    shown, hidden = in_node(body, [view.to_dict() for view in late_views(2)])
    assert shown == hidden


def test_worlds_keep_the_cards_with_the_partner():
    """The last to play in the ninth trick lacks two cards at most, and no seat has a choice after it."""

    def chance(view, action):
        results = {}
        for seed in range(20):
            world = Game.from_view(view, seed)
            hands = tuple(world.view(seat).hand for seat in range(4))
            world.play(action)
            while not world.over:
                world.play(world.legal_actions[0])
            results[hands] = (1 + world.returns[view.seat]) / 2
        return np.mean(list(results.values()))

    views = [view for view in late_views(40) if len(view.hand) == 2 and len(view.trick) == 3]
    body = """
        const agent = await loadAgent("checkpoints/expert-v2-4p.safetensors");
        const chances = (views) => views.map((view) => agent.analyse(view).chances);
        return [given, given.map(({ partner_hand, ...view }) => view)].map(chances);"""
    shown, hidden = in_node(body, [view.to_dict() for view in views])
    assert shown == [{action_text(move): chance(view, move) for move in view.legal_actions} for view in views]
    assert shown != hidden


def test_a_partners_hand_that_python_refuses_is_refused():
    view = late_views(1)[0].to_dict()
    cards, early = view["partner_hand"], Game(4, seed=0).view(0).to_dict()
    views = [
        (early | {"partner_hand": []}, "once the stock is gone"),
        (Game(2, seed=0).view(0).to_dict() | {"partner_hand": []}, "only for four players"),
        (view | {"partner_hand": cards[1:]}, "holds 3 cards, but partner_hand has 2"),
        (view | {"partner_hand": [view["moves"][1], *cards[1:]]}, "has been played"),
        (view | {"partner_hand": [view["hand"][0], *cards[1:]]}, "both have"),
        (view | {"partners_show": True}, "unknown key 'partners_show'"),
    ]
    messages = in_node("return Promise.all(given.map(([view]) => refusal(() => checkView(view))))", views)
    for message, (fields, cause) in zip(messages, views, strict=True):
        assert cause in message
        with pytest.raises(BriscolaError):
            View.from_dict(fields)
