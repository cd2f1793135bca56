import json
import re
from xml.etree import ElementTree

from page_steps import (
    DECK,
    NOTE_SOUNDS,
    PHONE,
    cards,
    change_setting,
    deal,
    finish_hand,
    fits_the_screen,
    phase,
    press,
)
from playwright.sync_api import expect
from table_fixtures import deck_from, drawn_deck

from briscola_env import parse_action, replay
from briscola_env.game import rules
from briscola_env.game.cards import ITALIAN_RANKS


def test_two_play_a_match_through_a_drawn_hand_and_download_it(visit):
    page = visit(drawn_deck())
    deal(page, "Single hand")
    finish_hand(page)
    expect(page.locator(".result")).to_contain_text("60–60 counts for nobody, so the hand will be replayed")
    expect(page.locator(".pip.won")).to_have_count(0)
    press(page, "Next hand")
    expect(page.locator(".seat.bottom")).to_contain_text("Dealer")
    finish_hand(page)
    expect(page.locator(".result h2")).to_contain_text("the match")
    expect(page.locator(".pip.won")).to_have_count(1)
    expect(page.locator(".assisted")).to_have_count(0)
    assert sum(map(int, page.locator(".tally b").all_inner_texts())) == 120
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert len(list(replay(json.loads(download.value.path().read_text())))) == 80
    press(page, "Play again")
    expect(page.locator(".match-facts")).to_contain_text("Hand 1")


def test_four_play_a_match_on_a_phone_in_italian(visit):
    page = visit(locale="it-IT", **PHONE)
    expect(page.locator("html")).to_have_attribute("lang", "it")
    deal(page, "A coppie", "Mano secca", "Francesi")
    page.locator(".bottom .card").first.tap()
    assert phase(page) == "trick_over"
    own, second, third, fourth = (card.bounding_box() for card in page.locator(".trick .card").all())
    assert fourth["x"] < own["x"] < second["x"], "play runs anticlockwise"
    assert third["y"] < second["y"] < own["y"]
    assert fits_the_screen(page)
    page.locator(".felt").tap()
    finish_hand(page)
    expect(page.locator(".result h2")).to_contain_text("la partita")


def test_the_exchange_a_hint_and_undo_with_animation(visit):
    page = visit(DECK, pauses=0.3, reduced_motion="no-preference")
    deal(page, "Trump exchange")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    press(page, "Swap the 7")
    assert (cards(page, ".bottom"), cards(page, ".stock")) == (["AH", "2S", "AS"], ["7S"])
    expect(page.locator(".assisted")).to_have_count(0)
    press(page, "ace of cups")
    assert cards(page, ".trick") == ["AH", "4D"]
    expect(page.get_by_role("status")).to_have_text("You take the trick (+11)")
    expect(page.get_by_role("log")).to_contain_text("Opponent plays the four of coins")
    press(page, "Undo")
    assert (cards(page, ".bottom"), cards(page, ".trick")) == (["AH", "2S", "AS"], [])
    expect(page.locator(".assisted")).to_be_visible()
    press(page, "Hint")
    expect(page.locator(".chance")).to_have_text(["30%"] * 3)
    expect(page.get_by_role("button", name="Swap the 2")).to_contain_text("80%")


def test_the_computers_exchange_is_announced(visit, roster, monkeypatch):
    monkeypatch.setattr(roster.agents["standard"], "act", lambda view: view.legal_actions[-1])
    page = visit(DECK, dealer=0)
    deal(page, "Trump exchange")
    expect(page.get_by_role("status")).to_contain_text(
        "Opponent swaps the seven of swords for the ace of swords"
    )
    assert cards(page, ".stock") == ["2S"]


