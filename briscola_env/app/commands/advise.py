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
from briscola_env.formats.inputs import MAX_FILE_BYTES, parse_json, read_json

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
    output = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):  # what an agent prints must not pass for an answer
        adviser = _adviser(agent)
        if lines:
            for line in _lines_of(sys.stdin.buffer if from_input else _opened(file)):
                typer.echo(json.dumps(_answer_to(line, adviser)), output)
        else:
            typer.echo(json.dumps(adviser(read_json(sys.stdin.buffer if from_input else file))), output)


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


def _opened(file: Path) -> BinaryIO:
    try:
        return file.open("rb")
    except OSError as error:
        raise BriscolaError(f"cannot read {file}: {error.strerror}") from None


def _lines_of(source: BinaryIO) -> Iterator[str]:
    """Of a line that is too long, only enough to show that it is."""
    with io.TextIOWrapper(source, "utf-8-sig", errors="replace", newline="\n") as text:
        while line := text.readline(MAX_FILE_BYTES + 1):
            yield line
            while line and not line.endswith("\n"):
                line = text.readline(MAX_FILE_BYTES)


def _answer_to(line: str, adviser: Adviser) -> dict[str, Any]:
    if len(line) > MAX_FILE_BYTES:
        return {"error": f"the line is longer than the limit of {MAX_FILE_BYTES:,} characters"}
    try:
        return adviser(parse_json(line.rstrip(), "the line"))
    except BriscolaError as error:
        return {"error": str(error)}
    except Exception as error:  # from an agent of the user's own
        traceback.print_exc()
        return {"error": f"the agent raised {error!r}"}
