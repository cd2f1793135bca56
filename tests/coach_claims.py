"""When each claim of `coach_reading.py` is true, by the naive rules alone."""

import copy
from functools import cached_property

from naive_rules import points, rank, suit, winning_card


def stepped(hand, action):
    later = copy.copy(hand)
    later.stock, later.trick, later.moves = list(hand.stock), list(hand.trick), list(hand.moves)
    later.hands, later.taken = [list(cards) for cards in hand.hands], [list(pile) for pile in hand.taken]
    later.step(action)
    return later


def shown_to(hand, seat):
    """The partner's cards, or None while they are hidden."""
    return hand.hands[(seat + 2) % 4] if hand.partners_show and hand.face_up is None else None


class Move:
    """An action of the seat on turn, which cannot tell the hidden cards apart. `public` were once face up."""

    def __init__(self, hand, action, public):
        self.hand, self.card, self.after = hand, action, stepped(hand, action)
        self.seat, self.side, self.held, self.table = (
            hand.turn,
            hand.turn % 2,
            hand.hands[hand.turn],
            hand.trick,
        )
        shown = set(shown_to(hand, self.seat) or ())
        self.public, self.trick = public | shown, [*hand.trick, action]
        self.followers = hand.seats_from(hand.leader)[len(self.trick) :]
        self.points, self.is_trump = points(action), suit(action) == hand.trump
        self.trumps = [card for card in self.held if suit(card) == hand.trump]
        self.out = {*hand.stock, *(card for cards in hand.hands for card in cards)} - set(self.held) - shown

    def winner(self, trick):
        return (self.hand.leader + trick.index(winning_card(trick, self.hand.trump))) % self.hand.num_players

    def is_top(self, card, trick):
        return bool(trick) and winning_card(trick, self.hand.trump) == card

    def may_hold(self, seat):
        held = set(self.hand.hands[seat])
        return held if held <= self.public else held & self.public | self.out - self.public

    def may_be_beaten_by(self, seats):
        return any(self.is_top(card, [*self.trick, card]) for seat in seats for card in self.may_hold(seat))

    @cached_property
    def is_ahead(self):
        return self.winner(self.trick) % 2 == self.side

    @cached_property
    def may_turn(self):
        return self.may_be_beaten_by(
            seat for seat in self.followers if (seat % 2 == self.side) != self.is_ahead
        )

    @property
    def is_lost(self):
        return not self.is_ahead and not self.may_turn

    @cached_property
    def takers(self):
        return sum(self.is_top(card, [*self.trick, card]) for card in self.out)

    @property
    def next_leader(self):
        return None if self.followers else self.after.leader

    @property
    def takes(self):
        return self.next_leader == self.seat

    @property
    def yields(self):
        return not self.followers and self.after.leader % 2 != self.side

    def total(self, side):
        """None unless the trick is finished."""
        return None if self.followers else self.after.points[(self.side + side) % 2]

    @cached_property
    def carichi_over(self):
        over = (
            card
            for card in self.out
            if suit(card) == suit(self.card) and self.is_top(card, [self.card, card])
        )
        return "".join(sorted(set(map(rank, over)) & {"A", "3"}, reverse=True))

    @cached_property
    def sure_points(self):
        def at_best(hand):
            if hand.over:
                return hand.points[self.side]
            ends = [at_best(stepped(hand, action)) for action in hand.legal_actions()]
            return max(ends) if hand.turn == self.seat else min(ends)

        return at_best(self.after)

    @cached_property
    def endings(self):
        """For each card that may be the last one face down, the points that the move makes sure of."""
        endings = []
        for face_down in self.out - self.public:
            world = copy.copy(self.hand)
            world.stock, world.hands = [face_down], list(self.hand.hands)
            world.hands[1 - self.seat] = list(self.out - {face_down})
            endings.append(Move(world, self.card, self.public).sure_points)
        return endings

    def cases(self, needed):
        return sum(total >= needed for total in self.endings), len(self.endings)

    def needed_against(self, other):
        """61, unless both moves make sure of that equally often."""
        return 60 if self.cases(61) == other.cases(61) else 61

    def is_winning(self, seats_back, card):
        places = [self.table[-back] for back in seats_back if back <= len(self.table)]
        return card in places and self.is_top(card, self.table)


def worth(cards):
    return sum(map(points, cards))


def is_liscio(card, hand):
    return not points(card) and suit(card) != hand.trump


