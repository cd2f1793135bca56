"""The arena's records, and the arrays made of them."""

import json
from pathlib import Path

import numpy as np
import pytest

import briscola_env
from briscola_env import BriscolaError, GameBatch, policy_agent, replay
from briscola_env.agents import compare, evaluate, load, records_to_arrays
from briscola_env.agents.arena.tournament import cross_play, round_robin
from briscola_env.game.replay import from_record


def recorded(path, *agents, **table):
    result = evaluate(*agents, records=path, **table)
    return result, [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "games.jsonl"
    return path, *recorded(path, "greedy", "heuristic", hands=20, trump_exchange=True)


@pytest.mark.parametrize(
    "table", [{}, {"num_players": 4, "partner": "easy", "best_of": 3, "trump_exchange": True}]
)
def test_each_line_replays_and_says_who_sat_where(table, tmp_path):
    result, records = recorded(tmp_path / "games.jsonl", "greedy", "heuristic", hands=6, **table)
    assert result == evaluate("greedy", "heuristic", hands=6, **table)
    assert [record["seats"].index("greedy") for record in records] == [0, 1] * 3
    for record in records:
        for view, action in replay(record):
            assert load(record["seats"][view.seat]).act(view) == action


def slot(number, **options):
    return policy_agent(lambda *_: number, "BriscolaSlots-v0", **options)


def test_different_agents_have_different_names_in_the_records(tmp_path):
    result, _ = recorded(path := tmp_path / "games.jsonl", slot(0), slot(2), hands=2)
    assert (result.agent, result.opponent) == ("policy", "policy#2")
    assert records_to_arrays(path, player="policy")["seats"].tolist() == [0] * 20 + [1] * 20


def test_one_agent_keeps_one_name_through_all_the_duels_and_a_spec_its_own():
    def names(*results):
        return [(result.agent, result.opponent, result.partner) for result in results]

    one, two, table = slot(0), slot(1), {"hands": 2, "num_players": 4}
    assert names(evaluate(one, one, partner=two, **table)) == [("policy", "policy", "policy#2")]
    assert names(evaluate(load("expert:1"), "expert", partner="expert", **table)) == [
        ("expert#2", "expert", "expert")
    ]
    assert names(*compare(one, two, against=slot(2, name="policy#2"), **table).results) == [
        ("policy", "policy#2", None),
        ("policy#3", "policy#2", None),
    ]
    assert set(round_robin([one, two, "greedy"], **table).ratings) == {"policy", "policy#2", "greedy"}
    assert list(cross_play([one, two], "greedy", **table).to_dict()["cross_play"]) == ["policy", "policy#2"]


def test_the_returns_add_up_to_the_scores(games):
    path, result, _ = games
    arrays = records_to_arrays(path, player="greedy")
    _, firsts = np.unique(arrays["games"], return_index=True)
    assert arrays["seats"][firsts].tolist() == [0, 1] * 10
    assert ((arrays["returns"][firsts].reshape(-1, 2).mean(axis=1) + 1) / 2 == result.scores).all()


@pytest.mark.parametrize("relabel_suits", [True, False, "trump"])
def test_the_arrays_play_the_same_games_in_the_environment(games, relabel_suits):
    records = games[2][:4]
    arrays, row = records_to_arrays(records, relabel_suits=relabel_suits), 0
    env = briscola_env.env(trump_exchange=True, relabel_suits=relabel_suits)
    for record in records:
        env.reset(options={key: record["hands"][0][key] for key in ("deck", "dealer")})
        while not env.terminations[env.agent_selection]:
            seen = env.last()[0]
            assert (seen["observation"] == arrays["observations"][row]).all()
            assert (seen["action_mask"] == arrays["masks"][row]).all()
            env.step(arrays["actions"][row])
            row += 1
        assert env.record()["hands"] == record["hands"]
    assert row == len(arrays["actions"])


@pytest.mark.parametrize("relabel_suits", [True, False])
@pytest.mark.parametrize(
    "table", [{}, {"num_players": 4, "partners_show": True}, {"variant": "chiamata"}], ids=str
)
def test_the_arrays_are_what_a_batch_shows_and_hides(table, relabel_suits):
    batch, rows = GameBatch(1, seed=1, relabel_suits=relabel_suits, **table), []
    while not batch.over[0]:
        rows.append((batch.observe(), batch.history(), batch.take([0]), batch.actions_of(load("heuristic"))))
        rewards = batch.step(rows[-1][-1])[0]
    arrays = records_to_arrays(batch.records(), relabel_suits=relabel_suits, hidden=True)
    assert (len(arrays["hidden"]), arrays["returns"].any()) == (len(rows), True)
    for row, (seen, history, then, action) in enumerate(rows):
        game, mover = from_record(then.records()[0]), then.turn[0]
        assert (arrays["observations"][row] == seen["observation"][0]).all()
        assert (arrays["masks"][row] == seen["action_mask"][0]).all()
        assert (arrays["history"][row] == history[0]).all()
        assert (arrays["actions"][row], arrays["returns"][row]) == (action[0], rewards[mover])
        assert len(arrays["hidden"][row]) == len(rewards) - 1
        for offset, hand in enumerate(arrays["hidden"][row], 1):
            real = {then.real_actions([card])[0] for card in np.flatnonzero(hand)}
            assert real == set(game.view((mover + offset) % len(rewards)).hand)
    assert "hidden" not in records_to_arrays(batch.records())


@pytest.mark.parametrize("player", [None, "greedy", ["random", "greedy"]], ids=str)
@pytest.mark.parametrize("table", [{"best_of": 3, "trump_exchange": True}, {"variant": "chiamata"}], ids=str)
def test_each_seats_rows_lead_to_its_reward_and_name_its_player(table, player, tmp_path, monkeypatch):
    monkeypatch.setattr("briscola_env.agents.arena.arrays._MOVES_AT_ONCE", 33)
    _, records = recorded(tmp_path / "games", "greedy", ["heuristic", "random"], hands=20, **table)
    arrays = records_to_arrays(records, player=player)
    names = [
        records[game]["seats"][seat] for game, seat in zip(arrays["games"], arrays["seats"], strict=True)
    ]
    assert arrays["names"][arrays["players"]].tolist() == names
    assert set(names) == set(np.atleast_1d(player or ["greedy", "heuristic", "random"]))
    threads = {}
    for row, key in enumerate(zip(arrays["games"], arrays["deals"], arrays["seats"], strict=True)):
        threads.setdefault(key, []).append(row)
    for rows in threads.values():
        assert arrays["next"][rows].tolist() == [*rows[1:], -1]
        assert arrays["rewards"][rows].tolist() == [0] * (len(rows) - 1) + [arrays["returns"][rows[0]]]
    assert (arrays["rewards"].any(), arrays["replaced"].any()) == (True, False)


def test_chiamatas_true_sides_are_among_what_is_hidden(games):
    def hand(*moves):
        game = briscola_env.Game(
            variant="chiamata", deck=range(40), dealer=4
        )  # seat 0 has the 2s, seat 4 the aces
        for move in moves:
            game.play(briscola_env.parse_action(move))
        while not game.over:
            game.play(game.legal_actions[0])
        return game.record()

    records = [hand("pass", "bid A"), hand("bid 2"), hand()]
    arrays = records_to_arrays(records, hidden=True)
    sides = set(zip(arrays["games"], arrays["callers"], arrays["partners"], strict=True))
    assert sides == {(0, 1, 4), (1, 0, 0), (2, -1, -1)}
    assert (set(arrays["players"]), len(arrays["names"])) == ({-1}, 0)
    assert "partners" not in records_to_arrays(records) | records_to_arrays(games[0], hidden=True)


def test_stored_records_keep_their_marks():
    arrays = records_to_arrays(Path(__file__).parents[1] / "samples" / "arena-records-replaced.jsonl")
    assert np.flatnonzero(arrays["replaced"]).tolist() == [11, 42]


def test_the_hands_of_one_deal_share_its_number_wherever_they_stand(games, tmp_path):
    records = games[2]
    arrays = records_to_arrays([records[number] for number in (0, 2, 1, 4, 3)])
    assert dict(zip(arrays["games"], arrays["deals"], strict=True)) == {0: 0, 1: 1, 2: 0, 3: 2, 4: 1}
    _, matches = recorded(tmp_path / "matches", "greedy", "greedy", best_of=3, hands=2)
    assert np.bincount(records_to_arrays(matches)["deals"]).tolist() == [80] * len(matches[0]["hands"])


def test_a_file_as_windows_saves_it_reads_the_same(games, tmp_path):
    saved = tmp_path / "saved.jsonl"
    saved.write_bytes(b"\xef\xbb\xbf" + games[0].read_bytes().replace(b"\n", b" \r\n\r\n"))
    assert (records_to_arrays(saved)["observations"] == records_to_arrays(games[0])["observations"]).all()


def test_an_unfinished_hand_is_left_out(games):
    first, second = games[2][:2]
    begun = {**first, "hands": [{**first["hands"][0], "moves": first["hands"][0]["moves"][:9]}]}
    assert set(records_to_arrays([begun, second])["games"]) == {1}


def test_bad_records_name_their_place(games, tmp_path):
    path, _, records = games
    cut = tmp_path / "cut.jsonl"
    cut.write_bytes(path.read_bytes()[:-30])
    four = briscola_env.Game(4).record()
    for source, options, message in (
        (cut, {}, r"line 20 of .*cut\.jsonl is cut short"),
        ([records[0], {}], {}, "record 1: this is not a game record"),
        ([records[0], four], {}, "record 1: it has 4 players"),
        ([four, briscola_env.Game(4, partners_show=True).record()], {}, "has 4 players with partners_show"),
        ([four, briscola_env.Game(variant="chiamata").record()], {}, "has 5 players, but those before it 4"),
        (path, {"player": ["greedy", "heuristc"]}, "did you mean 'heuristic'"),
        (path, {"player": [0]}, "a name or a list of names"),
        (path, {"player": []}, "a name or a list of names"),
        ([records[0] | {"replaced": []}], {}, "record 0: replaced must have a list for each"),
        ([records[0] | {"replaced": [[50]]}], {}, "record 0: a replaced move's number must be from 0"),
        (path, {"player": "gredy"}, "did you mean 'greedy'"),
        (tmp_path / "absent.jsonl", {}, "cannot read"),
        ([], {}, "no finished hand"),
        (records[0], {}, "a path or a list"),
    ):
        with pytest.raises(BriscolaError, match=message):
            records_to_arrays(source, **options)


def test_a_file_that_exists_or_cannot_be_written_is_refused(games, tmp_path):
    before = games[0].read_bytes()
    with pytest.raises(BriscolaError, match="exists already"):
        evaluate("greedy", records=games[0])
    with pytest.raises(BriscolaError, match=r"cannot write the records to .*No such file"):
        evaluate("greedy", records=tmp_path / "absent" / "games.jsonl")
    assert games[0].read_bytes() == before


def test_a_duel_that_never_starts_leaves_no_file(tmp_path):
    with pytest.raises(BriscolaError, match="unknown agent"):
        evaluate("gredy", records=tmp_path / "games.jsonl")
    assert not list(tmp_path.iterdir())
