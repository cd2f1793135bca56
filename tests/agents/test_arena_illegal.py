"""Bad answers, and what is kept when an evaluation stops."""

import json
import math

import numpy as np
import pytest
from typer.testing import CliRunner

from briscola_env import BriscolaError, Game, IllegalActionError, policy_agent, replay
from briscola_env.agents import compare, evaluate, records_to_arrays
from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.app.cli import app
from briscola_env.game.cards import BID_TWO, FIRST_CALL, PASS
from briscola_env.game.replay import from_record, positions

TABLES = [{}, {"num_players": 4}, {"best_of": 3, "trump_exchange": True}, {"variant": "chiamata"}]


class Careless:
    def act(self, view):
        slips = sum(view.hand) % 29 == 0
        return ("the ace, I think", None, 200)[len(view.moves) % 3] if slips else view.legal_actions[0]


class CarelessInBulk(Careless):
    def act_many(self, views):
        return [self.act(view) for view in views]


class Stops:
    """It plays its lowest card until so many calls, and then raises `stop`, or answers with it."""

    def __init__(self, calls=105, stop=41):
        self.calls, self.stop = calls, stop

    def act(self, view):
        self.calls -= 1
        if self.calls < 0 and isinstance(self.stop, BaseException):
            raise self.stop
        return self.stop if self.calls < 0 else view.hand[0]


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("on_illegal", ["forfeit", "random"])
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_bad_answers_count_alike_one_hand_at_a_time_and_many_at_once(table, on_illegal, tmp_path):
    alone, together = (
        evaluate(kind(), "greedy", hands=40, on_illegal=on_illegal, records=tmp_path / kind.__name__, **table)
        for kind in (Careless, CarelessInBulk)
    )
    assert alone.to_dict() | {"agent": ""} == together.to_dict() | {"agent": ""}
    in_bulk = (tmp_path / "CarelessInBulk").read_text().replace("InBulk", "")
    assert sorted((tmp_path / "Careless").read_text().splitlines()) == sorted(in_bulk.splitlines())
    assert (alone.hands, alone.partial, alone.illegal_by["agent"]) == (40, False, alone.illegal)
    assert f"{alone.illegal} by the agent" in str(alone)
    records = lines(tmp_path / "Careless")
    slips = [
        record["seats"][view.seat] == "Careless" and Careless().act(view) not in view.legal_actions
        for record in records
        for view, _ in replay(record)
    ]
    replaced = sum(slips)
    if on_illegal == "random":
        assert records_to_arrays(records)["replaced"].tolist() == slips
    assert all(any(record["replaced"]) for record in records if "replaced" in record)
    forfeits = sum(not from_record(record).over for record in records)
    assert alone.illegal > 3
    assert (replaced, forfeits) == ((alone.illegal, 0) if on_illegal == "random" else (0, alone.illegal))


@pytest.mark.parametrize("table", TABLES[:3], ids=str)
def test_a_forfeit_loses_the_game_by_every_point_for_the_offenders_side(table, tmp_path):
    lost = evaluate(Stops(0), hands=4, on_illegal="forfeit", records=tmp_path / "games", **table)
    assert (lost.score, lost.losses, lost.mean_lead, lost.illegal) == (0, 4, -120, 4)
    assert [record["seats"][from_record(record).turn] for record in lines(tmp_path / "games")] == [
        "Stops"
    ] * 4
    with pytest.raises(BriscolaError, match="no finished hand"):
        records_to_arrays(tmp_path / "games")
    won = evaluate("random", Stops(0), hands=4, on_illegal="forfeit", **table)
    assert (won.score, won.mean_lead, won.illegal_by) == (1, 120, {"agent": 0, "opponent": 4, "partner": 0})


def test_a_partners_forfeit_is_the_teams():
    result = evaluate("greedy", partner=["greedy", Stops(0)], num_players=4, hands=20, on_illegal="forfeit")
    own = result.by_partner["Stops"]
    assert (own.score, own.illegal, result.illegal_by["partner"]) == (0, own.hands, own.hands)
    assert result.by_partner["greedy"].illegal == 0


@pytest.mark.parametrize(("bid", "cost"), [("bid A", 8), ("bid 2 at 120", 48)])
def test_in_chiamata_a_caller_who_forfeits_pays_as_if_alone_and_swept(bid, cost):
    class Bidder:
        def act(self, view):
            return bid

    class Passer:
        def act(self, view):
            return "pass"

    table = {"variant": "chiamata", "hands": 5, "on_illegal": "forfeit"}
    result = evaluate(Bidder(), Passer(), **table)  # it never names a suit
    assert (result.score, result.thrown_in, result.roles["caller"].hands) == (-cost, 0, 0)
    assert evaluate(Passer(), Bidder(), **table).score == cost / 4


