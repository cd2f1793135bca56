"""Batches of games as a learner sees them, and its actions as real cards."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces

from briscola_env.encoding.arrays import Floats, Ints, Masks
from briscola_env.encoding.slots import NUM_SLOTS, encode_slots
from briscola_env.encoding.suits import relabel
from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.encoding.variants import Encoding, observation_size, why_illegal
from briscola_env.engine import encode
from briscola_env.engine.by_game import game_kernel
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.envs.spaces import masked_space, unit_box
from briscola_env.envs.variants import ADAPTERS
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import shown
from briscola_env.formats.pickling import WritesItsArrays
from briscola_env.game import read, rules
from briscola_env.game.bits import lowest
from briscola_env.game.options import Options
from briscola_env.game.rules import State
from briscola_env.game.variants import GAMES, Rules


@dataclass
class Encoded(WritesItsArrays):
    """For one seat of each game: its observation's words, and its `encode.choices_of`."""

    words: Ints
    choices: Ints

    def of(self, rows: Ints) -> "Encoded":
        return Encoded(self.words[rows], self.choices[rows])


@dataclass(frozen=True)
class Encoder:
    """A table's encoding, which `slots` makes that of BriscolaSlots-v0."""

    table: Options
    slots: bool
    naming: int

    def __post_init__(self) -> None:
        if self.slots and (why := ADAPTERS[self.table.variant].why_no_slots):
            raise BriscolaError(why)

    @property
    def num_actions(self) -> int:
        return NUM_SLOTS if self.slots else GAMES[self.table.num_players].NUM_ACTIONS

    @property
    def vector_size(self) -> int:
        return observation_size(self.table) + NUM_SLOTS * self.slots * WORD_BITS

    def observation_space(self) -> spaces.Space[Any]:
        return unit_box(self.vector_size) if self.slots else masked_space(self.table)

    def blank(self, size: int) -> Encoded:
        return Encoded(np.zeros((size, self.vector_size // WORD_BITS), np.int64), np.zeros(size, np.int64))

    def movers(self, views: Ints) -> Encoded:
        """As if each view's match stood at 0-0."""
        seen = self.blank(len(views))
        _encode_movers(views, self.table.best_of or 0, self.slots, self.naming, seen.words, seen.choices)
        return seen

    def observations(self, seen: Encoded, vectors: Floats | None = None) -> Any:
        """A batch of observations, written into `vectors` if that is given."""
        if vectors is None:
            vectors = np.empty((len(seen.words), self.vector_size), np.float32)
        encode.spread(seen.words, vectors)
        return vectors if self.slots else {"observation": vectors, "action_mask": self.masks(seen)}

    def masks(self, seen: Encoded) -> Masks:
        return (
            np.ones((len(seen.words), NUM_SLOTS), np.int8)
            if self.slots
            else encode.masks_of(seen.choices, self.num_actions)
        )

    def real_actions(self, seen: Encoded, actions: Ints) -> Ints:
        """What each action stands for, as `encode.checked_actions` gives it."""
        named = _cards_in_slots(seen.words, actions) if self.slots else actions
        return encode.checked_actions(seen.choices, named)

    def named_actions(self, seen: Encoded, real: Ints) -> Ints:
        """The inverse of `real_actions`, for legal actions."""
        named = encode.named_actions(seen.choices, real)
        if self.slots:
            named = (seen.words[:, -NUM_SLOTS:] == 1 << named[:, None]).argmax(axis=1)
        return named

    def why_illegal(self, state: list[int], action: int) -> str:
        if self.slots:
            return f"action {shown(action)} is not a slot: choose 0, 1 or 2"
        return why_illegal(state, action, self.naming)


def one_row(batch: Any, row: int) -> Any:
    """One observation of a batch."""
    return {key: values[row] for key, values in batch.items()} if isinstance(batch, dict) else batch[row]


@jitable
def encode_seat(
    game: Rules, encoding: Encoding, state: State, seat: int, slots: bool, naming: int, words: Ints
) -> int:
    """Fill the words of a seat that is on turn, or of any once the hand is over, and return its choices."""
    order = encoding.order_for(state, seat, naming)
    encoding.encode(state, seat, order, words)
    encoding.add_match_score(state, seat, words)
    usual = encoding.observation_words(read.players(state))
    if len(words) > usual + NUM_SLOTS * slots:
        words[usual] = relabel(rules.partners_cards(state, seat), order)
    if slots:
        encode_slots(state, seat, order, words)
    return encode.choices_of(game, state, order)


@game_kernel
def _encode_movers(
    game: Rules,
    encoding: Encoding,
    views: Ints,
    best_of: int,
    slots: bool,
    naming: int,
    words: Ints,
    choices: Ints,
) -> None:
    state = np.zeros(game.STATE_SIZE, np.int64)
    game.start(state, 0, 0, best_of)  # the view brings the rest
    for row in range(len(views)):
        seat = read.turn(views[row])
        game.copy_view(views[row], seat, state)
        choices[row] = encode_seat(game, encoding, state, seat, slots, naming, words[row])


@kernel
def _cards_in_slots(words: Ints, slots: Ints) -> Ints:
    cards = np.full(len(slots), rules.NO_ACTION)
    for row, slot in enumerate(slots):
        if 0 <= slot < NUM_SLOTS:
            cards[row] = lowest(words[row, slot - NUM_SLOTS])
    return cards
