"""Expert's judgement of a hand of Chiamata, in game points and with no reasons."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from briscola_env.agents.search.analysis import Analysis
from briscola_env.app.coach.coach import Coach, best_of, cost_of
from briscola_env.app.coach.review import scenes_before_moves, views_of
from briscola_env.app.table.chiamata import ChiamataScene
from briscola_env.game.cards import ACTION_TEXTS
from briscola_env.game.options import Options
from briscola_env.game.record import Deal
from briscola_env.game.view import ChiamataView, View


@dataclass(frozen=True)
class Verdict:
    """One of the player's choices, judged on the player's view alone."""

    scene: int
    trick: int | None
    """None in the auction, and for the call."""
    played: str
    best: str
    values: dict[str, float]
    """The game points to be expected after each legal move."""
    cost: float
    """Those that the move gave up against Expert's, or 0 if it was no mistake."""


@dataclass(frozen=True)
class Guess:
    """Each seat's chance of holding the called card as a trick begins, from the player's view."""

    scene: int
    trick: int
    chances: list[float]


@dataclass(frozen=True)
class Review:
    scenes: list[ChiamataScene]
    """The hand step by step, with all cards open."""
    verdicts: list[Verdict]
    mistakes: list[Verdict]
    """The costliest first."""
    guesses: list[Guess]
    """For as long as the player did not know the partner."""
    stood_in: list[int]
    """The scenes in which the computer was to move in the player's place."""
    result: int | None
    """The player's game points, or None if the hand is unfinished."""


def hint(coach: Coach, view: View) -> dict[str, Any]:
    return coach.analyse(view).to_dict()


def review_hand(
    options: Options, deal: Deal, seat: int, coach: Coach, not_own: Collection[int] = ()
) -> Review:
    """As the classic game's. A move that was the only legal one is not judged."""
    (views, end), scenes = views_of(options, deal, seat), list(ChiamataScene.all_of(options, deal))
    verdicts, guesses, scene_before = [], [], scenes_before_moves(scenes)
    for move, (view, index, action) in enumerate(zip(views, scene_before, deal.moves, strict=False)):
        assert isinstance(view, ChiamataView)
        scene = scenes[index]
        trick = sum(scene.tricks) + 1 if scene.called else None
        analysis = None
        if len(view.legal_actions) > 1 and move not in not_own:
            verdicts.append(_judge(analysis := coach.analyse(view), action, index, trick))
        if trick and not scene.trick and view.partner is None:
            chances = (analysis or coach.analyse(view)).to_dict()["partner_chances"]
            guesses.append(Guess(index, trick, chances))
    mistakes = sorted((verdict for verdict in verdicts if verdict.cost), key=lambda one: -one.cost)
    stood_in = [scene_before[move] for move in sorted(not_own)]
    return Review(scenes, verdicts, mistakes, guesses, stood_in, end.returns[seat] if end.over else None)


def _judge(analysis: Analysis, action: int, scene: int, trick: int | None) -> Verdict:
    played, best = ACTION_TEXTS[action], ACTION_TEXTS[best_of(analysis)]
    return Verdict(scene, trick, played, best, analysis.to_dict()["values"], cost_of(action, analysis))
