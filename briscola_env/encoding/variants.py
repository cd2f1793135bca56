"""What a game's encoding offers the code that is written once for all of them."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding import v1
from briscola_env.encoding.suits import SuitOrder
from briscola_env.game.options import Options
from briscola_env.game.rules import State


class Encoding(Protocol):
    """A module of plain functions, which run interpreted and compiled.

    An observation is words of 40 bits. Those from FIRST_PLANE on are sets of cards.
    """

    ENCODING_VERSION: int
    FIRST_PLANE: int

    def layout(self, players: int, /) -> dict[str, slice]: ...
    def observation_words(self, players: int, /) -> int: ...
    def hidden_words(self, players: int, /) -> int: ...
    def state_size(self, players: int, /) -> int: ...
    def order_for(self, state: State, seat: int, naming: int, /) -> SuitOrder: ...
    def encode(self, state: State, seat: int, order: SuitOrder, words: State, /) -> None: ...
    def encode_with_real_planes(self, state: State, seat: int, order: SuitOrder, words: State, /) -> None: ...
    def add_match_score(self, state: State, seat: int, words: State, /) -> None: ...
    def encode_hidden(self, state: State, seat: int, order: SuitOrder, words: State, /) -> None: ...
    def encode_state(
        self, state: State, naming: int, words: State, vector: NDArray[np.float32], /
    ) -> None: ...


ENCODINGS: dict[int, Encoding] = {2: v1, 4: v1}
"""What the environments show, by the number of players."""


def observation_layout(num_players: int = 2) -> dict[str, slice]:
    """Where each named field lies in the observation vector."""
    players = Options(num_players).num_players
    return ENCODINGS[players].layout(players)
