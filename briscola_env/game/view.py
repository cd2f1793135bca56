"""What one seat may know of a hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from briscola_env.formats.errors import BriscolaError, WrongTypeError, located
from briscola_env.formats.inputs import as_fields, as_int, as_list, shown
from briscola_env.game import actions, chiamata, possible, read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, PASS, parse_action, parse_card, parse_cards, texts
from briscola_env.game.options import Options
from briscola_env.game.variants import CHIAMATA, CLASSIC, as_variant, game_of, has_partners, turn_of

_KEYS = ("num_players", "trump_exchange", "dealer", "seat", "turned_up", "hand", "moves")
_CHIAMATA_KEYS = ("dealer", "seat", "hand", "moves")


@dataclass(frozen=True)
class View:
    """All that one seat may know of a hand. Cards and actions are numbers.

    A view that no real hand could lead to is refused.
    """

    variant: ClassVar[str] = CLASSIC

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
    partner_hand: tuple[int, ...] | None = None
    """Where partners show their cards, and once the stock is gone: the partner's cards now."""
    _row: list[int] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        shows, players = self.partner_hand is not None, as_int(self.num_players, "num_players")
        if shows and not has_partners(players):
            raise BriscolaError("partner_hand needs a table of four players")
        options = Options(players, self.trump_exchange, partners_show=shows)
        dealer, seat, moves = self._checked(players, rules.LONGEST_HAND)
        hands = {seat: parse_cards(self.hand, "hand", 3)}
        if shows:
            hands[rules.partner(seat)] = parse_cards(self.partner_hand, "partner_hand", 3)
        with located("turned_up"):
            turned_up = parse_card(self.turned_up)
        state = possible.classic_state(options, turned_up, dealer, moves, hands)
        if shows and rules.stock_size(state):
            raise BriscolaError(
                "partner_hand is impossible: partners show their cards once the stock is gone"
            )
        self._fill(state, seat)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "View":
        """A `ChiamataView` if the key "variant" says so."""
        fields = as_fields(data, "the view", (), ("variant", "partner_hand", *_KEYS))
        if fields.keys() == set(_CHIAMATA_KEYS):
            raise BriscolaError(
                'the view lacks num_players, trump_exchange, turned_up, or else "variant": "chiamata"'
            )
        if as_variant(fields.pop("variant", CLASSIC)) == CLASSIC:
            return View(**as_fields(fields, "the view", _KEYS, ("partner_hand",)))
        Options(fields.pop("num_players", None), fields.pop("trump_exchange", False), variant=CHIAMATA)
        return ChiamataView(**as_fields(fields, "a view of Chiamata", _CHIAMATA_KEYS))

    def to_dict(self) -> dict[str, Any]:
        return {
            "num_players": self.num_players,
            "trump_exchange": self.trump_exchange,
            "dealer": self.dealer,
            "seat": self.seat,
            "turned_up": ACTION_TEXTS[self.turned_up],
            "hand": texts(self.hand),
            "moves": texts(self.moves),
        } | ({} if self.partner_hand is None else {"partner_hand": texts(self.partner_hand)})

    def describe(self) -> str:
        """All of this view in plain English, with the legal moves. `rules_text` gives the rules."""
        # Here, so that a change of wording compiles no kernel again.
        from briscola_env.game.english.variants import describe

        return describe(self._row, self.seat)

    @property
    def turn(self) -> int | None:
        """The seat on turn, or None once the hand is over."""
        return turn_of(self._row)

    @property
    def legal_actions(self) -> tuple[int, ...]:
        """What this seat may do now: nothing when it is not on turn."""
        row = self._row
        return actions.listed(game_of(row).legal_actions(row)) if row[rules.TURN] == self.seat else ()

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
    def points(self) -> tuple[int, ...]:
        """The points taken by this seat's side, and by the other side."""
        return read.points_for(self._row, self.seat), read.points_against(self._row, self.seat)

    @property
    def unseen(self) -> tuple[int, ...]:
        """The cards whose place this seat does not know."""
        return members(rules.hidden_cards(self._row, self.seat))

    def _checked(self, players: int, longest: int) -> tuple[int, int, list[int]]:
        dealer, seat = (
            as_int(self.dealer, "dealer", 0, players - 1),
            as_int(self.seat, "seat", 0, players - 1),
        )
        entries = as_list(self.moves, "moves", longest)
        with located("moves"):
            return dealer, seat, [parse_action(entry) for entry in entries]

    def _fill(self, state: list[int], seat: int) -> None:
        row = [*state[: rules.HANDS], 0, 0, 0, 0]  # as `rules.copy_view`, but quicker interpreted
        row[rules.HANDS + seat], partner_hand = state[rules.HANDS + seat], None
        if row[rules.PARTNERS_SHOW]:
            rules.copy_view(state, seat, row)
            partner_hand = members(rules.partners_cards(row, seat)) if row[rules.PARTNERS_SHOW] else None
        vars(self).update(
            num_players=row[rules.PLAYERS],
            trump_exchange=bool(row[rules.EXCHANGE]),
            dealer=row[rules.DEALER],
            seat=seat,
            turned_up=row[rules.TURNED_UP],
            hand=members(row[rules.HANDS + seat]),
            moves=tuple(row[rules.MOVES : rules.MOVES + row[rules.NUM_MOVES]]),
            partner_hand=partner_hand,
            _row=row,
        )


