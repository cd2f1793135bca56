"""What happened between two of the player's moves, as good or bad news for the player."""

from collections.abc import Iterator, Sequence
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
)
from briscola_env.game import rules
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS
from briscola_env.game.view import View, row_of


class News(NamedTuple):
    is_good: bool
    move: int
    """How many of the hand's moves were made before the one that shows it."""
    sentence: Sentence


def news_of_draw(after: View, card: int) -> Iterator[News]:
    """Of the card that the player has just drawn from the face-down stock."""
    trumps = [held for held in after.hand if rules.suit_of(held) == after.trump]
    if card in trumps or not trumps:
        kind = "you_draw_trump" if trumps else "you_draw_no_trump"
        yield News(bool(trumps), len(after.moves) - 1, say(kind, after.num_players, card=ACTION_TEXTS[card]))


def news_of_move(views: Sequence[View]) -> Iterator[News]:
    """Of another seat's move, the weightiest first.

    `views` are the player's, from before that move to their next turn or the end of the hand.
    """
    view, action = views[0], views[1].moves[-1]
    mover, move, players = view.turn, len(view.moves), view.num_players
    assert mover is not None
    by_opponent = is_opponent(view, mover)
    if action >= NUM_CARDS:
        assert view.face_up is not None
        gives, takes = ACTION_TEXTS[rules.card_given(row_of(view), action)], ACTION_TEXTS[view.face_up]
        yield News(not by_opponent, move, say("swaps", players, seat=mover, gives=gives, takes=takes))
        return
    to_come = players - len(view.trick)
    if to_come < len(views):
        yield from _finished_trick(views[to_come - 1], views[to_come].moves[-1])
    else:
        yield from _open_trick(views[-1], mover, action, move)
    on_table = stake(view.trick)
    if view.stock_size and rules.suit_of(action) == view.trump and rules.points(action) >= KING > on_table:
        spends = say("spends", players, seat=mover, card=ACTION_TEXTS[action], stake=on_table)
        yield News(by_opponent, move, spends)


def _finished_trick(view: View, last_card: int) -> Iterator[News]:
    """`view` is from before the trick's last card."""
    assert view.turn is not None
    cards, players = [*view.trick, last_card], view.num_players
    top = best_card(cards, view.trump)
    taker = (view.turn + 1 + cards.index(top)) % players

    def gain(seat: int, own: str, other: str, **facts: object) -> News:
        sentence = say(own if seat == view.seat else other, players, seat=seat, **facts)
        return News(not is_opponent(view, seat), len(view.moves), sentence)

    if view.face_up is not None and is_last_draw(view):
        yield gain((taker - 1) % players, "you_draw_last", "draws_last", card=ACTION_TEXTS[view.face_up])
    if stake(cards) >= KING:
        yield gain(taker, "you_take", "takes", card=ACTION_TEXTS[top], won=stake(cards))


def _open_trick(view: View, mover: int, card: int, move: int) -> Iterator[News]:
    """`view` is of the player's turn in the trick. Only the last to play can be sure of it."""
    if followers(view):
        return
    facts = {"seat": mover, "card": ACTION_TEXTS[card], "stake": stake(view.trick)}
    top = best_card(view.trick, view.trump)
    if partner_is_winning(view):
        if card == top:
            yield News(True, move, say("covers", view.num_players, **facts))
    elif stake(view.trick) >= CARICO:
        can_take = any(rules.beats(held, top, view.trump) for held in view.hand)
        if rules.points(card) >= CARICO if can_take else card == top:
            yield News(can_take, move, say("offers" if can_take else "blocks", view.num_players, **facts))
