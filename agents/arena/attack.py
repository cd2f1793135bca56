"""Exploiting an agent by search."""

from typing import Any

from briscola_env.agents.arena.duel import play_one
from briscola_env.agents.arena.results import Result
from briscola_env.agents.registry import Spec, check_table_size, checkpoint_of, load, name_of
from briscola_env.agents.search.expert import DEFAULT_EFFORT
from briscola_env.agents.search.told import ToldExpert
from briscola_env.agents.specs import MAX_EFFORT
from briscola_env.formats.inputs import as_int
from briscola_env.game.options import Options


def search_attack(
    target: Spec,
    *,
    network: Spec = "expert",
    effort: int = DEFAULT_EFFORT,
    num_players: int = 2,
    seed: int = 0,
    **table: Any,
) -> Result:
    """The score of a search over `network` that is told how `target` plays, but not its seed or its cards.

    `table` takes the keywords of `evaluate`.
    """
    effort, seed = as_int(effort, "the effort", 1, MAX_EFFORT), as_int(seed, "seed", 0)
    players, model = Options(num_players).num_players, load(target, seed)
    check_table_size(model, players)
    checkpoint = checkpoint_of(network, players)
    attacker = ToldExpert("told search", checkpoint, model, name_of(target), effort=effort, seed=seed)
    return play_one(attacker, target, num_players=players, seed=seed, **table)
