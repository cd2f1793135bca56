"""One move for one view: what `briscola advise`, `POST /api/move` and a hint answer."""

from collections.abc import Collection
from typing import Any

from briscola_env.agents import Agent, load
from briscola_env.agents.built_in import BuiltInAgent, as_built_in
from briscola_env.agents.registry import check_table_size
from briscola_env.engine.asking import ask, on_turn
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_fields, shown, suggestion
from briscola_env.game.cards import ACTION_TEXTS
from briscola_env.game.view import View

# Fixed, so that a hint, a review and an advice agree on a view. It has no bearing on the deals.
AGENT_SEED = 0


def load_coach() -> BuiltInAgent:
    return as_built_in(load("expert", AGENT_SEED), "expert")


def parse_agent_name(value: object, known: Collection[str]) -> str:
    """One of the known names. A request never gets to name a path, a module or an effort."""
    if not isinstance(value, str):
        raise WrongTypeError(f"an agent's name must be text, not {shown(value)}")
    name = value.strip().lower()
    if name not in known:
        raise BriscolaError(f"unknown agent {shown(value)}; {suggestion(name, known)}")
    return name


def parse_request(data: object, known: Collection[str]) -> tuple[str, View]:
    fields = as_fields(data, "the request", ("view",), ("agent",))
    return parse_agent_name(fields.get("agent", "expert"), known), View.from_dict(fields["view"])


def advice(agent: Agent, name: str, view: View) -> dict[str, Any]:
    player = as_built_in(check_table_size(agent, view.num_players), name)
    if player.can_analyse:
        return player.analyse(on_turn([view])[0]).to_dict()
    action = int(ask(agent, name, view))
    return {"action": action, "move": ACTION_TEXTS[action]}
