"""Briscola for OpenSpiel. Importing this registers `python_briscola` and `python_chiamata`.

Chance picks the dealer, then the whole deck from the top, before anyone moves.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyspiel

from briscola_env.agents.base import Agent
from briscola_env.agents.registry import Spec, load, name_of
from briscola_env.engine.asking import Seats
from briscola_env.envs.openspiel_observer import Observer
from briscola_env.envs.variants import ADAPTERS
from briscola_env.formats.errors import BriscolaError, IllegalActionError
from briscola_env.formats.inputs import as_bool, as_generator, as_int, shown
from briscola_env.game import read
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_CARDS, texts
from briscola_env.game.game import table_of
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal
from briscola_env.game.variants import CHIAMATA, CLASSIC, GAMES, VARIANTS, table_sizes
from briscola_env.game.view import View, as_view

__all__ = ["as_agent", "as_bot", "state_from_view"]


def _game_type(variant: str) -> Any:
    name, options = ADAPTERS[variant].openspiel_name, ADAPTERS[variant].openspiel_options
    return pyspiel.GameType(
        short_name=f"python_{name.lower()}",
        long_name=name,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=max(table_sizes(variant)),
        min_num_players=min(table_sizes(variant)),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": table_sizes(variant)[0], **dict.fromkeys(options, False)},
    )


class BriscolaGame(pyspiel.Game):  # type: ignore[misc]
    variant = CLASSIC
    game_type = _game_type(variant)

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        table = self._table_of(params or {})
        game, greatest_return = GAMES[table.num_players], VARIANTS[self.variant].greatest_return
        exchanges_left_out = 2 * (ADAPTERS[self.variant].has_stock and not table.trump_exchange)
        info = pyspiel.GameInfo(
            num_distinct_actions=game.NUM_ACTIONS,
            max_chance_outcomes=NUM_CARDS,
            num_players=table.num_players,
            min_utility=-greatest_return,
            max_utility=greatest_return,
            utility_sum=0.0,
            max_game_length=game.LONGEST_HAND - exchanges_left_out,
        )
        super().__init__(self.game_type, info, params or {})

    @property
    def table(self) -> Options:
        return self._table_of(self.get_parameters())

    def _table_of(self, parameters: dict[str, Any]) -> Options:
        exchange, show = parameters.get("trump_exchange", False), parameters.get("partners_show", False)
        return Options(parameters.get("players"), exchange, None, self.variant, show)

    def new_initial_state(self) -> "BriscolaState":
        return BriscolaState(self)

    def max_chance_nodes_in_history(self) -> int:
        return 1 + NUM_CARDS

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer | None:
        """The table with one seat's cards. For any other type None, as OpenSpiel documents."""
        if params:
            raise BriscolaError(f"the game's observers take no parameters, not {shown(params)}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return Observer(self.table, kind.perfect_recall)


class ChiamataGame(BriscolaGame):
    variant = CHIAMATA
    game_type = _game_type(variant)


class BriscolaState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: BriscolaGame) -> None:
        super().__init__(game)
        self._dealer: int | None = None
        self._deck = b""  # cloning deep-copies every attribute, and bytes cost nothing
        self.match: Match | None = None
        """None until the deck is whole."""
        self.drawn = [b""] * game.num_players()
        """By seat, the cards that it got face down, in order. Chiamata has no stock to draw from."""

    def current_player(self) -> int:
        if self.match is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.match.turn is None else self.match.turn

    def is_terminal(self) -> bool:
        return self.match is not None and self.match.over

    def returns(self) -> list[float]:
        return [float(result) for result in (self.match.returns if self.match else [0] * self.num_players())]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        choices = range(self.num_players() if self._dealer is None else NUM_CARDS)
        left = [choice for choice in choices if choice not in self._deck]
        return [(choice, 1 / len(left)) for choice in left]

    def view(self, player: int) -> View:
        """The seat's view, as our agents take it."""
        if self.match is None:
            raise BriscolaError("there is no view yet: the cards are still being dealt")
        return self.match.view(player)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "BriscolaState":
        """An evenly drawn state that the player cannot tell from this one."""
        seed = int(sampler() * 2**53)
        if self.match is None:  # nobody has seen anything
            state = self.get_game().new_initial_state()
            rng = np.random.default_rng(seed)
            while len(state.history()) < len(self.history()):
                state.apply_action(rng.choice(state.legal_actions()))
            return state  # type: ignore[no-any-return]
        world = _world(self.view(player), seed)
        # A view forgets when the seat drew each of its cards, but an information state does not.
        own = set(self.drawn[player])
        pairs = zip(self._deck, world.deck, strict=True)
        world.deck = tuple(real if real in own else guessed for real, guessed in pairs)
        return _replayed(self.get_game(), world)

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.match.legal_actions) if self.match else []

    def _apply_action(self, action: int) -> None:
        if self.match is not None:
            self.match.play(action)
            self._note_draws(self.match)
        elif self._dealer is None:
            self._dealer = as_int(action, "the dealer", 0, self.num_players() - 1)
        elif not 0 <= action < NUM_CARDS or action in self._deck:
            raise IllegalActionError(f"card {action} is not among those left to deal")
        else:
            self._deck += bytes([action])
            if len(self._deck) == NUM_CARDS:
                self.match = Match(self.get_game().table, list(self._deck), self._dealer)
                self._note_draws(self.match)

    def _note_draws(self, match: Match) -> None:
        for seat, earlier in enumerate(self.drawn if ADAPTERS[match.options.variant].has_stock else ()):
            face_down = read.hand(match.state, seat) & ~read.shown(match.state, seat)
            new = [card for card in members(face_down) if card not in earlier]
            self.drawn[seat] += bytes(sorted(new, key=self._deck.index))

    def _action_to_string(self, player: int, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return ACTION_TEXTS[action]
        return f"dealer {action}" if self._dealer is None else f"deal {ACTION_TEXTS[action]}"

    def __str__(self) -> str:
        moves = self.match.deals[0].moves if self.match else []
        deck = " ".join(texts(list(self._deck)))
        return f"dealer {self._dealer}\ndeck {deck}\nmoves {' '.join(texts(moves))}"


def state_from_view(
    view: View, seed: int | np.random.Generator | None = None, *, partners_show: bool | None = None
) -> BriscolaState:
    """An OpenSpiel state that gives this view, with the hidden cards drawn as by `Game.from_view`."""
    table = table_of(as_view(view, "view"), partners_show)
    return _replayed(_game_of(view, table.partners_show), _world(view, seed))


def as_agent(
    bot: Any, seed: int | None = None, name: str | None = None, *, partners_show: bool = False
) -> Agent:
    """An OpenSpiel bot, or a list with one for each seat, as an agent for the arena or the table.

    For each move it is restarted at a `state_from_view`, so it can learn nothing from the hidden cards
    there, nor carry anything from one seat or hand to another. `partners_show` is as in the game that
    it was made for, since that sets the size of its tensors.
    """
    bots = list(bot) if isinstance(bot, Sequence) else [bot]
    if not bots or not all(callable(getattr(each, "step", None)) for each in bots):
        raise BriscolaError("as_agent takes an OpenSpiel bot, which has step(state), or a list of them")
    if any(isinstance(each, pyspiel.ISMCTSBot) for each in bots):
        raise BriscolaError(
            "pyspiel.ISMCTSBot crashes on every game that is written in Python: "
            "use open_spiel.python.algorithms.ismcts.ISMCTSBot"
        )
    return _BotAgent(
        bots, as_generator(seed), name or type(bots[0]).__name__, as_bool(partners_show, "partners_show")
    )


def as_bot(agent: Spec, seed: int | None = None) -> pyspiel.Bot:
    """Any agent or spec as an OpenSpiel bot for any seat. The agent is shown only the mover's view."""
    return _AgentBot(Seats(load(agent, seed), name_of(agent)))


class _BotAgent(Agent):
    def __init__(self, bots: list[Any], rng: np.random.Generator, name: str, partners_show: bool) -> None:
        self._bots, self._rng, self.name, self._partners_show = bots, rng, name, partners_show

    def act(self, view: View) -> int:
        if len(self._bots) not in (1, view.num_players):
            raise BriscolaError(f"{self.name} has {len(self._bots)} bots for {view.num_players} seats")
        bot = self._bots[view.seat % len(self._bots)]
        state = _replayed(_game_of(view, self._partners_show), _world(view, self._rng))
        _restart_at(bot, state)
        if not _can_move(bot, state):
            raise BriscolaError(
                f"{self.name} has no move for seat {view.seat}: a bot that is made for one seat plays only "
                "there, so give as_agent a list with a bot for each seat, in order"
            )
        return int(bot.step(state))


def _is_compiled(bot: Any) -> bool:
    return type(bot).__module__ == "pyspiel"


def _restart_at(bot: Any, state: BriscolaState) -> None:
    """Before every move, since each is made in a new world, which does not follow from the last."""
    if _is_compiled(bot) or getattr(type(bot), "restart_at", None) not in (None, pyspiel.Bot.restart_at):
        bot.restart_at(state)
    elif isinstance(bot, pyspiel.Bot):  # the inherited restart_at only raises
        bot.restart()
        earlier = state.get_game().new_initial_state()
        for action in state.history():
            bot.inform_action(earlier, earlier.current_player(), action)
            earlier.apply_action(action)


def _can_move(bot: Any, state: BriscolaState) -> bool:
    if callable(getattr(bot, "player_id", None)):
        return bool(bot.player_id() == state.current_player())
    # A compiled bot does not tell its seat, and `step` at another crashes. Its policy there is empty.
    try:
        return not (_is_compiled(bot) and bot.provides_policy()) or bool(bot.get_policy(state))
    except pyspiel.SpielError:
        return False


class _AgentBot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, seats: Seats) -> None:
        super().__init__()
        self._seats = seats

    def step(self, state: BriscolaState) -> int:
        return self._seats.act(state.view(state.current_player()))

    def step_with_policy(self, state: BriscolaState) -> tuple[list[tuple[int, float]], int]:
        action = self.step(state)
        return [(action, 1.0)], action

    def restart(self) -> None:
        """The views show when a hand begins."""

    def restart_at(self, state: BriscolaState) -> None:
        """Likewise."""


def _game_of(view: View, partners_show: bool) -> BriscolaGame:
    adapter, given = (
        ADAPTERS[view.variant],
        {"trump_exchange": view.trump_exchange, "partners_show": partners_show},
    )
    parameters = {"players": view.num_players} | {key: given[key] for key in adapter.openspiel_options}
    game: BriscolaGame = pyspiel.load_game(f"python_{adapter.openspiel_name.lower()}", parameters)
    return game


def _world(view: View, seed: int | np.random.Generator | None) -> Deal:
    return Match.from_view(view, seed).deals[0]


def _replayed(game: BriscolaGame, deal: Deal) -> BriscolaState:
    state = game.new_initial_state()
    for action in (deal.dealer, *deal.deck, *deal.moves):
        state.apply_action(action)
    return state


for _game in (BriscolaGame, ChiamataGame):
    pyspiel.register_game(_game.game_type, _game)
