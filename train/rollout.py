"""Playing a round of hands, and working out by seat what every legal action was worth.

A move's legal actions lie in slots. A reward or a value has parts, which the critic learns apart.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from briscola_env.agents.base import Seats
from briscola_env.agents.networks.custom import Seen
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.engine.compiled import kernel
from briscola_env.engine.encode import checked_actions, movers_choices
from briscola_env.train import classic
from briscola_env.train.config import Config
from briscola_env.train.league import Guest
from briscola_env.train.model import ActorCritic

_CRITIC_CHUNK = {"cpu": 1024, "cuda": 65_536}  # rows at a time: on a processor, what its cache holds


@dataclass(frozen=True)
class Experience:
    """One row for each move with a choice."""

    seen: Seen
    words: Ints
    """What the critic sees."""
    actions: Ints
    """By slot, relabelled, and padded with -1."""
    probabilities: Floats
    advantages: Floats
    """For the mover."""
    targets: Floats
    """For the critic's outputs."""
    by_learner: Flags
    """A guest's moves teach the critic alone."""


class _Step(NamedTuple):
    """One move in each hand that is still in play."""

    rows: Ints
    movers: Ints
    seen_words: Ints
    history: NDArray[np.int8]
    actions: Ints
    probabilities: Floats
    taken: Ints  # the slot
    by_learner: Flags
    words: Ints
    weights: NDArray[np.float64]  # by part: how much the mover cares for it
    rewards: Floats  # by slot, seat and part
    discounts: Floats  # by slot and part, on the next state's value; all 0 where there is none
    next_words: Ints  # this and the next have a row for each slot that has a next state
    next_movers: Ints


@torch.no_grad()
def play_round(
    model: ActorCritic,
    dtype: torch.dtype,
    config: Config,
    guest: Guest,
    points_weight: float,
    rng: np.random.Generator,
) -> Experience:
    actor, evaluate, guests = model.actor, model.actor.evaluator(dtype), Seats(guest.agent, guest.name)
    games, steps = classic.deal(config, rng), []
    while len(rows := classic.in_play(games, config.players)):
        views, movers = games.view_rows(rows), games.turn[rows]
        seen, by_learner = actor.see(views), ~guest.seats[rows, movers]
        logits = evaluate(seen).cpu().numpy()
        imposed = np.full(len(rows), -1)
        imposed[~by_learner] = guests.choose(rows[~by_learner], views[~by_learner])
        actions = classic.choices(views, actor.naming, imposed)
        probabilities, taken = _sample(logits, actions, rng.random(len(rows)))
        ahead = classic.look_ahead(
            *(games.states, rows, actions, actor.naming),
            *(guest.seats, guest.kind, points_weight, config.points_discount),
        )
        steps.append(_Step._make((rows, movers, *seen, actions, probabilities, taken, by_learner, *ahead)))
        named = actions[np.arange(len(rows)), taken]
        games.play(rows, checked_actions(movers_choices(views, actor.naming), named))
    moves = _Step(*map(np.concatenate, zip(*steps, strict=True)))

    critic, words, chunk = model.critic.reader(dtype), moves.next_words, _CRITIC_CHUNK[config.device]
    outputs = torch.cat([critic(words[at : at + chunk]) for at in range(0, len(words), chunk)])
    next_values = classic.values_by_seat(outputs.cpu().numpy(), moves.next_movers, config.players)
    advantages, values = look_back(
        moves.rows,
        moves.movers,
        moves.taken,
        moves.probabilities,
        moves.weights,
        moves.rewards,
        moves.discounts,
        next_values,
        config.trace_decay,
    )
    seen, targets = Seen(moves.seen_words, moves.history), classic.critic_outputs(values, moves.movers)
    return Experience(
        seen, moves.words, moves.actions, moves.probabilities, advantages, targets, moves.by_learner
    )


@kernel
def _sample(logits: Floats, actions: Ints, draws: NDArray[np.float64]) -> tuple[Floats, Ints]:
    """The probabilities by slot, and the slot drawn."""
    probabilities = np.zeros(actions.shape, np.float32)
    taken = np.zeros(len(actions), np.int64)
    for row in range(len(actions)):
        slots, top, total, below = 0, -np.inf, 0.0, 0.0
        while slots < actions.shape[1] and actions[row, slots] >= 0:
            top = max(top, logits[row, actions[row, slots]])
            slots += 1
        for slot in range(slots):
            probabilities[row, slot] = np.exp(logits[row, actions[row, slot]] - top)
            total += probabilities[row, slot]
        for slot in range(slots):
            probabilities[row, slot] /= total
            if below <= draws[row]:
                taken[row] = slot
            below += probabilities[row, slot]
    return probabilities, taken


@kernel
def look_back(
    rows: Ints,
    movers: Ints,
    taken: Ints,
    probabilities: Floats,
    weights: NDArray[np.float64],
    rewards: Floats,
    discounts: Floats,
    next_values: Floats,
    trace_decay: float,
) -> tuple[Floats, Floats]:
    """Advantages by slot, and values by seat and part: expected SARSA(lambda), from the last move back."""
    moves, slots, seats, parts = rewards.shape
    advantages = np.zeros((moves, slots), np.float32)
    values = np.zeros((moves, seats, parts), np.float32)
    following = np.full(rows.max() + 1, -1)  # by hand, its next move
    found = len(next_values)
    for move in range(moves - 1, -1, -1):
        expected, later = 0.0, following[rows[move]]
        for slot in range(slots - 1, -1, -1):
            has_next = discounts[move, slot, 0] != 0
            found -= has_next
            for seat in range(seats):
                for part in range(parts):
                    guess = next_values[found, seat, part] if has_next else 0.0
                    worth = rewards[move, slot, seat, part] + discounts[move, slot, part] * guess
                    values[move, seat, part] += probabilities[move, slot] * worth
                    if seat == movers[move]:
                        advantages[move, slot] += weights[move, part] * worth
                    if slot == taken[move] and has_next:
                        surprise = values[later, seat, part] - guess
                        values[move, seat, part] += trace_decay * discounts[move, slot, part] * surprise
            expected += probabilities[move, slot] * advantages[move, slot]
        for slot in range(slots):
            advantages[move, slot] -= expected
        following[rows[move]] = move
    return advantages, values
