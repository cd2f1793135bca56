"""Each language on a phone, upright and sideways."""

import itertools
import operator
from contextlib import closing

import pytest
from friend_clients import Friend
from page_steps import (
    A_WHOLE_HAND,
    DECK,
    NARROWEST,
    PHONE,
    PLAY_BY_ITSELF,
    deal,
    deal_to_friends,
    finish_through_the_routes,
    fits_the_screen,
    open_table,
    overlap,
    phase,
)
from playwright.sync_api import expect
from table_fixtures import deck_of_five

UPRIGHT = [(320, 460), (320, 568), (360, 640)]
SIDEWAYS = [(667, 320), (844, 390)]

CUT_TEXTS = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const cut = [];
    while (walker.nextNode()) {
        const { parentElement, data } = walker.currentNode;
        if (!data.trim() || parentElement.closest(".for-reader")) continue;
        if (getComputedStyle(parentElement).clipPath !== "none") continue; // for screen readers alone
        const range = new Range();
        range.selectNode(walker.currentNode);
        const text = range.getBoundingClientRect();
        for (let frame = parentElement; frame && text.width; frame = frame.parentElement) {
            const { overflowX, position } = getComputedStyle(frame);
            const box = frame.getBoundingClientRect();
            const confines = overflowX !== "visible" || frame.matches(".button, .panel, .result");
            if (confines && (text.left < box.left - 0.5 || text.right > box.right + 0.5)) cut.push(data);
            if (position === "fixed") break;
        }
    }
    return [...new Set(cut)];
}"""


def faults(page):
    found = []
    for width, height in UPRIGHT + SIDEWAYS:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{text} is cut at {width}" for text in page.evaluate(CUT_TEXTS)]
        if page.locator(".advises").count():
            if any(itertools.starmap(overlap, itertools.pairwise(page.locator(".chance").all()))):
                found.append(f"the hint's figures overlap at {width}")
            covers = page.locator(".status, .offers .button").all()
            parts = ".top-card, .face-up, .stock .trump, .contract, .auction, .bottom .hand, #cardsLeft"
            for part in page.locator(parts).all():
                if any(overlap(cover, part) for cover in covers):
                    found.append(f"the hint covers {part.get_attribute('class')} at {width}")
    return found


@pytest.mark.parametrize("locale", ["en", "it", "es"])
@pytest.mark.slow
def test_no_word_is_cut_and_a_hint_covers_no_card(visit, address, shuffler, locale):
    page = visit(DECK, locale=locale, **PHONE)
    page.locator("#exchange").check()
    found = faults(page)
    for seats, dealer in ((2, 1), (4, 1)):
        shuffler.fix(DECK, dealer=dealer)
        page.get_by_role("link", name="Briscola").click()
        page.locator(f"#num_players-{seats}").check()
        deal(page)
        page.locator("#hint").click()
        expect(page.locator(".advises")).to_be_visible()
        found += faults(page)
    assert found + faults_of_count_and_review(page, address) == []


def faults_of_count_and_review(page, address):
    finish_through_the_routes(page, address)
    assert phase(page) == "hand_over"
    found = faults(page)
    page.locator(".result a[href*=review]").click()
    page.locator(".mistakes button").first.click()
    return found + faults(page)


def test_the_replay_of_two_cuts_neither_the_opponent_nor_the_dealer(visit, address):
    page = visit(DECK, locale="it", **PHONE)
    deal(page)
    assert faults_of_count_and_review(page, address) == []


@pytest.mark.parametrize("locale", ["en", "it", "es"])
@pytest.mark.slow
def test_chiamata_cuts_no_word_and_has_eight_cards_to_tap(visit, address, locale):
    page = visit(deck_of_five("", "AS 3S", "KS"), dealer=3, locale=locale, **PHONE)
    page.locator("#num_players-5").check()
    deal(page)
    found = []
    for move in ("#bid-K", "#call-S", None):
        page.locator("#hint").click()
        expect(page.locator(".advises")).to_be_visible()
        found += faults(page)
        if move:
            page.locator(move).click()
            phase(page)
    page.set_viewport_size(PHONE["viewport"])
    lefts = [card.bounding_box()["x"] for card in page.locator(".bottom .card").all()]
    assert (len(lefts), min(map(operator.sub, lefts[1:], lefts)) >= 38, fits_the_screen(page)) == (
        8,
        True,
        True,
    )
    assert found + faults_of_count_and_review(page, address) == []


def test_a_long_duel_leaves_the_standing_bid_clear_and_a_large_total_is_whole(
    visit, address, roster, monkeypatch
):
    def outbid(view):
        return view.legal_actions[view.seat == 1 and len(view.moves) < 16]

    monkeypatch.setattr(roster.agents["standard"], "act", outbid)
    page = visit(deck_of_five("AS", "", "2S"), **NARROWEST)
    deal(page, "Chiamata, for five")
    for _ in range(6):
        page.keyboard.press("b")
        phase(page)
    expect(page.locator(".standing")).to_have_text("2 at 63")
    for bid, other in itertools.product(
        page.locator(".bids-made").all(), page.locator(".plate, .auction").all()
    ):
        assert not overlap(bid, other)
    page.locator("#targets").tap()
    page.locator("dialog .auction button").last.tap()
    page.locator("#call-S").tap()
    page.keyboard.press("1" if phase(page) == "your_turn" else "Enter")
    assert phase(page) == "trick_over"
    assert not any(
        overlap(card, page.locator(".contract small").first) for card in page.locator(".trick .card").all()
    )
    finish_through_the_routes(page, address)
    expect(page.locator(".sheet tfoot td").first).to_have_text("\u221212")
    expect(page.locator("#next")).to_be_in_viewport(ratio=0.99)
    assert faults(page) == []


def test_sideways_the_turn_shows_beside_a_friend_who_left_and_a_long_name_stays_in_its_panel(visit, address):
    page, name = visit(deck_of_five("", "AS 3S QS JS 7S 6S 5S 4S", "KS"), **PHONE), "W" * 24
    table = open_table(page, "Anna", "Chiamata, for five", "Single hand", "Standard").rpartition("/")[2]
    with closing(Friend(address, name)) as friend:
        friend.join(table, 1)
        deal_to_friends(page)
        page.locator("#pass").click()
        for move in ("bid K", "call S"):
            revision = friend.state["revision"]
            friend.until(
                lambda state, seen=revision: state["phase"] == "your_turn" and state["revision"] > seen
            )
            friend.do("play", revision=friend.state["revision"], move=move)
        friend.leave()
    expect(page.locator(".absences")).to_contain_text("has left for good")
    found = faults(page)
    page.set_viewport_size({"width": 667, "height": 320})
    assert page.locator(".prompt").evaluate("prompt => getComputedStyle(prompt).clipPath") == "none"
    assert not overlap(page.locator(".status"), page.locator(".aside"))
    page.evaluate(PLAY_BY_ITSELF)
    expect(page.locator(".result h2")).to_contain_text(name, timeout=A_WHOLE_HAND)
    found += faults(page)
    page.locator(".result a[href*=review]").click()
    expect(page.locator(".guesses tr", has_text=name)).to_contain_text("Caller")
    ends_in_dots = (f"\u2068{name}\u2069 is cut", "Standard is cut", "Bot")
    assert [fault for fault in found if not fault.startswith(ends_in_dots)] == []
