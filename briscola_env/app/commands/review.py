"""`briscola review`."""

from pathlib import Path
from typing import Annotated

import typer

from briscola_env.app.terminal.printing import Deck, Language, Printer


def review(
    file: Annotated[Path, typer.Argument(help="A game record, as the table downloads it.")],
    seat: Annotated[int, typer.Option(help="Whose moves to judge. At the table you are seat 0.")] = 0,
    hand: Annotated[int | None, typer.Option(help="Only this hand, counted from 1.")] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Also show every trick, all cards open.")] = False,
    deck: Annotated[Deck, typer.Option(case_sensitive=False, help="The suits to show.")] = Deck.FRENCH,
    language: Annotated[
        Language, typer.Option(case_sensitive=False, help="English or Italian.")
    ] = Language.EN,
) -> None:
    """Show where each hand of a game record was won or lost, and why."""
    from briscola_env.formats.inputs import as_int, read_json
    from briscola_env.game.replay import from_record

    match = from_record(read_json(file))
    as_int(seat, "--seat", 0, match.options.num_players - 1)
    count = len(match.deals)
    numbers = range(1, count + 1) if hand is None else [as_int(hand, "--hand", 1, count)]

    from briscola_env.app.advice import load_coach
    from briscola_env.app.coach.coach import Coach
    from briscola_env.app.coach.review import review_hand
    from briscola_env.app.terminal.review import print_replay, print_review

    coach = Coach(load_coach())
    printer = Printer(deck, match.options.num_players, seat, language)
    for number in numbers:
        reviewed = review_hand(match.options, match.deals[number - 1], seat, coach)
        print_review(printer, number, reviewed)
        if replay:
            print_replay(printer, reviewed)
