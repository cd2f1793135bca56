"""A match of people and computer players, as the browser and the terminal both play it."""

import copy
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, cast

from briscola_env.app.table.scene import Scene
from briscola_env.formats.errors import BriscolaError
from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import NUM_CARDS, texts
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal, to_record
from briscola_env.game.replay import from_record
from briscola_env.game.view import View

PERSON = 0  # the seat of someone who plays alone, and the one in which each of several sees themselves

Answer = TypeVar("Answer")
GameScene = TypeVar("GameScene", bound=Scene)


class Shuffler:
    """Deals from the system's secure randomness, so that no deal says anything of another."""

    def deck(self) -> Sequence[int]:
        return secrets.SystemRandom().sample(range(NUM_CARDS), NUM_CARDS)

    def first_dealer(self, players: int) -> int:
        return secrets.randbelow(players)


class Phase(StrEnum):
    YOUR_TURN = "your_turn"
    FRIEND_TURN = "friend_turn"
    COMPUTER_TURN = "computer_turn"
    TRICK_OVER = "trick_over"
    HAND_OVER = "hand_over"
    MATCH_OVER = "match_over"


@dataclass
class Table(ABC, Generic[GameScene]):
    """A method that is called at the wrong moment raises, and changes nothing.

    What names no seat is of `PERSON`.
    """

    SCENE: ClassVar[type[Scene]]
    RECORD_SUFFIX: ClassVar[str]
    UNDO_LIMIT: ClassVar[str]
    """What changes `_revealed`, in words."""
    LENGTHS: ClassVar[tuple[int, ...]] = ()
    """Those on offer, the default first, if the game's own rules know no match."""

    match: Match
    opponent: str
    partner: str | None
    length: int | None = None
    """One of `LENGTHS`: how many hands are to be played out."""
    earlier: tuple[Match, ...] = ()
    """The finished hands that `match` does not hold."""
    trick_waits: bool = field(default=False, kw_only=True)
    """A finished trick is on the table. `match` has drawn and scored, but nobody has seen it."""
    assisted: frozenset[int] = field(default=frozenset(), kw_only=True)
    """The seats that have had help."""
    people: frozenset[int] = field(default=frozenset({PERSON}), kw_only=True)
    """The seats that the computer does not play."""

    @property
    @abstractmethod
    def deals(self) -> list[Deal]:
        """Every hand so far, the one in play as it stands now."""

    @abstractmethod
    def standing_for(self, seat: int) -> dict[str, Any]:
        """The match's score. In this and the next two, `seat` is seat 0."""

    @abstractmethod
    def details_for(self, seat: int) -> dict[str, Any]:
        """What the seat may do besides playing a card, and the `count` of a hand just scored."""

    @abstractmethod
    def results_for(self, seat: int) -> list[Sequence[int]]:
        """What each scored hand brought."""

    @abstractmethod
    def text_of(self, deals: Sequence[Deal]) -> str:
        """These hands as a file of game records."""

    @property
    @abstractmethod
    def _is_over(self) -> bool:
        """Once a hand is: whether the match is too."""

    @abstractmethod
    def _deal(self, deck: Sequence[int]) -> None: ...

    @abstractmethod
    def _revealed(self, scene: GameScene) -> object:
        """Undo cannot go back over a change in this."""

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.match = self.match.copy()
        return twin

    @property
    def options(self) -> Options:
        return self.match.options

    @property
    def phase(self) -> Phase:
        return self.phase_for(PERSON)

    def phase_for(self, seat: int) -> Phase:
        if self.trick_waits:
            return Phase.TRICK_OVER
        if self.match.hand_over:
            return Phase.MATCH_OVER if self._is_over else Phase.HAND_OVER
        if self.match.turn not in self.people:
            return Phase.COMPUTER_TURN
        return Phase.YOUR_TURN if self.match.turn == seat else Phase.FRIEND_TURN

    @cached_property
    def open_scene(self) -> GameScene:
        """It shows every hand. Each move and gathering carries it on."""
        return self._scenes()[-2 if self.trick_waits else -1]

    @property
    def scene(self) -> GameScene:
        return self.scene_for(PERSON)

    def scene_for(self, seat: int) -> GameScene:
        return self.open_scene.seen_from(seat, self.options)

    def moves_of(self, seat: int) -> tuple[int, ...]:
        """What a person may do now."""
        return self.match.legal_actions if self.phase_for(seat) is Phase.YOUR_TURN else ()

    @property
    def hand_is_scored(self) -> bool:
        return self.match.hand_over and not self.trick_waits

    @property
    def scored_hands(self) -> list[Deal]:
        """The hands that are over, and whose cards are no secret any more."""
        return self.deals if self.hand_is_scored else self.deals[:-1]

    def scored_hands_from(self, seat: int) -> list[Deal]:
        """The same hands, with the table turned so that `seat` is seat 0."""
        players = self.options.num_players
        return [replace(deal, dealer=(deal.dealer - seat) % players) for deal in self.scored_hands]

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    @property
    def question(self) -> tuple[str, View]:
        """On the computer's turn: which agent is to move, and its view."""
        seat = read.turn(self.match.state)
        agent = self.partner if self.partner and seat == rules.partner(PERSON) else self.opponent
        return agent, self.match.view(seat)

    def record(self, seat: int = PERSON) -> str:
        if not self.scored_hands:
            raise BriscolaError("there is no record yet: no hand is finished")
        return self.text_of(self.scored_hands_from(seat))

    def play(self, action: int, seat: int = PERSON) -> None:
        self._require_turn(seat)
        self._move(action)

    def computer_moves(self, act: Callable[[str, View], int]) -> Iterator[None]:
        """Play the computer's seats until the table waits for a person, pausing after each move."""
        while self.phase is Phase.COMPUTER_TURN:
            self._move(act(*self.question))
            yield

    def go_on(self, shuffler: Shuffler) -> None:
        """Gather the finished trick and draw, or deal the next hand."""
        if self.trick_waits:
            self.open_scene, self.trick_waits = self.open_scene.gathered(self.match), False
        elif self.match.hand_over:
            self._deal(shuffler.deck())
            self._show_anew()
        else:
            raise BriscolaError("there is no trick to gather: play a card")

    def undo(self) -> None:
        kept = self._undo_point()
        if kept is None:
            limit = f"it cannot go back over {self.UNDO_LIMIT} or a scored hand"
            raise BriscolaError(f"there is nothing to undo: {limit}")
        self.match = self._match_after(kept)
        self._show_anew()
        self.assisted |= {PERSON}

    def hint(self, ask: Callable[[View], Answer]) -> Answer:
        self._require_turn(PERSON)
        answer = ask(self.match.view(PERSON))
        self.assisted |= {PERSON}
        return answer

    @property
    def played(self) -> list[str]:
        return texts(members(read.played(self.match.state)))

    def played_cards(self, seat: int = PERSON) -> list[str]:
        """What Cards left shows, which is help on that seat's turn."""
        if self.phase_for(seat) is Phase.YOUR_TURN:
            self.assisted |= {seat}
        return self.played

    def _require_turn(self, seat: int) -> None:
        if (phase := self.phase_for(seat)) is not Phase.YOUR_TURN:
            raise BriscolaError(f"it is not your turn: {_WHY_NOT_ON_TURN[phase]}")

    def _move(self, action: int) -> None:
        before = self.open_scene
        self.match.play(action)
        self.open_scene = before.after_move(self.match, action)
        self.trick_waits = self.open_scene.taker is not None

    def _match_after(self, moves: int) -> Match:
        """The match as the rules had it after so many of this hand's moves."""
        *finished, now = self.match.deals
        return from_record(to_record(self.options, [*finished, replace(now, moves=now.moves[:moves])]))

    def _scenes(self) -> list[GameScene]:
        return cast(list[GameScene], list(self.SCENE.all_of(self.options, self.deals[-1])))

    def _show_anew(self) -> None:
        self.open_scene, self.trick_waits = self._scenes()[-1], False

    def _undo_point(self) -> int | None:
        """How many of the hand's moves came before the person's last, if that can be taken back."""
        if self.hand_is_scored:
            return None
        *before_moves, _ = (scene for scene in self._scenes() if scene.taker is None)
        now = self._revealed(self.open_scene)
        own = (
            move
            for move, then in enumerate(before_moves)
            if then.turn == PERSON and self._revealed(then) == now
        )
        return max(own, default=None)


AnyTable: TypeAlias = Table[Any]

_WHY_NOT_ON_TURN = {
    Phase.FRIEND_TURN: "someone else is to play",
    Phase.COMPUTER_TURN: "the computer is to play",
    Phase.TRICK_OVER: "the finished trick is still on the table",
    Phase.HAND_OVER: "the hand is over",
    Phase.MATCH_OVER: "the match is over",
}
