import contextlib
import copy
import dataclasses
import json
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from json_values import json_values
from naive_rules import NaiveHand
from random_play import TABLES, movers_views, options_id, positions

from briscola_env import BriscolaError, View
from briscola_env.game.options import Options
from briscola_env.game.view import row_of

every_table = pytest.mark.parametrize("options", TABLES, ids=options_id)

EXAMPLE = {
    "num_players": 2,
    "trump_exchange": False,
    "dealer": 1,
    "seat": 0,
    "turned_up": "7S",
    "hand": ["AH", "3C", "2S"],
    "moves": ["KD", "2D"],
}


def test_the_json_form():
    view = View.from_dict(EXAMPLE | {"hand": ["2S", "AH", "3C"]})
    assert (view.turned_up, view.hand, view.moves) == (34, (19, 28, 30), (7, 0))
    assert view.to_dict() == EXAMPLE


@every_table
@given(seed=st.integers(0, 10**6), seat=st.integers(0, 3), first=st.integers(0, 9))
def test_every_real_view_comes_back_from_json(options, seed, seat, first):
    for match, oracle in positions(options, seed):
        if len(oracle.moves) % 10 == first:
            view = match.view(seat % options.num_players)
            read = View.from_dict(json.loads(json.dumps(view.to_dict())))
            assert (read, hash(read), row_of(read)) == (view, hash(view), row_of(view))


@every_table
@pytest.mark.parametrize("seed", range(4))
def test_properties_agree_with_the_oracle(options, seed):
    ever_face_up = set()
    for match, oracle in positions(options, seed):
        ever_face_up.add(oracle.face_up)
        for seat in range(options.num_players):
            view = match.view(seat)
            assert view.turn == (None if oracle.over else oracle.turn)
            assert list(view.legal_actions) == (oracle.legal_actions() if seat == view.turn else [])
            assert (view.trump, view.turned_up, view.face_up) == (
                oracle.trump,
                oracle.turned_up,
                oracle.face_up,
            )
            assert view.stock_size == len(oracle.stock) + (oracle.face_up is not None)
            assert (list(view.trick), list(view.moves)) == (oracle.trick, oracle.moves)
            assert view.points == (oracle.points[seat % 2], oracle.points[1 - seat % 2])
            elsewhere = {card for other in oracle.seats_from(seat)[1:] for card in oracle.hands[other]}
            assert list(view.unseen) == sorted((elsewhere | set(oracle.stock)) - ever_face_up)


def test_a_view_is_a_value():
    view = View.from_dict(EXAMPLE)
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.seat = 1
    view.to_dict()["hand"].clear()
    row_of(view).clear()
    for same in (view, copy.deepcopy(view), pickle.loads(pickle.dumps(view))):
        assert (same, same.legal_actions) == (View.from_dict(EXAMPLE), (19, 28, 30))


def test_numpy_values_serve_and_become_plain_ones():
    view = View(
        np.int8(2), np.False_, np.uint8(1), np.int64(0), np.int8(34), np.int8([30, 19, 28]), np.uint8([7, 0])
    )
    assert json.dumps(view.to_dict()) == json.dumps(EXAMPLE)


EXCHANGE = {"trump_exchange": True}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"num_players": 3}, "must be 2 or 4, not 3"),
        ({"dealer": 2}, "dealer must be from 0 to 1, not 2"),
        ({"seat": -1}, "seat must be from 0 to 1, not -1"),
        ({"turned_up": "9S"}, "turned_up: '9S' is not a card"),
        ({"turned_up": "x2"}, "turned_up: 'x2' is an exchange, not a card"),
        ({"hand": ["AH", "3C"]}, "seat 0 holds 3 cards, but hand has 2"),
        ({"moves": ["KD"]}, "seat 0 holds 2 cards, but hand has 3"),
        ({"hand": ["AH", "3C", "2S", "4S"]}, "hand has 4 entries"),
        ({"hand": ["AH", "3C", "ah"]}, "hand has AH twice"),
        ({"hand": ["AH", "3C", "KD"]}, "KD has been played"),
        ({"hand": ["AH", "3C", "7S"]}, "7S lies face up"),
        ({"moves": ["KD", "8D"]}, "moves: '8D' is not a card"),
        ({"moves": ["KD", "KD"]}, r"move 2 \(KD\) is impossible: KD has been played"),
        ({"moves": ["KD", "7S"]}, "move 2 .* lies face up"),
        ({"moves": ["KD"] * 43}, "moves has 43 entries"),
        ({"moves": ["x2"]}, "the exchange is off"),
        (EXCHANGE | {"moves": ["KD", "x2"]}, "move 2 .* no such exchange"),
        (EXCHANGE | {"turned_up": "6S", "moves": ["x7"]}, "move 1 .* no such exchange"),
        (EXCHANGE | {"turned_up": "AS", "moves": ["x2", "x7"]}, "move 2 .* no such exchange"),
        (EXCHANGE | {"moves": ["x2", "x2"]}, "move 2 .* 2S lies face up"),
        (EXCHANGE | {"moves": ["2S", "2D", "x2"]}, "move 3 .* 2S has been played"),
        (EXCHANGE | {"moves": ["x2", "KD", "7S"]}, "move 3 .* seat 0 took 7S face up"),
        (EXCHANGE | {"moves": ["x2"], "hand": ["AH", "3C", "4C"]}, "lacks 7S, which seat 0 took"),
        (EXCHANGE | {"moves": ["x2"], "seat": 1, "hand": ["AH", "3C", "7S"]}, "seat 0 took 7S face up"),
        ({"trumps": "S"}, "unknown key 'trumps'"),
        ({"turnedUp": "7S"}, "did you mean 'turned_up'"),
        ({"Seat": 0}, "the key 'seat' twice"),
    ],
)
def test_an_impossible_view_is_refused_with_its_cause(change, cause):
    with pytest.raises(BriscolaError, match=cause):
        View.from_dict(EXAMPLE | change)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("num_players", "2"), ("trump_exchange", 0), ("dealer", True), ("seat", 0.0), ("turned_up", None)],
        *[("hand", "AH 3C 2S"), ("hand", [19.0, 28, 30]), ("moves", None), ("moves", [["KD"], "2D"])],
    ],
)
def test_a_wrong_type_is_a_type_error_that_names_the_field(key, value):
    with pytest.raises(TypeError, match=key):
        View.from_dict(EXAMPLE | {key: value})


