"""`briscola play`."""

from pathlib import Path
from typing import Annotated

import typer

from briscola_env.app.terminal.printing import Deck, Printer


def play(
    opponent: Annotated[
        str, typer.Option("--opponent", "--agent", help="easy, standard, expert or a checkpoint's path.")
    ] = "standard",
    partner: Annotated[
        str | None, typer.Option(help="Your partner, with four players.", show_default="standard")
    ] = None,
    variant: Annotated[str, typer.Option(help="classic, or chiamata for five.")] = "classic",
    players: Annotated[int | None, typer.Option(help="2, or 4 in two teams.", show_default="2")] = None,
    best_of: Annotated[int | None, typer.Option(help="1, 3 or 5 hands.", show_default="3")] = None,
    hands: Annotated[int | None, typer.Option(help="In Chiamata: 1, 5 or 10.", show_default="5")] = None,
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
    from briscola_env.app.variants import GAMES, match_options, new_table

    options = match_options(
        variant, best_of, num_players=players, trump_exchange=exchange, partners_show=partners_show
    )
    game = GAMES[options.variant]
    if partner is not None:
        options.check_for_partner("--partner")
    shuffler, printer = Shuffler(), Printer(deck, options.num_players, PERSON)
    table = new_table(options, opponent, "standard" if partner is None else partner, shuffler, hands)
    game.terminal(game, table, printer, shuffler, points=points, wait=wait, record=record).run()
