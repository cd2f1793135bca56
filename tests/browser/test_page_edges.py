"""The page under quick fingers, a bad connection, a second tab and a small screen."""

import re
from pathlib import Path

import pytest
from page_steps import DECK, PHONE, cards, change_setting, deal, finish_hand, hold, overlap, phase, press
from playwright.sync_api import expect
from table_fixtures import MATCHES

import briscola_env.app.web

SIDEWAYS = {"viewport": {"width": 640, "height": 360}}


def test_a_card_picked_the_moment_that_your_turn_appears_is_played(visit):
    page = visit(DECK, pauses=1, reduced_motion="no-preference")
    deal(page)
    page.keyboard.press("1")
    expect(page.locator(".match")).to_have_attribute("data-phase", "trick_over")
    page.evaluate(
        """() => new MutationObserver((_, observer) => {
            if (!document.querySelector(".status").textContent.includes("Your turn")) return;
            observer.disconnect();
            setTimeout(() => document.querySelector("#card-2S").click());
        }).observe(document.querySelector(".status"), { childList: true })"""
    )
    press(page, "Continue")
    expect(page.locator(".trick .from-bottom")).to_have_attribute("data-card", "2S")


@pytest.mark.slow
def test_a_late_enter_leaves_the_count_and_a_later_one_deals(visit):
    page = visit(DECK)
    deal(page)
    page.evaluate("() => { performance.now = () => window.now ?? 0 }")
    finish_hand(page)
    page.keyboard.press("Enter")
    assert phase(page) == "hand_over"
    page.evaluate("window.now = 5000")
    page.keyboard.press("Enter")
    assert phase(page) == "your_turn"


def test_a_stalled_server_is_said_to_be_so_until_it_answers(visit, problems):
    page = visit(DECK)
    deal(page)
    held = hold(page, "**/matches/*", times=2)
    press(page, "ace of cups")
    expect(page.locator("#stalled")).to_have_text("Waiting for the server…")
    with page.expect_request("**/matches/*"):
        held[0].abort()
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 20))")
    assert page.locator("#stalled").text_content(), "it does not blink before the next request"
    held[1].continue_()
    expect(page.locator("#stalled")).to_be_empty()
    assert "ERR_FAILED" in problems.pop()


def test_a_request_that_is_given_up_is_reported_without_a_second_wait(visit):
    page = visit(DECK)
    deal(page)
    held = hold(page, "**/matches/*", times=2)
    page.evaluate("() => { AbortSignal.timeout = () => (window.limit = new AbortController()).signal }")
    press(page, "ace of cups")
    assert held[0].request.method == "POST"
    page.evaluate("limit.abort()")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    assert (phase(page), len(held)) == ("your_turn", 1)


def test_cards_left_opens_while_the_computer_plays_and_keeps_pace_with_the_cards(visit):
    page = visit(DECK, pauses=1000)
    deal(page, "Two on two")
    page.clock.install()
    page.keyboard.press("1")
    expect(page.locator(".trick .card")).to_have_count(1)
    press(page, "Cards left")
    expect(page.locator("dialog .played")).to_have_count(1)
    for played in (2, 3, 4):
        page.clock.fast_forward(500_000)
        expect(page.locator("dialog .played")).to_have_count(played)
    assert len(cards(page, ".trick")) == 4
    expect(page.locator(".assisted")).to_have_count(0)


def test_a_second_tab_does_not_put_back_old_settings(visit):
    page = visit()
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator("#deal")).to_be_visible()
    page.get_by_label("French").check()
    page.get_by_label("Two on two").check()
    expect(tab.get_by_label("Two on two")).to_be_checked()
    tab.get_by_label("Best of 5").check()
    expect(page.get_by_label("Best of 5")).to_be_checked()
    page.get_by_label("Trump exchange").check()
    expect(tab.get_by_label("Trump exchange")).to_be_checked()
    tab.reload()
    for choice in ("French", "Two on two", "Best of 5", "Trump exchange"):
        expect(tab.get_by_label(choice)).to_be_checked()


def test_back_closes_the_guide_and_nothing_else(visit):
    page = visit()
    deal(page)
    press(page, "Guide")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert phase(page) == "your_turn"
    press(page, "Guide")
    page.keyboard.press("Escape")
    expect(page.locator("#guide")).to_be_focused()
    page.go_back()
    expect(page.locator("#deal")).to_be_visible()


