"""The agents that a server offers, by name."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from briscola_env.agents import Agent, load
from briscola_env.agents.networks.checkpoint import load_checkpoint
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.registry import BOTS, BUILT_IN
from briscola_env.agents.search.expert import Analysis, Expert
from briscola_env.app.advice import AGENT_SEED, advice, load_coach
from briscola_env.app.web.searches import SearchQueue
from briscola_env.formats.errors import BriscolaError
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.view import View

TABLE_SIZES = (2, 4)

_NAME = re.compile(r"\w[\w. -]{0,31}")


class Roster:
    """The built-in agents, and the host's checkpoints, each given as PATH or NAME=PATH."""

    def __init__(self, checkpoints: Sequence[str] = ()) -> None:
        self.coach = load_coach()
        self.agents: dict[str, Agent] = {name: load(name, AGENT_SEED) for name in BUILT_IN}
        self._table_sizes: dict[str, Sequence[int]] = dict.fromkeys(BUILT_IN, TABLE_SIZES)
        self._searches = SearchQueue()
        for argument in checkpoints:
            self._add(*_name_and_path(argument))

    @property
    def at_table(self) -> Mapping[str, Sequence[int]]:
        """The levels and the host's checkpoints, with the table sizes that each plays."""
        return {name: sizes for name, sizes in self._table_sizes.items() if name not in BOTS}

    def advise(self, name: str, view: View) -> dict[str, Any]:
        if name not in self.agents:
            raise BriscolaError(f"this server no longer has the agent {name!r}: its host must pass --agent")
        agent = self.agents[name]
        if isinstance(agent, Expert):
            return self._searches.run(lambda: advice(agent, name, view))
        return advice(agent, name, view)

    def act(self, name: str, view: View) -> int:
        return int(self.advise(name, view)["action"])

    def analyse(self, view: View) -> Analysis:
        return self._searches.run(lambda: self.coach.analyse(view))

    def warm_up(self) -> None:
        """Compile every kernel now, or the first player would wait for it in mid-hand."""
        for players in TABLE_SIZES:
            names = [name for name, sizes in self._table_sizes.items() if players in sizes]
            match = Match(Options(players), range(NUM_CARDS), 0)
            while not match.hand_over:
                view = match.view(match.turn)
                if len(view.moves) in (0, 32, 36):  # the endings have kernels of their own
                    for name in names:
                        self.act(name, view)
                match.play(view.hand[0])

    def _add(self, name: str, path: Path) -> None:
        checkpoint = load_checkpoint(path)
        if not _NAME.fullmatch(name):
            raise BriscolaError(
                f"{name!r} cannot name an agent: use --agent NAME=PATH, with up to 32 letters or digits"
            )
        if name in self.agents:
            raise BriscolaError(f"there is already an agent {name!r}: name this one with --agent NAME=PATH")
        self.agents[name] = NetworkAgent(name, checkpoint)
        self._table_sizes[name] = (checkpoint.num_players,)


def _name_and_path(argument: str) -> tuple[str, Path]:
    name, is_named, rest = argument.partition("=")
    if is_named and not re.search(r"[/\\]", name):
        return name.strip().lower(), Path(rest).expanduser()
    path = Path(argument).expanduser()
    # Every training run leaves a policy.safetensors, so its folder is what tells them apart.
    return (path.absolute().parent.name if path.stem == "policy" else path.stem).lower(), path
