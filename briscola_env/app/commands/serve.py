"""`briscola serve`."""

import signal
import sys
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
            metavar="[NAME=]SPEC",
            help="Another agent to offer: anything that `briscola arena` takes. May be repeated.",
        ),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where matches are kept.", show_default="your data folder"),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ORIGIN",
            help="A site, as https://game.example, that may call /api/move. May be repeated.",
        ),
    ] = None,
) -> None:
    """Open the table in a browser, and answer POST /api/move."""
    from platformdirs import user_data_path
    from threadpoolctl import threadpool_limits

    from briscola_env.app.table.table import Shuffler
    from briscola_env.app.web.friends.invitation import Reach
    from briscola_env.app.web.guard import host_name
    from briscola_env.app.web.origins import parse_origins
    from briscola_env.app.web.roster import Roster
    from briscola_env.app.web.server import (
        address_of,
        bind,
        create_app,
        listen,
        server_for,
        shared_address_of,
    )
    from briscola_env.app.web.store import Store

    hosts = [host_name(name) for name in (host, *(allow_host or ()))]
    origins = parse_origins(allow_origin or ())
    roster = Roster(agent or ())
    folder = data.expanduser() if data else user_data_path("briscola-env", appauthor=False)

    # Tables run side by side, so BLAS's own threads would only fight over the cores.
    with threadpool_limits(1), bind(host, port) as listener, closing(Store(folder)) as store:
        typer.echo(f"Matches are kept in {folder}. Getting the agents ready...")
        roster.warm_up()
        listen(listener)
        shared_address = shared_address_of(listener)
        reach = Reach(shared_address, listener.getsockname()[1])
        app = create_app(store, roster, Shuffler(), hosts, origins=origins, reach=reach)
        # Uvicorn sends itself the signal again once it has stopped, which would leave the database open.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        typer.echo(f"The table is open at {address_of(listener)} (Ctrl+C closes it)")
        typer.echo(_for_friends(shared_address))
        server_for(app).run([listener])


def _for_friends(shared_address: str | None) -> str:
    if shared_address:
        return f"Friends on this network reach it at {shared_address}"
    return "Only this machine can reach it directly. To let in friends on your network, add --host 0.0.0.0"
