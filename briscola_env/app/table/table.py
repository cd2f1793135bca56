"""A person's match against the computer, as the browser and the terminal both play it."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from briscola_env.agents.search.expert import Analysis
from briscola_env.app.advice import Analyse
from briscola_env.app.table.scene import Exchange, Scene, exchange_of, scene_of
from briscola_env.formats.errors import BriscolaError
from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import NUM_CARDS, texts
from briscola_env.game.match import Deal, Match
from briscola_env.game.options import Options
from briscola_env.game.record import from_record, replay_deal, to_record
from briscola_env.game.view import View

PERSON = 0  # the person's seat, and so also their side


class Shuffler:
    """Deals from the system's secure randomness, so that no deal says anything of another."""

    def deck(self) -> Sequence[int]:
        return secrets.SystemRandom().sample(range(NUM_CARDS), NUM_CARDS)

    def first_dealer(self, players: int) -> int:
        return secrets.randbelow(players)


class Phase(StrEnum):
    YOUR_TURN = "your_turn"
    COMPUTER_TURN = "computer_turn"
    TRICK_OVER = "trick_over"
    HAND_OVER = "hand_over"
    MATCH_OVER = "match_over"


@dataclass
class Table:
    """A method that is called at the wrong moment raises, and changes nothing."""

    match: Match
    opponent: str
    partner: str | None
    trick_waits: bool = field(default=False, kw_only=True)
    """A finished trick is on the table. `match` has drawn and scored, but the person has not seen it."""
    assisted: bool = field(default=False, kw_only=True)

    @classmethod
    def begin(cls, options: Options, opponent: str, partner: str, shuffler: Shuffler) -> Self:
        match = Match(options, shuffler.deck(), shuffler.first_dealer(options.num_players))
        return cls(match, opponent, partner if options.num_players == 4 else None)

    @property
    def options(self) -> Options:
        return self.match.options

    @property
    def phase(self) -> Phase:
        if self.trick_waits:
            return Phase.TRICK_OVER
        if self.match.hand_over:
            return Phase.MATCH_OVER if self.match.over else Phase.HAND_OVER
        return Phase.YOUR_TURN if self.match.turn == PERSON else Phase.COMPUTER_TURN

    @property
    def scene(self) -> Scene:
        return scene_of(self.options, self.match.deals[-1], self.trick_waits).seen_from(PERSON)

    @property
    def hand_is_scored(self) -> bool:
        return self.match.hand_over and not self.trick_waits

    @property
    def scored_hands(self) -> list[Deal]:
        """The hands that are over, and whose cards are no secret any more."""
        return self.match.deals if self.hand_is_scored else self.match.deals[:-1]

    @property
    def wins(self) -> tuple[int, int]:
        """Hands won, by side. A hand counts once its last trick is gathered."""
        ours, theirs = self.match.wins
        if self.trick_waits and self.match.hand_over:
            lead = rules.lead(self.match.state)
            return ours - (lead > 0), theirs - (lead < 0)
        return ours, theirs

    @property
    def wins_needed(self) -> int:
        return read.wins_needed(self.match.state)

    @property
    def exchanges(self) -> list[Exchange]:
        """The trump exchanges open to the person now."""
        legal = self.match.view(PERSON).legal_actions if self.phase is Phase.YOUR_TURN else ()
        return [exchange_of(self.match, action) for action in legal if action >= NUM_CARDS]

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    def agent_at(self, seat: int) -> str:
        return self.partner if self.partner and seat % 2 == PERSON else self.opponent

    def record(self) -> dict[str, Any]:
        if not self.scored_hands:
            raise BriscolaError("there is no record yet: no hand is finished")
        return to_record(self.options, self.scored_hands)

    def play(self, action: int) -> None:
        self._require_turn()
        self._move(action)

    def computer_moves(self, act: Callable[[str, View], int]) -> Iterator[None]:
        """Play the computer's seats until the table waits for the person, pausing after each move."""
        while self.phase is Phase.COMPUTER_TURN:
            self._move(act(self.agent_at(self.match.turn), self.match.view(self.match.turn)))
            yield

    def go_on(self, shuffler: Shuffler) -> None:
        """Gather the finished trick and draw, or deal the next hand."""
        if self.trick_waits:
            self.trick_waits = False
        elif self.match.hand_over:
            self.match.deal(shuffler.deck())
        else:
            raise BriscolaError("there is no trick to gather: play a card")

    def undo(self) -> None:
        kept = self._undo_point()
        if kept is None:
            raise BriscolaError("there is nothing to undo: it cannot go back over a draw or a scored hand")
        *earlier, last = self.match.deals
        rewound = replace(last, moves=last.moves[:kept])
        self.match = from_record(to_record(self.options, [*earlier, rewound]))
        self.trick_waits = False
        self.assisted = True

    def hint(self, analyse: Analyse) -> Analysis:
        self._require_turn()
        analysis = analyse(self.match.view(PERSON))
        self.assisted = True
        return analysis

    def played_cards(self) -> list[str]:
        """What Cards left shows."""
        self.assisted |= self.phase is Phase.YOUR_TURN
        return texts(members(read.played(self.match.state)))

    def _require_turn(self) -> None:
        if self.phase is not Phase.YOUR_TURN:
            raise BriscolaError(f"it is not your turn: {_WHY_NOT_ON_TURN[self.phase]}")

    def _move(self, action: int) -> None:
        tricks = read.tricks(self.match.state)
        self.match.play(action)
        self.trick_waits = read.tricks(self.match.state) > tricks

    def _undo_point(self) -> int | None:
        """How many of the hand's moves came before the person's last, if that can be taken back."""
        if self.hand_is_scored:
            return None
        views = [view for view, _ in replay_deal(self.options, self.match.deals[-1])]
        own = [view for view in views if view.seat == PERSON]
        if not own:
            return None
        stock_seen = views[-1].stock_size if self.trick_waits else rules.stock_size(self.match.state)
        return len(own[-1].moves) if own[-1].stock_size == stock_seen else None


_WHY_NOT_ON_TURN = {
    Phase.COMPUTER_TURN: "the computer is to play",
    Phase.TRICK_OVER: "the finished trick is still on the table",
    Phase.HAND_OVER: "the hand is over",
    Phase.MATCH_OVER: "the match is over",
}
