"""The table in a terminal: what both games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from rich.columns import Columns
from rich.markup import escape
from rich.table import Table

from briscola_env.agents import load
from briscola_env.agents.registry import check_table_size
from briscola_env.app.advice import load_coach
from briscola_env.app.coach.coach import Coach, is_lost
from briscola_env.app.description import Description
from briscola_env.app.table.scene import Play
from briscola_env.app.table.table import PERSON, AnyTable, Phase, Shuffler
from briscola_env.app.terminal import help
from briscola_env.app.terminal.printing import Printer
from briscola_env.engine.asking import Seats
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.files import write_atomically
from briscola_env.formats.inputs import shown
from briscola_env.game.cards import ACTION_TEXTS, RANKS, SUITS, parse_action
from briscola_env.game.view import View

GameTable = TypeVar("GameTable", bound=AnyTable)

_PROMPTS = {
    Phase.YOUR_TURN: "Your move",
    Phase.TRICK_OVER: "Enter to go on",
    Phase.HAND_OVER: "Enter for the next hand, or review",
    Phase.MATCH_OVER: "Enter to leave, or review",
}
_SHORT_COMMANDS = {
    "h": "hint",
    "u": "undo",
    "c": "cards",
    "cards left": "cards",
    "r": "review",
    "q": "quit",
    "?": "help",
}


class Terminal(ABC, Generic[GameTable]):
    COMMANDS: ClassVar[str]
    TIPS: ClassVar[str]

    def __init__(
        self,
        game: Description,
        table: GameTable,
        printer: Printer,
        shuffler: Shuffler,
        *,
        points: bool = True,
        wait: bool = True,
        record: Path | None = None,
    ) -> None:
        self._game, self._table = game, table
        seated = filter(None, (table.opponent, table.partner))
        self._seats = {spec: _seats_of(spec, table.options.num_players) for spec in seated}
        if record:
            _require_new_file(record)
        self._out = printer
        self._shuffler = shuffler
        self._shows_points = points
        self._waits = wait
        self._record = record

    def run(self) -> None:
        table, out = self._table, self._out
        out.say(escape(f"{self._title()}. Type help for the commands."))
        self._show_deal()
        while True:
            for _ in table.computer_moves(self._act):
                self._show_last_move()
                self._score()
            if table.phase is Phase.TRICK_OVER and not self._waits:
                self._go_on()
                continue
            if table.phase is Phase.YOUR_TURN:
                self._show_choices()
            if not self._converse():
                break
        if self._record and table.scored_hands:
            out.say(escape(f"The game record is in {self._record}."))

    @abstractmethod
    def _title(self) -> str: ...

    @abstractmethod
    def _show_trick(self) -> None:
        """How things stand, when a trick begins and after an undo."""

    @abstractmethod
    def _show_last_move(self) -> None: ...

    @abstractmethod
    def _show_choices(self) -> None: ...

    @abstractmethod
    def _show_advice(self, advice: dict[str, Any]) -> None: ...

    @abstractmethod
    def _show_count(self) -> None: ...

    def _converse(self) -> bool:
        """Answer the person until the game moves on. False if they leave."""
        game = self._game
        answers: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "cards": self._show_cards_left,
            "review": lambda: game.print_review(self._out, len(self._table.scored_hands), self._review()),
            "replay": lambda: game.print_replay(self._out, self._review()),
            "help": lambda: self._out.say(self.COMMANDS),
            "rules": lambda: self._out.say(help.rules(self._table.options, self.TIPS)),
        }
        while True:
            line = self._read_line()
            if line in ("quit", "exit") or (not line and self._table.phase is Phase.MATCH_OVER):
                return False
            try:
                if line not in answers:
                    self._advance(line)
                    return True
                answers[line]()
            except BriscolaError as error:
                self._out.say(f"[yellow]{escape(str(error))}[/]")

    def _hint(self) -> None:
        advice = self._table.hint(partial(self._game.hint, self._coach))
        if is_lost(self._table.match.view(PERSON)):
            self._out.say("  The hand is already lost.")
        self._show_advice(advice)

    def _read_line(self) -> str:
        can_undo = self._table.phase is Phase.TRICK_OVER and self._table.can_undo
        try:
            typed = self._out.console.input(f"{_PROMPTS[self._table.phase]}{', or undo' * can_undo} > ")
        except EOFError:
            self._out.say()
            return "quit"
        except UnicodeDecodeError:
            return "help"
        return self._in_full(" ".join(typed.lower().split()))

    def _in_full(self, line: str) -> str:
        return _SHORT_COMMANDS.get(line, line)

    def _advance(self, line: str) -> None:
        if not line:
            self._go_on()
        elif line == "undo":
            self._table.undo()
            self._out.say("Taken back.")
            self._show_trick()
        elif self._table.phase is Phase.YOUR_TURN:
            self._table.play(self._parse_move(line))
            self._show_last_move()
            self._score()
        else:
            raise BriscolaError(f"{shown(line)} is not a command here; type help to see them")

    def _parse_move(self, line: str) -> int:
        view = self._table.match.view(PERSON)
        places = {str(place): card for place, card in enumerate(view.hand, 1)}
        try:
            action = places[line] if line in places else parse_action(line)
        except BriscolaError:
            raise BriscolaError(f"{shown(line)} is not one of your cards or a command; type help") from None
        if action not in view.legal_actions:
            raise BriscolaError(f"you cannot play {ACTION_TEXTS[action]} now: type {' or '.join(places)}")
        return action

    def _go_on(self) -> None:
        table = self._table
        deals = table.phase is Phase.HAND_OVER
        table.go_on(self._shuffler)
        if deals:
            self._show_deal()
        elif table.match.hand_over:
            self._score()
        else:
            self._show_trick()

    def _score(self) -> None:
        """If the hand has just ended, with its last trick or by being thrown in."""
        if self._table.hand_is_scored:
            self._show_count()
            if self._record:
                write_atomically(self._record, self._table.record().encode())

    def _act(self, spec: str, view: View) -> int:
        return self._seats[spec].act(view)

    @cached_property
    def _coach(self) -> Coach:
        return Coach(load_coach())

    def _review(self) -> Any:
        if not self._table.scored_hands:
            raise BriscolaError("no hand is finished yet")
        return self._game.review(self._table.options, self._table.scored_hands[-1], PERSON, self._coach)

    def _hand_title(self) -> str:
        return f"Hand {len(self._table.deals)}"

    def _show_deal(self) -> None:
        self._out.say(f"\n[bold]{self._hand_title()}.[/] {self._out.does(self._table.scene.dealer, 'deal')}.")
        self._show_trick()

    def _show_plays(self, plays: Iterable[Play]) -> None:
        for play in plays:
            self._out.say(f"  {self._out.does(play.seat, 'play')} {self._out.move(play.card)}")

    def _show_taker(self) -> None:
        if (scene := self._table.scene).taker is not None:
            worth = f" ({scene.stake} points)" if self._shows_points else ""
            self._out.say(f"  [bold]{self._out.does(scene.taker, 'take')} the trick[/]{worth}")

    def _show_hand(self) -> None:
        hand, line = self._table.scene.hands[PERSON], Table.grid()
        cards = [f"{place}) {self._out.move(card)}" for place, card in enumerate(hand, 1)]
        line.add_row("  Your cards:  ", Columns(cards, padding=(0, 2)))  # which breaks no line inside a card
        self._out.say(line)

    def _show_cards_left(self) -> None:
        out, played = self._out, self._table.played_cards()
        out.say("  Not played yet:")
        for suit in SUITS:
            left = (out.rank(rank) for rank in reversed(RANKS) if rank + suit not in played)
            out.say(f"  {out.suit(suit)}  {' '.join(left)}")


def _seats_of(spec: str, players: int) -> Seats:
    agent = load(spec)
    check_table_size(agent, players)
    return Seats(agent, spec)


def _require_new_file(path: Path) -> None:
    """Find out before the match, not after it, that its record cannot be saved."""
    try:
        path.touch(exist_ok=False)
        path.unlink()
    except OSError as error:
        raise BriscolaError(f"cannot save the record as {path}: {error.strerror}") from None
