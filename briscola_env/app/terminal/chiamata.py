"""Chiamata in a terminal."""

from typing import Any

from rich.table import Table

from briscola_env.app.table.chiamata import Bid, ChiamataTable, Contract, totals_of
from briscola_env.app.table.table import PERSON, Phase
from briscola_env.app.terminal import help
from briscola_env.app.terminal.play import Terminal
from briscola_env.app.terminal.printing import signed
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import shown
from briscola_env.game.cards import ACTION_TEXTS, FIRST_CALL, NUM_CARDS, parse_action, texts
from briscola_env.game.chiamata import SEATS

MOST_MOVES_IN_A_HINT = 12  # of an auction's seventy


class ChiamataTerminal(Terminal[ChiamataTable]):
    COMMANDS, TIPS = help.CHIAMATA_COMMANDS, help.CHIAMATA_TIPS

    def _title(self) -> str:
        return f"Chiamata with four computer players: {self._table.opponent}"

    def _hand_title(self) -> str:
        played = sum(score.contract is not None for score in self._table.sheet_for(PERSON))
        return f"Hand {played + 1} of {self._table.length}"

    @property
    def _bids(self) -> list[int]:
        """The pass and the bids, or the calls, that are open to the person."""
        return [action for action in self._table.moves_of(PERSON) if action >= NUM_CARDS]

    def _in_full(self, line: str) -> str:
        """In the auction, whoever types q may mean the queen, and must not lose the match by it."""
        return {"p": "pass", "q": "q"}[line] if self._bids and line in ("p", "q") else super()._in_full(line)

    def _parse_move(self, line: str) -> int:
        if not self._bids:
            return super()._parse_move(line)
        try:
            if (action := parse_action(line)) in self._bids:
                return action
        except BriscolaError:
            pass
        raise BriscolaError(f"{shown(line)} is not a move or a command now. {self._how_to_bid()}")

    def _how_to_bid(self) -> str:
        first, *others = bids = self._bids
        if first >= FIRST_CALL:
            return f"Name the briscola: type {', '.join(texts(bids[:-1]))} or {ACTION_TEXTS[bids[-1]]}."
        return f"Type pass, or {ACTION_TEXTS[others[0]]} or any higher bid." if others else "Type pass."

    def _show_trick(self) -> None:
        out, scene = self._out, self._table.scene
        if scene.called is None or scene.caller is None:
            for bid in scene.auction:
                self._show_bid(bid)
            return
        called = f"{out.name(scene.caller)} called {out.move(scene.called)}, for {scene.target}"
        partner = "not known" if scene.partner is None else out.name(scene.partner)
        if scene.partner == scene.caller:
            partner = "none"
        elif scene.called in scene.hands[PERSON]:
            partner = f"{'none' if scene.caller == PERSON else 'you'}, in secret"
        out.say(f"\n[bold]Trick {sum(scene.tricks) + 1}[/]   {called}   Partner: {partner}")
        if self._shows_points:
            out.say(
                "Points: " + ", ".join(f"{out.name(seat)} {own}" for seat, own in enumerate(scene.points))
            )
        self._show_plays(scene.trick)

    def _show_bid(self, bid: Bid) -> None:
        self._out.say(f"  {self._out.name(bid.seat)}: {self._out.move(bid.move)}")

    def _show_last_move(self) -> None:
        out, scene = self._out, self._table.scene
        if scene.called is None:
            self._show_bid(scene.auction[-1])
        elif not scene.trick:
            self._show_trick()
        else:
            self._show_plays(scene.trick[-1:])
            if scene.trick[-1].card == scene.called:
                who = (
                    "plays alone"
                    if scene.partner == scene.caller
                    else f"is with {out.name(scene.trick[-1].seat)}"
                )
                out.say(f"  [bold]The called card falls: the caller {who}[/]")
            self._show_taker()

    def _show_choices(self) -> None:
        self._show_hand()
        if self._bids:
            self._out.say(f"  {self._how_to_bid()}")

    def _show_advice(self, advice: dict[str, Any]) -> None:
        self._out.say("  The game points that you may expect:")
        for place, (move, value) in enumerate(advice["values"].items()):
            if move == advice["move"] or place < MOST_MOVES_IN_A_HINT:
                choice = "  Expert's choice" if move == advice["move"] else ""
                self._out.say(f"  {value:+z5.1f}  {self._out.move(move)}{choice}")

    def _show_count(self) -> None:
        out, table = self._out, self._table
        sheet = table.sheet_for(PERSON)
        if sheet[-1].contract is None:
            out.say("\n[bold]Everyone passes, so the hand is thrown in.[/]")
            return
        out.say(f"\n{self._outcome(sheet[-1].contract)}\n")
        totals = totals_of(sheet)
        grid = Table("Hand", *map(out.name, range(SEATS)), box=None, pad_edge=False)
        for number, score in enumerate((score for score in sheet if score.contract), 1):
            grid.add_row(str(number), *map(signed, score.game_points))
        grid.add_row("Total", *map(signed, totals), style="bold")
        out.say(grid)
        if table.phase is Phase.MATCH_OVER:
            first = [seat for seat in range(SEATS) if totals[seat] == max(totals)]
            winners = (
                out.does(first[0], "win") if len(first) == 1 else f"{', '.join(map(out.name, first))} share"
            )
            out.say(f"[bold]{winners} the match{' (assisted)' if table.assisted else ''}.[/]")

    def _outcome(self, contract: Contract) -> str:
        is_alone, is_made = contract.partner == contract.caller, contract.taken >= contract.target
        side = "alone" if is_alone else f"with {self._out.name(contract.partner)}"
        sign, other = "+-" if is_made else "-+"
        shares = [f"Caller {sign}4"] if is_alone else [f"Caller {sign}2", f"partner {sign}1"]
        shares.append(f"the others {other}1")
        if contract.multiplier > 1:
            shares.append(f"times {contract.multiplier} for the target")
        if contract.is_sweep:
            shares.append("doubled for all 120 points")
        took = (
            f"{self._out.name(contract.caller)}, {side}, took {contract.taken} and needed {contract.target}."
        )
        return f"[bold]{took}[/]\n{', '.join(shares)}."
