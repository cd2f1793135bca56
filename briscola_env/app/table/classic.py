"""The classic game at a table: two sides, a stock, and a match of hands won."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from briscola_env.app.table.scene import Play, Scene, Value
from briscola_env.app.table.table import PERSON, Table
from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, SUITS
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal, to_record
from briscola_env.game.replay import positions


@dataclass(frozen=True)
class Exchange:
    seat: int
    move: str
    gives: str
    takes: str


@dataclass(frozen=True, kw_only=True)
class ClassicScene(Scene):
    """Pairs go by side."""

    trump: str = ""
    stock: int = 0
    face_up: str | None = None
    exchanges: list[Exchange] = field(default_factory=list)
    """Those made before this trick's lead."""
    last_draw: Play | None = None
    """Who drew the face-up card, during the trick that follows."""
    points: tuple[int, int] = (0, 0)
    tricks: list[int] = field(default_factory=lambda: [0, 0])

    def gathered(self, match: Match) -> Self:
        tricks, last_draw = self.tricks.copy(), None
        tricks[rules.side(read.last_taker(match.state))] += 1
        if self.face_up and not rules.stock_size(match.state):
            last_draw = Play(read.face_up_holder(match.state), self.face_up)
        return replace(super().gathered(match), exchanges=[], last_draw=last_draw, tricks=tricks)

    def seen_from(self, seat: int, options: Options) -> Self:
        players, drawn = options.num_players, self.last_draw
        return replace(
            super().seen_from(seat, options),
            exchanges=[replace(swap, seat=(swap.seat - seat) % players) for swap in self.exchanges],
            last_draw=drawn and Play((drawn.seat - seat) % players, drawn.card),
            points=ours_first(self.points, seat),
            tricks=list(ours_first(self.tricks, seat)),
        )

    def _open_to(self, seat: int, options: Options) -> Collection[int]:
        return {seat, rules.partner(seat)} if options.partners_show and not self.stock else {seat}

    def _noted(self, seat: int, move: str, match: Match) -> Self:
        assert self.face_up
        exchange = Exchange(seat, move, ACTION_TEXTS[read.face_up(match.state)], self.face_up)
        return replace(self, exchanges=[*self.exchanges, exchange])

    def _as_it_stands(self, match: Match) -> Self:
        state, stock = match.state, rules.stock_size(match.state)
        return replace(
            super()._as_it_stands(match),
            trump=SUITS[read.trump(state)],
            stock=stock,
            face_up=ACTION_TEXTS[read.face_up(state)] if stock else None,
            points=match.points,
        )


class ClassicTable(Table[ClassicScene]):
    SCENE = ClassicScene
    RECORD_SUFFIX = ".json"
    UNDO_LIMIT = "a draw"

    @property
    def deals(self) -> list[Deal]:
        return self.match.deals

    @property
    def wins(self) -> tuple[int, int]:
        """Hands won, by side. A hand counts once its last trick is gathered."""
        is_unseen = self.trick_waits and self.match.hand_over
        return (self._match_after(0) if is_unseen else self.match).wins

    @property
    def exchanges(self) -> list[Exchange]:
        return self.exchanges_for(PERSON)

    def exchanges_for(self, seat: int) -> list[Exchange]:
        """The trump exchanges open to a person now, who is seat 0 in them."""
        state = self.match.state
        swaps = (
            (action, rules.card_given(state, action)) for action in self.moves_of(seat) if action >= NUM_CARDS
        )
        takes = ACTION_TEXTS[read.face_up(state)]
        return [Exchange(PERSON, ACTION_TEXTS[action], ACTION_TEXTS[gives], takes) for action, gives in swaps]

    def standing_for(self, seat: int) -> dict[str, Any]:
        return {"wins": ours_first(self.wins, seat)}

    def details_for(self, seat: int) -> dict[str, Any]:
        count = scoring_cards(self.options, self.deals[-1]) if self.hand_is_scored else None
        return {
            "wins_needed": read.wins_needed(self.match.state),
            "exchanges": self.exchanges_for(seat),
            "count": count and ours_first(count, seat),
        }

    def results_for(self, seat: int) -> list[Sequence[int]]:
        finished = ([*positions(self.options, deal)][-1][0] for deal in self.scored_hands)
        return [ours_first(match.points, seat) for match in finished]

    def text_of(self, deals: Sequence[Deal]) -> str:
        return json.dumps(to_record(self.options, deals), separators=(",", ":"))

    @property
    def _is_over(self) -> bool:
        return self.match.over

    def _deal(self, deck: Sequence[int]) -> None:
        self.match.deal(deck)

    def _revealed(self, scene: ClassicScene) -> object:
        return scene.stock


def ours_first(by_side: Sequence[Value], seat: int) -> tuple[Value, Value]:
    side = rules.side(seat)
    return by_side[side], by_side[1 - side]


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
