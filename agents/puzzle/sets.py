"""Getting puzzles: a pinned set, or fresh ones, which a file keeps as they are made."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

from briscola_env.agents.arena.workers import MAX_JOBS
from briscola_env.agents.puzzle.files import append_puzzle, read_puzzles
from briscola_env.agents.puzzle.making import Series
from briscola_env.agents.puzzle.pinned import pinned_puzzles
from briscola_env.agents.puzzle.puzzle import MAX_PUZZLES, Puzzle
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_int, shown
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC

Progress = Callable[[int], object]


def puzzles(
    count: int | None = None,
    *,
    num_players: int | None = None,
    variant: str = CLASSIC,
    seed: int | None = None,
    jobs: int = 1,
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> list[Puzzle]:
    """So many fresh puzzles for a table, or without a count, its pinned set.

    A seed, which is 0 by default, gives one series however many `jobs` make it: a larger count only adds
    to its end. `out` names a file that gets each puzzle as it is made, and from which the same call goes
    on. `progress` is called with the number finished since its last call.

    Any exception that stops it, Ctrl-C included, gains `results`: the puzzles that were finished.
    """
    options, jobs = Options(num_players, variant=variant), as_int(jobs, "jobs", 1, MAX_JOBS)
    if count is None:
        if (seed, out) != (None, None):
            raise BriscolaError("a seed and a file to write are for fresh puzzles: say how many to make")
        return pinned_puzzles(options.num_players)
    if not isinstance(out, str | os.PathLike | None):
        raise WrongTypeError(f"out must be a path, not {shown(out)}")
    series = Series(options, 0 if seed is None else as_int(seed, "seed", 0))
    count = as_int(count, "the number of puzzles", 1, MAX_PUZZLES)
    return first_of(series, count, jobs, None if out is None else Path(out), progress or (lambda _: None))


def first_of(series: Series, count: int, jobs: int, out: Path | None, progress: Progress) -> list[Puzzle]:
    made = _kept(series, out)[:count] if out and os.path.exists(out) else []  # noqa: PTH110 (it never raises)
    try:
        if made:
            progress(len(made))
        with contextlib.closing(series.puzzles(range(len(made), count), jobs)) as fresh:
            for puzzle in fresh:
                made.append(puzzle)
                if out:
                    append_puzzle(out, puzzle)
                progress(1)
    except BaseException as stop:
        vars(stop)["results"] = made
        raise
    return made


def _kept(series: Series, path: Path) -> list[Puzzle]:
    if not path.is_file():
        raise BriscolaError(f"cannot write {path}: it is not a regular file")
    kept = read_puzzles(path, to_resume=True)
    for number, puzzle in enumerate(kept):
        if puzzle.source != (source := series.source(number)):
            raise BriscolaError(f'{path} has "{puzzle.source}" where "{source}" belongs: name a new file')
    return kept
