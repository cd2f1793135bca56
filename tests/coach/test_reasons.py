"""Every kind of reason, over random positions, against the naive rules."""

import copy
import itertools
import random
import re
from collections import defaultdict
from string import Formatter

import pytest
from naive_rules import NaiveHand, points, rank, suit, winning_card

from briscola_env import View, parse_action
from briscola_env.app.coach import english, italian
from briscola_env.app.coach.reasons import find_reason
from briscola_env.app.coach.sentences import fill, whole_percent


class Position:
    """A naive hand's moment, with some deals that its mover cannot tell from it."""

    def __init__(self, hand, chance):
        self.hand, self.seat, self.table = copy.deepcopy(hand), hand.turn, list(hand.trick)
        self.side, self.held = self.seat % 2, list(hand.hands[hand.turn])
        self.view = View(
            hand.num_players, True, hand.dealer, self.seat, hand.turned_up, self.held, list(hand.moves)
        )
        self.worlds = [self._dealt_again(chance) for _ in range(5)]
        self.is_last = len(self.table) == hand.num_players - 1
        self.stake = sum(map(points, self.table))
        self.top = self.table and winning_card(self.table, hand.trump)

    def _dealt_again(self, chance):
        unseen = self.view.unseen
        swapped = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
        return [[swapped.get(card, card) for card in cards] for cards in self.hand.hands]

    def after(self, action):
        return stepped(self.hand, action)

    def is_trump(self, card):
        return suit(card) == self.hand.trump

    def beats_table(self, card):
        return winning_card([*self.table, card], self.hand.trump) == card

    def side_winning(self, trick):
        return (self.hand.leader + trick.index(winning_card(trick, self.hand.trump))) % 2

    def takes(self, card):
        return self.is_last and self.after(card).leader % 2 == self.side

    def gain(self, card):
        return self.after(card).points[self.side] - self.hand.points[self.side]

    def risk(self, card):
        """The share of the worlds in which the other side takes the trick, if all play to take it."""

        def is_lost(trick, hands):
            if len(trick) == len(hands):
                return self.side_winning(trick) != self.side
            seat = (self.hand.leader + len(trick)) % len(hands)
            losses = [is_lost([*trick, reply], hands) for reply in hands[seat]]
            return all(losses) if seat % 2 == self.side else any(losses)

        return sum(is_lost([*self.table, card], hands) for hands in self.worlds) / len(self.worlds)

    def carichi_over(self, lead):
        over = (card for card in self.view.unseen if suit(card) == suit(lead) and rank(card) in "A3")
        return {card for card in over if winning_card([lead, card], self.hand.trump) == card}

    def named(self, ranks, lead):
        letters = [{"ace": "A", "three": "3"}[name] for name in ranks.split("_and_")]
        return {card for card in range(40) if suit(card) == suit(lead) and rank(card) in letters}

    def carico_risk(self, lead):
        theirs = [set(itertools.chain(*hands[1 - self.side :: 2])) for hands in self.worlds]
        return sum(bool(cards & self.carichi_over(lead)) for cards in theirs) / len(theirs)

    def sure_points(self, card):
        def at_best(hand):
            if hand.over:
                return hand.points[self.side]
            ends = [at_best(stepped(hand, action)) for action in hand.legal_actions()]
            return max(ends) if hand.turn == self.seat else min(ends)

        return at_best(self.after(card))

    def spends(self, worse, better, spent):
        trumps = [card for card in self.held if self.is_trump(card)]
        counted = [card for card in trumps if rank(card) in "A3K"] if spent == "last_high_trump" else trumps
        return not self.is_trump(better) and (worse in trumps if spent == "a_trump" else counted == [worse])

    def draws_face_up(self, card):
        return any(self.hand.face_up in cards for cards in self.after(card).hands[self.side :: 2])


def stepped(hand, action):
    later = copy.deepcopy(hand)
    later.step(action)
    return later


