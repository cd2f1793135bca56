"""The arena at a terminal: its progress bar, its tables, and what is left when it is stopped."""

import json
import signal
from collections import Counter
from collections.abc import Callable
from typing import Any

import typer
from rich.console import Console
from rich.progress import Progress, TextColumn
from rich.table import Column, Table
from rich.text import Text

from briscola_env.agents.arena.results import Result
from briscola_env.agents.arena.tournament import CrossPlay, RoundRobin, Suite
from briscola_env.game.variants import CLASSIC, VARIANTS, table_name

_HANDS_A_MATCH = {3: 2.5, 5: 4.1}  # the bar needs only an estimate
_STOPPED = 130  # a shell's status for Ctrl-C


def play_and_report(
    play: Callable[..., Any],
    duels: int,
    hands: int,
    best_of: int | None,
    as_json: bool,
    variant: str = CLASSIC,
) -> None:
    """Call `play(on_moves=...)`, which plays so many duels of so many hands, and print what it returns."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), TextColumn("{task.completed:,} moves"))
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    moves = VARIANTS[variant].usual_moves * _HANDS_A_MATCH.get(best_of or 1, 1)
    task = bar.add_task("Playing", total=duels * hands * moves)
    on_sigterm = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with bar:
            played = play(on_moves=lambda moves: bar.advance(task, moves))
    except KeyboardInterrupt as stop:
        _print_partial(getattr(stop, "results", []), duels, as_json)
        raise typer.Exit(_STOPPED) from None
    except (Exception, SystemExit) as error:
        if results := getattr(error, "results", []):
            _print_partial(results, duels, as_json)
        raise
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
    report = reports.get(type(played))
    for part in [*report(played), *_illegal(played.results)] if report else [str(played)]:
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
        typer.echo("Stopped before any hand was finished: there is no partial result.")


def _versions(results: list[Result]) -> str:
    duels = (
        duel
        for result in results
        for duel in (result, *result.by_opponent.values(), *result.by_partner.values())
    )
    pinned = dict.fromkeys(version for duel in duels for version in duel.versions.values() if version)
    return f"Versions: {', '.join(pinned)}\n" if pinned else ""


def _table(first: str, *others: str) -> Table:
    return Table(
        first, *(Column(Text(header), justify="right") for header in others), box=None, pad_edge=False
    )


def _cell(result: Result) -> str:
    return result.scoring.in_a_table(result.score, result.interval)


def _illegal(results: list[Result]) -> list[str]:
    """A line for the bad answers, which the tables do not show."""
    counts: Counter[str] = Counter()
    for result in results:
        for role, count in result.illegal_by.items():
            counts[getattr(result, role)] += count
    whose = ", ".join(f"{count:,} by {name}" for name, count in counts.items() if count)
    return [f"Illegal answers: {whose or 'none'}"] if counts else []


def _round_robin_report(played: RoundRobin) -> list[Table | str]:
    first, cells = played.results[0], {}
    scoring, (title, style, mirrored, _) = first.scoring, first.scoring.rating
    for result in played.results:
        cells[result.agent, result.opponent] = _cell(result)
        if mirrored:
            low, high = result.interval
            cells[result.opponent, result.agent] = scoring.in_a_table(1 - result.score, (1 - high, 1 - low))
    versus = (f"{'vs' if mirrored else 'among'} {number}" for number in range(1, len(played.ratings) + 1))
    table = _table("", title, *versus, f"{title}, 95%")
    for number, (name, rating) in enumerate(played.ratings.items(), 1):
        scores = (cells.get((name, other), "") for other in played.ratings)
        low, high = played.rating_intervals[name]
        table.add_row(
            Text(f"{number} {name}"), f"{rating:{style}}", *scores, f"{low:{style}} to {high:{style}}"
        )
    return [
        table,
        f"Each row's score in {scoring.table_unit}, with its 95% interval, "
        f"over {first.hands:,} {first.units} a {'pair' if mirrored else 'cell'}.",
    ]


def _cross_play_report(played: CrossPlay) -> list[Table | str]:
    rows: dict[str, list[str]] = {}
    for result in played.results:
        rows.setdefault(result.agent, []).append(_cell(result))
    numbers = {name: number for number, name in enumerate(rows, 1)}
    partners = dict.fromkeys(str(result.partner) for result in played.results)
    table = _table("", *(f"with {numbers.get(name, name)}" for name in partners))
    for name, cells in rows.items():
        table.add_row(Text(f"{numbers[name]} {name}"), *cells)
    first = played.results[0]
    return [
        table,
        f"Each team's score in percent against {first.opponent}, with its 95% interval, "
        f"over {first.hands:,} {first.units}.",
    ]


def _suite_report(played: Suite) -> list[Table | str]:
    first = played.results[0]
    table = _table("against", *_suite_row(first))
    for result in played.results:
        table.add_row(result.opponent, *_suite_row(result).values())
    title = f"Suite {played.version}: {first.agent}, {table_name(first.num_players)}"
    hashes = [f"{digest}  {name}" for name, digest in played.checkpoints.items()]
    return [f"{title}, {first.hands:,} hands each, 95% intervals", table, *hashes]


def _suite_row(result: Result) -> dict[str, str]:
    """By the columns' headings."""
    if result.mean_lead is None:
        roles = {
            f"as {name}": "never" if role.score is None else f"{role.score:+.2f} in {role.hands}"
            for name, role in result.roles.items()
        }
        return {"game points": _cell(result), **roles, "thrown in": str(result.thrown_in)}
    counts = {key: str(getattr(result, key)) for key in ("wins", "draws", "losses")}
    return {"score %": _cell(result), **counts, "lead": f"{result.mean_lead:+.1f}"}
