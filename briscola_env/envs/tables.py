"""One learner at each of many tables. The single and the vector environments are thin over this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.engine.batch import Batch, Ints
from briscola_env.engine.compiled import kernel
from briscola_env.engine.recycler import Recycler
from briscola_env.engine.shuffle import Streams, random_below
from briscola_env.envs import episode
from briscola_env.envs.advance import (
    GAIN,
    INFO_KEYS,
    NOTES_SIZE,
    OPPONENT,
    OUTCOME,
    OVER,
    RANDOM_SEATS,
    SEAT,
    advance,
)
from briscola_env.envs.encoder import NO_ACTION, Encoder, Masks
from briscola_env.envs.episode import REWARDS, TOTAL_POINTS
from briscola_env.envs.pool import Pool, PoolSpec
from briscola_env.envs.render.modes import Frame, Renderer
from briscola_env.formats.errors import BriscolaError, IllegalActionError
from briscola_env.formats.inputs import as_bool, as_fields
from briscola_env.game import read, rules
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.options import Options
from briscola_env.game.view import View, view_of

RESET_OPTIONS = ("deck", "dealer", "seat")

_LUCK_OFFSET = np.uint64(0xD1B54A32D192ED03)  # far from the deals' stream of the same seed
_UNIFORM_STEPS = 1 << 30


@dataclass(frozen=True)
class Settings:
    """The options of the Gymnasium environments. docs/environments.md describes them."""

    num_players: int = 2
    trump_exchange: bool = False
    best_of: int | None = None
    reward: str = "win"
    opponent: PoolSpec = "random"
    partner: PoolSpec | None = None
    seat: int | None = None
    relabel_suits: bool = True
    render_mode: str | None = None
    render_hidden: bool = False


@dataclass(frozen=True)
class Start:
    """What `reset` is asked to fix; the rest is drawn."""

    deck: tuple[int, ...] | None = None
    dealer: int | None = None
    seat: int | None = None


class Tables:
    """Between calls, every game is either over or has the learner on turn."""

    def __init__(self, size: int, slots: bool, options: Mapping[str, Any]) -> None:
        names = [field.name for field in fields(Settings)]
        settings = Settings(**as_fields(options, "the environment", optional=names))
        table = Options(settings.num_players, settings.trump_exchange, settings.best_of)
        self.players = table.num_players
        self.encoder = Encoder(self.players, slots, as_bool(settings.relabel_suits, "relabel_suits"))
        self.render_mode = settings.render_mode
        self._renderer = Renderer(settings.render_mode, settings.render_hidden)
        self._rewards_points = episode.as_choice(settings.reward, "reward", REWARDS) == "points"
        self._fixed_seat = episode.as_seat(settings.seat, "seat", self.players)

        self.rows = np.arange(size)
        self._notes = np.zeros((NOTES_SIZE, size), np.int64)
        self._sights = self.encoder.blank_sights(size)
        self._vectors = Recycler(size, self.encoder.vector_size)
        self.opponents = Pool(settings.opponent, size, self.players)
        self._partners: Pool | None = None
        if settings.partner is not None:
            self.set_partner(settings.partner)
        self._luck = np.zeros(size, np.uint64)
        self._batch = Batch(table, self._luck)
        self.seeded = False
        self.ready = False

    def set_partner(self, partner: PoolSpec) -> None:
        if self.players == 2:
            raise BriscolaError("a partner needs a table of four players")
        if self._partners is None:
            self._partners = Pool(partner, len(self.rows), self.players)
        else:
            self._partners.replace(partner)

    def start(self, options: Mapping[str, Any]) -> Start:
        seat = episode.as_seat(options.get("seat"), "seat", self.players)
        return Start(*episode.fixed_deal(options, self.players), seat)

    def seed(self, rows: Ints, seeds: Sequence[int]) -> None:
        """A game's deals, seats and opponents depend on its own seed alone."""
        streams = np.array([seed % 2**64 for seed in seeds], np.uint64)
        self._batch.streams[rows], self._luck[rows] = streams, streams ^ _LUCK_OFFSET
        for pool in filter(None, (self.opponents, self._partners)):
            pool.seed(seeds[0])
        self.seeded = True

    def reset(self, rows: Ints, start: Start | None = None) -> None:
        batch, start = self._batch, start or Start()
        batch.reset(rows)
        if start.deck is not None or start.dealer is not None:
            for row in rows:
                _deal_again(batch.states[row], start)
        self._draw_seats(rows, self._fixed_seat if start.seat is None else start.seat)
        self._play(rows, np.full(len(rows), NO_ACTION))

    def real_actions(self, rows: Ints, actions: Ints) -> Ints:
        """What the learner's actions stand for. An illegal one raises."""
        self._require_ready()
        real = self.encoder.real_actions(self._sights, rows, actions)
        if len(real) and real[index := real.argmin()] == NO_ACTION:
            row = rows[index]
            reason = (
                "the episode is over: call reset()"
                if self._notes[OVER, row]
                else self.encoder.why_illegal(self._batch.states[row].tolist(), int(actions[index]))
            )
            raise IllegalActionError(reason if len(self.rows) == 1 else f"row {row}: {reason}")
        return real

    def step(self, rows: Ints, actions: Ints) -> None:
        """Play the learner's actions, and the others' replies."""
        real = self.real_actions(rows, actions)
        self._notes[GAIN] = 0
        self._play(rows, real)

    def rewards(self) -> NDArray[np.float64]:
        """For the last step; zero in the rows that sat it out and were then reset."""
        note, scale = (GAIN, TOTAL_POINTS) if self._rewards_points else (OUTCOME, 1)
        rewards: NDArray[np.float64] = self._notes[note] / scale
        return rewards

    def over(self) -> NDArray[np.bool_]:
        return np.array(self._notes[OVER], np.bool_)

    def observations(self) -> Any:
        return self.encoder.observations(self._sights, self._vectors.empty())

    def observations_of(self, rows: Ints) -> Any:
        return self.encoder.observations(self._sights[rows])

    def masks(self) -> Masks:
        self._require_ready()
        return self.encoder.masks(self._sights)

    def infos(self) -> Ints:
        """A row of numbers for each of INFO_KEYS."""
        return self._notes[: len(INFO_KEYS)].copy()

    def view(self, row: int) -> View:
        self._require_ready()
        return view_of(self._batch.states[row].tolist(), int(self._notes[SEAT, row]))

    def render(self, row: int) -> Frame:
        self._require_ready()
        return self._renderer.render(self._batch.states[row].tolist(), int(self._notes[SEAT, row]))

    def _require_ready(self) -> None:
        if not self.ready:
            episode.not_reset()

    def _draw_seats(self, rows: Ints, seat: int | None) -> None:
        seats, for_opponent, for_partner = _draws(self._batch.streams, rows, self.players)
        if seat is not None:
            seats[:] = seat
        self._notes[OPPONENT, rows], is_random = self.opponents.draw(rows, for_opponent / _UNIFORM_STEPS)
        random_seats = is_random * 0b1111
        if self._partners:
            _, is_random = self._partners.draw(rows, for_partner / _UNIFORM_STEPS)
            partners = 1 << (seats + 2) % 4
            random_seats = random_seats & ~partners | is_random * partners
        self._notes[SEAT, rows], self._notes[RANDOM_SEATS, rows] = seats, random_seats

    def _play(self, rows: Ints, actions: Ints) -> None:
        self.ready = False  # if an agent raises, its seat is left on turn, and only a reset may follow
        batch, encoder = self._batch, self.encoder
        shared = self._notes, self._sights, batch.streams, self._luck, encoder.slots, encoder.relabel_suits
        while len(rows := advance(batch.states, rows, actions, *shared)):
            actions = self._ask_agents(rows)
        self.ready = True

    def _ask_agents(self, rows: Ints) -> Ints:
        batch = self._batch
        if self._partners is None:
            return self.opponents.moves(batch, rows)
        ours = ((batch.turns(rows) - self._notes[SEAT, rows]) % 2 == 0) & self._partners.is_seated(rows)
        actions = np.empty(len(rows), np.int64)
        actions[ours] = self._partners.moves(batch, rows[ours])
        actions[~ours] = self.opponents.moves(batch, rows[~ours])
        return actions


def _deal_again(state: Ints, start: Start) -> None:
    deck = start.deck or state[rules.DECK : rules.DECK + NUM_CARDS].tolist()
    rules.deal(state, deck, read.dealer(state) if start.dealer is None else start.dealer)


@kernel
def _draws(streams: Streams, rows: Ints, players: int) -> Ints:
    """A seat, and a draw from each pool. All are drawn always, so that no option changes later deals."""
    draws = np.empty((3, len(rows)), np.int64)
    for index, row in enumerate(rows):
        for kind, bound in enumerate((players, _UNIFORM_STEPS, _UNIFORM_STEPS)):
            draws[kind, index] = random_below(streams, row, bound)
    return draws
