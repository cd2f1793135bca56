"""With two players, the last draw's trick can be counted out for each card that may lie face down."""

from dataclasses import replace

from briscola_env.agents.bots import endgame
from briscola_env.app.coach.trick import HALF, best_card, still_out
from briscola_env.game.view import View, row_of


def sure_points(view: View, card: int) -> list[float]:
    """For each unseen card, should it be the one face down: the points in all that `card` makes sure of."""
    return [HALF + _sure_lead(view, card, face_down) / 2 for face_down in view.unseen]


def _sure_lead(view: View, card: int, face_down: int) -> float:
    theirs = [other for other in still_out(view) if other != face_down]
    endings = [[card]] if view.trick else [[card, reply] for reply in theirs]

    def final_lead(cards: list[int]) -> float:
        is_ours = best_card([*view.trick, *cards], view.trump) == card
        taker, held = (view.seat, view.hand) if is_ours else (1 - view.seat, theirs)
        hand = (*(kept for kept in held if kept not in cards), face_down)
        takers_view = replace(view, seat=taker, hand=hand, moves=(*view.moves, *cards))
        return endgame.best_lead(row_of(takers_view), view.seat)

    return min(map(final_lead, endings))
