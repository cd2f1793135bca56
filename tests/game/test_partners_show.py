import numpy as np
import pytest

import briscola_env
from briscola_env import BriscolaError, Game, GameBatch, View


def after(moves, seed=0, **options):
    game = Game(4, seed=seed, **options)
    for _ in range(moves):
        game.play(game.legal_actions[0])
    return game


def test_once_the_stock_is_gone_a_view_gains_the_partners_cards_and_nothing_else():
    for moves in range(41):
        shown, plain = after(moves, partners_show=True), after(moves)
        for seat in range(4):
            view = shown.view(seat)
            partners = {"partner_hand": plain.view((seat + 2) % 4).to_dict()["hand"]} if moves >= 28 else {}
            assert view.to_dict() == plain.view(seat).to_dict() | partners
            assert View.from_dict(view.to_dict()) == view
            assert set(view.unseen) == set(plain.view(seat).unseen) - set(view.partner_hand or ())


def test_worlds_keep_the_partners_cards():
    game = after(29, partners_show=True)
    view, across = game.view(game.turn), (game.turn + 2) % 4
    worlds = [Game.from_view(view, seed) for seed in range(20)]
    assert {world.view(view.seat) for world in worlds} == {view}
    assert {world.view(across).hand for world in worlds} == {view.partner_hand}
    assert len({world.view((across + 1) % 4).hand for world in worlds}) > 3
    assert GameBatch.from_views([view], 20, seed=0).views() == [view] * 20


def test_the_observation_gains_one_word():
    shown, plain = (
        GameBatch(5, 4, seed=0, relabel_suits=False, partners_show=show) for show in (True, False)
    )
    place = briscola_env.observation_layout(4, partners_show=True)["partner_hand"]
    while not plain.over.all():
        seen, usual = shown.observe(), plain.observe()
        assert (seen["observation"][:, : place.start] == usual["observation"]).all()
        for word, view in zip(seen["observation"][:, place.start :], shown.views(), strict=True):
            assert (len(word), tuple(np.flatnonzero(word))) == (40, view.partner_hand or ())
        for games in (shown, plain):
            games.step(usual["action_mask"].argmax(axis=1))
    views = [view for view, _ in briscola_env.replay(shown.records()[0])]
    assert [view.partner_hand is not None for view in views] == [False] * 28 + [True] * 12


def test_an_impossible_showing_is_refused():
    with pytest.raises(BriscolaError, match="partners_show needs a table of four"):
        Game(2, partners_show=True)
    early, late = after(4), after(28, partners_show=True).view(0).to_dict()
    with pytest.raises(BriscolaError, match="once the stock is gone"):
        View.from_dict(early.view(0).to_dict() | {"partner_hand": early.view(2).hand})
    with pytest.raises(BriscolaError, match=r"the hand is impossible: seat 0 (holds|took)"):
        View.from_dict(late | {"partner_hand": late["hand"]})
    with pytest.raises(BriscolaError, match="holds 3 cards"):
        View.from_dict(late | {"partner_hand": []})
