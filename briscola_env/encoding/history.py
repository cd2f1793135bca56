"""The order of play, for a network with a memory. Like the rules, it runs interpreted and compiled."""

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding.suits import SuitOrder, named_action
from briscola_env.game.rules import NUM_MOVES, PLAYERS, TRICK_SIZE, TURN, State
from briscola_env.game.variants import Rules

HISTORY_COLUMNS = 3
PADDING = -1


def encode_history(
    game: Rules, view: State, order: SuitOrder, scratch: State, history: NDArray[np.int8]
) -> None:
    """Write each move's action, its seat's offset from the seat on turn, and its place in its trick.

    `scratch` is a state to replay in. The rest of `history` is left as it was.
    """
    game.rewind(view, scratch)
    for number in range(view[NUM_MOVES]):
        action = game.move(view, number)
        history[number, 0] = named_action(action, order)
        history[number, 1] = (scratch[TURN] - view[TURN]) % view[PLAYERS]
        history[number, 2] = scratch[TRICK_SIZE]
        game.play(scratch, action)
