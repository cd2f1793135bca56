"""`briscola play`."""

from pathlib import Path
from typing import Annotated

import typer

from briscola_env.app.terminal.printing import Deck, Printer


def play(
    opponent: Annotated[
        str, typer.Option("--opponent", "--agent", help="easy, standard, expert or a checkpoint's path.")
    ] = "standard",
    partner: Annotated[str, typer.Option(help="Your partner, with four players.")] = "standard",
    players: Annotated[int, typer.Option(help="2, or 4 in two teams.")] = 2,
    best_of: Annotated[int, typer.Option(help="1, 3 or 5 hands.")] = 3,
    exchange: Annotated[
        bool, typer.Option("--exchange", "--trump-exchange", help="Allow the trump exchange.")
    ] = False,
    partners_show: Annotated[
        bool, typer.Option("--partners-show", help="With four, partners see each other's last three cards.")
    ] = False,
    points: Annotated[bool, typer.Option(help="Show the points taken.")] = True,
    deck: Annotated[Deck, typer.Option(case_sensitive=False, help="The suits to show.")] = Deck.FRENCH,
    wait: Annotated[bool, typer.Option(help="Wait for Enter after each trick, with undo on offer.")] = True,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file in which to save the finished hands.")
    ] = None,
) -> None:
    """Play a match in the terminal."""
    from briscola_env.app.table.table import PERSON, Shuffler
    from briscola_env.app.terminal.play import Terminal
    from briscola_env.game.options import Options

    options = Options(players, exchange, best_of, partners_show=partners_show)
    printer = Printer(deck, players, PERSON)
    Terminal(options, opponent, partner, printer, Shuffler(), points=points, wait=wait, record=record).run()
