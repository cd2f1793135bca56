"""The last three tricks with two players, when both hands are known, solved exactly.

Values are the points still to be won by one player less the other's. Playing for the most points
also wins every hand that can be won. Nothing here recurses: Numba cannot cache that.
"""

from briscola_env.agents.bots.choice import best_rated
from briscola_env.engine.compiled import jitable
from briscola_env.game import read, rules
from briscola_env.game.bits import lowest
from briscola_env.game.rules import State
from briscola_env.game.variants import has_partners

_WORST = -999


@jitable
def is_endgame(state: State) -> bool:
    return not has_partners(read.players(state)) and rules.stock_size(state) == 0


@jitable
def _take(led: int, reply: int, leader: int, follower: int, trump: int) -> tuple[int, int, int, int]:
    """Play a trick: its sign for the leader, its points, and the hands of its winner and its loser."""
    stake = rules.points(led) + rules.points(reply)
    leader, follower = leader & ~(1 << led), follower & ~(1 << reply)
    if rules.beats(reply, led, trump):
        return -1, stake, follower, leader
    return 1, stake, leader, follower


@jitable
def _two_tricks(leader: int, follower: int, trump: int) -> int:
    """The value for the leader, with up to two cards each."""
    best, leads = _WORST if leader else 0, leader
    while leads:
        worst, replies = -_WORST, follower
        while replies:
            sign, stake, winner, loser = _take(lowest(leads), lowest(replies), leader, follower, trump)
            if winner:
                last_sign, last_stake, _, _ = _take(lowest(winner), lowest(loser), winner, loser, trump)
                stake += last_sign * last_stake
            worst = min(worst, sign * stake)
            replies &= replies - 1
        best = max(best, worst)
        leads &= leads - 1
    return best


@jitable
def _after_trick(led: int, reply: int, leader: int, follower: int, trump: int) -> int:
    sign, stake, winner, loser = _take(led, reply, leader, follower, trump)
    return sign * (stake + _two_tricks(winner, loser, trump))


@jitable
def card_value(state: State, card: int) -> int:
    """The final lead in points of the seat on turn if it plays `card`. A view is enough."""
    seat, trump = read.turn(state), read.trump(state)
    mine = read.hand(state, seat)
    theirs = rules.unseen_cards(state, seat) | read.shown(state, rules.seat_after(state, seat, 1))
    so_far = read.lead_for(state, seat)
    if read.trick_size(state):
        return so_far - _after_trick(read.best_card(state), card, theirs, mine, trump)
    worst, replies = -_WORST, theirs
    while replies:
        worst = min(worst, _after_trick(card, lowest(replies), mine, theirs, trump))
        replies &= replies - 1
    return so_far + worst


@jitable
def best_card(state: State) -> tuple[int, float]:
    """The best card for the seat on turn, and its value."""
    return best_rated(card_value, state, ())


@jitable
def best_lead(state: State, seat: int) -> float:
    """The final lead in points of either seat, if both play their best."""
    return best_card(state)[1] * rules.sign(seat, read.turn(state))
