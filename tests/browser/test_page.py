import json
import re

from playwright.sync_api import expect
from table_fixtures import deck_from, drawn_deck

from briscola_env import parse_action, replay
from briscola_env.game import rules
from briscola_env.game.cards import ITALIAN_RANKS

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# The person holds AH 2S 7S, the opponent KH 4D 5D, AS is turned up, and 3C and 6C come next.
DECK = deck_from("AH KH 2S 4D 7S 5D AS 3C 6C")


def deal(page, *options):
    for option in options:
        page.get_by_label(option).check()
    page.locator("#deal").click()
    phase(page)


def phase(page):
    """Waits until the table is at rest."""
    return page.locator(".match[aria-busy=false]").get_attribute("data-phase")


def press(page, name):
    page.get_by_role("button", name=name).click()


def cards(page, where):
    phase(page)
    return page.locator(f"{where} [data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")


def finish_hand(page):
    """Plays the lowest card throughout, by keyboard."""
    for _ in range(41):
        key = {"your_turn": "1", "trick_over": "Enter"}.get(phase(page))
        if key is None:
            return
        page.keyboard.press(key)
    raise AssertionError("the hand does not end")


def fits_the_screen(page):
    return page.evaluate(
        """() => [...document.querySelectorAll("main :is(.card, .button, .plate, .trump)")]
            .map(element => element.getBoundingClientRect())
            .every(box => box.left >= 0 && box.right <= innerWidth)"""
    )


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


def test_four_play_a_match_on_a_phone_in_italian_and_review_it(visit):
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

    page.get_by_role("link", name="Partite").tap()
    page.locator(".history").get_by_role("link", name="Analisi").tap()
    expect(page.locator(".graph circle")).to_have_count(10)
    expect(page.locator(".graph .mistake")).to_have_count(9)
    expect(page.locator(".hand [data-card]")).to_have_count(12)
    assert fits_the_screen(page)
    page.locator(".mistakes button").nth(2).tap()
    expect(page.locator(".status")).to_contain_text("80% di vincere, contro 30%")
    played = page.locator(".card.chosen").get_attribute("data-card")
    page.get_by_role("button", name="Avanti").tap()
    expect(page.locator(".trick .from-bottom")).to_have_attribute("data-card", played)


def test_the_exchange_a_hint_and_undo_with_animation(visit):
    page = visit(DECK, reduced_motion="no-preference")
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
    press(page, "Cards left")
    expect(page.locator("dialog .played")).to_have_count(2)
    press(page, "Close")
    page.reload()
    assert cards(page, ".trick") == ["AH", "4D"]
    expect(page.locator(".assisted")).to_have_count(0)
    press(page, "Continue")
    press(page, "Cards left")
    expect(page.get_by_role("img", name="ace of cups, played")).to_be_visible()
    page.reload()
    assert cards(page, ".bottom") == ["3C", "2S", "7S"]
    expect(page.locator(".assisted")).to_be_visible()


def test_a_double_click_plays_once_and_the_trick_is_gathered_by_itself(visit):
    page = visit(DECK, wait_for_tap=False)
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
    expect(tab.get_by_role("alert")).to_contain_text("another tab")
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
    page = visit(DECK)
    deal(page)
    page.get_by_role("link", name="Matches").click()
    page.get_by_role("link", name="Resume your match").click()
    assert cards(page, ".bottom") == ["AH", "2S", "7S"]
    page.go_back()
    press(page, "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".history")).to_have_count(0)


def test_the_guide_agrees_with_the_rules(visit):
    page = visit()
    press(page, "Guide")
    values = page.locator("dialog .card-values li")
    expect(values).to_have_count(10)
    for rank, value in zip(reversed(range(10)), values.all(), strict=True):
        assert parse_action(value.locator(".card").get_attribute("data-card")) == rank
        assert value.text_content() == f"{ITALIAN_RANKS[rank]}{rules.points(rank)}"
    tricks = page.locator("dialog figure")
    expect(tricks).to_have_count(3)
    for trick in tricks.all():
        lead, reply = trick.locator(".card").all()
        first, second = (parse_action(card.get_attribute("data-card")) for card in (lead, reply))
        expect(reply if rules.beats(second, first, trump=3) else lead).to_have_class(re.compile("winning"))


def test_both_languages_have_every_text(visit):
    english, italian = visit().evaluate(
        """async () => {
            const keys = (text, path) => typeof text === "object"
                ? Object.entries(text).flatMap(([key, part]) => keys(part, `${path}.${key}`))
                : [path];
            const { LANGUAGES } = await import("/static/js/words.js");
            return Object.values(LANGUAGES).map((text) => keys(text, "").sort());
        }"""
    )
    assert english == italian
