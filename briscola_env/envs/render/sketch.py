"""What a rendering shows. Hidden cards are left out here, so that no renderer can give them away."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from briscola_env.game import chiamata, read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, FIRST_CALL, NUM_CARDS, PASS
from briscola_env.game.variants import game_of
from briscola_env.game.view import ChiamataView, View, view_of


@dataclass(frozen=True)
class Seat:
    hand: tuple[int | None, ...]
    """None is a card lying face down."""
    on_table: int | None
    last_trick: int | None
    points: int
    notes: tuple[str, ...]
    on_turn: bool


@dataclass(frozen=True)
class Stock:
    trump: int
    face_up: int | None
    size: int


@dataclass(frozen=True)
class Contract:
    phase: str
    called: int | None
    target: int | None
    """None until somebody bids."""


@dataclass(frozen=True)
class Sketch:
    seats: tuple[Seat, ...]
    hand_size: int
    """Of a full hand."""
    centre: Stock | Contract


def classic_sketch(state: list[int], viewer: int, show_hidden: bool) -> Sketch:
    view, seats = view_of(state, viewer), range(read.players(state))
    notes = [(f"hands won {read.wins_for(state, seat)}",) * (read.wins_needed(state) > 0) for seat in seats]
    shown = [read.shown(state, seat) for seat in seats]
    if view.partner_hand:
        shown[rules.partner(viewer)] = rules.partners_cards(state, viewer)
    centre = Stock(view.trump, view.face_up, view.stock_size)
    return Sketch(_seats(state, view, show_hidden, shown, notes), 3, centre)


def chiamata_sketch(state: list[int], viewer: int, show_hidden: bool) -> Sketch:
    view, moves = cast(ChiamataView, view_of(state, viewer)), list(_seats_and_moves(state))
    partner = chiamata.partner(state) if show_hidden else view.partner
    notes = [
        (*_last_bids(moves, seat, chiamata.playing(state)), *_role(state, seat, partner))
        for seat in range(chiamata.SEATS)
    ]
    seats = _seats(state, view, show_hidden, [0] * chiamata.SEATS, notes)
    return Sketch(seats, chiamata.HAND_SIZE, _contract(state, view))


def _seats(
    state: list[int], view: View, show_hidden: bool, shown: list[int], notes: list[tuple[str, ...]]
) -> tuple[Seat, ...]:
    """`shown` has the set of each seat's cards that the viewer knows."""
    cards = [(seat, action) for seat, action in _seats_and_moves(state) if action < NUM_CARDS]
    finished = len(cards) - len(view.trick)
    on_table, last_trick = dict(cards[finished:]), dict(cards[:finished][-view.num_players :])

    def sketched(seat: int) -> Seat:
        hand = read.hand(state, seat)
        known = members(hand if show_hidden or seat == view.seat else shown[seat])
        return Seat(
            hand=known + (None,) * (hand.bit_count() - len(known)),
            on_table=on_table.get(seat),
            last_trick=last_trick.get(seat),
            points=game_of(state).points_for(state, seat),
            notes=notes[seat],
            on_turn=seat == view.turn,
        )

    return tuple(map(sketched, range(view.num_players)))


def _seats_and_moves(state: list[int]) -> Iterator[tuple[int, int]]:
    game = game_of(state)
    earlier = [0] * game.STATE_SIZE
    game.rewind(state, earlier)
    for number in range(read.num_moves(state)):
        action = game.move(state, number)
        yield read.turn(earlier), action
        game.play(earlier, action)


def _contract(state: list[int], view: ChiamataView) -> Contract:
    if chiamata.thrown_in(state):
        return Contract("thrown in", None, None)
    phase = "called" if chiamata.playing(state) else "auction" if chiamata.bidding(state) else "calling"
    return Contract(phase, view.called_card, None if view.bid is None else view.target)


def _last_bids(moves: list[tuple[int, int]], seat: int, is_called: bool) -> list[str]:
    """The seat's last bid, which tells of its hand and so stays in sight, and until the call its pass."""
    said = [action for mover, action in moves if mover == seat and PASS <= action < FIRST_CALL]
    bids = [action for action in said if action != PASS]
    return [ACTION_TEXTS[action] for action in bids[-1:] + [PASS] * (PASS in said and not is_called)]


def _role(state: list[int], seat: int, partner: int | None) -> list[str]:
    """As far as the viewer knows it, and with its game points at the end."""
    if not chiamata.playing(state) or (partner is None and seat != chiamata.caller(state)):
        return []
    if seat == chiamata.caller(state):
        role = "alone" if seat == partner else "caller"
    else:
        role = "partner" if seat == partner else "defender"
    return [f"{role} {chiamata.return_for(state, seat):+}" if chiamata.hand_over(state) else role]
