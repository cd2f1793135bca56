"""The order of play, for a network with a memory. Like the rules, it runs interpreted and compiled."""

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding.suits import SuitOrder, named_action
from briscola_env.game import rules
from briscola_env.game.cards import NUM_ACTIONS
from briscola_env.game.rules import MOVES, NUM_MOVES, TRICK_SIZE, TURN, State

HISTORY_SHAPE = (NUM_ACTIONS, 3)
PADDING = -1


def encode_history(view: State, order: SuitOrder, scratch: State, history: NDArray[np.int8]) -> None:
    """Write each move's action, its seat's offset from the seat on turn, and its place in its trick.

    `scratch` is a state to replay in. The rest of `history` is left as it was.
    """
    rules.rewind(view, scratch)
    for number in range(view[NUM_MOVES]):
        action = view[MOVES + number]
        history[number, 0] = named_action(action, order)
        history[number, 1] = rules.offset_from(view, view[TURN], scratch[TURN])
        history[number, 2] = scratch[TRICK_SIZE]
        rules.play(scratch, action)
