"""A second implementation of the rules, slow and plain, that the engine is checked against.

It shares no code with the package: cards are numbers in lists, and every rule is a loop.
"""

RANKS_WEAKEST_FIRST = "24567JQK3A"
POINTS = {"A": 11, "3": 10, "K": 4, "Q": 3, "J": 2}
EXCHANGE_ACTIONS = {"2": 40, "7": 41}


def suit(card):
    return card // 10


def rank(card):
    return RANKS_WEAKEST_FIRST[card % 10]


def points(card):
    return POINTS.get(rank(card), 0)


def winning_card(trick, trump):
    trumps = [card for card in trick if suit(card) == trump]
    of_the_suit_led = [card for card in trick if suit(card) == suit(trick[0])]
    return max(trumps or of_the_suit_led, key=lambda card: RANKS_WEAKEST_FIRST.index(rank(card)))


class NaiveHand:
    """One deal, from `deck` with its top card first."""

    def __init__(self, deck, dealer, num_players, trump_exchange):
        self.dealer = dealer
        self.num_players = num_players
        self.trump_exchange = trump_exchange
        self.stock = [int(card) for card in deck]
        self.leader = (dealer + 1) % num_players
        self.hands = [[] for _ in range(num_players)]
        for _ in range(3):
            for seat in self.seats_from(self.leader):
                self.hands[seat].append(self.stock.pop(0))
        self.turned_up = self.stock.pop(0)
        self.face_up = self.turned_up
        self.trump = suit(self.turned_up)
        self.trick = []
        self.taken = [[], []]
        self.moves = []

    def seats_from(self, first):
        return [(first + step) % self.num_players for step in range(self.num_players)]

    @property
    def turn(self):
        return self.seats_from(self.leader)[len(self.trick)]

    @property
    def over(self):
        return not any(self.hands)

    @property
    def points(self):
        return [sum(points(card) for card in pile) for pile in self.taken]

    @property
    def winner(self):
        """The side that won the finished hand, or None for a draw."""
        for side in (0, 1):
            if self.points[side] >= 61:
                return side
        return None

    def exchanges(self):
        """The exchanges open to the seat on turn, as {action: the card handed in}."""
        if not self.trump_exchange or self.trick or not self.stock:
            return {}
        ranks = "27" if points(self.face_up) > 0 else "2"
        return {
            EXCHANGE_ACTIONS[rank(card)]: card
            for card in self.hands[self.turn]
            if suit(card) == self.trump and rank(card) in ranks
        }

    def legal_actions(self):
        return sorted([*self.hands[self.turn], *self.exchanges()])

    def step(self, action):
        assert action in self.legal_actions()
        self.moves.append(action)
        hand = self.hands[self.turn]
        if action in EXCHANGE_ACTIONS.values():
            handed_in = self.exchanges()[action]
            hand.remove(handed_in)
            hand.append(self.face_up)
            self.face_up = handed_in
            return
        hand.remove(action)
        self.trick.append(action)
        if len(self.trick) == self.num_players:
            self.finish_trick()

    def finish_trick(self):
        place = self.trick.index(winning_card(self.trick, self.trump))
        self.leader = self.seats_from(self.leader)[place]
        self.taken[self.leader % 2] += self.trick
        self.trick = []
        for seat in self.seats_from(self.leader):
            if self.stock:
                self.hands[seat].append(self.stock.pop(0))
            elif self.face_up is not None:
                self.hands[seat].append(self.face_up)
                self.face_up = None


class NaiveMatch:
    """The score of a match, and who deals next. `best_of=None` is one deal, drawn or not."""

    def __init__(self, first_dealer, num_players, trump_exchange, best_of):
        self.next_dealer = first_dealer
        self.num_players = num_players
        self.trump_exchange = trump_exchange
        self.best_of = best_of
        self.hands = []

    def deal(self, deck):
        assert not self.over
        self.hands.append(NaiveHand(deck, self.next_dealer, self.num_players, self.trump_exchange))
        self.next_dealer = (self.next_dealer + 1) % self.num_players
        return self.hands[-1]

    @property
    def hands_won(self):
        winners = [hand.winner for hand in self.hands if hand.over]
        return [winners.count(0), winners.count(1)]

    @property
    def winner(self):
        needed = {None: 1, 1: 1, 3: 2, 5: 3}[self.best_of]
        return self.hands_won.index(needed) if needed in self.hands_won else None

    @property
    def over(self):
        if self.best_of is None:
            return any(hand.over for hand in self.hands)
        return self.winner is not None
