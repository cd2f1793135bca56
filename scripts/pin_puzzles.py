"""Make a table's pinned set of puzzles. A run that is stopped goes on from the file in --work.

python scripts/pin_puzzles.py 2 --jobs 8    # or 4, or 5 for Chiamata
"""

import argparse
import sys
from pathlib import Path

from rich.progress import Progress

from briscola_env.agents.puzzle import pinned
from briscola_env.agents.puzzle.making import Series
from briscola_env.agents.puzzle.sets import first_of
from briscola_env.formats.files import write_atomically
from briscola_env.game.options import Options


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, choices=(2, 4, 5))
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--effort", type=int, default=32, help="of the first search; the second's is larger")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--work", type=Path, default=Path("runs/puzzles"))
    parser.add_argument("--into", type=Path, default=pinned.FOLDER)
    arguments = parser.parse_args()
    target = arguments.into / pinned.file_name(arguments.players)
    if target.exists():
        sys.exit(f"error: {target} exists, and a pinned set never changes")
    series = Series(Options.for_size(arguments.players), set_number=pinned.SET, effort=arguments.effort)
    arguments.work.mkdir(parents=True, exist_ok=True)
    with Progress() as bar:
        task, work = bar.add_task("Making", total=arguments.count), arguments.work / target.stem
        made = first_of(series, arguments.count, arguments.jobs, work, lambda count: bar.advance(task, count))
    write_atomically(target, pinned.packed(made))
    print(f"{target} has {len(made):,} puzzles in {target.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
