"""Each field of Chiamata's holds what docs/observation.md says, worked out from the naive rules."""

from collections import Counter

import numpy as np
import pytest
from envs.playing import chiamata_after, documented_layouts, play_real
from naive_chiamata import BIDS, CARDS, POINTS, WEAKEST_FIRST, NaiveChiamata, random_hand

from briscola_env import GameBatch, observation_layout

LAYOUT = observation_layout(variant="chiamata")
PLANES = [name for name, place in LAYOUT.items() if place.start >= LAYOUT["hand"].start]
STEPS = {
    "target": (*range(62, 72), 73, 75, 77, 79, 81, 86, 91, 96, 101, 111),
    "stake": (2, 3, 4, 6, 10, 12, 15, 20, 25, 30),
    "need": (1, 2, 3, 4, 5, 7, 9, 11, 12, 14, 16, 19, 22, 26, 30, 35, 40, 46, 53, 60),
    "points": (2, 4, 7, 10, 13, 16, 20, 24, 28, 32, 36, 40, 45, 50, 55, 61),
}


def reached(kind, number):
    return range(sum(number >= step for step in STEPS[kind]))


def rank(card):
    return WEAKEST_FIRST.index(card[0])


def dealings(hand):
    """By a seat, another, and the place of a kind among the five: how often the one did it to the other."""
    times = Counter()
    for trick in hand.tricks:
        for place, (seat, card) in enumerate(trick):
            carico, best = card[0] in "A3", hand.taker(trick[:place]) if place else seat
            if best != seat and hand.taker(trick[: place + 1]) == seat:
                times[seat, best, 4] += 1
            elif best != seat and card[0] in POINTS:
                times[seat, best, carico] += 1
            if len(trick) == 5 and hand.taker(trick) != seat and card[0] in POINTS:
                times[seat, hand.taker(trick), 2 + carico] += 1
    return times


def suits_for(hand, seat, relabel_suits):
    """The real suit that each of the observation's stands for."""
    held, played = hand.hand(seat), [card for trick in hand.tricks for _, card in trick]

    def ranks(cards, suit):
        return sorted((rank(card) for card in cards if card[1] == suit), reverse=True)

    def key(suit):
        if not hand.trump:
            strength = sum(8 + POINTS.get(card[0], 0) for card in held if card[1] == suit)
            return strength, ranks(held, suit), "DHCS".index(suit)
        is_led = [card[1] for _, card in hand.tricks[-1][:1]] == [suit]
        return suit == hand.trump, is_led, ranks(held, suit), ranks(played, suit), "DHCS".index(suit)

    if relabel_suits is True:
        return sorted("DHCS", key=key, reverse=True)
    return list("DHCSDHC"["DHCS".index(hand.trump) if relabel_suits and hand.trump else 0 :][:4])


def needs(hand, seat, partner):
    caller, bid = hand.bids[-1]
    target, taken = int(bid.split()[-1]) if " at " in bid else 61, hand.points()
    callers = {caller, partner} - {None}
    defenders = ({seat} if partner is None else set(range(5))) - callers
    return {
        "callers_need": reached("need", target - sum(taken[other] for other in callers)),
        "defenders_need": reached("need", 121 - target - sum(taken[other] for other in defenders)),
    }


