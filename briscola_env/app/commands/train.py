"""`briscola train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from briscola_env.formats.errors import BriscolaError
from briscola_env.train.config import checked_settings, read_settings
from briscola_env.train.folder import POLICY

if TYPE_CHECKING:
    from briscola_env.train.loop import Outcome

Out = Annotated[Path, typer.Option(help="The run's folder.")]
ConfigFile = Annotated[Path | None, typer.Option(help="A TOML file of settings; flags override it.")]
Players = Annotated[int | None, typer.Option(help="2 or 4.", show_default="2")]
Variant = Annotated[str | None, typer.Option(help="classic, or chiamata for five.", show_default="classic")]
Seed = Annotated[int | None, typer.Option(show_default="0")]
Init = Annotated[str | None, typer.Option(help="Start from a checkpoint's path, or from a level.")]
Device = Annotated[str | None, typer.Option(help="cpu or cuda.", show_default="cpu")]
Actor = Annotated[
    str | None, typer.Option(metavar="MODULE:CLASS", help="A PyTorch module of your own to train.")
]
Processes = Annotated[
    int | None, typer.Option(help="How many to start, one for each core.", show_default="1")
]
Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Any other setting; may be repeated.")
]
Resume = Annotated[bool, typer.Option("--resume", help="Continue the run in the folder.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the run in the folder.")]


def train(
    out: Out = Path("runs/briscola"),
    config: ConfigFile = None,
    variant: Variant = None,
    players: Players = None,
    decisions: Annotated[str | None, typer.Option(help="How long to train.", show_default="4M")] = None,
    seed: Seed = None,
    init: Init = None,
    actor: Actor = None,
    device: Device = None,
    processes: Processes = None,
    assignments: Assignments = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
) -> None:
    """Train a player by self-play PPO, and leave policy.safetensors in the run's folder."""
    flags = {"players": players, "decisions": decisions, "seed": seed, "init": init, "actor": actor}
    settings = gather_settings(
        config, assignments, variant=variant, device=device, processes=processes, **flags
    )
    run_training(out, settings, config_file=config, resume=resume, overwrite=overwrite)
    typer.echo(f"Saved {out / POLICY}")


def gather_settings(config: Path | None, assignments: list[str] | None, **flags: object) -> dict[str, Any]:
    settings = read_settings(config) if config else {}
    for assignment in assignments or []:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise BriscolaError(f"--set takes KEY=VALUE, not {assignment!r}")
        settings |= checked_settings({key: value}, "--set")
    given = {key: value for key, value in flags.items() if value is not None}
    return settings | checked_settings(given, "the command")


def run_training(out: Path, settings: dict[str, Any], **options: Any) -> "Outcome":
    """Returns only in the main process, and only if the run is finished. It takes `loop.train`'s options."""
    from briscola_env.train import loop

    outcome = loop.train(out, settings, **options)
    if outcome.stopped_by:
        if outcome.is_main and outcome.progress.rounds:
            typer.echo(f"Stopped and saved. Continue with: --out {out} --resume", err=True)
        elif outcome.is_main:
            typer.echo("Stopped before the first round, so nothing was saved or replaced", err=True)
        raise typer.Exit(128 + outcome.stopped_by)
    if not outcome.is_main:
        raise typer.Exit
    return outcome
