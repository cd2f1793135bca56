"""The coach's hint and review, for whichever game a table plays."""

from collections.abc import Callable
from typing import Any

from briscola_env.app.coach import chiamata, review
from briscola_env.app.coach.coach import Coach
from briscola_env.game.options import CHIAMATA, CLASSIC
from briscola_env.game.view import View

REVIEWERS: dict[str, Callable[..., Any]] = {CLASSIC: review.review_hand, CHIAMATA: chiamata.review_hand}
_HINTS = {CLASSIC: Coach.hint, CHIAMATA: chiamata.hint}


def hint(coach: Coach, view: View) -> dict[str, Any]:
    return _HINTS[view.variant](coach, view)
