"""`briscola advise`."""

import contextlib
import functools
import io
import json
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import bounded_lines, opened, parse_line, read_json

Adviser = Callable[[Any], dict[str, Any]]
"""Answers a view or a request."""


def advise(
    file: Annotated[
        Path, typer.Argument(help="A view as JSON, or a request to /api/move; - is standard input.")
    ] = Path("-"),
    agent: Annotated[
        str | None,
        typer.Option(help="Any agent that `briscola arena` takes.", show_default="the request's, or expert"),
    ] = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Answer each line with a line, at once, until the input ends.")
    ] = False,
) -> None:
    """Print an agent's move for a view, as JSON."""
    from_input = file == Path("-")
    if from_input and not lines and sys.stdin.isatty():
        raise BriscolaError("name a file with a view, or pipe one in")
    source, output = sys.stdin.buffer if from_input else file, sys.stdout
    with contextlib.redirect_stdout(sys.stderr):  # what an agent prints must not pass for an answer
        adviser = _adviser(agent)
        if lines:
            for line in _lines_of(source):
                typer.echo(json.dumps(_answer_to(line, adviser)), output)
        else:
            typer.echo(json.dumps(adviser(read_json(source))), output)


def _adviser(spec: str | None) -> Adviser:
    from briscola_env.agents.registry import BUILT_IN, load
    from briscola_env.app.advice import AGENT_SEED, advice, parse_request

    loaded = functools.cache(lambda name: load(name, AGENT_SEED))
    if spec is not None:
        loaded(spec)  # a bad one ends the command, not each line

    def answer(data: Any) -> dict[str, Any]:
        is_request = isinstance(data, dict) and any(key.strip().lower() in ("view", "agent") for key in data)
        asked, view = parse_request(data if is_request else {"view": data}, BUILT_IN)
        name = asked if spec is None else spec
        return advice(loaded(name), name, view)

    return answer


def _lines_of(source: Path | BinaryIO) -> Iterator[str]:
    with opened(source) as file, io.TextIOWrapper(file, "utf-8-sig", "replace", newline="\n") as text:
        for index, line in enumerate(bounded_lines(text)):
            if index == 0 and "\0" in line[:4]:  # half of the first character, after any byte-order mark
                raise BriscolaError("the input is UTF-16, but --lines reads UTF-8: save or send it as that")
            yield line


def _answer_to(line: str, adviser: Adviser) -> dict[str, Any]:
    try:
        return adviser(parse_line(line, "the line"))
    except BriscolaError as error:
        return {"error": str(error)}
    except Exception as error:  # from an agent of the user's own
        traceback.print_exc()
        return {"error": f"the agent raised {error!r}"}
