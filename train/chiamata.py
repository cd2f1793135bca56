"""What training knows of Chiamata alone, as a `games.Training`."""

import itertools

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.base import Agent
from briscola_env.agents.bots.chiamata import MANNERS, GreedyAgent, HeuristicAgent
from briscola_env.agents.networks.chiamata_critic import POINTS, RESULT, bearing_of, callers_lead, stake_of
from briscola_env.agents.networks.chiamata_critic import critic_outputs as critic_outputs
from briscola_env.agents.networks.chiamata_critic import values_by_seat as values_by_seat
from briscola_env.encoding import chiamata_open, chiamata_v1, suits
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.raw import RawBatch
from briscola_env.game import chiamata, read
from briscola_env.game.bits import lowest
from briscola_env.game.chiamata import HAND_SIZE, SEATS
from briscola_env.game.options import Options
from briscola_env.train import auction, slots
from briscola_env.train.config import Config
from briscola_env.train.slots import Schedule

_CRITIC_WORDS = chiamata_open.WORDS


def seatings(players: int, opponents_only: bool) -> Flags:
    """The other four seats; or, in half the hands of the league, any one to three."""
    sets = np.array(list(itertools.product((False, True), repeat=SEATS))[1:-1])
    four = sets.sum(axis=1) == SEATS - 1
    return np.repeat(sets, np.where(four, 5, 0 if opponents_only else 1), axis=0)


def stranger(rng: np.random.Generator) -> tuple[Agent, int]:
    manner = int(rng.integers(len(MANNERS) + 1))
    return HeuristicAgent(manner) if manner < len(MANNERS) else GreedyAgent(), 1 + manner


def deal(config: Config, rng: np.random.Generator) -> RawBatch:
    return RawBatch(
        Options.for_size(SEATS), rng.integers(2**64, size=config.hands_per_round, dtype=np.uint64)
    )


def in_play(games: RawBatch) -> Ints:
    return np.flatnonzero((games.turn >= 0) & (games.tricks() < HAND_SIZE - 1))


def choices(
    views: Ints, naming: int, imposed: Ints, logits: Floats, schedule: Schedule, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    actions = slots.legal_slots(views, naming, imposed, HAND_SIZE)
    probabilities = slots.softmax(logits, actions)
    if (rows := auction.is_auction(actions)).any():
        actions[rows], probabilities[rows] = auction.choices(actions[rows], logits[rows], schedule, rng)
    return actions, probabilities


@jitable
def _encode_for_critic(state: Ints, guests: Flags, kind: int, words: Ints) -> None:
    seat = chiamata_open.anchor_of(state)
    chiamata_open.encode(state, words)
    words[_CRITIC_WORDS] = 0
    for offset in range(SEATS):
        words[_CRITIC_WORDS] |= int(guests[chiamata.seat_after(seat, offset)]) << SEATS * kind + offset


@kernel
def look_ahead(
    states: Ints,
    rows: Ints,
    actions: Ints,
    naming: int,
    guests: Flags,
    kind: int,
    points_weight: float,
    discount: float,
) -> tuple[Ints, Ints, NDArray[np.float64], Floats, Floats, Ints, Ints]:
    words, bearings = np.empty((len(rows), _CRITIC_WORDS + 1), np.int64), np.empty(len(rows), np.int64)
    weights = np.zeros((len(rows), 2))
    rewards = np.zeros((len(rows), HAND_SIZE, SEATS, 2), np.float32)
    discounts = np.zeros((len(rows), HAND_SIZE, 2), np.float32)
    next_words = np.empty((actions.size, _CRITIC_WORDS + 1), np.int64)
    next_bearings = np.empty(actions.size, np.int64)
    after, found = np.empty(chiamata.STATE_SIZE, np.int64), 0
    for index, row in enumerate(rows):
        state = states[row]
        mover, bearing, playing = read.turn(state), bearing_of(state), chiamata.playing(state)
        order = chiamata_v1.order_for(state, mover, naming)
        _encode_for_critic(state, guests[row], kind, words[index])
        bearings[index] = bearing
        # Bids are weighed in game points. For the rest every stake counts alike, which changes no best move.
        scale = 1 if chiamata.bidding(state) else abs(stake_of(bearing, mover))
        weights[index, POINTS] = points_weight / scale if playing else 0
        weights[index, RESULT] = 1 / scale - weights[index, POINTS]
        for slot in range(HAND_SIZE):
            if actions[index, slot] < 0:
                break
            for cell in range(chiamata.MOVES):  # no rule reads the rest
                after[cell] = state[cell]
            chiamata.play(after, suits.real_action(actions[index, slot], order))
            while read.tricks(after) == HAND_SIZE - 1:
                chiamata.play(after, lowest(chiamata.legal_actions(after)))
            gained = callers_lead(after) - callers_lead(state) if playing else 0.0
            for seat in range(SEATS):
                rewards[index, slot, seat, POINTS] = stake_of(bearing, seat) * gained
                if chiamata.hand_over(after):
                    rewards[index, slot, seat, RESULT] = chiamata.return_for(after, seat)
            if not chiamata.hand_over(after):
                discounts[index, slot, RESULT] = 1
                discounts[index, slot, POINTS] = discount if read.tricks(after) > read.tricks(state) else 1
                _encode_for_critic(after, guests[row], kind, next_words[found])
                next_bearings[found] = bearing_of(after)
                found += 1
    return words, bearings, weights, rewards, discounts, next_words[:found], next_bearings[:found]
