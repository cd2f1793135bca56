"""One learner at each of many tables. The single and the vector environments are thin over this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.envs import episode
from briscola_env.envs.encoder import NO_ACTION, Encoder, Masks, automatic_exchanges
from briscola_env.envs.episode import REWARDS, TOTAL_POINTS
from briscola_env.envs.pool import Pool, PoolSpec
from briscola_env.envs.render import Frame, Renderer
from briscola_env.game import rules
from briscola_env.game.batch import Batch, Ints
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.compiled import kernel
from briscola_env.game.errors import BriscolaError, IllegalActionError
from briscola_env.game.inputs import as_bool, as_fields
from briscola_env.game.options import Options
from briscola_env.game.shuffle import Streams, random_below

RESET_OPTIONS = ("deck", "dealer", "seat")
INFO_KEYS = ("seat", "opponent", "points", "opponent_points", "outcome")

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
        self.encoder = Encoder(slots, as_bool(settings.relabel_suits, "relabel_suits"))
        self.render_mode = settings.render_mode
        self._renderer = Renderer(settings.render_mode, settings.render_hidden)
        self._rewards_points = episode.as_choice(settings.reward, "reward", REWARDS) == "points"
        self._exchanges_for_learner = slots and table.trump_exchange
        self._fixed_seat = episode.as_seat(settings.seat, "seat", self.players)

        self.rows = np.arange(size)
        self.seats = np.zeros(size, np.int64)
        self.over = np.zeros(size, np.bool_)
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
        seats, opponents, partners = _draws(batch.streams, rows, self.players)
        seat = self._fixed_seat if start.seat is None else start.seat
        self.seats[rows] = seats if seat is None else seat
        self.opponents.draw(rows, opponents / _UNIFORM_STEPS)
        if self._partners:
            self._partners.draw(rows, partners / _UNIFORM_STEPS)
        self._play_others(rows, np.zeros(len(rows), np.int64))

    def real_actions(self, rows: Ints, actions: Ints) -> Ints:
        """What the learner's actions stand for. An illegal one raises."""
        real = self.encoder.real_actions(self.states, rows, actions)
        if NO_ACTION in real:
            index = int(real.argmin())
            row, action = rows[index], int(actions[index])
            reason = (
                "the episode is over: call reset()"
                if self.over[row]
                else self.encoder.why_illegal(self.states[row].tolist(), action)
            )
            raise IllegalActionError(reason if len(self.rows) == 1 else f"row {row}: {reason}")
        return real

    def step(self, rows: Ints, actions: Ints) -> NDArray[np.float64]:
        """Play the learner's actions and the others' replies, and return the learner's rewards."""
        gains = self._batch.step(rows, self.real_actions(rows, actions))
        self._play_others(rows, gains)
        return _rewards(self.states, rows, self.seats, gains, self._rewards_points)

    @property
    def states(self) -> Ints:
        if not self.ready:
            episode.not_reset()
        return self._batch.states

    def observe(self, rows: Ints) -> Any:
        return self.encoder.observe(self.states, rows, self.seats)

    def masks(self) -> Masks:
        return self.encoder.masks(self.states, self.rows, self.seats)

    def infos(self, rows: Ints) -> Ints:
        """A row of numbers for each of INFO_KEYS."""
        return _infos(self.states, rows, self.seats, self.opponents.drawn)

    def render(self, row: int) -> Frame:
        return self._renderer.render(self.states[row].tolist(), int(self.seats[row]))

    def _play_others(self, rows: Ints, gains: Ints) -> None:
        """Play on until the learner must choose, adding side 0's points to `gains`."""
        # If an agent raises, its seat is left on turn, and only a reset may follow.
        self.ready = False
        batch, waiting = self._batch, np.arange(len(rows))
        while len(waiting := _others_on_turn(batch.states, rows, waiting, self.seats, self.over)):
            gains[waiting] += batch.step(rows[waiting], self._moves(rows[waiting]))
        while self._exchanges_for_learner and len(rows):
            exchanges = automatic_exchanges(batch.states, rows)
            rows = rows[exchanges != NO_ACTION]
            batch.step(rows, exchanges[exchanges != NO_ACTION])
        self.ready = True

    def _moves(self, rows: Ints) -> Ints:
        batch, luck = self._batch, self._luck
        if self._partners is None:
            return self.opponents.moves(batch, rows, luck)
        ours = ((batch.turns(rows) - self.seats[rows]) % 2 == 0) & self._partners.is_seated(rows)
        actions = np.empty(len(rows), np.int64)
        actions[ours] = self._partners.moves(batch, rows[ours], luck)
        actions[~ours] = self.opponents.moves(batch, rows[~ours], luck)
        return actions


def _deal_again(state: Ints, start: Start) -> None:
    deck = start.deck or state[rules.DECK : rules.DECK + NUM_CARDS].tolist()
    rules.deal(state, deck, state[rules.DEALER] if start.dealer is None else start.dealer)


@kernel
def _draws(streams: Streams, rows: Ints, players: int) -> Ints:
    """A seat, and a draw from each pool. All are drawn always, so that no option changes later deals."""
    draws = np.empty((3, len(rows)), np.int64)
    for index, row in enumerate(rows):
        for kind, bound in enumerate((players, _UNIFORM_STEPS, _UNIFORM_STEPS)):
            draws[kind, index] = random_below(streams, row, bound)
    return draws


@kernel
def _others_on_turn(states: Ints, rows: Ints, indices: Ints, seats: Ints, over: NDArray[np.bool_]) -> Ints:
    """Those `indices` into `rows` where another seat must move. It also brings `over` up to date."""
    waiting, found = np.empty(len(indices), np.int64), 0
    for index in indices:
        row = rows[index]
        over[row] = rules.episode_over(states[row])
        waiting[found] = index
        found += not over[row] and states[row, rules.TURN] != seats[row]
    return waiting[:found]


@kernel
def _rewards(states: Ints, rows: Ints, seats: Ints, gains: Ints, points: bool) -> NDArray[np.float64]:
    rewards = np.zeros(len(rows))
    for index, row in enumerate(rows):
        sign = -1 if seats[row] % 2 else 1
        if points:
            rewards[index] = sign * gains[index] / TOTAL_POINTS
        elif rules.episode_over(states[row]):
            rewards[index] = sign * rules.outcome(states[row])
    return rewards


@kernel
def _infos(states: Ints, rows: Ints, seats: Ints, opponents: Ints) -> Ints:
    infos = np.zeros((len(INFO_KEYS), len(rows)), np.int64)
    for index, row in enumerate(rows):
        state, side = states[row], seats[row] % 2
        infos[0, index], infos[1, index] = seats[row], opponents[row]
        infos[2, index], infos[3, index] = state[rules.POINTS + side], state[rules.POINTS + 1 - side]
        if rules.episode_over(state):
            infos[4, index] = -rules.outcome(state) if side else rules.outcome(state)
    return infos
