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

PARTS = ("caller", "partner", "defender")
"""What a seat may be in a hand of Chiamata, once a card is called."""
THROWN_IN, NO_PART = range(len(PARTS), len(PARTS) + 2)


class Drawn(NamedTuple):
    """Whom the pools give for each deal, as places in a duel's list of agents, where the first is 0."""

    opponents: Ints
    """A column for the whole other side, or one for each seat."""
    partners: Ints
    """One column. With no partner, the first agent is its own."""

    def of(self, deals: Ints) -> "Drawn":
        return Drawn(self.opponents[deals], self.partners[deals])

    def seated(self, roles: Ints) -> Ints:
        """The place of the agent in each seat, from the role in it."""
        places: Ints = np.select([roles == OPPONENT, roles == PARTNER], [self.opponents, self.partners])
        return places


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
    opponents_drawn: int
    """From their pool, for each deal: one for the whole other side, or one for each seat."""
    secret_seats: dict[str, Callable[[list[int]], int]]
    """What a data set tells of a finished hand's sides: for each array, its seat, or -1."""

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
    """At the bid that stands, the offender loses, and another seat wins, the most that it still could.

    Any less would be a way out of a lost hand. The offender pays at least as a lone caller who fails.
    """
    caller = chiamata.caller(state)
    partner = chiamata.partner(state) if chiamata.playing(state) else caller
    callers = sum(chiamata.points_for(state, each) for each in {caller, partner} - {rules.NOBODY})
    defenders = chiamata.points_taken(state) - callers
    ours, theirs = (callers, defenders) if seat in (caller, partner) else (defenders, callers)
    stake, multiplier = (
        abs(chiamata.share(seat, caller, partner)),
        chiamata.multiplier_of(chiamata.bid(state)),
    )
    if seat != read.turn(state):
        return multiplier * stake * (1 if theirs else 2)  # a sweep counts double
    return -multiplier * max(stake * (1 if ours else 2), chiamata.share(seat, seat, seat))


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
        opponents_drawn=1,
        secret_seats={},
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
        opponents_drawn=chiamata.SEATS,
        secret_seats={"callers": chiamata.caller, "partners": chiamata.partner},
    ),
}


def first_seats(options: Options) -> range:
    """A deal is played once with the first agent in each of these seats."""
    return range(options.num_players if options.variant == CHIAMATA else 2)


def seatings(options: Options) -> Ints:
    """For each playing of a deal, the role in each seat."""

    def role(seat: int, first: int) -> int:
        if options.num_players == 4 and seat == rules.partner(first):
            return PARTNER
        return AGENT if seat == first else OPPONENT

    return np.array(
        [[role(seat, first) for seat in range(options.num_players)] for first in first_seats(options)]
    )
