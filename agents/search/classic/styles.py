"""The ways in which Expert supposes that another seat may play. Its moves then show which is nearest."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.bots.heuristics import heuristic_value
from briscola_env.agents.bots.rules_of_thumb import rule_of_thumb_value
from briscola_env.agents.search.evaluator import Evaluator
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.game import rules
from briscola_env.game.bits import count, lowest

Weights = NDArray[np.float64]


class Rater(IntEnum):
    """Who rates a seat's actions."""

    NETWORK = 0
    HEURISTIC = 1
    CAUTIOUS = 2  # this and the rest are the rules of thumb, in the order of their temperaments
    MODERATE = 3
    EAGER = 4


class Playing(IntEnum):
    """How a seat plays in a world. From `OWN` on these are the `Styles` in order, which begin alike."""

    AS_A_TEAM = 0  # it sees its partner's cards, and plays what is best for the two
    AS_TOLD = 1  # the evaluator gives its chances
    OWN = 2
    EXPERT = 3


class Style(NamedTuple):
    prior: float
    rater: Rater
    temperature: float
    """Of the softmax over those ratings that explains its moves."""
    stray_chance: float
    """Of a move made at random."""
    playout_temperature: float
    """Lower for the network: another strong player differs from it without being that much weaker."""


class Styles(NamedTuple):
    """The fields of `Style` as arrays, for kernels."""

    priors: Weights
    raters: Ints
    temperatures: Weights
    stray_chances: Weights
    playout_raters: Ints
    """This and the next go by `Playing`."""
    playout_temperatures: Weights

    @classmethod
    def of(cls, *styles: Style) -> "Styles":
        priors, raters, temperatures, strays, in_playouts = map(np.array, zip(*styles, strict=True))
        never_guessed = np.ones(Playing.OWN, np.int64)
        by_playing = np.append(never_guessed * Rater.NETWORK, raters), np.append(never_guessed, in_playouts)
        return cls(priors, raters, temperatures, strays, *by_playing)


@jitable
def rating_by_rule(view: rules.State, action: int, rater: int) -> float:
    """For any rater but the network."""
    if rater == Rater.HEURISTIC:
        return heuristic_value(view, action)
    return rule_of_thumb_value(view, action, rater - Rater.CAUTIOUS)


def chances_of_action(evaluator: Evaluator, styles: Styles, views: Ints, action: int) -> Weights:
    """By style and view, the chance that the seat on turn takes `action`."""
    logits, chances = evaluator.logits(views), np.empty((len(styles.raters), len(views)))
    _fill_chances(views, logits, action, styles.raters, styles.temperatures, styles.stray_chances, chances)
    return chances


@kernel
def _fill_chances(
    views: Ints,
    logits: Floats,
    action: int,
    raters: Ints,
    temperatures: Weights,
    strays: Weights,
    chances: Weights,
) -> None:
    for row in range(len(views)):
        view = views[row]
        legal = rules.legal_actions(view)
        for style in range(len(raters)):
            rater = raters[style]
            own = logits[row, action] if rater == Rater.NETWORK else rating_by_rule(view, action, rater)
            odds_against, rivals = 0.0, legal & ~(1 << action)
            while rivals:
                rival = lowest(rivals)
                rating = logits[row, rival] if rater == Rater.NETWORK else rating_by_rule(view, rival, rater)
                odds_against += math.exp((rating - own) / temperatures[style])
                rivals &= rivals - 1
            stray = strays[style]
            chances[style, row] = (1 - stray) / (1 + odds_against) + stray / count(legal)
