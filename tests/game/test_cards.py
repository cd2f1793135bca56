import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive_rules import points, rank

from briscola_env import BriscolaError, action_text, parse_action, replay
from briscola_env.game import rules

ITALIAN_RANKS = ["due", "quattro", "cinque", "sei", "sette", "fante", "cavallo", "re", "tre", "asso"]
ENGLISH_RANKS = ["two", "four", "five", "six", "seven", "jack", "queen", "king", "three", "ace"]
SPANISH_RANKS = ["dos", "cuatro", "cinco", "seis", "siete", "sota", "caballo", "rey", "tres", "as"]
ITALIAN_NUMBERS = [2, 4, 5, 6, 7, 8, 9, 10, 3, 1]
SPANISH_NUMBERS = [2, 4, 5, 6, 7, 10, 11, 12, 3, 1]


def spellings(card):
    suit = card // 10
    italian = ["denari", "coppe", "bastoni", "spade"][suit]
    spanish = ["oros", "copas", "bastos", "espadas"][suit]
    return [
        rank(card) + "DHCS"[suit],
        rank(card) + "♦♥♣♠"[suit],
        f"{rank(card)} di {italian}",
        f"{ITALIAN_RANKS[card % 10]} di {italian}",
        f"{ENGLISH_RANKS[card % 10]} of {['diamonds', 'hearts', 'clubs', 'spades'][suit]}",
        f"{ENGLISH_RANKS[card % 10]} of {['coins', 'cups', 'batons', 'swords'][suit]}",
        f"{ITALIAN_NUMBERS[card % 10]} di {italian}",
        f"{ITALIAN_RANKS[card % 10]} di {['denaro', 'coppa', 'bastone', 'spada'][suit]}",
        f"the {ENGLISH_RANKS[card % 10]} of {['coin', 'cup', 'baton', 'sword'][suit]}.",
        f"{rank(card)} de {['diamantes', 'corazones', 'tréboles', 'picas'][suit]}",
        f"{SPANISH_NUMBERS[card % 10]} de {spanish}",
        f"{SPANISH_RANKS[card % 10]} de {spanish}",
    ]


def test_every_card_has_its_text_its_points_and_its_names():
    for card in range(40):
        assert action_text(card) == spellings(card)[0]
        assert rules.points(card) == points(card)
        assert {parse_action(text) for text in spellings(card)} == {card}
    assert [action_text(40), action_text(41)] == ["x2", "x7"]


@given(card=st.integers(0, 39), data=st.data())
def test_letter_case_and_stray_spaces_do_not_matter(card, data):
    text = data.draw(st.sampled_from(spellings(card)))
    spaces = st.sampled_from(["", " ", "\t", "\r\n", "\N{NO-BREAK SPACE}"])
    typed = "".join(data.draw(st.sampled_from([letter.upper(), letter.lower()])) for letter in text)
    assert parse_action(data.draw(spaces) + typed.replace(" ", data.draw(spaces)) + data.draw(spaces)) == card


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("A♠\ufe0f", "AS"),
        ("\ufeffAS\u200b", "AS"),
        ("\uff21\uff33", "AS"),
        ("k♡", "KH"),
        ("Asso d’oro", "AD"),
        ("donna di cuori", "QH"),
        ("donna H", "QH"),
        ("donna di coppe", "JH"),
        ("Donna di spade", "JS"),
        ("donna of spades", "QS"),
        ("regina di coppe", "QH"),
        ("otto di bastoni", "JC"),
        ("1S", "AS"),
        ("10 d'oro", "KD"),
        ("10 de oro", "JD"),
        ("8 of coins", "JD"),
        ("9 cups", "QH"),
        ("11 of batons", "QC"),
        ("12 of swords", "KS"),
        ("tre S", "3S"),
        ("3 baston", "3C"),
        ("el as de bastón", "AC"),
        ("l’asso di spade!", "AS"),
        ("reina de picas", "QS"),
        ("jota de corazones", "JH"),
        ("Paso", "pass"),
        ("¡Paso!", "pass"),
        ("Bid K.", "bid K"),
        ("pido el rey", "bid K"),
        ("llamo al as", "bid A"),
        ("pido copas", "call H"),
        ("due a 62 punti", "bid 2 at 62"),
        ("il 2 con 70 punti", "bid 2 at 70"),
        ("pido el dos a 65 puntos", "bid 2 at 65"),
        ("bid 2 at 80 points", "bid 2 at 80"),
        (" X2", "x2"),
        ("x 7", "x7"),
        (39, "AS"),
        (np.uint8(41), "x7"),
    ],
)
def test_other_ways_to_name_an_action(typed, text):
    assert action_text(parse_action(typed)) == text


@pytest.mark.parametrize(
    "typed",
    ["", "A", "S", "a heart", "A spade", "8S", "10S", "AX", "AS KS", "x3", "39", "asso di", "A" * 9999],
)
def test_text_that_is_no_card_is_refused_in_a_short_message(typed):
    with pytest.raises(BriscolaError, match="is not a card") as refusal:
        parse_action(typed)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("8 di cuori", "French suits go from 7 to J"),
        ("10 clubs", "French suits go from 7 to J"),
        ("9C", "French suits go from 7 to J"),
        ("11 di coppe", "Italian suits end at 8, 9 and 10"),
        ("8 de copas", "Spanish suits go from 7 to 10"),
        ("10 oro", "ambiguous: 10 is the re in an Italian pack, and the sota"),
        ("7B", "the letters are the French suits'.* C bastoni"),
        ("asd", "write a rank"),
    ],
)
def test_a_name_that_fits_no_card_or_two_is_refused_with_the_reason(typed, reason):
    with pytest.raises(BriscolaError, match=reason):
        parse_action(typed)


@pytest.mark.parametrize("suit", ["coins", "cups", "batons", "swords", "cup", "baston"])
def test_a_ten_is_refused_where_the_suit_does_not_tell_the_pack(suit):
    with pytest.raises(BriscolaError, match="ambiguous"):
        parse_action(f"10 of {suit}")


def test_a_words_last_letter_is_no_suit():
    ranks = [*ITALIAN_RANKS, *ENGLISH_RANKS, *SPANISH_RANKS]
    for word in [*ranks, "bid", "call"]:
        for typed in {word, *(word + letter for letter in "dhcs")} - {"as"}:
            with pytest.raises(BriscolaError, match="is not a"):
                parse_action(typed)


def test_a_record_reads_the_southern_donna_as_the_knave():
    deck = ["donna di coppe", *(card for card in range(40) if action_text(card) != "JH")]
    record = {
        "format": "briscola-record",
        "version": 1,
        "options": {"num_players": 2, "trump_exchange": False, "best_of": None},
        "hands": [{"dealer": 1, "deck": deck, "moves": ["8 di coppe"]}],
    }
    assert [action_text(action) for _, action in replay(record)] == ["JH"]


@pytest.mark.parametrize("convert", [parse_action, action_text])
def test_numbers_out_of_range_and_wrong_types_are_refused(convert):
    for number in (-1, 116, 10**5000):
        with pytest.raises(BriscolaError, match="from 0 to 115"):
            convert(number)
    for value in (True, np.True_, 1.0, None, b"AS", [39]):
        with pytest.raises(TypeError, match="integer"):
            convert(value)
