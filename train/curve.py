"""A learning curve's points, and its CSV file."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import read_text, shown


class Point(NamedTuple):
    """Runs of version 1 kept only the first two."""

    decisions: int
    score: float
    hands: int | None = None
    low: float | None = None
    """This and `high` are the score's 95% interval."""
    high: float | None = None

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return f"{self.score:.1%}"
        return f"{self.score:.1%} ±{50 * (self.high - self.low):.1f} over {self.hands:,} hands"


def curve_text(curve: list[Point]) -> str:
    def cell(value: float | None) -> str:
        return "" if value is None else f"{value:.4f}" if isinstance(value, float) else str(value)

    rows = [Point._fields, *(map(cell, point) for point in curve)]
    return "".join(",".join(row) + "\n" for row in rows)


def read_curve(path: Path) -> list[Point]:
    """As a run wrote it, or as a spreadsheet saved it again."""
    lines = read_text(path).splitlines()
    for start, line in enumerate(lines):
        if header := re.search(r"\bdecisions\W*?([,;\t])", line, re.IGNORECASE):
            return _points(path, lines[start:], header[1], start + 1)
    raise BriscolaError(f"{path} is not a learning curve: it has no columns named decisions and score")


def _points(path: Path, lines: list[str], delimiter: str, first_line: int) -> list[Point]:
    names, *rows = ([cell.strip() for cell in row] for row in csv.reader(lines, delimiter=delimiter))
    points = []
    for number, row in enumerate(rows, first_line + 1):
        if not any(row):
            continue
        cells = {name.lower(): cell for name, cell in zip(names, row, strict=False) if cell}
        try:
            points.append(_point(cells))
        except (KeyError, ValueError):
            raise BriscolaError(
                f"{path}, line {number}: a point needs a whole number of decisions and a score from 0 to 1, "
                f"not {shown(delimiter.join(row))}"
            ) from None
    return sorted(points, key=lambda point: point.decisions)


def _point(cells: dict[str, str]) -> Point:
    hands = int(cells["hands"]) if "hands" in cells else None
    band = [_share(cells[name]) for name in ("low", "high")] if "low" in cells else []
    return Point(int(cells["decisions"]), _share(cells["score"]), hands, *band)


def _share(text: str) -> float:
    share = float(text.replace(",", "."))
    if not 0 <= share <= 1:
        raise ValueError(text)
    return share
