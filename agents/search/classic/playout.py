"""What actions are worth in given worlds, when every seat plays on from there."""

import math

import numpy as np

from briscola_env.agents.bots import endgame
from briscola_env.agents.bots.choice import best_rated
from briscola_env.agents.search.classic.belief import NOISE_SEED, STYLE
from briscola_env.agents.search.classic.styles import (
    Playing,
    Rater,
    Styles,
    Weights,
    rating_by_rule,
)
from briscola_env.agents.search.evaluator import Evaluator, distinct
from briscola_env.agents.search.model import ALL_TRICKS
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.moves import movers_views
from briscola_env.engine.shuffle import Streams, random_share
from briscola_env.game import read, rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_CARDS


def play_out(
    evaluator: Evaluator, styles: Styles, worlds: Ints, actions: Ints, until_tricks: Ints, seats: Ints
) -> Floats:
    """The chance in each world that its seat in `seats` wins after the action; a draw counts half.

    It plays on in `worlds` itself. Each seat plays in its style and sees only its own cards. The
    evaluator values a hand that reaches its `until_tricks` undecided. A seat that plays as a team needs
    no action: it may have `NO_ACTION`.
    """
    raters, temperatures = styles.playout_raters, styles.playout_temperatures
    results = np.full(len(worlds), np.nan, np.float32)  # from -1 to 1
    rows, actions, stream = np.arange(len(worlds)), actions.copy(), np.empty(1, np.uint64)
    while left := _advance(worlds, rows, actions, until_tricks, seats, raters, temperatures, results, stream):
        rows = rows[:left]
        _choose_by_network(
            worlds, rows, evaluator.playout_logits(worlds, rows), temperatures, actions, stream
        )
    chances, undecided = (1 + results) / 2, np.flatnonzero(np.isnan(results))
    in_team = is_teams_turn(worlds)[undecided]
    if len(rows := undecided[~in_team]):
        chances[rows] = (1 + evaluator.values(worlds, rows, seats[rows])) / 2
    if len(rows := undecided[in_team]):
        chances[rows] = _after_best_card(evaluator, styles, worlds[rows], seats[rows])
    return chances.astype(np.float32)


def team_up(worlds: Ints, seat: int) -> None:
    """In worlds of a view that shows the partner's cards, let its seat plan for the two.

    The partner sees just the same, so it follows the plan if it plays as we do, and else its own style.
    """
    partners_styles = worlds[:, STYLE + rules.partner(seat)]
    partners_styles[np.isin(partners_styles, (Playing.OWN, Playing.EXPERT))] = worlds[:, STYLE + seat] = (
        Playing.AS_A_TEAM
    )


def is_teams_turn(worlds: Ints) -> Flags:
    flags: Flags = worlds[np.arange(len(worlds)), STYLE + read.turns(worlds)] == Playing.AS_A_TEAM
    return flags


def _after_best_card(evaluator: Evaluator, styles: Styles, worlds: Ints, seats: Ints) -> Floats:
    """The mover tries every card, and plays the one that does best over all worlds that look alike to it."""
    rows, movers = np.arange(len(worlds)), read.turns(worlds)
    hands = np.choose(movers, [read.hand(worlds.T, seat) for seat in range(4)])
    origins, cards = np.nonzero(hands[:, None] >> np.arange(NUM_CARDS) & 1)
    chances = play_out(
        evaluator, styles, worlds[origins], cards, np.full(len(cards), ALL_TRICKS), seats[origins]
    )
    by_card = np.full((len(worlds), NUM_CARDS), -1, np.float32)
    by_card[origins, cards] = chances
    firsts, places = distinct(movers_views(worlds, rows))
    totals = np.zeros((len(firsts), NUM_CARDS))
    np.add.at(totals, places, by_card)
    best: Floats = by_card[rows, totals.argmax(axis=1)[places]]
    return best


@kernel
def _choose_by_network(
    worlds: Ints, rows: Ints, logits: Floats, temperatures: Weights, actions: Ints, stream: Streams
) -> None:
    for index in range(len(rows)):
        world = worlds[rows[index]]
        temperature = temperatures[world[STYLE + read.turn(world)]]
        actions[index] = best_rated(_noisy_logit, world, (logits[index], temperature, stream))[0]


@jitable
def _noisy_logit(world: Ints, action: int, logits: Floats, temperature: float, stream: Streams) -> float:
    logit: float = logits[action]
    return logit + _noise(world, action, temperature, stream)


@jitable
def _noisy_rating(world: Ints, action: int, rater: int, temperature: float, stream: Streams) -> float:
    return rating_by_rule(world, action, rater) + _noise(world, action, temperature, stream)


@jitable
def _noise(world: Ints, action: int, temperature: float, stream: Streams) -> float:
    """Gumbel noise: with it, the best rating is a draw from the softmax of the mover's style."""
    if temperature == 0:
        return 0.0
    stream[0] = world[NOISE_SEED] << 16 | read.tricks(world) << 8 | action
    return -temperature * math.log(-math.log(random_share(stream, 0)))


@kernel
def _advance(
    worlds: Ints,
    rows: Ints,
    actions: Ints,
    until_tricks: Ints,
    seats: Ints,
    raters: Ints,
    temperatures: Weights,
    results: Floats,
    stream: Streams,
) -> int:
    """Play the actions and all that need no network, and note certain results.

    The rows that then wait for the network are moved to the front of `rows`, and counted.
    """
    waiting = 0
    for index in range(len(rows)):
        row, action = rows[index], actions[index]
        world = worlds[row]
        while action >= 0:
            rules.play(world, action)
            action, style = -1, world[STYLE + read.turn(world)]
            if rules.hand_over(world) or rules.hand_decided(world):
                results[row] = _sign_of(read.lead_for(world, seats[row]))
            elif endgame.is_endgame(world):
                results[row] = _sign_of(endgame.best_lead(world, seats[row]))
            elif count(rules.legal_actions(world)) == 1:
                action = lowest(rules.legal_actions(world))
            elif style == Playing.AS_A_TEAM:
                break
            elif read.tricks(world) < until_tricks[row] and raters[style] != Rater.NETWORK:
                action = best_rated(_noisy_rating, world, (raters[style], temperatures[style], stream))[0]
            elif read.tricks(world) < until_tricks[row]:
                rows[waiting] = row
                waiting += 1
    return waiting


@jitable
def _sign_of(lead: float) -> int:
    return (lead > 0) - (lead < 0)
