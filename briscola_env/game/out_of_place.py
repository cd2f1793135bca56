"""Why nobody could make a move of some kind now, whatever their cards. None if somebody could."""

from briscola_env.game import chiamata
from briscola_env.game.cards import ACTION_TEXTS, FIRST_BID, FIRST_CALL, NUM_CARDS, PASS


def in_classic(state: list[int], action: int) -> str | None:
    return "only Chiamata has an auction" if action >= PASS else None


def in_chiamata(state: list[int], action: int) -> str | None:
    if NUM_CARDS <= action < PASS:
        return "Chiamata has no exchange"
    if chiamata.playing(state):
        return "the auction is over, and the suit has been called" if action >= PASS else None
    if not chiamata.bidding(state):
        return "the auction is over, and the caller must name a suit" if action < FIRST_CALL else None
    if action < NUM_CARDS:
        return "no card is played until the auction has ended"
    if action >= FIRST_CALL:
        return "a suit is called only once the other four have passed"
    if FIRST_BID <= action <= state[chiamata.BID]:
        return f"a bid must go beyond the last, which was {ACTION_TEXTS[state[chiamata.BID]]!r}"
    return None
