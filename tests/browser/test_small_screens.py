"""Each language on a phone, upright and sideways."""

import operator

import pytest
from page_steps import DECK, PHONE, deal, finish_through_the_routes, fits_the_screen, overlap, phase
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
            covers = page.locator(".status, .offers .button").all()
            parts = ".top-card, .face-up, .stock .trump, .contract, .auction, .bottom .hand, #cardsLeft"
            for part in page.locator(parts).all():
                if any(overlap(cover, part) for cover in covers):
                    found.append(f"the hint covers {part.get_attribute('class')} at {width}")
    return found


@pytest.mark.parametrize("locale", ["en", "it", "es"])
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
