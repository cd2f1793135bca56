"""Cards and actions: their numbers, their points and their text."""

from briscola_env.formats.errors import BriscolaError, WrongTypeError, located
from briscola_env.formats.inputs import as_int, as_list, shown
from briscola_env.game.card_names import standard_text

NUM_CARDS = 40
TOTAL_POINTS = 120
# The two games share one numbering of actions: the cards, the classic game's exchanges, Chiamata's auction.
EXCHANGE_TWO = 40
EXCHANGE_SEVEN = 41
NUM_ACTIONS = 42  # of the classic game
PASS = 42
FIRST_BID = 43  # the ace; each later one asks for a weaker rank
BID_TWO = 52  # each later one is the 2 with a higher target
FIRST_CALL = 112  # + suit
ALL_CARDS = (1 << NUM_CARDS) - 1
ONE_SUIT = (1 << 10) - 1

# A card's number is suit * 10 + rank, with the weakest rank first.
RANKS = "24567JQK3A"
SUITS = "DHCS"
SUIT_SYMBOLS = "♦♥♣♠"
RANK_POINTS = (0, 0, 0, 0, 0, 2, 3, 4, 10, 11)
ITALIAN_RANKS = ("due", "quattro", "cinque", "sei", "sette", "fante", "cavallo", "re", "tre", "asso")
ITALIAN_SUITS = ("denari", "coppe", "bastoni", "spade")
ACTION_TEXTS = (
    *(rank + suit for suit in SUITS for rank in RANKS),
    *("x2", "x7", "pass"),
    *(f"bid {rank}" for rank in reversed(RANKS)),
    *(f"bid 2 at {target}" for target in range(62, TOTAL_POINTS + 1)),
    *(f"call {suit}" for suit in SUITS),
)
_ACTION_BY_TEXT = {text: action for action, text in enumerate(ACTION_TEXTS)}


def action_text(action: int) -> str:
    """The text of an action: 39 is "AS", 40 is "x2", and 45 is "bid K"."""
    return ACTION_TEXTS[as_int(action, "an action", 0, len(ACTION_TEXTS) - 1)]


def parse_action(value: str | int) -> int:
    """An action's number, given as people type it ("AS", "a♠", "asso di spade", "passo"), or by number."""
    if not isinstance(value, str):
        try:
            return as_int(value, "an action's number", 0, len(ACTION_TEXTS) - 1)
        except WrongTypeError:
            raise WrongTypeError(
                f"a card must be text such as 'AS' or an integer, not {shown(value)}"
            ) from None
    return _ACTION_BY_TEXT[value if value in _ACTION_BY_TEXT else standard_text(value)]


def parse_card(value: str | int) -> int:
    card = parse_action(value)
    if card >= NUM_CARDS:
        kind = "an exchange" if card < PASS else "a move of the auction"
        raise BriscolaError(f"{shown(value)} is {kind}, not a card")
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
