"""A match of people and computer players, as the browser and the terminal both play it."""

import copy
import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self, TypeVar

from briscola_env.app.table.scene import Exchange, Scene, after_move, exchange_of, gathered, scenes_of
from briscola_env.formats.errors import BriscolaError
from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import NUM_CARDS, texts
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal, to_record
from briscola_env.game.replay import positions
from briscola_env.game.view import View

PERSON = 0  # the seat of someone who plays alone, and the one in which each of several sees themselves

Answer = TypeVar("Answer")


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
class Table:
    """A method that is called at the wrong moment raises, and changes nothing.

    What names no seat is of `PERSON`.
    """

    match: Match
    opponent: str
    partner: str | None
    trick_waits: bool = field(default=False, kw_only=True)
    """A finished trick is on the table. `match` has drawn and scored, but nobody has seen it."""
    assisted: frozenset[int] = field(default=frozenset(), kw_only=True)
    """The seats that have had help."""
    people: frozenset[int] = field(default=frozenset({PERSON}), kw_only=True)
    """The seats that the computer does not play."""

    @classmethod
    def begin(cls, options: Options, opponent: str, partner: str, shuffler: Shuffler) -> Self:
        match = Match(options, shuffler.deck(), shuffler.first_dealer(options.num_players))
        return cls(match, opponent, partner if options.num_players == 4 else None)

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
            return Phase.MATCH_OVER if self.match.over else Phase.HAND_OVER
        if self.match.turn not in self.people:
            return Phase.COMPUTER_TURN
        return Phase.YOUR_TURN if self.match.turn == seat else Phase.FRIEND_TURN

    @cached_property
    def open_scene(self) -> Scene:
        """It shows every hand. Each move and gathering carries it on."""
        scenes = list(scenes_of(self.options, self.match.deals[-1]))
        return scenes[-2 if self.trick_waits else -1]

    @property
    def scene(self) -> Scene:
        return self.scene_for(PERSON)

    def scene_for(self, seat: int) -> Scene:
        return self.open_scene.seen_from(seat, self.options.partners_show)

    @property
    def hand_is_scored(self) -> bool:
        return self.match.hand_over and not self.trick_waits

    @property
    def scored_hands(self) -> list[Deal]:
        """The hands that are over, and whose cards are no secret any more."""
        return self.match.deals if self.hand_is_scored else self.match.deals[:-1]

    def scored_hands_from(self, seat: int) -> list[Deal]:
        """The same hands, with the table turned so that `seat` is seat 0."""
        players = self.options.num_players
        return [replace(deal, dealer=(deal.dealer - seat) % players) for deal in self.scored_hands]

    @property
    def wins(self) -> tuple[int, int]:
        """Hands won, by side. A hand counts once its last trick is gathered."""
        is_unseen = self.trick_waits and self.match.hand_over
        return (self.match.rewound(0) if is_unseen else self.match).wins

    @property
    def wins_needed(self) -> int:
        return read.wins_needed(self.match.state)

    @property
    def exchanges(self) -> list[Exchange]:
        return self.exchanges_for(PERSON)

    def exchanges_for(self, seat: int) -> list[Exchange]:
        """The trump exchanges open to a person now, who is seat 0 in them."""
        legal = self.match.legal_actions if self.phase_for(seat) is Phase.YOUR_TURN else ()
        exchanges = (exchange_of(self.match, action) for action in legal if action >= NUM_CARDS)
        return [replace(exchange, seat=PERSON) for exchange in exchanges]

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    def agent_at(self, seat: int) -> str:
        return self.partner if self.partner and rules.side(seat) == rules.side(PERSON) else self.opponent

    def record(self, seat: int = PERSON) -> dict[str, Any]:
        if not self.scored_hands:
            raise BriscolaError("there is no record yet: no hand is finished")
        return to_record(self.options, self.scored_hands_from(seat))

    def play(self, action: int, seat: int = PERSON) -> None:
        self._require_turn(seat)
        self._move(action)

    def computer_moves(self, act: Callable[[str, View], int]) -> Iterator[None]:
        """Play the computer's seats until the table waits for a person, pausing after each move."""
        while self.phase is Phase.COMPUTER_TURN:
            seat = read.turn(self.match.state)
            self._move(act(self.agent_at(seat), self.match.view(seat)))
            yield

    def go_on(self, shuffler: Shuffler) -> None:
        """Gather the finished trick and draw, or deal the next hand."""
        if self.trick_waits:
            self.open_scene, self.trick_waits = gathered(self.open_scene, self.match), False
        elif self.match.hand_over:
            self.match.deal(shuffler.deck())
            self._show_anew()
        else:
            raise BriscolaError("there is no trick to gather: play a card")

    def undo(self) -> None:
        kept = self._undo_point()
        if kept is None:
            raise BriscolaError("there is nothing to undo: it cannot go back over a draw or a scored hand")
        self.match = self.match.rewound(kept)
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
        self.open_scene = after_move(before, self.match, action)
        self.trick_waits = self.open_scene.taker is not None

    def _show_anew(self) -> None:
        *_, self.open_scene = scenes_of(self.options, self.match.deals[-1])
        self.trick_waits = False

    def _undo_point(self) -> int | None:
        """How many of the hand's moves came before the person's last, if that can be taken back."""
        if self.hand_is_scored:
            return None
        point = stock_then = stock_before_last_move = None
        for number, (match, _) in enumerate(positions(self.options, self.match.deals[-1])):
            stock_before_last_move = rules.stock_size(match.state)
            if match.turn == PERSON:
                point, stock_then = number, stock_before_last_move
        stock_seen = stock_before_last_move if self.trick_waits else rules.stock_size(self.match.state)
        return point if stock_then == stock_seen else None


_WHY_NOT_ON_TURN = {
    Phase.FRIEND_TURN: "someone else is to play",
    Phase.COMPUTER_TURN: "the computer is to play",
    Phase.TRICK_OVER: "the finished trick is still on the table",
    Phase.HAND_OVER: "the hand is over",
    Phase.MATCH_OVER: "the match is over",
}
