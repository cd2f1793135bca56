"""`briscola demo`."""

from pathlib import Path
from typing import Annotated

import typer

from briscola_env.app.commands.arena import arena
from briscola_env.app.commands.train import train


def demo(
    out: Annotated[Path, typer.Option(help="The run's folder. An earlier run there is replaced.")] = Path(
        "runs/demo"
    ),
    decisions: Annotated[str, typer.Option(help="How long to train.")] = "1.5M",
    hands: Annotated[int, typer.Option(min=2, help="Against each opponent; a fifth against Expert.")] = 2000,
) -> None:
    """Watch an agent learn by self-play, then benchmark it against the bots and the levels."""
    from threadpoolctl import threadpool_limits

    if hands % 2:
        raise typer.BadParameter("must be even, since each deal is played twice", param_hint="--hands")
    policy = str(out / "policy.safetensors")
    with threadpool_limits(1):  # the networks are small: more threads only get in each other's way
        train(out=out, decisions=decisions, overwrite=True)
        typer.echo()
        arena([policy, "random", "greedy", "heuristic", "easy", "standard"], hands=hands)
        typer.echo()
        arena([policy, "expert"], hands=max(2, hands // 10 * 2))
    typer.echo(f"\nPlay against it with: briscola play --opponent {policy}")
