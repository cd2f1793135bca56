"""A game as the package's own code takes it. `Game` adds the shuffling, and shows less."""

from collections.abc import Sequence
from typing import Any, Self, SupportsIndex

import numpy as np

from briscola_env.formats.errors import BriscolaError, IllegalActionError
from briscola_env.formats.inputs import as_generator, as_int
from briscola_env.game import actions, read, rules
from briscola_env.game.cards import NUM_CARDS, parse_deck
from briscola_env.game.options import Options, blank_state
from briscola_env.game.possible import why_illegal
from briscola_env.game.record import Deal, deal_of, to_record
from briscola_env.game.variants import GAMES, game_of, turn_of
from briscola_env.game.view import View, as_view, options_of, row_of, view_of


class Match:
    """It holds no randomness, and waits between hands: its owner calls `deal` whenever `needs_deal`."""

    def __init__(self, options: Options, deck: Sequence[int], dealer: int) -> None:
        game = GAMES[options.num_players]
        self.options = options
        self.state = blank_state(options)
        """For the functions of its game's rules, and of `read`."""
        self._earlier: tuple[Deal, ...] = ()
        game.deal(self.state, _as_deck(deck), as_int(dealer, "dealer", 0, options.num_players - 1))

    @classmethod
    def from_view(cls, view: View, seed: int | np.random.Generator | None = None) -> Self:
        row, deck = row_of(as_view(view, "view")), [0] * NUM_CARDS
        game, shares = game_of(row), as_generator(seed).random(NUM_CARDS).tolist()
        game.draw_deck(row, view.seat, shares, [0] * game.STATE_SIZE, [0] * view.num_players, deck)
        world = cls(options_of(view), deck, view.dealer)
        for action in view.moves:
            game.play(world.state, action)
        return world

    @property
    def turn(self) -> int | None:
        """The seat on turn, or None once the hand is over."""
        return turn_of(self.state)

    @property
    def legal_actions(self) -> tuple[int, ...]:
        return actions.listed(game_of(self.state).legal_actions(self.state))

    @property
    def hand_over(self) -> bool:
        return game_of(self.state).hand_over(self.state)

    @property
    def over(self) -> bool:
        return game_of(self.state).episode_over(self.state)

    @property
    def needs_deal(self) -> bool:
        return self.hand_over and not self.over

    @property
    def returns(self) -> tuple[int, ...]:
        game, over, seats = game_of(self.state), self.over, range(self.options.num_players)
        return tuple(game.return_for(self.state, seat) if over else 0 for seat in seats)

    @property
    def points(self) -> tuple[int, int]:
        """Card points in this hand, by side. This and `wins` are the classic game's."""
        return read.points_for(self.state, 0), read.points_for(self.state, 1)

    @property
    def wins(self) -> tuple[int, int]:
        """Hands won, by side."""
        return read.wins_for(self.state, 0), read.wins_for(self.state, 1)

    @property
    def deals(self) -> list[Deal]:
        """Every hand so far, the one in play as it stands now."""
        return [*self._earlier, deal_of(self.state)]

    def play(self, action: SupportsIndex) -> None:
        state, number = self.state, action if type(action) is int else as_int(action, "an action")
        game = GAMES[state[rules.PLAYERS]]
        legal = game.legal_actions(state)
        if not (legal >> number & 1 if 0 <= number < NUM_CARDS else actions.has(legal, number)):  # for speed
            raise IllegalActionError(why_illegal(state, number))
        game.play(state, number)

    def deal(self, deck: Sequence[int]) -> None:
        """Begin the next hand; the deal passes to the next seat."""
        if not self.needs_deal:
            raise BriscolaError("the game is over" if self.over else "the hand before is not finished")
        deck, self._earlier = _as_deck(deck), tuple(self.deals)
        rules.deal_next(self.state, deck)

    def view(self, seat: int) -> View:
        return view_of(self.state, as_int(seat, "seat", 0, self.options.num_players - 1))

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # far quicker than `copy.copy`, and a search does this often
        twin.options, twin.state, twin._earlier = self.options, self.state.copy(), self._earlier
        return twin

    def record(self) -> dict[str, Any]:
        return to_record(self.options, self.deals)


def _as_deck(deck: Sequence[int]) -> Sequence[int]:
    # The 40 card numbers are far quicker to check than to parse.
    is_plain = type(deck) in (list, tuple) and set(map(type, deck)) == {int}
    return deck if is_plain and sorted(deck) == list(range(NUM_CARDS)) else parse_deck(deck)
