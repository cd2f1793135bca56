"""One game, interpreted, with every input checked."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self, SupportsIndex

import numpy as np

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_generator, as_int
from briscola_env.game import read
from briscola_env.game.cards import NUM_CARDS, parse_deck
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC
from briscola_env.game.view import View, as_view, options_of


class Game:
    """One deal or, with `best_of`, a match. Cards are real, and bad input changes nothing.

    Args:
        num_players: 2 (the default), or 4 in two teams. Chiamata has 5.
        trump_exchange: Whether the trump 2 and 7 may be swapped for the face-up card.
        best_of: 1, 3 or 5 makes it a match, whose hands are dealt as they are needed.
        variant: "classic" or "chiamata".
        partners_show: Whether, with four players, partners see each other's last three cards.
        seed: A number, or a NumPy `Generator` to draw from.
        deck: The first deal's 40 cards, from the top.
        dealer: The seat that deals first.
    """

    def __init__(
        self,
        num_players: int | None = None,
        trump_exchange: bool = False,
        best_of: int | None = None,
        *,
        variant: str = CLASSIC,
        partners_show: bool = False,
        seed: int | np.random.Generator | None = None,
        deck: Sequence[int | str] | None = None,
        dealer: int | None = None,
    ) -> None:
        options = Options(num_players, trump_exchange, best_of, variant, partners_show)
        rng = as_generator(seed)
        self._match = Match(options, *first_deal(options, rng, deck, dealer))
        self._rng = rng if options.best_of else None

    @classmethod
    def from_view(
        cls, view: View, seed: int | np.random.Generator | None = None, *, partners_show: bool | None = None
    ) -> Self:
        """A world: a whole deal that gives this view, played up to it. Every such deal is as likely.

        `partners_show` is the table's option, which a view tells only once the stock is gone.
        """
        options, world = table_of(as_view(view, "view"), partners_show), Match.from_view(view, seed)
        if options != world.options:
            world = Match(options, world.deals[0].deck, view.dealer)
            for action in view.moves:
                world.play(action)
        return cls._around(world, None)

    @property
    def turn(self) -> int | None:
        """The seat on turn, or None once the game is over."""
        return self._match.turn

    @property
    def over(self) -> bool:
        return self._match.over

    @property
    def legal_actions(self) -> tuple[int, ...]:
        """What the seat on turn may do, in ascending order."""
        return self._match.legal_actions

    @property
    def returns(self) -> tuple[int, ...]:
        """By seat: 1 for a win, -1 for a loss, 0 for a draw, or Chiamata's game points. 0 until the end."""
        return self._match.returns

    def play(self, action: SupportsIndex) -> None:
        """Play for the seat on turn."""
        self._match.play(action)
        if self._rng and self._match.needs_deal:
            self._match.deal(shuffled_deck(self._rng))

    def view(self, seat: int) -> View:
        """All that a seat may know of the current hand."""
        return self._match.view(seat)

    def copy(self) -> Self:
        """A game that goes on by itself. In a match it is dealt the same later hands."""
        return self._around(self._match.copy(), copy.deepcopy(self._rng) if self._rng else None)

    def record(self) -> dict[str, Any]:
        """The game so far, as JSON data for `briscola_env.replay`. It holds every hidden card."""
        return self._match.record()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        state, whose = self._match.state, "over" if self.over else f"seat {self.turn} on turn"
        return f"<Game for {read.players(state)}, after {read.num_moves(state)} moves of the hand: {whose}>"

    @classmethod
    def _around(cls, match: Match, rng: np.random.Generator | None) -> Self:
        game = cls.__new__(cls)
        game._match, game._rng = match, rng
        return game


def table_of(view: View, partners_show: bool | None) -> Options:
    """The options of a view's table, with what the user knows of it besides."""
    told = options_of(view)
    if partners_show is None:
        return told
    options = replace(told, partners_show=partners_show)
    if options != told and view.stock_size == 0:
        raise BriscolaError(
            f"partners_show cannot be {partners_show}: the stock is gone, and the view has "
            f"{'the' if told.partners_show else 'no'} partner's cards"
        )
    return options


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
