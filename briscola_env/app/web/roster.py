"""The agents that a server offers, by name."""

import functools
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar

from briscola_env.agents import Agent, load
from briscola_env.agents.networks.checkpoint import wrong_table
from briscola_env.agents.registry import table_sizes
from briscola_env.agents.specs import BOTS, BUILT_IN, parse_spec
from briscola_env.app.advice import AGENT_SEED, advice, load_coach
from briscola_env.app.coach.coach import Coach
from briscola_env.app.warm_up import chiamata_views, sample_views
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.searches import SearchQueue
from briscola_env.engine.asking import Seats, as_rows
from briscola_env.formats.errors import BriscolaError
from briscola_env.game.view import View

Answer = TypeVar("Answer")

_NAME = re.compile(r"\w[\w. -]{0,31}")
_log = logging.getLogger(__name__)


class AgentFailureError(RefusalError):
    """An agent raised, or played an illegal card. The details may show its cards, so they are logged."""

    def __init__(self, name: str) -> None:
        reason = f"the agent {name!r} failed to make a legal move: the server's log says why"
        super().__init__(HTTPStatus.BAD_GATEWAY, reason, "agent_failed")


class Roster:
    """The built-in agents, and the host's, each given as SPEC or NAME=SPEC."""

    def __init__(self, specs: Sequence[str] = ()) -> None:
        self.coach = load_coach()
        self.searches = SearchQueue()
        self.agents: dict[str, Agent] = {}
        self.table_sizes: dict[str, Sequence[int]] = {}
        self._lines: dict[str, SearchQueue] = {}
        self._compiled: list[str] = []
        for argument in (*BUILT_IN, *specs):
            self._add(*_name_and_spec(argument))

    @property
    def at_table(self) -> Mapping[str, Sequence[int]]:
        """The levels and the host's agents, with the table sizes that each plays."""
        return {name: sizes for name, sizes in self.table_sizes.items() if name not in BOTS}

    def plays(self, name: str, players: int) -> bool:
        return name in self.agents and players in self.table_sizes[name]

    def require_seats(self, players: int, *names: str | None) -> None:
        for name in filter(None, names):
            if not self.plays(name, players):
                raise BriscolaError(f"{name} was not trained for {players} players")

    def advise(self, name: str, view: View) -> dict[str, Any]:
        return self._ask(name, functools.partial(advice, self._agent(name), name), view)

    def player(self, name: str) -> Callable[[View], int]:
        """The agent's moves for all its seats in one match, with the memory that it keeps of each hand."""
        return functools.partial(self._ask, name, Seats(self._agent(name), name).act)

    def act(self, name: str, view: View) -> int:
        return self.player(name)(view)

    @property
    def coach_in_line(self) -> Coach:
        """Each of its searches waits with the tables' own."""
        return Coach(self.coach, self.searches.run)

    def warm_up(self) -> None:
        """Compile every kernel now, or the first player would wait for it in mid-hand."""
        views = list(sample_views())
        self.coach.outlook(views[:1], 1)
        for view in (*views, *chiamata_views()):
            self.coach.analyse(view)
            for name in self._compiled:
                if view.num_players in self.table_sizes[name]:
                    self.agents[name].act(view)

    def _agent(self, name: str) -> Agent:
        if name not in self.agents:
            reason = f"this server no longer has the agent {name!r}: its host must pass --agent"
            raise RefusalError(HTTPStatus.BAD_REQUEST, reason, "agent_gone")
        return self.agents[name]

    def _ask(self, name: str, question: Callable[[View], Answer], view: View) -> Answer:
        # The asker's faults come first, so that whatever goes wrong afterwards is the agent's.
        as_rows([view])
        if view.num_players not in (sizes := self.table_sizes[name]):
            raise wrong_table(name, sizes[0], view.num_players)

        def answer() -> Answer:
            try:
                return question(view)
            except (Exception, SystemExit):
                _log.exception("The agent %r failed", name)
                raise AgentFailureError(name) from None

        return self._lines[name].run(answer) if name in self._lines else answer()

    def _add(self, name: str, spec: str) -> None:
        agent = load(spec, AGENT_SEED)
        if not _NAME.fullmatch(name):
            raise BriscolaError(
                f"{name!r} cannot name an agent: use --agent NAME=SPEC, with up to 32 letters or digits"
            )
        if name in self.agents:
            raise BriscolaError(f"there is already an agent {name!r}: name this one with --agent NAME=SPEC")
        self.agents[name] = agent
        self.table_sizes[name] = table_sizes(agent)
        is_hosts_code = parse_spec(spec).kind == "factory"
        if not is_hosts_code:
            self._compiled.append(name)
        if getattr(agent, "views_together", None):  # it says that it is slow
            self._lines[name] = self.searches
        elif is_hosts_code:  # which need not be safe in threads
            self._lines[name] = SearchQueue(workers=1)


def _name_and_spec(argument: str) -> tuple[str, str]:
    name, is_named, spec = argument.partition("=")
    if is_named and not re.search(r"[/\\:]", name):
        return name.strip().lower(), spec
    recipe = parse_spec(argument)
    if recipe.kind == "checkpoint":
        path = Path(recipe.source).expanduser()
        # Every training run leaves a policy.safetensors, so its folder is what tells them apart.
        name = path.absolute().parent.name if path.stem == "policy" else path.stem
    elif recipe.kind == "factory":
        name = recipe.source.partition(":")[2]
    else:
        name = re.sub(r"[^\w.]+", "-", recipe.text)
    return name.lower(), argument
