"""What the arena does its own way for each game: how a deal is scored, written and rated."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from briscola_env.agents.arena.intervals import Interval, Scores, mean_interval, skewed_interval
from briscola_env.agents.arena.ratings import Rating, fit_elo, fit_game_points
from briscola_env.game import chiamata, read, rules
from briscola_env.game.variants import CHIAMATA, CLASSIC, VARIANTS

PARTS = ("caller", "partner", "defender")
"""What a seat may be in a hand of Chiamata, once a card is called."""
THROWN_IN, NO_PART = range(len(PARTS), len(PARTS) + 2)
_MOST_GAME_POINTS = VARIANTS[CHIAMATA].greatest_return


class Scale(NamedTuple):
    """What a deal can score: from `lowest` to `highest`, in steps."""

    lowest: float
    highest: float
    step: float


class SuitePlan(NamedTuple):
    """Published figures rest on these: a released suite never changes."""

    seed: int
    hands: int
    opponents: dict[str, int]
    """The version of each."""


def _suite(hands: int, levels: int, expert: str) -> SuitePlan:
    """Against the bots, and this version of the levels."""
    bots = dict.fromkeys(("random", "greedy", "heuristic"), 1)
    return SuitePlan(6061, hands, bots | dict.fromkeys(("easy", "standard", expert), levels))


class Scoring(NamedTuple):
    playings: int
    """Of each deal, with the first agent in another seat each time."""
    scale: Scale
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
    rating: Rating
    suites: dict[int, SuitePlan]
    why_no_attack: str | None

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
        playings=2,
        scale=Scale(0.0, 1.0, 0.25),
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
        rating=Rating("Elo", "+.0f", True, fit_elo),
        suites={1: _suite(2000, 1, "expert"), 2: _suite(2000, 2, "expert")},
        why_no_attack=None,
    ),
    CHIAMATA: Scoring(
        playings=chiamata.SEATS,
        scale=Scale(-_MOST_GAME_POINTS, _MOST_GAME_POINTS, 0.2),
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
        rating=Rating("rating", "+.3f", False, partial(fit_game_points, _MOST_GAME_POINTS)),
        # Expert's network stands for Expert, whose search in four seats would take hours.
        suites={1: _suite(5000, 1, "expert:0"), 2: _suite(5000, 2, "expert:0")},
        why_no_attack="only the classic game has an attack by search: for Chiamata, train an attacker",
    ),
}
