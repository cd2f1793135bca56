"""A moment of a hand as it lies on the table, ready to be drawn in a page or a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, SUITS, texts
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal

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


@dataclass(frozen=True)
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

    def seen_from(self, seat: int, partners_show: bool) -> Self:
        """With the hands that `seat` may not see face down, and the table turned so that it is seat 0."""
        players = len(self.hands)

        def turned(other: int) -> int:
            return (other - seat) % players

        is_open = {seat, rules.partner(seat)} if partners_show and not self.stock else {seat}
        hands = [
            [card if other in is_open else None for card in hand] for other, hand in enumerate(self.hands)
        ]
        return replace(
            self,
            dealer=turned(self.dealer),
            turn=None if self.turn is None else turned(self.turn),
            hands=hands[seat:] + hands[:seat],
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


def scenes_of(options: Options, deal: Deal) -> Iterator[Scene]:
    """A hand step by step, with all cards open: the deal, each move, and each trick's gathering."""
    match = Match(options, deal.deck, deal.dealer)
    yield (scene := _as_it_stands(Scene(deal.dealer, SUITS[read.trump(match.state)]), match))
    for action in deal.moves:
        match.play(action)
        yield (scene := after_move(scene, match, action))
        if scene.taker is not None:
            yield (scene := gathered(scene, match))


def after_move(scene: Scene, match: Match, action: int) -> Scene:
    """The next scene, once `match` has played the action.

    The rules gather a trick and draw at once, but a finished trick stays in the scene until it is `gathered`.
    """
    assert scene.turn is not None
    move, state = ACTION_TEXTS[action], match.state
    if action >= NUM_CARDS:
        assert scene.face_up
        exchange = Exchange(scene.turn, move, ACTION_TEXTS[read.face_up(state)], scene.face_up)
        return _as_it_stands(replace(scene, exchanges=[*scene.exchanges, exchange]), match)
    trick, stake = [*scene.trick, Play(scene.turn, move)], scene.stake + rules.points(action)
    hands = [[card for card in hand if card != move] for hand in scene.hands]
    turn, taker = (read.turn(state), None) if read.trick_size(state) else (None, read.last_taker(state))
    return replace(scene, trick=trick, stake=stake, hands=hands, turn=turn, taker=taker)


def gathered(scene: Scene, match: Match) -> Scene:
    """The scene after one with a finished trick."""
    tricks, last_draw = scene.tricks.copy(), None
    tricks[rules.side(read.last_taker(match.state))] += 1
    if scene.face_up and not rules.stock_size(match.state):
        last_draw = Play(read.face_up_holder(match.state), scene.face_up)
    return _as_it_stands(Scene(scene.dealer, scene.trump, last_draw=last_draw, tricks=tricks), match)


def exchange_of(match: Match, action: int) -> Exchange:
    """What an exchange by the seat on turn would swap."""
    gives, takes = rules.card_given(match.state, action), read.face_up(match.state)
    return Exchange(read.turn(match.state), ACTION_TEXTS[action], ACTION_TEXTS[gives], ACTION_TEXTS[takes])


def scoring_cards(options: Options, deal: Deal) -> list[list[str]]:
    """The cards worth points that each side took in a finished hand, the dearest first."""
    piles, match = [0, 0], Match(options, deal.deck, deal.dealer)
    for action in deal.moves:
        match.play(action)
        if read.trick_size(match.state) == 0:
            side = rules.side(read.last_taker(match.state))
            piles[side] = read.played(match.state) & ~piles[1 - side]
    ranked = (sorted(members(pile), key=rules.points, reverse=True) for pile in piles)
    return [[ACTION_TEXTS[card] for card in pile if rules.points(card)] for pile in ranked]


def _as_it_stands(scene: Scene, match: Match) -> Scene:
    """With the hands, the stock, the points and the turn that the rules have."""
    state, stock = match.state, rules.stock_size(match.state)
    return replace(
        scene,
        turn=None if match.hand_over else read.turn(state),
        hands=[[*texts(members(read.hand(state, seat)))] for seat in range(match.options.num_players)],
        stock=stock,
        face_up=ACTION_TEXTS[read.face_up(state)] if stock else None,
        points=match.points,
    )
