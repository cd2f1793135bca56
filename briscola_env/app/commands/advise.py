"""`briscola advise`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer


def advise(
    file: Annotated[
        Path, typer.Argument(help="A view as JSON, or a request to /api/move; - is standard input.")
    ] = Path("-"),
    agent: Annotated[
        str | None,
        typer.Option(help="A name, a checkpoint or module:factory.", show_default="the request's, or expert"),
    ] = None,
) -> None:
    """Print an agent's move for a view, as JSON."""
    from briscola_env.formats.errors import BriscolaError
    from briscola_env.formats.inputs import read_json

    from_input = file == Path("-")
    if from_input and sys.stdin.isatty():
        raise BriscolaError("name a file with a view, or pipe one in")
    data = read_json(sys.stdin.buffer if from_input else file)

    from briscola_env.agents.registry import BUILT_IN, load
    from briscola_env.app.advice import AGENT_SEED, advice, parse_request

    is_request = isinstance(data, dict) and any(key.strip().lower() in ("view", "agent") for key in data)
    asked, view = parse_request(data if is_request else {"view": data}, BUILT_IN)
    spec = asked if agent is None else agent
    typer.echo(json.dumps(advice(load(spec, AGENT_SEED), spec, view)))