def expected_fields(hand, seat, suits):
    """The places that hold a one, by field; a plane's as real cards. A field that is left out is empty."""
    held, trick, done = hand.hand(seat), hand.tricks[-1], dealings(hand)
    played = [entry for each in hand.tricks for entry in each]
    unseen = set(CARDS) - set(held) - {card for _, card in played}
    (caller, bid), fell = hand.bids[-1] if hand.bids else (None, ""), hand.called in hand.moves
    partner = hand.partner() if fell or hand.called in held else None
    fields = {
        "phase": [2 if hand.trump else 0 if hand.bidding or hand.over else 1],
        "dealer": [(hand.dealer - seat) % 5],
        "on_turn": range(hand.turn == seat),
        "suit_lengths": [
            5 * at + n for at, suit in enumerate(suits) for n in range(5) if n < "".join(held).count(suit)
        ],
        "hand": held,
        "unseen": unseen,
    }
    if bid:
        fields["bid_rank"] = range(min(10, BIDS.index(bid) + 1))
        fields["target"] = reached("target", int(bid.split()[-1]) if " at " in bid else 61)
        fields["called"] = [bid[4] + suit for suit in hand.trump or "DHCS" if not fell]
    if hand.trump:
        fields |= needs(hand, seat, partner) | {
            "tricks": range(len(hand.tricks) - 1),
            "trick_size": [len(trick)],
            "trump": [suits.index(hand.trump)],
            "partner": [] if partner is None else [(partner - seat) % 5],
            "called_card_fell": range(fell),
            "unseen_trumps": range(sum(card[1] == hand.trump for card in unseen)),
        }
    if trick:
        best = hand.taker(trick)
        fields |= {
            "best_seat": [(best - seat) % 5],
            "best_is_trump": range(dict(trick)[best][1] == hand.trump),
            "best_is_callers": range(best == caller),
            "best_is_partners": range(best == partner),
            "best_rank": [rank(dict(trick)[best])],
            "stake": reached("stake", sum(POINTS.get(card[0], 0) for _, card in trick)),
            "takers": [card for card in held if hand.taker([*trick, (9, card)]) == 9],
        }

    def tallies(one, other):
        return [2 * kind + n for kind in range(5) for n in range(min(2, done[one, other, kind]))]

    for offset in range(5):
        other, callers = (seat + offset) % 5, (caller, partner)
        own = {
            "points": reached("points", hand.points()[other]),
            "bids": [10 if " at " in said else rank(said[4]) for who, said in hand.bids if who == other],
            "passed": range(other not in hand.speakers),
            "is_caller": range(other == caller),
            "is_ally": range(partner is not None and (other in callers) == (seat in callers)),
            "to_caller": tallies(other, caller),
            "dealings": [10 * n + at for n in range(4) for at in tallies(other, (other + n + 1) % 5)],
            "played": [card for who, card in played if who == other],
            "table": [card for who, card in trick if who == other and offset],
        }
        fields |= {f"{name}_{offset}": ones for name, ones in own.items()}
    return {name: set(ones) for name, ones in fields.items() if ones}


def cards_in(plane, suits):
    return {WEAKEST_FIRST[at % 10] + suits[at // 10] for at in np.flatnonzero(plane)}


@pytest.mark.parametrize("relabel_suits", [False, True, "trump"])
def test_every_field_and_the_state(relabel_suits):
    filled = set()
    for seed in range(12):
        deck, played = random_hand(seed)
        env = chiamata_after([], deck, played.dealer, relabel_suits=relabel_suits)
        hand = NaiveChiamata(deck, played.dealer)
        for number, move in enumerate([*played.moves, None]):
            seat = hand.turn if move and number % 2 else number % 5
            vector, suits = env.observe(f"player_{seat}")["observation"], suits_for(hand, seat, relabel_suits)
            fields = {name: set(np.flatnonzero(vector[place])) for name, place in LAYOUT.items()}
            fields |= {name: cards_in(vector[LAYOUT[name]], suits) for name in PLANES}
            assert {name: ones for name, ones in fields.items() if ones} == expected_fields(hand, seat, suits)
            filled |= {name for name, ones in fields.items() if ones}
            if seat == hand.turn:
                check_the_state(env, hand, vector, suits)
                batch = GameBatch.from_views([env.view(f"player_{seat}")], relabel_suits=relabel_suits)
                assert np.array_equal(batch.observe()["observation"][0], vector)
            if move:
                play_real(env, move)
                hand.play(move)
    assert filled == set(LAYOUT)


def check_the_state(env, hand, observation, suits):
    own, hands, need, turn = np.split(env.state(), [1080, 1240, 1280])
    true_needs = needs(hand, hand.turn, hand.partner()).values() if hand.trump else ([], [])
    assert np.array_equal(own, observation)
    assert [cards_in(plane, suits) for plane in hands.reshape(4, 40)] == [
        set(hand.hand((hand.turn + offset) % 5)) for offset in range(1, 5)
    ]
    assert [list(np.flatnonzero(half)) for half in need.reshape(2, 20)] == list(map(list, true_needs))
    assert list(turn) == [seat == hand.turn for seat in range(5)]


def test_the_docs_place_every_field_rightly():
    documented = documented_layouts()[1]
    assert documented == {name: LAYOUT[name] for name in documented}
    assert {name.rstrip("01234") for name in LAYOUT} == {name.rstrip("01234") for name in documented}
