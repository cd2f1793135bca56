"""Files of game records, one a line: written as the arena plays, and read back as arrays."""

import contextlib
import itertools
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding import suits
from briscola_env.encoding.arrays import Ints
from briscola_env.encoding.variants import ENCODINGS, observation_size
from briscola_env.engine import encode
from briscola_env.formats.errors import BriscolaError, WrongTypeError, located
from briscola_env.formats.inputs import MAX_FILE_BYTES, as_bool, parse_json, shown, suggestion
from briscola_env.game import read
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.options import Options
from briscola_env.game.replay import from_record, positions
from briscola_env.game.variants import GAMES

_MOVES_AT_ONCE = 20_000  # that wait as lists to be encoded


class _Move(NamedTuple):
    table: Options
    state: list[int]
    """Before the move."""
    action: int
    movers_return: int
    game: int
    deal: int


def as_lines(records: list[dict[str, Any]], seats: Iterable[list[str]]) -> bytes:
    lines = (
        json.dumps({**record, "seats": names}, separators=(",", ":"))
        for record, names in zip(records, seats, strict=False)
    )
    return "".join(f"{line}\n" for line in lines).encode()


class RecordsFile:
    """A new file. However its writing ends, it holds whole writes only, or is removed if there are none."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise WrongTypeError(f"records must be a path, not {shown(path)}")
        self._path, self._whole = Path(path).absolute(), 0
        with self._errors():
            self._file = self._path.open("xb")

    def write(self, lines: bytes) -> None:
        with self._errors():
            self._file.seek(self._whole)  # over any write that was cut short
            self._file.write(lines)
            self._file.flush()
        self._whole += len(lines)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(OSError):  # the disk is full, as `write` has said
            self._file.close()
        with contextlib.suppress(FileNotFoundError):
            if self._whole:
                os.truncate(self._path, self._whole)
            else:
                self._path.unlink()

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError:
            raise BriscolaError(f"{self._path} exists already: name a new file for the records") from None
        except OSError as error:
            raise BriscolaError(f"cannot write the records to {self._path}: {error.strerror}") from None


def records_to_arrays(
    records: str | os.PathLike[str] | Iterable[Mapping[str, Any]],
    *,
    player: str | None = None,
    relabel_suits: bool | Literal["trump"] = True,
    hidden: bool = False,
) -> dict[str, NDArray[Any]]:
    """A row for each move of the finished hands in a file of records, or in a list of them.

    "observations" (uint8), "masks" (int8), "history" and "actions" are as `GameBatch` has them for a single
    deal. "returns" is the hand's result for the mover. "games" counts the records from 0, "deals" counts
    the different decks, and "seats" has the mover. `player` keeps only the moves of that name in the
    records' "seats". `hidden` adds "hidden": the other seats' hands, in the order of play after the mover.
    """
    naming, hidden, parts = suits.as_naming(relabel_suits), as_bool(hidden, "hidden"), []
    moves = _moves(_numbered(records), player)
    while waiting := list(itertools.islice(moves, _MOVES_AT_ONCE)):
        parts.append(_encoded(waiting, naming, hidden))
    if not parts:
        raise BriscolaError("the records hold no finished hand")
    return {key: np.concatenate([part.pop(key) for part in parts]) for key in list(parts[0])}


def _numbered(records: Any) -> Iterator[tuple[str, Any]]:
    """Each record, after what an error calls it."""
    if isinstance(records, str | os.PathLike):
        return _read_lines(Path(records))
    if isinstance(records, Mapping) or not isinstance(records, Iterable):
        raise WrongTypeError(f"records must be a path or a list of game records, not {shown(records)}")
    return ((f"record {number}", record) for number, record in enumerate(records))


def _read_lines(path: Path) -> Iterator[tuple[str, Any]]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_FILE_BYTES), ""), 1):
                place = f"line {number} of {path}"
                if len(line) == MAX_FILE_BYTES:
                    raise BriscolaError(f"{place} is longer than the limit of {MAX_FILE_BYTES:,} characters")
                if line.strip():
                    yield place, parse_json(line.strip(), f"{place} is cut short or damaged: it")
    except OSError as error:
        raise BriscolaError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BriscolaError(f"{path} is not UTF-8 text") from None


def _moves(records: Iterator[tuple[str, Any]], player: str | None) -> Iterator[_Move]:
    table: Options | None = None
    names: set[str] = set()
    decks: dict[bytes, int] = {}
    for number, (place, record) in enumerate(records):
        with located(place):
            match = from_record(record)
            own = replace(match.options, trump_exchange=False, best_of=None)
            if own != (table := table or own):
                raise BriscolaError(f"it has {_described(own)}, but those before it {_described(table)}")
        seats = {key.strip().lower(): value for key, value in record.items()}.get("seats", [])
        names.update(seats)
        wanted = {seat for seat, name in enumerate(seats) if name == player}
        game, options = GAMES[table.num_players], replace(match.options, best_of=None)
        for deal in match.deals:
            hand, states = match, []
            for hand, _ in positions(options, deal):
                states.append(hand.state.copy())
            if not game.hand_over(hand.state):
                continue
            deck = decks.setdefault(bytes(deal.deck), len(decks))
            for state, action in zip(states, deal.moves, strict=True):
                if player is None or read.turn(state) in wanted:
                    yield _Move(
                        table, state, action, game.return_for(hand.state, read.turn(state)), number, deck
                    )
    if player is not None and player not in names:
        advice = suggestion(str(player), sorted(names)) if names else 'none has the key "seats"'
        raise BriscolaError(f"no record seats {shown(player)}; {advice}")


def _described(table: Options) -> str:
    return f"{table.num_players} players{' with partners_show' if table.partners_show else ''}"


def _encoded(moves: list[_Move], naming: int, hidden: bool) -> dict[str, NDArray[Any]]:
    (table, *_), *columns = zip(*moves, strict=True)
    states, actions, returns, games, deals = (np.array(column, np.int64) for column in columns)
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
    }
    if hidden:
        arrays["hidden"] = _other_hands(states, table.num_players, naming)
    return arrays


def _other_hands(states: Ints, players: int, naming: int) -> NDArray[Any]:
    words, _, _ = encode.encode_movers(states, np.arange(len(states)), True, naming)
    first = ENCODINGS[players].observation_words(players)
    hands = np.empty((len(states), (players - 1) * NUM_CARDS), np.uint8)
    encode.spread(words[:, first:].copy(), hands)
    return hands.reshape(len(states), players - 1, NUM_CARDS)
