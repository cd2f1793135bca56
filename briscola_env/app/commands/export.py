"""`briscola export`: write a network as an ONNX model."""

from pathlib import Path
from typing import Annotated

import typer

from briscola_env.formats.errors import BriscolaError, located, printable
from briscola_env.formats.files import write_atomically
from briscola_env.game.options import Options


def export(
    agent: Annotated[str, typer.Argument(help="easy, standard, expert, or a checkpoint's path.")],
    onnx: Annotated[Path, typer.Option(metavar="FILE", help="The model to write.")],
    players: Annotated[
        int | None, typer.Option(metavar="2|4", help="The table size: by default 2, or a checkpoint's own.")
    ] = None,
) -> None:
    """Write a network as an ONNX model that takes a view and gives a move. Expert's search is left out."""
    from briscola_env.agents.registry import checkpoint_of
    from briscola_env.app.export.model import build_model

    if onnx.suffix.lower() == ".safetensors":
        raise BriscolaError(f"{onnx} is a checkpoint's name: give --onnx a file such as model.onnx")
    checkpoint = checkpoint_of(agent, None if players is None else Options.for_size(players).num_players)
    with located(agent):
        model = build_model(checkpoint)
    write_atomically(onnx, model.SerializeToString())
    typer.echo(printable(f"Wrote {onnx}: the network of {agent} for {checkpoint.num_players} players"))
