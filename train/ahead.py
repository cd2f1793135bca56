"""What each of a move's slots leads to: its rewards, and the state that the critic is to value."""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.networks.parts import PARTS, POINTS, RESULT
from briscola_env.encoding import suits
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.engine.compiled import compile_for
from briscola_env.game import read
from briscola_env.game.bits import lowest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.variants import Rules, game_of
from briscola_env.train.variants import Training


class Ahead(NamedTuple):
    """A row for each move. A key is the integer by which a game reads its critic's outputs."""

    words: Ints  # what the critic sees
    keys: Ints
    weights: NDArray[np.float64]  # by part: how much the mover cares for it
    rewards: Floats  # by slot, seat and part
    discounts: Floats  # by slot and part, on the next state's value; all 0 where there is none
    next_words: Ints  # this and the next have a row for each slot that has a next state
    next_keys: Ints


class Table(NamedTuple):
    """What holds for a whole round."""

    naming: int
    fixed: Flags  # by hand and seat
    kind: int  # of the fixed players, as the critic is told it
    points_weight: float
    points_discount: float


def look_ahead(game: Training, table: Table, states: Ints, rows: Ints, actions: Ints) -> Ahead:
    """Try every slot of these rows on a copy of its state."""
    ahead: Ahead = _compiled(game, game_of(states[0]))(table, states, rows, actions)
    return ahead


def _look_ahead(game: Training, rules: Rules, table: Table, states: Ints, rows: Ints, actions: Ints) -> Ahead:
    players, (count, slots) = read.players(states[0]), actions.shape
    width, last_trick = game.critic_words(players) + 1, NUM_CARDS // players - 1
    words, keys = np.empty((count, width), np.int64), np.empty(count, np.int64)
    next_words, next_keys = np.empty((actions.size, width), np.int64), np.empty(actions.size, np.int64)
    weights = np.zeros((count, PARTS))
    rewards = np.zeros((count, slots, players, PARTS), np.float32)
    discounts = np.zeros((count, slots, PARTS), np.float32)
    after, found = np.empty(rules.STATE_SIZE, np.int64), 0
    for index, row in enumerate(rows):
        state, fixed = states[row], table.fixed[row]
        order = game.order_for(state, read.turn(state), table.naming)
        keys[index] = game.encode_for_critic(state, fixed, table.kind, words[index])
        game.weigh_parts(state, table.points_weight, weights[index])
        for slot in range(slots):
            if actions[index, slot] < 0:
                break
            for cell in range(rules.STATE_SIZE):
                after[cell] = state[cell]
            rules.play(after, suits.real_action(actions[index, slot], order))
            while read.tricks(after) == last_trick:  # which holds no choice
                rules.play(after, lowest(rules.legal_actions(after)))
            game.reward(state, after, actions[index, slot], table.points_discount, rewards[index, slot])
            if not rules.hand_over(after):
                ends_trick = read.tricks(after) > read.tricks(state)
                discounts[index, slot, RESULT] = 1
                discounts[index, slot, POINTS] = table.points_discount if ends_trick else 1
                next_keys[found] = game.encode_for_critic(after, fixed, table.kind, next_words[found])
                found += 1
    return Ahead(words, keys, weights, rewards, discounts, next_words[:found], next_keys[:found])


_compiled: Any = functools.cache(functools.partial(compile_for, _look_ahead))
