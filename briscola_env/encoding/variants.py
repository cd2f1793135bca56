"""What a game's encoding offers the code that is written once for all of them."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding import chiamata_v1, v1
from briscola_env.encoding.suits import REAL, SuitOrder, real_action, relabel
from briscola_env.formats.inputs import shown
from briscola_env.game.cards import ACTION_TEXTS
from briscola_env.game.options import Options
from briscola_env.game.possible import refusal
from briscola_env.game.rules import PLAYERS, TURN, State
from briscola_env.game.variants import game_of, variant_for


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


ENCODINGS: dict[int, Encoding] = {2: v1, 4: v1, 5: chiamata_v1}
"""What the environments show, by the number of players."""


def observation_layout(
    num_players: int | None = None, *, variant: str | None = None, partners_show: bool = False
) -> dict[str, slice]:
    """Where each named field lies in the observation vector. An actor's 5 players mean Chiamata."""
    variant = variant_for(num_players or 2) if variant is None else variant
    options = Options(num_players, variant=variant, partners_show=partners_show)
    places, size = ENCODINGS[options.num_players].layout(options.num_players), observation_size(options)
    return places | ({"partner_hand": slice(size - v1.WORD_BITS, size)} if options.partners_show else {})


def observation_size(options: Options) -> int:
    """Where partners show their cards, a last word holds `rules.partners_cards`."""
    players = options.num_players
    return v1.WORD_BITS * (ENCODINGS[players].observation_words(players) + options.partners_show)


def why_illegal(state: list[int], action: int, naming: int) -> str:
    """It speaks in the numbers that a learner sees, and names the real card that each stands for."""
    order = ENCODINGS[state[PLAYERS]].order_for(state, state[TURN], naming)
    legal = relabel(game_of(state).legal_actions(state), order)
    fault = refusal(
        state, shown(action), action, legal, lambda named: ACTION_TEXTS[real_action(named, order)]
    )
    remedy = "choose where the action mask is 1"
    if naming != REAL:
        remedy += (
            ". Suits are relabelled here (relabel_suits), but agents and views use real cards: "
            "get an agent's move with action_of(agent), or actions_of(agent) for a batch"
        )
    return f"{fault}: {remedy}"
