"""The coach: Expert's judgement of moves, with its reasons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.search.analysis import Analysis
from briscola_env.app.coach.reasons import find_reason
from briscola_env.app.coach.trick import HALF
from briscola_env.game.variants import game_of
from briscola_env.game.view import View, row_of

SMALLEST_MISTAKE = {"chance": 0.02, "game points": 0.2}  # less is not worth a player's attention
OUTLOOK_WORLDS = 384


@dataclass(frozen=True)
class Coach:
    expert: BuiltInAgent
    in_turn: Callable[[Callable[[], Any]], Any] = lambda search: search()
    """Runs one search. A server has each wait in its line, so that a review holds up no table."""

    def hint(self, view: View) -> dict[str, Any]:
        """Expert's advice, with a reason against the nearest move that would be a mistake."""
        analysis = self.analyse(view)
        by_chance = sorted(analysis.chances, key=lambda action: -analysis.chances[action])
        reasons = (
            find_reason(view, action, best_of(analysis)) for action in by_chance if cost_of(action, analysis)
        )
        return {**analysis.to_dict(), "reason": next(filter(None, reasons), None)}

    def analyse(self, view: View) -> Analysis:
        analysis: Analysis = self.in_turn(lambda: self.expert.analyse(view))
        return analysis

    def cost(self, view: View, action: int) -> float:
        """As `cost_of`, but most moves are Expert's own or make no difference, and need no analysis."""
        is_moot = len(view.legal_actions) == 1 or max(view.points) > HALF
        if is_moot or action == self.in_turn(lambda: self.expert.act(view)):
            return 0
        return cost_of(action, self.analyse(view))

    def outlook(self, views: Sequence[View]) -> float:
        """The chance that a seat wins the hand, on turn or not, if it may have any one of these views."""
        result = result_of(views[0])
        if result is not None:
            return result
        return float(self.in_turn(lambda: self.expert.outlook(views, OUTLOOK_WORLDS // len(views))).mean())


def best_of(analysis: Analysis) -> int:
    assert analysis.action is not None, "only a seat on turn is judged"
    return analysis.action


def cost_of(action: int, analysis: Analysis) -> float:
    """What a move gives up against the best figure, or 0 if it is no clear mistake."""
    loss = float(max(analysis.values.values()) - analysis.values[action])
    is_clear = loss > analysis.margins[action] and loss >= SMALLEST_MISTAKE[analysis.unit]
    return round(loss, 4) if is_clear else 0


def is_lost(view: View) -> bool:
    """Whether the seat on turn knows that the other side has the points that win."""
    row = row_of(view)
    _, we_need, they_need = game_of(row).standing(row)
    return they_need <= 0 < we_need


def result_of(view: View) -> float | None:
    """1 for a hand won, 0.5 for a draw, 0 for a loss, and None if it is unfinished."""
    if view.turn is not None:
        return None
    ours, theirs = view.points
    return 0.5 if ours == theirs else float(ours > theirs)
