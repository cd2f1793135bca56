"""The coach's review in a terminal."""

from rich.table import Table

from briscola_env.app.coach.review import Review
from briscola_env.app.terminal.printing import Printer

_RESULTS = {1: "won", 0.5: "drawn", 0: "lost", None: "unfinished at"}


def print_review(printer: Printer, number: int, review: Review) -> None:
    side, last = printer.seat % 2, review.scenes[-1]
    printer.say(
        f"\n[bold]Hand {number}: {_RESULTS[review.result]} {last.points[side]}-{last.points[1 - side]}[/]"
        f"   Briscola: {printer.suit(last.trump)}\n"
    )
    graph = Table("Trick", "Played", "Chance of winning", "", box=None, pad_edge=False)
    for verdict in review.verdicts:
        flag = f"[yellow]mistake: -{verdict.cost:.0%}[/]" if verdict.cost else ""
        chance = printer.chance(verdict.chances[verdict.played])
        graph.add_row(str(verdict.trick), printer.move(verdict.played), chance, flag)
    printer.say(graph)
    printer.say("\n[bold]The moves that cost most[/]" if review.mistakes else "\nNo clear mistake.")
    for verdict in review.mistakes:
        played, best = (
            f"{printer.move(move)} ({verdict.chances[move]:.0%})" for move in (verdict.played, verdict.best)
        )
        printer.say(f"Trick {verdict.trick}: you played {played}; Expert would play {best}.")


def print_replay(printer: Printer, review: Review) -> None:
    for scene in review.scenes:
        if scene.taker is None:
            continue
        stock = f"   stock {scene.stock}, face up {printer.move(scene.face_up)}" if scene.face_up else ""
        printer.say(f"\n[bold]Trick {sum(scene.tricks) + 1}[/]{stock}")
        for exchange in scene.exchanges:
            printer.say(f"  {printer.exchanged(exchange)}")
        for play in scene.trick:
            kept = f", keeping {printer.cards(hand)}" if (hand := scene.hands[play.seat]) else ""
            printer.say(f"  {printer.does(play.seat, 'play')} {printer.move(play.card)}{kept}")
        printer.say(f"  {printer.does(scene.taker, 'take')} {scene.stake} points")
