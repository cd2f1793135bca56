"""A learning curve's points, and its CSV file."""

import contextlib
import csv
import itertools
import math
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
    thrown_in: float | None = None
    """Only Chiamata has this and `made`, the share of contracts. Its score is in game points a hand."""
    made: float | None = None

    def to_dict(self) -> dict[str, float | None]:
        """With the columns of its game."""
        pairs = list(zip(self._fields, self, strict=True))
        return dict(pairs[: self._fields.index("thrown_in")] if self.thrown_in is None else pairs)

    def __str__(self) -> str:
        if self.thrown_in is not None and self.low is not None and self.high is not None:
            return (
                f"{self.score:+.2f} ±{(self.high - self.low) / 2:.2f} over {self.hands:,} hands "
                f"({self.thrown_in:.0%} thrown in, {self.made:.0%} made)"
            )
        if self.low is None or self.high is None:
            return f"{self.score:.1%}"
        return f"{self.score:.1%} ±{50 * (self.high - self.low):.1f} over {self.hands:,} hands"


def curve_text(curve: list[Point]) -> str:
    def cell(value: float | None) -> str:
        return "" if value is None else f"{value:.4f}" if isinstance(value, float) else str(value)

    records = [point.to_dict() for point in curve]
    rows = [(records or [Point(0, 0).to_dict()])[0], *(map(cell, record.values()) for record in records)]
    return "".join(",".join(row) + "\n" for row in rows)


def read_curve(path: Path) -> list[Point]:
    """As a run wrote it, or as a spreadsheet saved it again."""
    lines = read_text(path).splitlines()
    for (start, line), delimiter in itertools.product(enumerate(lines), ",;\t"):
        if {"decisions", "score"} <= set(_cells(line, delimiter)):
            return _points(path, lines[start:], delimiter, start + 1)
    raise BriscolaError(f"{path} is not a learning curve: it has no columns named decisions and score")


def _cells(line: str, delimiter: str) -> list[str]:
    with contextlib.suppress(csv.Error):
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        return [cell.strip().lower() for cell in row]
    return [line]


def _points(path: Path, lines: list[str], delimiter: str, first_line: int) -> list[Point]:
    names, *rows = (_cells(line, delimiter) for line in lines)
    records = [{name: cell for name, cell in zip(names, row, strict=False) if cell} for row in rows]
    # The scores tell which mark is the decimal one, and so whether 500.000 is half a million.
    thousands = "." if any("," in cells.get("score", "") for cells in records) else ","
    grouping = re.compile(rf"(?<=[0-9])[{thousands}\s'](?=[0-9]{{3}}(?![0-9]))")
    points = []
    for index, cells in enumerate(records, 1):
        try:
            if cells:
                points.append(_point(cells, grouping))
        except (KeyError, ValueError):
            needed = "a score, and shares" if "thrown_in" in cells else "a score"
            raise BriscolaError(
                f"{path}, line {first_line + index}: a point needs a whole number of decisions "
                f"and {needed} from 0 to 1, not {shown(lines[index])}"
            ) from None
    return sorted(points, key=lambda point: point.decisions)


def _point(cells: dict[str, str], grouping: re.Pattern[str]) -> Point:
    def whole(name: str) -> int:
        number = float(grouping.sub("", cells[name]).replace(",", "."))
        if not (number.is_integer() and number >= 0):
            raise ValueError(number)
        return int(number)

    read = _game_points if "thrown_in" in cells else _share
    band = [read(cells[name]) for name in ("low", "high")] if "low" in cells else [None, None]
    auctions = [_share(cells[name]) for name in ("thrown_in", "made")] if "thrown_in" in cells else []
    hands = whole("hands") if "hands" in cells else None
    return Point(whole("decisions"), read(cells["score"]), hands, *band, *auctions)


def _game_points(text: str) -> float:
    if not math.isfinite(points := float(text.replace(",", "."))):
        raise ValueError(text)
    return points


def _share(text: str) -> float:
    share = float(text.replace(",", "."))
    if not 0 <= share <= 1:
        raise ValueError(text)
    return share
