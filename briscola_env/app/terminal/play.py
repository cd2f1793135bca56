"""The table in a terminal."""

import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from rich.markup import escape

from briscola_env.agents import load
from briscola_env.agents.registry import check_table_size
from briscola_env.app.advice import load_coach
from briscola_env.app.coach.coach import Coach
from briscola_env.app.coach.review import Review, review_hand
from briscola_env.app.table.table import PERSON, Phase, Shuffler, Table
from briscola_env.app.terminal.help import COMMANDS, RULES
from briscola_env.app.terminal.printing import Printer
from briscola_env.app.terminal.review import print_replay, print_review
from briscola_env.engine.asking import Seats
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.files import write_atomically
from briscola_env.formats.inputs import shown
from briscola_env.game.cards import ACTION_TEXTS, RANKS, SUITS, parse_action
from briscola_env.game.options import Options
from briscola_env.game.view import View

_PROMPTS = {
    Phase.YOUR_TURN: "Your move",
    Phase.TRICK_OVER: "Enter to go on",
    Phase.HAND_OVER: "Enter for the next hand, or review",
    Phase.MATCH_OVER: "Enter to leave, or review",
}
_SHORT_COMMANDS = {"h": "hint", "u": "undo", "c": "cards", "cards left": "cards", "r": "review", "?": "help"}


