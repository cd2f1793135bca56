"""Puzzles at a terminal: the progress bar, the table, and what is left when a run is stopped."""

import contextlib
import itertools
import json
import signal
from collections.abc import Callable, Iterator
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table
from rich.text import Text

from briscola_env.agents.arena.intervals import Interval
from briscola_env.agents.puzzle.solving import Solved
from briscola_env.formats.errors import printable
from briscola_env.game.variants import table_name

Advance = Callable[[int], object]


@contextlib.contextmanager
def making(count: int | None, out: Path | None) -> Iterator[Advance]:
    try:
        with _bar("Making", count) as advance:
            yield advance
    except KeyboardInterrupt:
        kept = f"{printable(out)} has those that were finished, and the same command goes on from there"
        typer.echo(f"Stopped: {kept if out else 'with --out FILE, finished puzzles are kept'}.", err=True)
        raise


@contextlib.contextmanager
def solving(answers: int, results: list[Solved], as_json: bool) -> Iterator[Advance]:
    """The block adds each finished result to `results`."""
    try:
        with _bar("Solving", answers) as advance:
            yield advance
    except BaseException as stop:
        finished = [*results, *getattr(stop, "results", [])]
        if as_json:
            typer.echo(
                json.dumps({"partial": True, "results": [each.to_dict() for each in finished]}, indent=2)
            )
        elif finished:
            typer.echo(
                "\n".join(["Stopped: this partial result has the answers so far.", *map(str, finished)])
            )
        raise


@contextlib.contextmanager
def _bar(title: str, total: int | None) -> Iterator[Advance]:
    """While it shows, a request to end counts as Ctrl-C."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task, on_sigterm = (
        bar.add_task(title, total=total),
        signal.signal(signal.SIGTERM, signal.default_int_handler),
    )
    try:
        with bar:
            yield lambda count: bar.advance(task, count)
    finally:
        signal.signal(signal.SIGTERM, on_sigterm)


def print_made(count: int, out: Path | None, as_json: bool) -> None:
    said = f"{printable(out)} has the {count:,} puzzles."
    typer.echo(json.dumps({"puzzles": count, "out": str(out)}) if as_json else said)


def print_ranking(results: list[Solved], as_json: bool) -> None:
    ranked = sorted(results, key=lambda result: result.cost)
    gaps = [below.less(above) for above, below in itertools.pairwise(ranked)]
    if as_json:
        differences = [
            {"agent": below.agent, "less": above.agent, "difference": gap, "interval": list(interval)}
            for (above, below), (gap, interval) in zip(itertools.pairwise(ranked), gaps, strict=True)
        ]
        data = {"results": [result.to_dict() for result in ranked], "differences": differences}
        typer.echo(json.dumps(data, indent=2))
        return
    first = ranked[0]
    style, headers = first.kind.cost_format, ("solved", "cost", "more than the row above", "illegal")
    overall, by_stage = _table("", *headers), _table("solved in", *first.by_stage)
    for result, gap in zip(ranked, [None, *gaps], strict=True):
        overall.add_row(
            Text(result.agent),
            _cell(result.solved, result.solved_interval, ".0%"),
            _cell(result.cost, result.interval, style),
            _cell(*gap, f"+{style}") if gap else "",
            f"{result.illegal:,}",
        )
        by_stage.add_row(Text(result.agent), *(f"{part.solved:.0%}" for part in result.by_stage.values()))
    Console(width=1000).print(overall, "", by_stage)  # squeezed to the terminal, it would cut figures short
    asked = f"{len(first.puzzles):,} puzzles for {table_name(first.puzzles[0].view.num_players)}"
    typer.echo(f"\n{asked}, with 95% intervals. The cost is the mean loss in {first.kind.unit}.")


def _table(first: str, *others: str) -> Table:
    return Table(first, *(Column(header, justify="right") for header in others), box=None, pad_edge=False)


def _cell(value: float, interval: Interval, style: str) -> str:
    return f"{value:{style}} ({interval[0]:{style}} to {interval[1]:{style}})"