def test_cards_left_marks_the_match_on_ones_turn_and_a_reload_keeps_all(visit):
    page = visit(DECK)
    deal(page)
    press(page, "ace of cups")
    phase(page)
    press(page, "Cards left")
    expect(page.locator("dialog .played")).to_have_count(2)
    press(page, "Close")
    page.reload()
    assert cards(page, ".trick") == ["AH", "4D"]
    expect(page.locator(".assisted")).to_have_count(0)
    press(page, "Continue")
    phase(page)
    press(page, "Cards left")
    expect(page.get_by_role("dialog")).to_contain_text("marks the match as assisted")
    press(page, "Cancel")
    page.reload()
    phase(page)
    expect(page.locator(".assisted")).to_have_count(0)
    press(page, "Cards left")
    press(page, "Look anyway")
    expect(page.get_by_role("img", name="ace of cups, played")).to_be_visible()
    page.reload()
    assert cards(page, ".bottom") == ["3C", "2S", "7S"]
    expect(page.locator(".assisted")).to_be_visible()


def test_a_double_click_plays_once_and_the_trick_is_gathered_by_itself(visit):
    page = visit(DECK, wait_for_tap=False, pauses=0.3)
    deal(page)
    page.get_by_role("button", name="ace of cups").dblclick()
    expect(page.locator(".score .points")).to_have_text(["11", "0"])
    assert cards(page, ".bottom") == ["3C", "2S", "7S"]
    press(page, "Settings")
    page.get_by_label("Show points taken").uncheck()
    expect(page.locator(".score .points")).to_have_text(["?", "?"])


def test_a_second_tab_plays_nothing_and_catches_up(visit, problems):
    page = visit(DECK)
    deal(page)
    tab = page.context.new_page()
    tab.goto(page.url)
    phase(tab)
    press(page, "ace of cups")
    phase(page)
    press(tab, "two of swords")
    expect(tab.get_by_role("alert")).to_contain_text("had already moved on")
    assert cards(tab, ".trick") == ["AH", "4D"]
    assert "409" in problems.pop()


def test_a_move_whose_answer_is_lost_is_played_once(visit, problems):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = visit(DECK)
    deal(page)
    page.route("**/matches/*", lose_the_answer, times=1)
    press(page, "ace of cups")
    assert cards(page, ".trick") == ["AH", "4D"]
    assert "ERR_FAILED" in problems.pop()


