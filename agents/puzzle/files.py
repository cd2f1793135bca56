"""Files of puzzles, one a line."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from briscola_env.agents.puzzle.puzzle import FORMAT, Puzzle
from briscola_env.formats.errors import BriscolaError, located
from briscola_env.formats.inputs import bounded_lines, opened, parse_line

_BEGINNING = json.dumps({"format": FORMAT}).removesuffix("}")
_LONGEST_LINE = 20_000  # that we write


def read_puzzles(path: Path, *, to_resume: bool = False) -> list[Puzzle]:
    """A torn last line is refused, unless the puzzle is about to be made again."""
    with opened(path) as file:
        return list(parsed(file, path, to_resume))


def parsed(file: BinaryIO, path: Path, to_resume: bool = False) -> Iterator[Puzzle]:
    try:
        for number, line in enumerate(bounded_lines(io.TextIOWrapper(file, "utf-8-sig")), 1):
            if line.strip() and not (to_resume and _is_torn(line)):
                with located(f"line {number} of {path}"):
                    yield Puzzle.from_dict(parse_line(line, "it"))
    except UnicodeDecodeError:
        raise BriscolaError(f"{path} is not UTF-8 text") from None


def append_puzzle(path: Path, puzzle: Puzzle) -> None:
    """To a new file, or to one that `read_puzzles` accepts. It takes the place of a torn line."""
    try:
        with path.open("a+b") as file:
            size = file.tell()
            file.seek(max(0, size - _LONGEST_LINE))
            unended = file.read().rpartition(b"\n")[2]
            if _is_torn(unended.decode(errors="replace")):
                file.truncate(size - len(unended))
            elif unended:
                file.write(b"\n")
            file.write(f"{json.dumps(puzzle.to_dict())}\n".encode())
    except OSError as error:
        raise BriscolaError(f"cannot write {path}: {error.strerror}") from None


def _is_torn(line: str) -> bool:
    """Whether it is a file's last, which a writer began and was stopped before it could finish."""
    is_ours = line[: len(_BEGINNING)] == _BEGINNING[: len(line)] and len(line) < _LONGEST_LINE
    return is_ours and not line.endswith("\n") and line.count("{") != line.count("}")
