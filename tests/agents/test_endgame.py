"""The endgame solver against brute-force minimax on the naive rules."""

import copy

import pytest
from random_play import TABLES, options_id, positions

from briscola_env.agents.bots.endgame import best_card, card_value, is_endgame
from briscola_env.game.options import Options
from briscola_env.game.view import row_of


def final_lead(hand, card, seat):
    """`seat`'s lead at the end, if `card` is played now and both play their best from then on."""
    after = copy.copy(hand)
    after.hands, after.taken = [list(cards) for cards in hand.hands], [list(pile) for pile in hand.taken]
    after.trick, after.moves = list(hand.trick), []
    after.step(card)
    if after.over:
        return after.points[seat] - after.points[1 - seat]
    best = max if after.turn == seat else min
    return best(final_lead(after, reply, seat) for reply in after.legal_actions())


@pytest.mark.parametrize("exchange", [False, True])
def test_every_card_of_every_ending_has_its_minimax_value(exchange):
    choices_that_matter = 0
    for seed in range(100):
        for match, oracle in positions(Options(2, exchange), seed):
            if oracle.face_up is not None or oracle.over:
                continue
            values = {card: final_lead(oracle, card, oracle.turn) for card in oracle.legal_actions()}
            view = row_of(match.view(match.turn))
            assert {card: card_value(view, card) for card in values} == values
            card, value = best_card(view)
            assert values[card] == value == max(values.values())
            choices_that_matter += len(set(values.values())) > 1
    assert choices_that_matter > 100


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_the_endgame_begins_when_two_players_have_drawn_the_last_card(options):
    for match, oracle in positions(options, seed=0):
        assert is_endgame(match.state) == (options.num_players == 2 and oracle.face_up is None)
