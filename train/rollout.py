"""Playing a round of hands, and working out from the critic what every legal action was worth.

The engine is cheap, so the critic values the state after each legal action, not only the one taken.
All of them share one deal, which takes most of the luck out of the advantages.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from briscola_env.agents.base import Seats
from briscola_env.agents.networks.custom import Seen
from briscola_env.encoding import suits, v1
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.raw import RawBatch
from briscola_env.game import read, rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.options import Options
from briscola_env.train.config import Config
from briscola_env.train.league import Guest
from briscola_env.train.model import Actor, ActorCritic

SLOTS = 5  # at most three cards and two exchanges are legal
POINTS_SCALE = 60
_CRITIC_CHUNK = {"cpu": 1024, "cuda": 65_536}  # rows at a time: on a processor, what its cache holds


@dataclass(frozen=True)
class Experience:
    """One row for each move with a choice. Values are for the mover's side."""

    seen: Seen
    words: Ints
    """What the critic sees."""
    actions: Ints
    """The legal actions, relabelled, in `SLOTS` columns that are padded with -1."""
    probabilities: Floats
    advantages: Floats
    targets: Floats
    """For the critic's two outputs: the result, and the lead in points still to come."""
    by_learner: NDArray[np.bool_]
    """A guest's moves teach the critic alone."""


class _Step(NamedTuple):
    """One move in each hand that is still in play."""

    rows: Ints
    seen_words: Ints
    history: NDArray[np.int8]
    actions: Ints
    probabilities: Floats
    taken: Ints  # the slot
    by_learner: NDArray[np.bool_]
    words: Ints
    decided: NDArray[np.bool_]
    rewards: Floats  # by row, slot and critic output
    carries: Floats  # likewise: what the next state's value is multiplied by; 0 where there is none
    next_words: Ints  # a row for each slot that has a next state


@torch.no_grad()
def play_round(
    model: ActorCritic,
    dtype: torch.dtype,
    config: Config,
    guest: Guest,
    points_weight: float,
    rng: np.random.Generator,
) -> Experience:
    steps = _play(model.actor, model.actor.evaluator(dtype), config, guest, rng)
    moves = _Step(*map(np.concatenate, zip(*steps, strict=True)))

    critic, words, chunk = model.critic.reader(dtype), moves.next_words, _CRITIC_CHUNK[config.device]
    values = torch.cat([critic(words[at : at + chunk]) for at in range(0, len(words), chunk)])
    advantages, targets = _look_back(
        *(moves.rows, moves.taken, moves.probabilities, moves.decided, moves.rewards, moves.carries),
        *(values.cpu().numpy(), points_weight, config.trace_decay),
    )
    seen = Seen(moves.seen_words, moves.history)
    return Experience(
        seen, moves.words, moves.actions, moves.probabilities, advantages, targets, moves.by_learner
    )


def _play(
    actor: Actor,
    evaluate: Callable[[Seen], torch.Tensor],
    config: Config,
    guest: Guest,
    rng: np.random.Generator,
) -> list[_Step]:
    hands, guests = config.hands_per_round, Seats(guest.agent, guest.name)
    streams = rng.integers(2**64, size=hands, dtype=np.uint64)
    games = RawBatch(Options(config.players), streams, relabel_suits=config.relabel_suits)
    games.allow_exchange(rng.random(hands) < config.exchange_share)
    last_trick = NUM_CARDS // config.players - 1  # it holds no choice
    steps, rows = [], np.arange(hands)
    while len(rows):
        views = games.view_rows(rows)
        seen = actor.see(views)
        logits = evaluate(seen).cpu().numpy()
        movers = 1 << games.turn[rows]
        by_learner = guest.seats[rows] & movers == 0
        imposed = np.full(len(rows), -1)
        imposed[~by_learner] = guests.choose(rows[~by_learner], views[~by_learner])
        actions, probabilities, taken = _sample(logits, views, actor.naming, imposed, rng.random(len(rows)))
        ahead = _look_ahead(
            games.states, rows, actions, actor.naming, guest.seats, guest.kind, config.points_discount
        )
        steps.append(_Step(rows, seen.words, seen.history, actions, probabilities, taken, by_learner, *ahead))
        chosen = games.action_masks().argmax(axis=1) if len(rows) < hands else np.empty(hands, np.int64)
        chosen[rows] = actions[np.arange(len(rows)), taken]
        games.step(chosen)
        rows = np.flatnonzero(games.tricks() < last_trick)
    return steps


@kernel
def _sample(
    logits: Floats, views: Ints, naming: int, imposed: Ints, draws: NDArray[np.float64]
) -> tuple[Ints, Floats, Ints]:
    """Each row's legal actions, their probabilities, and the slot drawn. An imposed action stands alone."""
    actions = np.full((len(views), SLOTS), -1, np.int64)
    probabilities = np.zeros((len(views), SLOTS), np.float32)
    taken = np.zeros(len(views), np.int64)
    for row, view in enumerate(views):
        real = 1 << imposed[row] if imposed[row] >= 0 else rules.legal_actions(view)
        left = suits.relabel(real, suits.order_for(view, read.turn(view), naming))
        slots, top, total, below = count(left), -np.inf, 0.0, 0.0
        for slot in range(slots):
            actions[row, slot] = lowest(left)
            top = max(top, logits[row, lowest(left)])
            left &= left - 1
        for slot in range(slots):
            probabilities[row, slot] = np.exp(logits[row, actions[row, slot]] - top)
            total += probabilities[row, slot]
        for slot in range(slots):
            probabilities[row, slot] /= total
            if below <= draws[row]:
                taken[row] = slot
            below += probabilities[row, slot]
    return actions, probabilities, taken


