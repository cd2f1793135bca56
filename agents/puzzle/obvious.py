"""The moves that a rule of one line would make. Left alone, such rules would solve half of the puzzles."""

from collections import Counter

from briscola_env.agents.bots.choice import price_of
from briscola_env.game.cards import FIRST_CALL, PASS, RANK_POINTS
from briscola_env.game.view import View


def obvious_moves(view: View) -> set[int]:
    """A pass; the call of a longest suit; the cheapest card, the lowest, and the cheapest that takes."""
    if view.legal_actions[0] == PASS:
        return {PASS}
    if view.legal_actions[0] >= FIRST_CALL:
        lengths = Counter(card // 10 for card in view.hand)
        return {FIRST_CALL + suit for suit in lengths if lengths[suit] == max(lengths.values())}
    by_price = sorted(view.hand, key=lambda card: price(card, view))
    taker = next((card for card in by_price if takes(card, view)), by_price[0])
    return {by_price[0], min(view.hand, key=lambda card: price_of(card, view.trump)), taker}


def takes(card: int, view: View) -> bool:
    """Whether it beats every card on the table."""
    led = view.trick[0] // 10 if view.trick else None
    cards = card, *view.trick
    return card == max(cards, key=lambda each: (each // 10 == view.trump, each // 10 == led, each % 10))


def price(card: int, view: View) -> tuple[int, bool, int]:
    return RANK_POINTS[card % 10], card // 10 == view.trump, card % 10
