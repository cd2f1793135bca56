"""Checks for values and files that come from users."""

import contextlib
import difflib
import json
import math
import operator
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import charset_normalizer
import numpy as np

from briscola_env.formats.errors import BriscolaError, WrongTypeError

MAX_FILE_BYTES = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python will not print an integer of thousands of digits, and each version says so in its own way.
        return super().repr_int(x, level) if x.bit_length() < 2000 else "a huge number"


def shown(value: object) -> str:
    """A value as an error message quotes it: cut short if it is long."""
    return _Short().repr(value)


def as_int(value: Any, name: str, low: int | None = None, high: int | None = None) -> int:
    """A Python or NumPy integer within inclusive bounds. A bool or a float is refused."""
    try:
        if isinstance(value, bool | np.bool_):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise WrongTypeError(f"{name} must be an integer, not {shown(value)}") from None
    if (low is not None and number < low) or (high is not None and number > high):
        bounds = f"at least {low}" if high is None else f"from {low} to {high}"
        raise BriscolaError(f"{name} must be {bounds}, not {shown(number)}")
    return number


def as_bool(value: object, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise WrongTypeError(f"{name} must be true or false, not {shown(value)}")
    return bool(value)


def as_seed(value: object) -> int | None:
    return None if value is None else as_int(value, "seed", 0)


def as_generator(seed: object) -> np.random.Generator:
    return seed if isinstance(seed, np.random.Generator) else np.random.default_rng(as_seed(seed))


def as_choice(value: object, name: str, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str):
        raise WrongTypeError(f"{name} must be one of {', '.join(choices)}, not {shown(value)}")
    if value not in choices:
        raise BriscolaError(f"unknown {name} {shown(value)}; {suggestion(value, choices)}")
    return value


def as_list(value: Any, name: str, longest: int) -> list[Any]:
    is_vector = isinstance(value, np.ndarray) and value.ndim == 1
    if isinstance(value, str | bytes) or not (is_vector or isinstance(value, Sequence)):
        raise WrongTypeError(f"{name} must be a list, not {shown(value)}")
    if len(value) > longest:
        raise BriscolaError(f"{name} has {len(value)} entries, but can have at most {longest}")
    return list(value)


def misspelt(word: str, known: Iterable[str]) -> str | None:
    """The name that it is a slip for, if any. At difflib's own cutoff, "reward" would be "threads"."""
    return next(iter(difflib.get_close_matches(word[:100], list(known), n=1, cutoff=0.7)), None)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest right one, or else all of them."""
    names = list(known)
    meant = misspelt(word, names)
    return f"did you mean {meant!r}?" if meant else f"choose from {', '.join(names)}"


def as_fields(
    value: object, name: str, required: Sequence[str] = (), optional: Sequence[str] = ()
) -> dict[str, Any]:
    """A mapping with just these keys, read without regard to their case or stray spaces."""
    if not isinstance(value, Mapping):
        raise WrongTypeError(f"{name} must be an object of keys and values, not {shown(value)}")
    known = [*required, *optional]
    fields: dict[str, Any] = {}
    for typed, entry in value.items():
        key = "_".join(str(typed).lower().replace("-", " ").split())
        if key not in known:
            raise BriscolaError(f"{name} has an unknown key {shown(typed)}; {suggestion(key, known)}")
        if key in fields:
            raise BriscolaError(f"{name} has the key {key!r} twice")
        fields[key] = entry
    if missing := [key for key in required if key not in fields]:
        raise BriscolaError(f"{name} lacks {', '.join(missing)}")
    return fields


@contextlib.contextmanager
def opened(source: Path | BinaryIO) -> Iterator[BinaryIO]:
    try:
        with source.open("rb") if isinstance(source, Path) else contextlib.nullcontext(source) as file:
            yield file
    except OSError as error:
        raise BriscolaError(f"cannot read {_name_of(source)}: {error.strerror}") from None


def _name_of(source: Path | BinaryIO) -> str:
    return str(source) if isinstance(source, Path) else "the input"


def read_text(source: Path | BinaryIO) -> str:
    """A small text file, in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    name = _name_of(source)
    with opened(source) as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise BriscolaError(f"{name} is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    # Our files are not prose, so no reading is dropped for looking messy, or preferred for its language.
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, language_threshold=math.inf
    )
    if not readings:
        raise BriscolaError(f"{name} is not a text file")
    # Other bytes are hardly ever valid UTF-8 by chance, so that reading wins even if it looks odder.
    return str(min(readings, key=lambda reading: reading.chaos - 0.5 * (reading.encoding == "utf_8")))


def bounded_lines(text: TextIO) -> Iterator[str]:
    """Each line as it arrives. Of one that is too long, only enough for `parse_line` to refuse it."""
    while line := text.readline(MAX_FILE_BYTES + 1):
        yield line
        while line and not line.endswith("\n"):
            line = text.readline(MAX_FILE_BYTES)


def parse_line(line: str, name: str) -> Any:
    if len(line) > MAX_FILE_BYTES:
        raise BriscolaError(f"{name} is longer than the limit of {MAX_FILE_BYTES:,} characters")
    return parse_json(line.rstrip(), name)


def parse_json(text: str, name: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if key in fields:
                raise ValueError(f"the key {shown(key)} stands twice")
            fields[key] = value
        return fields

    def whole_if_it_is(digits: str) -> float | int:  # some game engines write every number as 2.0
        number = float(digits)
        return int(number) if number.is_integer() else number

    if not text.strip():
        raise BriscolaError(f"{name} is not valid JSON: it is empty")
    try:
        return json.loads(text, object_pairs_hook=without_repeats, parse_float=whole_if_it_is)
    except json.JSONDecodeError as error:
        at_fault = f", at {text[error.pos : error.pos + 20]!r}" if text[error.pos :].strip() else ""
        raise BriscolaError(f"{name} is not valid JSON: {error}{at_fault}") from None
    except (ValueError, RecursionError) as error:
        raise BriscolaError(f"{name} is not valid JSON: {error}") from None


def read_json(source: Path | BinaryIO) -> Any:
    return parse_json(read_text(source), _name_of(source))
