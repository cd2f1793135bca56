import numpy as np
import pytest
from random_play import TABLES, options_id, positions

from briscola_env.encoding import suits, v1
from briscola_env.engine.encode import as_floats, encode_movers
from briscola_env.game import rules
from briscola_env.game.bits import members
from briscola_env.game.match import Match
from briscola_env.game.view import row_of

every_table = pytest.mark.parametrize("options", TABLES, ids=options_id)


def interpreted(state, seat, order, hidden=False):
    players = state[rules.PLAYERS]
    words = [0] * (v1.observation_words(players) + hidden * v1.hidden_words(players))
    v1.encode(state, seat, order, words)
    if hidden:
        v1.encode_hidden(state, seat, order, words)
    return words


def as_bits(words):
    return [word >> bit & 1 for word in words for bit in range(40)]


@every_table
def test_the_compiled_encoding_is_the_interpreted_one(options):
    states = [
        match.state.copy() for seed in range(8) for match, _ in positions(options, seed) if not match.over
    ]
    words, legal, orders = encode_movers(np.array(states), np.arange(len(states)), True)
    floats = as_floats(words)
    for row, state in enumerate(states):
        order = suits.suit_order(state, state[rules.TURN])
        expected = interpreted(state, state[rules.TURN], order, hidden=True)
        assert (tuple(orders[row]), words[row].tolist()) == (order, expected)
        assert floats[row].tolist() == as_bits(expected)
        real = [suits.real_action(action, order) for action in members(int(legal[row]))]
        assert tuple(sorted(real)) == members(rules.legal_actions(state))


@every_table
def test_a_view_encodes_as_the_whole_state_does(options):
    for match, _ in positions(options, seed=1):
        for seat in range(options.num_players):
            row, order = row_of(match.view(seat)), suits.suit_order(match.state, seat)
            assert suits.suit_order(row, seat) == order
            assert interpreted(row, seat, order) == interpreted(match.state, seat, order)


@every_table
def test_the_named_fields_hold_what_the_oracle_knows(options):
    layout = v1.layout(options.num_players)
    for match, oracle in positions(options, seed=2):
        for seat in range(options.num_players):
            bits = np.array(as_bits(interpreted(match.state, seat, suits.REAL_SUITS)))
            ones = {name: np.flatnonzero(bits[field]).tolist() for name, field in layout.items()}
            assert ones["hand"] == sorted(oracle.hands[seat])
            assert ones["unseen"] == list(match.view(seat).unseen)
            assert (ones["trump"], ones["trick_size"]) == ([oracle.trump], [len(oracle.trick)])
            assert bool(ones["stock_empty"]) == (oracle.face_up is None)
            assert bool(ones["on_turn"]) == (seat == oracle.turn and not oracle.over)
            for name, side in (("our_points", seat % 2), ("their_points", 1 - seat % 2)):
                assert len(ones[name]) == min(31, (oracle.points[side] + 1) // 2)
                assert len(ones[f"{name}_odd"]) == oracle.points[side] % 2
            on_table = dict(zip(oracle.seats_from(oracle.leader), oracle.trick, strict=False))
            for offset, other in list(enumerate(oracle.seats_from(seat)))[1:]:
                assert ones[f"table_{offset}"] == ([on_table[other]] if other in on_table else [])


def plain_suits_tie(view):
    """Whether two suits look alike to the relabelling, which then falls back on their real numbers."""
    looks = {
        (
            bool(view.trick) and view.trick[0] // 10 == suit,
            frozenset(card % 10 for card in view.hand if card // 10 == suit),
            frozenset(card % 10 for card in view.moves if card // 10 == suit),
        )
        for suit in range(4)
        if suit != view.trump
    }
    return len(looks) < 3


def relabelled(match):
    state, order = match.state, suits.suit_order(match.state, match.turn)
    return interpreted(state, match.turn, order, True), suits.relabel(rules.legal_actions(state), order)


@every_table
@pytest.mark.parametrize("new_suits", [(1, 0, 2, 3), (1, 2, 3, 0), (3, 2, 1, 0), (0, 3, 1, 2)], ids=str)
def test_renaming_the_real_suits_leaves_a_relabelled_observation_alone(options, new_suits):
    renamed = [10 * new_suits[card // 10] + card % 10 for card in range(40)] + [40, 41]
    compared = 0
    for seed in range(4):
        for match, _ in positions(options, seed):
            (deal,) = match.deals
            if not deal.moves:
                twin = Match(options, [renamed[card] for card in deal.deck], deal.dealer)
            else:
                twin.play(renamed[deal.moves[-1]])
            if not match.over and not plain_suits_tie(match.view(match.turn)):
                assert relabelled(twin) == relabelled(match)
                compared += 1
    assert compared > 100
