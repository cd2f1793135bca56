"""Cards, seats and chances as a terminal shows them."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from rich.console import Console, RenderableType

from briscola_env.app.coach.sentences import Sentence, fill, percent, phrase
from briscola_env.game.cards import ITALIAN_RANKS, ITALIAN_SUITS, RANKS, SUIT_SYMBOLS, SUITS

_BAR_WIDTH = 20
_PLAIN_LETTERS = str.maketrans(
    {"’": "'", "à": "a'", "è": "e'", "é": "e'", "ì": "i'", "ò": "o'", "ù": "u'", "È": "E'"}
    | dict(zip("áíóúñ", "aioun", strict=True))
)


class Deck(StrEnum):
    FRENCH = "french"
    ITALIAN = "italian"
    SPANISH = "spanish"


class Language(StrEnum):
    EN = "en"
    IT = "it"
    ES = "es"


_SUIT_COLOURS = {
    Deck.FRENCH: ("red", "red", "default", "default"),
    Deck.ITALIAN: ("yellow", "red", "green", "cyan"),
    Deck.SPANISH: ("yellow", "red", "green", "cyan"),
}


class _Names(NamedTuple):
    ranks: Sequence[str]
    joint: str
    suits: Sequence[str]


_SPELLED_OUT = {
    Deck.ITALIAN: _Names(ITALIAN_RANKS, " di ", ITALIAN_SUITS),
    Deck.SPANISH: _Names(
        ("dos", "cuatro", "cinco", "seis", "siete", "sota", "caballo", "rey", "tres", "as"),
        " de ",
        ("oros", "copas", "bastos", "espadas"),
    ),
}


def signed(game_points: int) -> str:
    return f"{game_points:+}" if game_points else "0"


class Printer:
    """Writes for the person at `seat`. Its methods give Rich markup."""

    def __init__(self, deck: Deck, players: int, seat: int, language: Language = Language.EN) -> None:
        self.console = Console(highlight=False, emoji=False)
        self.players = players
        self.seat = seat
        self._deck = deck
        self._names = _SPELLED_OUT.get(deck)
        self._language = language
        # A pipe on Windows, say, cannot carry suit symbols or blocks.
        self._plain = self.console.options.ascii_only

    def say(self, text: RenderableType = "") -> None:
        self.console.print(text)

    def name(self, seat: int) -> str:
        names = phrase(self._language, "subjects", self.players).split(",")
        return names[(seat - self.seat) % self.players]

    def phrase(self, kind: str, **facts: object) -> str:
        return self._filled(phrase(self._language, kind, self.players, **facts))

    def sentence(self, sentence: Sentence) -> str:
        text = self._filled(sentence.text[self._language])
        return text[0].upper() + text[1:]

    def does(self, seat: int, verb: str) -> str:
        """Such as "You take" or "Partner takes"."""
        return f"{self.name(seat)} {verb}{'' if seat == self.seat else 's'}"

    def suit(self, suit: str) -> str:
        return self._coloured(self._suit_text(suit), suit)

    def rank(self, rank: str) -> str:
        return self._names.ranks[RANKS.index(rank)] if self._names else rank

    def move(self, move: str) -> str:
        """An exchange in words, or another move in a form that can be typed back."""
        match move.split():
            case ["pass"]:
                return self.phrase("pass")
            case ["bid", rank]:
                return f"[bold]{self.phrase('bid', rank=self.rank(rank))}[/]"
            case ["bid", _, "at", target]:
                return f"[bold]{self.phrase('bid_target', target=target)}[/]"
            case ["call", suit]:
                return f"{self.phrase('call')} {self.suit(suit)}"
        if move.startswith("x"):
            return f"[bold]{self.phrase('swap', rank=move[1])}[/]"
        rank, suit = move[0], move[1]
        joint = self._names.joint if self._names else ""
        return self._coloured(f"{self.rank(rank)}{joint}{self._suit_text(suit)}", suit)

    def cards(self, cards: Iterable[str | None]) -> str:
        return (", " if self._names else " ").join(map(self.move, filter(None, cards)))

    def chance(self, chance: float) -> str:
        filled = round(chance * _BAR_WIDTH)
        full, empty = "#." if self._plain else "█·"
        return f"[green]{full * filled}[/][dim]{empty * (_BAR_WIDTH - filled)}[/] {percent(chance):>4}"

    def _filled(self, text: str) -> str:
        filled = fill(text, lambda card: self._article(card) + self.move(card), self.name)
        return filled.translate(_PLAIN_LETTERS) if self._plain else filled

    def _article(self, card: str) -> str:
        """Italian and Spanish need one before a card that is spelled out."""
        if self._language is Language.EN or not self._names:
            return ""
        is_feminine = self.rank(card[0]) == "sota"
        if self._language is Language.ES:
            return "la " if is_feminine else "el "
        return "la " if is_feminine else "l’" if card[0] == "A" else "il "

    def _suit_text(self, suit: str) -> str:
        if self._names:
            return self._names.suits[SUITS.index(suit)]
        return suit if self._plain else SUIT_SYMBOLS[SUITS.index(suit)]

    def _coloured(self, text: str, suit: str) -> str:
        return f"[bold {_SUIT_COLOURS[self._deck][SUITS.index(suit)]}]{text}[/]"
