"""Many games at once, for every seat."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from briscola_env.encoding import suits
from briscola_env.encoding.arrays import Flags, Floats, Ints, Masks
from briscola_env.encoding.variants import observation_size, why_illegal
from briscola_env.engine import encode
from briscola_env.engine.asking import users_agents_actions
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.recycler import Recycler
from briscola_env.engine.shuffle import users_streams
from briscola_env.formats.arrays import as_actions, as_buffer, as_row_numbers
from briscola_env.formats.errors import BriscolaError, IllegalActionError, WrongTypeError
from briscola_env.formats.inputs import as_bool, as_int, as_list, shown
from briscola_env.formats.pickling import WritesItsArrays
from briscola_env.game.game import table_of
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC, GAMES
from briscola_env.game.view import View, as_view, view_of

MAX_SIZE = 1_000_000

_OBSERVATION_DTYPES = (np.dtype(np.float32), np.dtype(np.uint8))
_MASK_DTYPE = np.dtype(np.int8)


class GameBatch(WritesItsArrays):
    """`size` games, one a row. Each step plays one move in each, for whichever seat is on turn.

    Bad input changes no game. Threads may each step a batch of their own at the same time.

    Args:
        size: From 1 to 1,000,000.
        num_players: 2 (the default), or 4 in two teams. Chiamata has 5.
        trump_exchange: Whether the trump 2 and 7 may be swapped for the face-up card.
        best_of: 1, 3 or 5 makes each game a match; None, one deal.
        variant: "classic" or "chiamata".
        partners_show: Whether, with four players, partners see each other's last three cards.
        seed: A number, or a NumPy `Generator` to draw from.
        reward: "win" is `Game.returns` at the end; "points" is each trick's points over 120.
        relabel_suits: How observations and actions name the suits. True puts trump first and sorts the
            others at every move, "trump" only rotates them, and False leaves them real.
        autoreset: Deal a finished game again in the same step.
    """

    def __init__(
        self,
        size: int,
        num_players: int | None = None,
        trump_exchange: bool = False,
        best_of: int | None = None,
        *,
        variant: str = CLASSIC,
        partners_show: bool = False,
        seed: int | np.random.Generator | None = None,
        reward: str = "win",
        relabel_suits: suits.RelabelSuits = True,
        autoreset: bool = False,
    ) -> None:
        size = as_int(size, "size", 1, MAX_SIZE)
        options = Options(num_players, trump_exchange, best_of, variant, partners_show)
        self._play_on(RawBatch(options, users_streams(seed, size)), reward, relabel_suits, autoreset)

    def _play_on(self, raw: RawBatch, reward: object, relabel_suits: object, autoreset: object) -> None:
        self._raw, self._players, self._over = raw, raw.options.num_players, raw.turn < 0
        self._by_points = raw.options.rewards_points(reward)
        self._naming = suits.as_naming(relabel_suits)
        self._autoreset = as_bool(autoreset, "autoreset")
        self._choices: Ints | None = None  # kept from `observe` for `step`, which saves a pass over the rows
        self._recyclers: dict[np.dtype[Any], Recycler] = {}

    @classmethod
    def from_views(
        cls,
        views: Sequence[View],
        worlds: int = 1,
        *,
        partners_show: bool | None = None,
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
        show = max(table_of(view, partners_show).partners_show for view in listed)
        options = Options(listed[0].num_players, variant=listed[0].variant, partners_show=show)
        raw = RawBatch(options, users_streams(seed, size), listed)
        games._play_on(raw, reward, relabel_suits, autoreset)
        return games

    def __len__(self) -> int:
        return len(self._raw.states)

    @property
    def turn(self) -> Ints:
        """Each row's seat on turn, or -1 where it is finished."""
        return self._raw.turn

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
        self._choices = encode.observe(self._raw.states, self._naming, vectors, masks)
        return {"observation": vectors, "action_mask": masks}

    def action_masks(self) -> Masks:
        """The masks of `observe`, for less work."""
        return encode.masks_of(self._movers_choices(), GAMES[self._players].NUM_ACTIONS)

    def history(self) -> NDArray[np.int8]:
        """Of shape (size, 42, 3), or (size, 114, 3) in Chiamata, and padded with -1.

        For each move of the hand: its action, with suits named as in the observation; its seat's offset
        from the seat on turn; and its place in its trick.
        """
        return encode.histories(self._raw.states, self._naming)

    def state(self) -> Floats:
        """The PettingZoo environment's state for each row, hidden cards included, for a critic."""
        return encode.whole_states(self._raw.states, self._naming)

    def step(self, actions: ArrayLike) -> Floats:
        """Play an action a row, and return the rewards by row and seat. A finished row's is ignored."""
        named = as_actions(actions, len(self))
        real = encode.checked_actions(self._movers_choices(), named)
        if real[row := real.argmin()] == encode.ILLEGAL:
            reason = why_illegal(self._raw.states[row].tolist(), int(np.asarray(actions)[row]), self._naming)
            raise IllegalActionError(f"row {row}: {reason}")
        self._choices = None
        rewards, self._over = self._raw.step(real, self._by_points, self._autoreset)
        return rewards

    def actions_of(self, agent: object, rows: ArrayLike | None = None) -> Ints:
        """What an agent would play, as actions for `step`; 0 in a finished row.

        It is asked about every row, or only those given by their numbers or by a bool for each.
        There is one action for each row that it is asked about.
        """
        chosen = np.arange(len(self)) if rows is None else as_row_numbers(rows, len(self))
        live, actions = self.turn[chosen] >= 0, np.zeros(len(chosen), np.int64)
        real = users_agents_actions(agent, self._raw.view_rows(chosen[live]))
        actions[live] = encode.named_actions(self._movers_choices()[chosen[live]], real)
        return actions

    def real_actions(self, actions: ArrayLike) -> Ints:
        """The real cards and calls that these actions of `step` stand for now, one for each row."""
        return encode.real_actions(self._movers_choices(), self._within_the_space(actions))

    def named_actions(self, real: ArrayLike) -> Ints:
        """The actions for `step` that now stand for these real ones."""
        return encode.named_actions(self._movers_choices(), self._within_the_space(real))

    def reset(self, rows: ArrayLike | None = None) -> None:
        """Deal again: every row, or those given by their numbers or by a bool for each."""
        chosen = np.arange(len(self)) if rows is None else np.unique(as_row_numbers(rows, len(self)))
        self._raw.deal(chosen)
        self._over[chosen], self._choices = False, None

    def take(self, rows: ArrayLike) -> Self:
        """A new batch of copies of these rows, which may repeat. A copy is dealt what its original is."""
        chosen = as_row_numbers(rows, len(self))
        as_int(len(chosen), "the number of rows to take", 1, MAX_SIZE)
        games = type(self).__new__(type(self))
        vars(games).update(vars(self), _choices=None, _recyclers={})
        games._raw, games._over = self._raw.take(chosen), self._over[chosen]
        return games

    def views(self) -> list[View | None]:
        """Each row's view for the seat on turn, in real cards, or None where it is finished."""
        states, seats = self._raw.states[:, : GAMES[self._players].VIEW_SIZE].tolist(), self.turn.tolist()
        return [None if seat < 0 else view_of(state, seat) for state, seat in zip(states, seats, strict=True)]

    def records(self) -> list[dict[str, Any]]:
        """Each row's game so far, as JSON data for `briscola_env.replay`. They hold every hidden card."""
        return self._raw.records()

    def __copy__(self) -> Self:
        return self.take(np.arange(len(self)))

    def _movers_choices(self) -> Ints:
        if self._choices is None:
            self._choices = encode.movers_choices(self._raw.states, self._naming)
        return self._choices

    def _within_the_space(self, given: ArrayLike) -> Ints:
        actions, last = as_actions(given, len(self)), GAMES[self._players].NUM_ACTIONS - 1
        for row in np.flatnonzero((actions < 0) | (actions > last))[:1]:
            raise BriscolaError(f"row {row}: actions go from 0 to {last}, not {np.asarray(given)[row]}")
        return actions

    def _buffers(self, dtype: np.dtype[Any], out: object) -> tuple[NDArray[Any], Masks]:
        shape = len(self), observation_size(self._raw.options)
        masks_shape = len(self), GAMES[self._players].NUM_ACTIONS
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
            masks = as_buffer(out["action_mask"], "out's action_mask", masks_shape, _MASK_DTYPE)
            if np.may_share_memory(vectors, masks):
                raise BriscolaError("out's observation and action_mask overlap")
            return vectors, masks
        return vectors, np.empty(masks_shape, _MASK_DTYPE)


def _as_observation_dtype(value: Any) -> np.dtype[Any]:
    try:
        return _OBSERVATION_DTYPES[_OBSERVATION_DTYPES.index(np.dtype(value))]
    except (TypeError, ValueError):
        raise WrongTypeError(f"dtype must be 'float32' or 'uint8', not {shown(value)}") from None