# Of a move `m`, which a reason sets against the other move, `o`. These may be said only of the better one,
PRAISE = {
    "swap_gets": lambda m, o, gives, gets: (
        set(m.held) - {gives} | {gets} == set(m.after.hands[m.seat])
        and m.after.turn == m.seat
        and not m.after.trick
    ),
    "wins_hand": lambda m, o, total: total == m.total(0) > 60 >= m.hand.points[m.side],
    "hand_open": lambda m, o: m.total(1) <= 60,
    "ensures": lambda m, o, total: total == m.sure_points,
    "wins_cases": lambda m, o, needed, *cases: (
        needed == m.needed_against(o) and cases == m.cases(needed) > o.cases(needed)
    ),
    "easier_to_lose": lambda m, o: m.takers > o.takers and (m.may_turn or not m.is_ahead),
    "baits": lambda m, o, added: added == m.points > o.points and m.is_ahead and m.may_turn,
    "saves_trump": lambda m, o: o.is_trump and o.card in m.after.hands[m.seat],
    "saves_liscio": lambda m, o: is_liscio(o.card, m.hand) and o.card in m.after.hands[m.seat],
    "banks": lambda m, o, added: added == m.points > o.points and m.is_ahead and not m.may_turn,
    "partner_may_take": lambda m, o: m.followers[-1] % 2 == m.side and m.may_be_beaten_by(m.followers[-1:]),
    "fears_only": lambda m, o, ranks: ranks == m.carichi_over and not m.table,
    "fears_none": lambda m, o: not m.carichi_over and not m.table,
    "guards": lambda m, o: m.is_ahead and m.takers < o.takers,
    "needs_higher_trump": lambda m, o: m.is_trump and m.takers > 0,
    "unbeatable": lambda m, o: m.takers == 0,
}
# these only of the worse one,
BLAME = {
    "leaves_face_up": lambda m, o: m.after.face_up == m.hand.face_up is not None,
    "stays_at": lambda m, o, total: total == m.total(0) <= 60,
    "loses_hand": lambda m, o, total: total == m.total(1) > 60 >= m.hand.points[1 - m.side],
    "ensures_only": lambda m, o, total: total == m.sure_points < o.sure_points,
    "wins_fewer_cases": lambda m, o, *cases: cases == m.cases(m.needed_against(o)),
    "spends_trump": lambda m, o: m.is_trump,
    "spends_only": lambda m, o: m.trumps == [m.card],
    "spends_last_high": lambda m, o: [card for card in m.trumps if rank(card) in "A3K"] == [m.card],
    "spends_stronger": lambda m, o: m.is_trump and o.is_trump and m.is_top(m.card, [o.card, m.card]),
    "only_liscio": lambda m, o: [card for card in m.held if is_liscio(card, m.hand)] == [m.card],
    "needless": lambda m, o: o.winner(o.trick) == o.seat,
    "they_stay_in_front": lambda m, o: not m.is_ahead,
    "yields_points": lambda m, o, lost: m.yields and lost == worth(m.trick),
    "they_can_take": lambda m, o: m.is_ahead and m.may_turn,
    "invites": lambda m, o, ranks: ranks == m.carichi_over != "" and not m.is_trump,
}
# and these of either.
FACTS = {
    "no_stock": lambda m, o: m.hand.face_up is None and m.hand.num_players == 2,
    "loser_draws": lambda m, o, card: card == m.hand.face_up and len(m.hand.stock) == m.hand.num_players - 1,
    "countable": lambda m, o: len(m.hand.stock) == 1 and m.hand.num_players == 2,
    "leads": lambda m, o: not m.table,
    "empty_table": lambda m, o: not m.table,
    "on_table": lambda m, o, stake: stake == worth(m.table),
    "at_stake": lambda m, o, stake: stake == worth(m.trick) > 0,
    "partner_winning": lambda m, o, card: m.is_winning([2], card),
    "opponent_winning": lambda m, o, card: m.is_winning([1, 3], card) and not m.is_ahead,
    "stays_under": lambda m, o, card: m.is_top(card, m.trick) and card in m.table,
    "beats": lambda m, o, card: m.is_top(card, m.table) and m.is_top(m.card, m.trick),
    "is_winning": lambda m, o: m.is_top(m.card, m.trick),
    "takes": lambda m, o: m.takes,
    "takes_points": lambda m, o, won: m.takes and won == worth(m.trick),
    "yields": lambda m, o: m.yields,
    "leads_next": lambda m, o: m.takes and not m.after.over,
    "they_lead": lambda m, o: m.yields,
    "partner_leads": lambda m, o: m.hand.num_players == 4 and m.next_leader == (m.seat + 2) % 4,
    "lost_either_way": lambda m, o: m.is_lost and o.is_lost,
    "gives_away": lambda m, o, lost: lost == m.points and m.is_lost,
    "adds": lambda m, o, added: added == m.points != o.points,
    "takers": lambda m, o, count: count == m.takers and bool(m.followers),
}
OF_MOVES = PRAISE | BLAME | FACTS


