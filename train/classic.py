"""What training knows of classic Briscola alone: its seatings, rewards and critic, and how it looks ahead.

The engine is cheap, so the critic values the state after each legal action, not only the one taken.
All of them share one deal, which takes most of the luck out of the advantages.
"""

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.networks.checkpoint import CRITIC_OUTPUTS
from briscola_env.encoding import suits, v1
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.raw import RawBatch
from briscola_env.game import read, rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.options import Options
from briscola_env.train.config import Config

MOST_LEGAL = 5  # three cards and two exchanges
RESULT, POINTS = range(CRITIC_OUTPUTS)  # the parts of a reward, and so of a value
POINTS_SCALE = 60


def seatings(players: int, opponents_only: bool) -> Flags:
    """A row for each set of seats that a guest may take: a side; with four, also a partner's, or three."""
    seats = range(players)
    sets = [[rules.side(seat) == side for seat in seats] for side in (0, 1)]
    if players == 4 and not opponents_only:
        sets += [[seat == rules.partner(learner) for seat in seats] for learner in (0, 1)]
        sets += [[seat != learner for seat in seats] for learner in (0, 1)]
    return np.array(sets)


def deal(config: Config, rng: np.random.Generator) -> RawBatch:
    streams = rng.integers(2**64, size=config.hands_per_round, dtype=np.uint64)
    games = RawBatch(Options(config.players), streams)
    games.allow_exchange(rng.random(len(streams)) < config.exchange_share)
    return games


def in_play(games: RawBatch, players: int) -> Ints:
    """The rows with a choice still to come. The last trick holds none."""
    return np.flatnonzero(games.tricks() < NUM_CARDS // players - 1)


@kernel
def choices(views: Ints, naming: int, imposed: Ints) -> Ints:
    """Each row's legal actions, relabelled, and padded with -1. An imposed action stands alone."""
    actions = np.full((len(views), MOST_LEGAL), -1, np.int64)
    for row, view in enumerate(views):
        real = 1 << imposed[row] if imposed[row] >= 0 else rules.legal_actions(view)
        left = suits.relabel(real, suits.order_for(view, read.turn(view), naming))
        for slot in range(count(left)):
            actions[row, slot] = lowest(left)
            left &= left - 1
    return actions


@jitable
def _encode_for_critic(state: Ints, guests: Flags, kind: int, words: Ints) -> None:
    players, seat = read.players(state), read.turn(state)
    order = suits.suit_order(state, seat)
    v1.encode(state, seat, order, words)
    v1.encode_hidden(state, seat, order, words)
    from_mover = 0
    for offset in range(players):
        from_mover |= int(guests[rules.seat_after(state, seat, offset)]) << offset
    # The critic stops short of the next draws: knowing them made the advantages noisier, and no better.
    after_the_hands = v1.observation_words(players) + players - 1
    words[after_the_hands] = from_mover << 4 * kind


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
) -> tuple[Ints, NDArray[np.float64], Floats, Floats, Ints, Ints]:
    """Try every action on a copy of its state. The results are the last fields of the rollout's `_Step`."""
    players = read.players(states[0])
    width = v1.observation_words(players) + v1.hidden_words(players)
    words = np.empty((len(rows), width), np.int64)
    weights = np.empty((len(rows), CRITIC_OUTPUTS))
    rewards = np.zeros((len(rows), MOST_LEGAL, players, CRITIC_OUTPUTS), np.float32)
    discounts = np.zeros((len(rows), MOST_LEGAL, CRITIC_OUTPUTS), np.float32)
    next_words = np.empty((actions.size, width), np.int64)
    next_movers = np.empty(actions.size, np.int64)
    after, found = np.empty(rules.STATE_SIZE, np.int64), 0
    for index, row in enumerate(rows):
        state = states[row]
        mover = read.turn(state)
        order = suits.order_for(state, mover, naming)
        _encode_for_critic(state, guests[row], kind, words[index])
        # Once the hand is decided only points count, so that the player goes on taking them.
        weight = 1.0 if rules.hand_decided(state) else points_weight
        weights[index, RESULT], weights[index, POINTS] = 1 - weight, weight
        for slot in range(MOST_LEGAL):
            if actions[index, slot] < 0:
                break
            for cell in range(rules.STATE_SIZE):
                after[cell] = state[cell]
            rules.play(after, suits.real_action(actions[index, slot], order))
            while count(rules.legal_actions(after)) == 1:
                rules.play(after, lowest(rules.legal_actions(after)))
            for seat in range(players):
                gained = float(read.lead_for(after, seat) - read.lead_for(state, seat))
                if actions[index, slot] >= NUM_CARDS:  # an exchange: a discount would hide what it wins later
                    worth = (1 - discount) * (1 + rules.points(read.face_up(state)))
                    gained = rules.sign(seat, mover) * worth
                rewards[index, slot, seat, POINTS] = gained / POINTS_SCALE
                if rules.hand_over(after):
                    rewards[index, slot, seat, RESULT] = read.return_for(after, seat)
            if not rules.hand_over(after):
                discounts[index, slot, RESULT] = 1
                discounts[index, slot, POINTS] = discount if read.tricks(after) > read.tricks(state) else 1
                _encode_for_critic(after, guests[row], kind, next_words[found])
                next_movers[found] = read.turn(after)
                found += 1
    return words, weights, rewards, discounts, next_words[:found], next_movers[:found]


@kernel
def values_by_seat(outputs: Floats, movers: Ints, players: int) -> Floats:
    """The critic's outputs are for the mover's side, whose gain is the other's loss."""
    values = np.empty((len(outputs), players, CRITIC_OUTPUTS), np.float32)
    for row, mover in enumerate(movers):
        for seat in range(players):
            for part in range(CRITIC_OUTPUTS):
                values[row, seat, part] = rules.sign(seat, mover) * outputs[row, part]
    return values


def critic_outputs(values: Floats, movers: Ints) -> Floats:
    """The inverse of `values_by_seat`."""
    return values[np.arange(len(movers)), movers]
