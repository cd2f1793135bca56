import json
from types import SimpleNamespace
from typing import ClassVar

import pytest
from table_fixtures import FixedShuffler, Lowest, PlainCoach, deck_from, drawn_deck

from briscola_env import replay
from briscola_env.agents.registry import level_path
from briscola_env.app.table import table
from briscola_env.app.terminal import play as terminal

DECK = deck_from("AH KH 2S 4D 7S 5D AS 3C 6C")
LOWEST = "table_fixtures:Lowest"


@pytest.fixture
def play(run_briscola, monkeypatch):
    def run(typed, *options, decks=(DECK,)):
        monkeypatch.setattr(table, "Shuffler", lambda: FixedShuffler(*decks))
        monkeypatch.setattr(terminal, "load_coach", PlainCoach)
        output, error = run_briscola("play", "--opponent", LOWEST, *options, typed="\n".join(typed) + "\n")
        assert error is None
        return output

    return run


def test_a_drawn_hand_is_replayed_and_the_match_saved_and_reviewed(play, tmp_path):
    hand = ["1", ""] * 20
    record = tmp_path / "game.json"
    output = play([*hand, "", *hand, "review"], "--best-of", 1, "--record", record, decks=[drawn_deck()])
    assert "A draw, so the hand will be replayed: 60-60" in output
    assert "the match." in output
    assert "Expert would play" in output
    assert len(list(replay(json.loads(record.read_text())))) == 80


def test_four_play_without_waiting_or_points(play):
    output = play(["hint", *["1"] * 10], "--players", 4, "--best-of", 1, "--no-wait", "--no-points")
    assert "Partner plays" in output
    assert "the match (assisted)." in output
    assert "Points:" not in output
    assert "points)" not in output


def test_a_partner_shows_their_last_three_cards_and_the_hint_sees_them(play, monkeypatch):
    views, analyse = [], PlainCoach.analyse
    monkeypatch.setattr(PlainCoach, "analyse", lambda coach, view: views.append(view) or analyse(coach, view))
    output = play(["hint", "1"] * 10, "--players", 4, "--partners-show", "--best-of", 1, "--no-wait")
    before, after = output.split("Trick 8")
    assert ("Partner's cards" in before, after.count("Partner's cards") in (2, 3)) == (False, True)
    assert [view.partner_hand is not None for view in views] == [False] * 7 + [True] * 3


def test_a_hint_says_so_once_the_other_side_has_61(play):
    said = set()
    for trick in play(["hint", "1"] * 20, "--opponent", "greedy", "--best-of", 1, "--no-wait").split(
        "Points: "
    )[1:]:
        if "Expert's choice" in trick:
            is_lost = int(trick.split()[0].split("-")[1]) > 60
            assert ("The hand is already lost." in trick) == is_lost
            said.add(is_lost)
    assert said == {False, True}


def test_the_exchange_undo_hint_and_cards_left(play):
    output = play(["x7", "undo", "h", "Asso di Coppe", "cards", "u", "rules", "help"], "--exchange")
    assert "You swap 7♠ for A♠" in output
    assert output.count("Type x7 to swap 7♠ for A♠") == 3
    assert "80%  swap the 7  Expert's choice" in output
    assert "The swap turns 7♠ into A♠" in output
    assert "♥  3 K Q J 7 6 5 4 2" in output
    assert "K♥" not in output, "the opponent's card is hidden"
    assert "The move x7 gives the 7 of trumps" in " ".join(output.split()), "the rules are this table's"


class Counting(Lowest):
    """Its players note how many moves each has made."""

    counts: ClassVar = []

    def new_hand(self):
        self.counts.append(0)
        return SimpleNamespace(act=self.count)

    def count(self, view):
        self.counts[-1] += 1
        return view.hand[0]


def test_an_agent_with_a_memory_gets_a_fresh_player_for_each_hand_and_after_undo(play, monkeypatch):
    monkeypatch.setattr(terminal, "load", lambda _: Counting())
    play(["1", "undo", *["1", ""] * 20, ""])
    assert Counting.counts == [1, 20, 1]


def test_typing_errors_are_explained_and_play_nothing(play):
    output = play(["KH", "[/bold]", "4", "", "undo", "review"])
    for cause in (
        "cannot play KH",
        "'[/bold]' is not",
        "'4' is not",
        "play a card",
        "nothing to undo",
        "no hand",
    ):
        assert cause in output
    assert "You play" not in output


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--players", 3], "2 or 4"),
        (["--opponent", "exprt"], "did you mean 'expert'"),
        (["--agent", level_path("easy", 4)], "trained for 4 players"),
        (["--record", __file__], "cannot save the record"),
    ],
)
def test_bad_options_stop_it_before_the_deal(run_briscola, options, cause):
    output, error = run_briscola("play", *options)
    assert output == ""
    assert cause in error
