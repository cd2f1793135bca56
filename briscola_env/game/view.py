"""What one seat may know of a hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from briscola_env.formats.errors import BriscolaError, WrongTypeError, located
from briscola_env.formats.inputs import as_fields, as_int, as_list, shown
from briscola_env.game import read, rules
from briscola_env.game.bits import count, members
from briscola_env.game.cards import (
    ACTION_TEXTS,
    NUM_CARDS,
    parse_action,
    parse_card,
    parse_cards,
    texts,
)
from briscola_env.game.options import Options

_KEYS = ("num_players", "trump_exchange", "dealer", "seat", "turned_up", "hand", "moves")


@dataclass(frozen=True)
class View:
    """All that one seat may know of a hand. Cards and actions are numbers.

    A view that no real hand could lead to is refused.
    """

    num_players: int
    trump_exchange: bool
    dealer: int
    seat: int
    turned_up: int
    """The card first turned up."""
    hand: tuple[int, ...]
    """The seat's cards now, sorted by number."""
    moves: tuple[int, ...]
    """Every action of this hand in order, exchanges included."""
    _row: list[int] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        options = Options(self.num_players, self.trump_exchange)
        dealer = as_int(self.dealer, "dealer", 0, options.num_players - 1)
        seat = as_int(self.seat, "seat", 0, options.num_players - 1)
        hand = parse_cards(self.hand, "hand", 3)
        with located("turned_up"):
            turned_up = parse_card(self.turned_up)
        entries = as_list(self.moves, "moves", rules.LONGEST_HAND)
        with located("moves"):
            moves = [parse_action(entry) for entry in entries]
        state = _replay_in_public(options, turned_up, dealer, moves)
        _check_hand(state, seat, hand)
        state[rules.HANDS + seat] = sum(1 << card for card in hand)
        _fill(self, state, seat)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(**as_fields(data, "the view", _KEYS))

    def to_dict(self) -> dict[str, Any]:
        return {
            "num_players": self.num_players,
            "trump_exchange": self.trump_exchange,
            "dealer": self.dealer,
            "seat": self.seat,
            "turned_up": ACTION_TEXTS[self.turned_up],
            "hand": texts(self.hand),
            "moves": texts(self.moves),
        }

    @property
    def turn(self) -> int | None:
        """The seat on turn, or None once the hand is over."""
        return None if rules.hand_over(self._row) else self._row[rules.TURN]

    @property
    def legal_actions(self) -> tuple[int, ...]:
        """What this seat may do now: nothing when it is not on turn."""
        return members(rules.legal_actions(self._row))

    @property
    def trump(self) -> int:
        """The trump suit's number. A card's suit is `card // 10`."""
        return self._row[rules.TRUMP]

    @property
    def face_up(self) -> int | None:
        """The card under the stock, or None once it has been drawn."""
        return self._row[rules.FACE_UP] if self.stock_size else None

    @property
    def stock_size(self) -> int:
        """The cards still to be drawn, the face-up one included."""
        return rules.stock_size(self._row)

    @property
    def trick(self) -> tuple[int, ...]:
        """The cards on the table, the one led first."""
        return self.moves[len(self.moves) - self._row[rules.TRICK_SIZE] :]

    @property
    def points(self) -> tuple[int, int]:
        """The points taken by this seat's side, and by the other side."""
        return read.points_for(self._row, self.seat), read.points_against(self._row, self.seat)

    @property
    def unseen(self) -> tuple[int, ...]:
        """The cards whose place this seat does not know."""
        return members(rules.unseen_cards(self._row, self.seat))


def view_of(state: list[int], seat: int) -> View:
    """The view of a state, or of a view's row, that the rules made and that needs no check."""
    view = object.__new__(View)
    _fill(view, state, seat)
    return view


def as_view(value: object, name: str) -> View:
    if not isinstance(value, View):
        raise WrongTypeError(f"{name} must be a View (see View.from_dict), not {shown(value)}")
    return value


def row_of(view: View) -> list[int]:
    """A view in the layout of `rules`, with no hand but its own."""
    return view._row.copy()


def _fill(view: View, state: list[int], seat: int) -> None:
    row = [*state[: rules.HANDS], 0, 0, 0, 0]
    row[rules.HANDS + seat] = state[rules.HANDS + seat]
    vars(view).update(
        num_players=row[rules.PLAYERS],
        trump_exchange=bool(row[rules.EXCHANGE]),
        dealer=row[rules.DEALER],
        seat=seat,
        turned_up=row[rules.TURNED_UP],
        hand=members(row[rules.HANDS + seat]),
        moves=tuple(row[rules.MOVES : rules.MOVES + row[rules.NUM_MOVES]]),
        _row=row,
    )


def _replay_in_public(options: Options, turned_up: int, dealer: int, moves: Sequence[int]) -> list[int]:
    state = [0] * rules.STATE_SIZE
    rules.start(state, options.num_players, options.trump_exchange, 0)
    rules.deal_unseen(state, turned_up, dealer)
    for number, action in enumerate(moves, 1):
        if fault := _move_fault(state, action):
            raise BriscolaError(f"move {number} ({ACTION_TEXTS[action]}) is impossible: {fault}")
        rules.play(state, action)
    return state


def _move_fault(state: list[int], action: int) -> str | None:
    if rules.hand_over(state):
        return "the hand was over"
    seat, card = state[rules.TURN], rules.card_given(state, action)
    if action >= NUM_CARDS and not rules.legal_actions_with(state, 1 << card) >> action & 1:
        return "the rules allow no such exchange there" if state[rules.EXCHANGE] else "the exchange is off"
    known = state[rules.SHOWN + seat]
    if known and not known >> card & 1 and count(known) == rules.hand_size(state, seat):
        return f"seat {seat} held only {' '.join(texts(members(known)))}"
    return _holding_fault(state, seat, card)


def _holding_fault(state: list[int], seat: int, card: int) -> str | None:
    """Why `seat` cannot be holding `card`, if there is a reason."""
    if state[rules.PLAYED] >> card & 1:
        return f"{ACTION_TEXTS[card]} has been played"
    if card == state[rules.FACE_UP] and rules.stock_size(state):
        return f"{ACTION_TEXTS[card]} lies face up under the stock"
    for other in range(state[rules.PLAYERS]):
        if other != seat and state[rules.SHOWN + other] >> card & 1:
            return f"seat {other} took {ACTION_TEXTS[card]} face up"
    return None


def _check_hand(state: list[int], seat: int, hand: tuple[int, ...]) -> None:
    size = rules.hand_size(state, seat)
    if len(hand) != size:
        raise BriscolaError(f"after these moves seat {seat} holds {size} cards, but hand has {len(hand)}")
    for card in hand:
        if fault := _holding_fault(state, seat, card):
            raise BriscolaError(f"the hand is impossible: {fault}")
    for card in members(state[rules.SHOWN + seat]):
        if card not in hand:
            raise BriscolaError(f"the hand lacks {ACTION_TEXTS[card]}, which seat {seat} took face up")
