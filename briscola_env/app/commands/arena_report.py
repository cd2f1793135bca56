"""The arena at a terminal: its progress bar, its tables, and what Ctrl-C or SIGTERM leaves."""

import json
import signal
from collections.abc import Callable
from typing import Any

import typer
from rich.console import Console
from rich.progress import Progress, TextColumn
from rich.table import Column, Table
from rich.text import Text

from briscola_env.agents.arena.intervals import as_margin
from briscola_env.agents.arena.results import Interrupted, Result
from briscola_env.agents.arena.tournament import CrossPlay, RoundRobin, Suite
from briscola_env.game.cards import NUM_CARDS

_HANDS_A_MATCH = {3: 2.5, 5: 4.1}  # between equals; the bar needs only an estimate
_STOPPED = 130  # a shell's status for Ctrl-C


def play_and_report(
    play: Callable[..., Any], duels: int, hands: int, best_of: int | None, as_json: bool
) -> None:
    """Call `play(on_moves=...)`, which plays so many duels of so many hands, and print what it returns."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), TextColumn("{task.completed:,} moves"))
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Playing", total=duels * hands * NUM_CARDS * _HANDS_A_MATCH.get(best_of or 1, 1))
    on_sigterm = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with bar:
            played = play(on_moves=lambda moves: bar.advance(task, moves))
    except Interrupted as stop:
        _print_partial(stop.results, duels, as_json)
        raise typer.Exit(_STOPPED) from None
    finally:
        signal.signal(signal.SIGTERM, on_sigterm)
    if as_json:
        typer.echo(json.dumps(played.to_dict(), indent=2))
        return
    reports: dict[type, Callable[[Any], list[Table | str]]] = {
        RoundRobin: _round_robin_report,
        CrossPlay: _cross_play_report,
        Suite: _suite_report,
    }
    for part in reports[type(played)](played) if type(played) in reports else [str(played)]:
        if isinstance(part, str):
            typer.echo(part)
        else:
            # A table squeezed to the terminal's width would cut its figures short.
            Console(width=1000).print(part)
    # Programs read a lone duel's two lines, so its versions are only for the person who watches.
    if not isinstance(played, Result):
        typer.echo(_versions(played.results), nl=False)
    elif console.is_terminal:
        typer.echo(_versions([played]), nl=False, err=True)


def _print_partial(results: list[Result], duels: int, as_json: bool) -> None:
    if as_json:
        data = [result.to_dict() for result in results]
        whole = data[0] if duels == 1 and data else {"partial": True, "results": data}
        typer.echo(json.dumps(whole, indent=2))
    elif results:
        typer.echo(
            "\n".join(["Stopped: this partial result has the hands that were finished.", *map(str, results)])
        )
    else:
        typer.echo("Stopped before the first block of hands was finished: there is no partial result.")


def _versions(results: list[Result]) -> str:
    pinned = dict.fromkeys(version for result in results for version in result.versions.values() if version)
    return f"Versions: {', '.join(pinned)}\n" if pinned else ""


def _table(first: str, *others: str) -> Table:
    return Table(
        first, *(Column(Text(header), justify="right") for header in others), box=None, pad_edge=False
    )


def _round_robin_report(played: RoundRobin) -> list[Table | str]:
    cells = {}
    for result in played.results:
        low, high = result.interval
        cells[result.agent, result.opponent] = as_margin(result.score, (low, high))
        cells[result.opponent, result.agent] = as_margin(1 - result.score, (1 - high, 1 - low))
    table = _table("", "Elo", *(f"vs {number}" for number in range(1, len(played.ratings) + 1)), "Elo, 95%")
    for number, (name, rating) in enumerate(played.ratings.items(), 1):
        scores = (cells.get((name, other), "") for other in played.ratings)
        low, high = played.rating_intervals[name]
        table.add_row(Text(f"{number} {name}"), f"{rating:+.0f}", *scores, f"{low:+.0f} to {high:+.0f}")
    first = played.results[0]
    return [
        table,
        f"Each row's score in percent, with its 95% interval, over {first.hands:,} {first.units} a pair.",
    ]


def _cross_play_report(played: CrossPlay) -> list[Table | str]:
    rows: dict[str, list[str]] = {}
    for result in played.results:
        rows.setdefault(result.agent, []).append(as_margin(result.score, result.interval))
    table = _table("", *(f"with {number}" for number in range(1, len(rows) + 1)))
    for number, (name, cells) in enumerate(rows.items(), 1):
        table.add_row(Text(f"{number} {name}"), *cells)
    first = played.results[0]
    return [
        table,
        f"Each team's score in percent against {first.opponent}, with its 95% interval, "
        f"over {first.hands:,} {first.units}.",
    ]


def _suite_report(played: Suite) -> list[Table | str]:
    table = _table("against", "score %", "wins", "draws", "losses", "lead")
    for result in played.results:
        counts = (str(count) for count in (result.wins, result.draws, result.losses))
        table.add_row(
            result.opponent, as_margin(result.score, result.interval), *counts, f"{result.mean_lead:+.1f}"
        )
    first = played.results[0]
    title = f"Suite {played.version}: {first.agent}, {first.num_players} players"
    hashes = [f"{digest}  {name}" for name, digest in played.checkpoints.items()]
    return [f"{title}, {first.hands:,} hands each, 95% intervals", table, *hashes]
