"""Both engines against the naive rules, move by move."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from naive_rules import NaiveHand, NaiveMatch, winning_card
from random_play import TABLES, options_id, random_hand

from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import new_streams
from briscola_env.game import rules
from briscola_env.game.bits import members
from briscola_env.game.match import Match
from briscola_env.game.view import row_of

EVERY_OPTION = [replace(table, best_of=best_of) for table in TABLES for best_of in (None, 1, 3, 5)]


class Row:
    """One row of a batch, with an interpreted match and the oracle beside it."""

    def __init__(self, options, state, seed, wants_draw):
        self.options, self.state, self.rng = options, state, random.Random(seed)
        dealer = int(state[rules.DEALER])
        self.match = Match(options, self.deck(), dealer)
        self.oracle = NaiveMatch(dealer, options.num_players, options.trump_exchange, options.best_of)
        self.begin_hand(wants_draw)

    def deck(self):
        return self.state[rules.DECK : rules.DECK + 40].tolist()

    def begin_hand(self, wants_draw=False):
        self.hand = self.oracle.deal(self.deck())
        # Chance alone draws about one hand in sixty, so a draw has to be looked for.
        for _ in range(200 if wants_draw else 1):
            self.plan = random_hand(self.options, self.deck(), self.hand.dealer, self.rng)
            if self.plan.winner is None:
                break

    def next_action(self):
        return self.plan.moves[len(self.hand.moves)]

    def follow(self, action):
        """Play what the batch has just played, and return side 0's gain by the oracle."""
        before = self.hand.points
        self.hand.step(action)
        self.match.play(action)
        after = self.hand.points
        self.check_match()
        if self.hand.over and not self.oracle.over:
            self.match.deal(self.deck())
            self.begin_hand()
        return (after[0] - before[0]) - (after[1] - before[1])

    def check_match(self):
        match, hand = self.match, self.hand
        assert (match.hand_over, match.over) == (hand.over, self.oracle.over)
        assert match.needs_deal == (hand.over and not self.oracle.over)
        assert (list(match.points), list(match.wins)) == (hand.points, self.oracle.hands_won)
        assert rules.hand_decided(match.state) == (hand.winner is not None)

    def check_position(self, turn, view_row):
        assert self.state.tolist() == self.match.state
        assert turn == self.match.turn == self.hand.turn
        assert self.match.deals[-1].dealer == self.hand.dealer
        for seat, cards in enumerate(self.hand.hands):
            assert list(members(self.match.state[rules.HANDS + seat])) == sorted(cards)
        view = self.match.view(turn)
        assert list(view.legal_actions) == self.hand.legal_actions()
        assert view_row == row_of(view)


@pytest.mark.parametrize("options", EVERY_OPTION, ids=options_id)
def test_both_engines_agree_with_the_oracle(options):
    size = 50 // (options.best_of or 1)
    batch = RawBatch(options, new_streams(EVERY_OPTION.index(options), size))
    games = [Row(options, batch.states[row], seed=row, wants_draw=row < 2) for row in range(size)]
    while len(rows := np.flatnonzero(batch.turn >= 0)):
        going = [game for game in games if not game.oracle.over]
        assert [games[row] for row in rows] == going
        for game, turn, view in zip(going, batch.turn[rows], batch.view_rows(rows).tolist(), strict=True):
            game.check_position(turn, view)
        actions = np.zeros(size, int)
        actions[rows] = [game.next_action() for game in going]
        gains = np.rint(120 * batch.step(actions, by_points=True)[0][rows, 0]).tolist()
        assert gains == [games[row].follow(int(actions[row])) for row in rows]
    assert all(game.oracle.over for game in games)
    assert batch.returns()[:, 0].tolist() == [{0: 1, 1: -1, None: 0}[game.oracle.winner] for game in games]
    assert batch.records() == [game.match.record() for game in games]

    hands = [hand for game in games for hand in game.oracle.hands]
    assert {hand.winner for hand in hands} == {0, 1, None}
    exchanges = Counter(tuple(move for move in hand.moves if move >= 40) for hand in hands)
    assert (exchanges[41, 40] > 0) == options.trump_exchange


def test_any_two_cards_rank_as_the_oracle_says():
    for trump in range(4):
        for led in range(40):
            for reply in set(range(40)) - {led}:
                assert rules.beats(reply, led, trump) == (winning_card([led, reply], trump) == reply)


@pytest.mark.parametrize("options", [table for table in TABLES if table.trump_exchange], ids=options_id)
def test_the_leader_may_swap_the_seven_and_then_the_two_and_still_leads(options):
    players = options.num_players
    two, seven, ace = 30, 34, 39
    deck = [card for card in range(40) if card not in (two, seven, ace)]
    for place, card in ((0, two), (players, seven), (3 * players, ace)):
        deck.insert(place, card)
    match, oracle = Match(options, deck, dealer=players - 1), NaiveHand(deck, players - 1, players, True)
    for action, face_up, exchanges_left in ((41, seven, (40,)), (40, two, ())):
        match.play(action)
        oracle.step(action)
        view = match.view(0)
        assert (view.turn, view.face_up, view.legal_actions[3:]) == (0, face_up, exchanges_left)
        assert list(view.legal_actions) == oracle.legal_actions()
    assert {seven, ace} <= set(match.view(0).hand)
    assert not {seven, ace} & set(match.view(1).unseen)
