"""A moment of a hand as it lies on the table, ready to be drawn in a page or a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, SUITS
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal
from briscola_env.game.replay import positions

Value = TypeVar("Value")


@dataclass(frozen=True)
class Play:
    seat: int
    card: str


@dataclass(frozen=True)
class Exchange:
    seat: int
    move: str
    gives: str
    takes: str


@dataclass
class Scene:
    """Cards are text, and pairs go by side."""

    dealer: int
    trump: str
    turn: int | None = None
    """None while a finished trick lies on the table, and once the hand is over."""
    hands: list[list[str | None]] = field(default_factory=list)
    """By seat, with None for a card that is face down."""
    stock: int = 0
    face_up: str | None = None
    trick: list[Play] = field(default_factory=list)
    stake: int = 0
    taker: int | None = None
    """Who takes the trick on the table, once it is finished."""
    exchanges: list[Exchange] = field(default_factory=list)
    """Those made before this trick's lead."""
    last_draw: Play | None = None
    """Who drew the face-up card, during the trick that follows."""
    points: tuple[int, int] = (0, 0)
    tricks: list[int] = field(default_factory=lambda: [0, 0])

    def seen_from(self, seat: int) -> Self:
        """With the other hands face down, and the table turned so that `seat` is seat 0."""
        players = len(self.hands)

        def turned(other: int) -> int:
            return (other - seat) % players

        own, *others = self.hands[seat:] + self.hands[:seat]
        face_down: list[list[str | None]] = [[None] * len(hand) for hand in others]
        return replace(
            self,
            dealer=turned(self.dealer),
            turn=None if self.turn is None else turned(self.turn),
            hands=[own, *face_down],
            trick=[Play(turned(play.seat), play.card) for play in self.trick],
            taker=None if self.taker is None else turned(self.taker),
            exchanges=[replace(exchange, seat=turned(exchange.seat)) for exchange in self.exchanges],
            last_draw=self.last_draw and Play(turned(self.last_draw.seat), self.last_draw.card),
            points=ours_first(self.points, seat),
            tricks=list(ours_first(self.tricks, seat)),
        )


def ours_first(by_side: Sequence[Value], seat: int) -> tuple[Value, Value]:
    side = rules.side(seat)
    return by_side[side], by_side[1 - side]


def scene_of(options: Options, deal: Deal, trick_waits: bool = False) -> Scene:
    """The table after a hand's moves so far, with all cards open.

    The rules gather a trick and draw at once. With `trick_waits`, a trick that the last move
    finished is still on the table, and nobody has drawn.
    """
    match = Match(options, deal.deck, deal.dealer)
    scene = Scene(deal.dealer, SUITS[read.trump(match.state)])
    for number, (match, action) in enumerate(positions(options, deal), 1):
        _catch_up(scene, match)
        _put_down(scene, match, action)
        if number == len(deal.moves):
            scene.hands = _hands(match, without=action)
    if trick_waits and len(scene.trick) == options.num_players:
        scene.turn, scene.taker = None, match.turn
    else:
        _catch_up(scene, match)
        scene.hands = _hands(match)
    return scene


def exchange_of(match: Match, action: int) -> Exchange:
    """What an exchange by the seat on turn would swap."""
    gives, takes = rules.card_given(match.state, action), read.face_up(match.state)
    return Exchange(match.turn, ACTION_TEXTS[action], ACTION_TEXTS[gives], ACTION_TEXTS[takes])


def scoring_cards(options: Options, deal: Deal) -> list[list[str]]:
    """The cards worth points that each side took in a finished hand, the dearest first."""
    piles = [0, 0]

    def take(match: Match) -> None:
        side = rules.side(match.turn)
        piles[side] = read.played(match.state) & ~piles[1 - side]

    for match, _ in positions(options, deal):
        if read.trick_size(match.state) == 0:
            take(match)
    take(match)
    ranked = (sorted(members(pile), key=rules.points, reverse=True) for pile in piles)
    return [[ACTION_TEXTS[card] for card in pile if rules.points(card)] for pile in ranked]


def _put_down(scene: Scene, match: Match, action: int) -> None:
    if action >= NUM_CARDS:
        scene.exchanges.append(exchange_of(match, action))
        return
    scene.trick.append(Play(match.turn, ACTION_TEXTS[action]))
    scene.stake += rules.points(action)


def _hands(match: Match, without: int | None = None) -> list[list[str | None]]:
    hands = (members(read.hand(match.state, seat)) for seat in range(match.options.num_players))
    return [[ACTION_TEXTS[card] for card in hand if card != without] for hand in hands]


def _catch_up(scene: Scene, match: Match) -> None:
    if len(scene.trick) == match.options.num_players:
        _gather(scene, match)
    scene.turn = None if match.hand_over else match.turn
    scene.stock = rules.stock_size(match.state)
    scene.face_up = ACTION_TEXTS[read.face_up(match.state)] if scene.stock else None
    scene.points = match.points


def _gather(scene: Scene, match: Match) -> None:
    scene.trick, scene.exchanges, scene.stake, scene.last_draw = [], [], 0, None
    scene.tricks[rules.side(match.turn)] += 1
    if scene.face_up and not rules.stock_size(match.state):
        scene.last_draw = Play(read.face_up_holder(match.state), scene.face_up)
