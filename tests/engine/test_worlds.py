"""Worlds from a view, through both doors."""

import itertools
from collections import Counter

import numpy as np
import pytest
from naive_rules import NaiveHand
from random_play import TABLES, options_id, positions

from briscola_env import BriscolaError, Game, GameBatch, View, parse_action, replay
from briscola_env.game.replay import from_record


def through_game(view, worlds, seed=0):
    rng = np.random.default_rng(seed)
    return [Game.from_view(view, rng).record() for _ in range(worlds)]


def through_batch(view, worlds, seed=0):
    return GameBatch.from_views([view], worlds, seed=seed).records()


both_doors = pytest.mark.parametrize("draw", [through_game, through_batch])


def deck_of(record):
    return tuple(parse_action(card) for card in record["hands"][0]["deck"])


def by_the_oracle(record, view):
    hand = NaiveHand(deck_of(record), view.dealer, view.num_players, view.trump_exchange)
    for action in view.moves:
        hand.step(action)
    return hand


def check_even(counts, kinds):
    """Pearson's test, at four standard deviations."""
    assert len(counts) == kinds
    seen = np.array(list(counts.values()))
    assert ((seen - seen.mean()) ** 2 / seen.mean()).sum() < kinds - 1 + 4 * np.sqrt(2 * (kinds - 1))


@both_doors
@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_a_world_gives_its_view_back_and_keeps_a_face_up_card_with_its_taker(options, draw):
    takers = 0
    for seed in range(4):
        for match, oracle in positions(options, seed):
            view = match.view((seed + len(oracle.moves)) % options.num_players)
            (record,) = draw(view, 1, seed)
            assert from_record(record).view(view.seat) == view
            assert tuple(action for _, action in replay(record)) == view.moves
            world = by_the_oracle(record, view)
            for seat, cards in enumerate(oracle.hands):
                known = set(cards) - set(view.unseen)
                assert known <= set(world.hands[seat])
                takers += bool(known) and seat != view.seat
    assert takers > 5


@both_doors
@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_every_unseen_card_is_as_likely_in_every_hidden_place(options, draw):
    *_, (match, _) = itertools.islice(positions(options, seed=1), 22)
    view = match.view(match.turn)
    worlds = [by_the_oracle(record, view) for record in draw(view, 1500)]
    check_even(Counter(world.stock[0] for world in worlds), len(view.unseen))
    check_even(Counter(world.stock[-1] for world in worlds), len(view.unseen))
    held = (card for world in worlds for card in world.hands[view.seat - 1] if card in view.unseen)
    check_even(Counter(held), len(view.unseen))


@both_doors
def test_the_order_in_which_cards_were_drawn_is_even_too(draw):
    # Seat 1 has led twice. Its first card was one of three dealt; its second, one of two or the one drawn.
    view = View(2, False, 0, 0, "7S", hand=["AH", "3C", "2S"], moves=["KD", "2D", "5H"])
    decks = [deck_of(record) for record in draw(view, 1500)]
    check_even(Counter((deck.index(7), deck.index(12)) for deck in decks), 3 * 3)
    check_even(Counter(tuple(map(deck.index, (0, *view.hand))) for deck in decks), 3 * 3 * 2)


def test_a_batch_keeps_each_views_worlds_together_and_its_exchange():
    views = [Game(4, exchange, seed=seed).view(seed) for seed, exchange in enumerate([True, False, True])]
    games = GameBatch.from_views(views, worlds=2, seed=0)
    worlds = [from_record(record) for record in games.records()]
    assert [world.view(row // 2) for row, world in enumerate(worlds)] == [views[row // 2] for row in range(6)]
    assert len({deck_of(record) for record in games.records()}) == 6
    games.reset()
    assert [view.trump_exchange for view in games.views()] == [True, True, False, False, True, True]


@pytest.mark.parametrize("autoreset", [False, True])
def test_a_finished_view_gives_finished_worlds(autoreset):
    *_, (match, _) = positions(TABLES[0], seed=0)
    assert Game.from_view(match.view(0)).returns == match.returns != (0, 0)
    games = GameBatch.from_views([match.view(0), Game(seed=0).view(0)], seed=0, autoreset=autoreset)
    assert (games.over.tolist(), games.turn[0]) == ([True, False], -1)
    assert not games.step(games.action_masks().argmax(1)).any()
    assert (games.turn[0] >= 0) == autoreset


@pytest.mark.parametrize(
    ("views", "worlds", "cause"),
    [
        ([Game(2).view(0), Game(4).view(0)], 1, "view 1 is of 4 players, but view 0 of 2"),
        ([Game().view(0), None], 1, "view 1 must be a View"),
        ([Game().view(0).to_dict()], 1, "View.from_dict"),
        (Game().view(0), 1, "views must be a list"),
        ([], 1, "from 1 to 1000000"),
        ([Game().view(0)], 0, "worlds must be at least 1"),
        ([Game().view(0)] * 2, 10**12, "from 1 to 1000000"),
    ],
)
def test_bad_views_are_named(views, worlds, cause):
    with pytest.raises(BriscolaError, match=cause):
        GameBatch.from_views(views, worlds)


@pytest.mark.parametrize("moves", [0, 9, 28, 33])
def test_worlds_play_on_with_shown_cards_where_the_table_is_said_to_have_them(moves):
    game = Game(4, partners_show=True, seed=0)
    for _ in range(moves):
        game.play(game.legal_actions[0])
    view = game.view(game.turn)
    world, worlds = (
        Game.from_view(view, 0, partners_show=True),
        GameBatch.from_views([view], 3, partners_show=True),
    )
    assert [world.view(view.seat), *worlds.views()] == [view] * 4
    assert world.record()["hands"] == Game.from_view(view, 0).record()["hands"]
    for _ in range(34 - moves):
        world.play(world.legal_actions[0])
        worlds.step(worlds.action_masks().argmax(1))
    assert all(each.partner_hand for each in (world.view(0), *worlds.views()))
    assert worlds.observe()["observation"][:, 760:800].any(axis=1).all()


@pytest.mark.parametrize("draw", [Game.from_view, lambda view, **said: GameBatch.from_views([view], **said)])
@pytest.mark.parametrize(
    ("table", "said", "message"),
    [
        ({"num_players": 2}, True, "needs a table of four"),
        ({"variant": "chiamata"}, True, "Chiamata has no partners_show"),
        ({"num_players": 4}, True, "has no partner's cards"),
        ({"num_players": 4, "partners_show": True}, False, "has the partner's cards"),
        ({"num_players": 4}, "yes", "true or false"),
    ],
)
def test_a_table_that_the_view_contradicts_is_refused(draw, table, said, message):
    game = Game(**table, seed=0)
    while not game.over and len(game.view(0).moves) < 30:
        game.play(game.legal_actions[0])
    with pytest.raises(BriscolaError, match=message):
        draw(game.view(0), partners_show=said)
