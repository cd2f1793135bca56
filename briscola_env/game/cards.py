"""Cards and actions: their numbers, their points and their text."""

import re
import unicodedata

from briscola_env.formats.errors import BriscolaError, WrongTypeError, located
from briscola_env.formats.inputs import as_int, as_list, shown

NUM_CARDS = 40
NUM_ACTIONS = 42
EXCHANGE_TWO = 40
EXCHANGE_SEVEN = 41
ALL_CARDS = (1 << NUM_CARDS) - 1
ONE_SUIT = (1 << 10) - 1

# A card's number is suit * 10 + rank, with the weakest rank first.
RANKS = "24567JQK3A"
SUITS = "DHCS"
SUIT_SYMBOLS = "♦♥♣♠"
RANK_POINTS = (0, 0, 0, 0, 0, 2, 3, 4, 10, 11)
ITALIAN_RANKS = ("due", "quattro", "cinque", "sei", "sette", "fante", "cavallo", "re", "tre", "asso")
ITALIAN_SUITS = ("denari", "coppe", "bastoni", "spade")
ACTION_TEXTS = (*(rank + suit for suit in SUITS for rank in RANKS), "x2", "x7")

_OTHER_RANK_NAMES = (
    *("two", "four", "five", "six", "seven"),
    *("jack knave", "queen knight donna regina", "king", "three", "ace"),
)
_OTHER_SUIT_NAMES = (
    "♢ diamonds coins ori oro quadri",
    "♡ hearts cups cuori",
    "♧ clubs batons fiori",
    "♤ spades swords picche",
)
_RANK_BY_NAME = {
    name: rank
    for rank in range(10)
    for name in (RANKS[rank].lower(), ITALIAN_RANKS[rank], *_OTHER_RANK_NAMES[rank].split())
}
_SUIT_BY_NAME = {
    name: suit
    for suit in range(4)
    for name in (
        SUITS[suit].lower(),
        SUIT_SYMBOLS[suit],
        ITALIAN_SUITS[suit],
        *_OTHER_SUIT_NAMES[suit].split(),
    )
}
_ACTION_BY_TEXT = {text: action for action, text in enumerate(ACTION_TEXTS)}
_CARD_PATTERN = re.compile(f"({'|'.join(_RANK_BY_NAME)})(?:di|of|d'|d’)?({'|'.join(_SUIT_BY_NAME)})")
# What comes along unseen with pasted text: emoji selectors, a zero-width space, a byte-order mark.
_INVISIBLE = str.maketrans("", "", "\ufe0e\ufe0f\u200b\ufeff")


def action_text(action: int) -> str:
    """The text of a card or an exchange: 39 is "AS", and 40 is "x2"."""
    return ACTION_TEXTS[as_int(action, "an action", 0, NUM_ACTIONS - 1)]


def parse_action(value: str | int) -> int:
    """The number of an action given as people type it ("AS", "a♠", "asso di spade", "x2"), or by number."""
    if not isinstance(value, str):
        try:
            return as_int(value, "an action's number", 0, NUM_ACTIONS - 1)
        except WrongTypeError:
            raise WrongTypeError(
                f"a card must be text such as 'AS' or an integer, not {shown(value)}"
            ) from None
    if value in _ACTION_BY_TEXT:
        return _ACTION_BY_TEXT[value]
    text = "".join(unicodedata.normalize("NFKC", value).translate(_INVISIBLE).lower().split())
    if text in ("x2", "x7"):
        return _ACTION_BY_TEXT[text]
    if found := _CARD_PATTERN.fullmatch(text):
        return _SUIT_BY_NAME[found[2]] * 10 + _RANK_BY_NAME[found[1]]
    raise BriscolaError(
        f"{shown(value)} is not a card: write a rank (A 2 3 4 5 6 7 J Q K) and a suit (D H C S), "
        "as in 'AS' or 'asso di spade'"
    )


def parse_card(value: str | int) -> int:
    card = parse_action(value)
    if card >= NUM_CARDS:
        raise BriscolaError(f"{shown(value)} is an exchange, not a card")
    return card


def parse_cards(values: object, name: str, longest: int) -> tuple[int, ...]:
    """A list of cards in which none stands twice."""
    entries = as_list(values, name, longest)
    with located(name):
        cards = tuple(parse_card(entry) for entry in entries)
    if len(set(cards)) < len(cards):
        repeated = next(card for card in cards if cards.count(card) > 1)
        raise BriscolaError(f"{name} has {ACTION_TEXTS[repeated]} twice")
    return cards


def parse_deck(values: object) -> tuple[int, ...]:
    deck = parse_cards(values, "the deck", NUM_CARDS)
    if len(deck) != NUM_CARDS:
        raise BriscolaError(f"the deck must have all {NUM_CARDS} cards, not {len(deck)}")
    return deck


def texts(actions: tuple[int, ...] | list[int]) -> list[str]:
    return [ACTION_TEXTS[action] for action in actions]
