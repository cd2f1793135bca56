"""The `briscola` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from briscola_env.app.commands import (
    advise,
    arena,
    demo,
    exploit,
    export,
    play,
    plot,
    puzzles,
    review,
    serve,
    train,
)
from briscola_env.app.commands.compile import compile_ahead
from briscola_env.app.commands.site import site
from briscola_env.formats.errors import BriscolaError

# The extra that installs each optional dependency.
_EXTRAS = {
    **dict.fromkeys(("torch", "tensorboard", "filelock"), "train"),
    **dict.fromkeys(("fastapi", "starlette", "pydantic", "anyio", "uvicorn", "platformdirs"), "table"),
    **dict.fromkeys(("psutil", "segno", "sse_starlette"), "table"),
    "matplotlib": "plot",
    "onnx": "onnx",
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    demo.demo,
    train.train,
    plot.plot,
    arena.arena,
    puzzles.puzzles,
    exploit.exploit,
    play.play,
    serve.serve,
    site,
    advise.advise,
    review.review,
    export.export,
):
    app.command()(command)
app.command("compile")(compile_ahead)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(version("briscola-env"))
        raise typer.Exit


@app.callback()
def briscola(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Train, benchmark and play Briscola agents."""


def main() -> None:
    try:
        app(prog_name="briscola")
    except BriscolaError as error:
        sys.exit(f"error: {error}")
    except ModuleNotFoundError as error:
        if error.name not in _EXTRAS:
            raise
        sys.exit(
            f"error: this needs {error.name}: install briscola-env with its extra [{_EXTRAS[error.name]}]"
        )