def test_once_the_bidding_is_over_no_forfeit_pays_either_agent(tmp_path):
    evaluate("random", "heuristic", variant="chiamata", hands=50, records=tmp_path / "games")
    swept = Game(variant="chiamata", deck=range(40), dealer=4)  # seat 0 has every 2
    for action in (BID_TWO, *[PASS] * 4, FIRST_CALL):
        swept.play(action)
    while not swept.over:
        swept.play(swept.legal_actions[-1])
    forfeit, seen = SCORINGS["chiamata"].forfeit, set()
    for match in map(from_record, [swept.record(), *lines(tmp_path / "games")]):
        for then, action in positions(match.options, match.deals[0]):
            for seat, returned in enumerate(match.returns if not PASS <= action < FIRST_CALL else ()):
                paid = forfeit(then.state, seat)
                assert paid <= min(returned, -4) if seat == then.turn else paid >= max(returned, 1)
                seen.add((seat == then.turn, paid, returned))
    assert {(True, -8, -8), (True, -4, -1), (False, 1, 1), (False, 2, 2)} <= seen


@pytest.mark.parametrize("on_illegal", ["forfeit", "random"])
@pytest.mark.parametrize("bad", [None, math.nan, "the ace"], ids=str)
def test_whatever_a_batched_policy_answers_is_counted(bad, on_illegal):
    def one(_, mask):
        return bad if mask[0] else int(mask.argmax())

    def result(policy, batched):
        return evaluate(policy_agent(policy, batched=batched), hands=20, on_illegal=on_illegal)

    alone, kind = result(one, False), float if bad is math.nan else object
    assert 0 < alone.illegal < 100
    assert result(lambda _, masks: [one(_, mask) for mask in masks], True) == alone
    assert result(lambda _, masks: np.array([one(_, mask) for mask in masks], kind), True) == alone
    assert result(lambda *_: bad, True) == result(lambda *_: bad, False)
    silent = CarelessInBulk()
    silent.act_many = lambda _: bad
    assert evaluate(silent, hands=2, on_illegal=on_illegal).illegal == (2 if on_illegal == "forfeit" else 40)


@pytest.mark.parametrize("on_illegal", ["forfeit", "random"])
def test_a_policy_that_ignores_its_mask_is_counted_row_by_row(on_illegal):
    def careless(_, masks):
        return np.where(masks[..., 0], 41, masks.argmax(-1))

    one, many = (
        evaluate(policy_agent(careless, batched=batched), hands=20, on_illegal=on_illegal)
        for batched in (False, True)
    )
    assert one == many
    assert 0 < one.illegal < 100
    assert evaluate(policy_agent(lambda *_: None), hands=2, on_illegal=on_illegal).illegal in (2, 40)


@pytest.mark.parametrize(
    ("stop", "on_illegal"),
    [(41, "raise"), (TimeoutError(), "random"), (IllegalActionError("its own bug"), "forfeit")]
    + [(stop, "raise") for stop in (KeyboardInterrupt(), SystemExit())],
)
def test_whatever_stops_it_every_finished_hand_is_kept(stop, on_illegal, tmp_path):
    with pytest.raises(IllegalActionError if stop == 41 else type(stop)) as raised:
        evaluate(Stops(105, stop), "random", hands=200, on_illegal=on_illegal, records=tmp_path / "cut")
    evaluate(Stops(999), "random", hands=10, records=tmp_path / "whole")
    (result,), kept = raised.value.results, lines(tmp_path / "cut")
    assert kept == lines(tmp_path / "whole")[:5]
    assert (result.partial, result.hands, len(result.scores)) == (True, 5, 5)
    returns = [from_record(record).returns[record["seats"].index("Stops")] for record in kept]
    assert result.score == pytest.approx((np.mean(returns) + 1) / 2)
    assert result.interval[0] <= result.score <= result.interval[1]


def test_of_games_played_at_once_those_that_had_ended_are_kept(tmp_path):
    class InBulk(Stops):
        def act_many(self, views):
            return [self.act(view) for view in views]

    with pytest.raises(IllegalActionError) as raised:
        evaluate(InBulk(900), "random", best_of=3, hands=20, records=tmp_path / "cut")
    kept = lines(tmp_path / "cut")
    assert 0 < raised.value.results[0].hands == len(kept) < 20
    assert all(from_record(record).over for record in kept)


def test_earlier_duels_are_kept_and_a_stop_before_any_hand_leaves_nothing(tmp_path):
    with pytest.raises(IllegalActionError) as raised:
        compare("greedy", Stops(45), hands=10)
    assert [(result.hands, result.partial) for result in raised.value.results] == [(10, False), (2, True)]
    with pytest.raises(IllegalActionError) as raised:
        evaluate(Stops(0), records=tmp_path / "games")
    assert (raised.value.results, list(tmp_path.iterdir())) == ([], [])


def test_the_command_prints_what_was_finished_before_the_error():
    stopped = CliRunner().invoke(app, ["arena", f"{__name__}:Stops", "random", "--json"])
    assert (json.loads(stopped.stdout)["hands"], type(stopped.exception)) == (5, IllegalActionError)
    command = f"arena {__name__}:Stops random greedy --hands 12 --on-illegal forfeit"
    assert f"Illegal answers: 4 by {__name__}:Stops" in CliRunner().invoke(app, command.split()).stdout
