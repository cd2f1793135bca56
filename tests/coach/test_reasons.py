"""Which reason the coach gives. test_claims.py holds that each is true."""

import itertools
import random
from string import Formatter

import pytest
from naive_rules import NaiveHand, winning_card

from briscola_env import View, parse_action
from briscola_env.app.coach.reasons import find_reason
from briscola_env.app.coach.sentences import LANGUAGES, whole_percent


def reason(table, hand, worse, better):
    """In the first trick of two players, with swords as the briscola."""
    view = View(2, False, 0 if table else 1, 0, "7S", hand.split(), table.split())
    return find_reason(view, parse_action(worse), parse_action(better))


@pytest.mark.parametrize(
    ("position", "sentence"),
    [
        (
            ("7D", "KD 3C 2H", "3C", "KD"),
            "{KD} takes the trick, with 4 points; {3C} leaves it to the opponent, with 10 points.",
        ),
        (
            ("6D", "AD AH 2C", "AH", "AD"),
            "{AD} takes the trick, with 11 points; {AH} leaves it to the opponent, with 11 points.",
        ),
        (
            ("", "AS 2H 4C", "2H", "AS"),
            "Leading {2H} invites a carico of its suit, with the ace and the three still out; "
            "nothing still out beats {AS}.",
        ),
        (
            ("JD", "2H KS 4S", "KS", "2H"),
            "{KS} takes the trick, but spends your last high briscola with 2 points on the table; "
            "{2H} saves it.",
        ),
    ],
)
def test_a_reason_in_full(position, sentence):
    assert reason(*position).text["en"] == sentence


@pytest.mark.parametrize("position", [("KD", "2H 4H 5H", "2H", "4H"), ("", "AD 3D AH", "AD", "3D")])
def test_two_cards_that_are_much_alike_get_no_reason(position):
    assert reason(*position) is None


@pytest.mark.parametrize(("players", "place"), [(2, 0), (2, 1), (4, 0), (4, 1), (4, 2), (4, 3)])
def test_an_ace_thrown_to_draw_the_ace_of_briscola_is_put_down_to_the_last_draw(players, place):
    """Against a low briscola that would win, from any place in the trick, while the trick can be lost."""
    chance, found = random.Random(0), 0
    while found < 3:
        deck = chance.sample(range(39), 39)
        deck.insert(3 * players, parse_action("AS"))
        hand = NaiveHand(deck, 0, players, False)
        while len(hand.moves) < 40 - 4 * players + place:
            hand.step(chance.choice(hand.legal_actions()))
        view = View(players, False, 0, hand.turn, "AS", hand.hands[hand.turn], hand.moves)
        aces, trump = [card for card in view.hand if card % 10 == 9], view.hand[-1]
        if not aces or trump < 30 or trump >= max(view.unseen):
            continue
        ace_wins, trump_wins = (winning_card([*hand.trick, card], 3) == card for card in (aces[0], trump))
        is_partners = place >= 2 and winning_card(hand.trick, 3) == hand.trick[-2]
        if trump_wins and not is_partners and (place == 0 or not ace_wins):
            assert "loses this trick draws {AS}" in find_reason(view, trump, aces[0]).text["en"]
            found += 1


@pytest.mark.parametrize("players", [2, 4])
def test_from_the_last_draw_on_no_reason_is_the_only_liscio(players):
    chance, kinds = random.Random(0), set()
    for _ in range(40):
        hand = NaiveHand(chance.sample(range(40), 40), 0, players, False)
        while not hand.over:
            view = View(players, False, 0, hand.turn, hand.turned_up, hand.hands[hand.turn], hand.moves)
            if view.stock_size <= players:
                reasons = (find_reason(view, *pair) for pair in itertools.permutations(view.hand, 2))
                kinds |= {reason.kind for reason in reasons if reason}
            hand.step(chance.choice(hand.legal_actions()))
    assert ("keeps_liscio" in kinds, "counted_draw" in kinds) == (False, players == 2)


def test_every_language_has_every_phrase_with_the_same_gaps():
    def gaps(phrases):
        return {
            kind: {name for _, name, _, _ in Formatter().parse(text)} - {None}
            for kind, text in phrases.items()
        }

    assert all(gaps(phrases) == gaps(LANGUAGES["en"]) for phrases in LANGUAGES.values())


@pytest.mark.parametrize(("share", "shown"), [(0.125, 13), (0.625, 63), (0.005, 1), (0.5, 50), (0.9949, 99)])
def test_a_half_is_rounded_up_as_in_the_page(share, shown):
    assert whole_percent(share) == shown
