"""Chiamata alone: the table, its routes, and the terminal."""

import json
import random
from dataclasses import asdict

import pytest
from naive_chiamata import CARDS, NaiveChiamata, random_move
from table_fixtures import MATCHES, FixedShuffler, PlainCoach, answer, deck_of_five, seeded_deck

from briscola_env import BriscolaError, parse_action, replay
from briscola_env.agents.registry import level_path
from briscola_env.app.table import table as tables
from briscola_env.app.table.table import Phase
from briscola_env.app.terminal import play as terminal
from briscola_env.app.variants import new_table, table_from
from briscola_env.game.options import Options

# The person leads, and holds the ace of swords. Seat 2 holds the king.
DECK = deck_of_five("AS 3S 2D", "", "KS")
OPTIONS = Options(variant="chiamata")


@pytest.mark.parametrize("seed", range(4))
def test_a_match_agrees_with_the_naive_rules_from_every_seat(seed):
    rng, shuffler = random.Random(seed), FixedShuffler(dealer=seed)
    table, results = new_table(OPTIONS, "a", "a", shuffler, 10), []
    table.people = frozenset(range(5))
    while table.phase is not Phase.MATCH_OVER:
        if results:
            table.go_on(shuffler)
        oracle = NaiveChiamata([CARDS[card] for card in seeded_deck(len(results))], (seed + len(results)) % 5)
        while not oracle.over:
            seat, move = rng.randrange(5), "pass" if len(results) == seed else random_move(oracle, rng)
            scene, turned = table.scene_for(seat), [(seat + step) % 5 for step in range(5)]
            assert scene.hands == [
                oracle.hand(seat),
                *([None] * len(oracle.hand(other)) for other in turned[1:]),
            ]
            assert (scene.points, scene.called) == (
                [oracle.points()[other] for other in turned],
                oracle.called,
            )
            has_fallen = oracle.called in oracle.moves
            assert scene.partner == (turned.index(oracle.partner()) if has_fallen else None)
            assert table.details_for(oracle.turn)["choices"] == ([] if oracle.trump else oracle.legal())
            table.play(parse_action(move), oracle.turn)
            oracle.play(move)
            if table.trick_waits:
                assert len(table.sheet_for(seat)) == len(results), "the last trick scores once it is gathered"
                table.go_on(shuffler)
        results.append(oracle.returns())
        if contract := table.sheet_for(0)[-1].contract:
            assert (contract.caller, contract.partner) == (oracle.bids[-1][0], oracle.partner())
            assert contract.multiplier * (1 + contract.is_sweep) == min(map(abs, results[-1]))
    assert (sum(map(any, results)), len(results) > 10) == (10, True)
    stored = table_from(table.text_of(table.deals), "a", None, 10)
    assert (stored.phase, stored.results_for(0)) == (Phase.MATCH_OVER, results)
    assert stored.standing_for(0)["totals"] == [sum(column) for column in zip(*results, strict=True)]


def test_undo_goes_back_through_tricks_and_the_auction_but_not_over_the_called_card():
    table = new_table(OPTIONS, "a", "a", FixedShuffler(DECK))
    seen = []
    for move in ("bid K", "call S", "2D"):
        seen.append(asdict(table.scene))
        table.play(parse_action(move))
        answer(table)
    table.go_on(FixedShuffler())
    answer(table)
    while seen:
        table.undo()
        assert asdict(table.scene) == seen.pop()
    table.play(parse_action("bid K"))
    answer(table)
    table.play(parse_action("call S"))
    table.play(parse_action("2D"))
    list(table.computer_moves(lambda _, view: parse_action("KS") if view.seat == 2 else view.hand[0]))
    with pytest.raises(BriscolaError, match="the called card's fall"):
        table.undo()
    table.go_on(FixedShuffler())
    answer(table)
    assert not table.can_undo
    table.play(table.match.legal_actions[0])
    assert table.can_undo


