"""Game records as arrays, for imitation, offline RL and guessing hidden cards."""

import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.arena.records import numbered, seats_and_replaced
from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.encoding import suits
from briscola_env.encoding.arrays import Ints
from briscola_env.encoding.variants import ENCODINGS, observation_size
from briscola_env.engine import encode
from briscola_env.formats.errors import BriscolaError, WrongTypeError, located
from briscola_env.formats.inputs import as_bool, shown, suggestion
from briscola_env.game import read
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.record import Deal
from briscola_env.game.replay import from_record
from briscola_env.game.variants import GAMES, game_of

_MOVES_AT_ONCE = 20_000  # that wait as lists to be encoded


class _Move(NamedTuple):
    table: Options
    state: list[int]
    """Before the move."""
    action: int
    movers_return: int
    game: int
    deal: int
    player: int
    replaced: bool
    rows_to_next: int
    """How much later its seat's next row comes, or 0 if it has none in this hand."""
    secret_seats: tuple[int, ...]


def records_to_arrays(
    records: str | os.PathLike[str] | Iterable[Mapping[str, Any]],
    *,
    player: str | Sequence[str] | None = None,
    relabel_suits: bool | Literal["trump"] = True,
    hidden: bool = False,
) -> dict[str, NDArray[Any]]:
    """A row for each move of the finished hands in a file of records, or in a list of them.

    `player` keeps only the moves of that name, or of those names, in the records' "seats". `hidden` adds
    what the mover may not know. docs/arena.md lists the arrays: each is by row, but for "names".
    """
    naming, hidden, parts = suits.as_naming(relabel_suits), as_bool(hidden, "hidden"), []
    names: dict[str, int] = {}
    moves = _moves(numbered(records), _as_names(player), names)
    while waiting := list(itertools.islice(moves, _MOVES_AT_ONCE)):
        parts.append(_encoded(waiting, naming, hidden))
    if not parts:
        raise BriscolaError("the records hold no finished hand")
    arrays = {key: np.concatenate([part.pop(key) for part in parts]) for key in list(parts[0])}
    ahead = arrays["next"]
    return arrays | {
        "next": np.where(ahead > 0, np.arange(len(ahead)) + ahead, -1),
        "names": np.array(list(names), np.str_),
    }


def _as_names(player: object) -> list[str] | None:
    if player is None:
        return None
    names = list(player) if isinstance(player, Iterable) and not isinstance(player, str) else [player]
    wanted = [str(name) for name in names if isinstance(name, str)]
    if not wanted or len(wanted) < len(names):
        raise WrongTypeError(f"player must be a name or a list of names, not {shown(player)}")
    return wanted


def _moves(
    records: Iterator[tuple[str, Any]], wanted: list[str] | None, names: dict[str, int]
) -> Iterator[_Move]:
    """It numbers the players in `names` as it meets them."""
    table: Options | None = None
    decks: dict[bytes, int] = {}
    for number, (place, record) in enumerate(records):
        with located(place):
            match = from_record(record)
            own = replace(match.options, trump_exchange=False, best_of=None)
            if own != (table := table or own):
                raise BriscolaError(f"it has {_described(own)}, but those before it {_described(table)}")
            seats, replaced = seats_and_replaced(record, match.deals)
        players = [names.setdefault(name, len(names)) for name in seats] or [-1] * table.num_players
        kept = {seat for seat, name in enumerate(seats) if name in wanted} if wanted else range(len(players))
        for deal, stood_in in zip(match.deals, replaced, strict=True):
            *states, end = _states(replace(match.options, best_of=None), deal)
            if not (game := game_of(end)).hand_over(end):
                continue
            deck = decks.setdefault(bytes(deal.deck), len(decks))
            secrets = tuple(seat_of(end) for seat_of in SCORINGS[table.variant].secret_seats.values())
            rows = [move for move, state in enumerate(states) if read.turn(state) in kept]
            movers = [read.turn(states[move]) for move in rows]
            for row, (move, seat) in enumerate(zip(rows, movers, strict=True)):
                later = movers[row + 1 :]
                yield _Move(
                    table=table,
                    state=states[move],
                    action=deal.moves[move],
                    movers_return=game.return_for(end, seat),
                    game=number,
                    deal=deck,
                    player=players[seat],
                    replaced=move in stood_in,
                    rows_to_next=1 + later.index(seat) if seat in later else 0,
                    secret_seats=secrets,
                )
    for name in wanted or ():
        if name not in names:
            advice = suggestion(name, sorted(names)) if names else 'none has the key "seats"'
            raise BriscolaError(f"no record seats {shown(name)}; {advice}")


def _states(options: Options, deal: Deal) -> list[list[int]]:
    """Before each of its moves, and after the last."""
    hand = Match(options, deal.deck, deal.dealer)
    states = [hand.state.copy()]
    for action in deal.moves:
        hand.play(action)
        states.append(hand.state.copy())
    return states


def _described(table: Options) -> str:
    return f"{table.num_players} players{' with partners_show' if table.partners_show else ''}"


def _encoded(moves: list[_Move], naming: int, hidden: bool) -> dict[str, NDArray[Any]]:
    (table, *_), *columns = zip(*moves, strict=True)
    states, actions, returns, games, deals, players, replaced, ahead, secrets = (
        np.array(column, np.int64) for column in columns
    )
    observations = np.empty((len(moves), observation_size(table)), np.uint8)
    masks = np.empty((len(moves), GAMES[table.num_players].NUM_ACTIONS), np.int8)
    choices = encode.observe(states, naming, observations, masks)
    arrays: dict[str, NDArray[Any]] = {
        "observations": observations,
        "masks": masks,
        "actions": encode.named_actions(choices, actions),
        "returns": returns.astype(np.float32),
        "games": games,
        "seats": read.turns(states).copy(),
        "deals": deals,
        "history": encode.histories(states, naming),
        "next": ahead,
        "rewards": np.where(ahead > 0, 0, returns).astype(np.float32),
        "players": players,
        "replaced": replaced.astype(np.bool_),
    }
    if hidden:
        arrays["hidden"] = _other_hands(states, table.num_players, naming)
        arrays |= dict(zip(SCORINGS[table.variant].secret_seats, secrets.T, strict=True))
    return arrays


def _other_hands(states: Ints, players: int, naming: int) -> NDArray[Any]:
    words, _, _ = encode.encode_movers(states, np.arange(len(states)), True, naming)
    first = ENCODINGS[players].observation_words(players)
    hands = np.empty((len(states), (players - 1) * NUM_CARDS), np.uint8)
    encode.spread(words[:, first:].copy(), hands)
    return hands.reshape(len(states), players - 1, NUM_CARDS)
