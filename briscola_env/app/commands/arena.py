"""`briscola arena`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from briscola_env.formats.errors import BriscolaError
from briscola_env.game.variants import CLASSIC, as_variant

Jobs = Annotated[int, typer.Option(help="Processes to play in. Each imports a factory afresh.")]


def arena(
    agents: Annotated[
        list[str],
        typer.Argument(
            help="random, greedy, heuristic, easy, standard, expert, a checkpoint's path, or "
            "package.module:factory. Add a version or options as in expert-v1, PATH:64 or "
            "expert:strength=0.3. Three or more play a round robin."
        ),
    ],
    players: Annotated[int | None, typer.Option(help="2, or 4 in teams.", show_default="2")] = None,
    hands: Annotated[
        int | None, typer.Option(help="Hands, or matches, for each pair.", show_default="2000")
    ] = None,
    exchange: Annotated[
        bool, typer.Option("--exchange", "--trump-exchange", help="Allow the exchange.")
    ] = False,
    best_of: Annotated[int | None, typer.Option(help="Play matches: best of 1, 3 or 5.")] = None,
    variant: Annotated[str, typer.Option(help="classic, or chiamata for five.")] = CLASSIC,
    partners_show: Annotated[
        bool, typer.Option("--partners-show", help="Partners see each other's last three cards.")
    ] = False,
    partner: Annotated[
        list[str] | None,
        typer.Option(
            help="The first agent's partner, if not itself. Of several, one is drawn for each deal."
        ),
    ] = None,
    on_illegal: Annotated[
        str,
        typer.Option(
            help="At a bad answer: raise, forfeit that game, or move at random.",
            metavar="raise|forfeit|random",
        ),
    ] = "raise",
    seed: Annotated[int | None, typer.Option(show_default="0")] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            help="A common opponent: two agents are compared on the same deals. Of several, each deal draws."
        ),
    ] = None,
    pool: Annotated[
        bool, typer.Option("--pool", help="Pool the agents, one for each training seed, into one score.")
    ] = False,
    cross_play: Annotated[
        bool,
        typer.Option(
            "--cross-play", help="Seat each agent beside each --partner, or else beside each agent."
        ),
    ] = False,
    suite: Annotated[bool, typer.Option("--suite", help="Play one agent through the fixed suite.")] = False,
    suite_version: Annotated[int | None, typer.Option(help="Which suite.", show_default="the newest")] = None,
    jobs: Jobs = 1,
    records: Annotated[Path | None, typer.Option(help="A new file, for one game record a line.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Compare agents on deals played from every side."""
    from briscola_env.agents.arena import duel, paired, tournament, variants
    from briscola_env.app.commands.arena_report import play_and_report

    suite, partner, variant = suite or suite_version is not None, partner or None, as_variant(variant)
    against = against or None
    if suite and (
        len(agents) > 1 or exchange or partners_show or partner or against or {hands, best_of, seed} != {None}
    ):
        raise BriscolaError(
            "the suite is fixed: it takes one agent, and only --players, --variant, --on-illegal, --jobs, "
            "--records and --json"
        )
    modes = {"--suite": suite, "--pool": pool, "--cross-play": cross_play}
    _refuse_conflicts(
        [flag for flag, asked in modes.items() if asked], len(agents), players, partner, against
    )

    hands = duel.DEFAULT_HANDS if hands is None else hands
    opponent = "heuristic" if against is None else against
    table: dict[str, Any] = {"num_players": players, "variant": variant, "on_illegal": on_illegal}
    table |= {"jobs": jobs, "records": records}
    if not suite:
        table |= {"hands": hands, "trump_exchange": exchange, "best_of": best_of, "seed": seed or 0}
        table |= {"partners_show": partners_show}
    play: partial[Any]
    if suite:
        version, plan = tournament.suite_plan(suite_version, variant)
        play, duels, hands = partial(tournament.suite, agents[0], version), len(plan.opponents), plan.hands
    elif cross_play:
        play = partial(tournament.cross_play, agents, opponent, partners=partner)
        duels = len(agents) * len(partner or agents)
    elif pool:
        play, duels = partial(paired.pool, agents, opponent, partner=partner), len(agents)
    elif against is not None and len(agents) == 2:
        play, duels = partial(paired.compare, agents[0], agents[1], against, partner=partner), 2
    elif len(agents) > 2:
        play, duels = (
            partial(tournament.round_robin, agents),
            len(variants.SCORINGS[variant].rating.pairs(agents)),
        )
    else:
        play, duels = partial(duel.play_one, agents[0], agents[1:] or opponent, partner), 1
    play_and_report(partial(play, **table), duels, hands, best_of, as_json, variant)


def _refuse_conflicts(
    modes: list[str], agents: int, players: int | None, partner: list[str] | None, against: list[str] | None
) -> None:
    if len(modes) > 1:
        raise BriscolaError(f"{modes[0]} and {modes[1]} cannot go together")
    if modes == ["--cross-play"]:
        if players not in (None, 4):
            raise BriscolaError(f"--cross-play needs four players, not --players {players}")
        if agents < 2 and partner is None:
            raise BriscolaError("--cross-play needs at least two agents, or a --partner")
    if modes:
        return
    if agents < 2 and against is None:
        raise BriscolaError("name at least two agents, or add --suite")
    if agents > 2 and against is not None:
        raise BriscolaError(
            "--against compares two agents: to pool more, one for each training seed, add --pool"
        )
    if agents > 2 and partner is not None:
        raise BriscolaError("--partner goes with two agents, not with a round robin")
