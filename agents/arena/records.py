"""Files of game records, one a line: written as the arena plays, and read back as arrays."""

import contextlib
import itertools
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding import suits, v1
from briscola_env.engine import encode
from briscola_env.formats.errors import BriscolaError, WrongTypeError, located
from briscola_env.formats.inputs import MAX_FILE_BYTES, parse_json, shown, suggestion
from briscola_env.game import read, rules
from briscola_env.game.cards import NUM_ACTIONS
from briscola_env.game.options import Options
from briscola_env.game.replay import from_record, positions

_MOVES_AT_ONCE = 20_000  # that wait as lists to be encoded

_Move = tuple[list[int], int, int, int]
"""The state before it, its action, the hand's result for the mover, and the number of its record."""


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
) -> dict[str, NDArray[Any]]:
    """A row for each move of the finished hands in a file of records, or in a list of them.

    "observations" (uint8), "masks" (int8) and "actions" are as `GameBatch` has them for a single deal.
    "returns" is the hand's result for the mover: 1, 0 or -1. "games" counts the records from 0, and
    "seats" has the mover. `player` keeps only the moves of that name in the records' "seats".
    """
    naming, moves, parts = suits.as_naming(relabel_suits), _moves(_numbered(records), player), []
    while waiting := list(itertools.islice(moves, _MOVES_AT_ONCE)):
        parts.append(_encoded(waiting, naming))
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
    table_size: int | None = None
    names: set[str] = set()
    for number, (place, record) in enumerate(records):
        with located(place):
            match = from_record(record)
            options = Options(match.options.num_players, match.options.trump_exchange)
            if options.num_players != (table_size := table_size or options.num_players):
                raise BriscolaError(f"it has {options.num_players} players, but those before it {table_size}")
        seats = {key.strip().lower(): value for key, value in record.items()}.get("seats", [])
        names.update(seats)
        wanted = {seat for seat, name in enumerate(seats) if name == player}
        for deal in match.deals:
            hand, states = match, []
            for hand, _ in positions(options, deal):
                states.append(hand.state.copy())
            if not rules.hand_over(hand.state):
                continue
            for state, action in zip(states, deal.moves, strict=True):
                if player is None or read.turn(state) in wanted:
                    yield state, action, read.return_for(hand.state, read.turn(state)), number
    if player is not None and player not in names:
        advice = suggestion(str(player), sorted(names)) if names else 'none has the key "seats"'
        raise BriscolaError(f"no record seats {shown(player)}; {advice}")


def _encoded(moves: list[_Move], naming: int) -> dict[str, NDArray[Any]]:
    states, actions, returns, games = (np.array(column, np.int64) for column in zip(*moves, strict=True))
    width = v1.WORD_BITS * v1.observation_words(read.players(moves[0][0]))
    observations, masks = (
        np.empty((len(moves), width), np.uint8),
        np.empty((len(moves), NUM_ACTIONS), np.int8),
    )
    choices = encode.observe(states, naming, observations, masks)
    return {
        "observations": observations,
        "masks": masks,
        "actions": encode.named_actions(choices, actions),
        "returns": returns.astype(np.float32),
        "games": games,
        "seats": read.turns(states).copy(),
    }
