"""One move for one view: what `briscola advise`, `POST /api/move` and a hint answer."""

from collections.abc import Collection, Mapping
from typing import Any, cast

from briscola_env.agents import Agent, load
from briscola_env.agents.built_in import as_built_in
from briscola_env.agents.registry import check_table_size
from briscola_env.agents.search.chiamata import ChiamataAnalysis
from briscola_env.agents.search.expert import Analysis, Expert
from briscola_env.engine.asking import ask
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_fields, shown, suggestion
from briscola_env.game.cards import ACTION_TEXTS
from briscola_env.game.view import View

# Fixed, so that a hint, a review and an advice agree on a view. It has no bearing on the deals.
AGENT_SEED = 0


def load_coach() -> Expert:
    return cast(Expert, load("expert", AGENT_SEED))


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
    return advice_from(player.analyse(view)) if player.searches else _move(ask(agent, name, view))


def advice_from(analysis: Analysis | ChiamataAnalysis) -> dict[str, Any]:
    if not isinstance(analysis, ChiamataAnalysis):
        return {**_move(analysis.action), "chances": chances_by_move(analysis)}
    answer = {**_move(analysis.action), "values": _by_move(analysis.values)}
    if analysis.partner_chances is not None:
        answer["partner_chances"] = [round(float(chance), 4) for chance in analysis.partner_chances]
    return answer


def chances_by_move(analysis: Analysis) -> dict[str, float]:
    return _by_move(analysis.chances)


def _by_move(figures: Mapping[int, float]) -> dict[str, float]:
    return {ACTION_TEXTS[action]: round(float(figure), 4) for action, figure in figures.items()}


def _move(action: int) -> dict[str, Any]:
    return {"action": int(action), "move": ACTION_TEXTS[action]}
