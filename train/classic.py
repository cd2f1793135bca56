"""What training knows of classic Briscola alone, as a `variants.Training`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.base import Agent, ArrayAgent
from briscola_env.agents.bots.heuristics import HeuristicAgent
from briscola_env.agents.bots.rules_of_thumb import TEMPERAMENTS, RuleOfThumbAgent
from briscola_env.agents.networks.parts import PARTS, POINTS, RESULT
from briscola_env.agents.search.classic.styles import Rater
from briscola_env.encoding import suits, v1
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.encoding.suits import order_for as order_for
from briscola_env.encoding.v1 import critic_words as critic_words
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import Streams
from briscola_env.game import read, rules
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.options import Options
from briscola_env.game.variants import has_partners
from briscola_env.train import slots
from briscola_env.train.slots import POINTS_SCALE, Schedule

DEFAULTS: dict[str, Any] = {}
UNUSED = dict.fromkeys(("bid_temperature_start", "bid_temperature_end"), "only Chiamata has bids")
POSITIVE: tuple[str, ...] = ()
CRITIC_STEPS_BACK = 0.0  # a value is the mover's, so an error in their mean favours each side in turn

MOST_LEGAL = 5  # three cards and two exchanges


def seatings(players: int, opponents_only: bool) -> Flags:
    """A side; with four players, also a partner's seat, or three."""
    seats = range(players)
    sets = [[rules.side(seat) == side for seat in seats] for side in (0, 1)]
    if has_partners(players) and not opponents_only:
        sets += [[seat == rules.partner(learner) for seat in seats] for learner in (0, 1)]
        sets += [[seat != learner for seat in seats] for learner in (0, 1)]
    return np.array(sets)


def rule_based_player(rng: np.random.Generator) -> tuple[Agent, int]:
    if rng.random() < 0.4:
        return HeuristicAgent(), int(Rater.HEURISTIC)
    temperament = int(rng.choice(TEMPERAMENTS))
    return RuleOfThumbAgent(temperament), Rater.CAUTIOUS + temperament


def deal(players: int, hands: int, exchange_share: float, rng: np.random.Generator) -> RawBatch:
    streams = rng.integers(2**64, size=hands, dtype=np.uint64)
    games = RawBatch(Options(players), streams)
    games.allow_exchange(rng.random(len(streams)) < exchange_share)
    return games


def choices(
    views: Ints, naming: int, imposed: Ints, logits: Floats, schedule: Schedule, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    actions = slots.legal_slots(views, naming, imposed, MOST_LEGAL)
    return actions, slots.softmax(logits, actions)


def logits_to_fit(actions: Ints, advantages: Floats, schedule: Schedule) -> tuple[Flags, Floats]:
    return np.zeros(len(actions), np.bool_), advantages[:0]


def self_play_figures(agent: ArrayAgent, streams: Streams) -> tuple[float, ...]:
    return ()


@jitable
def encode_for_critic(state: Ints, fixed: Flags, kind: int, words: Ints) -> int:
    """A state's key is its mover."""
    players, seat = read.players(state), read.turn(state)
    order = suits.suit_order(state, seat)
    v1.encode(state, seat, order, words)
    v1.encode_hidden(state, seat, order, words)
    from_mover = 0
    for offset in range(players):
        from_mover |= int(fixed[rules.seat_after(state, seat, offset)]) << offset
    words[v1.critic_words(players)] = from_mover << 4 * kind
    return seat


@jitable
def weigh_parts(state: Ints, points_weight: float, weights: NDArray[np.float64]) -> None:
    """Once the hand is decided only points count, so that the player goes on taking them."""
    weights[POINTS] = 1.0 if rules.hand_decided(state) else points_weight
    weights[RESULT] = 1 - weights[POINTS]


@jitable
def reward(state: Ints, after: Ints, action: int, discount: float, rewards: Floats) -> None:
    for seat in range(read.players(state)):
        gained = float(read.lead_for(after, seat) - read.lead_for(state, seat))
        if action >= NUM_CARDS:  # an exchange: a discount would hide what it wins later
            worth = (1 - discount) * (1 + rules.points(read.face_up(state)))
            gained = rules.sign(seat, read.turn(state)) * worth
        rewards[seat, POINTS] = gained / POINTS_SCALE
        if rules.hand_over(after):
            rewards[seat, RESULT] = read.return_for(after, seat)


@kernel
def values_by_seat(outputs: Floats, keys: Ints, players: int) -> Floats:
    """The critic's outputs are for the mover's side, whose gain is the other's loss."""
    values = np.empty((len(outputs), players, PARTS), np.float32)
    for row, mover in enumerate(keys):
        for seat in range(players):
            for part in range(PARTS):
                values[row, seat, part] = rules.sign(seat, mover) * outputs[row, part]
    return values


def critic_outputs(values: Floats, keys: Ints) -> Floats:
    """The inverse of `values_by_seat`."""
    return values[np.arange(len(keys)), keys]
