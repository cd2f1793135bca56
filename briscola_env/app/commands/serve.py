"""`briscola serve`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port, or 0 for any free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets others in.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another host name by which players reach it. May be repeated."),
    ] = None,
    agent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[NAME=]PATH", help="A checkpoint to offer besides the levels. May be repeated."
        ),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where matches are kept.", show_default="your data folder"),
    ] = None,
) -> None:
    """Open the table in a browser, and answer POST /api/move."""
    from platformdirs import user_data_path
    from threadpoolctl import threadpool_limits

    from briscola_env.app.table.table import Shuffler
    from briscola_env.app.web.roster import Roster
    from briscola_env.app.web.server import address_of, create_app, listen, server_for
    from briscola_env.app.web.store import Store

    roster = Roster(agent or ())
    folder = data.expanduser() if data else user_data_path("briscola-env", appauthor=False)
    # Tables run side by side, so BLAS's own threads would only fight over the cores.
    with listen(host, port) as listener, closing(Store(folder)) as store, threadpool_limits(1):
        typer.echo(f"Matches are kept in {folder}. Getting the agents ready...")
        roster.warm_up()
        app = create_app(store, roster, Shuffler(), [host, *(allow_host or ())])
        typer.echo(f"The table is open at {address_of(listener)} (Ctrl+C closes it)")
        server_for(app).run([listener])
