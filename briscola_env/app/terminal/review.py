"""The coach's review in a terminal."""

from rich.padding import Padding
from rich.table import Table

from briscola_env.app.coach import chiamata
from briscola_env.app.coach.review import Review, Swing, Verdict
from briscola_env.app.coach.sentences import percent
from briscola_env.app.table.scene import Scene
from briscola_env.app.terminal.printing import Printer, signed
from briscola_env.game import rules

_RESULTS = {1: "won", 0.5: "drawn", 0: "lost", None: "unfinished"}


def print_classic(out: Printer, number: int, review: Review) -> None:
    side, last = rules.side(out.seat), review.scenes[-1]
    title = out.phrase(
        _RESULTS[review.result], number=number, ours=last.points[side], theirs=last.points[1 - side]
    )
    out.say(f"\n[bold]{title}[/]   {out.phrase('trump')}: {out.suit(last.trump)}")
    out.say()
    out.say(_graph(out, review.verdicts))
    out.say(f"\n[bold]{out.phrase('mistakes')}[/]" if review.mistakes else f"\n{out.phrase('no_mistake')}")
    for verdict in review.mistakes:
        _print_mistake(out, verdict)
    if review.swings:
        out.say(f"\n[bold]{out.phrase('swings')}[/]")
    for swing in review.swings:
        _print_swing(out, swing)


def _graph(out: Printer, verdicts: list[Verdict]) -> Table:
    graph = Table(*out.phrase("columns").split(","), "", box=None, pad_edge=False)
    for verdict in verdicts:
        flag = f"[yellow]{out.phrase('mistake', cost=-verdict.cost)}[/]" if verdict.cost else ""
        graph.add_row(
            str(verdict.trick), out.move(verdict.played), out.chance(verdict.chances[verdict.played]), flag
        )
    return graph


def _print_mistake(out: Printer, verdict: Verdict) -> None:
    def told(verb: str, move: str) -> str:
        deed = (
            out.phrase(f"{verb}_swap", rank=move[1])
            if move[0] == "x"
            else out.phrase(f"{verb}_play", card=move)
        )
        return f"{deed} ({percent(verdict.chances[move])})"

    trick = out.phrase("trick", number=verdict.trick)
    out.say(f"{trick}: {told('you_did', verdict.played)}; {told('expert_would', verdict.best)}.")
    if verdict.reason:
        out.say(Padding(out.sentence(verdict.reason), (0, 0, 0, 2), expand=False))


def _print_swing(out: Printer, swing: Swing) -> None:
    change = out.phrase("swing", before=swing.before, after=swing.after, cause=f"cause_{swing.cause}")
    event = f" {out.sentence(swing.event)}" if swing.event else ""
    out.say(f"{out.phrase('trick', number=swing.trick)}: {change}{event}")


def print_chiamata(out: Printer, number: int, review: chiamata.Review) -> None:
    last = review.scenes[-1]
    result = "unscored" if review.result is None else "scored" if last.called else "thrown_in"
    out.say(f"\n[bold]{out.phrase(result, number=number, result=signed(review.result or 0))}[/]")
    if last.called:
        holder = next(seat for seat, hand in enumerate(review.scenes[0].hands) if last.called in hand)
        out.say(
            out.phrase("contract", caller=last.caller, card=last.called, target=last.target, holder=holder)
        )
    out.say(f"\n[bold]{out.phrase('costs')}[/]" if review.mistakes else f"\n{out.phrase('no_mistake')}")
    for verdict in review.mistakes:
        when = out.phrase("trick", number=verdict.trick) if verdict.trick else out.phrase("auction")
        played, best = (
            f"{out.move(move)} ({verdict.values[move]:+z.1f})" for move in (verdict.played, verdict.best)
        )
        out.say(f"{when}: {played}; {out.phrase('expert')}: {best}")
    if review.guesses:
        out.say(f"\n[bold]{out.phrase('guesses')}[/]")
        grid = Table("", *map(out.name, range(out.players)), box=None, pad_edge=False)
        for guess in review.guesses:
            grid.add_row(out.phrase("trick", number=guess.trick), *map(percent, guess.chances))
        out.say(grid)


def print_classic_replay(out: Printer, review: Review) -> None:
    for scene in review.scenes:
        if scene.taker is None:
            continue
        stock = out.phrase("stock", cards=scene.stock, face_up=scene.face_up) if scene.face_up else ""
        out.say(_trick_title(out, scene.tricks) + stock)
        for swap in scene.exchanges:
            out.say(_deed(out, "swap", swap.seat, gives=swap.gives, takes=swap.takes).removesuffix("."))
        _print_trick(out, scene, scene.taker)


def print_chiamata_replay(out: Printer, review: chiamata.Review) -> None:
    out.say()
    for seat, dealt in enumerate(review.scenes[0].hands):
        out.say(f"{out.name(seat)}: {out.cards(dealt)}")
    out.say(f"\n[bold]{out.phrase('auction')}[/]")
    for bid in review.scenes[-1].auction:
        out.say(f"  {out.name(bid.seat)}: {out.move(bid.move)}")
    for scene in review.scenes:
        if scene.taker is not None:
            out.say(_trick_title(out, scene.tricks))
            _print_trick(out, scene, scene.taker)


def _trick_title(out: Printer, taken: list[int]) -> str:
    return f"\n[bold]{out.phrase('trick', number=sum(taken) + 1)}[/]"


def _print_trick(out: Printer, scene: Scene, taker: int) -> None:
    for play in scene.trick:
        hand = scene.hands[play.seat]
        kept = out.phrase("keeping", cards=out.cards(hand)) if hand else ""
        out.say(_deed(out, "put", play.seat, card=play.card) + kept)
    out.say(_deed(out, "score", taker, won=scene.stake))


def _deed(out: Printer, verb: str, seat: int, **facts: object) -> str:
    return "  " + out.phrase(f"you_{verb}" if seat == out.seat else f"{verb}s", seat=seat, **facts)
