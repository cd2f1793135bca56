"""What each game's networks read, and what its critic's outputs mean."""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

from briscola_env.agents.networks import chiamata_critic, classic_critic
from briscola_env.encoding import chiamata_open, chiamata_v1, v1, variants
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.encoding.suits import SuitOrder
from briscola_env.engine.encode import encode_movers
from briscola_env.game.rules import State
from briscola_env.game.variants import CHIAMATA, CLASSIC, variant_for


class Encoding(NamedTuple):
    """How a position becomes a network's input."""

    observation_words: Callable[[int], int]
    critic_words: Callable[[int], int]
    order_for: Callable[[State, int, int], SuitOrder]
    encode: Callable[[State, int, SuitOrder, State], None]
    """One observation, without Numba."""
    encode_movers: Callable[[Ints, Ints, bool], tuple[Ints, Ints, Ints]]
    critic_outputs: int
    values_for: Callable[[Callable[[Ints], Floats], Ints, Ints, Ints], Floats]
    """From a critic, states, rows of those and a seat for each: the returns that they can expect."""


def _encoding(plain: variants.Encoding, critic_words: Callable[[int], int], critic: ModuleType) -> Encoding:
    functions = plain.observation_words, critic_words, plain.order_for, plain.encode
    return Encoding(*functions, encode_movers, critic.OUTPUTS, critic.values_for)


class Networks(NamedTuple):
    encodings: dict[int, Encoding]
    """By version."""
    oldest_format: int
    """Of a checkpoint that can hold one."""
    metadata: dict[str, str]
    """What tells its game there."""


NETWORKS = {
    CLASSIC: Networks({1: _encoding(v1, v1.critic_words, classic_critic)}, 1, {}),
    CHIAMATA: Networks(
        {1: _encoding(chiamata_v1, chiamata_open.critic_words, chiamata_critic)}, 2, {"variant": CHIAMATA}
    ),
}


def encoding_for(players: int, version: int = v1.ENCODING_VERSION) -> Encoding:
    return NETWORKS[variant_for(players)].encodings[version]


def input_sizes(players: int, encoding_version: int = v1.ENCODING_VERSION) -> tuple[int, int]:
    """The widths of the actor's and of the critic's input, which adds the other hands."""
    encoding = encoding_for(players, encoding_version)
    return v1.WORD_BITS * encoding.observation_words(players), v1.WORD_BITS * encoding.critic_words(players)
