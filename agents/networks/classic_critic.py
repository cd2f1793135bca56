"""What the classic game's critic means by its outputs."""

from collections.abc import Callable

import numpy as np

from briscola_env.encoding import v1
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.encode import encode_movers
from briscola_env.game import read, rules

OUTPUTS = 2  # for the mover's side: the result in [-1, 1], and the lead still to come over 60
_SIGNS = np.array([[rules.sign(seat, mover) for mover in range(4)] for seat in range(4)], np.float32)


def values_for(critic: Callable[[Ints], Floats], states: Ints, rows: Ints, seats: Ints) -> Floats:
    """The result that a seat can expect in each of these states."""
    words = encode_movers(states, rows, True)[0][:, : v1.critic_words(read.players(states[0]))]
    values: Floats = critic(words)[:, 0].clip(-1, 1) * _SIGNS[seats, read.turns(states)[rows]]
    return values
