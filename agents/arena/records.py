"""Files of game records, one a line, with what the arena adds to each: who sat where, and moves replaced."""

import contextlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import MAX_FILE_BYTES, as_int, as_list, parse_json, shown
from briscola_env.game.record import Deal


def as_line(record: dict[str, Any], seats: list[str], replaced: list[tuple[int, int]]) -> bytes:
    """`replaced` has the numbers, from 0, of a hand and of a move in it that stood in for a bad answer."""
    added: dict[str, Any] = {"seats": seats}
    if replaced:
        hands = range(len(record["hands"]))
        added["replaced"] = [[move for own, move in replaced if own == hand] for hand in hands]
    return f"{json.dumps(record | added, separators=(',', ':'))}\n".encode()


def seats_and_replaced(record: Mapping[str, Any], deals: list[Deal]) -> tuple[list[str], list[set[int]]]:
    """Of a record that has been read as these deals: its names by seat, if any, and its marks by hand."""
    fields = {key.strip().lower(): value for key, value in record.items()}
    marks = as_list(fields.get("replaced", [[]] * len(deals)), "replaced", len(deals))
    if len(marks) != len(deals):
        raise BriscolaError(f"replaced must have a list for each of the {len(deals)} hands")
    return list(fields.get("seats", [])), [
        {
            as_int(move, "a replaced move's number", 0, len(deal.moves) - 1)
            for move in as_list(own, "a hand's replaced moves", len(deal.moves))
        }
        for own, deal in zip(marks, deals, strict=True)
    ]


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


def numbered(records: Any) -> Iterator[tuple[str, Any]]:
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
