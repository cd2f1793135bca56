"""Exploiting an agent by search."""

from functools import partial
from typing import Any

from briscola_env.agents.arena.duel import play_one
from briscola_env.agents.arena.entrants import entrant
from briscola_env.agents.arena.results import Result
from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.registry import Spec, check_table_size, checkpoint_of, load, name_of, read_now
from briscola_env.agents.search.classic.told import ToldExpert
from briscola_env.agents.search.expert import DEFAULT_EFFORT
from briscola_env.agents.specs import MAX_EFFORT
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_int
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC

_NAME = "search"


def search_attack(
    target: Spec,
    *,
    network: Spec = "expert",
    effort: int = DEFAULT_EFFORT,
    num_players: int | None = None,
    variant: str = CLASSIC,
    seed: int = 0,
    **table: Any,
) -> Result:
    """The score of a search over `network` that knows how `target` plays, but not its seed or its cards.

    `table` takes the keywords of `evaluate`.
    """
    effort, seed = as_int(effort, "the effort", 1, MAX_EFFORT), as_int(seed, "seed", 0)
    options = Options(num_players, variant=variant)
    if why := SCORINGS[options.variant].why_no_attack:
        raise BriscolaError(why)
    players, target = options.num_players, read_now(target)
    check_table_size(load(target, seed), players)
    make = partial(_attacker, checkpoint_of(network, players), target, effort, seed)
    # It holds a copy of the target, so it may be played only where and how the target may.
    attacker = entrant(target)._replace(name=_NAME, make=make)
    return play_one(attacker, target, num_players=players, seed=seed, **table)


def _attacker(checkpoint: Checkpoint, target: Spec, effort: int, seed: int, models_seed: int) -> ToldExpert:
    model = load(target, models_seed)
    return ToldExpert(_NAME, checkpoint, model, name_of(target), effort=effort, seed=seed)
