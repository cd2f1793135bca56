"""Cards, seats and chances as a terminal shows them."""

from collections.abc import Iterable
from enum import StrEnum

from rich.console import Console, RenderableType

from briscola_env.app.table.scene import Exchange
from briscola_env.game.cards import ITALIAN_RANKS, ITALIAN_SUITS, RANKS, SUIT_SYMBOLS, SUITS

_BAR_WIDTH = 20
_SEAT_NAMES = {2: ("You", "Opponent"), 4: ("You", "East", "Partner", "West")}


class Deck(StrEnum):
    FRENCH = "french"
    ITALIAN = "italian"


_SUIT_COLOURS = {
    Deck.FRENCH: ("red", "red", "default", "default"),
    Deck.ITALIAN: ("yellow", "red", "green", "cyan"),
}


class Printer:
    """Writes for the person at `seat`. Its methods give Rich markup."""

    def __init__(self, deck: Deck, players: int, seat: int) -> None:
        self.console = Console(highlight=False, emoji=False)
        self.players = players
        self.seat = seat
        self._deck = deck
        # A pipe on Windows, say, cannot carry suit symbols or blocks.
        self._plain = self.console.options.ascii_only

    def say(self, text: RenderableType = "") -> None:
        self.console.print(text)

    def name(self, seat: int) -> str:
        return _SEAT_NAMES[self.players][(seat - self.seat) % self.players]

    def does(self, seat: int, verb: str) -> str:
        """Such as "You take" or "Partner takes"."""
        return f"{self.name(seat)} {verb}{'' if seat == self.seat else 's'}"

    def suit(self, suit: str) -> str:
        return self._coloured(self._suit_text(suit), suit)

    def rank(self, rank: str) -> str:
        return ITALIAN_RANKS[RANKS.index(rank)] if self._deck is Deck.ITALIAN else rank

    def move(self, move: str) -> str:
        """A card or an exchange, in a form that can be typed back."""
        if move.startswith("x"):
            return f"[bold]{move}[/]"
        rank, suit = move[0], move[1]
        joint = " di " if self._deck is Deck.ITALIAN else ""
        return self._coloured(f"{self.rank(rank)}{joint}{self._suit_text(suit)}", suit)

    def cards(self, cards: Iterable[str | None]) -> str:
        return (", " if self._deck is Deck.ITALIAN else " ").join(map(self.move, filter(None, cards)))

    def exchanged(self, exchange: Exchange) -> str:
        return (
            f"{self.does(exchange.seat, 'swap')} {self.move(exchange.gives)} for {self.move(exchange.takes)}"
        )

    def chance(self, chance: float) -> str:
        filled = round(chance * _BAR_WIDTH)
        full, empty = "#." if self._plain else "█·"
        return f"[green]{full * filled}[/][dim]{empty * (_BAR_WIDTH - filled)}[/] {chance:4.0%}"

    def _suit_text(self, suit: str) -> str:
        if self._deck is Deck.ITALIAN:
            return ITALIAN_SUITS[SUITS.index(suit)]
        return suit if self._plain else SUIT_SYMBOLS[SUITS.index(suit)]

    def _coloured(self, text: str, suit: str) -> str:
        return f"[bold {_SUIT_COLOURS[self._deck][SUITS.index(suit)]}]{text}[/]"
