"""The search's tuning. A released version's never changes."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from briscola_env.agents.bots.rules_of_thumb import CAUTIOUS, EAGER, MODERATE
from briscola_env.agents.search.styles import HEURISTIC, NETWORK, Style, Styles
from briscola_env.encoding.arrays import Ints
from briscola_env.game import read

ALL_TRICKS = 20
ALL_MOVES = 22  # of one seat: its cards, and both exchanges


class Plan(NamedTuple):
    players: int
    from_card: int
    """It serves once this many cards lie in finished tricks."""
    rounds: tuple[int, ...]
    """The worlds played by the end of each round, as multiples of the effort."""
    tricks_ahead: int
    """Counting the one on the table. After them the critic values the world."""
    moves_explained: int
    """How many of each other seat's last moves weigh the worlds."""
    widest_logit_gap: float
    """An action that the network likes still less than its favourite is not considered."""
    evidence: float
    """The standard errors by which another action must beat the network's choice."""


@dataclass(frozen=True)
class SearchSettings:
    plans: tuple[Plan, ...]
    styles: Styles
    hopeless: float
    """The standard errors by which an action must trail to be dropped after a round."""
    settled: float
    """The standard errors by which one must lead all others to end the search."""
    candidates_per_seat: int
    """The deals weighed for each world, for each other seat."""
    rarest_tried: float
    """An earlier hand that is this much less likely than the average one is given the others' mean chance."""
    partners_alike: float
    """The chance that two opponents are the same kind of player."""
    mannerly: bool = False
    """Whether it always takes a sure win, and never concedes while a card would put that off."""

    def plan_for(self, view: Ints) -> Plan:
        players = int(read.players(view))
        cards = int(read.tricks(view)) * players
        return [plan for plan in self.plans if plan.players == players and plan.from_card <= cards][-1]


SEARCH_V1 = SearchSettings(
    # Early in a hand the network errs little and a long playout is mostly luck, so the search is small.
    plans=(
        Plan(2, 0, (1, 2, 4), 1, moves_explained=2, widest_logit_gap=5, evidence=1.0),
        Plan(2, 12, (1, 2, 4, 8), 3, ALL_MOVES, widest_logit_gap=14, evidence=1.0),
        Plan(2, 20, (1, 2, 4, 8, 16), 3, ALL_MOVES, widest_logit_gap=14, evidence=0.75),
        Plan(2, 24, (2, 4, 8, 16), ALL_TRICKS, ALL_MOVES, widest_logit_gap=20, evidence=0.5),
        Plan(2, 28, (4, 8, 16), ALL_TRICKS, ALL_MOVES, widest_logit_gap=30, evidence=0.5),
        Plan(4, 0, (1, 2), 1, moves_explained=1, widest_logit_gap=0, evidence=2.0),
        Plan(4, 12, (1, 2, 4), 1, moves_explained=2, widest_logit_gap=5, evidence=1.5),
        Plan(4, 16, (1, 2, 4, 6), 2, ALL_MOVES, widest_logit_gap=9, evidence=1.25),
        Plan(4, 20, (1, 2, 4, 8), 2, ALL_MOVES, widest_logit_gap=14, evidence=1.0),
        Plan(4, 24, (2, 4, 8, 16), ALL_TRICKS, ALL_MOVES, widest_logit_gap=20, evidence=0.75),
        Plan(4, 28, (4, 8, 16), ALL_TRICKS, ALL_MOVES, widest_logit_gap=40, evidence=0.75),
    ),
    styles=Styles.of(
        Style(0.25, NETWORK, 0.02, 0.001, 0.0),  # our own network
        Style(0.10, NETWORK, 0.25, 0.2, 0.0),  # Expert, whose search sometimes overrules it
        Style(0.25, NETWORK, 3.0, 0.05, 1.5),  # another strong player
        Style(0.08, NETWORK, 8.0, 0.1, 6.0),  # one whose moves say little
        Style(0.04, HEURISTIC, 0.3, 0.03, 0.2),
        Style(0.10, HEURISTIC, 3.0, 0.05, 3.0),
        Style(0.06, CAUTIOUS, 0.7, 0.08, 1.0),
        Style(0.06, MODERATE, 0.7, 0.08, 1.0),
        Style(0.06, EAGER, 0.7, 0.08, 1.0),
    ),
    hopeless=1.0,
    settled=3.5,
    candidates_per_seat=6,
    rarest_tried=0.1,
    partners_alike=0.75,
)

SEARCH_V2 = replace(
    SEARCH_V1,
    # Before the twelfth card a search gains nothing, so it serves analyses alone. Most is gained last.
    plans=(
        Plan(2, 0, (1, 2, 4), 1, moves_explained=2, widest_logit_gap=0, evidence=1.0),
        Plan(2, 12, (1, 2, 4, 8, 12), 3, ALL_MOVES, widest_logit_gap=14, evidence=1.0),
        Plan(2, 20, (1, 2, 4, 8, 16), 3, ALL_MOVES, widest_logit_gap=14, evidence=1.0),
        Plan(2, 24, (2, 4, 8, 16, 24), ALL_TRICKS, ALL_MOVES, widest_logit_gap=20, evidence=0.5),
        Plan(2, 28, (4, 8, 16, 32), ALL_TRICKS, ALL_MOVES, widest_logit_gap=40, evidence=0.5),
        Plan(4, 0, (1, 2), 1, moves_explained=1, widest_logit_gap=0, evidence=2.0),
        Plan(4, 12, (1, 2, 4), 1, moves_explained=2, widest_logit_gap=5, evidence=1.5),
        Plan(4, 16, (1, 2, 4, 6), 2, ALL_MOVES, widest_logit_gap=9, evidence=1.25),
        Plan(4, 20, (1, 2, 4, 8), 2, ALL_MOVES, widest_logit_gap=14, evidence=1.0),
        Plan(4, 24, (2, 4, 8, 16), ALL_TRICKS, ALL_MOVES, widest_logit_gap=20, evidence=0.75),
        Plan(4, 28, (4, 8, 16, 24), ALL_TRICKS, ALL_MOVES, widest_logit_gap=40, evidence=0.75),
    ),
    # Here `NETWORK` is the small one, which now and then differs from our own.
    styles=Styles.of(
        Style(0.25, NETWORK, 0.8, 0.005, 0.0),  # our own network
        Style(0.10, NETWORK, 1.0, 0.15, 0.0),  # Expert, whose search sometimes overrules it
        Style(0.25, NETWORK, 3.0, 0.05, 1.0),  # another strong player
        Style(0.08, NETWORK, 8.0, 0.1, 6.0),  # one whose moves say little
        Style(0.04, HEURISTIC, 0.3, 0.03, 0.2),
        Style(0.10, HEURISTIC, 3.0, 0.05, 3.0),
        Style(0.06, CAUTIOUS, 0.7, 0.08, 1.0),
        Style(0.06, MODERATE, 0.7, 0.08, 1.0),
        Style(0.06, EAGER, 0.7, 0.08, 1.0),
    ),
    mannerly=True,
)
