"""The PettingZoo environment. It runs the rules interpreted, and so needs no Numba."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from briscola_env.encoding import suits, v1
from briscola_env.encoding.arrays import Unpacker, as_mask
from briscola_env.encoding.suits import REAL_SUITS
from briscola_env.encoding.variants import ENCODINGS, observation_size, why_illegal
from briscola_env.engine.asking import users_agents_actions
from briscola_env.envs.options import as_seat, not_reset, reset_options
from briscola_env.envs.render.modes import RENDER_METADATA, Frame, Renderer
from briscola_env.envs.spaces import Observation, masked_space, unit_box
from briscola_env.formats.errors import BriscolaError, IllegalActionError
from briscola_env.formats.inputs import as_choice, as_int, as_seed, shown
from briscola_env.game import read, rules
from briscola_env.game.actions import has
from briscola_env.game.cards import TOTAL_POINTS
from briscola_env.game.game import first_deal, shuffled_deck
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC, GAMES
from briscola_env.game.view import View, row_of


class BriscolaAECEnv(AECEnv):  # type: ignore[misc]
    """Briscola for PettingZoo. Every seat is an agent: "player_0", "player_1" and so on.

    Args:
        num_players: 2 (the default), or 4 in two teams. Chiamata has 5.
        trump_exchange: Whether the trump 2 and 7 may be swapped for the face-up card.
        best_of: 1, 3 or 5 makes an episode a match; None, one deal.
        reward: "win" is `Game.returns` at the end; "points" is each trick's points over 120.
        render_mode: "ansi", "human" or "rgb_array".
        variant: "classic" or "chiamata".
        partners_show: Whether, with four players, partners see each other's last three cards.
        relabel_suits: Rename the suits in observations and actions, so that trump is suit 0.
            True also sorts the others at every move; "trump" only rotates them.
        render_seat: The seat whose hand is drawn; by default, the one on turn.
        render_hidden: Draw every hand face up.
    """

    metadata: ClassVar = {"name": "briscola_v0", "is_parallelizable": False, **RENDER_METADATA}

    def __init__(
        self,
        num_players: int | None = None,
        trump_exchange: bool = False,
        best_of: int | None = None,
        reward: str = "win",
        render_mode: str | None = None,
        *,
        variant: str = CLASSIC,
        partners_show: bool = False,
        relabel_suits: suits.RelabelSuits = False,
        render_seat: int | None = None,
        render_hidden: bool = False,
    ) -> None:
        super().__init__()
        self._options = Options(num_players, trump_exchange, best_of, variant, partners_show)
        players = self._players = self._options.num_players
        self._rewards_points = self._options.rewards_points(reward)
        self._naming = suits.as_naming(relabel_suits)
        self._renderer = Renderer(render_mode, render_hidden)
        self._render_seat = as_seat(render_seat, "render_seat", players)
        self.render_mode = render_mode

        self._seats = {f"player_{seat}": seat for seat in range(players)}
        self._no_rewards = dict.fromkeys(self._seats, 0.0)
        game, encoding = GAMES[players], ENCODINGS[players]
        self._words = observation_size(self._options) // v1.WORD_BITS
        self._unpacker = Unpacker(self._words)
        self.possible_agents = list(self._seats)
        self.observation_spaces = {agent: masked_space(self._options) for agent in self._seats}
        self.action_spaces = {agent: spaces.Discrete(game.NUM_ACTIONS) for agent in self._seats}
        self.state_space = unit_box(encoding.state_size(players))

        self._rng = np.random.default_rng()
        self._match: Match | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin an episode. The options "deck" and "dealer" fix its first deal."""
        given = reset_options(options, ("deck", "dealer"))
        rng = self._rng if seed is None else np.random.default_rng(as_seed(seed))
        deck, dealer = first_deal(self._options, rng, given.get("deck"), given.get("dealer"))
        self._rng, self._match = rng, Match(self._options, deck, dealer)

        self.agents = self.possible_agents.copy()
        self.rewards = self._no_rewards.copy()
        self._cumulative_rewards = self._no_rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[read.turn(self._match.state)]
        if self.render_mode == "human":
            self.render()

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Play for the agent on turn. An illegal action raises and changes nothing."""
        match = self._match or not_reset()
        agent, state = self.agent_selection, match.state
        if not self.agents or self.terminations[agent] or self.truncations[agent]:
            self._retire(action)
            return
        before = self._rewards_points and self._leads(state)
        match.play(self.real_action(action) if self._naming != suits.REAL else action)  # type: ignore[arg-type]
        self._cumulative_rewards[agent] = 0.0
        self.rewards = self._no_rewards.copy()
        if before:
            leads = zip(self._leads(state), before, strict=True)
            self._reward([(now - then) / TOTAL_POINTS for now, then in leads])
        if GAMES[self._players].hand_over(state):
            self._end_hand(match)
        self.agent_selection = self.possible_agents[read.turn(state)]
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        if self._match is None:
            not_reset()
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._match is None or not self.agents:
            not_reset()
        agent = self.agent_selection
        observation, reward = self.observe(agent) if observe else None, self._cumulative_rewards[agent]
        return observation, reward, self.terminations[agent], self.truncations[agent], self.infos[agent]

    def observe(self, agent: str) -> Observation:
        """What the agent's seat knows. The mask is all zero unless it is on turn."""
        state, seat, words = (self._match or not_reset()).state, self._seat(agent), [0] * self._words
        game, encoding = GAMES[self._players], ENCODINGS[self._players]
        legal = game.legal_actions(state) if seat == read.turn(state) else 0
        if self._naming == suits.REAL:
            order = REAL_SUITS
            encoding.encode_with_real_planes(state, seat, order, words)
        else:
            order = encoding.order_for(state, seat, self._naming)
            legal = suits.relabel(legal, order)
            encoding.encode(state, seat, order, words)
        if self._options.best_of:
            encoding.add_match_score(state, seat, words)
        if self._options.partners_show:
            words[-1] = suits.relabel(rules.partners_cards(state, seat), order)
        return {"observation": self._unpacker.vector(words), "action_mask": as_mask(legal, game.NUM_ACTIONS)}

    def state(self) -> NDArray[np.float32]:
        """The whole game, hidden cards included, for a centralised critic. See docs/observation.md."""
        state, encoding = (self._match or not_reset()).state, ENCODINGS[self._players]
        words = [0] * (encoding.observation_words(self._players) + encoding.hidden_words(self._players))
        vector = np.zeros(encoding.state_size(self._players), np.float32)
        encoding.encode_state(state, self._naming, words, vector)
        vector[: v1.WORD_BITS * len(words)] = Unpacker(len(words)).vector(words)
        return vector

    def view(self, agent: str) -> View:
        """All that the agent's seat may know of the current hand, in real cards, as an `Agent` takes it."""
        return (self._match or not_reset()).view(self._seat(agent))

    def real_action(self, action: int) -> int:
        """The real card, exchange or call that a legal action of the agent on turn stands for."""
        match, number = self._match or not_reset(), as_int(action, "an action")
        if match.over:
            raise IllegalActionError(f"action {shown(number)} cannot be played: the episode is over")
        game = GAMES[self._players]
        if 0 <= number < game.NUM_ACTIONS:
            real = suits.real_action(number, self._order(match.state))
            if has(game.legal_actions(match.state), real):
                return real
        raise IllegalActionError(why_illegal(match.state, number, self._naming))

    def action_of(self, agent: object) -> int:
        """What an agent would play for the seat on turn, as an action for `step`."""
        match = self._match or not_reset()
        if match.turn is None:
            raise BriscolaError("no agent is on turn: the episode is over, so the only action is None")
        (real,) = users_agents_actions(agent, np.array([row_of(match.view(match.turn))])).tolist()
        return suits.named_action(real, self._order(match.state))

    def record(self) -> dict[str, Any]:
        """The episode so far, as JSON data for `briscola_env.replay`. It holds every hidden card."""
        return (self._match or not_reset()).record()

    def render(self) -> Frame:
        match = self._match or not_reset()
        seat = self._seats[self.agent_selection] if self._render_seat is None else self._render_seat
        return self._renderer.render(match.state, seat)

    def close(self) -> None:
        """There is nothing to release."""

    def _seat(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except (KeyError, TypeError):
            return self._seats[as_choice(agent, "agent", tuple(self._seats))]

    def _order(self, state: list[int]) -> suits.SuitOrder:
        return ENCODINGS[self._players].order_for(state, read.turn(state), self._naming)

    def _leads(self, state: list[int]) -> list[int]:
        game = GAMES[self._players]
        return [
            game.points_for(state, seat) - game.points_against(state, seat) for seat in range(self._players)
        ]

    def _reward(self, by_seat: Sequence[float]) -> None:
        self.rewards = dict(zip(self._seats, map(float, by_seat), strict=True))
        self._accumulate_rewards()

    def _end_hand(self, match: Match) -> None:
        if match.over:
            self.terminations = dict.fromkeys(self.agents, True)
            if not self._rewards_points:
                self._reward(match.returns)
            return
        if self.render_mode == "human":
            self.render()  # or the hand's last trick and its score would never be seen
        match.deal(shuffled_deck(self._rng))

    def _retire(self, action: object) -> None:
        if not self.agents:
            not_reset()
        if action is not None:
            raise IllegalActionError(f"the episode is over, so the only action is None, not {shown(action)}")
        self._was_dead_step(None)
