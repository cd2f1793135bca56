"""`briscola arena`."""

import json
import math
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table
from rich.text import Text

from briscola_env.formats.errors import BriscolaError

if TYPE_CHECKING:
    from briscola_env.agents.arena.tournament import RoundRobin, Suite

DEFAULT_HANDS = 2000


def arena(
    agents: Annotated[
        list[str],
        typer.Argument(
            help="random, greedy, heuristic, easy, standard, expert, expert:EFFORT, a checkpoint's path, "
            "or package.module:factory. Three or more play a round robin."
        ),
    ],
    players: Annotated[int, typer.Option(help="2, or 4 in teams.")] = 2,
    hands: Annotated[
        int | None, typer.Option(help="Hands, or matches, for each pair.", show_default=str(DEFAULT_HANDS))
    ] = None,
    exchange: Annotated[
        bool, typer.Option("--exchange", "--trump-exchange", help="Allow the exchange.")
    ] = False,
    best_of: Annotated[int | None, typer.Option(help="Play matches: best of 1, 3 or 5.")] = None,
    partner: Annotated[str | None, typer.Option(help="The first agent's partner, if not itself.")] = None,
    seed: Annotated[int | None, typer.Option(show_default="0")] = None,
    suite: Annotated[bool, typer.Option("--suite", help="Play one agent through the fixed suite.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Compare agents on deals played from both sides."""
    from briscola_env.agents import evaluate
    from briscola_env.agents.arena import tournament
    from briscola_env.agents.registry import BUILT_IN

    if suite and (len(agents) != 1 or (hands, best_of, partner, seed) != (None,) * 4 or exchange):
        raise BriscolaError("the suite is fixed: it takes one agent, and no option but --players and --json")
    if not suite and len(agents) < 2:
        raise BriscolaError("name at least two agents, or add --suite")
    if partner is not None and len(agents) > 2:
        raise BriscolaError("--partner goes with two agents, not with a round robin")

    hands = DEFAULT_HANDS if hands is None else hands
    total = len(BUILT_IN) * tournament.SUITE_HANDS if suite else math.comb(len(agents), 2) * hands
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Playing", total=total)
        table: dict[str, Any] = {"num_players": players, "progress": lambda done: bar.advance(task, done)}
        deals: dict[str, Any] = {
            "hands": hands,
            "trump_exchange": exchange,
            "best_of": best_of,
            "seed": seed or 0,
        }
        if suite:
            played = tournament.suite(agents[0], **table)
            data, shown = played.to_dict(), _suite_report(played)
        elif len(agents) > 2:
            league = tournament.round_robin(agents, **table, **deals)
            data, shown = league.to_dict(), _round_robin_report(league)
        else:
            result = evaluate(agents[0], agents[1], partner=partner, **table, **deals)
            data, shown = result.to_dict(), [str(result)]
    for part in [json.dumps(data, indent=2)] if as_json else shown:
        if isinstance(part, str):
            typer.echo(part)
        else:
            # A table squeezed to the terminal's width would cut its figures short.
            Console(width=1000).print(part)


def _table(first: str, *others: str) -> Table:
    return Table(
        first, *(Column(Text(header), justify="right") for header in others), box=None, pad_edge=False
    )


def _with_margin(score: float, interval: tuple[float, float]) -> str:
    return f"{100 * score:.1f} ±{100 * max(score - interval[0], interval[1] - score):.1f}"


def _round_robin_report(played: "RoundRobin") -> list[Table | str]:
    cells = {}
    for result in played.results:
        low, high = result.interval
        cells[result.agent, result.opponent] = _with_margin(result.score, (low, high))
        cells[result.opponent, result.agent] = _with_margin(1 - result.score, (1 - high, 1 - low))
    table = _table("", "Elo", *(f"vs {number}" for number in range(1, len(played.ratings) + 1)))
    for number, (name, rating) in enumerate(played.ratings.items(), 1):
        scores = (cells.get((name, other), "") for other in played.ratings)
        table.add_row(Text(f"{number} {name}"), f"{rating:+.0f}", *scores)
    first = played.results[0]
    unit = "matches" if first.best_of else "hands"
    return [table, f"Each row's score in percent, with its 95% interval, over {first.hands:,} {unit} a pair."]


def _suite_report(played: "Suite") -> list[Table | str]:
    table = _table("against", "score %", "wins", "draws", "losses", "lead")
    for result in played.results:
        counts = (str(count) for count in (result.wins, result.draws, result.losses))
        table.add_row(
            result.opponent, _with_margin(result.score, result.interval), *counts, f"{result.mean_lead:+.1f}"
        )
    first = played.results[0]
    title = f"Suite {played.to_dict()['suite_version']}: {first.agent}, {first.num_players} players"
    hashes = [f"{digest}  {name}" for name, digest in played.checkpoints.items()]
    return [f"{title}, {first.hands:,} hands each, 95% intervals", table, *hashes]
