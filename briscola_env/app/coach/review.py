"""The coach: where a hand was won or lost."""

from dataclasses import dataclass, replace

from briscola_env.agents.search.expert import Analysis
from briscola_env.app.advice import Analyse, chances_by_move
from briscola_env.app.table.scene import Scene, scene_of
from briscola_env.game.cards import ACTION_TEXTS
from briscola_env.game.match import Deal
from briscola_env.game.options import Options
from briscola_env.game.record import replay_deal

SMALLEST_MISTAKE = 0.02  # of the chance of winning; less is not worth a player's attention


@dataclass(frozen=True)
class Verdict:
    """One of the player's moves, judged on the player's view alone."""

    scene: int
    """The index of the scene in which the move was to be made."""
    trick: int
    played: str
    best: str
    chances: dict[str, float]
    cost: float
    """The chance of winning that the move gave up against Expert's, or 0 if it was no mistake."""


@dataclass(frozen=True)
class Review:
    scenes: list[Scene]
    """The hand step by step, with all cards open."""
    verdicts: list[Verdict]
    mistakes: list[Verdict]
    """The costliest first."""
    result: float | None
    """1 for a hand won, 0.5 for a draw, 0 for a loss, and None if it is unfinished."""


def review_hand(options: Options, deal: Deal, seat: int, analyse: Analyse) -> Review:
    scenes = [scene_of(options, replace(deal, moves=[]))]
    verdicts = []
    for view, action in replay_deal(options, deal):
        if view.seat == seat:
            verdicts.append(_judge(action, analyse(view), len(scenes) - 1, sum(scenes[-1].tricks) + 1))
        so_far = replace(deal, moves=[*view.moves, action])
        scenes.append(scene_of(options, so_far, trick_waits=True))
        if scenes[-1].taker is not None:
            scenes.append(scene_of(options, so_far))
    mistakes = sorted((verdict for verdict in verdicts if verdict.cost), key=lambda verdict: -verdict.cost)
    return Review(scenes, verdicts, mistakes, _result(scenes[-1], seat % 2))


def _judge(action: int, analysis: Analysis, scene: int, trick: int) -> Verdict:
    loss = float(analysis.chances[analysis.action] - analysis.chances[action])
    is_mistake = loss > analysis.margins[action] and loss >= SMALLEST_MISTAKE
    played, best = ACTION_TEXTS[action], ACTION_TEXTS[analysis.action]
    return Verdict(scene, trick, played, best, chances_by_move(analysis), round(loss, 4) if is_mistake else 0)


def _result(last: Scene, side: int) -> float | None:
    if any(last.hands):
        return None
    ours, theirs = last.points[side], last.points[1 - side]
    return 0.5 if ours == theirs else float(ours > theirs)
