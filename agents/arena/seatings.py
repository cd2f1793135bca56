"""What the arena does its own way for each game: how a deal is seated, scored and written."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from briscola_env.agents.arena.intervals import Interval, Scores, mean_interval, skewed_interval
from briscola_env.encoding.arrays import Ints
from briscola_env.game import chiamata, read, rules
from briscola_env.game.options import CHIAMATA, CLASSIC, Options

ROLES = ("agent", "opponent", "partner")
AGENT, OPPONENT, PARTNER = range(3)
"""Places in a duel's list of agents. The rest of a pool of partners come after the first."""

PARTS = ("caller", "partner", "defender")
"""What a seat may be in a hand of Chiamata, once a card is called."""
THROWN_IN, NO_PART = range(len(PARTS), len(PARTS) + 2)


class Scale(NamedTuple):
    """What a deal can score: from `lowest` to `highest`, in steps."""

    lowest: float
    highest: float
    step: float


SCALES = {CLASSIC: Scale(0.0, 1.0, 0.25), CHIAMATA: Scale(-48.0, 48.0, 0.2)}


class Scoring(NamedTuple):
    draw: float
    """A game's score is this, plus its return times `a_point`."""
    a_point: float
    interval: Callable[[Scores, float, float], Interval]
    forfeit: Callable[[list[int], int], int]
    """A seat's return, when the seat on turn forfeits."""
    part: Callable[[list[int], int], int] | None
    """Where the sides change from hand to hand: a seat's place in `PARTS`."""
    score_format: str
    gap_format: str
    unit: str
    """What follows a score in a sentence."""
    table_unit: str

    def in_words(self, score: float, interval: Interval, *, is_gap: bool = False, over: str = "") -> str:
        style = self.gap_format if is_gap else self.score_format
        return (
            f"{score:{style}}{self.unit} (95% interval {interval[0]:{style}} to {interval[1]:{style}}{over})"
        )

    def in_a_table(self, score: float, interval: Interval) -> str:
        """With the longer half of its interval."""
        margin, style = max(score - interval[0], interval[1] - score), self.score_format
        return f"{score:{style}} ±{margin:{style.lstrip('+')}}".replace("%", "")


def _classic_forfeit(state: list[int], seat: int) -> int:
    return -1 if rules.side(seat) == rules.side(read.turn(state)) else 1


def _chiamata_forfeit(state: list[int], seat: int) -> int:
    """The offender pays as a lone caller who fails at the bid that stands. Any less would be a way out."""
    offender = read.turn(state)
    return -chiamata.share(seat, offender, offender) * chiamata.multiplier_of(chiamata.bid(state))


def _chiamata_part(state: list[int], seat: int) -> int:
    if not chiamata.playing(state):
        return THROWN_IN if chiamata.thrown_in(state) else NO_PART
    return (chiamata.caller(state), chiamata.partner(state), seat).index(seat)


SCORINGS = {
    CLASSIC: Scoring(
        draw=0.5,
        a_point=0.5,
        interval=mean_interval,
        forfeit=_classic_forfeit,
        part=None,
        score_format=".1%",
        gap_format="+.1%",
        unit="",
        table_unit="percent",
    ),
    CHIAMATA: Scoring(
        draw=0,
        a_point=1,
        interval=skewed_interval,
        forfeit=_chiamata_forfeit,
        part=_chiamata_part,
        score_format="+.3f",
        gap_format="+.3f",
        unit=" game points a hand",
        table_unit="game points a hand",
    ),
}


def first_seats(options: Options) -> range:
    """A deal is played once with the first agent in each of these seats."""
    return range(options.num_players if options.variant == CHIAMATA else 2)


def seatings(options: Options, has_partner: bool) -> Ints:
    """For each playing of a deal, the role in each seat."""

    def role(seat: int, first: int) -> int:
        if options.num_players == 4 and seat == rules.partner(first):
            return PARTNER if has_partner else AGENT
        return AGENT if seat == first else OPPONENT

    return np.array(
        [[role(seat, first) for seat in range(options.num_players)] for first in first_seats(options)]
    )
