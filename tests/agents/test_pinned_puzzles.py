"""The sets that are shipped."""

import functools
import gzip
import hashlib
import runpy
from pathlib import Path

import pytest

from briscola_env.agents import puzzles, solve
from briscola_env.agents.puzzle import pinned
from briscola_env.game.options import Options

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "puzzles.py"))
HASHES = {2: "38317c8ed5d71921", 4: "7a28c30e78525ace", 5: "3e211f9a9162714a"}

every_table = pytest.mark.parametrize("players", HASHES)


@functools.cache
def set_for(players):
    return puzzles(num_players=players, variant=Options.for_size(players).variant)


@every_table
def test_a_set_is_as_it_was_released_and_small(players):
    packed = (pinned.FOLDER / pinned.file_name(players)).read_bytes()
    assert hashlib.sha256(gzip.decompress(packed)).hexdigest().startswith(HASHES[players])
    assert len(packed) < 1_000_000 / len(HASHES)


@every_table
def test_a_thousand_different_views_cover_every_place_in_the_trick(players):
    views = {puzzle.view for puzzle in set_for(players)}
    assert len(views) == 1000
    assert {len(view.trick) for view in views} == set(range(players))


def test_chiamatas_set_has_the_auction_and_every_role():
    assert {puzzle.stage for puzzle in set_for(5)} == {"bid", "call", "opening", "middle", "ending"}
    views = [puzzle.view for puzzle in set_for(5) if puzzle.view.trump is not None]
    roles = {(view.seat == view.caller, view.seat == view.partner) for view in views}
    assert roles >= {(True, False), (False, True), (False, False)}


@every_table
def test_no_rule_of_one_line_solves_half(players):
    solved = {
        name: solve(BENCHMARK["Rule"](key), set_for(players)).solved
        for name, key in BENCHMARK["RULES"].items()
    }
    assert max(solved.values()) < 0.5, solved


@every_table
def test_the_levels_come_in_their_order(players):
    costs = [solve(agent, set_for(players)).cost for agent in ("expert:0", "standard", "easy", "random")]
    assert costs == sorted(costs)
