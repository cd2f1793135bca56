"""What training knows of Chiamata alone, as a `variants.Training`."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.base import Agent, ArrayAgent
from briscola_env.agents.bots.chiamata import TEMPERAMENTS, GreedyAgent, HeuristicAgent
from briscola_env.agents.networks.chiamata_critic import callers_lead, key_of, stake_of
from briscola_env.agents.networks.chiamata_critic import critic_outputs as critic_outputs
from briscola_env.agents.networks.chiamata_critic import values_by_seat as values_by_seat
from briscola_env.agents.networks.parts import POINTS, RESULT
from briscola_env.encoding import chiamata_open
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.encoding.chiamata_open import critic_words as critic_words
from briscola_env.encoding.chiamata_v1 import order_for as order_for
from briscola_env.engine.compiled import jitable
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import Streams
from briscola_env.game import chiamata, read
from briscola_env.game.chiamata import HAND_SIZE, SEATS
from briscola_env.game.options import Options
from briscola_env.train import auction, slots
from briscola_env.train.slots import Schedule

DEFAULTS: dict[str, Any] = {
    "players": SEATS,
    "exchange_share": 0.0,
    "trace_decay": 0.7,
    "points_weight_start": 0.8,
    "points_weight_end": 0.4,
    "bid_temperature_start": 0.4,
    "bid_temperature_end": 0.04,
}
UNUSED = {"exchange_share": "Chiamata has no exchange"}
POSITIVE: tuple[str, ...] = ("bid_temperature_start", "bid_temperature_end")
# A value is the callers', so an error in their mean would add up along the hand, and tilt the auction.
CRITIC_STEPS_BACK = 0.5


def seatings(players: int, opponents_only: bool) -> Flags:
    """The other four seats; or, in half the hands of the league, any one to three."""
    sets = np.array(list(itertools.product((False, True), repeat=SEATS))[1:-1])
    four = sets.sum(axis=1) == SEATS - 1
    return np.repeat(sets, np.where(four, 5, 0 if opponents_only else 1), axis=0)


def rule_based_player(rng: np.random.Generator) -> tuple[Agent, int]:
    temperament = int(rng.integers(len(TEMPERAMENTS) + 1))
    return HeuristicAgent(temperament) if temperament < len(TEMPERAMENTS) else GreedyAgent(), 1 + temperament


def deal(players: int, hands: int, exchange_share: float, rng: np.random.Generator) -> RawBatch:
    return RawBatch(Options.for_size(SEATS), rng.integers(2**64, size=hands, dtype=np.uint64))


def choices(
    views: Ints, naming: int, imposed: Ints, logits: Floats, schedule: Schedule, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    actions = slots.legal_slots(views, naming, imposed, HAND_SIZE)
    probabilities = slots.softmax(logits, actions)
    if (rows := auction.is_auction(actions)).any():
        actions[rows], probabilities[rows] = auction.choices(actions[rows], logits[rows], schedule, rng)
    return actions, probabilities


def logits_to_fit(actions: Ints, advantages: Floats, schedule: Schedule) -> tuple[Flags, Floats]:
    rows = auction.is_auction(actions)
    return rows, auction.wanted_logits(actions[rows], advantages[rows], schedule)


def self_play_figures(agent: ArrayAgent, streams: Streams) -> tuple[float, ...]:
    """With it in all five seats: the share of hands thrown in, and of the others that the callers won.

    It makes its likeliest bids here, since those that training draws would hide a collapse into passing.
    """
    games = RawBatch(Options.for_size(SEATS), streams)
    while len(rows := np.flatnonzero(games.turn >= 0)):
        games.play(rows, agent.act_rows(games.view_rows(rows)))
    made = [chiamata.outcome(state) > 0 for state in games.states.tolist() if not chiamata.thrown_in(state)]
    return 1 - len(made) / len(streams), sum(made) / max(1, len(made))


@jitable
def encode_for_critic(state: Ints, fixed: Flags, kind: int, words: Ints) -> int:
    seat = chiamata_open.anchor_of(state)
    chiamata_open.encode(state, words)
    words[chiamata_open.WORDS] = 0
    for offset in range(SEATS):
        words[chiamata_open.WORDS] |= int(fixed[chiamata.seat_after(seat, offset)]) << SEATS * kind + offset
    return key_of(state)


@jitable
def weigh_parts(state: Ints, points_weight: float, weights: NDArray[np.float64]) -> None:
    """Bids are weighed in game points. For the rest every stake counts alike, which changes no best move."""
    scale = 1 if chiamata.bidding(state) else abs(stake_of(key_of(state), read.turn(state)))
    weights[POINTS] = points_weight / scale if chiamata.playing(state) else 0
    weights[RESULT] = 1 / scale - weights[POINTS]


@jitable
def reward(state: Ints, after: Ints, action: int, discount: float, rewards: Floats) -> None:
    gained = callers_lead(after) - callers_lead(state) if chiamata.playing(state) else 0.0
    key = key_of(state)
    for seat in range(SEATS):
        rewards[seat, POINTS] = stake_of(key, seat) * gained
        if chiamata.hand_over(after):
            rewards[seat, RESULT] = chiamata.return_for(after, seat)
