"""A moment of a hand as it lies on the table, ready to be drawn in a page or a terminal."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, texts
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal

Value = TypeVar("Value")


@dataclass(frozen=True)
class Play:
    seat: int
    card: str


@dataclass(frozen=True, kw_only=True)
class Scene(ABC):
    """What the games have in common. Cards are text."""

    dealer: int
    turn: int | None = None
    """None while a finished trick lies on the table, and once the hand is over."""
    hands: list[list[str | None]] = field(default_factory=list)
    """By seat, with None for a card that is face down."""
    trick: list[Play] = field(default_factory=list)
    stake: int = 0
    taker: int | None = None
    """Who takes the trick on the table, once it is finished."""

    @classmethod
    def all_of(cls, options: Options, deal: Deal) -> Iterator[Self]:
        """A hand step by step, with all cards open: the deal, each move, and each trick's gathering."""
        match = Match(options, deal.deck, deal.dealer)
        yield (scene := cls(dealer=deal.dealer)._as_it_stands(match))
        for action in deal.moves:
            match.play(action)
            yield (scene := scene.after_move(match, action))
            if scene.taker is not None:
                yield (scene := scene.gathered(match))

    def after_move(self, match: Match, action: int) -> Self:
        """The next scene, once `match` has played the action.

        The rules gather a trick at once, but a finished one stays in the scene until it is `gathered`.
        """
        assert self.turn is not None
        move, state = ACTION_TEXTS[action], match.state
        if action >= NUM_CARDS:
            return self._noted(self.turn, move, match)._as_it_stands(match)
        trick, stake = [*self.trick, Play(self.turn, move)], self.stake + rules.points(action)
        hands = [[card for card in hand if card != move] for hand in self.hands]
        turn, taker = (read.turn(state), None) if read.trick_size(state) else (None, read.last_taker(state))
        return replace(self, trick=trick, stake=stake, hands=hands, turn=turn, taker=taker)

    def gathered(self, match: Match) -> Self:
        """The scene after one with a finished trick."""
        return replace(self, trick=[], stake=0, taker=None)._as_it_stands(match)

    def seen_from(self, seat: int, options: Options) -> Self:
        """With the hands that `seat` may not see face down, and the table turned so that it is seat 0."""
        players, is_open = options.num_players, self._open_to(seat, options)
        hands = [[card if own in is_open else None for card in hand] for own, hand in enumerate(self.hands)]
        return replace(
            self,
            dealer=(self.dealer - seat) % players,
            turn=turned(self.turn, seat, players),
            hands=own_first(hands, seat),
            trick=[Play((play.seat - seat) % players, play.card) for play in self.trick],
            taker=turned(self.taker, seat, players),
        )

    def _open_to(self, seat: int, options: Options) -> Collection[int]:
        return {seat}

    @abstractmethod
    def _noted(self, seat: int, move: str, match: Match) -> Self:
        """With a note of a move that is no card."""

    def _as_it_stands(self, match: Match) -> Self:
        """With all that the rules can tell."""
        hands = (read.hand(match.state, seat) for seat in range(match.options.num_players))
        return replace(self, turn=match.turn, hands=[[*texts(members(hand))] for hand in hands])


def turned(other: int | None, seat: int, players: int) -> int | None:
    """Another seat's number at a table that is turned so that `seat` is seat 0."""
    return None if other is None else (other - seat) % players


def own_first(by_seat: Sequence[Value], seat: int) -> list[Value]:
    return [*by_seat[seat:], *by_seat[:seat]]
