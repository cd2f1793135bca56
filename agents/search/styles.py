"""The ways in which Expert supposes that another seat may play. Its moves then show which is nearest."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.bots.heuristics import heuristic_value
from briscola_env.agents.bots.maxims import CAUTIOUS, EAGER, MODERATE, maxims_value
from briscola_env.agents.search.evaluator import Evaluator
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.game import rules
from briscola_env.game.bits import count, lowest

Weights = NDArray[np.float64]

NETWORK, HEURISTIC = -2, -1  # they come before the temperaments, which count from 0


class Style(NamedTuple):
    prior: float
    rater: int
    """Who rates its actions: `NETWORK`, `HEURISTIC`, or the maxims, given by their temperament."""
    temperature: float
    """Of the softmax over those ratings that explains its moves."""
    stray_chance: float
    """Of a move made at random."""
    playout_temperature: float
    """Lower for the network: a strong stranger differs from it without being that much weaker."""


STYLES = (
    Style(0.25, NETWORK, 0.02, 0.001, 0.0),  # our own network
    Style(0.10, NETWORK, 0.25, 0.2, 0.0),  # Expert, whose search sometimes overrules it
    Style(0.25, NETWORK, 3.0, 0.05, 1.5),  # another strong player
    Style(0.08, NETWORK, 8.0, 0.1, 6.0),  # one whose moves say little
    Style(0.04, HEURISTIC, 0.3, 0.03, 0.2),
    Style(0.10, HEURISTIC, 3.0, 0.05, 3.0),
    Style(0.06, CAUTIOUS, 0.7, 0.08, 1.0),
    Style(0.06, MODERATE, 0.7, 0.08, 1.0),
    Style(0.06, EAGER, 0.7, 0.08, 1.0),
)
OWN_STYLE, EXPERT_STYLE = 0, 1
PRIORS, RATERS, _TEMPERATURES, _STRAY_CHANCES, _PLAYOUT_TEMPERATURES = map(
    np.array, zip(*STYLES, strict=True)
)
# Playouts know one more, which is never guessed: a seat whose own chances the evaluator gives.
TOLD_STYLE = len(STYLES)
PLAYOUT_RATERS, PLAYOUT_TEMPERATURES = np.append(RATERS, NETWORK), np.append(_PLAYOUT_TEMPERATURES, 1.0)


@jitable
def rating_by_rule(view: rules.State, action: int, rater: int) -> float:
    """For any rater but the network."""
    return heuristic_value(view, action) if rater == HEURISTIC else maxims_value(view, action, rater)


def chances_of_action(evaluator: Evaluator, views: Ints, action: int) -> Weights:
    """By style and view, the chance that the seat on turn takes `action`."""
    chances = np.empty((len(STYLES), len(views)))
    _fill_chances(views, evaluator.logits(views), action, chances)
    return chances


@kernel
def _fill_chances(views: Ints, logits: Floats, action: int, chances: Weights) -> None:
    for row in range(len(views)):
        view = views[row]
        legal = rules.legal_actions(view)
        for style in range(len(RATERS)):
            rater = RATERS[style]
            own = logits[row, action] if rater == NETWORK else rating_by_rule(view, action, rater)
            odds_against, rivals = 0.0, legal & ~(1 << action)
            while rivals:
                rival = lowest(rivals)
                rating = logits[row, rival] if rater == NETWORK else rating_by_rule(view, rival, rater)
                odds_against += math.exp((rating - own) / _TEMPERATURES[style])
                rivals &= rivals - 1
            stray = _STRAY_CHANCES[style]
            chances[style, row] = (1 - stray) / (1 + odds_against) + stray / count(legal)
