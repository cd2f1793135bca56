"""What a rendering shows. Hidden cards are left out here, so that no renderer can give them away."""

from dataclasses import dataclass

from briscola_env.game import read, rules
from briscola_env.game.bits import lowest, members


@dataclass(frozen=True)
class Seat:
    hand: tuple[int | None, ...]
    """None is a card lying face down."""
    on_table: int | None
    last_trick: int | None
    points: int
    wins: int | None
    """None outside a match."""
    on_turn: bool


@dataclass(frozen=True)
class Sketch:
    seats: tuple[Seat, ...]
    trump: int
    face_up: int | None
    stock_size: int


def sketch_of(state: list[int], viewer: int, show_hidden: bool) -> Sketch:
    seats = tuple(_seat(state, seat, show_hidden or seat == viewer) for seat in range(read.players(state)))
    stock_size = rules.stock_size(state)
    return Sketch(seats, read.trump(state), read.face_up(state) if stock_size else None, stock_size)


def _seat(state: list[int], seat: int, open_hand: bool) -> Seat:
    known = members(read.hand(state, seat) if open_hand else read.shown(state, seat))
    on_table, last_trick = read.recent_card(state, seat, 0), read.recent_card(state, seat, 1)
    return Seat(
        hand=known + (None,) * (rules.hand_size(state, seat) - len(known)),
        on_table=lowest(on_table) if on_table else None,
        last_trick=lowest(last_trick) if last_trick else None,
        points=read.points_for(state, seat),
        wins=read.wins_for(state, seat) if read.wins_needed(state) else None,
        on_turn=seat == read.turn(state) and not rules.hand_over(state),
    )
