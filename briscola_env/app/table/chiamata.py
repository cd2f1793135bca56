"""Chiamata at a table. To the rules each deal is a game, so the run of hands and its score sheet are here."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from briscola_env.app.table.scene import Scene, own_first, turned
from briscola_env.app.table.table import Table
from briscola_env.formats.errors import BriscolaError
from briscola_env.game import chiamata, read
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, TOTAL_POINTS, texts
from briscola_env.game.chiamata import SEATS
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal, to_record


@dataclass(frozen=True)
class Bid:
    seat: int
    move: str
    """A bid, or a pass."""


@dataclass(frozen=True, kw_only=True)
class ChiamataScene(Scene):
    """All but the hands is public, and goes by seat, since the sides are a secret."""

    auction: list[Bid] = field(default_factory=list)
    caller: int | None = None
    """Whose bid stands."""
    target: int | None = None
    multiplier: int = 1
    called: str | None = None
    partner: int | None = None
    """Who has played the called card."""
    points: list[int] = field(default_factory=list)
    tricks: list[int] = field(default_factory=lambda: [0] * SEATS)

    def after_move(self, match: Match, action: int) -> Self:
        scene = super().after_move(match, action)
        return replace(scene, partner=self.turn) if ACTION_TEXTS[action] == self.called else scene

    def gathered(self, match: Match) -> Self:
        tricks = [count + (seat == self.taker) for seat, count in enumerate(self.tricks)]
        return replace(super().gathered(match), tricks=tricks)

    def seen_from(self, seat: int, options: Options) -> Self:
        return replace(
            super().seen_from(seat, options),
            auction=[Bid((bid.seat - seat) % SEATS, bid.move) for bid in self.auction],
            caller=turned(self.caller, seat, SEATS),
            partner=turned(self.partner, seat, SEATS),
            points=own_first(self.points, seat),
            tricks=own_first(self.tricks, seat),
        )

    def _noted(self, seat: int, move: str, match: Match) -> Self:
        if chiamata.playing(match.state):
            return replace(self, called=ACTION_TEXTS[chiamata.called_card(match.state)])
        scene = replace(self, auction=[*self.auction, Bid(seat, move)])
        if move == "pass":
            return scene
        bid = chiamata.bid(match.state)
        return replace(
            scene, caller=seat, target=chiamata.target_of(bid), multiplier=chiamata.multiplier_of(bid)
        )

    def _as_it_stands(self, match: Match) -> Self:
        points = [chiamata.points_for(match.state, seat) for seat in range(SEATS)]
        return replace(super()._as_it_stands(match), points=points)


@dataclass(frozen=True)
class Contract:
    """How a hand that was played out went."""

    caller: int
    partner: int
    """The caller, if they were alone."""
    called: str
    target: int
    taken: int
    """The points of the caller and the partner."""
    multiplier: int
    is_sweep: bool
    """One side took every point, which doubles the game points again."""


@dataclass(frozen=True)
class Score:
    """A line of the score sheet."""

    game_points: list[int]
    contract: Contract | None
    """None for a hand that was thrown in."""

    @classmethod
    def of(cls, finished: Match, seat: int) -> Self:
        """With the table turned so that `seat` is seat 0."""
        state, game_points = finished.state, own_first(finished.returns, seat)
        if chiamata.thrown_in(state):
            return cls(game_points, None)
        bid, partner = chiamata.bid(state), chiamata.partner(state)
        taken = chiamata.callers_points(state, partner)
        contract = Contract(
            caller=(chiamata.caller(state) - seat) % SEATS,
            partner=(partner - seat) % SEATS,
            called=ACTION_TEXTS[chiamata.called_card(state)],
            target=chiamata.target_of(bid),
            taken=taken,
            multiplier=chiamata.multiplier_of(bid),
            is_sweep=taken in (0, TOTAL_POINTS),
        )
        return cls(game_points, contract)


class ChiamataTable(Table[ChiamataScene]):
    SCENE = ChiamataScene
    RECORD_SUFFIX = ".jsonl"
    UNDO_LIMIT = "the called card's fall"
    LENGTHS = (5, 1, 10)

    @property
    def deals(self) -> list[Deal]:
        return [match.deals[0] for match in (*self.earlier, self.match)]

    def sheet_for(self, seat: int) -> list[Score]:
        scored = (*self.earlier, self.match) if self.hand_is_scored else self.earlier
        return [Score.of(match, seat) for match in scored]

    def standing_for(self, seat: int) -> dict[str, Any]:
        sheet = self.sheet_for(seat)
        return {"hands": self.length, "sheet": sheet, "totals": totals_of(sheet)}

    def details_for(self, seat: int) -> dict[str, Any]:
        return {
            "choices": texts([action for action in self.moves_of(seat) if action >= NUM_CARDS]),
            "count": Score.of(self.match, seat) if self.hand_is_scored else None,
        }

    def results_for(self, seat: int) -> list[Sequence[int]]:
        return [score.game_points for score in self.sheet_for(seat)]

    def text_of(self, deals: Sequence[Deal]) -> str:
        """A record of Chiamata holds one deal, so there is one a line, as in the arena's files."""
        return "".join(
            json.dumps(to_record(self.options, [deal]), separators=(",", ":")) + "\n" for deal in deals
        )

    @property
    def _is_over(self) -> bool:
        played = sum(not chiamata.thrown_in(match.state) for match in (*self.earlier, self.match))
        return played == self.length

    def _deal(self, deck: Sequence[int]) -> None:
        if self._is_over:
            raise BriscolaError("the game is over")
        dealer = chiamata.seat_after(read.dealer(self.match.state), 1)
        self.earlier, self.match = (*self.earlier, self.match), Match(self.options, deck, dealer)

    def _revealed(self, scene: ChiamataScene) -> object:
        return scene.partner


def totals_of(sheet: Sequence[Score]) -> list[int]:
    return [sum(score.game_points[seat] for score in sheet) for seat in range(SEATS)]