@dataclass(frozen=True)
class ChiamataView(View):
    """Its `moves` begin with the auction. There is no stock, and so no card turned up."""

    variant: ClassVar[str] = CHIAMATA

    num_players: int = field(default=chiamata.SEATS, init=False, repr=False)
    trump_exchange: bool = field(default=False, init=False, repr=False)
    turned_up: None = field(default=None, init=False, repr=False)  # type: ignore[assignment]
    partner_hand: None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        dealer, seat, moves = self._checked(chiamata.SEATS, chiamata.LONGEST_HAND)
        hand = parse_cards(self.hand, "hand", chiamata.HAND_SIZE)
        self._fill(possible.chiamata_state(dealer, moves, seat, hand), seat)

    def to_dict(self) -> dict[str, Any]:
        hand, moves = texts(self.hand), texts(self.moves)
        return {"variant": CHIAMATA, "dealer": self.dealer, "seat": self.seat, "hand": hand, "moves": moves}

    @property
    def bid(self) -> int | None:
        """The action of the bid that stands."""
        return None if self._row[chiamata.BID] == PASS else self._row[chiamata.BID]

    @property
    def caller(self) -> int | None:
        """The seat whose bid stands."""
        return None if self.bid is None else self._row[chiamata.CALLER]

    @property
    def passed(self) -> tuple[int, ...]:
        """The seats that are out of the auction."""
        return members(self._row[chiamata.PASSED])

    @property
    def target(self) -> int:
        """The points that the caller and the partner need."""
        return chiamata.target_of(self._row[chiamata.BID])

    @property
    def called_card(self) -> int | None:
        return self._row[chiamata.CALLED] if chiamata.playing(self._row) else None

    @property
    def partner(self) -> int | None:
        """Who was dealt the called card, if this seat knows. It is the caller if the caller is alone."""
        return None if (seat := chiamata.partner(self._row)) == rules.NOBODY else seat

    @property
    def trump(self) -> int | None:  # type: ignore[override]
        """None until it is called."""
        return self._row[rules.TRUMP] if chiamata.playing(self._row) else None

    @property
    def stock_size(self) -> int:
        return 0

    @property
    def points(self) -> tuple[int, ...]:
        """The points taken by each seat."""
        return tuple(self._row[chiamata.POINTS : chiamata.POINTS + chiamata.SEATS])

    @property
    def unseen(self) -> tuple[int, ...]:
        return members(chiamata.unseen_cards(self._row, self.seat))

    def _fill(self, state: list[int], seat: int) -> None:
        row = [*state[: rules.HANDS], 0, 0, 0, 0, 0, *state[chiamata.MOVES : chiamata.VIEW_SIZE]]
        row[rules.HANDS + seat] = state[rules.HANDS + seat]
        vars(self).update(
            dealer=row[rules.DEALER],
            seat=seat,
            hand=members(row[rules.HANDS + seat]),
            moves=tuple(row[chiamata.MOVES : chiamata.MOVES + row[rules.NUM_MOVES]]),
            _row=row,
        )


def view_of(state: list[int], seat: int) -> View:
    """The view of a state, or of a view's row, that the rules made and that needs no check."""
    view = object.__new__(ChiamataView if state[rules.PLAYERS] == chiamata.SEATS else View)
    view._fill(state, seat)
    return view


def as_view(value: object, name: str) -> View:
    if not isinstance(value, View):
        raise WrongTypeError(f"{name} must be a View (see View.from_dict), not {shown(value)}")
    return value


def row_of(view: View) -> list[int]:
    """A view in the layout of its game's rules, with no hand that it may not see."""
    return view._row.copy()


def options_of(view: View) -> Options:
    """As far as a view tells them."""
    return Options(view.num_players, view.trump_exchange, None, view.variant, view.partner_hand is not None)
