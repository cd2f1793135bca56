"""Batches of games as a learner sees them, and its actions as real cards."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from briscola_env.envs.spaces import illegal_action_message, masked_space, unit_box
from briscola_env.game import encoding, rules
from briscola_env.game.batch import Ints, as_floats
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import EXCHANGE_SEVEN, EXCHANGE_TWO, NUM_ACTIONS, NUM_CARDS
from briscola_env.game.compiled import jitable, kernel
from briscola_env.game.encoding import REAL_SUITS, WORD_BITS, SuitOrder
from briscola_env.game.errors import BriscolaError, WrongTypeError
from briscola_env.game.inputs import shown
from briscola_env.game.rules import State

NUM_SLOTS = 3
NO_ACTION = -1

Masks = NDArray[np.int8]


@dataclass(frozen=True)
class Encoder:
    """The encoding of Briscola-v0 or, with `slots`, of BriscolaSlots-v0."""

    slots: bool
    relabel_suits: bool

    @property
    def num_actions(self) -> int:
        return NUM_SLOTS if self.slots else NUM_ACTIONS

    def observation_space(self, players: int) -> spaces.Space[Any]:
        if self.slots:
            return unit_box((encoding.observation_words(players) + NUM_SLOTS) * WORD_BITS)
        return masked_space(players)

    def observe(self, states: Ints, rows: Ints, seats: Ints) -> Any:
        """A batch of observations in fresh arrays. `seats` has an entry for every state."""
        words, masks = _encode(states, rows, seats, self.slots, self.relabel_suits)
        return as_floats(words) if self.slots else {"observation": as_floats(words), "action_mask": masks}

    def masks(self, states: Ints, rows: Ints, seats: Ints) -> Masks:
        return _encode(states, rows, seats, self.slots, self.relabel_suits)[1]

    def real_actions(self, states: Ints, rows: Ints, actions: Ints) -> Ints:
        """What each mover's action stands for, or NO_ACTION where it is illegal."""
        return _real_actions(states, rows, actions, self.slots, self.relabel_suits)

    def why_illegal(self, state: list[int], action: int) -> str:
        if self.slots:
            return f"action {shown(action)} is not a slot: choose 0, 1 or 2"
        return illegal_action_message(state, action, _order(state, state[rules.TURN], self.relabel_suits))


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


@kernel
def automatic_exchanges(states: Ints, rows: Ints) -> Ints:
    """The exchange that the slots encoding makes for each mover, or NO_ACTION.

    The 7 goes first, since the 2 can then take it back.
    """
    actions = np.full(len(rows), NO_ACTION)
    for index, row in enumerate(rows):
        legal = rules.legal_actions(states[row])
        if legal >> NUM_CARDS:
            actions[index] = EXCHANGE_SEVEN if legal >> EXCHANGE_SEVEN else EXCHANGE_TWO
    return actions


@kernel
def _encode(states: Ints, rows: Ints, seats: Ints, slots: bool, relabel_suits: bool) -> tuple[Ints, Masks]:
    width = encoding.observation_words(states[0, rules.PLAYERS])
    words = np.zeros((len(rows), width + (NUM_SLOTS if slots else 0)), np.int64)
    masks = np.zeros((len(rows), NUM_SLOTS if slots else NUM_ACTIONS), np.int8)
    for index, row in enumerate(rows):
        state, seat = states[row], seats[row]
        order = _order(state, seat, relabel_suits)
        encoding.encode(state, seat, order, words[index])
        encoding.add_match_score(state, seat, words[index])
        if slots and state[rules.HANDS + seat]:
            for slot in range(NUM_SLOTS):
                words[index, width + slot] = 1 << _card_in_slot(state, seat, order, slot)
        legal = encoding.relabel(rules.legal_actions(state), order)
        if slots or not legal:  # an empty mask would give a library's softmax NaNs at the episode's end
            masks[index] = 1
        else:
            while legal:
                masks[index, lowest(legal)] = 1
                legal &= legal - 1
    return words, masks


@kernel
def _real_actions(states: Ints, rows: Ints, actions: Ints, slots: bool, relabel_suits: bool) -> Ints:
    real = np.full(len(rows), NO_ACTION)
    for index, row in enumerate(rows):
        state, action = states[row], actions[index]
        if 0 <= action < (NUM_SLOTS if slots else NUM_ACTIONS) and not rules.hand_over(state):
            seat = state[rules.TURN]
            order = _order(state, seat, relabel_suits)
            action = encoding.real_action(
                _card_in_slot(state, seat, order, action) if slots else action, order
            )
            if rules.legal_actions(state) >> action & 1:
                real[index] = action
    return real


@jitable
def _order(state: State, seat: int, relabel_suits: bool) -> SuitOrder:
    return encoding.suit_order(state, seat) if relabel_suits else REAL_SUITS


@jitable
def _card_in_slot(state: State, seat: int, order: SuitOrder, slot: int) -> int:
    """Relabelled. Slots hold plain cards by rank and then suit, then trumps by rank, round and round."""
    hand = encoding.relabel(state[rules.HANDS + seat], order)
    trump = 0 if order[0] == state[rules.TRUMP] else state[rules.TRUMP]
    places = 0  # a set, in which each card stands at its place in that order
    while hand:
        suit, rank = divmod(lowest(hand), 10)
        places |= 1 << (NUM_CARDS + rank if suit == trump else 4 * rank + suit)
        hand &= hand - 1
    for _ in range(slot % count(places)):
        places &= places - 1
    place = lowest(places)
    return 10 * trump + place - NUM_CARDS if place >= NUM_CARDS else 10 * (place % 4) + place // 4
