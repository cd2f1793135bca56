"""Many games at once, for every seat."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from briscola_env.encoding import suits, v1
from briscola_env.encoding.arrays import Flags, Floats, Ints, Masks
from briscola_env.engine import encode, moves
from briscola_env.engine.asking import users_agents_actions
from briscola_env.engine.recycler import Recycler
from briscola_env.engine.shuffle import Streams, users_streams
from briscola_env.engine.worlds import deal_worlds
from briscola_env.formats.arrays import as_actions, as_buffer, as_row_numbers
from briscola_env.formats.errors import BriscolaError, IllegalActionError, WrongTypeError
from briscola_env.formats.inputs import as_bool, as_choice, as_int, as_list, shown
from briscola_env.game import rules
from briscola_env.game.cards import NUM_ACTIONS
from briscola_env.game.options import REWARDS, Options
from briscola_env.game.record import deal_of, to_record
from briscola_env.game.view import View, as_view, row_of, view_of

MAX_SIZE = 1_000_000

_OBSERVATION_DTYPES = (np.dtype(np.float32), np.dtype(np.uint8))
_MASK_DTYPE = np.dtype(np.int8)


class GameBatch:
    """`size` games, one a row. Each step plays one move in each, for whichever seat is on turn.

    Bad input changes no game. Threads may each step a batch of their own at the same time.

    Args:
        size: From 1 to 1,000,000.
        num_players: 2, or 4 in two teams.
        trump_exchange: Whether the trump 2 and 7 may be swapped for the face-up card.
        best_of: 1, 3 or 5 makes each game a match; None, one deal.
        seed: A number, or a NumPy `Generator` to draw from.
        reward: "win" is +1, 0 or -1 at the end; "points" is each trick's points over 120.
        relabel_suits: How observations and actions name the suits. True puts trump first and sorts the
            others at every move, "trump" only rotates them, and False leaves them real.
        autoreset: Deal a finished game again in the same step.
    """

    _over: Flags
    _choices: Ints | None
    """Kept from `observe` for `step`, which saves a pass over the rows."""

    def __init__(
        self,
        size: int,
        num_players: int = 2,
        trump_exchange: bool = False,
        best_of: int | None = None,
        *,
        seed: int | np.random.Generator | None = None,
        reward: str = "win",
        relabel_suits: suits.RelabelSuits = True,
        autoreset: bool = False,
    ) -> None:
        size, options = as_int(size, "size", 1, MAX_SIZE), Options(num_players, trump_exchange, best_of)
        self._configure(reward, relabel_suits, autoreset)
        self._seat(options, users_streams(seed, size))
        self.reset()

    @classmethod
    def from_views(
        cls,
        views: Sequence[View],
        worlds: int = 1,
        *,
        seed: int | np.random.Generator | None = None,
        reward: str = "win",
        relabel_suits: suits.RelabelSuits = True,
        autoreset: bool = False,
    ) -> Self:
        """So many worlds for each view, as `Game.from_view` draws them. Row `i` is of view `i // worlds`."""
        worlds, listed = as_int(worlds, "worlds", 1), as_list(views, "views", MAX_SIZE)
        size = as_int(len(listed) * worlds, "the number of views times worlds", 1, MAX_SIZE)
        for index, view in enumerate(listed):
            if as_view(view, f"view {index}").num_players != listed[0].num_players:
                raise BriscolaError(
                    f"view {index} is of {view.num_players} players, but view 0 of {listed[0].num_players}: "
                    "a batch has one table size"
                )
        games = cls.__new__(cls)
        games._configure(reward, relabel_suits, autoreset)
        games._seat(Options(listed[0].num_players), users_streams(seed, size))
        rows, seats = np.array([row_of(view) for view in listed]), np.array([view.seat for view in listed])
        deal_worlds(rows, seats, games._states, games._streams)
        games._over = games.turn < 0
        return games

    def __len__(self) -> int:
        return len(self._states)

    @property
    def turn(self) -> Ints:
        """Each row's seat on turn, or -1 where it is finished."""
        return moves.turns(self._states)

    @property
    def over(self) -> Flags:
        """Which rows are finished or, with `autoreset`, which the last step finished and dealt again."""
        return self._over.copy()

    def observe(
        self, dtype: DTypeLike = "float32", out: Mapping[str, NDArray[Any]] | NDArray[Any] | None = None
    ) -> dict[str, NDArray[Any]]:
        """The "observation" and "action_mask" of the seats on turn. A finished row's mask is all ones.

        `dtype` is "float32" or "uint8". `out` is a dict of arrays to fill, or the observation's alone.
        """
        vectors, masks = self._buffers(_as_observation_dtype(dtype), out)
        self._choices = encode.observe(self._states, self._naming, vectors, masks)
        return {"observation": vectors, "action_mask": masks}

    def action_masks(self) -> Masks:
        """The masks of `observe`, for less work."""
        return encode.masks_of(self._movers_choices())

    def history(self) -> NDArray[np.int8]:
        """Of shape (size, 42, 3), padded with -1. For each move of the hand: its action, with suits named
        as in the observation; its seat's offset from the seat on turn; and its place in its trick."""
        return encode.histories(self._states, self._naming)

    def state(self) -> Floats:
        """The PettingZoo environment's state for each row, hidden cards included, for a critic."""
        return encode.whole_states(self._states, self._naming)

    def step(self, actions: ArrayLike) -> Floats:
        """Play an action a row, and return the rewards by row and seat. A finished row's is ignored."""
        named = as_actions(actions, len(self))
        real = encode.checked_actions(self._movers_choices(), named)
        if real[row := real.argmin()] == encode.ILLEGAL:
            reason = suits.why_illegal(
                self._states[row].tolist(), int(np.asarray(actions)[row]), self._naming
            )
            raise IllegalActionError(f"row {row}: {reason}")
        self._prepare_to_play()
        rewards, self._over = moves.step(
            self._states, real, self._streams, self._archive, self._by_points, self._autoreset
        )
        return rewards

    def actions_of(self, agent: object) -> Ints:
        """What an agent would play in each row, as actions for `step`; 0 in a finished row."""
        live, actions = np.flatnonzero(self.turn >= 0), np.zeros(len(self), np.int64)
        real = users_agents_actions(agent, moves.movers_views(self._states, live))
        actions[live] = encode.named_actions(self._movers_choices()[live], real)
        return actions

    def reset(self, rows: ArrayLike | None = None) -> None:
        """Deal again: every row, or those given by their numbers or by a bool for each."""
        chosen = np.arange(len(self)) if rows is None else np.unique(as_row_numbers(rows, len(self)))
        self._begin(chosen)

    def take(self, rows: ArrayLike) -> Self:
        """A new batch of copies of these rows, which may repeat. A copy is dealt what its original is."""
        chosen = as_row_numbers(rows, len(self))
        as_int(len(chosen), "the number of rows to take", 1, MAX_SIZE)
        games = type(self).__new__(type(self))
        vars(games).update(vars(self), _choices=None, _recyclers={})
        games._states, games._streams = self._states[chosen], self._streams[chosen]
        games._archive, games._over = self._archive[chosen], self._over[chosen]
        return games

    def views(self) -> list[View | None]:
        """Each row's view for the seat on turn, in real cards, or None where it is finished."""
        states = self._states[:, : rules.VIEW_SIZE].tolist()
        return [None if rules.hand_over(state) else view_of(state, state[rules.TURN]) for state in states]

    def records(self) -> list[dict[str, Any]]:
        """Each row's game so far, as JSON data for `briscola_env.replay`. They hold every hidden card."""
        records = []
        for state, archived in zip(self._states.tolist(), self._archive, strict=True):
            options = replace(self._options, trump_exchange=bool(state[rules.EXCHANGE]))
            hands = [*archived[: state[rules.HAND_NUMBER]].tolist(), state]
            records.append(to_record(options, [deal_of(hand) for hand in hands]))
        return records

    def __copy__(self) -> Self:
        return self.take(np.arange(len(self)))

    def _configure(self, reward: object, relabel_suits: object, autoreset: object) -> None:
        self._by_points = as_choice(reward, "reward", REWARDS) == "points"
        self._naming = suits.as_naming(relabel_suits)
        self._autoreset = as_bool(autoreset, "autoreset")

    def _seat(self, options: Options, streams: Streams) -> None:
        """Make a row for each stream, ready to be dealt."""
        self._options, self._streams = options, streams
        blank = [0] * rules.STATE_SIZE
        rules.start(blank, options.num_players, options.trump_exchange, options.best_of or 0)
        self._states: Ints = np.tile(blank, (len(streams), 1))
        self._archive: moves.Archive = np.zeros((len(streams), 0, rules.STATE_SIZE), np.int8)
        self._over = np.zeros(len(streams), np.bool_)
        self._choices = None
        self._recyclers: dict[np.dtype[Any], Recycler] = {}

    def _begin(self, rows: Ints) -> None:
        moves.begin_episodes(self._states, rows, self._streams)
        self._over[rows], self._choices = False, None

    def _prepare_to_play(self) -> None:
        self._choices = None
        # Drawn hands are replayed, so a match has no greatest length.
        if self._options.best_of and self._states[:, rules.HAND_NUMBER].max() >= self._archive.shape[1]:
            self._archive = np.pad(self._archive, ((0, 0), (0, 2), (0, 0)))

    def _movers_choices(self) -> Ints:
        if self._choices is None:
            self._choices = encode.movers_choices(self._states, self._naming)
        return self._choices

    def _buffers(self, dtype: np.dtype[Any], out: object) -> tuple[NDArray[Any], Masks]:
        shape = len(self), v1.WORD_BITS * v1.observation_words(self._options.num_players)
        if out is None:
            if dtype not in self._recyclers:
                self._recyclers[dtype] = Recycler(*shape, dtype)
            vectors = self._recyclers[dtype].empty()
        elif not isinstance(out, Mapping):
            vectors = as_buffer(out, "out", shape, dtype)
        elif out.keys() != {"observation", "action_mask"}:
            raise BriscolaError(f"out must have the keys observation and action_mask, not {shown(list(out))}")
        else:
            vectors = as_buffer(out["observation"], "out's observation", shape, dtype)
            masks = as_buffer(out["action_mask"], "out's action_mask", (len(self), NUM_ACTIONS), _MASK_DTYPE)
            if np.may_share_memory(vectors, masks):
                raise BriscolaError("out's observation and action_mask overlap")
            return vectors, masks
        return vectors, np.empty((len(self), NUM_ACTIONS), _MASK_DTYPE)


def _as_observation_dtype(value: Any) -> np.dtype[Any]:
    try:
        return _OBSERVATION_DTYPES[_OBSERVATION_DTYPES.index(np.dtype(value))]
    except (TypeError, ValueError):
        raise WrongTypeError(f"dtype must be 'float32' or 'uint8', not {shown(value)}") from None
