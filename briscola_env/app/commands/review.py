"""`briscola review`."""

import io
import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from briscola_env.app.terminal.printing import Deck, Language, Printer
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_int, bounded_lines, opened, parse_line, read_json, shown
from briscola_env.game.replay import from_record


def review(
    file: Annotated[
        Path, typer.Argument(help="A game record, as the table downloads it, or the arena's records.")
    ],
    line: Annotated[int | None, typer.Option(help="In a file of several records: which, from 1.")] = None,
    seat: Annotated[int, typer.Option(help="Whose moves to judge. At the table you are seat 0.")] = 0,
    hand: Annotated[int | None, typer.Option(help="Only this hand, counted from 1.")] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Also show every trick, all cards open.")] = False,
    deck: Annotated[Deck, typer.Option(case_sensitive=False, help="The suits to show.")] = Deck.FRENCH,
    language: Annotated[Language, typer.Option(case_sensitive=False, help="The coach's.")] = Language.EN,
) -> None:
    """Show where each hand of a game record was won or lost, and why."""
    match = from_record(_only_record(file) if line is None else _record_on(as_int(line, "--line", 1), file))
    as_int(seat, "--seat", 0, match.options.num_players - 1)
    count = len(match.deals)
    numbers = range(1, count + 1) if hand is None else [as_int(hand, "--hand", 1, count)]

    from briscola_env.app.advice import load_coach
    from briscola_env.app.coach.coach import Coach
    from briscola_env.app.variants import GAMES

    game, coach = GAMES[match.options.variant], Coach(load_coach())
    printer = Printer(deck, match.options.num_players, seat, language)
    for number in numbers:
        reviewed = game.review(match.options, match.deals[number - 1], seat, coach)
        game.print_review(printer, number, reviewed)
        if replay:
            game.print_replay(printer, reviewed)


def _only_record(file: Path) -> Any:
    try:
        return read_json(file)
    except BriscolaError:
        lines = filter(None, map(str.strip, _lines_of(file))) if file.is_file() else ()  # a pipe is read once
        if [line[0] + line[-1] for line in itertools.islice(lines, 2)] == ["{}", "{}"]:
            raise BriscolaError(f"{file} holds several records, one a line: choose with --line N") from None
        raise


def _record_on(wanted: int, file: Path) -> Any:
    number = 0
    for number, line in enumerate(_lines_of(file), 1):
        if number == wanted:
            return parse_line(line, f"line {number} of {file}")
    raise BriscolaError(f"--line is {shown(wanted)}, but {file} ends at line {number}")


def _lines_of(file: Path) -> Iterator[str]:
    """One at a time, since the arena's records may run to gigabytes."""
    with opened(file) as stream:
        encoding = json.detect_encoding(cast(io.BufferedReader, stream).peek())
        with io.TextIOWrapper(stream, encoding, "replace") as text:
            yield from bounded_lines(text)