@jitable
def _encode_for_critic(state: Ints, guests: int, kind: int, words: Ints) -> None:
    players, seat = read.players(state), read.turn(state)
    order = suits.suit_order(state, seat)
    v1.encode(state, seat, order, words)
    v1.encode_hidden(state, seat, order, words)
    twice_round_the_table = guests | guests << players
    guests_from_mover = twice_round_the_table >> seat & (1 << players) - 1
    # The critic stops short of the next draws: knowing them made the advantages noisier, and no better.
    after_the_hands = v1.observation_words(players) + players - 1
    words[after_the_hands] = guests_from_mover << 4 * kind


@kernel
def _look_ahead(
    states: Ints, rows: Ints, actions: Ints, naming: int, guests: Ints, kind: int, discount: float
) -> tuple[Ints, NDArray[np.bool_], Floats, Floats, Ints]:
    """Try every action on a copy of its state. The results are the fields of `_Step` so named."""
    players = read.players(states[0])
    width = v1.observation_words(players) + v1.hidden_words(players)
    words = np.empty((len(rows), width), np.int64)
    decided = np.empty(len(rows), np.bool_)
    rewards = np.zeros((len(rows), SLOTS, 2), np.float32)
    carries = np.zeros((len(rows), SLOTS, 2), np.float32)
    next_words = np.empty((len(rows) * SLOTS, width), np.int64)
    after, found = np.empty(rules.STATE_SIZE, np.int64), 0
    for index, row in enumerate(rows):
        state = states[row]
        mover = read.turn(state)
        order = suits.order_for(state, mover, naming)
        _encode_for_critic(state, guests[row], kind, words[index])
        decided[index] = rules.hand_decided(state)
        for slot in range(SLOTS):
            if actions[index, slot] < 0:
                break
            for cell in range(rules.STATE_SIZE):
                after[cell] = state[cell]
            rules.play(after, suits.real_action(actions[index, slot], order))
            while count(rules.legal_actions(after)) == 1:
                rules.play(after, lowest(rules.legal_actions(after)))
            gained = float(read.lead_for(after, mover) - read.lead_for(state, mover))
            if actions[index, slot] >= NUM_CARDS:  # a discount would hide what the card taken wins later
                gained = (1 - discount) * (1 + rules.points(read.face_up(state)))
            rewards[index, slot, 1] = gained / POINTS_SCALE
            if rules.hand_over(after):
                rewards[index, slot, 0] = read.outcome_for(after, mover)
                continue
            # Turns do not alternate: the next mover may be of either side.
            carry = rules.sign(mover, read.turn(after))
            carries[index, slot, 0] = carry
            carries[index, slot, 1] = carry * (discount if read.tricks(after) > read.tricks(state) else 1)
            _encode_for_critic(after, guests[row], kind, next_words[found])
            found += 1
    return words, decided, rewards, carries, next_words[:found]


@kernel
def _look_back(
    rows: Ints,
    taken: Ints,
    probabilities: Floats,
    decided: NDArray[np.bool_],
    rewards: Floats,
    carries: Floats,
    next_values: Floats,
    points_weight: float,
    trace_decay: float,
) -> tuple[Floats, Floats]:
    """Advantages by slot, and the critic's targets: expected SARSA(lambda), from the last move back."""
    advantages = np.zeros((len(rows), SLOTS), np.float32)
    targets = np.zeros((len(rows), 2), np.float32)
    next_target = np.zeros((rows.max() + 1, 2), np.float32)  # by hand
    found = len(next_values)
    for move in range(len(rows) - 1, -1, -1):
        # Once the hand is decided only points count, so that the player goes on taking them.
        weight = 1.0 if decided[move] else points_weight
        expected = 0.0
        for slot in range(SLOTS - 1, -1, -1):
            has_next = carries[move, slot, 0] != 0
            found -= has_next
            for output in range(2):
                value = next_values[found, output] if has_next else 0.0
                worth = rewards[move, slot, output] + carries[move, slot, output] * value
                advantages[move, slot] += (weight if output else 1 - weight) * worth
                targets[move, output] += probabilities[move, slot] * worth
                if slot == taken[move]:
                    surprise = next_target[rows[move], output] - value
                    targets[move, output] += trace_decay * carries[move, slot, output] * surprise
            expected += probabilities[move, slot] * advantages[move, slot]
        for slot in range(SLOTS):
            advantages[move, slot] -= expected
        next_target[rows[move], 0], next_target[rows[move], 1] = targets[move, 0], targets[move, 1]
    return advantages, targets
