import copy
import random

import pytest
from naive_rules import NaiveHand
from random_play import TABLES, options_id
from table_fixtures import (
    FixedShuffler,
    PlainCoach,
    answer,
    deck_from,
    drawn_deck,
    play_hand,
    step,
    table_with,
)

from briscola_env import BriscolaError, action_text, parse_action
from briscola_env.app.table.classic import Exchange, scoring_cards
from briscola_env.app.table.scene import Play
from briscola_env.app.table.table import Phase, Shuffler
from briscola_env.app.variants import new_table
from briscola_env.game import rules
from briscola_env.game.options import Options

# The person holds AH 2S 7S, the opponent KH 4D 5D, AS is turned up, and 3C and 6C come next.
DECK = deck_from("AH KH 2S 4D 7S 5D AS 3C 6C")


def play(table, move):
    table.play(parse_action(move))
    answer(table)


def test_a_finished_trick_stays_on_the_table_before_anyone_draws():
    table = table_with(DECK)
    play(table, "AH")
    scene = table.scene
    assert scene.trick == [Play(0, "AH"), Play(1, "4D")]
    assert (scene.taker, scene.turn, scene.stake, scene.stock, scene.points) == (0, None, 11, 34, (0, 0))
    assert scene.hands == [["2S", "7S"], [None, None]]
    step(table)
    scene = table.scene
    assert (scene.trick, scene.stock, scene.points, scene.hands[0]) == ([], 32, (11, 0), ["3C", "2S", "7S"])


def test_undo_takes_back_the_card_and_the_answer_but_not_a_draw():
    table = table_with(DECK)
    before = table.scene
    assert not table.can_undo
    play(table, "AH")
    assert not table.assisted
    table.undo()
    assert table.scene == before
    assert table.assisted
    play(table, "AH")
    step(table)
    with pytest.raises(BriscolaError, match="nothing to undo"):
        table.undo()


def test_both_exchanges_are_offered_in_turn_and_can_be_undone():
    table = table_with(DECK, exchange=True)
    assert table.exchanges == [Exchange(0, "x2", "2S", "AS"), Exchange(0, "x7", "7S", "AS")]
    play(table, "x7")
    assert table.exchanges == [Exchange(0, "x2", "2S", "7S")]
    play(table, "x2")
    assert (table.scene.face_up, table.scene.hands[0]) == ("2S", ["AH", "7S", "AS"])
    table.undo()
    table.undo()
    assert (table.scene.face_up, table.scene.exchanges) == ("AS", [])


@pytest.mark.parametrize(("players", "tricks_with_a_draw"), [(2, 17), (4, 7)])
def test_undo_goes_back_through_the_ending_as_far_as_the_last_draw(players, tricks_with_a_draw):
    table = table_with(players=players)
    while not (table.match.hand_over and table.trick_waits):
        step(table)
    assert (table.wins, table.scored_hands) == ((0, 0), [])
    while table.can_undo:
        table.undo()
    assert (sum(table.scene.tricks), len(table.scene.hands[0])) == (tricks_with_a_draw, 3)
    assert table.scene.last_draw.card == action_text(table.match.view(0).turned_up)


def test_undo_never_enters_a_scored_hand_and_the_mark_lasts():
    table = table_with(DECK)
    table.hint(PlainCoach().analyse)
    play_hand(table)
    assert not table.can_undo
    step(table)
    assert table.scene.trick, "the computer leads the second hand"
    assert not table.can_undo
    assert table.assisted


def test_a_hint_sees_the_persons_view_and_changes_nothing_else():
    table = table_with(DECK)
    before, asked = table.scene, []
    table.hint(asked.append)
    assert [(view.seat, view.to_dict()["hand"]) for view in asked] == [(0, ["AH", "2S", "7S"])]
    assert table.scene == before
    assert table.assisted


def test_cards_left_counts_the_open_trick_and_marks_only_on_ones_own_turn():
    table = table_with(DECK, dealer=0)
    play(table, "KH")
    assert table.played_cards() == ["KH", "AH"]
    assert not table.assisted
    table.go_on(FixedShuffler())
    answer(table)
    assert table.scene.trick[0].card in table.played_cards()
    assert table.assisted


def test_a_drawn_hand_is_replayed_even_in_a_single_hand_match():
    table = play_hand(table_with(drawn_deck(), best_of=1))
    assert (table.phase, table.wins) == (Phase.HAND_OVER, (0, 0))
    step(table)
    assert table.scene.dealer == 0


def test_the_count_shows_the_cards_that_make_each_sides_points():
    table = play_hand(table_with(players=4))
    piles = scoring_cards(table.options, table.scored_hands[0])
    assert (
        tuple(sum(rules.points(parse_action(card)) for card in pile) for pile in piles) == table.match.points
    )
    assert sum(map(len, piles)) == 20


def test_the_partner_sits_opposite():
    table = new_table(Options(4, False, 1), "foe", "friend", FixedShuffler(dealer=0))
    asked = []
    list(table.computer_moves(lambda name, view: asked.append((view.seat, name)) or view.hand[0]))
    assert asked == [(1, "foe"), (2, "friend"), (3, "foe")]


def test_calls_at_the_wrong_moment_change_nothing():
    table = table_with(DECK)
    with pytest.raises(BriscolaError, match="no trick to gather"):
        table.go_on(FixedShuffler())
    play(table, "AH")
    before = copy.deepcopy(table)
    for call in (lambda: table.play(parse_action("2S")), lambda: table.hint(PlainCoach().analyse)):
        with pytest.raises(BriscolaError, match="trick is still on the table"):
            call()
    assert (table.scene, table.assisted) == (before.scene, set())


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_scenes_agree_with_the_naive_rules(options):
    rng = random.Random(1)
    table = new_table(Options(options.num_players, options.trump_exchange, 1), "a", "b", FixedShuffler(DECK))
    oracle = NaiveHand(DECK, options.num_players - 1, options.num_players, options.trump_exchange)
    while not oracle.over:
        assert sorted(map(parse_action, table.scene.hands[0])) == sorted(oracle.hands[0])
        assert list(map(len, table.scene.hands)) == list(map(len, oracle.hands))
        action = rng.choice(oracle.legal_actions())
        oracle.step(action)
        if table.phase is Phase.YOUR_TURN:
            table.play(action)
        else:
            next(table.computer_moves(lambda *_, action=action: action))
        if table.trick_waits:
            table.go_on(FixedShuffler())
        assert list(table.scene.points) == list(oracle.points)


def test_real_decks_owe_nothing_to_a_seed():
    decks = []
    for _ in range(2):
        random.seed(0)
        decks.append(Shuffler().deck())
    assert sorted(decks[0]) == list(range(40))
    assert decks[0] != decks[1]
