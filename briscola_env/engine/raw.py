"""Many games as the package's own code takes them. `GameBatch` adds the checks and the observations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.engine import moves
from briscola_env.engine.shuffle import Streams
from briscola_env.engine.worlds import deal_worlds
from briscola_env.formats.pickling import WritesItsArrays
from briscola_env.game import rules
from briscola_env.game.options import Options, blank_state
from briscola_env.game.record import deal_of, to_record
from briscola_env.game.variants import GAMES
from briscola_env.game.view import View, row_of


class RawBatch(WritesItsArrays):
    """A game for each stream, in real cards. Its methods trust their arguments.

    Rows with equal streams get the same first dealer and the same decks. Given `views`, the rows are
    instead as many worlds for each view in turn.
    """

    def __init__(self, options: Options, streams: Streams, views: Sequence[View] = ()) -> None:
        game = GAMES[options.num_players]
        self.options, self.streams = options, streams.copy()
        self.states: Ints = np.tile(blank_state(options), (len(streams), 1))
        """To read, with the functions of the game's rules and of `read`."""
        self._archive: moves.Archive = np.zeros((len(streams), 0, game.STATE_SIZE), np.int8)
        if views:
            rows, seats = np.array([row_of(view) for view in views]), np.array([view.seat for view in views])
            deal_worlds(rows, seats, self.states, self.streams)
            if options.partners_show:  # which a view does not tell while there is a stock
                has_stock = np.repeat([view.stock_size > 0 for view in views], len(streams) // len(views))
                self.states[has_stock, rules.PARTNERS_SHOW] = 1
        else:
            self.deal(np.arange(len(streams)))

    def __len__(self) -> int:
        return len(self.states)

    @property
    def turn(self) -> Ints:
        """Each row's seat on turn, or -1 where it is finished."""
        return moves.turns(self.states)

    def deal(self, rows: Ints, deck: Sequence[int] | None = None, dealer: int | None = None) -> None:
        """Begin episodes. A deck or a dealer is drawn even when given, so later deals stay as they were."""
        moves.begin_episodes(self.states, rows, self.streams)
        if deck is not None or dealer is not None:
            for row in rows:
                drawn, game = deal_of(self.states[row].tolist()), GAMES[self.options.num_players]
                game.deal(self.states[row], deck or drawn.deck, drawn.dealer if dealer is None else dealer)

    def allow_exchange(self, allowed: Flags) -> None:
        """Row by row, before the first move."""
        self.states[:, rules.EXCHANGE] = allowed

    def step(self, actions: Ints, by_points: bool = False, autoreset: bool = False) -> tuple[Floats, Flags]:
        """Play an action in each unfinished row. Return the rewards by row and seat, and which are over."""
        states, streams, archive = self.lend()
        return moves.step(states, actions, streams, archive, by_points, autoreset)

    def play(self, rows: Ints, actions: Ints) -> None:
        """A move in these rows alone, each of which is one deal."""
        moves.play(self.states, rows, actions)

    def lend(self) -> tuple[Ints, Streams, moves.Archive]:
        """For a kernel that plays, and ends at most one hand in each row."""
        # Drawn hands are replayed, so a match has no greatest length.
        if self.options.best_of and self.states[:, rules.HAND_NUMBER].max() >= self._archive.shape[1]:
            self._archive = np.pad(self._archive, ((0, 0), (0, 2), (0, 0)))
        return self.states, self.streams, self._archive

    def take(self, rows: Ints) -> Self:
        games = object.__new__(type(self))
        games.options = self.options
        games.states, games.streams, games._archive = (
            self.states[rows],
            self.streams[rows],
            self._archive[rows],
        )
        return games

    def view_rows(self, rows: Ints) -> Ints:
        """What the seat on turn may know in each of these games, as agents' `act_rows` takes it."""
        return moves.movers_views(self.states, rows)

    def tricks(self) -> Ints:
        return self.states[:, rules.TRICKS].copy()

    def returns(self) -> Ints:
        """By row and seat, as `Game.returns`."""
        return moves.results(self.states, self._archive)[0]

    def leads(self) -> Ints:
        """By row and seat: its card points less the others', over all the hands of the episode."""
        return moves.results(self.states, self._archive)[1]

    def records(self) -> list[dict[str, Any]]:
        records = []
        for state, archived in zip(self.states.tolist(), self._archive, strict=True):
            exchange, show = bool(state[rules.EXCHANGE]), bool(state[rules.PARTNERS_SHOW])
            options = replace(self.options, trump_exchange=exchange, partners_show=show)
            hands = [*archived[: len(archived) and state[rules.HAND_NUMBER]].tolist(), state]
            records.append(to_record(options, [deal_of(hand) for hand in hands]))
        return records