def act(client, match, action, move=None):
    body = {"revision": match["revision"], "action": action} | ({"move": move} if move else {})
    response = client.post(f"{MATCHES}/{match['id']}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def played_out(client, match, *moves):
    for move in moves:
        match = act(client, match, "play", move)["match"]
    while not match["count"]:
        action = ("play", match["scene"]["hands"][0][0]) if match["phase"] == "your_turn" else ("continue",)
        match = act(client, match, *action)["match"]
    return match


def test_a_thrown_in_hand_a_hint_a_review_and_the_list_of_both_games(
    client, shuffler, tmp_path, run_briscola
):
    classic = client.post(MATCHES, json={}).json()
    shuffler.fix(seeded_deck(1), DECK, dealer=3)
    match = played_out(client, client.post(MATCHES, json={"variant": "chiamata", "hands": 1}).json(), "pass")
    assert (match["phase"], match["count"]) == ("hand_over", {"game_points": [0] * 5, "contract": None})
    match = act(client, match, "continue")["match"]
    hint = act(client, match, "hint")["hint"]
    assert (hint["move"], list(hint["values"])) == ("bid A", match["choices"])
    match = played_out(client, match, "bid K", "call S")
    assert (match["phase"], match["assisted"], match["count"]["contract"]["partner"]) == (
        "match_over",
        True,
        2,
    )

    path = f"{MATCHES}/{match['id']}"
    review = client.get(f"{path}/reviews/2").json()
    assert [(made["trick"], made["played"], made["cost"]) for made in review["mistakes"][:3]] == [
        (None, "bid K", 2),
        (None, "call S", 2),
        (1, "2D", 2),
    ]
    assert (len(review["verdicts"]), review["result"]) == (9, match["totals"][0])
    fall = next(scene for scene in review["scenes"] if scene["partner"])
    assert [guess["trick"] for guess in review["guesses"]] == list(range(1, sum(fall["tricks"]) + 2))
    assert client.get(f"{path}/reviews/1").json()["guesses"] == []
    assert client.get(f"{path}/reviews/2/given-away").status_code == 404

    record = client.get(f"{path}/record").text
    assert [len(list(replay(json.loads(line)))) for line in record.splitlines()] == [5, 46]
    (file := tmp_path / "match.jsonl").write_text(record)
    assert "choose with --line" in run_briscola("review", file)[1]
    output, error = run_briscola("review", file, "--line", 2, "--replay")
    assert (error, f"Hand 1: {match['totals'][0]:+} in game points" in output) == (None, True)
    assert ("North-east held it" in output, "taken for the partner" in output) == (True, True)

    listed = client.get(MATCHES).json()["matches"]
    assert [(one["variant"], len(one["results"])) for one in listed] == [("chiamata", 2), ("classic", 0)]
    assert client.delete(path).status_code == 204
    assert [one["id"] for one in client.get(MATCHES).json()["matches"]] == [classic["id"]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variant": "chiamata", "hands": 3}, "1, 5 or 10 hands"),
        ({"variant": "chiamata", "hands": True}, "must be an integer"),
        ({"variant": "chiamata", "best_of": 3}, "no best_of"),
        ({"variant": "chiamata", "partners_show": True}, "no partners_show"),
        ({"variant": "chiamata", "opponent": "pair"}, "not trained for 5"),
        ({"opponent": "five"}, "not trained for 2"),
        ({"num_players": 5}, "five play the variant chiamata"),
        ({"hands": 5}, "a classic match has best_of"),
        ({"partners_show": True}, "four players"),
    ],
)
def test_options_of_another_table_are_refused(client, roster, options, cause):
    roster.table_sizes |= {"pair": (2,), "five": (5,)}
    response = client.post(MATCHES, json=options)
    assert (response.status_code, cause in response.json()["detail"]) == (400, True)
    assert client.get(MATCHES).json()["matches"] == []


def test_a_match_in_the_terminal(run_briscola, monkeypatch, tmp_path):
    monkeypatch.setattr(tables, "Shuffler", lambda: FixedShuffler(seeded_deck(1), DECK, dealer=3))
    monkeypatch.setattr(terminal, "load_coach", PlainCoach)
    auction = ["p", "", "q", "1", "hint", "bid 3", "undo", "chiamo il re", "AS", "call spade"]
    typed = "\n".join([*auction, "cards", *["1"] * 8, "review", "replay", "rules", "help"])
    options = "--variant", "chiamata", "--hands", 1, "--no-wait", "--opponent", "table_fixtures:Lowest"
    output, error = run_briscola("play", *options, "--record", tmp_path / "match.jsonl", typed=typed)
    assert error is None
    assert output.count("Hand 1 of 1") == 2
    for said in (
        "the hand is thrown in",
        "'q' is not a move or a command now. Type pass, or bid A",
        "+1.5  bid A  Expert's choice",
        "'as' is not a move or a command now. Name the briscola",
        "You called K♠, for 61   Partner: not known",
        "the caller is with North-east",
        "You, with North-east, took",
        "the match (assisted).",
        "bid K (-0.5); Expert: bid A (+1.5)",
    ):
        assert said in output
    assert len((tmp_path / "match.jsonl").read_text().splitlines()) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--players", 4], "for 5 players"),
        (["--hands", 2], "1, 5 or 10"),
        (["--agent", level_path("easy", 2)], "Chiamata"),
    ],
)
def test_bad_options_stop_the_terminal_before_the_deal(run_briscola, options, cause):
    output, error = run_briscola("play", "--variant", "chiamata", *options)
    assert (output, cause in error) == ("", True)
