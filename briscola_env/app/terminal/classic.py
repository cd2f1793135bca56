"""The classic game in a terminal."""

from typing import Any

from briscola_env.app.coach.sentences import whole_percent
from briscola_env.app.coach.trick import HALF
from briscola_env.app.table.classic import ClassicTable
from briscola_env.app.table.table import Phase
from briscola_env.app.terminal import help
from briscola_env.app.terminal.play import Terminal


class ClassicTerminal(Terminal[ClassicTable]):
    COMMANDS, TIPS = help.COMMANDS, help.TIPS

    def _title(self) -> str:
        table = self._table
        partner = f", with {table.partner} as your partner" if table.partner else ""
        length = "A single hand" if table.options.best_of == 1 else f"Best of {table.options.best_of}"
        return f"{length} against {table.opponent}{partner}"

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
        self._show_plays(scene.trick)

    def _show_last_move(self) -> None:
        out, scene = self._out, self._table.scene
        if not scene.trick:
            swap = scene.exchanges[-1]
            out.say(f"  {out.does(swap.seat, 'swap')} {out.move(swap.gives)} for {out.move(swap.takes)}")
        self._show_plays(scene.trick[-1:])
        self._show_taker()

    def _show_choices(self) -> None:
        out = self._out
        for shown_hand in filter(any, self._table.scene.hands[1:]):
            out.say(f"  Partner's cards:  {out.cards(shown_hand)}")
        self._show_hand()
        for swap in self._table.exchanges:
            out.say(f"  Type {swap.move} to swap {out.move(swap.gives)} for {out.move(swap.takes)}")

    def _show_advice(self, advice: dict[str, Any]) -> None:
        out = self._out
        if not whole_percent(advice["chances"][advice["move"]]) and self._table.scene.points[1] <= HALF:
            out.say("  The hand is as good as lost.")
        for move, chance in advice["chances"].items():
            choice = "  Expert's choice" if move == advice["move"] else ""
            out.say(f"  {out.chance(chance)}  {out.move(move)}{choice}")
        if advice["reason"]:
            out.say(f"  {out.sentence(advice['reason'])}")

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
