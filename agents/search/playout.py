"""What actions are worth in given worlds, when every seat plays on from there."""

import math

import numpy as np

from briscola_env.agents.bots import endgame
from briscola_env.agents.networks.network import Network
from briscola_env.agents.search.belief import LUCK, STYLE
from briscola_env.agents.search.styles import NETWORK, PLAYOUT_TEMPERATURES, RATERS, rating_by_rule
from briscola_env.encoding import suits
from briscola_env.engine.batch import Floats, Ints, encode_movers
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.shuffle import Streams, random_share
from briscola_env.game import read, rules
from briscola_env.game.bits import count, lowest

_HASH_FACTORS = np.random.SeedSequence(0).generate_state(32, np.uint64).view(np.int64) | 1


def play_out(actor: Network, critic: Network, worlds: Ints, actions: Ints, until_tricks: Ints) -> Floats:
    """The chance in each world that the seat on turn wins the hand after its action; a draw counts half.

    Each seat plays in its style and sees only its own cards. The critic values a hand that reaches
    its `until_tricks` undecided.
    """
    states = worlds.copy()
    results = np.full(len(states), np.nan, np.float32)  # for side 0, from -1 to 1
    rows = _advance(states, np.arange(len(states)), actions, until_tricks, results)
    while len(rows):
        words, _, orders = encode_movers(states, rows, False)
        actions = _choose_by_network(states, rows, orders, *_once_each(actor, words))
        rows = _advance(states, rows, actions, until_tricks, results)
    undecided = np.flatnonzero(np.isnan(results))
    if len(undecided):
        values, places = _once_each(critic, encode_movers(states, undecided, True)[0][:, : critic.words])
        results[undecided] = values[places, 0].clip(-1, 1) * _signs(read.turns(states)[undecided])
    return ((1 + _signs(read.turns(worlds)) * results) / 2).astype(np.float32)


def _signs(seats: Ints) -> Floats:
    return (1 - 2 * (seats % 2)).astype(np.float32)


def _once_each(network: Network, words: Ints) -> tuple[Floats, Ints]:
    """The outputs for the distinct observations, and each row's place among them.

    Late in a hand, a seat sees the same in many worlds. Sorting 64-bit hashes is cheaper than rows.
    """
    hashes = words @ _HASH_FACTORS[: words.shape[1]]
    _, firsts, places = np.unique(hashes, return_index=True, return_inverse=True)
    return network(words[firsts]), places


@kernel
def _choose_by_network(states: Ints, rows: Ints, orders: Ints, logits: Floats, places: Ints) -> Ints:
    actions, stream = np.empty(len(rows), np.int64), np.empty(1, np.uint64)
    for index, row in enumerate(rows):
        order = (orders[index, 0], orders[index, 1], orders[index, 2], orders[index, 3])
        best, left = -np.inf, suits.relabel(rules.legal_actions(states[row]), order)
        while left:
            action = suits.real_action(lowest(left), order)
            rating = logits[places[index], lowest(left)] + _whim(states[row], action, stream)
            if rating > best:
                actions[index], best = action, rating
            left &= left - 1
    return actions


@jitable
def _choose_by_rule(state: Ints, rater: int, stream: Streams) -> int:
    choice, best, left = -1, -np.inf, rules.legal_actions(state)
    while left:
        rating = rating_by_rule(state, lowest(left), rater) + _whim(state, lowest(left), stream)
        if rating > best:
            choice, best = lowest(left), rating
        left &= left - 1
    return choice


@jitable
def _whim(state: Ints, action: int, stream: Streams) -> float:
    """Gumbel noise: with it, the best rating is a draw from the softmax of the mover's style."""
    temperature: float = PLAYOUT_TEMPERATURES[state[STYLE + read.turn(state)]]
    if temperature == 0:
        return 0.0
    stream[0] = state[LUCK] << 16 | read.tricks(state) << 8 | action
    return -temperature * math.log(-math.log(random_share(stream, 0)))


@kernel
def _advance(states: Ints, rows: Ints, actions: Ints, until_tricks: Ints, results: Floats) -> Ints:
    """Play the actions and all that need no network, note certain results, and return the rows going on."""
    going, stream = np.zeros(len(rows), np.bool_), np.empty(1, np.uint64)
    for index, row in enumerate(rows):
        state, action = states[row], actions[index]
        while action >= 0:
            rules.play(state, action)
            action, rater = -1, RATERS[state[STYLE + read.turn(state)]]
            if rules.hand_over(state) or rules.hand_decided(state):
                results[row] = np.sign(rules.lead(state))
            elif endgame.is_endgame(state):
                results[row] = np.sign(endgame.best_card(state)[1]) * (1 - 2 * read.turn(state))
            elif count(rules.legal_actions(state)) == 1:
                action = lowest(rules.legal_actions(state))
            elif read.tricks(state) < until_tricks[row] and rater != NETWORK:
                action = _choose_by_rule(state, rater, stream)
            else:
                going[index] = read.tricks(state) < until_tricks[row]
    return rows[going]
