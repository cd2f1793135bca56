"""The state of a hand, worked out from a view inside the graph.

`game.rules` plays the moves one by one. A graph needs no loop for it: the place in a trick that wins
depends only on that trick's cards, so all tricks are judged at once, and a running sum of the winning
places tells who led each. Seats are counted from the viewer, who is 0.
"""

import numpy as np

from briscola_env.app.export.graph import Graph, Tensor, concat
from briscola_env.game.cards import EXCHANGE_SEVEN, EXCHANGE_TWO, NUM_ACTIONS, NUM_CARDS, RANK_POINTS, RANKS

# Multiplying a set of cards by one of these counts it by suit or by rank, or adds up its points.
SUIT_OF = np.repeat(np.eye(4), 10, axis=0)
RANK_OF = np.tile(np.eye(10), (4, 1))
POINTS_OF = RANK_OF @ np.array(RANK_POINTS)[:, None]
RANK_NUMBERS = np.arange(NUM_CARDS) % 10


class Position:
    """Declares the graph's inputs. Each attribute is a column, or a set of cards, unless it says more."""

    def __init__(self, graph: Graph, players: int) -> None:
        self.players = players
        self.total_tricks = NUM_CARDS // players
        self.drawing_tricks = self.total_tricks - 3
        dealer, seat = graph.input("dealer"), graph.input("seat")
        self.turned_up = graph.input("turned_up").one_hot(NUM_CARDS)
        self.trump_exchange = graph.input("trump_exchange") > 0
        self.hand = graph.input("hand", 3).reshape(3, 1).one_hot(NUM_CARDS).sum(1).reshape(NUM_CARDS)
        self.trumps = self.turned_up @ (SUIT_OF @ SUIT_OF.T)
        self.trump_two = self.trumps * (RANKS.index("2") == RANK_NUMBERS)
        self.trump_seven = self.trumps * (RANKS.index("7") == RANK_NUMBERS)

        actions = _by_slot(graph.input("moves", NUM_ACTIONS))
        self._follow_tricks(actions.part(0, NUM_CARDS), first_leader=dealer + 1 - seat)
        self._follow_exchanges(actions.at(EXCHANGE_SEVEN), actions.at(EXCHANGE_TWO))

    def _follow_tricks(self, cards: Tensor, first_leader: Tensor) -> None:
        players, tricks = self.players, self.total_tricks
        self.played = cards.sum(1).reshape(NUM_CARDS)
        num_played = self.played.sum()
        self.trick_size = num_played % players
        self.tricks = (num_played - self.trick_size) * (1 / players)
        self.stock_empty = self.tricks > self.drawing_tricks - 1

        by_trick = cards.reshape(tricks, players, NUM_CARDS)
        leads = by_trick.at(0, axis=2).reshape(tricks, NUM_CARDS)
        trick_cards = by_trick.sum(2).reshape(tricks, NUM_CARDS)
        # Trumps rank above the suit led, and that above the rest.
        strength = leads @ (SUIT_OF @ SUIT_OF.T) * 10 + (self.trumps * 20 + RANK_NUMBERS).reshape(
            1, NUM_CARDS
        )
        strongest = (strength * trick_cards).max()
        best_cards = strength.equals(strongest) * trick_cards
        places = (by_trick * np.arange(players)[:, None]).sum(2).reshape(tricks, NUM_CARDS)
        best_places = (best_cards * places).sum().reshape(tricks)
        leaders = _sums_before(best_places, tricks) + first_leader
        ours = 1 - (leaders + best_places) % 2

        seats = (leaders.reshape(tricks, 1) + np.arange(players)) % players
        self._seat_of_slot = seats.reshape(NUM_CARDS, 1).one_hot(players)
        self._cards = cards
        self.on_turn = self._seat_at(num_played).at(0)
        self.last_leader = self._seat_at((self.tricks - 1) * players)
        """One-hot over the seats."""

        points = (trick_cards @ POINTS_OF).reshape(tricks)
        taken, current = points * self.tricks.thermometer(tricks), self.tricks.one_hot(tricks)
        self.our_points = (taken * ours).sum()
        self.their_points = taken.sum() - self.our_points
        self.stake = (points * current).sum()
        self.led_card = _pick(current, leads, tricks, NUM_CARDS)
        self.best_card = _pick(current, best_cards, tricks, NUM_CARDS)
        self.best_is_ours = (ours * current).sum() * (self.trick_size > 0)
        beating = _pick(current, strength > strongest, tricks, NUM_CARDS)
        self.takers = self.hand * beating * (self.trick_size > 0)

    def _follow_exchanges(self, seven_slot: Tensor, two_slot: Tensor) -> None:
        # Each exchange happens at most once, and the 7's never after the 2's, which leaves no points up.
        self.face_up = self.turned_up
        """The card that is or was under the stock, until it is played."""
        swapped, holders = [], []
        for slot, handed_in in ((seven_slot, self.trump_seven), (two_slot, self.trump_two)):
            slot = slot.reshape(NUM_CARDS)
            happened = slot.sum()
            still_held = self.face_up * happened * (1 - self.played)
            swapped.append(still_held)
            holders.append(_pick(slot, self._seat_of_slot, NUM_CARDS, self.players) * still_held.sum())
            self.face_up += (handed_in - self.face_up) * happened
        self.face_up *= 1 - self.played
        self.swapped = swapped[0] + swapped[1]
        self.swapped_holders = holders[0] + holders[1] > 0
        """A set of seats."""

    def face_up_holder(self) -> Tensor:
        """One-hot over the seats. Who drew last plays last in the next trick."""
        last_to_draw = self._seat_of_slot.at((self.drawing_tricks + 1) * self.players - 1, axis=1)
        return last_to_draw.reshape(self.players) * self.stock_empty * self.face_up.sum()

    def cards_by_seat(self, tricks_ago: int) -> list[Tensor]:
        """The card that each seat played in one trick, where 0 is the trick on the table."""
        in_trick = (self.tricks - tricks_ago).equals(np.arange(NUM_CARDS) // self.players)
        cards = (self._seat_of_slot * in_trick.reshape(NUM_CARDS, 1)).transposed() @ self._cards
        return [cards.at(seat, axis=1).reshape(NUM_CARDS) for seat in range(self.players)]

    def legal_actions(self) -> Tensor:
        """A set of the 42 actions, empty for a seat that is not on turn."""
        may_exchange = self.trump_exchange * self.trick_size.equals(0) * (1 - self.stock_empty)
        two = (self.hand * self.trump_two).sum() * may_exchange
        seven = (self.hand * self.trump_seven).sum() * may_exchange * (self.face_up @ POINTS_OF > 0)
        return concat([self.hand, two, seven]) * self.on_turn

    def _seat_at(self, slot: Tensor) -> Tensor:
        return _pick(slot.one_hot(NUM_CARDS), self._seat_of_slot, NUM_CARDS, self.players)


def _by_slot(moves: Tensor) -> Tensor:
    """(40 slots, 42 actions): slot `n` holds the `n`th card played, and any exchanges just before it."""
    actions = moves.reshape(NUM_ACTIONS, 1).one_hot(NUM_ACTIONS)
    is_card = actions.part(0, NUM_CARDS).sum().reshape(NUM_ACTIONS)
    slots = _sums_before(is_card, NUM_ACTIONS).reshape(NUM_ACTIONS, 1).one_hot(NUM_CARDS)
    return slots.transposed() @ actions


def _sums_before(row: Tensor, size: int) -> Tensor:
    return row @ np.triu(np.ones((size, size)), 1)


def _pick(choice: Tensor, matrix: Tensor, height: int, width: int) -> Tensor:
    """The row of a matrix that a one-hot `choice` names, or zeros if it names none."""
    return (choice.reshape(1, height) @ matrix).reshape(width)
