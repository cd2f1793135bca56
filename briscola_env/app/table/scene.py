"""A moment of a hand as it lies on the table, ready to be drawn in a page or a terminal."""

from dataclasses import dataclass, field, replace
from typing import Self

from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, SUITS
from briscola_env.game.match import Deal, Match
from briscola_env.game.options import Options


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
        hands = [
            [card if holder == seat else None for card in hand] for holder, hand in enumerate(self.hands)
        ]
        return replace(self, hands=hands)


def scene_of(options: Options, deal: Deal, trick_waits: bool = False) -> Scene:
    """The table after a hand's moves so far, with all cards open.

    The rules gather a trick and draw at once. With `trick_waits`, a trick that the last move
    finished is still on the table, and nobody has drawn.
    """
    match = Match(options, deal.deck, deal.dealer)
    scene = Scene(deal.dealer, SUITS[read.trump(match.state)])
    _lay_out(scene, match)
    for number, action in enumerate(deal.moves, 1):
        _put_down(scene, match, action)
        match.play(action)
        if len(scene.trick) == options.num_players:
            if trick_waits and number == len(deal.moves):
                scene.turn, scene.taker = None, match.turn
                break
            _gather(scene, match)
        _lay_out(scene, match)
    return scene


def exchange_of(match: Match, action: int) -> Exchange:
    """What an exchange by the seat on turn would swap."""
    gives, takes = rules.card_given(match.state, action), read.face_up(match.state)
    return Exchange(match.turn, ACTION_TEXTS[action], ACTION_TEXTS[gives], ACTION_TEXTS[takes])


def scoring_cards(options: Options, deal: Deal) -> list[list[str]]:
    """The cards worth points that each side took, the dearest first."""
    match = Match(options, deal.deck, deal.dealer)
    piles = [0, 0]
    for action in deal.moves:
        match.play(action)
        if read.trick_size(match.state) == 0:
            piles[match.turn % 2] = read.played(match.state) & ~piles[1 - match.turn % 2]
    ranked = (sorted(members(pile), key=rules.points, reverse=True) for pile in piles)
    return [[ACTION_TEXTS[card] for card in pile if rules.points(card)] for pile in ranked]


def _put_down(scene: Scene, match: Match, action: int) -> None:
    if action >= NUM_CARDS:
        scene.exchanges.append(exchange_of(match, action))
        return
    scene.hands[match.turn].remove(ACTION_TEXTS[action])
    scene.trick.append(Play(match.turn, ACTION_TEXTS[action]))
    scene.stake += rules.points(action)


def _gather(scene: Scene, match: Match) -> None:
    scene.trick, scene.exchanges, scene.stake, scene.last_draw = [], [], 0, None
    scene.tricks[match.turn % 2] += 1
    if scene.face_up and not rules.stock_size(match.state):
        scene.last_draw = Play(read.face_up_holder(match.state), scene.face_up)


def _lay_out(scene: Scene, match: Match) -> None:
    held = match.state[rules.HANDS : rules.HANDS + match.options.num_players]
    scene.hands = [[ACTION_TEXTS[card] for card in members(hand)] for hand in held]
    scene.turn = None if match.hand_over else match.turn
    scene.stock = rules.stock_size(match.state)
    scene.face_up = ACTION_TEXTS[read.face_up(match.state)] if scene.stock else None
    scene.points = match.points
