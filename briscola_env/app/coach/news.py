"""What happened between two of the player's moves, as good or bad news for the player.

News of a move has its player for a subject, so that it names the seat that a swing is put down to.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from briscola_env.app.coach.sentences import Sentence, say
from briscola_env.app.coach.trick import (
    CARICO,
    KING,
    best_card,
    followers,
    is_last_draw,
    is_opponent,
    partner_is_winning,
    stake,
    still_out,
)
from briscola_env.game import rules
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, texts
from briscola_env.game.view import View, row_of

BARE = ("plays", "you_draw")
"""The kinds that name a card and say no more."""


class News(NamedTuple):
    is_good: bool | None
    """None if it may be either."""
    move: int
    """How many of the hand's moves were made before the one that shows it."""
    sentence: Sentence


Finding = tuple[bool | None, str, dict[str, object]]
"""Whether it is good news, its kind and its facts."""


def news_of_draw(after: View, card: int | None) -> list[News]:
    """Of the card that the player has just drawn face down, if any, and of what the last draw shows."""
    return _told(_draw(after, card), after, len(after.moves) - 1)


def news_of_move(views: Sequence[View]) -> list[News]:
    """Of another seat's move, the weightiest first.

    `views` are the player's, from before that move to their next turn or the end of the hand.
    """
    view, action = views[0], views[1].moves[-1]
    mover, move = view.turn, len(view.moves)
    assert mover is not None
    if action >= NUM_CARDS:
        assert view.face_up is not None
        gives, takes = texts([rules.card_given(row_of(view), action), view.face_up])
        swap: Finding = (not is_opponent(view, mover), "swaps", {"gives": gives, "takes": takes})
        return _told([swap, (None, *swap[1:])], view, move, seat=mover)
    about = {"seat": mover, "card": ACTION_TEXTS[action]}
    own = _told(_card_alone(view, mover, action), view, move, **about)
    to_come = view.num_players - len(view.trick)
    if to_come >= len(views):
        return _told(_open_trick(views[-1], mover, action), view, move, **about) + own
    findings = _finished_trick(views[to_come - 1], views[to_come].moves[-1], mover)
    return _told(findings, view, move + to_come - 1, **about) + own


def _told(findings: Iterable[Finding], view: View, move: int, **about: object) -> list[News]:
    return [
        News(is_good, move, say(kind, view.num_players, **about, **facts))
        for is_good, kind, facts in findings
    ]


def _draw(after: View, card: int | None) -> Iterator[Finding]:
    if after.partner_hand:
        yield None, "partner_shows", {"cards": texts(after.partner_hand)}
    if card is None:
        return
    drawn: dict[str, object] = {"card": ACTION_TEXTS[card]}
    if len(out := still_out(after)) == len(after.hand):
        yield None, "you_draw_and_know", {**drawn, "cards": texts(sorted(out))}
    trumps = [held for held in after.hand if rules.suit_of(held) == after.trump]
    if card in trumps:
        yield True, "you_draw_trump", drawn
    else:
        yield False, "you_draw_plain" if trumps else "you_draw_no_trump", drawn
    yield None, "you_draw", drawn


def _card_alone(view: View, mover: int, card: int) -> Iterator[Finding]:
    on_table = stake(view.trick)
    if view.stock_size and rules.suit_of(card) == view.trump and rules.points(card) >= KING > on_table:
        yield is_opponent(view, mover), "spends", {"stake": on_table}
    yield None, "plays", {}


def _finished_trick(view: View, last_card: int, mover: int) -> Iterator[Finding]:
    """`view` is from before the trick's last card."""
    assert view.turn is not None
    cards, players = [*view.trick, last_card], view.num_players
    taker = (view.turn + 1 + cards.index(best_card(cards, view.trump))) % players
    is_ours, won = not is_opponent(view, taker), stake(cards)
    if view.face_up is not None and is_last_draw(view):
        kind = "they_draw_last" if is_ours else "we_draw_last"
        yield not is_ours, kind, {"face_up": ACTION_TEXTS[view.face_up]}
    if won:
        yield is_ours, "takes" if taker == mover else "we_take" if is_ours else "they_take", {"won": won}
    if won < KING and view.hand and taker in (mover, view.seat):
        yield not is_ours, "must_lead" if taker == mover else "leaves_lead", {}


def _open_trick(view: View, mover: int, card: int) -> Iterator[Finding]:
    """`view` is of the player's turn in the trick."""
    top, is_ours = best_card(view.trick, view.trump), partner_is_winning(view)
    if not is_ours:
        yield from _trick_to_beat(view, card, top)
    elif card == top:
        yield True, "is_ahead" if followers(view) else "covers", {}
    if is_ours == is_opponent(view, mover):
        yield is_ours, "loses_to", {"top": ACTION_TEXTS[top]}
    if view.face_up is not None and is_last_draw(view):
        yield None, "last_draw_open", {"face_up": ACTION_TEXTS[view.face_up]}


def _trick_to_beat(view: View, card: int, top: int) -> Iterator[Finding]:
    beaters, on_table = [held for held in view.hand if rules.beats(held, top, view.trump)], stake(view.trick)
    is_telling = rules.points(card) >= CARICO if beaters else card == top
    if not followers(view) and on_table >= CARICO and is_telling:  # only the last to play can be sure
        yield bool(beaters), "offers" if beaters else "blocks", {"stake": on_table}
    if card == top:
        is_cheap = any(rules.suit_of(held) != view.trump for held in beaters)
        yield is_cheap, "beatable" if is_cheap else "needs_trump" if beaters else "unbeatable", {}
