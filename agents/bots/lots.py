"""How the random bot moves: it draws one of some equally likely lots.

Each card and each call has one. In the auction passing has two, and the next two bids one each: were every
bid as likely, nearly every hand would be played for a target near 120, and lost.
"""

from briscola_env.engine.compiled import jitable
from briscola_env.game.actions import has, run_of, size
from briscola_env.game.bits import lowest
from briscola_env.game.cards import PASS

_MOST_CARDS = 8


@jitable
def lots_for(legal: int) -> int:
    return 1 + min(3, size(legal)) if has(legal, PASS) else size(legal)


@jitable
def action_of(legal: int, lot: int) -> int:
    if has(legal, PASS):
        return PASS if lot < 2 else run_of(legal)[0] + lot - 2
    if legal >> PASS:
        return run_of(legal)[0] + lot
    for place in range(_MOST_CARDS - 1):  # a fixed count spares a branch
        legal &= legal - (place < lot)
    return lowest(legal)