@pytest.mark.parametrize("key", EXAMPLE)
def test_no_key_may_be_left_out(key):
    with pytest.raises(BriscolaError, match=f"lacks {key}"):
        View.from_dict({other: value for other, value in EXAMPLE.items() if other != key})


def test_impossible_endings_are_refused():
    views = movers_views(Options(2, True), hands=8)
    late = next(view for view in views if view.stock_size == 0)
    with pytest.raises(BriscolaError, match="no such exchange"):
        dataclasses.replace(late, moves=(*late.moves, 40))

    views = movers_views(Options(2), hands=20)
    last = next(view for view in views if len(view.moves) == 39 and view.moves[-1] == view.turned_up)
    with pytest.raises(BriscolaError, match=r"move 39 .* held only"):
        dataclasses.replace(last, moves=last.moves[:-1] + last.hand)
    with pytest.raises(BriscolaError, match=r"move 41 .* the hand was over"):
        dataclasses.replace(last, moves=last.moves + last.hand * 2, hand=())


def some_deck_leads_to(fields):
    """Whether the oracle can reach a view. Its deck is blank, and a card gets a name when it shows."""
    players, turned_up = fields["num_players"], fields["turned_up"]
    blank, named = -1, {turned_up}
    deck = [turned_up if place == 3 * players else blank for place in range(40)]
    oracle = NaiveHand(deck, fields["dealer"], players, fields["trump_exchange"])

    def can_hold(seat, card):
        hand = oracle.hands[seat]
        if card not in named and blank in hand:
            hand[hand.index(blank)] = card
            named.add(card)
        return card in hand

    for action in fields["moves"]:
        card = {40: 10 * oracle.trump, 41: 10 * oracle.trump + 4}.get(action, action)
        if not can_hold(oracle.turn, card) or action not in oracle.legal_actions():
            return False
        oracle.step(action)
    seat, hand = fields["seat"], fields["hand"]
    return all(can_hold(seat, card) for card in hand) and sorted(oracle.hands[seat]) == sorted(hand)


def tampered(view, rng):
    fields = {key: getattr(view, key) for key in EXAMPLE}
    moves, hand = fields["moves"], fields["hand"] = list(view.moves), list(view.hand)
    match rng.randrange(5):
        case 0:
            moves.insert(rng.randint(0, len(moves)), rng.choice([40, 41]))
        case 1 if moves:
            first, second = rng.randrange(len(moves)), -rng.randint(1, min(8, len(moves)))
            moves[first], moves[second] = moves[second], moves[first]
        case 2 if moves:
            place = rng.randrange(len(moves))
            if moves[place] < 40:
                moves[place], hand[0] = hand[0], moves[place]
        case 3:
            hand[-1] = rng.randrange(40)
        case _:
            key = rng.choice(["dealer", "seat", "turned_up"])
            fields[key] = rng.randrange(40 if key == "turned_up" else view.num_players)
    return fields


@every_table
def test_a_view_is_accepted_exactly_when_some_deck_leads_to_it(options):
    rng, verdicts = random.Random(0), []
    for view in movers_views(options, hands=25):
        fields = tampered(view, rng)
        try:
            accepted = bool(View(**fields))
        except BriscolaError:
            accepted = False
        assert accepted == some_deck_leads_to(fields), fields
        verdicts.append(accepted)
    assert min(verdicts.count(True), verdicts.count(False)) > 200


@given(key=st.sampled_from(list(EXAMPLE)), value=json_values)
def test_any_json_gives_a_view_or_our_own_error(key, value):
    for data in (value, EXAMPLE | {key: value}):
        with contextlib.suppress(BriscolaError):
            View.from_dict(data)