def cards(texts):
    return set(map(parse_action, texts))


# What each sentence asserts of a position `p`, the worse move `w` and the better one `b`.
CLAIMS = {
    "exchange": lambda p, w, b, gives, face_up: (
        set(p.after(b).hands[p.seat]) ^ set(p.held) == cards([gives, face_up])
        and p.after(b).turn == p.seat
        and p.after(w).face_up == parse_action(face_up)
    ),
    "counted_ending": lambda p, w, b, more, less: (
        p.hand.face_up is None and more > less and (p.sure_points(b), p.sure_points(w)) == (more, less)
    ),
    "wins_hand": lambda p, w, b, total: total == p.after(b).points[p.side] > 60 >= p.after(w).points[p.side],
    "loses_hand": lambda p, w, b, total: (
        total == p.after(w).points[1 - p.side] > 60 >= p.after(b).points[1 - p.side]
    ),
    "last_draw": lambda p, w, b, face_up: (
        parse_action(face_up) == p.hand.face_up
        and p.after(w).face_up is None
        and (p.draws_face_up(b), p.draws_face_up(w), p.takes(b)) == (True, False, False)
    ),
    "leads_trump": lambda p, w, b, spent: p.spends(w, b, spent) and not p.table,
    "trumps_partner": lambda p, w, b, spent, top: (
        p.spends(w, b, spent) and parse_action(top) == p.top and p.side_winning(p.table) == p.side
    ),
    "trumps_too_low": lambda p, w, b, spent, top: (
        p.spends(w, b, spent) and parse_action(top) == p.top and not p.beats_table(w)
    ),
    "needless_trump": lambda p, w, b, spent, top: (
        p.spends(w, b, spent) and parse_action(top) == p.top and p.beats_table(b) and suit(b) == suit(p.top)
    ),
    "wastes_trump": lambda p, w, b, spent, stake: (
        p.spends(w, b, spent) and stake == p.stake < 10 and p.beats_table(w)
    ),
    "lower_trump_takes": lambda p, w, b: (
        p.is_trump(b) and winning_card([b, w], p.hand.trump) == w and p.takes(b)
    ),
    "higher_trump": lambda p, w, b, stake: (
        p.is_trump(b) and winning_card([b, w], p.hand.trump) == w and stake == p.stake < 10
    ),
    "leaves_points": lambda p, w, b, won: p.takes(b) and not p.takes(w) and won == p.gain(b) > 0,
    "gives_points": lambda p, w, b, more, less: (
        points(w) == more > less == points(b) and p.side_winning([*p.table, w]) != p.side and p.risk(w) == 1
    ),
    "risks_points": lambda p, w, b, more, less, risk: (
        points(w) == more > less == points(b) and not p.is_last and risk == p.risk(w) > 0
    ),
    "cashes_points": lambda p, w, b, more, less: points(b) == more > less == points(w) and p.takes(b),
    "loads_trick": lambda p, w, b, more, less, safety: (
        points(b) == more > less == points(w) and safety == 1 - p.risk(b) > 0.5
    ),
    "takes_lead": lambda p, w, b, won: (
        p.is_last and p.after(w).turn == p.seat and won == p.gain(w) and not p.takes(b)
    ),
    "guards_trick": lambda p, w, b, risk, smaller_risk: p.risk(w) == risk > smaller_risk == p.risk(b),
    "closes_suit": lambda p, w, b, carichi: (
        not p.table
        and p.named(carichi, w) == p.carichi_over(w) != set()
        and p.is_trump(b)
        and not p.is_trump(w)
    ),
    "invites_carico": lambda p, w, b, carichi: (
        not p.table and p.named(carichi, w) == p.carichi_over(w) != set() and not p.carichi_over(b)
    ),
    "likely_carico": lambda p, w, b, risk, smaller_risk: (
        not p.table and p.carico_risk(w) == risk > smaller_risk == p.carico_risk(b)
    ),
    "keeps_liscio": lambda p, w, b: [c for c in p.held if not points(c) and not p.is_trump(c)] == [w],
}


