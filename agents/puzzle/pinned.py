"""The sets that are shipped, and never change. `scripts/pin_puzzles.py` makes them."""

import gzip
import io
import json
from collections.abc import Iterable
from importlib import resources
from pathlib import Path

from briscola_env.agents.puzzle.files import parsed
from briscola_env.agents.puzzle.puzzle import KEYS, Puzzle

SET = 1
FOLDER = Path(str(resources.files("briscola_env.checkpoints")))


def file_name(players: int) -> str:
    return f"puzzles-{SET}-{players}p.jsonl.gz"


def packed(puzzles: Iterable[Puzzle]) -> bytes:
    lines = (json.dumps({key: fields[key] for key in KEYS}) for fields in map(Puzzle.to_dict, puzzles))
    return gzip.compress("\n".join(lines).encode(), mtime=0)


def pinned_puzzles(players: int) -> list[Puzzle]:
    path = FOLDER / file_name(players)
    return list(parsed(io.BytesIO(gzip.decompress(path.read_bytes())), path))
