import contextlib
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from json_values import json_values
from random_play import TABLES, options_id, random_deck, random_hand

from briscola_env import BriscolaError, replay
from briscola_env.game.match import Match
from briscola_env.game.record import to_record
from briscola_env.game.replay import from_record

SAMPLE = Path(__file__).parents[1] / "samples" / "record-v1.json"


def sample():
    return json.loads(SAMPLE.read_text())


def changed(path, value):
    record = parent = sample()
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    return record


@pytest.mark.parametrize("best_of", [None, 1, 3, 5])
@pytest.mark.parametrize("table", TABLES, ids=options_id)
def test_a_record_replays_exactly_from_any_point_of_a_match(table, best_of):
    options, rng = replace(table, best_of=best_of), random.Random(best_of or 0)
    match, seen = Match(options, random_deck(rng), dealer=1), []
    while not match.over:
        if match.needs_deal:
            match.deal(random_deck(rng))
        for action in random_hand(options, match.deals[-1].deck, match.deals[-1].dealer, rng).moves:
            if len(seen) % 17 == 0:
                assert vars(from_record(to_record(options, match.deals))) == vars(match)
            seen.append((match.view(match.turn), action))
            match.play(action)
    record = json.loads(json.dumps(to_record(options, match.deals)))
    assert vars(from_record(record)) == vars(match)
    assert list(replay(record)) == seen


def test_a_record_of_version_1_still_replays():
    """The sample has four players, a drawn first hand, and both exchanges."""
    match = from_record(sample())
    assert (match.over, match.wins, match.points) == (True, (1, 0), (100, 20))
    assert [deal.dealer for deal in match.deals] == [3, 0]
    assert to_record(match.options, match.deals) == sample()


def test_letter_case_and_stray_spaces_do_not_matter():
    shouted = json.loads(SAMPLE.read_text().upper().replace("TRUE", "true").replace('"', '" '))
    assert list(replay(shouted)) == list(replay(sample()))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], "chess", "not a game record"),
        (["version"], 0, "version must be at least 1"),
        (["version"], "1", "version must be an integer"),
        (["hand"], [], "did you mean 'hands'"),
        (["options"], {}, "options lacks num_players, trump_exchange, best_of"),
        (["options", "best_of"], 2, "best_of must be 1, 3 or 5"),
        (["options", "best_of"], None, "hand 2 of the record: the game is over"),
        (
            ["options", "trump_exchange"],
            False,
            r"hand 1 of the record: move \d+: action 41 \(x7\) is illegal",
        ),
        (["hands"], [], "has no hands"),
        (["hands"], [{}] * 1001, "at most 1000"),
        (["hands", 0], None, "hand 1 of the record: it must be an object"),
        (["hands", 0, "dealer"], 4, "dealer must be from 0 to 3"),
        (["hands", 1, "dealer"], 3, "hand 2 of the record: the deal passes to seat 0, not 3"),
        (["hands", 0, "deck"], ["AS"] * 40, "the deck has AS twice"),
        (["hands", 0, "moves"], [], "hand 2 of the record: the hand before is not finished"),
        (["hands", 1, "moves", 4], "11S", "hand 2 of the record: move 5: '11S' is not a card"),
    ],
)
def test_a_bad_record_is_refused_before_any_move_is_given(path, value, cause):
    with pytest.raises(BriscolaError, match=cause):
        replay(changed(path, value))


def test_a_newer_record_is_refused_by_its_version_whatever_it_holds():
    with pytest.raises(BriscolaError, match="version 2, newer than this package's 1: upgrade"):
        replay({"format": "briscola-record", "version": 2, "rounds": []})


@pytest.mark.parametrize("record", ["game.json", SAMPLE, None, []])
def test_what_is_no_json_object_is_a_type_error(record):
    with pytest.raises(TypeError, match="not a game record"):
        replay(record)


@given(
    path=st.sampled_from(
        [["version"], ["options"], ["hands"], *(["hands", 1, key] for key in ("dealer", "deck", "moves"))]
    ),
    value=json_values,
)
def test_any_json_gives_a_replay_or_our_own_error(path, value):
    with contextlib.suppress(BriscolaError):
        list(replay(changed(path, value)))