@pytest.fixture(scope="module")
def found():
    """By kind, each reason for any two legal moves in some random hands."""
    chance, by_kind = random.Random(0), defaultdict(list)
    for players in [2, 4] * 20:
        hand = NaiveHand(chance.sample(range(40), 40), chance.randrange(players), players, True)
        while not hand.over:
            position = Position(hand, chance)
            for worse, better in itertools.permutations(hand.legal_actions(), 2):
                if reason := find_reason(position.view, worse, better, position.worlds):
                    by_kind[reason.kind].append((position, worse, better, reason))
            hand.step(chance.choice(hand.legal_actions()))
    return by_kind


def test_every_kind_is_checked(found):
    assert set(found) == set(CLAIMS) == set(english.REASONS)


@pytest.mark.parametrize("kind", CLAIMS)
def test_a_reason_is_true_and_tells_the_two_moves_apart(found, kind):
    assert len(found[kind]) >= 3
    for position, worse, better, reason in found[kind][:150]:
        facts = dict(reason.facts)
        assert (parse_action(facts.pop("worse")), parse_action(facts.pop("better"))) == (worse, better)
        assert CLAIMS[kind](position, worse, better, **facts), (position.view, reason)
        assert not CLAIMS[kind](position, better, worse, **facts), (position.view, reason)
        opposite = find_reason(position.view, better, worse, position.worlds)
        assert opposite is None or opposite.kind != kind


def test_a_sentence_shows_all_its_facts_in_both_languages(found):
    for kind, reasons in found.items():
        reason = reasons[0][-1]
        for text in reason.text.values():
            assert not re.search(r"[{}_]", fill(text, str, str))
        for phrases in (english.REASONS, italian.REASONS):
            unnamed = {"better"} if kind == "exchange" else set()
            assert set(reason.facts) - unnamed <= {name for _, name, _, _ in Formatter().parse(phrases[kind])}


def test_a_reason_names_no_card_that_its_seat_has_not_seen(found):
    for position, _, _, reason in itertools.chain(*found.values()):
        named = cards(re.findall(r"\b[24567JQK3A][DHCS]\b", repr(reason)))
        assert len(named) >= 2
        assert not named & set(position.view.unseen)


def test_both_languages_have_every_phrase():
    assert set(english.PHRASES) == set(italian.PHRASES)


def test_two_lisci_that_nothing_tells_apart_get_no_reason():
    view = View(2, False, 0, 0, "7S", ["2H", "4H", "5H"], ["KD"])
    assert find_reason(view, parse_action("2H"), parse_action("4H"), [[view.hand, view.unseen[:2]]]) is None


def test_a_risk_that_both_carichi_run_is_no_reason():
    view = View(2, False, 1, 0, "7S", ["AD", "3D", "AH"], [])
    worlds = [[view.hand, [parse_action("2S")]]]
    assert find_reason(view, parse_action("AD"), parse_action("3D"), worlds) is None


def test_a_reason_in_full():
    view = View(2, False, 0, 0, "7S", ["2H", "KS", "4S"], ["JD"])
    reason = find_reason(view, parse_action("KS"), parse_action("2H"), [[view.hand, view.unseen[:2]]])
    assert reason.text == {
        "en": "{KS} spends your last high briscola with 2 points on the table; "
        "{2H} saves it for a richer trick.",
        "it": "Con {KS} spendi la tua ultima briscola alta e in tavola ci sono 2 punti; "
        "con {2H} la tieni per una presa più ricca.",
    }


@pytest.mark.parametrize(("share", "shown"), [(0.125, 13), (0.625, 63), (0.005, 1), (0.5, 50), (0.9949, 99)])
def test_a_half_is_rounded_up_as_in_the_page(share, shown):
    assert whole_percent(share) == shown
