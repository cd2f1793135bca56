"""What a game offers the code that is written once for all of them, and which game a table plays."""

from collections.abc import Sequence
from typing import Any, Protocol

from numpy.typing import NDArray

from briscola_env.game import chiamata, classic
from briscola_env.game.options import Options
from briscola_env.game.rules import PARTNERS_SHOW, PLAYERS, State


class Rules(Protocol):
    """A module of plain functions over a row of integers, which run interpreted and compiled.

    Nothing here tells a seat's hidden side. The size of the table, the dealer, the turn, the hands and
    the trick lie in the same cells in every game, so `read` serves all for those. `legal_actions` gives
    a set as the module `actions` reads it.
    """

    NUM_ACTIONS: int
    LONGEST_HAND: int
    STATE_SIZE: int
    VIEW_SIZE: int
    MOVES: int
    DECK: int
    BUSY_CELLS: tuple[int, int]
    """The first and the last of those that nearly every move reads."""

    def start(self, state: State, players: int, exchange: int, best_of: int, /) -> None: ...
    def restart(self, state: State, /) -> None: ...
    def deal(self, state: State, deck: Sequence[int] | NDArray[Any], dealer: int, /) -> None: ...
    def legal_actions(self, state: State, /) -> int: ...
    def play(self, state: State, action: int, /) -> None: ...
    def move(self, state: State, number: int, /) -> int: ...
    def hand_over(self, state: State, /) -> bool: ...
    def episode_over(self, state: State, /) -> bool: ...
    def points_for(self, state: State, seat: int, /) -> int: ...
    def points_against(self, state: State, seat: int, /) -> int: ...
    def return_for(self, state: State, seat: int, /) -> int: ...
    def standing(self, state: State, /) -> tuple[bool, int, int]:
        """As far as the mover knows: whether its side is taking the trick, and the points that its side and
        the other still need to win. Both are 0 if it does not know the sides."""

    def copy_view(self, state: State, seat: int, view: State, /) -> None: ...
    def rewind(self, view: State, state: State, /) -> None: ...
    def draw_deck(
        self, view: State, seat: int, shares: Any, scratch: State, held: State, deck: State, /
    ) -> None: ...


GAMES: dict[int, Rules] = {2: classic, 4: classic, 5: chiamata}
"""By the number of players, which tells the game."""


def game_of(row: State) -> Rules:
    """Of a state or a view."""
    return GAMES[row[PLAYERS]]


def blank_state(options: Options) -> list[int]:
    """A table at which `deal` comes next."""
    game = GAMES[options.num_players]
    state = [0] * game.STATE_SIZE
    game.start(state, options.num_players, options.trump_exchange, options.best_of or 0)
    state[PARTNERS_SHOW] = int(options.partners_show)
    return state
