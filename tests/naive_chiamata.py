"""Chiamata written a second time, slowly and in words, as the oracle for the real rules."""

import random

WEAKEST_FIRST = ["2", "4", "5", "6", "7", "J", "Q", "K", "3", "A"]
POINTS = {"A": 11, "3": 10, "K": 4, "Q": 3, "J": 2}
CARDS = [rank + suit for suit in "DHCS" for rank in WEAKEST_FIRST]
BIDS = [f"bid {rank}" for rank in reversed(WEAKEST_FIRST)] + [f"bid 2 at {n}" for n in range(62, 121)]


class NaiveChiamata:
    """Moves and cards are text."""

    def __init__(self, deck, dealer):
        self.dealer, self.moves = dealer, []
        self.order = [(dealer + step) % 5 for step in range(1, 6)]
        self.dealt = {seat: [] for seat in range(5)}
        for index, card in enumerate(deck):
            self.dealt[self.order[index % 5]].append(card)
        self.speakers = list(self.order)  # who is still in the auction, the next to speak first
        self.bids, self.trump, self.tricks = [], None, [[]]  # a bid or a played card is a (seat, text)

    @property
    def bidding(self):
        return len(self.speakers) > (1 if self.bids else 0)

    @property
    def over(self):
        return not self.speakers or len(self.tricks) == 9

    @property
    def called(self):
        return self.trump and self.bids[-1][1].split()[1] + self.trump

    @property
    def turn(self):
        if self.over:
            return None
        if not self.trump:
            return self.speakers[0]
        if self.tricks[-1]:
            return (self.tricks[-1][-1][0] + 1) % 5
        return self.taker(self.tricks[-2]) if len(self.tricks) > 1 else self.order[0]

    def hand(self, seat):
        played = [card for trick in self.tricks for _, card in trick]
        return sorted((card for card in self.dealt[seat] if card not in played), key=CARDS.index)

    def legal(self):
        if self.over:
            return []
        if self.bidding:
            return ["pass", *BIDS[BIDS.index(self.bids[-1][1]) + 1 if self.bids else 0 :]]
        return self.hand(self.turn) if self.trump else [f"call {suit}" for suit in "DHCS"]

    def play(self, move):
        assert move in self.legal()
        seat = self.turn
        self.moves.append(move)
        if move.startswith("call"):
            self.trump = move[-1]
        elif move == "pass":
            self.speakers.remove(seat)
        elif move.startswith("bid"):
            self.bids.append((seat, move))
            self.speakers = [*self.speakers[1:], seat]
        else:
            self.tricks[-1].append((seat, move))
            if len(self.tricks[-1]) == 5:
                self.tricks.append([])

    def taker(self, trick):
        suit = self.trump if any(card[1] == self.trump for _, card in trick) else trick[0][1][1]
        return max((WEAKEST_FIRST.index(card[0]), seat) for seat, card in trick if card[1] == suit)[1]

    def points(self):
        taken = [0] * 5
        for trick in self.tricks[:-1]:
            taken[self.taker(trick)] += sum(POINTS.get(card[0], 0) for _, card in trick)
        return taken

    def partner(self):
        return next(seat for seat in range(5) if self.called in self.dealt[seat])

    def returns(self):
        if not (self.over and self.bids):
            return [0] * 5
        (caller, bid), partner = self.bids[-1], self.partner()
        target = int(bid.split()[-1]) if " at " in bid else 61
        taken = sum(self.points()[seat] for seat in {caller, partner})
        unit = 1 + sum(target > edge for edge in (70, 80, 90, 100, 110))
        unit *= (2 if taken in (0, 120) else 1) * (1 if taken >= target else -1)
        returns = [-unit] * 5
        returns[partner] = unit
        returns[caller] = 0
        returns[caller] = -sum(returns)
        return returns

    def view(self, seat):
        known = {"dealer": self.dealer, "seat": seat, "hand": self.hand(seat), "moves": list(self.moves)}
        return {"variant": "chiamata", **known}


def random_move(hand, rng):
    """Bids are mostly small, and now and then anything."""
    legal = hand.legal()
    if hand.bidding and rng.random() < 0.95:
        return "pass" if rng.random() < 0.55 else rng.choice(legal[:3])
    return rng.choice(legal)


def random_hand(seed, moves=None):
    """A deck, and the oracle after so many random moves, or at the end."""
    rng = random.Random(seed)
    deck = rng.sample(CARDS, 40)
    hand = NaiveChiamata(deck, rng.randrange(5))
    while not hand.over and len(hand.moves) != moves:
        hand.play(random_move(hand, rng))
    return deck, hand