class Terminal:
    def __init__(
        self,
        options: Options,
        opponent: str,
        partner: str,
        printer: Printer,
        shuffler: Shuffler,
        *,
        points: bool = True,
        wait: bool = True,
        record: Path | None = None,
    ) -> None:
        self._table = Table.begin(options, opponent, partner, shuffler)
        seated = filter(None, (self._table.opponent, self._table.partner))
        self._seats = {spec: _seats_of(spec, options.num_players) for spec in seated}
        if record:
            _require_new_file(record)
        self._out = printer
        self._shuffler = shuffler
        self._shows_points = points
        self._waits = wait
        self._record = record

    def run(self) -> None:
        table, out = self._table, self._out
        partner = f", with {table.partner} as your partner" if table.partner else ""
        length = "A single hand" if table.wins_needed == 1 else f"Best of {table.options.best_of}"
        out.say(escape(f"{length} against {table.opponent}{partner}. Type help for the commands."))
        self._show_deal()
        while True:
            for _ in table.computer_moves(self._act):
                self._show_last_move()
            if table.phase is Phase.TRICK_OVER and not self._waits:
                self._go_on()
                continue
            if table.phase is Phase.YOUR_TURN:
                self._show_hand()
            if not self._converse():
                break
        if self._record and table.scored_hands:
            out.say(escape(f"The game record is in {self._record}."))

    def _converse(self) -> bool:
        """Answer the person until the game moves on. False if they leave."""
        answers: dict[str, Callable[[], None]] = {
            "hint": self._show_hint,
            "cards": self._show_cards_left,
            "review": lambda: print_review(self._out, len(self._table.scored_hands), self._review()),
            "replay": lambda: print_replay(self._out, self._review()),
            "help": lambda: self._out.say(COMMANDS),
            "rules": lambda: self._out.say(RULES),
        }
        while True:
            line = self._read_line()
            if line in ("q", "quit", "exit") or (not line and self._table.phase is Phase.MATCH_OVER):
                return False
            try:
                if line not in answers:
                    self._advance(line)
                    return True
                answers[line]()
            except BriscolaError as error:
                self._out.say(f"[yellow]{escape(str(error))}[/]")

    def _read_line(self) -> str:
        can_undo = self._table.phase is Phase.TRICK_OVER and self._table.can_undo
        try:
            typed = self._out.console.input(f"{_PROMPTS[self._table.phase]}{', or undo' * can_undo} > ")
        except EOFError:
            self._out.say()
            return "quit"
        except UnicodeDecodeError:
            return "help"
        line = " ".join(typed.lower().split())
        return _SHORT_COMMANDS.get(line, line)

    def _advance(self, line: str) -> None:
        if not line:
            self._go_on()
        elif line == "undo":
            self._table.undo()
            self._out.say("Taken back.")
            self._show_trick()
        else:
            self._table.play(self._parse_move(line))
            self._show_last_move()

    def _parse_move(self, line: str) -> int:
        if self._table.phase is not Phase.YOUR_TURN:
            raise BriscolaError(f"{shown(line)} is not a command here; type help to see them")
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
            self._show_count()
            if self._record:
                write_atomically(self._record, json.dumps(table.record()).encode())
        else:
            self._show_trick()

    def _act(self, spec: str, view: View) -> int:
        return self._seats[spec].act(view)

    @cached_property
    def _coach(self) -> Coach:
        return Coach(load_coach())

    def _review(self) -> Review:
        if not self._table.scored_hands:
            raise BriscolaError("no hand is finished yet")
        return review_hand(self._table.options, self._table.scored_hands[-1], PERSON, self._coach)

    def _show_deal(self) -> None:
        deals = self._table.match.deals
        self._out.say(f"\n[bold]Hand {len(deals)}.[/] {self._out.does(deals[-1].dealer, 'deal')}.")
        self._show_trick()

    def _show_trick(self) -> None:
        out, scene = self._out, self._table.scene
        if scene.last_draw:
            out.say(f"{out.does(scene.last_draw.seat, 'draw')} the face-up {out.move(scene.last_draw.card)}")
        facts = [f"[bold]Trick {sum(scene.tricks) + 1}[/]", f"Briscola: {out.suit(scene.trump)}"]
        facts.append(
            f"Stock: {scene.stock}, face up {out.move(scene.face_up)}" if scene.face_up else "No stock"
        )
        if self._shows_points:
            facts.append("Points: {}-{}".format(*scene.points))
        out.say("\n" + "   ".join(facts))
        for play in scene.trick:
            out.say(f"  {out.does(play.seat, 'play')} {out.move(play.card)}")

    def _show_last_move(self) -> None:
        out, scene = self._out, self._table.scene
        if scene.trick:
            out.say(f"  {out.does(scene.trick[-1].seat, 'play')} {out.move(scene.trick[-1].card)}")
        else:
            swap = scene.exchanges[-1]
            out.say(f"  {out.does(swap.seat, 'swap')} {out.move(swap.gives)} for {out.move(swap.takes)}")
        if scene.taker is not None:
            worth = f" ({scene.stake} points)" if self._shows_points else ""
            out.say(f"  [bold]{out.does(scene.taker, 'take')} the trick[/]{worth}")

    def _show_hand(self) -> None:
        out = self._out
        own, *others = self._table.scene.hands
        for shown_hand in filter(any, others):
            out.say(f"  Partner's cards:  {out.cards(shown_hand)}")
        hand = filter(None, own)
        out.say(
            "  Your cards:  " + "   ".join(f"{place}) {out.move(card)}" for place, card in enumerate(hand, 1))
        )
        for exchange in self._table.exchanges:
            out.say(
                f"  Type {exchange.move} to swap {out.move(exchange.gives)} for {out.move(exchange.takes)}"
            )

    def _show_hint(self) -> None:
        out, hint = self._out, self._table.hint(self._coach.hint)
        for move, chance in hint["chances"].items():
            choice = "  Expert's choice" if move == hint["move"] else ""
            out.say(f"  {out.chance(chance)}  {out.move(move)}{choice}")
        if hint["reason"]:
            out.say(f"  {out.sentence(hint['reason'])}")

    def _show_cards_left(self) -> None:
        out, played = self._out, self._table.played_cards()
        out.say("  Not played yet:")
        for suit in SUITS:
            left = (out.rank(rank) for rank in reversed(RANKS) if rank + suit not in played)
            out.say(f"  {out.suit(suit)}  {' '.join(left)}")

    def _show_count(self) -> None:
        table = self._table
        ours, theirs = table.match.points
        verdict = "You win the hand" if ours > theirs else "You lose the hand"
        if ours == theirs:
            verdict = "A draw, so the hand will be replayed"
        won, lost = table.wins
        self._out.say(f"\n[bold]{verdict}: {ours}-{theirs}.[/] Hands won: {won}-{lost}.")
        if table.phase is Phase.MATCH_OVER:
            mark = " (assisted)" if table.assisted else ""
            self._out.say(f"[bold]You {'win' if won > lost else 'lose'} the match{mark}.[/]")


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
