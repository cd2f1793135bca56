"""What training knows of classic Briscola alone, as a `games.Training`."""

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.base import Agent
from briscola_env.agents.bots.heuristics import HeuristicAgent
from briscola_env.agents.bots.rules_of_thumb import TEMPERAMENTS, RuleOfThumbAgent
from briscola_env.agents.networks.checkpoint import CRITIC_OUTPUTS
from briscola_env.agents.search.styles import HEURISTIC, NETWORK
from briscola_env.encoding import suits, v1
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.raw import RawBatch
from briscola_env.game import read, rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.options import Options
from briscola_env.train import slots
from briscola_env.train.config import Config
from briscola_env.train.slots import POINTS_SCALE, Schedule

MOST_LEGAL = 5  # three cards and two exchanges
RESULT, POINTS = range(CRITIC_OUTPUTS)  # the parts of a reward, and so of a value


def seatings(players: int, opponents_only: bool) -> Flags:
    """A side; with four players, also a partner's seat, or three."""
    seats = range(players)
    sets = [[rules.side(seat) == side for seat in seats] for side in (0, 1)]
    if players == 4 and not opponents_only:
        sets += [[seat == rules.partner(learner) for seat in seats] for learner in (0, 1)]
        sets += [[seat != learner for seat in seats] for learner in (0, 1)]
    return np.array(sets)


def stranger(rng: np.random.Generator) -> tuple[Agent, int]:
    if rng.random() < 0.4:
        return HeuristicAgent(), HEURISTIC - NETWORK
    temperament = int(rng.choice(TEMPERAMENTS))
    return RuleOfThumbAgent(temperament), temperament - NETWORK


def deal(config: Config, rng: np.random.Generator) -> RawBatch:
    streams = rng.integers(2**64, size=config.hands_per_round, dtype=np.uint64)
    games = RawBatch(Options(config.players), streams)
    games.allow_exchange(rng.random(len(streams)) < config.exchange_share)
    return games


def in_play(games: RawBatch) -> Ints:
    return np.flatnonzero(games.tricks() < NUM_CARDS // games.options.num_players - 1)


def choices(
    views: Ints, naming: int, imposed: Ints, logits: Floats, schedule: Schedule, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    actions = slots.legal_slots(views, naming, imposed, MOST_LEGAL)
    return actions, slots.softmax(logits, actions)


@jitable
def _encode_for_critic(state: Ints, guests: Flags, kind: int, words: Ints) -> None:
    players, seat = read.players(state), read.turn(state)
    order = suits.suit_order(state, seat)
    v1.encode(state, seat, order, words)
    v1.encode_hidden(state, seat, order, words)
    from_mover = 0
    for offset in range(players):
        from_mover |= int(guests[rules.seat_after(state, seat, offset)]) << offset
    words[v1.critic_words(players)] = from_mover << 4 * kind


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
    """A state's bearing is its mover."""
    players = read.players(states[0])
    width = v1.observation_words(players) + v1.hidden_words(players)
    words, movers = np.empty((len(rows), width), np.int64), np.empty(len(rows), np.int64)
    weights = np.empty((len(rows), CRITIC_OUTPUTS))
    rewards = np.zeros((len(rows), MOST_LEGAL, players, CRITIC_OUTPUTS), np.float32)
    discounts = np.zeros((len(rows), MOST_LEGAL, CRITIC_OUTPUTS), np.float32)
    next_words = np.empty((actions.size, width), np.int64)
    next_movers = np.empty(actions.size, np.int64)
    after, found = np.empty(rules.STATE_SIZE, np.int64), 0
    for index, row in enumerate(rows):
        state = states[row]
        mover = movers[index] = read.turn(state)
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
    return words, movers, weights, rewards, discounts, next_words[:found], next_movers[:found]


@kernel
def values_by_seat(outputs: Floats, bearings: Ints, players: int) -> Floats:
    """The critic's outputs are for the mover's side, whose gain is the other's loss."""
    values = np.empty((len(outputs), players, CRITIC_OUTPUTS), np.float32)
    for row, mover in enumerate(bearings):
        for seat in range(players):
            for part in range(CRITIC_OUTPUTS):
                values[row, seat, part] = rules.sign(seat, mover) * outputs[row, part]
    return values


def critic_outputs(values: Floats, bearings: Ints) -> Floats:
    """The inverse of `values_by_seat`."""
    return values[np.arange(len(bearings)), bearings]
