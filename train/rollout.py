"""Playing a round of hands, and working out by seat what every legal action was worth.

The engine is cheap, so the critic values the state after each action, not only the one taken. All of them
share one deal, which takes most of the luck out of the advantages. A reward or a value has parts, which
the critic learns apart.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from briscola_env.agents.networks.custom import CustomActor, Seen
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.engine.compiled import kernel
from briscola_env.engine.encode import checked_actions, movers_choices
from briscola_env.train import slots
from briscola_env.train.ahead import Ahead, Table, look_ahead
from briscola_env.train.config import Config
from briscola_env.train.model import ActorCritic
from briscola_env.train.seating import LEARNER, FixedPlayers
from briscola_env.train.slots import Schedule
from briscola_env.train.variants import TRAINING

_CRITIC_CHUNK = {"cpu": 1024, "cuda": 65_536}  # rows at a time: on a processor, what its cache holds


@dataclass(frozen=True)
class Experience:
    """One row for each move with a choice."""

    seen: Seen
    words: Ints
    """What the critic sees."""
    states: Ints | None
    """The whole games, if the actor has an extra loss."""
    actions: Ints
    """By slot, relabelled, and padded with -1."""
    probabilities: Floats
    advantages: Floats
    """For the mover."""
    targets: Floats
    """For the critic's outputs; NaN where there is none."""
    by_learner: Flags
    """A fixed player's moves teach the critic alone."""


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


@torch.no_grad()
def play_round(
    model: ActorCritic,
    dtype: torch.dtype,
    config: Config,
    fixed: FixedPlayers,
    schedule: Schedule,
    rng: np.random.Generator,
) -> Experience:
    actor, evaluate, is_fixed = model.actor, model.actor.evaluator(dtype), fixed.seated != LEARNER
    game, steps, aheads = TRAINING[config.variant], [], []
    games, states = game.deal(config.players, config.hands_per_round, config.exchange_share, rng), []
    keeps_states = isinstance(actor, CustomActor) and actor.has_extra_loss
    table = Table(actor.naming, is_fixed, fixed.kind, schedule.points_weight, config.points_discount)
    while len(rows := slots.in_play(games)):
        views, movers = games.view_rows(rows), games.turn[rows]
        seen, by_learner = actor.see(views), ~is_fixed[rows, movers]
        logits = evaluate(seen).cpu().numpy()
        imposed = fixed.moves(rows, movers, views)
        actions, probabilities = game.choices(views, actor.naming, imposed, logits, schedule, rng)
        taken = slots.draw(actions, probabilities, rng.random(len(rows)))
        steps.append(_Step(rows, movers, *seen, actions, probabilities, taken, by_learner))
        aheads.append(look_ahead(game, table, games.states, rows, actions))
        if keeps_states:
            states.append(games.states[rows])
        named = actions[np.arange(len(rows)), taken]
        games.play(rows, checked_actions(movers_choices(views, actor.naming), named))
    moves = _Step(*map(np.concatenate, zip(*steps, strict=True)))
    ahead = Ahead(*map(np.concatenate, zip(*aheads, strict=True)))

    critic, words, chunk = model.critic.reader(dtype), ahead.next_words, _CRITIC_CHUNK[config.device]
    outputs = torch.cat([critic(words[at : at + chunk]) for at in range(0, len(words), chunk)])
    next_values = game.values_by_seat(outputs.cpu().numpy(), ahead.next_keys, config.players)
    advantages, values = look_back(
        moves.rows,
        moves.movers,
        moves.taken,
        moves.probabilities,
        ahead.weights,
        ahead.rewards,
        ahead.discounts,
        next_values,
        config.trace_decay,
    )
    seen, targets = Seen(moves.seen_words, moves.history), game.critic_outputs(values, ahead.keys)
    return Experience(
        seen,
        ahead.words,
        np.concatenate(states) if keeps_states else None,
        moves.actions,
        moves.probabilities,
        advantages,
        targets,
        moves.by_learner,
    )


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
    moves, width, seats, parts = rewards.shape
    advantages = np.zeros((moves, width), np.float32)
    values = np.zeros((moves, seats, parts), np.float32)
    following = np.full(rows.max() + 1, -1)  # by hand, its next move
    found = len(next_values)
    for move in range(moves - 1, -1, -1):
        expected, later = 0.0, following[rows[move]]
        for slot in range(width - 1, -1, -1):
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
        for slot in range(width):
            advantages[move, slot] -= expected
        following[rows[move]] = move
    return advantages, values
