"""Whatever is refused leaves the game as it was."""

import copy

import numpy as np
import pytest
from random_play import TABLES, options_id, positions

from briscola_env import BriscolaError, IllegalActionError
from briscola_env.game.match import Match
from briscola_env.game.options import Options

DECK = list(range(40))


def check_refused(match, method, argument, error, cause):
    before = copy.deepcopy(vars(match))
    with pytest.raises(error, match=cause):
        method(argument)
    assert vars(match) == before


@pytest.mark.parametrize("options", TABLES, ids=options_id)
def test_every_action_that_the_oracle_forbids_is_refused(options):
    for match, oracle in positions(options, seed=3):
        before = copy.deepcopy(vars(match))
        for action in {*range(-2, 44), 64, 10**5000} - set(oracle.legal_actions()):
            with pytest.raises(IllegalActionError):
                match.play(action)
        assert vars(match) == before


def test_the_error_says_what_may_be_played():
    match = Match(Options(), DECK, dealer=1)
    cause = r"action 39 \(AS\) is illegal for seat 0, which may play 0 \(2D\), 2 \(5D\), 4 \(7D\)"
    check_refused(match, match.play, 39, IllegalActionError, cause)


@pytest.mark.parametrize(
    "action", [False, np.False_, 0.0, np.float32(0), None, "0", [0], np.array([0])], ids=repr
)
def test_a_legal_action_of_the_wrong_type_is_refused(action):
    match = Match(Options(), DECK, dealer=1)
    check_refused(match, match.play, action, TypeError, "an action must be an integer")


@pytest.mark.parametrize("integer", [np.int8, np.uint8, np.int32, np.int64, np.uint64])
def test_numpy_integers_serve(integer):
    *_, (played, oracle) = positions(Options(4, True), seed=0)
    match = Match(
        Options(integer(4), np.True_), np.array(played.deals[0].deck, integer), integer(oracle.dealer)
    )
    for action in oracle.moves:
        match.play(integer(action))
    assert vars(match) == vars(played)
    assert {type(number) for number in match.state} <= {int, bool}


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (DECK[1:], "all 40 cards, not 39"),
        ([*DECK, 0], "41 entries"),
        ([*DECK[1:], 39], "AS twice"),
        ([*DECK[1:], 40], "an exchange, not a card"),
        ([*DECK[1:], -1], "not -1"),
        ([*DECK[1:], 0.0], "not 0.0"),
        (set(DECK), "must be a list"),
        (None, "must be a list"),
    ],
)
def test_a_bad_deck_is_refused_between_hands(deck, cause):
    *_, (match, _) = positions(Options(best_of=3), seed=0)
    check_refused(match, match.deal, deck, BriscolaError, cause)


def test_a_deal_out_of_time_is_refused():
    begun, *_ = next(positions(Options(best_of=3), seed=0))
    check_refused(begun, begun.deal, DECK, BriscolaError, "not finished")
    *_, (finished, _) = positions(Options(), seed=0)
    check_refused(finished, finished.deal, DECK, BriscolaError, "the game is over")


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"num_players": 3}, ValueError, "2 or 4, not 3"),
        ({"num_players": 10**5000}, ValueError, "2 or 4, not a huge number"),
        ({"num_players": 2.0}, TypeError, "num_players must be an integer"),
        ({"trump_exchange": "no"}, TypeError, "trump_exchange must be true or false"),
        ({"best_of": 0}, ValueError, "1, 3 or 5"),
        ({"best_of": 2}, ValueError, "1, 3 or 5"),
        ({"best_of": True}, TypeError, "best_of must be an integer"),
    ],
)
def test_bad_options_are_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        Options(**options)
