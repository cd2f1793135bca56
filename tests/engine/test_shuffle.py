import functools

import numpy as np
import pytest

from briscola_env import GameBatch
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import new_streams
from briscola_env.game import rules
from briscola_env.game.cards import texts
from briscola_env.game.options import Options

DEALS = 20_000


def decks(batch):
    return batch.states[:, rules.DECK : rules.DECK + 40].copy()


@functools.cache
def two_deals_a_row():
    batch = RawBatch(Options(4), new_streams(0, DEALS))
    first, dealers = decks(batch), batch.states[:, rules.DEALER].copy()
    batch.deal(np.arange(DEALS))
    return first, decks(batch), dealers


def check_uniform(values, size):
    """Pearson's test, at five standard deviations."""
    counts = np.bincount(values.ravel(), minlength=size)
    assert len(counts) == size
    chi_squared = ((counts - counts.mean()) ** 2 / counts.mean()).sum()
    assert abs(chi_squared - (size - 1)) < 5 * np.sqrt(2 * (size - 1))


def test_every_deck_has_each_card_once_and_none_repeats():
    both = np.concatenate(two_deals_a_row()[:2])
    assert (np.sort(both) == np.arange(40)).all()
    assert len({deck.tobytes() for deck in both}) == len(both)


def test_every_card_is_as_likely_in_every_place():
    check_uniform(two_deals_a_row()[0] * 40 + np.arange(40), 40 * 40)


def test_a_card_says_nothing_of_the_next_nor_of_other_deals_nor_of_the_dealer():
    first, second, dealers = two_deals_a_row()
    check_uniform(first[:, 0] * 39 + (first[:, 1] - first[:, 0]) % 40 - 1, 40 * 39)
    check_uniform(first[:, -1] * 40 + second[:, -1], 40 * 40)
    check_uniform(first[1:, -1] * 40 + first[:-1, -1], 40 * 40)
    check_uniform(first[:, 0] * 4 + dealers, 40 * 4)


def test_a_seed_deals_the_same_cards_for_ever():
    batch = RawBatch(Options(4), new_streams(1, 2))
    assert batch.states[:, rules.DEALER].tolist() == [0, 2]
    assert " ".join(texts(decks(batch)[0].tolist())) == (
        "3H 3D QS JH 5C 6H AD 4S 4C KD KC 2S AC 4D AS 5D 6D QH 7D 3C "
        "KS QD 2H 6S JD JS 7S KH 2D 6C 7H 5S AH 4H 2C 7C JC 3S QC 5H"
    )
    batch.deal(np.array([1]))
    assert texts(decks(batch)[1, :6].tolist()) == ["7H", "QS", "JD", "2H", "4S", "3S"]


def test_a_row_deals_the_same_whatever_the_other_rows_do():
    few, many = RawBatch(Options(), new_streams(5, 2)), RawBatch(Options(), new_streams(5, 9))
    many.deal(np.array([0, 4]))
    for batch in (few, many):
        batch.deal(np.array([1]))
    np.testing.assert_array_equal(few.states[1], many.states[1])


@pytest.mark.parametrize("seeds", [(0, 1), (None, None)])
def test_other_seeds_deal_other_cards(seeds):
    first, second = (GameBatch(1, seed=seed).records() for seed in seeds)
    assert first != second