def test_a_match_is_resumed_and_deleted_from_the_list(visit):
    page = visit(DECK, **PHONE)
    deal(page)
    page.get_by_role("link", name="Briscola").click()
    page.get_by_role("link", name="Resume your match").click()
    assert cards(page, ".bottom") == ["AH", "2S", "7S"]
    page.get_by_role("link", name="Matches").click()
    expect(page.locator(".history li")).to_be_in_viewport(ratio=1)
    press(page, "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".history li")).to_have_count(0)


def test_the_guide_agrees_with_the_rules(visit):
    page = visit()
    press(page, "Guide")
    values = page.locator("dialog .card-values li")
    expect(values).to_have_count(10)
    for rank, value in zip(reversed(range(10)), values.all(), strict=True):
        assert parse_action(value.locator(".card").get_attribute("data-card")) == rank
        assert value.text_content() == f"{ITALIAN_RANKS[rank]}{rules.points(rank)}"
    assert "the three beats the Re" in page.get_by_role("dialog").inner_text()
    assert not re.search(r"\bking\b|\{", page.get_by_role("dialog").inner_text())
    tricks = page.locator("dialog figure:not(.call)")
    expect(tricks).to_have_count(3)
    for trick in tricks.all():
        lead, reply = trick.locator(".card").all()
        first, second = (parse_action(card.get_attribute("data-card")) for card in (lead, reply))
        expect(reply if rules.beats(second, first, trump=3) else lead).to_have_class(re.compile("winning"))


def test_a_card_a_trick_and_the_turn_sound_until_they_are_switched_off(visit):
    page = visit(DECK)
    page.evaluate(NOTE_SOUNDS)
    change_setting(page, re.compile("Sounds"))
    deal(page)
    page.wait_for_function("() => speaker.state === 'running'")
    heard = []
    for key in ("1", "Enter", "1", "Enter"):
        if len(heard) == 2:
            press(page, "Settings")
            page.get_by_label("Sounds").uncheck()
            press(page, "Close")
            page.get_by_role("dialog").wait_for(state="detached")
            page.locator(".match").focus()
        page.evaluate("sounds = []")
        page.keyboard.press(key)
        phase(page)
        heard.append(page.evaluate("sounds"))
    assert heard == [["rustle", "rustle"], ["rustle", "tone", "tone"], [], []]


def test_a_hint_says_when_a_call_is_close_and_when_the_hand_is_decided(visit):
    hints = visit().evaluate(
        """async () => {
            const { gameOf } = await import("/static/js/games.js");
            const classic = (AS, KH, points) =>
                gameOf({ variant: "classic" }).hintText({ move: "AS", chances: { AS, KH } }, { points });
            const scene = { called: "KS", caller: 1, partner: null, target: 61, hands: [["AS", "KH"]] };
            const chiamata = (AS, KH, points) => gameOf({ variant: "chiamata" })
                .hintText({ move: "AS", values: { AS, KH } }, { ...scene, points });
            return [
                classic(0.6, 0.5, [0, 0]), classic(0.6, 0.59, [0, 0]),
                classic(0, 0, [20, 60]), classic(0, 0, [20, 61]),
                chiamata(0.4, -1.4, [0, 50, 11, 0, 0]), chiamata(-1, -1, [0, 61, 0, 0, 0]),
            ];
        }"""
    )
    would = "Expert would play the ace of swords"
    assert hints == [
        f"{would}: 60% to win.",
        f"{would}, but it is a close call.",
        f"The hand is as good as lost. {would}.",
        f"The hand is already lost. {would}.",
        f"{would}, and expects +0.4 game points.",
        f"The hand is already lost. {would}, and expects \u22121.0 game points.",
    ]


def test_every_language_has_every_phrase(visit):
    phrases = visit().evaluate(
        """async () => {
            const keys = (text, path) => typeof text === "object"
                ? Object.entries(text).flatMap(([key, part]) => keys(part, `${path}.${key}`))
                : [`${path}: ${text ? typeof text : "empty"}`];
            const { CHOICES } = await import("/static/js/preferences.js");
            const { LANGUAGES } = await import("/static/js/words.js");
            const { COACH_LANGUAGES } = await import("/static/js/coach-words.js");
            return CHOICES.language.map((name) => keys([LANGUAGES[name], COACH_LANGUAGES[name]], "").sort());
        }"""
    )
    english, italian, spanish = phrases
    assert english == italian == spanish
    assert not [phrase for phrase in english if phrase.endswith("empty")]


def test_a_spanish_browser_plays_brisca_with_the_spanish_pack(visit):
    page = visit(deck_from("JD KH QS 4D 7C 5D AS"), locale="es-ES", **PHONE)
    expect(page.get_by_label("Española")).to_be_checked()
    deal(page)
    expect(page.locator(".stock .trump")).to_have_text("Triunfo: ")
    press(page, "Pista")
    expect(page.get_by_role("status")).to_contain_text("El Experto echaría el caballo de espadas: 80%")
    assert "undefined" not in page.get_by_role("status").inner_text()
    press(page, "sota de oros")
    expect(page.get_by_role("status")).to_have_text("Te llevas la baza (+2)")
    press(page, "Guía")
    expect(page.locator("dialog .suit-names li")).to_have_text(["oros", "copas", "bastos", "espadas"])


def test_each_of_the_three_packs_has_forty_pictures_of_its_own(visit):
    pictures = visit().evaluate(
        """async () => {
            const { cardFace } = await import("/static/art/index.js");
            const { RANKS, SUITS } = await import("/static/js/cards.js");
            const { CHOICES } = await import("/static/js/preferences.js");
            const cards = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
            return CHOICES.deck.flatMap((deck) => cards.map((card) => cardFace(card, deck)));
        }"""
    )
    assert len(set(pictures)) == 120
    for picture in pictures:
        assert ElementTree.fromstring(picture).get("viewBox") == "0 0 200 300"
        assert not re.search("undefined|NaN", picture)
