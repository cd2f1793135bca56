"""What moved the graph between two of the player's moves: somebody's card, or the draw."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from briscola_env.app.coach.news import BARE, News, news_of_draw, news_of_move
from briscola_env.app.coach.trick import is_opponent
from briscola_env.game.view import View

SMALLEST_SHARE = 1 / 3  # of a swing, for an event to be told as its cause

Outlook: TypeAlias = Callable[[Sequence[View]], float]
"""The chance that a seat wins the hand, if it is as likely to have any one of these views."""


class Cause(StrEnum):
    YOU = "you"
    PARTNER = "partner"
    OPPONENT = "opponent"
    DRAW = "draw"


class Event(NamedTuple):
    cause: Cause
    move: int
    """How many of the hand's moves were made before this one, or before the one that brought this draw."""
    news: list[News]
    """The last fits a rise and a fall alike."""
    after: View
    coming: int | None = None
    """The card that the player then draws, which is in `after` but is no part of this event."""


def events_of(views: Sequence[View]) -> Iterator[Event]:
    """The moves between these views of one seat, and the seat's draws from the face-down stock."""
    for index, (before, after) in enumerate(pairwise(views)):
        assert before.turn is not None
        cause, move = _cause_of(before, before.turn), len(before.moves)
        drawn = next((card for card in after.hand if card not in (*before.hand, before.face_up)), None)
        news = [] if cause is Cause.YOU else news_of_move(views[index:])
        # The first sight of the partner's cards comes with the last draw, and is no merit of the move.
        is_shown = before.partner_hand is None and after.partner_hand is not None
        yield Event(cause, move, news, replace(after, partner_hand=None) if is_shown else after, drawn)
        if drawn is not None or is_shown:
            yield Event(Cause.DRAW, move, news_of_draw(after, drawn), after)


def _cause_of(view: View, mover: int) -> Cause:
    if mover == view.seat:
        return Cause.YOU
    return Cause.OPPONENT if is_opponent(view, mover) else Cause.PARTNER


def effects_of(events: Sequence[Event], change: float, outlook: Outlook) -> list[float]:
    """How much of a `change` in the player's chance each event brought, but the first, where it starts.

    The outlook takes all hidden cards as equally likely, while the graph also reads the others'
    hands from their play. So what the outlook leaves unexplained is shared among their moves.
    """
    if len(events) <= 2:
        return [change] * (len(events) - 1)
    chances = [outlook(_possible_views(event)) for event in events]
    effects = [after - before for before, after in pairwise(chances)]
    tells = [event.cause is not Cause.DRAW for event in events[1:]]
    unexplained = (change - sum(effects)) / sum(tells)
    return [effect + unexplained * told for effect, told in zip(effects, tells, strict=True)]


def _possible_views(event: Event) -> list[View]:
    """Before a draw, one for each card that may come."""
    after, coming = event.after, event.coming
    if coming is None:
        return [after]
    kept = tuple(card for card in after.hand if card != coming)
    return [replace(after, hand=(*kept, card)) for card in (coming, *after.unseen)]


def main_event(events: Sequence[Event], effects: Sequence[float], change: float) -> tuple[Event, News]:
    """The event that did most towards a change, and its news: never good with a fall, or bad with a rise.

    An event that did a fair share, and of which there is something to say, comes before a bare card.
    """
    ranked = sorted(zip(effects, events, strict=True), key=lambda pair: -pair[0] / change)
    told = (
        (event, news)
        for effect, event in ranked
        for news in event.news
        if effect / change >= SMALLEST_SHARE
        and news.is_good in (None, change > 0)
        and news.sentence.kind not in BARE
    )
    greatest = ranked[0][1]
    return next(told, (greatest, greatest.news[-1]))
