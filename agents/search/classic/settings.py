"""The search's tuning for the classic game. A released version's never changes."""

from dataclasses import replace

from briscola_env.agents.search.classic.belief import BeliefSettings
from briscola_env.agents.search.classic.model import ClassicSettings
from briscola_env.agents.search.classic.styles import Rater, Style, Styles
from briscola_env.agents.search.model import ALL_TRICKS, Plan

SEARCH_V1 = ClassicSettings(
    # Early in a hand the network errs little and a long playout is mostly luck, so the search is small.
    plans=(
        Plan(2, 0, (1, 2, 4), 1, widest_logit_gap=5, evidence=1.0),
        Plan(2, 12, (1, 2, 4, 8), 3, widest_logit_gap=14, evidence=1.0),
        Plan(2, 20, (1, 2, 4, 8, 16), 3, widest_logit_gap=14, evidence=0.75),
        Plan(2, 24, (2, 4, 8, 16), ALL_TRICKS, widest_logit_gap=20, evidence=0.5),
        Plan(2, 28, (4, 8, 16), ALL_TRICKS, widest_logit_gap=30, evidence=0.5),
        Plan(4, 0, (1, 2), 1, widest_logit_gap=0, evidence=2.0),
        Plan(4, 12, (1, 2, 4), 1, widest_logit_gap=5, evidence=1.5),
        Plan(4, 16, (1, 2, 4, 6), 2, widest_logit_gap=9, evidence=1.25),
        Plan(4, 20, (1, 2, 4, 8), 2, widest_logit_gap=14, evidence=1.0),
        Plan(4, 24, (2, 4, 8, 16), ALL_TRICKS, widest_logit_gap=20, evidence=0.75),
        Plan(4, 28, (4, 8, 16), ALL_TRICKS, widest_logit_gap=40, evidence=0.75),
    ),
    hopeless=1.0,
    settled=3.5,
    masked=False,
    belief=BeliefSettings(
        styles=Styles.of(
            Style(0.25, Rater.NETWORK, 0.02, 0.001, 0.0),  # our own network
            Style(0.10, Rater.NETWORK, 0.25, 0.2, 0.0),  # Expert, whose search sometimes overrules it
            Style(0.25, Rater.NETWORK, 3.0, 0.05, 1.5),  # another strong player
            Style(0.08, Rater.NETWORK, 8.0, 0.1, 6.0),  # one whose moves say little
            Style(0.04, Rater.HEURISTIC, 0.3, 0.03, 0.2),
            Style(0.10, Rater.HEURISTIC, 3.0, 0.05, 3.0),
            Style(0.06, Rater.CAUTIOUS, 0.7, 0.08, 1.0),
            Style(0.06, Rater.MODERATE, 0.7, 0.08, 1.0),
            Style(0.06, Rater.EAGER, 0.7, 0.08, 1.0),
        ),
        candidates_per_seat=6,
        rarest_tried=0.1,
        partners_alike=0.75,
        early_moves={2: (2, 2, 2, 2, 2, 2), 4: (1, 1, 1, 2)},
    ),
)

SEARCH_V2 = replace(
    SEARCH_V1,
    # Before the twelfth card a search gains nothing, so it serves analyses alone. Most is gained last.
    plans=(
        Plan(2, 0, (1, 2, 4), 1, widest_logit_gap=0, evidence=1.0),
        Plan(2, 12, (1, 2, 4, 8, 12), 3, widest_logit_gap=14, evidence=1.0),
        Plan(2, 20, (1, 2, 4, 8, 16), 3, widest_logit_gap=14, evidence=1.0),
        Plan(2, 24, (2, 4, 8, 16, 24), ALL_TRICKS, widest_logit_gap=20, evidence=0.5),
        Plan(2, 28, (4, 8, 16, 32), ALL_TRICKS, widest_logit_gap=40, evidence=0.5),
        Plan(4, 0, (1, 2), 1, widest_logit_gap=0, evidence=2.0),
        Plan(4, 12, (1, 2, 4), 1, widest_logit_gap=5, evidence=1.5),
        Plan(4, 16, (1, 2, 4, 6), 2, widest_logit_gap=9, evidence=1.25),
        Plan(4, 20, (1, 2, 4, 8), 2, widest_logit_gap=14, evidence=1.0),
        Plan(4, 24, (2, 4, 8, 16), ALL_TRICKS, widest_logit_gap=20, evidence=0.75),
        Plan(4, 28, (4, 8, 16, 24), ALL_TRICKS, widest_logit_gap=40, evidence=0.75),
    ),
    # Here the network is the small one, which now and then differs from our own.
    belief=replace(
        SEARCH_V1.belief,
        styles=Styles.of(
            Style(0.25, Rater.NETWORK, 0.8, 0.005, 0.0),  # our own network
            Style(0.10, Rater.NETWORK, 1.0, 0.15, 0.0),  # Expert, whose search sometimes overrules it
            Style(0.25, Rater.NETWORK, 3.0, 0.05, 1.0),  # another strong player
            Style(0.08, Rater.NETWORK, 8.0, 0.1, 6.0),  # one whose moves say little
            Style(0.04, Rater.HEURISTIC, 0.3, 0.03, 0.2),
            Style(0.10, Rater.HEURISTIC, 3.0, 0.05, 3.0),
            Style(0.06, Rater.CAUTIOUS, 0.7, 0.08, 1.0),
            Style(0.06, Rater.MODERATE, 0.7, 0.08, 1.0),
            Style(0.06, Rater.EAGER, 0.7, 0.08, 1.0),
        ),
    ),
    masked=True,
)
