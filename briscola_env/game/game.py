"""One game, interpreted, with every input checked."""

import copy
from collections.abc import Sequence
from typing import Any, Self, SupportsIndex

import numpy as np

from briscola_env.formats.errors import IllegalActionError
from briscola_env.formats.inputs import as_generator, as_int, shown
from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS, NUM_CARDS, parse_deck, texts
from briscola_env.game.options import Options
from briscola_env.game.record import Deal, deal_of, to_record
from briscola_env.game.view import View, as_view, row_of, view_of
from briscola_env.game.worlds import draw_deck


class Game:
    """One deal or, with `best_of`, a match. Cards are real, and bad input changes nothing.

    Args:
        num_players: 2, or 4 in two teams.
        trump_exchange: Whether the trump 2 and 7 may be swapped for the face-up card.
        best_of: 1, 3 or 5 makes it a match, whose hands are dealt as they are needed.
        seed: A number, or a NumPy `Generator` to draw from.
        deck: The first deal's 40 cards, from the top.
        dealer: The seat that deals first.
    """

    def __init__(
        self,
        num_players: int = 2,
        trump_exchange: bool = False,
        best_of: int | None = None,
        *,
        seed: int | np.random.Generator | None = None,
        deck: Sequence[int | str] | None = None,
        dealer: int | None = None,
    ) -> None:
        options, rng = Options(num_players, trump_exchange, best_of), as_generator(seed)
        self._begin(options, *first_deal(options, rng, deck, dealer))
        self._rng = rng if options.best_of else None

    @classmethod
    def from_view(cls, view: View, seed: int | np.random.Generator | None = None) -> Self:
        """A world: a whole deal that gives this view, played up to it. Every such deal is as likely."""
        row, deck = row_of(as_view(view, "view")), [0] * NUM_CARDS
        shares = as_generator(seed).random(NUM_CARDS).tolist()
        draw_deck(row, view.seat, shares, [0] * rules.STATE_SIZE, [0] * view.num_players, deck)
        world = cls.__new__(cls)
        world._begin(Options(view.num_players, view.trump_exchange), deck, view.dealer, view.moves)
        return world

    @property
    def turn(self) -> int | None:
        """The seat on turn, or None once the game is over."""
        return None if rules.hand_over(self._state) else self._state[rules.TURN]

    @property
    def over(self) -> bool:
        return rules.episode_over(self._state)

    @property
    def legal_actions(self) -> tuple[int, ...]:
        """What the seat on turn may do, in ascending order."""
        return members(rules.legal_actions(self._state))

    @property
    def returns(self) -> tuple[int, ...]:
        """By seat: 1 for a win, -1 for a loss, and 0 for a draw or until the game is over."""
        over, seats = self.over, range(self._options.num_players)
        return tuple(read.outcome_for(self._state, seat) if over else 0 for seat in seats)

    def play(self, action: SupportsIndex) -> None:
        """Play for the seat on turn."""
        state, number = self._state, action if type(action) is int else as_int(action, "an action")
        if not (0 <= number < NUM_ACTIONS and rules.legal_actions(state) >> number & 1):
            raise IllegalActionError(why_illegal(state, number))
        rules.play(state, number)
        if self._rng and rules.hand_over(state) and not self.over:
            self._deal_next(shuffled_deck(self._rng))

    def view(self, seat: int) -> View:
        """All that a seat may know of the current hand."""
        return view_of(self._state, as_int(seat, "seat", 0, self._options.num_players - 1))

    def copy(self) -> Self:
        """A game that goes on by itself. In a match it is dealt the same later hands."""
        twin = type(self).__new__(type(self))
        twin._options, twin._earlier, twin._state = self._options, self._earlier, self._state.copy()
        twin._rng = copy.deepcopy(self._rng) if self._rng else None
        return twin

    def record(self) -> dict[str, Any]:
        """The game so far, as JSON data for `briscola_env.replay`. It holds every hidden card."""
        return to_record(self._options, [*self._earlier, deal_of(self._state)])

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        moves, whose = read.num_moves(self._state), "over" if self.over else f"seat {self.turn} on turn"
        return f"<Game for {self._options.num_players}, after {moves} moves of the hand: {whose}>"

    def _begin(self, options: Options, deck: Sequence[int], dealer: int, moves: Sequence[int] = ()) -> None:
        """It trusts its arguments."""
        self._options, self._rng, self._state = options, None, [0] * rules.STATE_SIZE
        self._earlier: tuple[Deal, ...] = ()
        rules.start(self._state, options.num_players, options.trump_exchange, options.best_of or 0)
        rules.deal(self._state, deck, dealer)
        for action in moves:
            rules.play(self._state, action)

    def _deal_next(self, deck: Sequence[int]) -> None:
        self._earlier += (deal_of(self._state),)
        rules.deal_next(self._state, deck)


def shuffled_deck(rng: np.random.Generator) -> list[int]:
    deck: list[int] = rng.permutation(NUM_CARDS).tolist()
    return deck


def checked_deal(options: Options, deck: object, dealer: object) -> tuple[Sequence[int] | None, int | None]:
    """The deck and the dealer that a user asks for, if any."""
    return (
        None if deck is None else parse_deck(deck),
        None if dealer is None else as_int(dealer, "dealer", 0, options.num_players - 1),
    )


def first_deal(
    options: Options, rng: np.random.Generator, deck: object, dealer: object
) -> tuple[Sequence[int], int]:
    given_deck, given_dealer = checked_deal(options, deck, dealer)
    # Both are drawn even when given, so that fixing one deal leaves the later ones as they were.
    drawn_deck, drawn_dealer = shuffled_deck(rng), int(rng.integers(options.num_players))
    return given_deck or drawn_deck, drawn_dealer if given_dealer is None else given_dealer


def why_illegal(state: list[int], action: int) -> str:
    """The message for an action that the seat on turn cannot take."""
    if rules.hand_over(state):
        return f"action {shown(action)} cannot be played: the hand is over"
    name = f"{action} ({ACTION_TEXTS[action]})" if 0 <= action < NUM_ACTIONS else shown(action)
    legal = members(rules.legal_actions(state))
    choices = ", ".join(f"{number} ({text})" for number, text in zip(legal, texts(legal), strict=True))
    return f"action {name} is illegal for seat {state[rules.TURN]}, which may play {choices}"
