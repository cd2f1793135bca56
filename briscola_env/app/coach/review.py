"""Where a hand was won or lost, for one seat."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from briscola_env.app.coach.coach import Coach, best_of, cost_of, result_of
from briscola_env.app.coach.reasons import find_reason
from briscola_env.app.coach.sentences import Sentence, say, whole_percent
from briscola_env.app.coach.swings import Cause, effects_of, events_of, main_event
from briscola_env.app.table.classic import ClassicScene
from briscola_env.app.table.scene import Scene
from briscola_env.game import read
from briscola_env.game.cards import ACTION_TEXTS
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal
from briscola_env.game.replay import positions, replay_deal
from briscola_env.game.view import View, row_of

SMALLEST_SWING = 10  # percentage points, between the figures that the player is shown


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
    reason: Sentence | None


@dataclass(frozen=True)
class Swing:
    """A rise or fall of the graph, which has two points for each of the player's moves.

    It falls from the best move's chance to the played one's by the player's own doing, and goes from
    there to the next turn's best, or to the result, by the others' moves and the draw.
    """

    verdict: int
    """The index of the verdict at which it begins."""
    before: float
    after: float
    cause: Cause
    scene: int
    """The index of the scene that shows what happened."""
    trick: int
    event: Sentence


@dataclass(frozen=True)
class Review:
    scenes: list[ClassicScene]
    """The hand step by step, with all cards open."""
    verdicts: list[Verdict]
    mistakes: list[Verdict]
    """The costliest first."""
    result: float | None
    """1 for a hand won, 0.5 for a draw, 0 for a loss, and None if it is unfinished."""
    swings: list[Swing]
    given_away: float
    """The sum of the mistakes' costs."""


def review_hand(
    options: Options, deal: Deal, seat: int, coach: Coach, not_own: Collection[int] = ()
) -> Review:
    """`not_own` numbers the moves, from 0, that the computer made in the player's place: none is judged."""
    (views, _), scenes = views_of(options, deal, seat), list(ClassicScene.all_of(options, deal))
    scene_before = scenes_before_moves(scenes)
    verdicts = {
        move: _judge(coach, views[move], action, scene_before[move])
        for move, action in enumerate(deal.moves)
        if views[move].turn == seat and move not in not_own
    }
    mistakes = sorted((verdict for verdict in verdicts.values() if verdict.cost), key=lambda one: -one.cost)
    given_away = round(sum(verdict.cost for verdict in verdicts.values()), 4)
    result = result_of(views[-1])
    swings = list(_swings(coach, views, verdicts, scene_before, not_own))
    return Review(scenes, list(verdicts.values()), mistakes, result, swings, given_away)


def given_away_in(
    options: Options, deal: Deal, seat: int, coach: Coach, not_own: Collection[int] = ()
) -> float:
    """A review's `given_away`, at a fraction of its cost."""
    moves = (made for move, made in enumerate(replay_deal(options, deal)) if move not in not_own)
    return round(sum(coach.cost(view, action) for view, action in moves if view.seat == seat), 4)


def scenes_before_moves(scenes: Sequence[Scene]) -> list[int]:
    """For each move, the index of the scene in which it was to be made; and then of the last scene."""
    return [index for index, scene in enumerate(scenes) if scene.taker is None]


def views_of(options: Options, deal: Deal, seat: int) -> tuple[list[View], Match]:
    """The seat's view before each move and after the last, and the game as it then stands."""
    match = Match(options, deal.deck, deal.dealer)
    views = []
    for match, _ in positions(options, deal):
        views.append(match.view(seat))
    return [*views, match.view(seat)], match


def _judge(coach: Coach, view: View, action: int, scene: int) -> Verdict:
    analysis = coach.analyse(view)
    cost = cost_of(action, analysis)
    reason = find_reason(view, action, best_of(analysis)) if cost else None
    played, best = ACTION_TEXTS[action], ACTION_TEXTS[best_of(analysis)]
    return Verdict(scene, _trick_number(view), played, best, analysis.to_dict()["values"], cost, reason)


def _trick_number(view: View) -> int:
    return read.tricks(row_of(view)) + 1


def _swings(
    coach: Coach,
    views: list[View],
    verdicts: dict[int, Verdict],
    scene_before: list[int],
    not_own: Collection[int],
) -> Iterator[Swing]:
    outlooks = {move: verdict.chances[verdict.best] for move, verdict in verdicts.items()}
    if (result := result_of(views[-1])) is not None:
        outlooks[len(views) - 1] = result
    for index, (start, verdict) in enumerate(verdicts.items()):
        best, played = outlooks[start], verdict.chances[verdict.played]
        if _is_swing(best, played):
            miss = _miss(verdict, views[start].num_players)
            yield Swing(index, best, played, Cause.YOU, verdict.scene, verdict.trick, miss)
        end = min((move for move in outlooks if move > start), default=None)
        if end is None or not _is_swing(played, outlooks[end]) or any(start < move < end for move in not_own):
            continue
        own_move, *events = events_of(views[start : end + 1])
        if events:
            change = outlooks[end] - played
            event, news = main_event(events, effects_of([own_move, *events], change, coach.outlook), change)
            scene = scene_before[news.move + 1] if event.cause is Cause.DRAW else scene_before[news.move] + 1
            trick = _trick_number(views[news.move])
            yield Swing(index, played, outlooks[end], event.cause, scene, trick, news.sentence)


def _is_swing(before: float, after: float) -> bool:
    return abs(whole_percent(after) - whole_percent(before)) >= SMALLEST_SWING


def _miss(verdict: Verdict, players: int) -> Sentence:
    played, best = verdict.played, verdict.best
    if played[0] == "x":
        return say("you_swap_in_vain", players, rank=played[1])
    if best[0] == "x":
        return say("you_miss_swap", players, card=played, rank=best[1])
    return say("you_miss", players, card=played, best=best)
