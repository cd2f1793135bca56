"""Each game: its name, its tables and its rules, for the code that is written once for all of them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from briscola_env.formats.inputs import as_choice, shown
from briscola_env.game import chiamata, classic, out_of_place
from briscola_env.game.rules import NOBODY, PLAYERS, State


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
    def cell_drawn_next(self, state: State, /) -> int:
        """Or if nothing is to be drawn, any of the state's."""

    def move(self, state: State, number: int, /) -> int: ...
    def on_turn(self, state: State, /) -> int:
        """The seat that is to move, or `NOBODY` once the hand is over."""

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


class Variant(NamedTuple):
    rules: Rules
    tables: dict[int, str]
    """What a sentence calls each, by its number of players. The default comes first."""
    wrong_size: Callable[[int], str]
    out_of_place: Callable[[list[int], int], str | None]
    lacks: dict[str, str]
    """The options that it refuses, and why."""
    usual_moves: int
    """In a hand, for estimates."""
    greatest_return: float


CLASSIC, CHIAMATA = "classic", "chiamata"
VARIANTS = {
    CLASSIC: Variant(
        rules=classic,
        tables={2: "2 players", 4: "4 players"},
        wrong_size=lambda players: (
            f"the number of players must be 2 or 4, not {shown(players)}"
            + (": five play the variant chiamata" if players == chiamata.SEATS else "")
        ),
        out_of_place=out_of_place.in_classic,
        lacks={},
        usual_moves=40,
        greatest_return=1.0,
    ),
    CHIAMATA: Variant(
        rules=chiamata,
        tables={5: "Chiamata"},
        wrong_size=lambda players: f"Chiamata is for 5 players, not {shown(players)}",
        out_of_place=out_of_place.in_chiamata,
        lacks={
            "trump_exchange": "Chiamata has no trump_exchange, since no card lies face up",
            "best_of": "Chiamata has no best_of: each deal is scored in game points",
            "partners_show": "Chiamata has no partners_show, since the partner is a secret",
            "points": 'Chiamata has no reward="points", which would tell who the partner is',
            "partner": "Chiamata takes no partner, since the call picks one: opponents fill the other seats",
        },
        usual_moves=48,
        greatest_return=48.0,  # a lone caller's 4, six times for the target, and twice for taking all
    ),
}

# No two games share a size of table, so the size tells the game.
_BY_SIZE = {players: name for name, variant in VARIANTS.items() for players in variant.tables}
GAMES = {players: VARIANTS[name].rules for players, name in _BY_SIZE.items()}


def as_variant(value: object) -> str:
    return as_choice(value.strip().lower() if isinstance(value, str) else value, "variant", tuple(VARIANTS))


def variant_for(players: int) -> str:
    return _BY_SIZE.get(players, CLASSIC)


def table_sizes(variant: str) -> tuple[int, ...]:
    return tuple(VARIANTS[variant].tables)


def table_name(players: int) -> str:
    """As in "trained for 2 players"."""
    return VARIANTS[variant_for(players)].tables.get(players, f"{players} players")


def has_partners(players: int) -> bool:
    """Whether each seat has one from the deal on, who sits opposite."""
    return players == 4


def turn_of(row: State) -> int | None:
    """`Rules.on_turn` as users get it: None once the hand is over."""
    return None if (seat := game_of(row).on_turn(row)) == NOBODY else seat


def game_of(row: State) -> Rules:
    """Of a state or a view."""
    return GAMES[row[PLAYERS]]
