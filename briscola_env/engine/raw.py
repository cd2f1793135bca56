"""A `GameBatch` as the package's own clients take it."""

from collections.abc import Sequence

import numpy as np

from briscola_env.encoding.arrays import Flags, Ints
from briscola_env.engine import moves
from briscola_env.engine.batch import GameBatch
from briscola_env.engine.shuffle import Streams
from briscola_env.game import rules
from briscola_env.game.options import Options
from briscola_env.game.record import deal_of


class RawBatch(GameBatch):
    """It is dealt from given streams, and lends its rows to kernels. Its own methods trust their `rows`."""

    def __init__(
        self, options: Options, streams: Streams, *, reward: str = "win", relabel_suits: object = False
    ) -> None:
        """Rows with equal streams get the same first dealer and the same decks."""
        self._configure(reward, relabel_suits, False)
        self._seat(options, streams.copy())
        self.reset()

    @property
    def states(self) -> Ints:
        """To read, with the functions of `rules` and `read`."""
        return self._states

    @property
    def streams(self) -> Streams:
        return self._streams

    def lend(self) -> tuple[Ints, Streams, moves.Archive]:
        """For a kernel that calls `moves.play_move` itself, and ends at most one hand in each row.

        Its owner then keeps track of which rows are over.
        """
        self._prepare_to_play()
        return self._states, self._streams, self._archive

    def view_rows(self, rows: Ints) -> Ints:
        """What the seat on turn may know in each of these games, as agents' `act_rows` takes it."""
        return moves.movers_views(self._states, rows)

    def tricks(self) -> Ints:
        return self._states[:, rules.TRICKS].copy()

    def returns(self) -> Ints:
        """By finished row and seat, as `Game.returns`."""
        return self._by_seat(np.sign(self._states[:, rules.WINS] - self._states[:, rules.WINS + 1]))

    def leads(self) -> Ints:
        """By row and seat: its side's card points less the others', over all the hands of the episode."""
        states, archive = self._states, self._archive
        played = np.arange(archive.shape[1]) < states[:, rules.HAND_NUMBER, None]
        earlier = (archive[..., rules.POINTS] - archive[..., rules.POINTS + 1]).sum(axis=1, where=played)
        return self._by_seat(earlier + states[:, rules.POINTS] - states[:, rules.POINTS + 1])

    def _by_seat(self, for_side_0: Ints) -> Ints:
        return np.outer(for_side_0, [rules.sign(seat, 0) for seat in range(self._options.num_players)])

    def allow_exchange(self, allowed: Flags) -> None:
        """Row by row, before the first move."""
        self._states[:, rules.EXCHANGE], self._choices = allowed, None

    def deal(self, rows: Ints, deck: Sequence[int] | None = None, dealer: int | None = None) -> None:
        """As `reset`. A deck or a dealer is drawn even when it is given, so later deals stay as they were."""
        self._begin(rows)
        if deck is not None or dealer is not None:
            for row in rows:
                drawn = deal_of(self._states[row].tolist())
                rules.deal(self._states[row], deck or drawn.deck, drawn.dealer if dealer is None else dealer)
