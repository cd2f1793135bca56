"""Batches of games as a learner sees them, and its actions as real cards."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from briscola_env.encoding import suits, v1
from briscola_env.encoding.suits import REAL_SUITS, SuitOrder
from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.engine.batch import FLOAT_TABLE, Floats, Ints, unpack
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.envs.spaces import illegal_action_message, masked_space, unit_box
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import shown
from briscola_env.game import read, rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import EXCHANGE_SEVEN, EXCHANGE_TWO, NUM_ACTIONS, NUM_CARDS
from briscola_env.game.rules import State

NUM_SLOTS = 3
NO_ACTION = -1

# A sight is a row of integers: the words of a seat's observation, and at these places from its end:
_LEGAL = -5  # the set of the mover's legal actions, relabelled
_ORDER = -4  # + suit

Masks = NDArray[np.int8]


@dataclass(frozen=True)
class Encoder:
    """The encoding of Briscola-v0 or, with `slots`, of BriscolaSlots-v0. `look` fills the sights."""

    players: int
    slots: bool
    relabel_suits: bool

    @property
    def num_actions(self) -> int:
        return NUM_SLOTS if self.slots else NUM_ACTIONS

    @property
    def vector_size(self) -> int:
        return (v1.observation_words(self.players) + NUM_SLOTS * self.slots) * WORD_BITS

    def observation_space(self) -> spaces.Space[Any]:
        return unit_box(self.vector_size) if self.slots else masked_space(self.players)

    def blank_sights(self, size: int) -> Ints:
        return np.zeros((size, self.vector_size // WORD_BITS - _LEGAL), np.int64)

    def movers_sights(self, states: Ints) -> Ints:
        sights = self.blank_sights(len(states))
        _look_as_movers(states, self.slots, self.relabel_suits, sights)
        return sights

    def observations(self, sights: Ints, vectors: Floats | None = None) -> Any:
        """A batch of observations, written into `vectors` if that is given."""
        if vectors is None:
            vectors = np.empty((len(sights), self.vector_size), np.float32)
        unpack(sights, vectors, FLOAT_TABLE)
        return vectors if self.slots else {"observation": vectors, "action_mask": _masks(sights)}

    def masks(self, sights: Ints) -> Masks:
        return np.ones((len(sights), NUM_SLOTS), np.int8) if self.slots else _masks(sights)

    def real_actions(self, sights: Ints, rows: Ints, actions: Ints) -> Ints:
        """What each action stands for, or NO_ACTION where it is illegal."""
        return _real_actions(sights, rows, actions, self.slots)

    def why_illegal(self, state: list[int], action: int) -> str:
        if self.slots:
            return f"action {shown(action)} is not a slot: choose 0, 1 or 2"
        return illegal_action_message(state, action, _order(state, read.turn(state), self.relabel_suits))


def one_row(batch: Any, row: int) -> Any:
    """One observation of a batch."""
    return {key: values[row] for key, values in batch.items()} if isinstance(batch, dict) else batch[row]


def as_actions(values: Any, size: int) -> Ints:
    """A user's batch of actions, checked for its shape and type."""
    try:
        actions = np.asarray(values)
    except ValueError:  # ragged
        raise BriscolaError(f"actions must have the shape ({size},), not {shown(values)}") from None
    if actions.dtype.kind not in "iu":
        raise WrongTypeError(f"actions must be integers, not {actions.dtype}: {shown(values)}")
    if actions.shape != (size,):
        raise BriscolaError(f"actions must have the shape ({size},), not {actions.shape}")
    if isinstance(values, list | tuple) and any(isinstance(value, bool | np.bool_) for value in values):
        raise WrongTypeError(f"actions must be integers, not bool: {shown(values)}")
    return actions.astype(np.int64)


@jitable
def automatic_exchange(state: State) -> int:
    """The exchange that the slots encoding makes, or NO_ACTION. The 7 goes first: the 2 can take it back."""
    legal = rules.legal_actions(state)
    if legal >> EXCHANGE_SEVEN & 1:
        return EXCHANGE_SEVEN
    return EXCHANGE_TWO if legal >> EXCHANGE_TWO & 1 else NO_ACTION


@kernel
def automatic_exchanges(states: Ints) -> Ints:
    actions = np.empty(len(states), np.int64)
    for row in range(len(states)):
        actions[row] = automatic_exchange(states[row])
    return actions


@jitable
def look(state: State, seat: int, slots: bool, relabel_suits: bool, sight: Ints) -> None:
    """Fill the sight of a seat that is on turn, or of any seat once the hand is over."""
    order = _order(state, seat, relabel_suits)
    v1.encode(state, seat, order, sight)
    v1.add_match_score(state, seat, sight)
    if slots:
        for slot in range(NUM_SLOTS):
            held = read.hand(state, seat) != 0
            sight[_LEGAL - NUM_SLOTS + slot] = 1 << _card_in_slot(state, seat, order, slot) if held else 0
    sight[_LEGAL] = suits.relabel(rules.legal_actions(state), order)
    sight[_ORDER], sight[_ORDER + 1], sight[_ORDER + 2], sight[_ORDER + 3] = order


@kernel
def _look_as_movers(states: Ints, slots: bool, relabel_suits: bool, sights: Ints) -> None:
    for row in range(len(states)):
        look(states[row], read.turn(states[row]), slots, relabel_suits, sights[row])


@kernel
def _masks(sights: Ints) -> Masks:
    masks = np.zeros((len(sights), NUM_ACTIONS), np.int8)
    for row in range(len(sights)):
        # At the episode's end all are set, since an empty mask gives a library's softmax NaNs.
        legal = sights[row, _LEGAL] or (1 << NUM_ACTIONS) - 1
        while legal:
            masks[row, lowest(legal)] = 1
            legal &= legal - 1
    return masks


@kernel
def _real_actions(sights: Ints, rows: Ints, actions: Ints, slots: bool) -> Ints:
    real = np.empty(len(rows), np.int64)
    for index, row in enumerate(rows):
        sight, action = sights[row], actions[index]
        if slots:
            action = lowest(sight[_LEGAL - NUM_SLOTS + action]) if 0 <= action < NUM_SLOTS else NO_ACTION
        legal = 0 <= action < NUM_ACTIONS and sight[_LEGAL] >> action & 1
        order = sight[_ORDER], sight[_ORDER + 1], sight[_ORDER + 2], sight[_ORDER + 3]
        real[index] = suits.real_action(action, order) if legal else NO_ACTION
    return real


@jitable
def _order(state: State, seat: int, relabel_suits: bool) -> SuitOrder:
    return suits.suit_order(state, seat) if relabel_suits else REAL_SUITS


@jitable
def _card_in_slot(state: State, seat: int, order: SuitOrder, slot: int) -> int:
    """Relabelled. Slots hold plain cards by rank and then suit, then trumps by rank, round and round."""
    hand = suits.relabel(read.hand(state, seat), order)
    trump = 0 if order[0] == read.trump(state) else read.trump(state)
    places = 0  # a set, in which each card stands at its place in that order
    while hand:
        suit, rank = divmod(lowest(hand), 10)
        places |= 1 << (NUM_CARDS + rank if suit == trump else 4 * rank + suit)
        hand &= hand - 1
    for _ in range(slot % count(places)):
        places &= places - 1
    place = lowest(places)
    return 10 * trump + place - NUM_CARDS if place >= NUM_CARDS else 10 * (place % 4) + place // 4
