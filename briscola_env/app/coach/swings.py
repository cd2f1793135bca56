"""What moved the graph between two of the player's moves: somebody's card, or the draw."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from briscola_env.app.coach.sentences import Sentence, say
from briscola_env.app.coach.trick import best_card, is_opponent, stake
from briscola_env.game import rules
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS
from briscola_env.game.view import View, row_of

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
    sentence: Sentence
    views: Sequence[View]
    """What the player may be seeing next: one view, or before a draw one for each card that may come."""


def cause_of(view: View, mover: int) -> Cause:
    if mover == view.seat:
        return Cause.YOU
    return Cause.OPPONENT if is_opponent(view, mover) else Cause.PARTNER


def events_of(before: View, after: View) -> list[Event]:
    """The move that lies between two views of one seat, and the seat's draw from the face-down stock."""
    mover, move = before.turn, len(before.moves)
    assert mover is not None
    cause, sentence = cause_of(before, mover), _describe(before, mover, after.moves[-1])
    drawn = set(after.hand) - {*before.hand, before.face_up}
    if not drawn:
        return [Event(cause, move, sentence, [after])]
    (card,) = drawn
    kept = tuple(held for held in after.hand if held != card)
    possible = [replace(after, hand=(*kept, other)) for other in (card, *after.unseen)]
    draw = say("you_draw", before.num_players, card=ACTION_TEXTS[card])
    return [Event(cause, move, sentence, possible), Event(Cause.DRAW, move, draw, [after])]


def effects_of(events: Sequence[Event], change: float, outlook: Outlook) -> list[float]:
    """How much of a `change` in the player's chance each event brought, but the first, where it starts.

    The outlook takes all hidden cards as equally likely, while the graph also reads the others'
    hands from their play. So what the outlook leaves unexplained is shared among their moves.
    """
    if len(events) <= 2:
        return [change] * (len(events) - 1)
    chances = [outlook(event.views) for event in events]
    effects = [after - before for before, after in pairwise(chances)]
    tells = [event.cause is not Cause.DRAW for event in events[1:]]
    unexplained = (change - sum(effects)) / sum(tells)
    return [effect + unexplained * told for effect, told in zip(effects, tells, strict=True)]


def main_event(events: Sequence[Event], effects: Sequence[float]) -> Event:
    """Of the cause that did most towards the whole change, the event that did most."""
    direction = 1 if sum(effects) > 0 else -1
    pulls = [(effect * direction, event) for effect, event in zip(effects, events, strict=True)]
    by_cause: defaultdict[Cause, float] = defaultdict(float)
    for pull, event in pulls:
        by_cause[event.cause] += pull
    cause = max(by_cause, key=lambda cause: by_cause[cause])
    return max((pair for pair in pulls if pair[1].cause is cause), key=lambda pair: pair[0])[1]


def _describe(view: View, mover: int, action: int) -> Sentence:
    players, is_own = view.num_players, mover == view.seat
    if action >= NUM_CARDS:
        assert view.face_up is not None
        gives, takes = ACTION_TEXTS[rules.card_given(row_of(view), action)], ACTION_TEXTS[view.face_up]
        return say("you_swap" if is_own else "swaps", players, seat=mover, gives=gives, takes=takes)
    card = ACTION_TEXTS[action]
    if is_own or not view.trick:
        return say("you_play" if is_own else "leads", players, seat=mover, card=card)
    top = best_card(view.trick, view.trump)
    beats = rules.beats(action, top, view.trump)
    if len(view.trick) + 1 < players:
        return say("tops" if beats else "follows", players, seat=mover, card=card, top=ACTION_TEXTS[top])
    facts = {"seat": mover, "card": card, "top": ACTION_TEXTS[top], "won": stake([*view.trick, action])}
    if beats:
        return say("takes", players, **facts)
    taker = (mover + 1 + view.trick.index(top)) % players
    return say("yields", players, **facts, goes="to_them" if is_opponent(view, taker) else "to_us")