def test_a_new_look_keeps_the_hint_and_the_move_on_its_way_and_needs_no_server(visit):
    page = visit(DECK)
    deal(page)
    press(page, "Hint")
    expect(page.locator(".chance")).to_have_count(3)
    change_setting(page, "French")
    expect(page.locator(".status")).to_contain_text("Expert would play the seven of spades")
    held = hold(page, "**/matches/*")
    press(page, "ace of hearts")
    change_setting(page, "Italiano")
    expect(page.locator(".match[aria-busy=true] #card-AH.chosen")).to_be_visible()
    held[0].continue_()
    assert cards(page, ".trick") == ["AH", "4D"]
    page.get_by_role("link", name="Partite").click()
    expect(page.locator(".history")).to_be_visible()
    page.route("**/api/**", lambda route: route.abort())  # going offline would fail a picture on its way too
    change_setting(page, "English")
    expect(page.locator(".history")).to_contain_text("Your matches")


def test_on_a_slow_link_a_second_press_of_deal_makes_no_second_match(visit, address):
    page = visit()
    held = hold(page, "**/matches/*")
    with page.expect_request("**/matches/*"):
        press(page, "Deal")
    press(page, "Deal")
    held[0].continue_()
    phase(page)
    assert len(page.request.get(address + MATCHES).json()["matches"]) == 1


def test_a_late_tap_on_continue_swaps_nothing(visit):
    page = visit(DECK)
    deal(page, "Trump exchange")
    press(page, "ace of cups")
    phase(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    page.keyboard.press("Enter")
    swap = page.locator(".offers .button").first
    while not swap.filter(has_text="Swap the 2").count():
        page.clock.run_for(20)
    box = swap.bounding_box()
    page.mouse.click(box["x"] + 10, box["y"] + 10)
    page.clock.resume()
    assert cards(page, ".stock") == ["AS"]
    press(page, "Swap the 2")
    assert cards(page, ".stock") == ["2S"]


def test_cards_left_opens_while_a_hint_loads(visit):
    page = visit(DECK)
    deal(page)
    held = hold(page, "**/matches/*")
    press(page, "Hint")
    press(page, "Cards left")
    press(page, "Look anyway")
    expect(page.locator("dialog .card")).to_have_count(40)
    held[0].continue_()
    expect(page.locator(".chance")).to_have_count(3)


def test_a_match_whose_agent_is_gone_is_not_offered_and_says_so_in_italian(
    visit, roster, monkeypatch, problems
):
    page = visit(DECK, locale="it-IT")
    deal(page, "Facile")
    monkeypatch.delitem(roster.agents, "easy")
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text("non è più sul server")
    assert "400" in problems.pop()
    page.get_by_role("link", name="Briscola").click()
    expect(page.locator("#deal")).to_be_visible()
    expect(page.get_by_role("link", name="Riprendi")).to_have_count(0)


def test_every_code_of_a_refusal_has_words(visit):
    source = "".join(path.read_text() for path in Path(briscola_env.app.web.__file__).parent.rglob("*.py"))
    codes = set(re.findall(r'(?:conflict|_full|no_such_match)\(\s*"(\w+_\w+)"', source))
    codes |= set(re.findall(r'(?:reason|"),\s+"([a-z]+_[a-z_]+|damaged)"\s*\)', source))
    assert {"seat_taken", "many_tabs", "agent_gone", "damaged"} <= codes
    with_words = visit().evaluate(
        "import('/static/js/words.js').then(({ words }) => Object.keys(words().errors))"
    )
    assert codes - {"best_of", "cards_left", "partners_show"} <= set(with_words)


def test_on_a_phone_a_hint_is_read_beside_the_swaps_and_no_label_is_tiny(visit):
    page = visit(DECK, **PHONE)
    deal(page, "Trump exchange")
    press(page, "Hint")
    sentence = page.locator(".status small")
    expect(sentence).to_contain_text("Expert would swap the 7")
    expect(sentence).to_be_in_viewport(ratio=1)
    assert not overlap(sentence, page.locator(".offers"))
    smallest = page.evaluate(
        """Math.min(...[...document.querySelectorAll(".match *")]
            .filter((element) => element.checkVisibility())
            .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
            .map((element) => parseFloat(getComputedStyle(element).fontSize)))"""
    )
    assert smallest >= 12


@pytest.mark.parametrize(
    ("locale", "table", "dealer"),
    [("en", "One on one", 0), ("it", "In due", 0), ("it", "A coppie", 0), ("it", "A coppie", 3)],
)
def test_on_a_phone_held_sideways_no_label_covers_the_stock_and_the_score_fits(visit, locale, table, dealer):
    page = visit(dealer=dealer, locale=locale, **SIDEWAYS)
    deal(page, table)
    labels = page.locator(".plate, .dealer").all()
    assert len(labels) >= 3
    for covered in (".face-up", ".trump"):
        assert not any(overlap(label, page.locator(covered)) for label in labels)
    assert page.locator(".score").evaluate("score => score.scrollWidth <= score.clientWidth")