class Report:
    """What `you` are told of a seat and a card, by the hand's positions before and after the move shown.

    `next_turn` is the position in which you next move, or the end of the hand.
    """

    def __init__(self, you, seat, card, before, after, next_turn):
        self.you, self.seat, self.card = you, you if seat is None else seat, card
        self.before, self.after, self.next_turn = before, after, next_turn
        self.is_ours, self.trick = self.seat % 2 == you % 2, [*before.trick, after.moves[-1]]
        self.drawn = set(after.hands[self.seat]) - set(before.hands[self.seat])
        self.played = (self.seat, card) in zip(before.seats_from(before.leader), self.trick, strict=False)

    def taken(self):
        """Who took the trick that the move shown finished, and its points."""
        assert not self.after.trick
        return self.after.leader, worth(self.trick)

    def drew_face_up(self, card, side):
        held = (card in self.after.hands[seat] for seat in range(side % 2, self.after.num_players, 2))
        return card == self.before.face_up and any(held)

    def beaters(self):
        """Whether each of your cards that beat the one told of, the best of its trick, is a briscola."""
        hand = self.next_turn
        assert hand.turn == self.you and winning_card(hand.trick, hand.trump) == self.card
        held = hand.hands[self.you]
        beating = (card for card in held if winning_card([*hand.trick, card], hand.trump) == card)
        return {suit(card) == hand.trump for card in beating}

    def side_taking(self, card):
        """Yours or not, if you are the last to play to the trick of the move shown."""
        hand = self.next_turn
        assert hand.turn == self.you and hand.trick[: len(self.trick)] == self.trick
        assert len(hand.trick) == hand.num_players - 1
        return stepped(hand, card).leader % 2 == self.you % 2

    def can_take(self, stake):
        assert stake == worth(self.next_turn.trick) > 0
        return any(map(self.side_taking, self.next_turn.hands[self.you]))


# Of a report `r`: whether the claim is true, and whether it is good news, where it is news at all.
OF_REPORTS = {
    "drew_trump": lambda r: (r.drawn == {r.card} and suit(r.card) == r.before.trump, True),
    "drew_none": lambda r, card: (
        r.drawn == {card} and all(suit(held) != r.before.trump for held in r.after.hands[r.you]),
        False,
    ),
    "drew_plain": lambda r, card: (r.drawn == {card} and suit(card) != r.before.trump, False),
    "drew": lambda r, card: (r.drawn == {card}, None),
    "saw_partners": lambda r, *cards: (
        set(cards) == set(shown_to(r.after, r.you)) and shown_to(r.before, r.you) is None,
        None,
    ),
    "opponent_holds": lambda r, *cards: (
        set(cards) == set(r.after.hands[1 - r.you]) and not r.after.stock,
        None,
    ),
    "we_drew_face_up": lambda r, card: (r.drew_face_up(card, r.you), True),
    "they_drew_face_up": lambda r, card: (r.drew_face_up(card, r.you + 1), False),
    "we_took": lambda r, won: (r.taken()[0] % 2 == r.you % 2 and r.taken()[1] == won, True),
    "they_took": lambda r, won: (r.taken()[0] % 2 != r.you % 2 and r.taken()[1] == won, False),
    "has_to_lead": lambda r, card: (
        (r.taken()[0], winning_card(r.trick, r.before.trump)) == (r.seat, card)
        and r.taken()[1] < 4
        and not r.after.over,
        not r.is_ours,
    ),
    "you_have_to_lead": lambda r: (r.taken()[0] == r.you and r.taken()[1] < 4 and not r.after.over, False),
    "best_so_far": lambda r: (r.is_ours and winning_card(r.next_turn.trick, r.before.trump) == r.card, True),
    "beat_plainly": lambda r: (False in r.beaters(), True),
    "beat_by_trump": lambda r: (r.beaters() == {True}, False),
    "loses_to": lambda r, top: (
        winning_card(trick := r.next_turn.trick, r.before.trump) == top
        and (trick.index(top) - trick.index(r.card)) % 2 == 1,
        not r.is_ours,
    ),
    "loser_gets": lambda r, card: (
        card == r.next_turn.face_up and len(r.next_turn.stock) == r.before.num_players - 1,
        None,
    ),
    "cannot_beat": lambda r: (not r.beaters(), False),
    "took_trick": lambda r, card, won: (
        not r.after.trick
        and (r.after.leader, winning_card(r.trick, r.before.trump), worth(r.trick)) == (r.seat, card, won)
        and won > 0,
        r.is_ours,
    ),
    "swapped": lambda r, gives, gets: (
        r.drawn == {gets} == {r.before.face_up} and r.after.face_up == gives,
        r.is_ours,
    ),
    "spent_high": lambda r: (
        r.played and suit(r.card) == r.before.trump and rank(r.card) in "A3K",
        not r.is_ours,
    ),
    "on_table": lambda r, stake: (stake == worth(r.before.trick), None),
    "played": lambda r: (r.played, None),
    "can_take": lambda r, stake: (r.can_take(stake), True),
    "cannot_take": lambda r, stake: (not r.can_take(stake), False),
    "covers": lambda r, card: (
        (r.before.turn, r.trick[-1]) == (r.seat, card)
        and winning_card(r.next_turn.trick, r.before.trump) == card
        and all(map(r.side_taking, r.next_turn.hands[r.you])),
        True,
    ),
}
