"""What each game's puzzles are like."""

from typing import NamedTuple

from briscola_env.game.cards import FIRST_CALL, NUM_CARDS, PASS
from briscola_env.game.variants import CHIAMATA, CLASSIC
from briscola_env.game.view import View

STAGES = BID, CALL, OPENING, MIDDLE, ENDING = "bid", "call", "opening", "middle", "ending"
HARD_ONE_IN = {BID: 3, CALL: 3, OPENING: 10, MIDDLE: 10, ENDING: 10}
"""So often, the best move must be no obvious one. More would be unfair to agents that play like a rule."""
_CARDS_A_STAGE = 14


class Kind(NamedTuple):
    stages: tuple[str, ...]
    """A set goes round these, so that any run of its puzzles has them in the same shares."""
    clear_lead: float
    """The best move leads every other by at least this."""
    least_liking: float
    """Nor is a position searched unless the network prefers one move by so many logits, which saves time."""
    unit: str
    cost_format: str


_PLAY = (OPENING, MIDDLE, ENDING)
# The leads are alike: a hand won for one lost is a chance of 1, or a defender's 2 game points.
KINDS = {
    CLASSIC: Kind(_PLAY, 0.03, 0, "chance of winning", ".1%"),
    CHIAMATA: Kind((BID, *_PLAY, CALL, *_PLAY, *_PLAY), 0.06, 1, "game points", ".3f"),
}


def stage_of(view: View) -> str:
    """Of a seat on turn."""
    if (first := view.legal_actions[0]) >= PASS:
        return CALL if first >= FIRST_CALL else BID
    return _PLAY[sum(move < NUM_CARDS for move in view.moves) // _CARDS_A_STAGE]
