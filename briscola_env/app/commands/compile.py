"""`briscola compile`."""

import logging

import typer

from briscola_env.formats.errors import BriscolaError


def compile_ahead() -> None:
    """Compile the agents and the engine now, so that nobody waits later: for an installer or an image."""
    from briscola_env.app import warm_up
    from briscola_env.engine import numba_cache

    numba_cache.log.setLevel(logging.ERROR)  # its notice recommends this command
    steps = {
        "the agents": warm_up.agents,
        "GameBatch": warm_up.batches,
        "the environments": warm_up.environments,
    }
    for name, step in steps.items():
        typer.echo(f"Compiling {name}...")
        step()
        if numba_cache.failures:
            raise BriscolaError(
                f"the compiled code cannot be kept: {numba_cache.failures[0]}. "
                "Set NUMBA_CACHE_DIR to a folder that has room and can be written to"
            )
    typer.echo("They are compiled and cached.")
