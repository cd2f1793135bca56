"""`briscola puzzles`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from briscola_env.formats.errors import BriscolaError
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC


def puzzles(
    agents: Annotated[list[str] | None, typer.Argument(help="Those to rank, named as in the arena.")] = None,
    make: Annotated[int | None, typer.Option(help="Make so many fresh puzzles.", metavar="N")] = None,
    out: Annotated[
        Path | None, typer.Option(help="Keep them in this file, from which a stopped run goes on.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Take the puzzles from this file.")] = None,
    players: Annotated[int | None, typer.Option(help="2, or 4 in teams.", show_default="2")] = None,
    variant: Annotated[str, typer.Option(help="classic, or chiamata for five.")] = CLASSIC,
    seed: Annotated[int | None, typer.Option(help="Of the fresh puzzles.", show_default="0")] = None,
    jobs: Annotated[int, typer.Option(help="Processes to make them in. The result is that of one.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Rank agents by positions in which one move is clearly best, or make such puzzles."""
    from briscola_env.agents.arena.entrants import refuse_repeats
    from briscola_env.agents.puzzle import sets, solving
    from briscola_env.agents.registry import check_table_size, load, read_now
    from briscola_env.app.commands import puzzles_report as report

    agents, options = agents or [], Options(players, variant=variant)
    if not agents and not (make is not None and out):
        raise BriscolaError("name the agents to rank, or write puzzles with --make N --out FILE")
    if file and ({make, out, players, seed} != {None} or options != Options()):
        raise BriscolaError("--file tells the puzzles and their table: it takes only agents, and --json")
    refuse_repeats(agents, "the list")
    asked = solving.as_puzzles(file) if file else None
    specs = list(map(read_now, agents))  # a live run replaces its checkpoint
    for agent in specs:  # a misspelt name should not cost the puzzles
        check_table_size(load(agent), asked[0].view.num_players if asked else options.num_players)
    if asked is None:
        with report.making(make, out) as progress:
            table: dict[str, Any] = {"num_players": players, "variant": variant, "seed": seed}
            asked = tuple(sets.puzzles(make, jobs=jobs, out=out, progress=progress, **table))
    if not agents:
        report.print_made(len(asked), out, as_json)
        return
    results: list[solving.Solved] = []
    with report.solving(len(agents) * len(asked), results, as_json) as progress:
        for agent in specs:
            results.append(solving.solve(agent, asked, progress=progress))
    report.print_ranking(results, as_json)
