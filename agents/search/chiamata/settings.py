"""The search's tuning for Chiamata. A released version's never changes."""

from dataclasses import replace

from briscola_env.agents.search.chiamata.model import ChiamataSettings
from briscola_env.agents.search.model import ALL_TRICKS, Plan

SEARCH_V2 = ChiamataSettings(
    auction=Plan(5, 0, (1, 2, 3), 0, widest_logit_gap=3, evidence=1.5, least_gain=0.03, most_rivals=3),
    # Early on, the critic is steadier than a long playout. The last three tricks are played out.
    plans=(
        Plan(5, 0, (1, 2, 4, 6), 1, widest_logit_gap=6, evidence=1.0, least_gain=0.02, most_rivals=3),
        Plan(5, 15, (1, 2, 4, 8), 1, widest_logit_gap=12, evidence=1.0, least_gain=0.02),
        Plan(5, 25, (1, 2, 4, 8), ALL_TRICKS, widest_logit_gap=60, evidence=0.75),
    ),
    hopeless=1.0,
    settled=3.5,
    masked=True,
)

# Version 1 plays by its network, so it considers no rival, and searches only to analyse.
SEARCH_V1 = replace(
    SEARCH_V2,
    auction=SEARCH_V2.auction._replace(most_rivals=0),
    plans=tuple(plan._replace(most_rivals=0) for plan in SEARCH_V2.plans),
    masked=False,
)
