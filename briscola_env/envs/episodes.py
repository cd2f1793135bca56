"""One learner in each of many games. The single and the vector environments are thin over this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.pools import PoolSpec
from briscola_env.encoding.arrays import Flags, Ints, Masks
from briscola_env.encoding.suits import RelabelSuits, as_naming
from briscola_env.engine.asking import users_agents_actions
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.recycler import Recycler
from briscola_env.envs.advance import (
    GAIN,
    INFO_KEYS,
    OPPONENT,
    OVER,
    PARTNER,
    RANDOM_SEATS,
    RETURN,
    SEAT,
    STATUS_SIZE,
    advance,
)
from briscola_env.envs.encoder import Encoder
from briscola_env.envs.options import as_seat, not_reset
from briscola_env.envs.render.modes import Frame, Renderer
from briscola_env.envs.seating import Seating
from briscola_env.formats.errors import IllegalActionError
from briscola_env.formats.inputs import as_fields
from briscola_env.formats.pickling import WritesItsArrays
from briscola_env.game.cards import TOTAL_POINTS
from briscola_env.game.game import checked_deal
from briscola_env.game.options import Options
from briscola_env.game.rules import NO_ACTION
from briscola_env.game.variants import CLASSIC, has_partners
from briscola_env.game.view import View, view_of

RESET_OPTIONS = ("deck", "dealer", "seat")

_BOT_STREAM_OFFSET = np.uint64(0xD1B54A32D192ED03)  # far from the deals' stream of the same seed
_IS_OVER = "the episode is over: call reset()"


@dataclass(frozen=True)
class Settings:
    """The options of the Gymnasium environments. docs/environments.md describes them."""

    num_players: int | None = None
    trump_exchange: bool = False
    best_of: int | None = None
    variant: str = CLASSIC
    partners_show: bool = False
    reward: str = "win"
    opponent: PoolSpec = "random"
    partner: PoolSpec | None = None
    seat: int | None = None
    relabel_suits: RelabelSuits = True
    render_mode: str | None = None
    render_hidden: bool = False


SETTINGS = [field.name for field in fields(Settings)]


class Start(NamedTuple):
    """What `reset` is asked to fix; the rest is drawn."""

    deck: Sequence[int] | None = None
    dealer: int | None = None
    seat: int | None = None


class Episodes(WritesItsArrays):
    """Between calls, every game is either over or has the learner on turn."""

    def __init__(self, size: int, slots: bool, options: Mapping[str, Any]) -> None:
        settings = Settings(**as_fields(options, "the environment", optional=SETTINGS))
        self._table = Options(
            settings.num_players,
            settings.trump_exchange,
            settings.best_of,
            settings.variant,
            settings.partners_show,
        )
        players = self._table.num_players
        self.encoder = Encoder(self._table, slots, as_naming(settings.relabel_suits))
        self.render_mode = settings.render_mode
        self._renderer = Renderer(settings.render_mode, settings.render_hidden)
        self._rewards_points = self._table.rewards_points(settings.reward)
        self._fixed_seat = as_seat(settings.seat, "seat", players)
        self.seating = Seating(size, self._table, settings.opponent, settings.partner)
        self.info_keys = INFO_KEYS if has_partners(players) else INFO_KEYS[:PARTNER]

        self.rows = np.arange(size)
        self._status = np.zeros((STATUS_SIZE, size), np.int64)
        self._seen = self.encoder.blank(size)
        self._vectors = Recycler(size, self.encoder.vector_size, np.float32)
        self._bot_streams = np.zeros(size, np.uint64)
        self._batch = RawBatch(self._table, self._bot_streams)
        self.ready = False

    def start(self, options: Mapping[str, Any]) -> Start:
        seat = as_seat(options.get("seat"), "seat", self._table.num_players)
        return Start(*checked_deal(self._table, options.get("deck"), options.get("dealer")), seat)

    def seed(self, rows: Ints, seeds: Sequence[int]) -> None:
        """A game's deals, seats and opponents depend on its own seed alone."""
        streams = np.array([seed % 2**64 for seed in seeds], np.uint64)
        self._batch.streams[rows], self._bot_streams[rows] = streams, streams ^ _BOT_STREAM_OFFSET
        self.seating.seed(seeds[0])

    def reset(self, rows: Ints, start: Start | None = None) -> None:
        status, (deck, dealer, seat) = self._status, start or Start()
        self._batch.deal(rows, deck, dealer)
        drawn = self.seating.draw(self._batch.streams, rows, self._fixed_seat if seat is None else seat)
        status[SEAT, rows], status[OPPONENT, rows], status[PARTNER, rows], status[RANDOM_SEATS, rows] = drawn
        self._play(rows, np.full(len(rows), NO_ACTION))

    def real_actions(self, actions: Ints, ignore_finished: bool = False) -> Ints:
        """What the learner's actions stand for. An illegal one raises."""
        self._require_ready()
        real = self.encoder.real_actions(self._seen, actions)
        least = NO_ACTION if ignore_finished else 0
        if real[real.argmin()] < least:
            row = int((real < least).argmax())
            state, action = self._batch.states[row].tolist(), int(actions[row])
            reason = _IS_OVER if real[row] == NO_ACTION else self.encoder.why_illegal(state, action)
            raise IllegalActionError(reason if len(real) == 1 else f"row {row}: {reason}")
        return real

    def actions_of(self, agent: object) -> Ints:
        """What an agent would play in the learner's place; 0 where the episode is over."""
        self._require_ready()
        live, actions = self.rows[~self.over()], np.zeros(len(self.rows), np.int64)
        real = users_agents_actions(agent, self._batch.view_rows(live))
        actions[live] = self.encoder.named_actions(self._seen.of(live), real)
        return actions

    def step(self, actions: Ints, ignore_finished: bool = False) -> None:
        """Play the learner's actions, and the others' replies."""
        real = self.real_actions(actions, ignore_finished)
        self._status[GAIN] = 0
        self._play(self.rows, real)

    def rewards(self) -> NDArray[np.float64]:
        """For the last step; zero in the rows that sat it out and were then reset."""
        line, scale = (GAIN, TOTAL_POINTS) if self._rewards_points else (RETURN, 1)
        rewards: NDArray[np.float64] = self._status[line] / scale
        return rewards

    def over(self) -> Flags:
        return np.array(self._status[OVER], np.bool_)

    def observations(self, rows: Ints | None = None) -> Any:
        if rows is not None:
            return self.encoder.observations(self._seen.of(rows))
        return self.encoder.observations(self._seen, self._vectors.empty() if len(self.rows) > 1 else None)

    def masks(self) -> Masks:
        self._require_ready()
        return self.encoder.masks(self._seen)

    def infos(self) -> Ints:
        """A row of numbers for each of `info_keys`."""
        return self._status[: len(self.info_keys)].copy()

    def view(self, row: int) -> View:
        self._require_ready()
        return view_of(self._batch.states[row].tolist(), int(self._status[SEAT, row]))

    def records(self) -> list[dict[str, Any]]:
        self._require_ready()
        return self._batch.records()

    def render(self, row: int) -> Frame:
        self._require_ready()
        return self._renderer.render(self._batch.states[row].tolist(), int(self._status[SEAT, row]))

    def _require_ready(self) -> None:
        if not self.ready:
            not_reset()

    def _play(self, rows: Ints, actions: Ints) -> None:
        self.ready = False  # if an agent raises, its seat is left on turn, and only a reset may follow
        batch, status, bots = self._batch, self._status, self._bot_streams
        encoding = self.encoder.slots, self.encoder.naming, self._seen.words, self._seen.choices
        while True:
            states, deals, archive = batch.lend()
            rows = advance(states, deals, archive, rows, actions, status, bots, *encoding)
            if len(rows) == 0:
                break
            actions = self.seating.moves(batch, rows, status[SEAT])
        self.ready = True
